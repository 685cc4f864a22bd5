"""Which sentences can be read out of their context."""

import re

from rpm2.text.normalize import plain_marks

_QUOTED = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"')
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_STRAY = re.compile(r'[«»“”"()\[\]|►•]|https?:|www\.')
_WHOLE = re.compile(r"""(?:[«“"] ?)?(\w).*[^.…][.。।][ »”"]*""")
_IMPERSONAL = r"(?! (?:n'|ne )?(?:y |fau[td]|fall|convient|existe))"
_OPENINGS = {
    "fr": rf"il{_IMPERSONAL}|ils|elles?|lui|eux|cela|ceci|ça|c|ce (?:qu|n|sont|sera|fut)|celui"
    r"|celles?|ceux|son|sa|ses|leurs?|tous|toutes|mais|et|ou|or|car|donc|puis|ensuite|enfin|ainsi"
    r"|alors(?! qu)|aussi|pourtant|cependant|toutefois|néanmoins|par ailleurs|par contre|d'ailleurs"
    r"|en (?:effet|revanche|outre|fait|clair|tout cas|attendant|contrepartie|conséquence|retour)"
    r"|de (?:plus|même|fait|son côté|leur côté)|du coup|d'où|d'autres?|d'autant|autres?|même|quant"
    r"|pour (?:sa part|leur part|autant|cela)|résultat|reste|sauf|soit|surtout|bref|là|idem|parce"
    r"|voilà|voici|depuis(?=,)|auparavant|plus (?:tôt|tard)|peu après|le lendemain|la veille|sinon"
    r"|dans (?:la foulée|le même temps|la (?:matin|soir|journ)ée(?=,))|parallèlement|à l'inverse"
    r"|une? autre|l'autre|les autres|d'(?:une|autre) part|d'abord|en (?:témoign\w+|cause)"
    r"|s'y|s'ensui\w+|(?:selon|pour|d'après|parmi|avec) (?:lui|elles?|eux)",
    "en": r"he|she|it|they|his|her|its|their|this|that|these|those|such|both|but|and|or|so|yet|then"
    r"|however|also|still|meanwhile|instead|moreover|furthermore|nevertheless|therefore|thus|others?"
    r"|another|later|earlier(?=,)|in addition|as a result|for example",
}
# Outside quotations: the writer's own voice, and words that point to another sentence.
_UNANCHORED = {
    "fr": r"\b(?:[Jj]e|[Jj]'|[Nn]ous|[Vv]ous|[Nn]otre|[Nn]os|[Vv]otre|[Vv]os|[Mm]on|[Mm]a|[Mm]es"
    r"|celui-ci|celle-ci|selon (?:lui|elle|eux)|également|ensuite|en effet|en revanche|toutefois"
    r"|cependant|néanmoins|pourtant|par ailleurs|en outre|quant à|pour sa part|donc|poursui[tv]i?"
    r"|ainsi(?! qu)|d'ailleurs|de (?:son|leur) côté|pour autant|par con(?:tre|séquent)|du coup"
    r"|ajout[eé]|alors(?! (?:qu|même))|aussi(?! bien)|plus t(?:ôt|ard)(?=,))\b|-(?:ils?|elles?)\b"
    r"|\b[Cc]e(?:t|tte|s)? (?!qu|dont|n'|ne |sont|sera|(?:lun|mar|mercre|jeu|vendre|same)di"
    r"|dimanche|matin|soir|après-midi|nuit|week|année|semaine|été|mois|\w+ derni)"
    rf"|^(?:\W*\w[^,A-ZÉ]*|[^,]*Q), (?:il{_IMPERSONAL}|ils|elles?|c)\b",
    "en": r"\b(?:I|[Ww]e|[Yy]ou|our|my)\b|^(?:\W*\w[^,A-Z]*|[^,]*Q),? (?:he|she|they)\b"
    r"|\b(?:he|she|they) (?:said|added|says)\.$",
}
# With no tagger at hand, a short sentence must show a verb that is finite beyond doubt.
_FRENCH_VERB = re.compile(
    r"\b(?:a|ont|est|sont|fut|va|vont|doit|doivent|peut|peuvent|veut|veulent|fait|font|dit|vient"
    r"|\w+(?:[^fl]ait|aient|[eidu]ra|ront|èrent|issent))\b"
)
# "Leur" needs a plural before it to stand for.
_BEFORE_LEUR = re.compile(r"(?i)(.*?)\bleurs?\b")
_PLURAL = re.compile(r"(?i)\b(?:[dlsc]es|aux|et|ont|sont|\w{4,}[sx]|\d+)\b")
_LEANS_BACK = {lang: re.compile(rf"(?i)\W*(?:{words})\b") for lang, words in _OPENINGS.items()}
_LEANS_OUT = {lang: re.compile(pattern) for lang, pattern in _UNANCHORED.items()}
_FEWEST_WORDS, _SHORT_WORDS = 7, 14


def quoted_share(text: str) -> float:
    return sum(map(len, _QUOTED.findall(text))) / len(text)


def stands_alone(text: str, lang: str) -> bool:
    """A whole statement, with its quotes and brackets closed, that leans on no other sentence."""
    text, length = plain_marks(text), text.count(" ") + 1
    whole = _WHOLE.fullmatch(text)
    if not whole or whole[1].islower() or text.isupper() or length < _FEWEST_WORDS:
        return False
    frame = _BRACKETED.sub("", _QUOTED.sub("Q", text))
    if _STRAY.search(frame) or frame.count(" ") < 2:  # a quotation with no speaker
        return False
    doubtful = lang == "fr" and (length < _SHORT_WORDS or ":" in frame)
    if doubtful and not _FRENCH_VERB.search(frame.partition(":")[0]):
        return False
    if lang == "fr" and (before := _BEFORE_LEUR.match(frame)) and not _PLURAL.search(before[1]):
        return False
    return lang not in _LEANS_BACK or not (
        _LEANS_BACK[lang].match(text) or _LEANS_OUT[lang].search(frame)
    )
