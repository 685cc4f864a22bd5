"""Scoring any number of items in batches of bounded memory, on threads.

numpy and rapidfuzz release the interpreter's lock. Processes would need a `__main__` guard in
users' scripts.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice, pairwise

import numpy as np

from rpm2.errors import DataError
from rpm2.progress import track
from rpm2.rouge.combine import Floats, combine, combine_leaving_one_out, item_means, others, spans
from rpm2.rouge.lcs import sequence_counts, summary_counts
from rpm2.rouge.ngrams import Integers, Pairs
from rpm2.rouge.settings import Settings
from rpm2.rouge.vocabulary import Vocabulary

MAX_CHARACTERS = 200_000  # of one text: the work of an LCS grows as the square
_BATCH_CHARACTERS = 2_000_000
_SORT_TOKENS = 50_000  # the arrays of one sort stay in the processor's cache
_VOCABULARY_ENTRIES = 500_000
_MAX_THREADS = 4  # beyond this, they only wait for the interpreter's lock


@dataclass(frozen=True)
class References:
    """The references of all the items, end to end, and how many each item has."""

    texts: Sequence[str]
    sizes: Integers


@dataclass(frozen=True)
class Coded:
    """Texts ready to count. `sentences` is empty unless a metric needs it."""

    whole: list[str]
    sentences: list[list[str]]

    def take(self, positions: Integers) -> "Coded":
        chosen = positions.tolist()
        sentences = [self.sentences[i] for i in chosen] if self.sentences else []
        return Coded([self.whole[i] for i in chosen], sentences)


class Engine:
    """Scores by metric, measure and item. What it learns of words serves its later calls."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._vocabulary = Vocabulary(settings.profile)

    def score(
        self, candidates: Sequence[str], references: References, leave_one_out: bool = False
    ) -> Floats:
        sizes = references.sizes
        bounds = np.concatenate([[0], sizes.cumsum()])

        def score_batch(items: slice) -> Floats:
            if len(self._vocabulary) > _VOCABULARY_ENTRIES:
                self._vocabulary = Vocabulary(self.settings.profile)
            vocabulary = self._vocabulary
            texts = references.texts[bounds[items.start] : bounds[items.stop]]
            theirs = _code(texts, True, vocabulary, self.settings)
            ours = _code(candidates[items], False, vocabulary, self.settings)
            return _score(ours, theirs, sizes[items], self.settings, leave_one_out)

        weights = _lengths(candidates) * sizes
        weights += np.add.reduceat(_lengths(references.texts), bounds[:-1])
        return _in_batches(score_batch, weights, len(self.settings.metrics))

    def score_humans(self, references: References) -> Floats:
        """Each reference as a candidate against its item's others, averaged by item."""
        texts, sizes = references.texts, references.sizes
        rest = References([texts[i] for i in others(sizes).tolist()], np.repeat(sizes - 1, sizes))
        return item_means(self.score(texts, rest), sizes)


class PreparedEngine:
    """The same scores against references that are coded once and kept."""

    def __init__(self, settings: Settings, references: References) -> None:
        self.settings = settings
        self.sizes = references.sizes
        self._starts = self.sizes.cumsum() - self.sizes
        vocabulary, texts = Vocabulary(settings.profile), references.texts
        self._coded = Coded([], [])
        for batch in track(_slices(_lengths(texts), _BATCH_CHARACTERS), "Preparing references"):
            coded = _code(texts[batch], True, vocabulary, settings)
            self._coded.whole.extend(coded.whole)
            self._coded.sentences.extend(coded.sentences)
        self._weights = np.add.reduceat(_lengths(texts), self._starts)
        self._vocabulary = vocabulary.closed()

    def score(self, candidates: Sequence[str], items: Integers, leave_one_out: bool) -> Floats:
        def score_batch(batch: slice) -> Floats:
            if len(self._vocabulary) > _VOCABULARY_ENTRIES:
                self._vocabulary = self._vocabulary.closed()
            sizes = self.sizes[items[batch]]
            theirs = self._coded.take(spans(self._starts[items[batch]], sizes))
            ours = _code(candidates[batch], False, self._vocabulary, self.settings)
            return _score(ours, theirs, sizes, self.settings, leave_one_out)

        weights = _lengths(candidates) * self.sizes[items] + self._weights[items]
        return _in_batches(score_batch, weights, len(self.settings.metrics))


def check_texts(texts: Sequence[object], place: Callable[[int], str]) -> None:
    """Refuse what is not a string, or is too long. `place` names a text from its position."""
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise DataError(f"{place(position)}: expected a string, not {type(text).__name__}")
        if len(text) > MAX_CHARACTERS:
            raise DataError(f"{place(position)}: over the limit of {MAX_CHARACTERS:,} characters")


def _code(
    texts: Sequence[str], is_reference: bool, vocabulary: Vocabulary, settings: Settings
) -> Coded:
    profile, distinct = settings.profile, list(dict.fromkeys(texts))
    codes = vocabulary.encode([profile.cut(text, is_reference) for text in distinct])
    whole = dict(zip(distinct, codes, strict=True))
    sentences = []
    if any(map(settings.by_sentence, settings.metrics)):
        cut = {text: profile.sentences(text, is_reference) for text in distinct}
        stream = iter(vocabulary.encode(list(chain.from_iterable(cut.values()))))
        coded = {text: list(islice(stream, len(parts))) for text, parts in cut.items()}
        sentences = [coded[text] for text in texts]
    return Coded([whole[text] for text in texts], sentences)


def _score(
    candidates: Coded, references: Coded, sizes: Integers, settings: Settings, leave_one_out: bool
) -> Floats:
    candidates = candidates.take(np.repeat(np.arange(len(sizes)), sizes))
    ours, theirs = candidates.whole, references.whole
    counts = np.empty((len(settings.metrics), 3, len(ours)), np.int64)
    sorted_metrics = {}
    for row, metric in zip(counts, settings.metrics, strict=True):
        if settings.by_sentence(metric):
            each = map(summary_counts, ours, candidates.sentences, theirs, references.sentences)
            row.T[:] = list(each)
        elif metric == "rouge-l":
            row[:] = sequence_counts(ours, theirs)
        else:
            sorted_metrics[metric.removeprefix("rouge-")] = row
    for part in _slices(_lengths(ours) + _lengths(theirs), _SORT_TOKENS) if sorted_metrics else ():
        pairs = Pairs(ours[part], theirs[part])
        for name, row in sorted_metrics.items():
            row[:, part] = pairs.skip_bigrams() if name == "su4" else pairs.ngrams(int(name))
    return (combine_leaving_one_out if leave_one_out else combine)(counts, sizes, settings)


def _in_batches(score_batch: Callable[[slice], Floats], weights: Integers, metrics: int) -> Floats:
    batches = _slices(weights, _BATCH_CHARACTERS)
    if len(batches) == 1:
        return score_batch(batches[0])
    scores = np.empty((metrics, 3, len(weights)))
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS))
    try:
        with track(None, "Scoring", len(weights), "item") as progress:
            for batch, part in zip(batches, pool.map(score_batch, batches), strict=True):
                scores[:, :, batch] = part
                progress.update(batch.stop - batch.start)
    finally:
        pool.shutdown(cancel_futures=True)
    return scores


def _lengths(texts: Sequence[str]) -> Integers:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def _slices(weights: Integers, budget: int) -> list[slice]:
    """Runs of positions that weigh about `budget` each. Empty texts weigh something too."""
    load = (weights + 16).cumsum()
    if load[-1] <= budget:
        return [slice(0, len(weights))]
    cuts = np.flatnonzero(np.diff(load // budget)) + 1
    return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(weights)])]
