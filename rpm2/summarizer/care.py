"""How much content a summary gives up so as to read well.

More care gives fewer faults, but costs ROUGE: one article must keep as much as its first words
have, and large sets must keep the scores that docs/summarization.md names.
"""

from typing import NamedTuple

import numpy as np

from rpm2.summarizer.limit import Limit
from rpm2.summarizer.problem import Problem
from rpm2.summarizer.worth import Worth


class Care(NamedTuple):
    """What a fault costs, as a multiple of the best sentence's worth."""

    opening: float  # if it comes of a sentence's being first
    later: float  # any other
    tolerated: float = 0  # the faults that each sentence is let off
    again: float = 0  # the share of its weight that a word pair keeps once it has been used


_LIGHT, _FIRM, _FULL = Care(0.6, 0.6), Care(1, 2.5), Care(4, 4)
# By the least number of documents.
_OF_SEVERAL = {9: Care(0.8, 0.6), 7: Care(1.5, 1.5), 2: _FULL}
# The last sentences of a long summary are worth little, so the same price would weigh far more.
# And people's long summaries name their subject several times.
_LONG, _LONG_OF_MANY = {"words": 150, "chars": 950}, Care(0.5, 0.025, again=0.25)
_TO_COMPRESS_MANY = Care(0.5, 0.2)  # cuts are asked for so as to cover more
_ONE_SENTENCE = {"words": 45, "chars": 285}
# Where the whole text would fit, a doubtful sentence takes the place of no better one.
_IF_ALL_FITS = Care(1, 1, tolerated=1)

# The log odds that a sentence stands alone, by how many are above it in its article.
_ODDS_BY_DEPTH = np.array([2.0, 0.7, 0.0, -0.3, -0.6])
# The share of its worth that one loses if it surely does not: for each unit of care, and at most.
_PROSPECT_LOST, _MOST_PROSPECT_LOST = 0.25, 0.75


def care_for(problem: Problem, compress: bool) -> Care:
    pool, limit = problem.pool, problem.limit
    if problem.costs[pool.body].sum() <= limit.budget:
        return _IF_ALL_FITS
    count = len(pool.documents)
    if count >= max(_OF_SEVERAL) and limit.size > _LONG[limit.unit]:
        return _LONG_OF_MANY
    if count >= max(_OF_SEVERAL) and compress:
        return _TO_COMPRESS_MANY
    if pool.lexicon.lang != "fr":
        return _LIGHT  # the reader knows only the commonest words
    if count == 1:
        return _of_one_article(pool.headline(0) is not None, limit)
    return next(care for least, care in _OF_SEVERAL.items() if count >= least)


def _of_one_article(has_a_headline: bool, limit: Limit) -> Care:
    """With no headline it has often lost its standfirst too, so few sentences stand alone."""
    if limit.size <= _ONE_SENTENCE[limit.unit]:  # to give up the best one is to give up all
        return _FIRM if has_a_headline else _LIGHT
    return _FULL if has_a_headline else _FIRM


def prospects(worth: Worth, care: Care) -> np.ndarray:
    """A quick guess, for every sentence, at the share of its worth that its faults would leave."""
    odds = worth.standing + _ODDS_BY_DEPTH.take(worth.concepts.pool.depth, mode="clip")
    return 1 - min(_PROSPECT_LOST * care.opening, _MOST_PROSPECT_LOST) / (1 + np.exp(odds))
