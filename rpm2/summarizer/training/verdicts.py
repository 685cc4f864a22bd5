"""Train the models of `verdicts.py` on sentences that were graded out of their articles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.repeats import PAIR_SIGNS, REPEATS, Pairs, pair_signs
from rpm2.summarizer.risks import SIGNS, Extract, Risks, Setting, signs_of
from rpm2.summarizer.standing import log_odds
from rpm2.summarizer.training.openings import word_matrix
from rpm2.summarizer.worth import Worth

_WORD_SCALE = 3  # against the signs, so that the same penalty suits both


@dataclass(frozen=True)
class Graded:
    """A few sentences of one set, which were read side by side."""

    pool: Pool
    indices: Sequence[int]
    grades: Sequence[int]  # how many of the verdicts of `Risks` hold for each
    repeats: set[tuple[int, int]] | None  # by their places in `indices`, if they were looked for


@dataclass(frozen=True)
class Cases:
    """What one verdict is learned from."""

    names: Sequence[str]
    signs: np.ndarray
    words: sparse.csr_array  # hashed; no columns for pairs of sentences
    holds: np.ndarray
    groups: np.ndarray  # the place of each case's `Graded`


@dataclass(frozen=True)
class Fitted:
    intercept: float
    weights: np.ndarray
    word_weights: np.ndarray

    def log_odds(self, cases: Cases) -> np.ndarray:
        return self.intercept + cases.signs @ self.weights + cases.words @ self.word_weights


def cases_of(graded: Iterable[Graded], standing: np.ndarray) -> dict[str, Cases]:
    """`standing` has the weights of a model of standing that never saw these sentences."""
    sentences, words, pairs = [], [], []
    for group, own in enumerate(graded):
        setting = _setting(own.pool, standing)
        texts = [setting.editor.draft(index).text for index in own.indices]
        extracts = [Extract(*both, setting) for both in zip(texts, own.indices, strict=True)]
        sentences += [(*case, group) for case in zip(signs_of(extracts), own.grades, strict=True)]
        words.append(word_matrix(setting.worth.concepts)[list(own.indices)])
        if own.repeats is None:
            continue
        matrix = pair_signs(Pairs(texts, own.indices, setting.editor, setting.worth.concepts))
        every_two = combinations(range(len(texts)), 2)
        pairs += [(matrix[pair], pair in own.repeats, group) for pair in every_two]
    signs, grades, groups = map(np.array, zip(*sentences, strict=True))
    hashed = sparse.vstack(words, format="csr")
    cases = {
        verdict: Cases(list(SIGNS), signs, hashed, grades > rank, groups)
        for rank, verdict in enumerate(Risks._fields)
    }
    signs, repeats, groups = map(np.array, zip(*pairs, strict=True))
    no_words = sparse.csr_array((len(signs), 0))
    return cases | {REPEATS: Cases(list(PAIR_SIGNS), signs, no_words, repeats, groups)}


def _setting(pool: Pool, standing_weights: np.ndarray) -> Setting:
    model, concepts = choose_model(pool), Concepts(pool)
    standing = log_odds(concepts, standing_weights)
    worth = Worth(concepts, model.bigram_weights(concepts, standing), update=0)
    return Setting(Editor(pool), worth, standing)


def fit_verdict(cases: Cases, among: np.ndarray) -> Fitted:
    """`among` marks the cases to learn from."""
    signs = cases.signs[among]
    mean, scale = signs.mean(axis=0), signs.std(axis=0).clip(min=0.1)
    inputs = sparse.hstack([(signs - mean) / scale, _WORD_SCALE * cases.words[among]], "csr")
    model = LogisticRegression(C=0.1, max_iter=1000).fit(inputs, cases.holds[among])
    of_signs, of_words = np.split(model.coef_[0], [len(scale)])
    weights = of_signs / scale
    return Fitted(float(model.intercept_[0] - mean @ weights), weights, _WORD_SCALE * of_words)
