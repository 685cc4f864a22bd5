"""Bootstrap over sentences, for statistics that are functions of sums."""

from collections.abc import Callable

import numpy as np

from rpm2.result import Row

RESAMPLES = 1000
_BLOCK = 1024


def defined(value: float | np.ndarray) -> float | None:
    return float(value) if np.isfinite(value) else None


def percent(part: float | np.ndarray, whole: float | np.ndarray) -> float | None:
    return float(100 * part / whole) if whole else None


class Bootstrap:
    def __init__(self, sentences: int, seed: int) -> None:
        random = np.random.default_rng(seed)
        # How often each resample draws each sentence.
        self._weights = np.empty((RESAMPLES, sentences), np.uint8)
        for row in self._weights:
            row[:] = np.bincount(random.integers(sentences, size=sentences), minlength=sentences)

    def estimate(self, counts: np.ndarray, **statistics: Callable[..., np.ndarray]) -> Row:
        """Each statistic of the summed `counts` (terms × sentences), with its 95% interval."""
        sums = np.zeros((len(counts), RESAMPLES))
        for start in range(0, counts.shape[1], _BLOCK):
            block = counts[:, start : start + _BLOCK].astype(float)
            used = np.flatnonzero(block.any(axis=0))
            # Where annotators share few sentences, most columns are empty.
            columns = used if 4 * len(used) < block.shape[1] else slice(None)
            sums += block[:, columns] @ self._weights[:, start : start + _BLOCK][:, columns].T
        row: Row = {}
        for name, statistic in statistics.items():
            with np.errstate(divide="ignore", invalid="ignore"):
                value, samples = statistic(*counts.sum(axis=1, dtype=float)), statistic(*sums)
            samples = np.sort(samples[np.isfinite(samples)])
            tail = len(samples) // 40
            # One sentence can only be resampled into itself.
            enough = len(samples) and np.count_nonzero(counts.any(axis=0)) > 1
            low, high = samples[[tail, -1 - tail]].tolist() if enough else (None, None)
            row |= {name: defined(value), f"{name}_low": low, f"{name}_high": high}
        return row
