"""From candidates to the items of a search: what each gains, costs, needs and rules out."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from statistics import fmean

import numpy as np

from rpm2.summarizer.candidates import Candidate
from rpm2.summarizer.doubts import LIKELY_REPEAT, Care, Doubter, Doubts
from rpm2.summarizer.editing.context import is_reaction
from rpm2.summarizer.editing.splice import tokens
from rpm2.summarizer.problem import Problem
from rpm2.summarizer.repeats import Pairs, repeat_risks
from rpm2.summarizer.risks import Extract, Setting, risks_of
from rpm2.summarizer.search import Item
from rpm2.summarizer.story import story_ranks

_QUERY_GAIN = 6  # for the best answer, in best sentences
_OPENING_CARE = 3  # in choosing the first document, how it opens counts more than in the search
_ANYTHING = "<anything>"  # what every sentence introduces


class Items:
    """`candidates`, `items` and `scores` have an entry for each candidate, in reading order."""

    def __init__(
        self,
        candidates: list[Candidate],
        problem: Problem,
        setting: Setting,
        care: Care,
        max_overlap: float | None,
    ) -> None:
        worth = setting.worth
        self._problem = problem
        self._editor = setting.editor
        # Each thing that the reader may meet gets the next bit.
        self._bits: dict[Hashable, int] = defaultdict((1 << n for n in count()).__next__)
        held = worth.held(problem.pool.lexicon.encode([c.in_full for c in candidates]))
        totals = [sum(own.values()) for own in held]
        best = max(totals)
        extracts = [Extract(c.text, c.index, setting) for c in candidates]
        doubter = Doubter(care, best)
        doubts = list(map(doubter.doubts, extracts, risks_of(extracts), totals))
        order = self._reading_order(candidates, totals, doubts)
        self.candidates = [candidates[n] for n in order]
        self.scores = [round(totals[n] / worth.whole, 6) for n in order]
        self._needed_nouns = {need.noun for own in doubts for need, _ in own.needs}
        texts = [candidate.in_full for candidate in self.candidates]
        costs = problem.prices.costs(texts).tolist()
        self.shortfall = doubter.shortfall(fmean(costs))
        qualities = problem.prices.qualities(texts)
        quality_gains = (qualities / qualities.mean() - 1) / 2 * max(care.later, 1)
        repeats = self._repeat_risks(setting, max_overlap)
        exclusions = self._exclusions(repeats >= LIKELY_REPEAT)
        clashes = doubter.repeats(repeats, problem.limit.budget / fmean(costs)).tolist()
        self.items = []
        for place, n in enumerate(order):
            candidate, own = candidates[n], doubts[n]
            answer = _QUERY_GAIN * best * problem.relevance[candidate.index]
            gains = round(totals[n] * quality_gains[place] + answer)
            follows = problem.pool.previous(candidate.index)
            document = int(problem.pool.document[candidate.index])
            item = Item(
                sentence=candidate.index,
                cost=costs[place],
                concepts=held[n],
                bonus=gains - own.always - own.out_of_place,
                excludes=exclusions[place],
                clashes=clashes[place],
                introduces=self._introduced(candidate),
                needs=self._needs(own, follows),
                savings=self._savings(candidate),
                follows=follows,
                leans=candidate.leans,
                flow=0 if follows is None else own.out_of_place,
                opening=own.opening,
                document=document,
                day=problem.pool.documents[document].date or "",
                is_shortened=candidate.is_shortened,
            )
            self.items.append(item)

    def _reading_order(
        self, candidates: list[Candidate], totals: list[int], doubts: list[Doubts]
    ) -> list[int]:
        pool = self._problem.pool
        document = [int(pool.document[candidate.index]) for candidate in candidates]
        opening = [-np.inf] * len(pool.documents)
        for n, candidate in enumerate(candidates):
            if not candidate.leans:
                merit = totals[n] - doubts[n].always - _OPENING_CARE * doubts[n].opening
                opening[document[n]] = max(opening[document[n]], merit)
        reacts = [False] * len(pool.documents)
        for index in np.flatnonzero(pool.leading).tolist():
            reacts[pool.document[index]] = is_reaction(pool.texts[index], self._editor.words)
        ranks = story_ranks(pool.documents, opening, reacts)
        return sorted(
            range(len(candidates)), key=lambda n: (ranks[document[n]], candidates[n].index)
        )

    def _repeat_risks(self, setting: Setting, max_overlap: float | None) -> np.ndarray:
        """With a `max_overlap`, that alone decides."""
        texts = [candidate.text for candidate in self.candidates]
        indices = [candidate.index for candidate in self.candidates]
        pairs = Pairs(texts, indices, setting.editor, setting.worth.concepts)
        if max_overlap is None:
            return repeat_risks(pairs)
        return (pairs.overlap >= max_overlap) * float(max_overlap < 1)

    def _exclusions(self, repeats: np.ndarray) -> list[int]:
        """Two versions of one sentence, or two sentences that tell the same fact."""
        index = np.array([candidate.index for candidate in self.candidates])
        rows = np.packbits((index[:, None] == index) | repeats, axis=1, bitorder="little")
        return [int.from_bytes(row.tobytes(), "little") for row in rows]

    def _any_of(self, things: Iterable[Hashable]) -> int:
        """The things are nouns, people, and sentences by their index."""
        return sum(self._bits[thing] for thing in set(things) - {None})

    def _introduced(self, candidate: Candidate) -> int:
        nouns = self._needed_nouns.intersection(tokens(candidate.in_full.lower()))
        people = self._editor.people.in_text(candidate.text)
        return self._any_of([_ANYTHING, candidate.index, *nouns, *people])

    def _needs(self, doubts: Doubts, previous: int | None) -> tuple[tuple[int, int], ...]:
        penalties = []
        for need, penalty in doubts.needs:
            things = [need.noun, need.person, previous, _ANYTHING if need.is_the_story else None]
            penalties.append((self._any_of(things), penalty))
        return tuple(penalties)

    def _savings(self, candidate: Candidate) -> tuple[tuple[int, int], ...]:
        """What each person's brief name saves."""
        editor, cost = self._editor, self._problem.limit.cost
        savings = []
        for person in editor.people.in_text(candidate.text):
            known = frozenset([person])
            briefly = editor.named(candidate.text, candidate.index, known, candidate.has_roles)
            savings.append((self._bits[person], cost(candidate.in_full) - cost(briefly)))
        return tuple(savings)
