"""Adapt a model's weights to people's deletions. Importing this module imports SciPy."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

MIN_USES = 3  # of a feature; a rarer one would only give a corpus's text away
CAUTION = 200.0  # how much evidence it takes to move a weight from where it starts


class Example(NamedTuple):
    features: dict[str, float]  # of a cut
    deleted: float  # the share of its words that people deleted
    evidence: float  # how many words it speaks for


def fit(examples: Sequence[Example], start: dict[str, float]) -> dict[str, float]:
    """The weights of a logistic regression that is pulled towards those of `start`."""
    uses = Counter(name for example in examples for name in example.features)
    names = sorted(name for name in uses if uses[name] >= MIN_USES or name in start)
    if not examples:
        return start
    matrix = _feature_matrix(examples, names)
    initial = np.array([start.get(name, 0.0) for name in names])
    targets = np.array([example.deleted for example in examples])
    importance = np.array([example.evidence for example in examples])
    importance /= importance.mean()

    def loss_and_gradient(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        level, changes = parameters[0], parameters[1:]  # the level is left to the threshold
        scores = level + matrix @ (initial + changes)
        loss = importance @ (np.logaddexp(0, scores) - targets * scores)
        errors = importance * (expit(scores) - targets)
        gradient = np.append(errors.sum(), matrix.T @ errors + CAUTION * changes)
        return loss + CAUTION * changes @ changes / 2, gradient

    best = minimize(loss_and_gradient, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B").x
    weights = dict(zip(names, (initial + best[1:]).round(3).tolist(), strict=True))
    return {name: weight for name, weight in weights.items() if weight}


def _feature_matrix(examples: Sequence[Example], names: list[str]) -> csr_array:
    column = {name: n for n, name in enumerate(names)}
    cells = [
        (value, row, column[name])
        for row, example in enumerate(examples)
        for name, value in example.features.items()
        if name in column
    ]
    values, rows, columns = zip(*cells, strict=True)
    return csr_array((values, (rows, columns)), shape=(len(examples), len(names)))
