"""The sentences of a set of documents, as arrays of word ids."""

import datetime
import zlib
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from rpm2.records import Document
from rpm2.summarizer.editing.wording import wording
from rpm2.text.language import stop_words
from rpm2.text.word_ids import WordIds
from rpm2.text.words import stemmer, words

# A word is encoded as its stem's id, followed by these flags in the low bits.
STOP, CAPITAL, PAUSE = 1, 2, 4
_FLAG_BITS = 3
_FLAG_MASK = (1 << _FLAG_BITS) - 1
_PAUSES = ',;:.!?)"»”'
# Two ids make one key: the first in the high bits, the second in the low.
_ID_BITS = 32
_ID_MASK = (1 << _ID_BITS) - 1


@dataclass(frozen=True, eq=False)
class Encoded:
    """Texts as one flat run of words."""

    ids: np.ndarray
    flags: np.ndarray
    sizes: np.ndarray  # words in each text

    @cached_property
    def owner(self) -> np.ndarray:
        """For each word, the index of the text that it is in."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @cached_property
    def starts(self) -> np.ndarray:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def content(self) -> np.ndarray:
        return self.flags & STOP == 0

    @cached_property
    def bigram_starts(self) -> np.ndarray:
        return np.flatnonzero(self.owner[:-1] == self.owner[1:])

    @cached_property
    def bigrams(self) -> np.ndarray:
        """One key for each bigram, above any word's id."""
        first, second = self.ids[self.bigram_starts], self.ids[self.bigram_starts + 1]
        return (first + 1) << _ID_BITS | second

    def span(self, index: int) -> slice:
        return slice(self.starts[index], self.starts[index] + self.sizes[index])

    def stems(self, index: int) -> frozenset[int]:
        """A text's content words or, if it has none, all its words."""
        ids, content = self.ids[self.span(index)], self.content[self.span(index)]
        return frozenset(ids[content].tolist() or ids.tolist())


def bigram_words(bigrams: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return (bigrams >> _ID_BITS) - 1, bigrams & _ID_MASK


class Lexicon(dict[str, bytes]):
    """Encodes each distinct blank-separated chunk once, as bytes, which are quick to join."""

    def __init__(self, lang: str, stem: bool = True, keep_stop_words: bool = False) -> None:
        self.lang = lang
        self.stems: list[str] = []  # by id
        self.hashes = array("q")  # of the stems; the same in any corpus, unlike ids
        self._stop = frozenset() if keep_stop_words else stop_words(lang)
        self._stem = stemmer(lang) if stem else list
        self._codes: dict[str, int] = {}
        self._ids = WordIds()

    def __missing__(self, chunk: str) -> bytes:
        codes = array("q", map(self._code, words(chunk)))
        if codes and not chunk.islower():
            codes[-1] |= CAPITAL
        if codes and chunk[-1] in _PAUSES:
            codes[-1] |= PAUSE
        coded = self[chunk] = codes.tobytes()
        return coded

    def _code(self, word: str) -> int:
        if word not in self._codes:
            [stem] = self._stem([word])
            id = self._ids[stem]
            if id == len(self.stems):
                self.stems.append(stem)
                self.hashes.append(zlib.crc32(stem.encode()))
            self._codes[word] = id << _FLAG_BITS | (STOP if word in self._stop else 0)
        return self._codes[word]

    def encode(self, texts: Sequence[str]) -> Encoded:
        coded = [b"".join(map(self.__getitem__, text.split())) for text in texts]
        flat = np.frombuffer(b"".join(coded), np.int64)
        sizes = np.array(list(map(len, coded)), np.int64) // flat.itemsize
        return Encoded(flat >> _FLAG_BITS, flat & _FLAG_MASK, sizes)


class Pool:
    """Every sentence of the documents, headlines included, in order."""

    def __init__(self, documents: Sequence[Document], lexicon: Lexicon) -> None:
        self.documents = documents
        self.lexicon = lexicon
        self.sentences = [sentence for document in documents for sentence in document.sentences]
        self.texts = [sentence.text for sentence in self.sentences]
        self.words = lexicon.encode(self.texts)
        self.role = np.array([sentence.role for sentence in self.sentences], str)
        self.body = (self.role == "body") & (self.words.sizes > 0)
        sizes = np.array([len(document.sentences) for document in documents], int)
        self.document = np.repeat(np.arange(len(documents)), sizes)
        self.first_of_document = (np.cumsum(sizes) - sizes)[self.document]
        self.position = np.arange(len(self.texts)) - self.first_of_document
        body_before = np.cumsum(self.body) - self.body
        # How many body sentences are above it in its document.
        self.depth = body_before - body_before[self.first_of_document]
        self.leading = self.body & (self.depth == 0)

    def __len__(self) -> int:
        return len(self.texts)

    def place(self, index: int) -> tuple[str, int]:
        """A sentence's document, and its position there."""
        return self.documents[self.document[index]].id, int(self.position[index])

    def date(self, index: int) -> datetime.date | None:
        """That of the sentence's document, if it can be relied on."""
        return self._sure_dates[self.document[index]]

    @cached_property
    def _sure_dates(self) -> list[datetime.date | None]:
        return [_sure_date(document, self.lexicon.lang) for document in self.documents]

    @cached_property
    def days(self) -> list[float]:
        """Each document's date as a number of days, or NaN."""
        dates = (document.date for document in self.documents)
        return [datetime.date.fromisoformat(d).toordinal() if d else np.nan for d in dates]

    def headline(self, index: int) -> int | None:
        """That of the sentence's document, if it has one."""
        first = int(self.first_of_document[index])
        return first if self.sentences[first].role == "headline" else None

    def previous(self, index: int) -> int | None:
        """The body sentence before it in its document, if there is one."""
        return self._previous.get(index)

    @cached_property
    def _previous(self) -> dict[int, int]:
        leading = self.leading.tolist()
        pairs = pairwise(np.flatnonzero(self.body).tolist())
        return {index: before for before, index in pairs if not leading[index]}

    def paragraph_before(self, index: int, most: int) -> list[int]:
        """The last few sentences before it in its paragraph."""
        paragraph = self.sentences[index].paragraph
        recent = range(max(self.first_of_document[index], index - most), index)
        return [earlier for earlier in recent if self.sentences[earlier].paragraph == paragraph]

    def first_copies(self, among: np.ndarray) -> np.ndarray:
        """Of sentences of the same words, one: a leading one if there is one, else the first."""
        copies: dict[bytes, int] = {}
        ids, starts, sizes = self.words.ids, self.words.starts.tolist(), self.words.sizes.tolist()
        for marked in (among & self.leading, among & ~self.leading):
            for index in np.flatnonzero(marked).tolist():
                own = ids[starts[index] : starts[index] + sizes[index]]
                copies.setdefault(own.tobytes(), index)
        kept = np.zeros(len(self), bool)
        kept[list(copies.values())] = True
        return kept


def look_up(keys: np.ndarray, values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The values of the sorted `keys`, and 0 for a key that is not there."""
    if not len(keys):
        return np.zeros((len(wanted), *values.shape[1:]))
    at = keys.searchsorted(wanted)
    found = values.take(at, axis=0, mode="clip")
    found[keys.take(at, mode="clip") != wanted] = 0
    return found


def distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct keys, and each key's place among them. `np.unique` is slow to start."""
    order = keys.argsort()
    is_new = _starts_a_run(keys[order])
    places = np.empty(len(keys), int)
    places[order] = is_new.cumsum() - 1
    return keys[order[is_new]], places


def renumbered(keys: np.ndarray) -> np.ndarray:
    """The keys as numbers from 0, in the same order."""
    return distinct(keys)[1]


def pair_counts(rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct (row, column) pairs, and their counts."""
    pairs = np.sort(rows << _ID_BITS | columns)
    is_new = _starts_a_run(pairs)
    pairs = pairs[is_new]
    return pairs >> _ID_BITS, pairs & _ID_MASK, np.bincount(is_new.cumsum())[1:]


def _starts_a_run(keys: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(keys), bool)
    is_new[1:] = keys[1:] != keys[:-1]
    return is_new


def _sure_date(document: Document, lang: str) -> datetime.date | None:
    """Not under "jeudi 27 mars 2007", which was a Tuesday: either may be the slip."""
    if not document.date:
        return None
    date, weekdays = datetime.date.fromisoformat(document.date), wording(lang).entries("weekdays")
    dateline = next((own.text for own in document.sentences if own.role == "dateline"), "")
    named = [number for number, name in enumerate(weekdays) if name in dateline.lower()]
    return date if not named or date.weekday() in named else None
