"""The distinct words and bigrams of a set: what a summary can cover."""

from functools import cached_property

import numpy as np

from rpm2.summarizer.editing.splice import quoted_share
from rpm2.summarizer.editing.wording import wording
from rpm2.summarizer.pool import STOP, Pool, bigram_words, distinct, look_up
from rpm2.summarizer.ranking import overlap_similarity


class Units:
    """The distinct words, or the distinct bigrams, of a pool."""

    def __init__(
        self, pool: Pool, keys: np.ndarray, places: np.ndarray, earlier: "Units | None"
    ) -> None:
        """`keys` and `places` have an entry for each occurrence."""
        self.pool = pool
        self.places = places
        self.earlier = earlier
        self.keys, self.unit = distinct(keys)
        self.count = np.bincount(self.unit)
        self.sentence = pool.words.owner[places]
        # A presence is a unit in a document, however many times it occurs there.
        self._presence, self._present_unit = self.unit, np.arange(len(self))
        if (documents := len(pool.documents)) > 1:
            pairs = self.unit * documents + pool.document[self.sentence]
            presences, self._presence = distinct(pairs)
            self._present_unit = presences // documents

    def __len__(self) -> int:
        return len(self.keys)

    def mean(self, values: np.ndarray) -> np.ndarray:
        """Of a value for each occurrence."""
        return np.bincount(self.unit, values, len(self)) / self.count

    @cached_property
    def document_share(self) -> np.ndarray:
        return np.bincount(self._present_unit, minlength=len(self)) / len(self.pool.documents)

    def spread(self, sentence_values: np.ndarray) -> np.ndarray:
        """The mean, over the documents, of the best sentence that holds the unit."""
        best = np.zeros(len(self._present_unit))
        np.maximum.at(best, self._presence, sentence_values.astype(float)[self.sentence])
        return np.bincount(self._present_unit, best, len(self)) / len(self.pool.documents)

    @cached_property
    def earlier_share(self) -> np.ndarray:
        """The share of the earlier documents that hold each."""
        if self.earlier is None:
            return np.zeros(len(self))
        return look_up(self.earlier.keys, self.earlier.document_share, self.keys)


class Concepts:
    def __init__(self, pool: Pool, earlier: Pool | None = None) -> None:
        self.pool = pool
        self.is_update = earlier is not None
        known = Concepts(earlier) if earlier else None
        words = pool.words
        self.words: Units = Units(
            pool, words.ids, np.arange(len(words.ids)), known.words if known else None
        )
        self.bigrams: Units = Units(
            pool, words.bigrams, words.bigram_starts, known.bigrams if known else None
        )

    @cached_property
    def bigram_words(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each bigram's first and second word are in `words`."""
        first, second = bigram_words(self.bigrams.keys)
        return np.searchsorted(self.words.keys, first), np.searchsorted(self.words.keys, second)

    @cached_property
    def stop_share(self) -> np.ndarray:
        """How often each stem is that of a stop word."""
        return self.words.mean(self.pool.words.flags & STOP)

    @cached_property
    def stems(self) -> list[str]:
        return list(map(self.pool.lexicon.stems.__getitem__, self.words.keys.tolist()))

    @cached_property
    def word_hashes(self) -> np.ndarray:
        return np.frombuffer(self.pool.lexicon.hashes, np.int64)[self.words.keys]

    @cached_property
    def bigram_hashes(self) -> np.ndarray:
        first, second = self.bigram_words
        return (self.word_hashes[first] * 1_000_003 + self.word_hashes[second]) % (1 << 32)

    @cached_property
    def topicality(self) -> np.ndarray:
        """For each word of the pool, how much the set dwells on it; 0 for a stop word.

        That is the share of documents that hold it or, in one document, a measure of its count.
        """
        words = self.words
        spread = words.document_share if len(self.pool.documents) > 1 else np.log(words.count) / 2
        return (spread * (1 - self.stop_share))[words.unit]

    @cached_property
    def centrality(self) -> np.ndarray:
        """Each sentence's similarity to the others, with a mean of 1. Leading ones count twice."""
        pool = self.pool
        weights = 1.0 + pool.leading
        similarity = overlap_similarity(pool.words, np.ones(len(pool), bool))
        degree = (similarity(weights) * weights).round(6).clip(min=0) + 1e-3
        return degree / degree.mean()

    @cached_property
    def earliness(self) -> np.ndarray:
        return 1 / (1 + self.pool.depth)

    @cached_property
    def names_a_weekday(self) -> np.ndarray:
        """For each sentence. One that does is likely to tell the news itself."""
        pool = self.pool
        weekdays = pool.lexicon.encode(wording(pool.lexicon.lang).entries("weekdays")).ids
        is_weekday = (pool.words.ids[:, None] == weekdays).any(axis=1)
        return np.bincount(pool.words.owner, is_weekday, len(pool)) > 0

    @cached_property
    def quoted(self) -> np.ndarray:
        """The share of each sentence that is between quotation marks."""
        return np.array(list(map(quoted_share, self.pool.texts)))
