"""Sentences as the reader's network takes them: a row of numbers for each word or mark."""

import re
import struct
import zlib
from collections.abc import Sequence

import numpy as np

from rpm2.summarizer.editing.wording import forenames, wording
from rpm2.text.language import stop_words
from rpm2.text.normalize import fold, plain_marks
from rpm2.text.words import stemmer

TOKEN = re.compile(r"\w+'?|[^\w\s]")

# What a word is in any language that has these lists. The first that holds it counts.
_CLASSES = (
    *("definite_articles", "indefinite_articles", "possessives", "demonstratives"),
    *("subject_pronouns", "stressed_pronouns", "relatives", "auxiliaries", "prepositions"),
    *("subordinators", "quantifiers", "speech_verbs", "weekdays", "months"),
)
_MARKS = (",", ".", ":", ";", "-", "(", ")")
_KINDS = (
    *_CLASSES,
    *_MARKS,
    *("gap", "opening quote", "closing quote", "mark", "number", "verb", "forename"),
    *("stop word", "word"),
)
_COMMON_WORDS, _ENDINGS, _CASES = 3000, 1000, 3
# A token has a row of the network's `traits` for its kind and case, for its ending, and for itself.
_FIRST_ENDING = 1 + len(_KINDS) * _CASES
_FIRST_WORD = _FIRST_ENDING + _ENDINGS
TRAITS = _FIRST_WORD + _COMMON_WORDS

# What `Tokens` holds of each. The last four are counted along a sentence.
_FIELDS = (
    *("vector", "kind", "ending", "word", "stem", "is_content"),
    *("quotes", "names", "verbs", "commas"),
)
_RECORD = struct.Struct(f"{len(_FIELDS)}q")
_MOST_CHUNKS = 100_000  # that are remembered
_LONGEST_SENTENCE = 250  # tokens; a text that runs on with no full stop is not read to its end


class Tokens:
    """Each sentence is followed by a gap, which keeps the network from reading across."""

    def __init__(self, coded: Sequence[bytes]) -> None:
        records = np.frombuffer(b"".join(coded), np.int64).reshape(-1, len(_FIELDS))
        vector, kind, ending, word, stem, is_content, *counted = records.T
        self.vector = vector  # its row of the network's `vectors`
        self.traits = np.array([kind, ending, word]).T  # only the kind holds in any language
        self.stem = stem  # hashed, as in `Concepts`
        self.is_content = is_content > 0
        self.counted = np.array(counted).T
        self.sizes = np.array(list(map(len, coded))) // _RECORD.size
        self.starts = self.sizes.cumsum() - self.sizes
        self.owner = np.arange(len(coded)).repeat(self.sizes)


class Vocabulary(dict[str, bytes]):
    """Encodes each distinct blank-separated chunk once."""

    def __init__(self, lang: str, french_rows: dict[int, int]) -> None:
        """`french_rows` has the row of each common French word's vector, by the word's hash."""
        words = wording(lang)
        self._rows = french_rows if lang == "fr" else {}
        self._stem = stemmer(lang)
        self._stop = stop_words(lang)
        self._verbs = words.verb_forms
        self._kinds = {word: name for name in reversed(_CLASSES) for word in words.set(name)}
        self._kinds |= {mark: mark for mark in _MARKS}
        self._kinds |= {"«": "opening quote", "“": "opening quote"}
        self._kinds |= {"»": "closing quote", "”": "closing quote", "": "gap"}

    def encode(self, texts: Sequence[str]) -> Tokens:
        if len(self) > _MOST_CHUNKS:
            self.clear()
        coded = (b"".join(map(self.__getitem__, text.split())) for text in texts)
        return Tokens([own[: _LONGEST_SENTENCE * _RECORD.size] + self[""] for own in coded])

    def __missing__(self, chunk: str) -> bytes:
        parts = [chunk] if chunk.isalnum() else split_chunk(chunk)
        coded = (
            self._record(parts[0]) if len(parts) == 1 else b"".join(map(self.__getitem__, parts))
        )
        self[chunk] = coded
        return coded

    def _record(self, token: str) -> bytes:
        """Its `_FIELDS`. The empty token is the gap."""
        word = fold(token)
        kind = self._kind(token, word)
        case = token[:1].isupper() + (len(token) > 2 and token.isupper())
        row = self._rows.get(word_hash(word), 0)
        [stem] = self._stem([word.rstrip("'")])
        return _RECORD.pack(
            row,
            1 + _KINDS.index(kind) * _CASES + case,
            _FIRST_ENDING + word_hash(word[-3:]) % _ENDINGS if self._rows else 0,
            _FIRST_WORD + row if 0 < row < _COMMON_WORDS else 0,
            word_hash(stem),
            word.isalnum() and word not in self._stop,
            (kind == "opening quote") - (kind == "closing quote"),
            case > 0 and kind in ("word", "forename"),
            kind in ("verb", "auxiliaries", "speech_verbs"),
            kind == ",",
        )

    def _kind(self, token: str, word: str) -> str:
        if word in self._kinds:
            return self._kinds[word]
        if not word[0].isalpha():
            return "number" if word[0].isdigit() else "mark"
        if token in self._verbs:
            return "verb"
        if token in forenames():
            return "forename"
        return "stop word" if word in self._stop else "word"


def split_chunk(chunk: str) -> list[str]:
    """Its words and marks. A plain quotation mark opens if the chunk has a word after it."""
    chunk = plain_marks(chunk)
    if '"' in chunk:
        chunk = re.sub(r'"(?=\w)', "«", chunk).replace('"', "»")
    return TOKEN.findall(chunk) or [""]


def word_hash(word: str) -> int:
    return zlib.crc32(word.encode())
