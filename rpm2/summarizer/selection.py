"""From sentence scores to a summary that fits its budget."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise

import numpy as np

from rpm2.summarizer.pool import Encoded
from rpm2.summarizer.settings import Settings

_MOST_COMBINATIONS = 1 << 20  # so that the search is exact up to 20 candidates
_MMR_CANDIDATES = 100


def overlap(a: frozenset[int], b: frozenset[int]) -> float:
    """The share of the shorter sentence's words that the other has too."""
    return len(a & b) / max(1, min(len(a), len(b)))


@dataclass(frozen=True, eq=False)
class Ranked:
    words: Encoded
    scores: np.ndarray
    costs: np.ndarray
    allowed: np.ndarray
    settings: Settings

    def best(self, chosen: list[int], fits: Callable[[int], bool]) -> Iterator[int]:
        """The allowed sentences, best first, without those that repeat a better or chosen one."""
        told, taken = [self.words.stems(index) for index in chosen], set(chosen)
        most = self.settings.max_overlap
        for index in np.argsort(-self.scores, kind="stable").tolist():
            if self.allowed[index] and index not in taken and fits(self.costs[index]):
                stems = self.words.stems(index)
                if most == 1 or all(overlap(stems, other) < most for other in told):
                    told.append(stems)
                    yield index


# Each selection gives the chosen sentences, and all those that it weighed.
Selected = tuple[list[int], list[int]]


def top(ranked: Ranked, budget: int) -> Selected:
    chosen: list[int] = []
    for index in ranked.best([], lambda cost: cost <= budget - ranked.costs[chosen].sum()):
        chosen.append(index)
    return chosen, chosen


def mmr(ranked: Ranked, budget: int) -> Selected:
    """Maximal marginal relevance (Carbonell and Goldstein, 1998)."""
    count = max(_MMR_CANDIDATES, int(4 * budget / ranked.costs[ranked.allowed].mean()))
    left = list(islice(ranked.best([], lambda cost: cost <= budget), count))
    stems = {index: ranked.words.stems(index) for index in left}
    mix, relevance = ranked.settings.diversity, ranked.scores / ranked.scores[left].max()
    closest: dict[int, float] = defaultdict(float)
    chosen = []
    while left := [index for index in left if ranked.costs[index] <= budget]:
        best = max(left, key=lambda i: (1 - mix) * relevance[i] - mix * closest[i])
        left.remove(best)
        chosen.append(best)
        budget -= ranked.costs[best]
        for index in left:
            closest[index] = max(closest[index], overlap(stems[index], stems[best]))
    return chosen, chosen


def combinations(ranked: Ranked, budget: int) -> Selected:
    """Section III-D: the best combination of the N best sentences.

    When the budget is too large for N sentences to leave a choice, it is filled in rounds.
    """
    chosen: list[int] = []
    weighed: list[int] = []
    while True:
        left = budget - int(ranked.costs[chosen].sum())
        best = list(
            islice(ranked.best(chosen, partial(operator.ge, left)), ranked.settings.candidates)
        )
        if not best:
            return chosen, weighed
        costs = ranked.costs[best]
        is_last = len(best) < ranked.settings.candidates or 3 * left <= 2 * costs.sum()
        portion = left if is_last else min(left, max(costs.max(), costs.sum() // 2))
        weighed += best
        chosen += _best_combination(ranked, best, chosen, int(portion))
        if portion == left:
            return chosen, weighed


def _best_combination(ranked: Ranked, best: list[int], chosen: list[int], budget: int) -> list[int]:
    """Relevance and diversity only grow with a combination, so the best is a maximal one."""
    holders: dict[object, int] = defaultdict(int)  # for each n-gram, its sentences as bits
    for bit, index in enumerate(best):
        for ngram in _ngrams(ranked.words, index):
            holders[ngram] |= 1 << bit
    for index in chosen:
        for ngram in _ngrams(ranked.words, index):
            holders.pop(ngram, None)
    groups = Counter(holders.values())
    mix = ranked.settings.diversity
    # Columns are combinations; rows their members, cost, relevance and distinct n-grams.
    table = np.zeros((4, 1), np.int64)

    def merit() -> np.ndarray:
        relevance, diversity = table[2:] / np.maximum(table[2:].max(axis=1, keepdims=True), 1)
        return (1 - mix) * relevance + mix * diversity + 1e-9 * relevance

    for bit, index in enumerate(best):
        earlier: Counter[int] = Counter()
        for members, count in groups.items():
            if members >> bit & 1:
                earlier[members & (1 << bit) - 1] += count
        grown = table.compress(table[1] <= budget - ranked.costs[index], axis=1)
        for members, count in earlier.items():
            grown[3] += count * (grown[0] & members == 0)
        grown[:3] += [[1 << bit], [ranked.costs[index]], [1 + int(1e6 * ranked.scores[index])]]
        table = np.hstack([table, grown])
        if table.shape[1] > _MOST_COMBINATIONS:
            density = merit() / np.maximum(table[1], 1)
            promise = merit() + (budget - table[1]) * 0.8 * np.median(density)
            table = table[:, np.argsort(-promise, kind="stable")[: _MOST_COMBINATIONS // 16]]
    members = int(table[0, merit().argmax()])
    return [index for bit, index in enumerate(best) if members >> bit & 1]


def _ngrams(words: Encoded, index: int) -> set[object]:
    ids = words.ids[words.span(index)].tolist()
    return {*ids, *pairwise(ids)}


SELECTIONS = {"combinations": combinations, "mmr": mmr, "top": top}
