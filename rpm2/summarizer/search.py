"""The best summary within a budget: a beam search that adds one sentence at each step.

Values are whole numbers, so the result does not depend on the order in which a machine adds.
"""

import random
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

_LENGTHS = 16  # summaries compete only with those of about their length
_WIDTH = 4  # summaries that are kept of each length
_LONG_ENOUGH, _FAR_TOO_SHORT = 0.7, 0.5  # of the budget


@dataclass(frozen=True)
class Items:
    """Versions of sentences. An infinite loss forbids.

    In a matrix by two items, the row's is in the summary and the column's is being added.
    """

    costs: np.ndarray
    bonuses: np.ndarray
    concepts: np.ndarray  # item × concept: 1 if it holds it
    weights: np.ndarray  # of the concepts
    opening: np.ndarray  # what an item loses if it opens the summary
    too_early: np.ndarray  # whether the column's item cannot come after that opening
    unsupported: np.ndarray  # what it loses if it is added; the least of these counts
    clashes: np.ndarray  # and all of these
    people: np.ndarray  # item × person: whether it names them
    savings: np.ndarray  # person × item: the cost that it saves once they have been named


class _Summaries(NamedTuple):
    """A row for each. Where there are columns, they are the terms on which an item may be added."""

    chosen: np.ndarray
    key: np.ndarray  # the same for the same opening and items
    value: np.ndarray
    cost: np.ndarray
    uncovered: np.ndarray  # the weight that each concept still has
    met: np.ndarray  # people
    unsupported: np.ndarray
    clashes: np.ndarray


def best_summary(items: Items, budget: int, filling: int = 0, again: float = 0) -> list[int]:
    """The opening item, then the others as they were added. Empty if none can open a summary.

    Until a summary is long enough, each unit of its cost earns it `filling`, and three times that
    while it is far too short. A concept keeps the share `again` of its weight at each use.
    """
    enough, least = round(_LONG_ENOUGH * budget), round(_FAR_TOO_SHORT * budget)
    keys = _keys(len(items.costs))
    summaries = _empty_summary(items)
    best: list[int] = []
    best_merit = -np.inf
    while True:
        values = summaries.uncovered @ items.concepts.T - summaries.unsupported - summaries.clashes
        values += summaries.value[:, None] + items.bonuses
        costs = summaries.cost[:, None] + items.costs - summaries.met @ items.savings
        rows, added = np.nonzero((costs <= budget) & (values > -np.inf))
        if not len(rows):
            return best
        is_opening = not summaries.chosen.size
        value, cost = values[rows, added], costs[rows, added]
        # The opening counts twice in the key: the same items may read better from another.
        key = summaries.key[rows] + keys[added] * (2 if is_opening else 1)
        kept = _best_of_each_length(value, cost, key)
        rows, added = rows[kept], added[kept]
        unsupported, clashes = items.unsupported[added], items.clashes[added]
        if is_opening:
            clashes = np.where(items.too_early[added], np.inf, clashes)
        else:
            unsupported = np.minimum(unsupported, summaries.unsupported[rows])
        summaries = _Summaries(
            np.column_stack([summaries.chosen[rows], added]),
            key[kept],
            value[kept],
            cost[kept],
            np.floor(summaries.uncovered[rows] * (1 - (1 - again) * items.concepts[added])),
            summaries.met[rows] | items.people[added],
            unsupported,
            summaries.clashes[rows] + clashes,
        )
        filled = np.minimum(summaries.cost, enough) + 2 * np.minimum(summaries.cost, least)
        merits = summaries.value + filling * filled
        if merits.max() > best_merit:
            best, best_merit = summaries.chosen[merits.argmax()].tolist(), merits.max()


@cache
def _keys(count: int) -> np.ndarray:
    """Numbers whose sums seldom agree by chance."""
    chance = random.Random(0)
    return np.array([chance.getrandbits(48) for _ in range(count)])


def _empty_summary(items: Items) -> _Summaries:
    return _Summaries(
        chosen=np.zeros((1, 0), int),
        key=np.zeros(1, int),
        value=np.zeros(1),
        cost=np.zeros(1, int),
        uncovered=items.weights[None],
        met=np.zeros((1, len(items.savings)), bool),
        unsupported=items.opening[None],
        clashes=np.zeros((1, len(items.costs))),
    )


def _best_of_each_length(value: np.ndarray, cost: np.ndarray, key: np.ndarray) -> np.ndarray:
    if len(value) <= _LENGTHS * _WIDTH:
        return np.arange(len(value))
    best_first = np.argsort(-value, kind="stable")
    distinct = best_first[np.sort(np.unique(key[best_first], return_index=True)[1])]
    length = (cost[distinct] - cost.min()) * _LENGTHS // (np.ptp(cost) + 1)
    by_length = length.argsort(kind="stable")
    length = length[by_length]
    rank = np.arange(len(length)) - length.searchsorted(length)
    return distinct[by_length[rank < _WIDTH]]
