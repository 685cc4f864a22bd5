"""From counts against each reference to an item's recall, precision and F."""

import numpy as np
from numpy.typing import NDArray

from rpm2.rouge.arrays import Floats, Integers, spans
from rpm2.rouge.settings import Settings

MEASURES = ("recall", "precision", "f1")
_SCRIPT_DIGITS = 5


def combine(counts: Integers, sizes: Integers, settings: Settings) -> Floats:
    """Scores by metric, measure and item.

    `counts` holds hits and both totals by metric and pair; an item has `sizes` pairs in a row.
    """
    starts = sizes.cumsum() - sizes
    if settings.multi == "pooled":
        return _measures(np.add.reduceat(counts, starts, axis=2), settings.compat)
    scores = _measures(counts, settings.compat)
    merit = scores[:, 0 if settings.multi == "best" else 2].copy()
    if settings.multi == "best":
        # The script compares rounded recalls, except for ROUGE-L.
        exact = list(map(settings.by_sentence, settings.metrics))
        merit[exact] = _ratio(counts[exact, 0], counts[exact, 2])
    items = np.repeat(np.arange(len(sizes)), sizes)
    best = np.array([np.lexsort((-row, items))[starts] for row in merit])
    return np.take_along_axis(scores, best[:, None], axis=2)


def combine_leaving_one_out(counts: Integers, sizes: Integers, settings: Settings) -> Floats:
    """The mean of the scores against each set of all the references but one."""
    scores = combine(counts[:, :, others(sizes)], np.repeat(sizes - 1, sizes), settings)
    return item_means(scores, sizes)


def others(sizes: Integers) -> Integers:
    """For each reference in turn, the positions of its item's other references."""
    starts, counts = np.repeat(sizes.cumsum() - sizes, sizes), np.repeat(sizes, sizes)
    positions = spans(starts, counts)
    return positions[positions != np.repeat(np.arange(len(starts)), counts)]


def item_means(scores: Floats, sizes: Integers) -> Floats:
    return np.add.reduceat(scores, sizes.cumsum() - sizes, axis=2) / sizes


def _measures(counts: Integers, rounded: bool) -> Floats:
    scores = np.empty(counts.shape)
    scores[:, :2] = _ratio(counts[:, :1], counts[:, :0:-1])
    if rounded:
        scores[:, :2] = _round(scores[:, :2])
    recall, precision = scores[:, 0], scores[:, 1]
    f1 = _ratio(recall * precision, (recall + precision) / 2)
    scores[:, 2] = _round(f1) if rounded else f1
    return scores


def _ratio(above: NDArray[np.number], below: NDArray[np.number]) -> Floats:
    return np.divide(above, below, out=np.zeros(below.shape), where=below != 0)


def _round(values: Floats) -> Floats:
    """Python rounds as C's printf does; numpy scales first, and so differs near halves."""
    rounded = [round(value, _SCRIPT_DIGITS) for value in values.ravel().tolist()]
    return np.reshape(rounded, values.shape)
