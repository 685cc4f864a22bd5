"""The best summary within a budget, written from its first sentence to its last.

Sets of concepts, of items and of things that the reader has met are the bits of integers. Values
are whole numbers and the work is counted in steps, so the result is the same on every machine.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

_LENGTHS = 100  # summaries compete only with those of about their length
WIDTH = 3  # summaries that are kept of each length
_LONG_ENOUGH = 0.7  # of the budget
_NOTHING = -(10**18)


@dataclass(frozen=True, slots=True)
class Item:
    """A version of a sentence."""

    sentence: int
    cost: int
    concepts: dict[int, int]  # the weight of each, by its bit
    bonus: int = 0
    excludes: int = 0  # the items that it cannot stand with
    clashes: Sequence[int] = ()  # what it loses beside each item, if anything
    introduces: int = 0  # what the reader has met after it
    needs: tuple[tuple[int, int], ...] = ()  # things of which one should be met; else, the penalty
    savings: tuple[tuple[int, int], ...] = ()  # a person, and the cost saved once they are met
    follows: int | None = None  # the sentence before it in its document
    leans: bool = False  # it can only come right after that one
    flow: int = 0  # a bonus when it does
    opening: int = 0  # the penalty if the summary opens on it
    document: int = 0
    day: str = ""  # of its document; only those of the summary's first day may open it
    is_shortened: bool = False  # it may have lost what the next sentence leans on

    def weight_of(self, concepts: int) -> int:
        weight = 0
        while concepts:
            lowest = concepts & -concepts
            weight += self.concepts[lowest]
            concepts ^= lowest
        return weight

    def penalties(self, met: int) -> int:
        return sum(penalty for any_of, penalty in self.needs if not met & any_of)


class _Summary(NamedTuple):
    value: int
    cost: int
    covered: int
    excluded: int
    met: int
    last: int | None  # the sentence that it ends on, if that is whole
    opening: int  # the least penalty of those that may open it
    items: tuple[int, ...]


class _Memo(dict[int, int]):
    """Far quicker to set up than `functools.cache`, and each item needs two."""

    def __init__(self, function: Callable[[int], int]) -> None:
        self._function = function

    def __missing__(self, key: int) -> int:
        value = self[key] = self._function(key)
        return value


def best_summary(
    items: Sequence[Item], budget: int, shortfall: int = 0, width: int = WIDTH
) -> list[int]:
    """The chosen items, which keep their order. None are chosen only if none can open a summary.

    A summary loses `shortfall` for each unit of cost that it lacks to be long enough.
    """
    enough = round(_LONG_ENOUGH * budget)
    lengths = min(budget, _LENGTHS)
    kept: dict[int, list[_Summary]] = {}  # by length
    floors = [_NOTHING] * (lengths + 1)  # the value that a summary must beat to be kept
    empty = _Summary(0, 0, 0, 0, 0, None, 0, ())
    for number, item in enumerate(items):
        concepts = sum(item.concepts)
        best_gain = sum(item.concepts.values()) + item.bonus + item.flow
        needed = reduce(or_, (any_of for any_of, _ in item.needs), 0)
        # Many summaries have the same in common with an item.
        weight_of, penalties = _Memo(item.weight_of), _Memo(item.penalties)
        most_saved = sum(saving for _, saving in item.savings)
        longest = min(budget, budget - item.cost + most_saved)
        if longest < 0:
            continue
        starts = [own for row in kept.values() for own in row if own.cost <= longest]
        for summary in (empty, *starts):
            if summary.excluded >> number & 1 or (item.leans and summary.last != item.follows):
                continue
            cost = summary.cost + item.cost
            for person, saving in item.savings:
                cost -= saving if summary.met & person else 0
            length = cost * lengths // budget
            if cost > budget:
                continue
            opening = summary.opening
            if not summary.items or (item.opening < opening and _may_open(item, summary, items)):
                opening = item.opening
            value = summary.value + best_gain + summary.opening - opening
            if summary.cost < enough:
                value += shortfall * (min(cost, enough) - summary.cost)
            if value <= floors[length]:
                continue
            value -= weight_of[summary.covered & concepts] + penalties[summary.met & needed]
            if summary.last != item.follows:
                value -= item.flow
            if item.clashes and value > floors[length]:
                value -= sum(map(item.clashes.__getitem__, summary.items))
            if value <= floors[length] or (summary.items and value <= summary.value):
                continue
            longer = _Summary(
                value,
                cost,
                summary.covered | concepts,
                summary.excluded | item.excludes,
                summary.met | item.introduces,
                None if item.is_shortened else item.sentence,
                opening,
                (*summary.items, number),
            )
            kept[length] = sorted([*kept.get(length, ()), longer], key=_merit)[-width:]
            if len(kept[length]) == width:
                floors[length] = kept[length][0].value
    return list(
        max((summary for row in kept.values() for summary in row), key=_merit, default=empty).items
    )


def _may_open(item: Item, summary: _Summary, items: Sequence[Item]) -> bool:
    """Whether it starts a document's sentences, and those could be moved to the front."""
    first, last = items[summary.items[0]], items[summary.items[-1]]
    return item.document != last.document and item.day == first.day


def _merit(summary: _Summary) -> tuple[int, int]:
    return summary.value, -summary.cost
