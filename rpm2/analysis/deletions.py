"""How much the annotators delete, and where: Table 4 and the data of Figures 2 to 4."""

import numpy as np

from rpm2.analysis.matrix import KeepMatrix
from rpm2.analysis.resampling import Bootstrap, percent
from rpm2.result import Row

BINS = 20
LENGTH_CLASSES = {"short": "under 17", "medium": "17 to 31", "long": "over 31"}


def length_classes(matrix: KeepMatrix) -> np.ndarray:
    return np.digitize(matrix.lengths, [17, 32])


def rates(matrix: KeepMatrix, bootstrap: Bootstrap) -> list[Row]:
    rows = []
    for name, kept, rated, rewritten in zip(
        matrix.annotators, matrix.by_sentence(matrix.keep), matrix.rated, matrix.rewritten,
        strict=True,
    ):  # fmt: skip
        each = 100 * kept / matrix.lengths
        estimates = bootstrap.estimate(
            np.array([kept, matrix.lengths * rated, each, rated]),
            compression_rate=lambda kept, tokens, *_: 100 * kept / tokens,
            mean_sentence_rate=lambda _, __, rates, sentences: rates / sentences,
        )
        rows.append(
            {
                "annotator": name,
                "sentences": int(rated.sum()),
                **estimates,
                "min_sentence_rate": float(each[rated].min()) if rated.any() else None,
                "tokens_per_sentence": float(kept[rated].mean()) if rated.any() else None,
                "untouched": int(((kept == matrix.lengths) & ~rewritten).sum()),
                "rewritten": int(rewritten.sum()),
            }
        )
    return rows


def rate_distribution(matrix: KeepMatrix) -> list[Row]:
    """Bins include their lower bound. The last, from 100 to 100, is the sentences kept whole."""
    rows = []
    bins = BINS * matrix.by_sentence(matrix.keep) // matrix.lengths
    for name, own, rated in zip(matrix.annotators, bins, matrix.rated, strict=True):
        for index, count in enumerate(np.bincount(own[rated], minlength=BINS + 1).tolist()):
            low, high = 100 * index // BINS, min(100, 100 * (index + 1) // BINS)
            share = percent(count, rated.sum())
            rows.append(
                {"annotator": name, "from": low, "to": high, "count": count, "percent": share}
            )
    return rows


def spans(matrix: KeepMatrix) -> list[Row]:
    rows = []
    for name, drop in zip(matrix.annotators, matrix.drop, strict=True):
        # A kept token between sentences stops a span from crossing over.
        edges = np.flatnonzero(np.diff(np.insert(drop, matrix.starts, False), append=False))
        counts = np.bincount(edges[1::2] - edges[::2]).tolist()
        rows += [{"annotator": name, "length": n, "count": c} for n, c in enumerate(counts) if c]
    return rows


def positions(matrix: KeepMatrix) -> list[Row]:
    """Token i of n covers i/n to (i+1)/n and is shared among the bins it overlaps.

    Putting it in one bin would add spikes at the fractions that short sentences favour.
    """
    sizes, size_of = np.unique(matrix.lengths, return_inverse=True)
    firsts = np.cumsum(sizes) - sizes
    slot = np.arange(len(matrix.sentence)) + (firsts[size_of] - matrix.starts)[matrix.sentence]
    n = np.repeat(sizes, sizes)[:, None]
    i = np.arange(len(n))[:, None] - np.repeat(firsts, sizes)[:, None]
    overlap = np.diff(np.clip(np.arange(BINS + 1) * n / BINS - i, 0, 1), axis=1)
    slot_class = np.zeros(len(n), int)
    slot_class[slot] = length_classes(matrix)[matrix.sentence]
    rows = []
    for name, drop, seen in zip(matrix.annotators, matrix.drop, matrix.seen, strict=True):
        counts = np.array([np.bincount(slot[marks], minlength=len(n)) for marks in (drop, seen)])
        for index, length_class in enumerate(LENGTH_CLASSES):
            dropped, total = (counts * (slot_class == index)) @ overlap
            rows += [
                {
                    "annotator": name,
                    "length_class": length_class,
                    "position": 100 * (b + 0.5) / BINS,
                    "deleted": round(float(100 * dropped[b] / total[b]), 9),
                }
                for b in range(BINS)
                if total[b]
            ]
    return rows
