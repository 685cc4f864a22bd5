"""What every method is: its options as fields, and `choose`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, fields
from functools import partial
from typing import ClassVar

from rpm2.errors import UsageError
from rpm2.summarizer.pool import Lexicon
from rpm2.summarizer.problem import Choice, Problem, Solution

ORDERS = ("chronological", "score")
Solver = Callable[[], Solution]


@dataclass(frozen=True)
class Method(ABC):
    name: ClassVar[str]
    is_bound: ClassVar[bool] = False  # it reads the references
    takes_a_query: ClassVar[bool] = False  # it heeds `problem.relevance`

    @abstractmethod
    def choose(self, problem: Problem) -> Solution:
        """The summary's sentences, in reading order. What goes past the limit is cut."""

    def solvers(self, problems: Sequence[Problem]) -> list[Solver]:
        """As `choose`, for a batch: a method may start on all of them together."""
        return [partial(self.choose, problem) for problem in problems]

    @property
    def edits(self) -> bool:
        """Whether it changes the dates of its sentences."""
        return False

    @property
    def can_be_shared(self) -> bool:
        """Whether several processes may each take some of the sets."""
        return True

    def lexicon(self, lang: str) -> Lexicon:
        """How the method tells words apart."""
        return Lexicon(lang)

    def described(self) -> dict[str, object]:
        """For the signature: the name, and the options that are not at their defaults."""
        described: dict[str, object] = {"method": self.name}
        for option in fields(self):
            if getattr(self, option.name) != option.default:
                described[option.name] = getattr(self, option.name)
        return described


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def check_range(option: str, value: float | None, least: float, most: float) -> None:
    if value is not None and not least <= value <= most:
        raise UsageError(f"{flag(option)} must be between {least} and {most}")


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise UsageError(f"{flag(option)} must be one of {', '.join(choices)}")


def in_order(choices: list[Choice], order: str) -> list[Choice]:
    chronological = sorted(choices, key=lambda choice: choice.index or 0)
    if order == "score":
        return sorted(chronological, key=lambda choice: -(choice.score or 0))
    return chronological
