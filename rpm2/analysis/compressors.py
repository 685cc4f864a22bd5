"""Compressors' token F1 against annotators, with the annotators' own as a ceiling."""

from collections.abc import Sequence

import numpy as np

from rpm2.analysis.matrix import KeepMatrix
from rpm2.analysis.resampling import Bootstrap, percent
from rpm2.result import Row


def overlap(matrix: KeepMatrix, candidate: int, reference: int) -> np.ndarray:
    """Precision, recall and F1 of the kept tokens × sentences; 0 where either has a gap."""
    both = matrix.by_sentence(matrix.keep[candidate] & matrix.keep[reference])
    own, wanted = matrix.by_sentence(matrix.keep[[candidate, reference]])
    parts, wholes = np.array([both, both, 2 * both]), np.array([own, wanted, own + wanted])
    return parts / np.maximum(wholes, 1)


def score(matrix: KeepMatrix, pairs: Sequence[tuple[int, int]], bootstrap: Bootstrap) -> Row:
    """Means over (candidate, reference) pairs within a sentence, then over the sentences."""
    sums = np.zeros((3, len(matrix.lengths)))
    counts = np.zeros(len(matrix.lengths))
    for candidate, reference in pairs:
        sums += overlap(matrix, candidate, reference)
        counts += matrix.rated[candidate] & matrix.rated[reference]
    scored = counts > 0
    precision, recall, f1 = sums / np.maximum(counts, 1)
    candidates = sorted({candidate for candidate, _ in pairs})
    tokens = (matrix.lengths * matrix.rated[candidates]).sum()
    return {
        "sentences": int(scored.sum()),
        "compression_rate": percent(matrix.keep[candidates].sum(), tokens),
        "precision": float(precision[scored].mean()) if scored.any() else None,
        "recall": float(recall[scored].mean()) if scored.any() else None,
        **bootstrap.estimate(np.array([f1, scored]), f1=np.divide),
    }
