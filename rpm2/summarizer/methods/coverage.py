"""The default method: cover the bigrams that a human summary is most likely to hold."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rpm2.errors import UsageError
from rpm2.files import PathLike
from rpm2.summarizer import candidates as find
from rpm2.summarizer import doubts
from rpm2.summarizer.candidates import Candidate
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.people import Person
from rpm2.summarizer.editing.shorten import clipped
from rpm2.summarizer.items import Items
from rpm2.summarizer.methods.base import ORDERS, Method, check_choice, check_range
from rpm2.summarizer.model import NAMES, choose_model
from rpm2.summarizer.problem import Choice, Problem, Solution
from rpm2.summarizer.risks import Setting
from rpm2.summarizer.search import WIDTH, best_summary
from rpm2.summarizer.story import with_best_opening
from rpm2.summarizer.worth import Worth

_UPDATE = 1.0
_WIDTH_TO_COMPRESS = 6  # the versions of one sentence would crowd the others out of the search


@dataclass(frozen=True)
class Coverage(Method):
    name = "coverage"
    takes_a_query = True
    verbatim: bool = False
    weights: str | None = None
    min_words: int = 5
    keep_duplicates: bool = False
    max_overlap: float | None = None  # None: the model of repeats decides
    order: str = "chronological"
    update: float | None = None
    compress: bool = False
    tagger: str | None = None
    model: PathLike | None = None  # the compressor's

    def __post_init__(self) -> None:
        check_choice("order", self.order, ORDERS)
        check_choice("weights", self.weights or NAMES[0], NAMES)
        check_range("min_words", self.min_words, 0, 1000)
        check_range("max_overlap", self.max_overlap, 0.01, 1)
        check_range("update", self.update, 0, 10)
        if (self.tagger or self.model) and not self.compress:
            option = "--tagger" if self.tagger else "--model"
            raise UsageError(f"{option} goes with --compress; nothing else here needs one")
        if self.verbatim and self.compress:
            raise UsageError("give --verbatim or --compress, not both")

    @property
    def edits(self) -> bool:
        return not self.verbatim

    @property
    def can_be_shared(self) -> bool:
        return not self.compress  # each would load a parser, and write to one cache

    def described(self) -> dict[str, object]:
        described = super().described()
        if self.compress:
            from rpm2.compressor import load_model

            described["model"] = load_model(self.model).name
        return described

    def choose(self, problem: Problem) -> Solution:
        pool = problem.pool
        if self.compress and pool.lexicon.lang != "fr":
            raise UsageError("--compress is for French documents")
        model = choose_model(pool, self.weights)
        update = (_UPDATE if self.update is None else self.update) if problem.earlier else 0.0
        allowed = problem.with_news(problem.body(self.min_words, self.keep_duplicates), update)
        if not allowed.any():
            return Solution([], weights=model.name, update=update)
        concepts = Concepts(pool, problem.earlier)
        standing = model.standing(concepts)
        worth = Worth(concepts, model.bigram_weights(concepts, standing), update)
        editor = Editor(pool, verbatim=self.verbatim or not problem.prices.takes_edits)
        care = doubts.care_for(problem)
        if self.compress:  # cuts were asked for
            care = care._replace(shortened=0)
        prospects = doubts.prospects(pool, standing, care)
        whole = find.sentences_in_the_running(problem, editor, worth, allowed, prospects)
        candidates = self._with_versions(whole, problem, editor, worth)
        items = Items(candidates, problem, Setting(editor, worth, standing), care, self.max_overlap)
        chosen, choices = self._best_that_fits(items, problem, editor)
        runners_up = [items.candidates[number].in_full for number in chosen]
        return Solution(choices, runners_up, model.name, update)

    def _with_versions(
        self, whole: list[Candidate], problem: Problem, editor: Editor, worth: Worth
    ) -> list[Candidate]:
        candidates = list(whole)
        if not editor.verbatim:
            candidates += find.trimmed_versions(whole, problem, editor)
        if self.compress:
            candidates += find.compressed_versions(whole, problem, editor, worth, self._compress)
        texts = [candidate.in_full for candidate in candidates]
        is_usable = problem.usable(texts, np.ones(len(texts), bool))
        fits = problem.prices.costs(texts) <= problem.limit.budget
        can_open = np.array([not candidate.leans for candidate in candidates])
        is_kept = is_usable & fits if (is_usable & fits & can_open).any() else is_usable
        return list(itertools.compress(candidates, is_kept))

    def _compress(self, sentences: Sequence[str]) -> list[list[str]]:
        from rpm2.compressor import variants  # may load spaCy

        return variants(sentences, self.tagger, self.model)

    def _best_that_fits(
        self, items: Items, problem: Problem, editor: Editor
    ) -> tuple[list[int], list[Choice]]:
        """The search's costs are a guess where names are edited and then translated."""
        budget = problem.limit.budget
        width = _WIDTH_TO_COMPRESS if self.compress else WIDTH
        while budget > 0 and (chosen := best_summary(items.items, budget, items.shortfall, width)):
            choices = self._written(chosen, items, problem, editor)
            excess = problem.prices.costs([c.text for c in choices]).sum() - problem.limit.budget
            if excess <= 0:
                return chosen, choices
            budget -= int(excess)
        # Nothing fits: the best opening sentence is cut at the limit.
        alone = [replace(item, cost=1, savings=()) for item in items.items]
        [best] = best_summary(alone, budget=1) or [0]
        candidate = items.candidates[best]
        text = candidate.in_full
        if not (self.verbatim or problem.prices.is_translated):
            text = clipped(text, problem.limit, editor.words)
        return [best], [Choice(candidate.index, text, items.scores[best])]

    def _written(
        self, chosen: list[int], items: Items, problem: Problem, editor: Editor
    ) -> list[Choice]:
        """The chosen sentences, with each person named in full once."""
        if self.order == "score":
            chosen = _by_score(chosen, items.candidates, items.scores)
        else:
            chosen = with_best_opening(chosen, items.items)
        choices = []
        known: frozenset[Person] = frozenset()
        for number in chosen:
            candidate = items.candidates[number]
            text = editor.named(candidate.text, candidate.index, known, candidate.has_roles)
            if problem.prices.has_failed(text):
                text = candidate.in_full
            choices.append(Choice(candidate.index, text, items.scores[number]))
            known |= set(editor.people.in_text(candidate.text))
        return choices


def _by_score(chosen: list[int], candidates: list[Candidate], scores: list[float]) -> list[int]:
    """A sentence that leans on another stays behind it."""
    passages: list[list[int]] = []
    for number in chosen:
        if not candidates[number].leans:
            passages.append([])
        passages[-1].append(number)
    passages.sort(key=lambda passage: -scores[passage[0]])
    return [number for passage in passages for number in passage]
