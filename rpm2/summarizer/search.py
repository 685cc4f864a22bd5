"""Budgeted maximum coverage: a beam search, and the exact integer program."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

_BUCKETS = 100
_WORK = 4e9  # multiplications for one search; a count, not a time, so that results repeat


@dataclass(frozen=True, eq=False)
class Cover:
    """Choose items within a budget so that the concepts they hold weigh the most."""

    item: np.ndarray  # distinct (item, concept) pairs
    concept: np.ndarray
    weights: np.ndarray  # of the concepts; whole numbers, so that sums are exact
    bonus: np.ndarray  # whole numbers too: what an item adds by itself
    costs: np.ndarray
    conflicts: np.ndarray  # items × items, True on the diagonal
    budget: int

    def value(self, chosen: list[int]) -> float:
        covered = np.unique(self.concept[np.isin(self.item, chosen)])
        return float(self.weights[covered].sum() + self.bonus[chosen].sum())


def beam_search(cover: Cover) -> list[int]:
    """Add an item at a time, keeping the best few selections of each length."""
    items = len(cover.costs)
    shared = np.bincount(cover.concept)[cover.concept] > 1
    own = cover.bonus + np.bincount(cover.item, cover.weights[cover.concept] * ~shared, items)
    concepts, column = np.unique(cover.concept[shared], return_inverse=True)
    # Sums of whole numbers below 2**24 are exact in float32, in whatever order BLAS adds them.
    holds = np.zeros((items, len(concepts)), np.float32)
    holds[cover.item[shared], column] = 1
    depth = 1 + cover.budget / cover.costs.mean()
    width = int(np.clip(_WORK / (depth * (holds.size + 50 * items)), 1, 3 * _BUCKETS))
    buckets = min(_BUCKETS, width)
    marks = np.random.default_rng(0).integers(1 << 48, size=items)  # sums identify selections

    worth = cover.weights[concepts].astype(np.float32)[None]  # of what each has yet to cover
    blocked = np.zeros((1, items), bool)
    value, used, mark = np.zeros(1), np.zeros(1, int), np.zeros(1, np.int64)
    paths = np.zeros((1, 0), int)
    best: list[int] = []
    best_value = -np.inf
    while (open := ~blocked & (used[:, None] + cover.costs <= cover.budget)).any():
        state, item = np.nonzero(open)
        values = value[state] + (worth @ holds.T + own)[open]
        costs = used[state] + cover.costs[item]
        if values.max() > best_value:
            winner = values.argmax()
            best, best_value = [*paths[state[winner]].tolist(), int(item[winner])], values[winner]
        bucket = costs * buckets // (cover.budget + 1)
        kept = _best_of_each(bucket, values / costs, mark[state] + marks[item], width // buckets)
        state, item = state[kept], item[kept]
        worth, blocked = worth[state] * (1 - holds[item]), blocked[state] | cover.conflicts[item]
        value, used, mark = values[kept], costs[kept], mark[state] + marks[item]
        paths = np.column_stack([paths[state], item])
    return best


def _best_of_each(
    bucket: np.ndarray, merit: np.ndarray, mark: np.ndarray, count: int
) -> np.ndarray:
    """The `count` best distinct entries of each bucket."""
    kept, left = [], np.arange(len(bucket))
    for _ in range(count):
        top = np.full(_BUCKETS, -np.inf)
        np.maximum.at(top, bucket[left], merit[left])
        winners = left[merit[left] == top[bucket[left]]]
        winners = winners[np.unique(bucket[winners], return_index=True)[1]]
        kept.append(winners)
        taken = np.full(_BUCKETS, -1)
        taken[bucket[winners]] = mark[winners]
        left = left[mark[left] != taken[bucket[left]]]
    return np.concatenate(kept)


def solve_exactly(
    cover: Cover, counts: np.ndarray | None = None, repeats: np.ndarray | None = None
) -> list[int]:
    """The optimum, by HiGHS.

    With `counts` for the pairs, a concept can be worth something again each time it is covered:
    `weights` then has an entry for each time, and `repeats` gives each entry's concept.
    """
    from scipy import optimize, sparse  # slow to import, and only the oracle needs it

    items, size = len(cover.costs), len(cover.weights)
    repeats = np.arange(size) if repeats is None else repeats
    counts = np.ones(len(cover.item)) if counts is None else counts
    concepts = max(repeats.max(initial=0), cover.concept.max(initial=0)) + 1
    holds = sparse.coo_array((-counts, (cover.concept, cover.item)), (concepts, items))
    spends = sparse.coo_array((np.ones(size), (repeats, np.arange(size))), (concepts, size))
    identity = sparse.eye_array(items, format="csr")
    a, b = np.nonzero(np.triu(cover.conflicts, 1))
    rows = [[holds, spends], [identity[a] + identity[b], None], [cover.costs[None], None]]
    most = np.concatenate([np.zeros(concepts), np.ones(len(a)), [cover.budget]])
    with _without_stdout():
        solution = optimize.milp(
            -np.concatenate([cover.bonus, cover.weights]),
            constraints=optimize.LinearConstraint(sparse.block_array(rows), ub=most),
            integrality=np.arange(items + size) < items,
            bounds=optimize.Bounds(0, 1),
            options={"mip_rel_gap": 0},
        )
    chosen: list[int] = np.flatnonzero(solution.x[:items] > 0.5).tolist()
    return chosen


@contextmanager
def _without_stdout() -> Iterator[None]:
    """SciPy 1.17's HiGHS prints a debugging line from C, which would land in the results."""
    saved = os.dup(1)
    try:
        with open(os.devnull, "wb") as null:  # noqa: PTH123
            os.dup2(null.fileno(), 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)
