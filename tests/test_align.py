from itertools import combinations, groupby

from hypothesis import given
from hypothesis import strategies as st

import rpm2
from rpm2.corpus.align import align


def deleted_spans(marks):
    return [len(list(run)) for kept, run in groupby(marks) if not kept]


def test_figure_1(data):
    kept = rpm2.load(data / "figure1.tsv", tagger="none")["compressions"].kept
    assert [(len(marks), sum(marks), deleted_spans(marks)) for marks in kept] == [
        (54, 31, [1, 2, 1, 15, 4]),
        (54, 32, [1, 3, 2, 1, 15]),
        (54, 25, [1, 5, 23]),
        (54, 15, [1, 1, 37]),
    ]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.booleans()), max_size=10))
def test_alignment_has_the_fewest_spans_and_is_leftmost(pairs):
    sentence, compression = [t for t, _ in pairs], [t for t, kept in pairs if kept]
    places = range(len(sentence))
    every = [
        [place in chosen for place in places]
        for chosen in combinations(places, len(compression))
        if [sentence[place] for place in chosen] == compression
    ]
    assert align(sentence, compression) == (min(every, key=lambda m: len(deleted_spans(m))), [])


@given(st.lists(st.sampled_from("abc"), max_size=9), st.lists(st.sampled_from("abcx"), max_size=9))
def test_every_token_of_a_rewrite_is_aligned_or_listed(sentence, rewrite):
    kept, added = align(sentence, rewrite)
    aligned = [token for token, mark in zip(sentence, kept, strict=True) if mark]
    assert sorted(aligned + added) == sorted(rewrite)


def test_a_rewrite_is_aligned_as_far_as_it_goes():
    kept, added = align(["le", "vieux", "maire", "part", "."], ["le", "maire", "démissionne", "."])
    assert (kept, added) == ([True, False, True, False, True], ["démissionne"])


def test_a_full_stop_that_joins_an_initial_is_still_a_deletion():
    assert align(["plan", "b", "ici", "."], ["plan", "b."]) == ([True, True, False, True], [])
