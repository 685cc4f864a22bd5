"""Bootstrap over sentences, for statistics that are functions of sums."""

from collections.abc import Callable

import numpy as np

from rpm2.result import Row

RESAMPLES = 1000
_BLOCK = 64  # sentences whose weights fit in the processor's cache


def defined(value: float | np.ndarray) -> float | None:
    return float(value) if np.isfinite(value) else None


def percent(part: float | np.ndarray, whole: float | np.ndarray) -> float | None:
    return float(100 * part / whole) if whole else None


class Bootstrap:
    def __init__(self, sentences: int, seed: int) -> None:
        random = np.random.default_rng(seed)
        # How often each resample draws each sentence.
        weights = np.empty((RESAMPLES, sentences), np.uint8)
        for row in weights:
            row[:] = np.bincount(random.integers(sentences, size=sentences), minlength=sentences)
        self._weights = np.ascontiguousarray(weights.T)

    def estimate(self, counts: np.ndarray, **statistics: Callable[..., np.ndarray]) -> Row:
        """Each statistic of the summed `counts` (terms × sentences), with its 95% interval."""
        sums = np.zeros((len(counts), RESAMPLES))
        used = np.flatnonzero(counts.any(axis=0))  # few, where annotators share few sentences
        values = counts[:, used].astype(float)
        for start in range(0, len(used), _BLOCK):
            block = slice(start, start + _BLOCK)
            sums += values[:, block] @ self._weights[used[block]].astype(float)
        row: Row = {}
        for name, statistic in statistics.items():
            with np.errstate(divide="ignore", invalid="ignore"):
                value, samples = statistic(*counts.sum(axis=1, dtype=float)), statistic(*sums)
            samples = np.sort(samples[np.isfinite(samples)])
            tail = len(samples) // 40
            # One sentence can only be resampled into itself.
            enough = len(samples) and len(used) > 1
            low, high = samples[[tail, -1 - tail]].tolist() if enough else (None, None)
            row |= {name: defined(value), f"{name}_low": low, f"{name}_high": high}
        return row
