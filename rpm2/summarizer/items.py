"""From candidates to the items of a search: what each gains, costs, needs and rules out."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from rpm2.summarizer.candidates import Candidate
from rpm2.summarizer.care import Care
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.problem import Problem
from rpm2.summarizer.reader.network import Faults
from rpm2.summarizer.search import Items
from rpm2.summarizer.story import must_precede
from rpm2.summarizer.worth import Worth

_QUERY_GAIN = 6  # for the best answer, in best sentences
_QUALITY_GAIN = 0.5  # of a sentence's worth, for a translation twice as good as the average
_SHORTENED = 0.02  # of a sentence's worth is lost, so that nothing is cut for no gain
_TOO_SHORT = 0.2  # faults, for each sentence's length that a summary lacks
_USUAL_ROOM = 4.5  # sentences
# Whatever the care, two sentences exclude each other from this overlap, or these expected repeats.
_SAME_WORDS, _LIKELY_REPEAT = 0.8, 0.7


@dataclass
class Offer:
    """`faults`, `overlap`, `items` and `scores` have an entry for each candidate."""

    candidates: list[Candidate]
    faults: Faults
    overlap: np.ndarray
    problem: Problem
    editor: Editor
    worth: Worth
    care: Care
    max_overlap: float | None

    def __post_init__(self) -> None:
        self._texts = [candidate.in_full for candidate in self.candidates]
        self._indices = np.array([candidate.index for candidate in self.candidates])
        self._is_shortened = np.array([candidate.is_shortened for candidate in self.candidates])
        self._costs = self.problem.prices.costs(self._texts)
        self._usual_cost = self._costs.sum() / len(self._costs)
        self._concepts, self._weights = self.worth.held(self._texts)
        self._totals = (self._concepts @ self._weights).astype(float)
        self._best = self._totals.max()
        self.scores = (self._totals / self.worth.whole).round(6).tolist()
        self.filling = round(self.care.later * self._best * _TOO_SHORT / self._usual_cost)
        self.items = self._items()

    def _items(self) -> Items:
        faults = self.faults
        follows = must_precede(self.problem.pool, self._indices).T  # the row's, the column's
        leans = np.array([candidate.leans for candidate in self.candidates])
        cannot_support = follows | (leans & ~self._is_just_before())
        opening = np.rint(
            self.care.opening * self._best * (faults.hangs_alone + faults.opens_badly)
        )
        # Unedited, the sentences that tell the news nearly all say "hier" or "mardi".
        dated = 0 if self.editor.verbatim else faults.dated
        people, savings = self._brief_names()
        return Items(
            costs=self._costs,
            bonuses=self._bonuses() - self._loss(faults.broken + dated - self.care.tolerated),
            concepts=self._concepts,
            weights=self._weights,
            opening=np.where(leans, np.inf, opening),
            too_early=follows,
            unsupported=np.where(cannot_support, np.inf, self._loss(faults.hangs)),
            clashes=self._clashes(follows),
            people=people,
            savings=savings,
        )

    def _loss(self, faults: np.ndarray) -> np.ndarray:
        return np.rint(self.care.later * self._best * faults)

    def _bonuses(self) -> np.ndarray:
        """For a good translation, and for an answer to the query."""
        qualities = self.problem.prices.qualities(self._texts)
        above_average = qualities * len(qualities) / qualities.sum() - 1
        # A poor translation is a fault too, so it counts for more as the others do.
        shares = _QUALITY_GAIN * max(self.care.later, 1) * above_average
        shares -= _SHORTENED * self._is_shortened
        answers = _QUERY_GAIN * self.problem.relevance[self._indices]
        return np.rint(self._totals * shares + self._best * answers)

    def _is_just_before(self) -> np.ndarray:
        """Whether the row's is the sentence before the column's, and whole."""
        previous = map(self.problem.pool.previous, self._indices.tolist())
        is_before = self._indices[:, None] == [-1 if own is None else own for own in previous]
        return is_before & ~self._is_shortened[:, None]

    def _clashes(self, follows: np.ndarray) -> np.ndarray:
        expected = self.faults.misplaced + self.faults.conflicts
        excludes = self._indices[:, None] == self._indices
        if self.max_overlap is None:
            expected = expected + self.faults.repeats
            excludes |= (self.overlap >= _SAME_WORDS) | (self.faults.repeats >= _LIKELY_REPEAT)
        elif self.max_overlap < 1:
            excludes |= self.overlap >= self.max_overlap
        # A long summary has far more pairs, whose small chances would outweigh its content.
        room = self.problem.limit.budget / self._usual_cost
        clashes = np.where(excludes, np.inf, self._loss(expected * min(_USUAL_ROOM / room, 1)))
        # An item that is added late may still be printed first.
        return np.where(follows, clashes.T, clashes)

    def _brief_names(self) -> tuple[np.ndarray, np.ndarray]:
        """Whom each candidate names, and what it saves once each of them has been named."""
        candidates, editor = self.candidates, self.editor
        named = [editor.people.in_text(candidate.text) for candidate in candidates]
        counts = Counter(person for own in named for person in own)
        columns = {person: n for n, person in enumerate(p for p in counts if counts[p] > 1)}
        people = np.zeros((len(candidates), len(columns)), bool)
        savings = np.zeros((len(columns), len(candidates)), int)
        cost = self.problem.limit.cost
        for number, (own, candidate) in enumerate(zip(named, candidates, strict=True)):
            for person in filter(columns.__contains__, own):
                known = frozenset([person])
                briefly = editor.named(candidate.text, candidate.index, known, candidate.has_roles)
                people[number, columns[person]] = True
                savings[columns[person], number] = cost(candidate.in_full) - cost(briefly)
        return people, savings
