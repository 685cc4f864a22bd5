"""Putting back the letters that a model cannot write, and noticing text that it left out.

T5 has no piece for œ, ë, ï, À and most foreign letters: it writes `c<unk>ur` and `Ha<unk>ti`.
"""

import re

HOLE = "\ufffd"
MAX_WORDS = 80  # past this, models skip stretches of a sentence without any other sign
_LENGTHS = {"en": 1.0, "fr": 1.15}  # of the same text, in characters
_WORD = re.compile(rf"[\w{HOLE}]+")
# Parts of French words, in order of precedence. ^ and $ are the ends of the word.
_FRENCH = re.sub(r"\s+", " ", """
    cœur chœur sœur ^mœurs œuvr ^œil ^œuf bœuf ^vœu ^nœud ^fœt œstrog œcum œsoph ^œdème ^œdip ^œno
    noël israël canoë citroën guït iguë ^ismaël ^raphaël
    ^haï ^maïs$ ^thaï ^taï ^naï ^laï ^païen ^aïe ^dalaï aïque aïcain caraïb baïdjan aïne aïste
    qaïda ^caïd ^caïman ^saïd ^zaïr ^dubaï ^mumbaï ^hawaï ^sinaï ^shanghaï ^balaï ^adélaïde
    ^koweït ^bahreïn ^hanoï ^moïse ^coïnc ^héroï ^égoï ^stoï ^paranoï ^troïka oïde oïdal oïste oïsme
    oïque ^inouï ^ouï ^Ça$ ^Être$ ^Êtes$ ^Ôte ^Âge ^Âgé ^Âme ^Ère$
""").split()  # fmt: skip
_FRENCH_PARTS = [
    (re.compile(re.sub("[œëïÇÊÔÂÈ]", HOLE, part), re.IGNORECASE), part.strip("^$"))
    for part in _FRENCH
]
_CAPITAL_A = re.compile(rf"(^(?:[«“\"(–—-] ?)?|[.!?:] [«“\"]? ?|[«“] ?){HOLE}(?= \w)")
_SENTENCE_START = re.compile(r"^\W*œ")


def mend(draft: str, source: str, unread: str, lang: str) -> str:
    """`unread` holds the source's characters that the model does not know. Gaps become HOLE."""
    text = re.sub("(<unk>)+", HOLE, draft)
    if unread:
        text = _copy_unread(text, source, unread)
    if HOLE in text and lang == "fr":
        text = _WORD.sub(lambda word: _french_spelling(word[0]), text)
        text = _SENTENCE_START.sub(lambda start: start[0].upper(), text)
        if not unread or unread.isalpha():  # otherwise the hole may be a symbol
            text = _CAPITAL_A.sub(r"\1À", text)
    return _WORD.sub(lambda word: _source_spelling(word[0], source), text)


def is_whole(text: str, source: str, source_lang: str, lang: str) -> bool:
    """False for a translation that is empty, stops early or runs in circles."""
    if not text or len(source.split()) > MAX_WORDS:
        return False
    if not {source_lang, lang} <= _LENGTHS.keys():
        return True
    expected = len(source) * _LENGTHS[lang] / _LENGTHS[source_lang]
    return 0.75 * expected - 12 <= len(text) <= 1.5 * expected + 25


def _copy_unread(text: str, source: str, unread: str) -> str:
    """Names and symbols come through with holes, or with the unknown letters simply gone."""
    unknown = re.compile(f"[{re.escape(unread)}]+")
    for word in dict.fromkeys(re.findall(r"\w+", source)):
        known = unknown.split(word)
        if len(known) > 1 and any(known):
            gap = f"{HOLE}?" if len("".join(known)) > 2 else HOLE
            pattern = gap.join(map(re.escape, known))
            text = re.sub(rf"(?<![\w{HOLE}]){pattern}(?![\w{HOLE}])", word, text)
    symbols = {run for run in unknown.findall(source) if not run.isalpha()}
    if len(symbols) == 1:
        (symbol,) = symbols
        alone = re.compile(rf"(?<![^\W\d]){HOLE}(?![^\W\d])")
        if len(alone.findall(text)) == source.count(symbol):
            text = alone.sub(lambda _: symbol, text)
    return text


def _french_spelling(word: str) -> str:
    for pattern, part in _FRENCH_PARTS if HOLE in word else ():
        if match := pattern.search(word):
            letter = part[match[0].index(HOLE)]
            letter = letter.upper() if word.isupper() else letter
            return word[: match.start()] + match[0].replace(HOLE, letter) + word[match.end() :]
    return word


def _source_spelling(word: str, source: str) -> str:
    """The model may try to add an accent to a name: `S<unk>o Paulo` for `Sao Paulo`."""
    if HOLE not in word or len(word.replace(HOLE, "")) < 2:
        return word
    spellings = set(re.findall(rf"\b{word.replace(HOLE, '[^ ]')}\b", source))
    names = [spelling for spelling in spellings if spelling[0].isupper()]
    return names[0] if len(names) == 1 else word
