"""Which sentences can be read out of their context."""

import re

from rpm2.text.normalize import plain_marks

_QUOTED = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"')
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_STRAY = re.compile(r'[«»“”"()\[\]|►•]|https?:|www\.')
_WHOLE = re.compile(r"""(?:[«“"] ?)?(\w).*[^.…][.。।][ »”"]*""")
_IMPERSONAL = r"(?! (?:n'|ne )?(?:y |fau[td]|fall|s'agi|semble|convient|reste|existe))"
_OPENINGS = {
    "fr": rf"il{_IMPERSONAL}|ils|elles?|lui|eux|ce|cet|cette|ces|cela|ceci|ça|c|celui|celles?|ceux"
    r"|son|sa|ses|leurs?|tous (?:deux|trois)|mais|et|ou|or|car|donc|puis|ensuite|enfin|ainsi"
    r"|alors(?! qu)|aussi|pourtant|cependant|toutefois|néanmoins|par ailleurs|par contre|d'ailleurs"
    r"|en (?:effet|revanche|outre|fait|clair|tout cas|attendant|contrepartie|conséquence|retour)"
    r"|de (?:plus|même|fait|son côté|leur côté)|du coup|d'où|d'autres?|d'autant|autres?|même|quant"
    r"|pour (?:sa part|leur part|autant|cela|ce faire)|résultat|reste|sauf|soit|surtout|bref|là"
    r"|voilà|voici|seul bémol|parce|ce faisant|depuis(?=,)|auparavant|plus (?:tôt|tard)|peu après"
    r"|le lendemain|la veille|dans (?:la foulée|le même temps)|parallèlement|sinon|à l'inverse"
    r"|(?:selon|pour|d'après|parmi|avec) (?:lui|elles?|eux)|\w+ (?:ce|cet|cette|ces)(?! (?:lundi"
    r"|mardi|mercredi|jeudi|vendredi|samedi|dimanche|matin|soir|week|année|semaine|été|mois))",
    "en": r"he|she|it|they|his|her|its|their|this|that|these|those|such|both|but|and|or|so|yet|then"
    r"|however|also|still|meanwhile|instead|moreover|furthermore|nevertheless|therefore|thus|others?"
    r"|another|later|earlier(?=,)|in addition|as a result|for example",
}
# Outside quotations: the writer's own voice, and speakers that the sentence does not name.
_UNANCHORED = {
    "fr": rf"(?i:\b(?:je|j'|nous|vous|notre|nos|votre|vos|mon|ma|mes|ce(?:tte|s)? derni\w+"
    rf"|celui-ci|celle-ci|selon (?:lui|elle|eux))\b)|-(?:ils?|elles?)\b"
    rf"|^(?:\W*\w[^,A-ZÉ]*|[^,]*Q), (?:il{_IMPERSONAL}|ils|elles?|ce|cet|cette|ces|c)\b",
    "en": r"\b(?:I|[Ww]e|[Yy]ou|our|my)\b|^(?:\W*\w[^,A-Z]*|[^,]*Q),? (?:he|she|they)\b"
    r"|\b(?:he|she|they) (?:said|added|says)\.$",
}
_LEANS_BACK = {lang: re.compile(rf"(?i)\W*(?:{words})\b") for lang, words in _OPENINGS.items()}
_LEANS_OUT = {lang: re.compile(pattern) for lang, pattern in _UNANCHORED.items()}
_FEWEST_WORDS = 7


def quoted_share(text: str) -> float:
    return sum(map(len, _QUOTED.findall(text))) / len(text)


def stands_alone(text: str, lang: str) -> bool:
    """A whole statement, with its quotes and brackets closed, that leans on no other sentence."""
    text = plain_marks(text)
    whole = _WHOLE.fullmatch(text)
    if not whole or whole[1].islower() or text.count(" ") + 1 < _FEWEST_WORDS:
        return False
    frame = _BRACKETED.sub("", _QUOTED.sub("Q", text))
    if _STRAY.search(frame) or frame.count(" ") < 2:  # a quotation with no speaker
        return False
    return lang not in _LEANS_BACK or not (
        _LEANS_BACK[lang].match(text) or _LEANS_OUT[lang].search(frame)
    )
