"""What a summary loses for each chance that it reads badly.

Most of the chances are learned, in `risks.py` and `repeats.py`. Those below depend on the rest of
the summary, and were set by reading summaries of development data.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rpm2.summarizer.editing import context
from rpm2.summarizer.editing.dates import tense_of
from rpm2.summarizer.editing.editor import Need
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.problem import Problem
from rpm2.summarizer.risks import Extract, Risks


class Care(NamedTuple):
    """What a certain fault costs, as a multiple of the best sentence's worth."""

    opening: float  # in the summary's first sentence
    later: float  # in any sentence
    repeat: float
    tolerated: float  # the chance of a fault in a sentence that costs nothing
    shortened: float = 0.02  # of a sentence's own worth, so that nothing is cut for no gain


# By the least number of documents. Care costs content, and most where there is most to cover.
CARE = {
    1: Care(opening=3, later=2.5, repeat=6, tolerated=0.05),
    7: Care(opening=1, later=1, repeat=1.5, tolerated=0.15),
    9: Care(opening=0.15, later=0.03, repeat=0.7, tolerated=0.05),
}
# Such an article has often lost its standfirst too. Then few sentences are free of doubt, and more
# care would leave the summary with less of the story than the article's first words have.
_CARE_WITH_NO_HEADLINE = Care(opening=0.8, later=0.2, repeat=1.5, tolerated=0.05)
# Where the whole text would fit, a doubtful sentence takes the place of no better one.
_CARE_IF_ALL_FITS = Care(opening=0.2, later=0.2, repeat=0.2, tolerated=0.3)

# Chances of a fault:
UNMET_SUBJECT = 0.3  # "la banque a perdu", before any bank is named
UNMET_VAGUE = 0.1  # the same, where it is not the subject
UNMET_OTHER = 0.07  # any noun that its article has used before
OVERTAKEN = 0.05  # it announces what another article may tell as done
OPENS_ON_A_POINTER = 0.4  # as some articles do, after their headline
OPENS_ON_A_REACTION = 0.3
OPENS_FURTHER_DOWN = 0.07  # for each sentence above it in its article, up to three
OPENS_ON_AN_ASIDE = 0.4  # if the sentence is worth nothing
TOO_SHORT = 0.2  # for each sentence's length that is missing
NEGLIGIBLE = 0.05
LIKELY_REPEAT = 0.5  # from here on, two sentences exclude each other whatever the care
# Shares of a learned chance:
HANGS_IN_PLACE = 0.3  # right after the sentence that it follows in its article
NOTICED_AS_OPENING = 0.7
# Shares of the sentence's own worth, whatever the care:
NO_VERB = 0.7
BROKEN = 2  # times the chance

_USUAL_ROOM = 4.5  # sentences

# The log odds that a sentence stands alone, by how many are above it in its article.
_ODDS_BY_DEPTH = (2.0, 0.7, 0.0, -0.3, -0.6)
_PROSPECT_LOST = 0.25  # by one that surely does not


@dataclass(frozen=True)
class Doubts:
    always: int
    out_of_place: int  # unless it follows the sentence that it follows in its article
    opening: int  # if it is the summary's first sentence
    needs: list[tuple[Need, int]]


def care_for(problem: Problem) -> Care:
    pool = problem.pool
    if problem.costs[pool.body].sum() <= problem.limit.budget:
        return _CARE_IF_ALL_FITS
    if len(pool.documents) == 1 and pool.headline(0) is None:
        return _CARE_WITH_NO_HEADLINE
    return CARE[max(least for least in CARE if least <= len(pool.documents))]


def prospects(pool: Pool, standing: np.ndarray, care: Care) -> np.ndarray:
    """A quick guess, for every sentence, at the share of its worth that doubts would leave it."""
    dependence = 1 / (1 + np.exp(standing + np.take(_ODDS_BY_DEPTH, pool.depth, mode="clip")))
    return 1 - _PROSPECT_LOST * care.opening * dependence


@dataclass(frozen=True)
class Doubter:
    care: Care
    best: int  # the highest worth of a sentence

    def doubts(self, extract: Extract, risks: Risks, worth: int) -> Doubts:
        needs_its_article = risks.hangs - risks.is_broken
        anywhere = risks.is_broken + OVERTAKEN * _may_be_overtaken(extract)
        in_place = self._loss(anywhere + HANGS_IN_PLACE * needs_its_article)
        chance = anywhere + needs_its_article
        elsewhere = self._loss(chance)
        return Doubts(
            always=in_place + round(worth * _own_share(extract, risks, self.care)),
            out_of_place=elsewhere - in_place,
            opening=self._as_an_opening(extract, risks, worth),
            needs=[(n, self._loss(chance + _if_unmet(n)) - elsewhere) for n in extract.needs],
        )

    def repeats(self, chances: np.ndarray, room: float) -> np.ndarray:
        """`room` is how many sentences the summary may hold.

        A long one has far more pairs, whose small chances would add up to more than its content.
        """
        cost = self.care.repeat * self.best * min(_USUAL_ROOM / room, 1) ** 2
        return np.rint(cost * (chances - NEGLIGIBLE).clip(min=0)).astype(int)

    def shortfall(self, usual_cost: float) -> int:
        """What each missing unit of length costs: too short a summary is a fault too."""
        return round(self.care.later * self.best * TOO_SHORT / usual_cost)

    def _loss(self, chance: float) -> int:
        return round(self.care.later * self.best * max(chance - self.care.tolerated, 0))

    def _as_an_opening(self, extract: Extract, risks: Risks, worth: int) -> int:
        chance = risks.hangs + NOTICED_AS_OPENING * (risks.cannot_open - risks.hangs)
        chance += sum(map(_if_unmet, extract.needs))
        chance += OPENS_FURTHER_DOWN * min(int(extract.pool.depth[extract.index]), 3)
        chance += OPENS_ON_A_POINTER * extract.points_back
        chance += OPENS_ON_A_REACTION * context.is_reaction(extract.text, extract.words)
        return round(
            self.care.opening * (chance * self.best + OPENS_ON_AN_ASIDE * (self.best - worth))
        )


def _may_be_overtaken(extract: Extract) -> bool:
    return len(extract.pool.documents) > 1 and tense_of(extract.own, extract.words) == "future"


def _own_share(extract: Extract, risks: Risks, care: Care) -> float:
    share = BROKEN * max(risks.is_broken - NEGLIGIBLE, 0)
    share += NO_VERB * (not extract.has_a_main_verb) + care.shortened * extract.is_shortened
    return min(share, 0.95)


def _if_unmet(need: Need) -> float:
    if need.is_subject or need.person:
        return UNMET_SUBJECT
    return UNMET_VAGUE if need.is_vague else UNMET_OTHER
