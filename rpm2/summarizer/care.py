"""How much content a summary gives up so as to read well.

More care gives fewer faults, but costs ROUGE: a short summary of one article must keep as much as
its first words have, and large sets must keep the scores that docs/summarization.md names.
"""

from typing import NamedTuple

import numpy as np

from rpm2.summarizer.problem import Problem
from rpm2.summarizer.worth import Worth


class Care(NamedTuple):
    """What a fault costs, as a multiple of the best sentence's worth."""

    opening: float  # if it comes of a sentence's being first
    later: float  # any other
    tolerated: float = 0  # the faults that each sentence is let off
    trims: bool = True  # loose parts may go, to make room
    again: float = 0  # the share of its weight that a word pair keeps once it has been used


_FULL = 4
# By the least number of documents.
_CARE = {9: Care(0.8, 0.7), 7: Care(1.5, 1.5), 1: Care(_FULL, _FULL)}
# In a few words, a safe opening leaves no room for the news. Care grows between these limits.
_ROOM_FOR_CARE = (40, 60)
_ONE_SENTENCE = 1.5
_ONE_SENTENCE_UNTITLED = 0.7  # it has often lost its standfirst too
# The last sentences of a long summary are worth little, so the same price would weigh far more.
# And people's long summaries name their subject several times.
_LONG, _LONG_OF_MANY = 150, Care(0.5, 0.05, again=0.5)
_TO_COMPRESS_MANY = Care(0.5, 0.12)  # cuts are asked for so as to cover more
_FOREIGN = Care(0.6, 0.6)  # the reader knows only the commonest words
# Where the whole text would fit, a doubtful sentence takes the place of no better one.
_IF_ALL_FITS = Care(1, 1, tolerated=1, trims=False)
_CHARACTERS_A_WORD = 6.3

# The log odds that a sentence stands alone, by how many are above it in its article.
_ODDS_BY_DEPTH = np.array([2.0, 0.7, 0.0, -0.3, -0.6])
# The share of its worth that one loses if it surely does not: for each unit of care, and at most.
_PROSPECT_LOST, _MOST_PROSPECT_LOST = 0.25, 0.75


def all_fits(problem: Problem) -> bool:
    return bool(problem.costs[problem.pool.body].sum() <= problem.limit.budget)


def care_for(problem: Problem, compress: bool) -> Care:
    pool = problem.pool
    if all_fits(problem):
        return _IF_ALL_FITS
    count, limit = len(pool.documents), problem.limit
    words = limit.size if limit.unit == "words" else limit.size / _CHARACTERS_A_WORD
    if count >= max(_CARE) and words > _LONG:
        return _LONG_OF_MANY
    if count >= max(_CARE) and compress:
        return _TO_COMPRESS_MANY
    care = next(own for least, own in _CARE.items() if count >= least)
    if pool.lexicon.lang != "fr":
        return min(care, _FOREIGN)
    if count > 1:
        return care
    least = _ONE_SENTENCE_UNTITLED if pool.headline(0) is None else _ONE_SENTENCE
    price = float(np.interp(words, _ROOM_FOR_CARE, (least, _FULL)))
    return Care(price, price)


def prospects(worth: Worth, care: Care) -> np.ndarray:
    """A quick guess, for every sentence, at the share of its worth that its faults would leave."""
    odds = worth.standing + _ODDS_BY_DEPTH.take(worth.concepts.pool.depth, mode="clip")
    return 1 - min(_PROSPECT_LOST * care.opening, _MOST_PROSPECT_LOST) / (1 + np.exp(odds))
