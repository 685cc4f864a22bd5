"""Teach a compressor what annotators deleted, and cross-validate it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rpm2.analysis import compressors
from rpm2.analysis.agreement import phi
from rpm2.analysis.compressors import Marks
from rpm2.compressor import search
from rpm2.compressor.model import Model, load_model
from rpm2.compressor.offers import Offer
from rpm2.compressor.syntax import Parse
from rpm2.compressor.training import Example, fit
from rpm2.progress import track

FOLDS = 5
# A model deletes as many words as its teachers, or more if it then agrees with them better.
BOLDNESS = (1.0, 1.25, 1.5)


class Lesson(NamedTuple):
    """A sentence, the cuts on offer in it, and what people did."""

    parse: Parse
    offers: list[Offer]
    deleted: np.ndarray  # by token: the share of people who deleted it, or NaN
    examples: list[Example]


def deleted_shares(teachers: list[Marks]) -> list[np.ndarray]:
    """By sentence and word, the share of the teachers who deleted it; NaN if none had a say."""
    lengths = teachers[0].lengths
    had_a_say = np.array([np.repeat(marks.counts, lengths) for marks in teachers])
    deleted = had_a_say & ~np.array([marks.kept for marks in teachers])
    with np.errstate(invalid="ignore"):
        shares = deleted.sum(axis=0) / had_a_say.sum(axis=0)
    return np.split(shares, np.cumsum(lengths)[:-1])


def lesson_of(parse: Parse, offers: list[Offer], by_word: np.ndarray) -> Lesson:
    """A token, such as `porte-parole`, shares the fate of its first word."""
    deleted = np.full(len(parse), np.nan)
    position = 0
    for i, token in enumerate(parse.words):
        size = len(compressors.plain_words(token.text))
        if size and position < len(by_word):
            deleted[i] = by_word[position]
        position += size
    return Lesson(parse, offers, deleted, _examples(offers, deleted))


def _examples(offers: list[Offer], deleted: np.ndarray) -> list[Example]:
    """Cuts overlap, so a word's evidence is shared among those that hold it."""
    holders = np.zeros(len(deleted))
    for (start, end), _ in offers:
        holders[start:end] += 1
    examples = []
    for (start, end), features in offers:
        known = start + np.flatnonzero(deleted[start:end] >= 0)
        if len(known):
            examples.append(Example(features, deleted[known].mean(), (1 / holders[known]).sum()))
    return examples


def learn(name: str, lessons: Sequence[Lesson]) -> Model:
    """A model that deletes what the teachers did."""
    examples = [example for lesson in lessons for example in lesson.examples]
    model = Model(name, 0.0, fit(examples, load_model().weights))
    scores = np.concatenate([_best_scores(lesson, model) for lesson in lessons])
    deleted = np.concatenate([lesson.deleted for lesson in lessons])
    return Model(name, _threshold(scores[deleted >= 0], deleted[deleted >= 0]), model.weights)


def _best_scores(lesson: Lesson, model: Model) -> np.ndarray:
    """By token, the score of the best cut that holds it."""
    best = np.full(len(lesson.parse), -np.inf)
    for (start, end), features in lesson.offers:
        best[start:end] = best[start:end].clip(min=model.score(features))
    return best


def _threshold(scores: np.ndarray, deleted: np.ndarray) -> float:
    """Halfway between the scores of the last word that goes and the first that stays."""
    ranked = -np.sort(-scores[np.isfinite(scores)])
    if not len(ranked):
        return 0.0

    def agreement(least: float) -> float:
        goes = scores >= least
        both, only_people = deleted[goes].sum(), deleted[~goes].sum()
        with np.errstate(invalid="ignore"):
            value = phi(both, goes.sum() - both, only_people, (~goes).sum() - only_people)
        return float(np.nan_to_num(value))

    counts = [max(1, round(boldness * deleted.sum())) for boldness in BOLDNESS]
    last_gone = max((ranked[:count][-1] for count in counts), key=agreement)
    first_kept = ranked[ranked < last_gone].max(initial=last_gone - 1)
    return round(float(last_gone + first_kept) / 2, 4)


def cross_validated(lessons: list[Lesson]) -> list[str]:
    """Each sentence compressed by a model that has not seen it.

    A fold is a run of sentences, because neighbours share a document and its words.
    """
    lines = []
    edges = [len(lessons) * fold // FOLDS for fold in range(FOLDS + 1)]
    for fold in track(range(FOLDS), "Cross-validating", unit="fold"):
        start, end = edges[fold], edges[fold + 1]
        model = learn("fold", lessons[:start] + lessons[end:])
        lines += [compressed_by(lesson, model) for lesson in lessons[start:end]]
    return lines


def compressed_by(lesson: Lesson, model: Model) -> str:
    scored = [(model.score(features), cut) for cut, features in lesson.offers]
    steps = search.ladder(lesson.parse, [pair for pair in scored if pair[0] >= model.threshold])
    return steps[-1].text if steps else " ".join(word.text for word in lesson.parse.words)
