"""The default method: cover the bigrams that a human summary is most likely to hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from rpm2.errors import UsageError
from rpm2.files import PathLike
from rpm2.summarizer.composition import Composition
from rpm2.summarizer.methods.base import ORDERS, Method, Solver, check_choice, check_range
from rpm2.summarizer.model import NAMES
from rpm2.summarizer.problem import Problem, Solution

_SMALL = 100  # sentences


@dataclass(frozen=True)
class Coverage(Method):
    name = "coverage"
    takes_a_query = True
    verbatim: bool = False
    weights: str | None = None
    min_words: int = 5
    keep_duplicates: bool = False
    max_overlap: float | None = None  # None: the reader decides what is a repeat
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
        return self._composition(problem).solution()

    def solvers(self, problems: Sequence[Problem]) -> list[Solver]:
        """Small sets take a step one after the other, while its code is in the CPU's cache."""
        small = {own: self._composition(own) for own in problems if len(own.pool) <= _SMALL}
        for step, work in product(Composition.STEPS, small.values()):
            work.take(step)
        solvers = zip(problems, super().solvers(problems), strict=True)
        return [small[own].solution if own in small else solver for own, solver in solvers]

    def _composition(self, problem: Problem) -> Composition:
        if self.compress and problem.pool.lexicon.lang != "fr":
            raise UsageError("--compress is for French documents")
        return Composition(self, problem)
