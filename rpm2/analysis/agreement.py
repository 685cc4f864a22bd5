"""Agreement between annotators. A gap is never a category: it is left out."""

from itertools import combinations
from typing import Any

import numpy as np

from rpm2.analysis.matrix import KeepMatrix
from rpm2.analysis.resampling import Bootstrap, defined, percent
from rpm2.result import Row

CELLS = ("drop_drop", "drop_keep", "keep_drop", "keep_keep")
Sum = Any  # a number, or one for each resample


def phi(dd: Sum, dk: Sum, kd: Sum, kk: Sum) -> Sum:
    return (dd * kk - dk * kd) / np.sqrt((dd + dk) * (kd + kk) * (dd + kd) * (dk + kk))


def cohen_kappa(dd: Sum, dk: Sum, kd: Sum, kk: Sum) -> Sum:
    return 2 * (dd * kk - dk * kd) / ((dd + dk) * (dk + kk) + (dd + kd) * (kd + kk))


def krippendorff_alpha(ratings: np.ndarray) -> float | None:
    """Alpha at the interval level, for items × raters with NaN for gaps."""
    ratings = ratings[np.isfinite(ratings).sum(axis=1) > 1]
    n = np.isfinite(ratings).sum(axis=1)
    total, squares = np.nansum(ratings, axis=1), np.nansum(ratings**2, axis=1)
    within = (n * squares - total**2) / (n - 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return defined(_alpha(within.sum(), n.sum(), total.sum(), squares.sum()))


def _alpha(within: Sum, n: Sum, total: Sum, squares: Sum) -> Sum:
    return 1 - (n - 1) * within / (n * squares - total**2)


def pairs(matrix: KeepMatrix, bootstrap: Bootstrap) -> list[Row]:
    """Tables 5 and 6, each pair over the sentences that both compressed."""
    drop, rated = matrix.drop, matrix.rated
    dropped = matrix.by_sentence(drop)
    kept_by_all = matrix.by_sentence(drop.sum(axis=0) == 0)
    rows = []
    for a, b in combinations(range(len(matrix.annotators)), 2):
        shared = rated[a] & rated[b]
        both = matrix.by_sentence(drop[a] & drop[b]) if shared.any() else 0 * dropped[a]
        neither = matrix.lengths - dropped[a] - dropped[b] + both
        counts = np.array([both, dropped[a] - both, dropped[b] - both, neither]) * shared
        cells = counts.sum(axis=1, dtype=float)
        row: Row = {"a": matrix.annotators[a], "b": matrix.annotators[b]}
        row |= bootstrap.estimate(
            np.vstack([counts, kept_by_all * shared]),
            phi_all=lambda *sums: phi(*sums[:4]),
            # Phi (b) leaves out the tokens that all the annotators kept, not only this pair.
            phi_dropped=lambda dd, dk, kd, kk, by_all: phi(dd, dk, kd, kk - by_all),
            cohen_kappa=lambda *sums: cohen_kappa(*sums[:4]),
        )
        row |= {name: percent(n, cells.sum()) for name, n in zip(CELLS, cells, strict=True)}
        row["observed_agreement"] = percent(cells[0] + cells[3], cells.sum())
        rows.append(row | {"sentences": int(shared.sum()), "reason": _why_undefined(row)})
    return rows


def _why_undefined(row: Row) -> str | None:
    if row["observed_agreement"] is None:
        return "no sentence in common"
    if row["phi_all"] is None:
        return "an annotator kept every token, or none, so there is no variance"
    if row["phi_dropped"] is None:
        return "an annotator dropped all the tokens that anyone dropped, so there is no variance"
    return None


def overall(matrix: KeepMatrix, bootstrap: Bootstrap) -> Row:
    """Agreement of all the annotators, over the tokens that at least two of them saw."""
    raters = matrix.rated.sum(axis=0)
    keepers = matrix.keep.sum(axis=0)
    droppers = raters[matrix.sentence] - keepers
    tokens, kept = matrix.lengths, matrix.by_sentence(keepers)
    disputes = matrix.by_sentence(keepers * droppers) / np.maximum(raters - 1, 1)
    counts = np.array(
        [tokens, tokens * raters, kept, disputes, 2 * disputes / np.maximum(raters, 1)]
    )

    def fleiss(tokens: Sum, n: Sum, kept: Sum, _: Sum, disagreement: Sum) -> Sum:
        return 1 - disagreement / tokens / (2 * kept / n * (1 - kept / n))

    def alpha(_: Sum, n: Sum, kept: Sum, within: Sum, __: Sum) -> Sum:
        return _alpha(within, n, kept, kept)

    shared = raters > 1
    all_keep, all_drop = (
        matrix.by_sentence(side == 0)[shared].sum() for side in (droppers, keepers)
    )
    unanimous = {"all_agree": all_keep + all_drop, "all_keep": all_keep, "all_drop": all_drop}
    return {name: percent(n, tokens[shared].sum()) for name, n in unanimous.items()} | (
        bootstrap.estimate(counts * shared, fleiss_kappa=fleiss, krippendorff_alpha=alpha)
    )
