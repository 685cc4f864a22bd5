from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpm2.records import Document, Sentence
from rpm2.summarizer.pool import Lexicon, Pool
from rpm2.summarizer.search import Items, best_summary
from rpm2.summarizer.story import in_story_order, must_precede


def plain_items(costs, weights, **terms):
    """Each holds one concept of its own, and none excludes another."""
    count = len(costs)
    items = Items(
        costs=np.array(costs),
        bonuses=np.zeros(count),
        concepts=np.eye(count, len(weights), dtype=np.float32),
        weights=np.array(weights, np.float32),
        opening=np.zeros(count),
        too_early=np.tri(count, dtype=bool),
        unsupported=np.zeros((count, count)),
        clashes=np.diag([np.inf] * count),
        people=np.zeros((count, 0), bool),
        savings=np.zeros((0, count), int),
    )
    return replace(items, **{name: np.array(own) for name, own in terms.items()})


@given(st.integers(0, 10_000))
def test_the_search_keeps_its_constraints_and_nears_the_optimum(seed):
    rng = np.random.default_rng(seed)
    items = plain_items(rng.integers(3, 9, 7), rng.integers(1, 9, 12))
    items.concepts[rng.random((7, 12)) < 0.3] = 1
    items.unsupported[:] = rng.integers(0, 4, (7, 7))
    items.clashes[0, 1] = items.clashes[1, 0] = np.inf
    items.opening[4] = items.unsupported[:3, 4] = items.unsupported[4:, 4] = np.inf  # it leans on 3

    def value(chosen):
        if items.costs[chosen].sum() > 14 or chosen[0] != min(chosen) or {0, 1} <= {*chosen}:
            return -np.inf
        losses = [items.unsupported[chosen[:n], chosen[n]].min() for n in range(1, len(chosen))]
        covered = items.concepts[chosen].any(axis=0) @ items.weights
        return covered - items.opening[chosen[0]] - sum(losses)

    orders = (list(order) for size in range(1, 5) for order in permutations(range(7), size))
    assert value(best_summary(items, 14)) >= 0.9 * max(map(value, orders))


def test_the_words_that_a_brief_name_saves_are_used():
    items = plain_items([6, 6], [5, 4], people=[[True], [True]], savings=[[2, 2]])
    assert (best_summary(items, 10), best_summary(items, 9)) == ([0, 1], [0])


def test_two_items_that_clash_are_not_taken_together():
    items = plain_items([5, 5, 5], [9, 8, 4])
    assert best_summary(items, 10) == [0, 1]
    items.clashes[0, 1] = 5
    assert best_summary(items, 10) == [0, 2]


def test_an_item_is_taken_for_the_sake_of_one_that_needs_it():
    items = plain_items([5, 5, 5, 5], [9, 1, 8, 3], opening=[0, 9, 9, 9])
    items.unsupported[[0, 3], 2] = 7
    assert best_summary(items, 15) == [0, 1, 2]


def test_a_doubtful_item_is_taken_only_by_a_summary_that_is_too_short():
    items = plain_items([4, 4], [9, 3], bonuses=[0, -5])
    assert (best_summary(items, 10), best_summary(items, 10, filling=1)) == ([0], [0, 1])


def test_a_summary_that_is_far_too_short_takes_a_more_doubtful_item():
    of_two, of_five = (plain_items([cost, 3], [9, 1], bonuses=[0, -8]) for cost in (2, 5))
    assert [best_summary(own, 10, filling=1) for own in (of_two, of_five)] == [[0, 1], [0]]


def test_a_concept_may_be_worth_a_share_of_its_weight_again():
    items = plain_items([5, 5, 5], [40, 1, 8])
    items.concepts[1, 0] = 1
    assert (best_summary(items, 10), best_summary(items, 10, again=0.25)) == ([1, 2], [0, 1])


def test_nothing_is_chosen_if_no_opening_fits():
    assert best_summary(plain_items([11, 4], [9, 3], opening=[0, np.inf]), 10) == []


def pool_of(*dates):
    sentences = Sentence("Le pont ferme."), Sentence("Le port ouvre.")
    return Pool([Document(str(n), sentences, date=d) for n, d in enumerate(dates)], Lexicon("fr"))


@pytest.mark.parametrize(
    ("dates", "order"),
    [
        ((None, None), [2, 3, 0, 1]),
        (("2009-05-07", "2009-05-07"), [2, 3, 0, 1]),
        (("2009-05-07", "2009-05-09"), [0, 1, 2, 3]),
        (("2009-05-07", None), [2, 3, 0, 1]),
    ],
)
def test_dates_order_documents_and_else_the_search_does(dates, order):
    added = [2, 1, 3, 0]
    assert [added[place] for place in in_story_order(pool_of(*dates), added)] == order


def test_only_dates_and_a_documents_own_order_bind():
    pool = pool_of("2009-05-09", "2009-05-07", "2009-05-09")
    precedes = must_precede(pool, np.array([0, 1, 2, 4]))
    assert np.argwhere(precedes).tolist() == [[0, 1], [2, 0], [2, 1], [2, 3]]
