"""Cut a paragraph into sentences.

The rules are rpm2's own because scores depend on them and must not move with a library's release;
sentencex also cuts after `M.`, and spaCy's senter needs a model and cuts too often.
"""

import re

from rpm2.text.normalize import clean

# Abbreviations that announce a name or a number, so seldom end a sentence.
_TITLES = "Mr Mrs Ms Dr Prof St Ste Mgr cf vs "
_ABBREVIATIONS = {
    "fr": frozenset((_TITLES + "MM Mme Mmes Mlle Me Pr av apr bd Cf ex").split()),
    "en": frozenset(
        (
            _TITLES + "Messrs Gen Sen Sens Rep Reps Gov Lt Col Sgt Capt Maj Brig Adm Cmdr Cpl Pvt "
            "Pfc Spc Rev Hon Pres Mt Ft"
        ).split()
    ),
}
# Those that end a sentence only when a typical first word follows.
_AMBIGUOUS = re.compile(r"(?:\w[.-]+)+\w|[^\W\d]|Inc|Corp|Co|Ltd|Jr|Sr|Bros|etc")
_FIRST_WORDS = re.compile(
    r"[«“\"]|(?:The|He|She|It|They|We|But|In|That|This|There|And|An|His|Her|When|After|If"
    r"|Il|Ils|Elle|Elles|On|Nous|Un|Une|Ce|Cette|Ces|Mais|Et|En|Pour|Dans)\s|[LC]['’]"
    r"|(?:Le|La|Les) (?![A-ZÉ])"  # not J.-M. Le Pen
)
_BEFORE_NUMBER = re.compile(
    "Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Nos?|janv|févr|avr|juil|sept|oct|nov|déc|[Aa]rt|vol|pp?|env"
    "|chap|[Ff]ig|tél|no?"
)
_MARK = re.compile("[.!?…。！？।؟]")
_END = re.compile(r"""(?<![.!?…])([.!?…]+)(?: ?[»”)\]]|["'’]| "(?= ))* |[。！？।؟]+ ?""")
_START = re.compile(r"""(?:[«“"'‘(\[¿¡—–-] ?){0,4}(\w)""")
_LAST_WORD = re.compile(r"[\w.-]*$")
_FINAL = re.compile(r"""[.!?…。！？।؟][\s»”"'’)\]]*$""")


def split_sentences(text: str, lang: str = "fr") -> list[str]:
    """The cleaned sentences of `text`. A line break counts as a blank."""
    text = clean(text)
    if not _MARK.search(text, 0, len(text) - 1):  # far quicker to rule out than a boundary
        return [text] if text else []
    abbreviations = _ABBREVIATIONS.get(lang, _ABBREVIATIONS["en"])
    cuts = [m.end() for m in _END.finditer(text) if _is_boundary(text, m, abbreviations)]
    pieces = (text[a:b].strip() for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return [piece for piece in pieces if piece]


def ends_sentence(text: str) -> bool:
    return bool(_FINAL.search(text[-12:]))


def _is_boundary(text: str, end: re.Match[str], abbreviations: frozenset[str]) -> bool:
    marks, start = end[1], _START.match(text, end.end())
    if marks is None:
        return True
    before = text[max(0, end.start() - 20) : end.start()]
    if not start or before.endswith(("(", "[")):  # (...) marks a cut in a quotation
        return False
    if start[1].islower():
        return marks == "." and before.endswith(" ")  # tokenised text
    if end[0] != ". ":
        return True
    word = _LAST_WORD.findall(before)[0]
    if word in abbreviations and word in ("Sen", "St"):  # these may also end a name
        return before.endswith("Hun Sen") or bool(_FIRST_WORDS.match(text, start.start(1)))
    if (
        word in abbreviations
        or word == "M"
        or (start[1].isdigit() and _BEFORE_NUMBER.fullmatch(word))
    ):
        return False
    if word.isdigit() and word == before:  # the number of a list item
        return False
    if _AMBIGUOUS.fullmatch(word) and not word[0].isdigit():
        return bool(_FIRST_WORDS.match(text, end.end()))
    return True
