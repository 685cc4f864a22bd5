"""How much content a summary gives up so as to read well.

More care gives fewer faults, but costs ROUGE: one article must keep as much as its first words
have, and large sets must keep the scores that docs/summarization.md names.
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


# By the least number of documents.
_CARE = {9: Care(0.5, 0.35), 7: Care(1.5, 1.5), 2: Care(4, 4), 1: Care(1, 2.5)}
# The last sentences of a long summary are worth little, so the same price would weigh far more.
_LONG, _LONG_OF_MANY = {"words": 150, "chars": 950}, Care(0.5, 0.05)
_TO_COMPRESS_MANY = Care(0.5, 0.12)  # cuts are asked for so as to cover more
# An article with no headline has often lost its standfirst too, so few of its sentences stand
# alone. In another language than French, the reader knows only the commonest words.
_LIGHT = Care(0.6, 0.6)
# Where the whole text would fit, a doubtful sentence takes the place of no better one.
_IF_ALL_FITS = Care(1, 1, tolerated=1)

# The log odds that a sentence stands alone, by how many are above it in its article.
_ODDS_BY_DEPTH = np.array([2.0, 0.7, 0.0, -0.3, -0.6])
# The share of its worth that one loses if it surely does not: for each unit of care, and at most.
_PROSPECT_LOST, _MOST_PROSPECT_LOST = 0.25, 0.75


def care_for(problem: Problem, compress: bool) -> Care:
    pool = problem.pool
    if problem.costs[pool.body].sum() <= problem.limit.budget:
        return _IF_ALL_FITS
    count = len(pool.documents)
    if count >= max(_CARE) and problem.limit.size > _LONG[problem.limit.unit]:
        return _LONG_OF_MANY
    if compress and count >= max(_CARE):
        return _TO_COMPRESS_MANY
    care = next(own for least, own in _CARE.items() if count >= least)
    is_unsure = (count == 1 and pool.headline(0) is None) or pool.lexicon.lang != "fr"
    return _LIGHT if is_unsure and care.later > _LIGHT.later else care


def prospects(worth: Worth, care: Care) -> np.ndarray:
    """A quick guess, for every sentence, at the share of its worth that its faults would leave."""
    odds = worth.standing + _ODDS_BY_DEPTH.take(worth.concepts.pool.depth, mode="clip")
    return 1 - min(_PROSPECT_LOST * care.opening, _MOST_PROSPECT_LOST) / (1 + np.exp(odds))
