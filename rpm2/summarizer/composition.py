"""The steps by which `coverage` goes from a set's sentences to its summary."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from rpm2.errors import DataError
from rpm2.summarizer import candidates as find
from rpm2.summarizer.candidates import Candidate
from rpm2.summarizer.care import care_for, prospects
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.people import Person
from rpm2.summarizer.editing.shorten import clipped
from rpm2.summarizer.items import Offer
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.problem import Choice, Problem, Solution
from rpm2.summarizer.reader.model import load_reader
from rpm2.summarizer.reader.network import Faults
from rpm2.summarizer.reader.signs import Signs, overlap
from rpm2.summarizer.search import best_summary
from rpm2.summarizer.story import in_story_order
from rpm2.summarizer.worth import Worth

if TYPE_CHECKING:
    from rpm2.summarizer.methods.coverage import Coverage

_UPDATE = 1.0


class Composition:
    """Each step is taken once, when `solution` or a later step first needs it."""

    STEPS = ("concepts", "worth", "sentences", "candidates", "signs", "faults", "offer")

    def __init__(self, options: "Coverage", problem: Problem) -> None:
        self.options, self.problem = options, problem
        self.model = choose_model(problem.pool, options.weights)
        asked = _UPDATE if options.update is None else options.update
        self.update = asked if problem.earlier else 0.0
        body = problem.body(options.min_words, options.keep_duplicates)
        self.allowed = problem.with_news(body, self.update)
        self.editor = Editor(problem.pool, options.verbatim or not problem.prices.takes_edits)
        self.care = care_for(problem, options.compress)

    @cached_property
    def concepts(self) -> Concepts:
        return Concepts(self.problem.pool, self.problem.earlier)

    @cached_property
    def worth(self) -> Worth:
        return Worth(self.concepts, self.model, self.update)

    @cached_property
    def sentences(self) -> list[Candidate]:
        kept = prospects(self.worth, self.care)
        return find.sentences_in_the_running(
            self.problem, self.editor, self.worth, self.allowed, kept
        )

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The sentences and their shorter versions, less those that could never be used."""
        whole, problem, editor = self.sentences, self.problem, self.editor
        candidates = list(whole)
        if not editor.verbatim:
            candidates += find.trimmed_versions(whole, problem, editor)
        if self.options.compress:
            candidates += find.compressed_versions(whole, problem, editor, self.worth, self._cuts)
        texts = [candidate.in_full for candidate in candidates]
        is_usable = problem.usable(texts, np.ones(len(texts), bool))
        fits = is_usable & (problem.prices.costs(texts) <= problem.limit.budget)
        can_open = any(not candidate.leans for candidate in compress(candidates, fits))
        return list(compress(candidates, fits if can_open else is_usable))

    def _cuts(self, sentences: Sequence[str]) -> list[list[str]]:
        from rpm2.compressor import variants  # may load spaCy

        return variants(sentences, self.options.tagger, self.options.model)

    @cached_property
    def signs(self) -> Signs:
        return load_reader().signs(self.candidates, self.worth)

    @cached_property
    def faults(self) -> Faults:
        return load_reader().faults(self.signs)

    @cached_property
    def offer(self) -> Offer:
        return Offer(
            self.candidates,
            self.faults,
            overlap(self.signs),
            self.problem,
            self.editor,
            self.worth,
            self.care,
            self.options.max_overlap,
        )

    def take(self, step: str) -> None:
        """Ahead of time. If it fails, it will again in `solution`."""
        if self.allowed.any():
            with suppress(DataError):
                getattr(self, step)

    def solution(self) -> Solution:
        if not self.allowed.any():
            return Solution([], weights=self.model.name, update=self.update)
        chosen, choices = self._best_that_fits()
        runners_up = [self.candidates[number].in_full for number in chosen]
        return Solution(choices, runners_up, self.model.name, self.update)

    def _best_that_fits(self) -> tuple[list[int], list[Choice]]:
        """The search's costs are a guess where names are edited, and more so once translated."""
        problem, items = self.problem, self.offer.items
        budget, filling = problem.limit.budget, self.offer.filling
        while budget > 0 and (chosen := best_summary(items, budget, filling, self.care.again)):
            choices = self._written(self._in_order(chosen))
            excess = problem.prices.costs([c.text for c in choices]).sum() - problem.limit.budget
            if excess <= 0:
                return chosen, choices
            budget -= int(excess)
        # Nothing fits: the best opening sentence is cut at the limit.
        best = int(np.argmax(items.concepts @ items.weights + items.bonuses - items.opening))
        candidate = self.candidates[best]
        text = candidate.in_full
        if not (self.options.verbatim or problem.prices.is_translated):
            text = clipped(text, problem.limit, self.editor.words)
        return [best], [Choice(candidate.index, text, self.offer.scores[best])]

    def _in_order(self, chosen: list[int]) -> list[int]:
        indices = [self.candidates[number].index for number in chosen]
        chosen = [chosen[place] for place in in_story_order(self.problem.pool, indices)]
        if self.options.order == "chronological":
            return chosen
        passages: list[list[int]] = []  # a sentence that leans on another stays behind it
        for number in chosen:
            if not self.candidates[number].leans:
                passages.append([])
            passages[-1].append(number)
        passages.sort(key=lambda passage: -self.offer.scores[passage[0]])
        return [number for passage in passages for number in passage]

    def _written(self, chosen: list[int]) -> list[Choice]:
        """The sentences, with each person named in full once."""
        choices = []
        known: frozenset[Person] = frozenset()
        for number in chosen:
            candidate = self.candidates[number]
            text = self.editor.named(candidate.text, candidate.index, known, candidate.has_roles)
            if self.problem.prices.has_failed(text):
                text = candidate.in_full
            choices.append(Choice(candidate.index, text, self.offer.scores[number]))
            known |= set(self.editor.people.in_text(candidate.text))
        return choices
