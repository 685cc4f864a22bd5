"""Logistic models of a reader's verdicts, with a weight for each named sign."""

import json
from collections.abc import Iterable
from functools import cache

import numpy as np

from rpm2.errors import DataError
from rpm2.summarizer.model import FOLDER

PATH = FOLDER / "verdicts.json"
FORMAT_VERSION = 1


def chances(verdict: str, names: Iterable[str], signs: np.ndarray) -> np.ndarray:
    """The chance of the verdict. The last axis of `signs` has a value for each of the `names`."""
    intercept, weights = _model(verdict, tuple(names))
    # Rounded, so that the order in which a machine adds cannot change a choice.
    return (1 / (1 + np.exp(-intercept - signs @ weights))).round(4)


@cache
def _model(verdict: str, names: tuple[str, ...]) -> tuple[float, np.ndarray]:
    stored = json.loads(PATH.read_text("utf-8"))[verdict]
    if tuple(stored["weights"]) != names:
        raise DataError(f"{PATH}: {verdict} was trained on other signs; train it again")
    return stored["intercept"], np.array(list(stored["weights"].values()))
