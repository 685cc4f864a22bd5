"""Whether a full stop ends a sentence or only a word."""

import re

from rpm2.text.lexicon import ranks

# These announce a name, so they end no sentence.
_TITLES = "M Mr Mrs Ms Dr Prof St Ste Mgr cf vs "
_FRENCH_TITLES = frozenset((_TITLES + "MM Mme Mmes Mlle Me Pr av apr bd Cf ex").split())
_ENGLISH_TITLES = frozenset(
    (
        _TITLES + "Messrs Gen Sen Sens Rep Reps Gov Lt Col Sgt Capt Maj Brig Adm Cmdr Cpl Pvt Pfc "
        "Spc Rev Hon Pres Mt Ft"
    ).split()
)
_ALSO_NAMES = frozenset(["Sen", "St", "Hon"])
# These announce a number: art. 12, 3 janv. 2009.
_BEFORE_NUMBER = re.compile(
    "Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Nos?|janv|févr|avr|juil|sept|oct|nov|déc|[Aa]rt|vol|pp?|env"
    "|chap|[Ff]ig|tél|no?"
)
# These end a sentence only before a typical first word: U.S., George W., Inc.
_AMBIGUOUS = re.compile(r"(?!\d)(?:(?:\w[.-]+)+\w|\w|Inc|Corp|Co|Ltd|Jr|Sr|Bros|etc)")
_FIRST_WORD = re.compile(
    r"[«“\"]|(?:The|He|She|It|They|We|But|In|That|This|There|And|An|His|Her|When|After|If"
    r"|Il|Ils|Elle|Elles|On|Nous|Un|Une|Ce|Cette|Ces|Mais|Et|En|Pour|Dans)\s|[LC]['’]"
    r"|(?:Le|La|Les) (?![A-ZÉ])"  # not J.-M. Le Pen
)
_WORD_BACKWARDS = re.compile(r"[\w.-]*")
_COMMON_WORDS = 10_000


def stop_ends_sentence(text: str, stop: int, following: int, lang: str) -> bool:
    """For the full stop at `stop`, when what starts at `following` could open a sentence."""
    word = word_before(text, stop)
    if word in (_FRENCH_TITLES if lang == "fr" else _ENGLISH_TITLES):
        return _ends_a_name(text, word, stop, following, lang)
    if text[following].isdigit() and _BEFORE_NUMBER.fullmatch(word):
        return False
    if word.isdigit() and len(word) == stop:  # the number of a list item
        return False
    is_a_unit = text.endswith("/", 0, stop - len(word)) and word.islower()  # km/h
    if _AMBIGUOUS.fullmatch(word) and not is_a_unit:
        return bool(_FIRST_WORD.match(text, following))
    return True


def word_before(text: str, end: int) -> str:
    """The word that ends at `end`, with its inner stops and hyphens."""
    backwards = _WORD_BACKWARDS.match(text[max(0, end - 30) : end][::-1])
    return backwards[0][::-1] if backwards else ""


def _ends_a_name(text: str, title: str, stop: int, following: int, lang: str) -> bool:
    """A title may also be the end of a name: Main St., Amartya Sen."""
    if title not in _ALSO_NAMES:
        return False
    start = stop - len(title)
    previous = word_before(text, max(0, start - 1))
    if _FIRST_WORD.match(text, following):
        return True
    if not (previous.istitle() and previous.isalpha()):
        return False
    # A true title follows a common word, as in Republican Sen. Lee; a surname follows a rare one.
    return ranks(lang).get(previous.lower(), _COMMON_WORDS) >= _COMMON_WORDS
