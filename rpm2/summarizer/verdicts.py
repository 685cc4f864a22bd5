"""Logistic models of a reader's verdicts, with a weight for each named sign.

Those about one sentence also weigh its words, which are hashed as in `standing.py`.
"""

import json
from collections.abc import Iterable
from functools import cache

import numpy as np

from rpm2.errors import DataError
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.model import FOLDER
from rpm2.summarizer.standing import log_odds

PATH = FOLDER / "verdicts.json"
WORDS_PATH = FOLDER / "verdict-words.npz"
FORMAT_VERSION = 1


def chances(
    verdict: str, names: Iterable[str], signs: np.ndarray, from_words: np.ndarray | float = 0
) -> np.ndarray:
    """The chance of the verdict. The last axis of `signs` has a value for each of the `names`."""
    intercept, weights = _model(verdict, tuple(names))
    # Rounded, so that the order in which a machine adds cannot change a choice.
    return (1 / (1 + np.exp(-intercept - signs @ weights - from_words))).round(4)


def odds_from_words(verdict: str, concepts: Concepts) -> np.ndarray:
    """What its words add to each sentence's log odds."""
    if concepts.pool.lexicon.lang != "fr":
        return np.zeros(len(concepts.pool))
    return log_odds(concepts, _word_weights(verdict))


@cache
def _word_weights(verdict: str) -> np.ndarray:
    with np.load(WORDS_PATH, allow_pickle=False) as stored:
        return stored[verdict].astype(float)


@cache
def _model(verdict: str, names: tuple[str, ...]) -> tuple[float, np.ndarray]:
    stored = json.loads(PATH.read_text("utf-8"))[verdict]
    if tuple(stored["weights"]) != names:
        raise DataError(f"{PATH}: {verdict} was trained on other signs; train it again")
    return stored["intercept"], np.array(list(stored["weights"].values()))
