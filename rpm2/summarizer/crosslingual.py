"""Summaries in another language, with the quality of each translation as a weight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from rpm2.summarizer.problem import Choice, Problem
from rpm2.translation.translator import Translation

Rate = Callable[[list[str], list[Translation]], Sequence[float] | np.ndarray]
_EXPANSION = 1.15  # a first guess at how much longer French is
_ROUNDS = 5
_FEWEST_TRANSLATED = 12


@dataclass(frozen=True)
class Translated:
    choice: Choice
    text: str
    quality: float | None


@dataclass(frozen=True)
class CrossLanguage:
    translate: Callable[[Sequence[str]], list[Translation]]
    rate: Rate | None  # None is the paper's baseline
    count_source: bool = False
    exhaustive: bool = False

    def summarize(self, problem: Problem) -> list[Translated]:
        """Translate only what is in the running, until a choice rests on no guess.

        A sentence not yet translated is taken to be of average quality and expansion.
        """
        texts = problem.pool.texts
        done: dict[int, Translation] = {}
        quality, costs = np.ones(len(texts)), problem.costs.copy()
        usable = np.ones(len(texts), bool)
        if not self.count_source:
            costs = np.round(costs * _EXPANSION).astype(int).clip(max=problem.limit.budget)

        def learn(indices: list[int]) -> None:
            sources = [texts[index] for index in indices]
            translations = self.translate(sources)
            done.update(zip(indices, translations, strict=True))
            usable[indices] = [translation.usable for translation in translations]
            if not self.count_source:
                costs[indices] = [max(1, problem.limit.cost(t.text)) for t in translations]
            if self.rate:
                quality[indices] = self.rate(sources, translations)
                quality[~np.isin(range(len(texts)), list(done))] = quality[list(done)].mean()

        if self.exhaustive:
            learn(np.flatnonzero(problem.eligible).tolist())
        rounds = 0
        while True:
            solution = problem.solve(quality, costs, usable)
            new = sorted({*solution.weighed, *(c.index for c in solution.choices)} - done.keys())
            if not new:
                break
            learn(new)
            rounds += 1
            # Each round would otherwise swap one more sentence for an untried one.
            enough = usable[list(done)].sum() >= max(_FEWEST_TRANSLATED, 2 * len(solution.choices))
            if rounds >= _ROUNDS and enough:
                usable &= np.isin(range(len(texts)), list(done))
        return [
            Translated(
                choice, done[choice.index].text, float(quality[choice.index]) if self.rate else None
            )
            for choice in solution.choices
        ]
