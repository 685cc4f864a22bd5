"""Train the models of `verdicts.py` on sentences that were graded out of their articles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sklearn.linear_model import LogisticRegression

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.repeats import PAIR_SIGNS, REPEATS, Pairs, pair_signs
from rpm2.summarizer.risks import SIGNS, Extract, Risks, Setting, signs_of
from rpm2.summarizer.worth import Worth


@dataclass(frozen=True)
class Graded:
    """A few sentences of one set, which were read side by side."""

    pool: Pool
    indices: Sequence[int]
    grades: Sequence[int]  # how many of the verdicts of `Risks` hold for each
    repeats: set[tuple[int, int]]  # by their places in `indices`


@dataclass(frozen=True)
class Cases:
    """What one verdict is learned from."""

    names: Sequence[str]
    signs: np.ndarray
    holds: np.ndarray
    groups: np.ndarray  # the place of each case's `Graded`


def cases_of(graded: Iterable[Graded]) -> dict[str, Cases]:
    sentences, pairs = [], []
    for group, own in enumerate(graded):
        setting = _setting(own.pool)
        texts = [setting.editor.draft(index).text for index in own.indices]
        extracts = [Extract(*both, setting) for both in zip(texts, own.indices, strict=True)]
        sentences += [(*case, group) for case in zip(signs_of(extracts), own.grades, strict=True)]
        matrix = pair_signs(Pairs(texts, own.indices, setting.editor, setting.worth.concepts))
        every_two = combinations(range(len(texts)), 2)
        pairs += [(matrix[pair], pair in own.repeats, group) for pair in every_two]
    signs, grades, groups = map(np.array, zip(*sentences, strict=True))
    cases = {
        verdict: Cases(list(SIGNS), signs, grades > rank, groups)
        for rank, verdict in enumerate(Risks._fields)
    }
    return cases | {REPEATS: Cases(list(PAIR_SIGNS), *map(np.array, zip(*pairs, strict=True)))}


def _setting(pool: Pool) -> Setting:
    model, concepts = choose_model(pool), Concepts(pool)
    standing = model.standing(concepts)
    worth = Worth(concepts, model.bigram_weights(concepts, standing), update=0)
    return Setting(Editor(pool), worth, standing)


def fit_verdict(signs: np.ndarray, holds: np.ndarray) -> tuple[float, np.ndarray]:
    """The intercept and the weights."""
    scale = signs.std(axis=0).clip(min=0.1)  # so that the penalty is alike for all
    model = LogisticRegression(C=0.1, max_iter=1000).fit(signs / scale, holds)
    return float(model.intercept_[0]), model.coef_[0] / scale
