import numpy as np
import pytest
from scipy import stats

from rpm2.analysis.significance import bootstrap_interval, holm, paired_t_test, randomization_test

VALUES = np.random.default_rng(1).normal(0.3, 1, (40, 3))
TOPICS = np.arange(40) // 2


def test_t_test_is_students():
    assert paired_t_test(VALUES) == pytest.approx(stats.ttest_1samp(VALUES, 0).pvalue)
    means = VALUES.reshape(20, 2, 3).mean(axis=1)
    assert paired_t_test(VALUES, TOPICS) == pytest.approx(stats.ttest_1samp(means, 0).pvalue)


def test_t_test_without_variance():
    assert paired_t_test([0, 0, 0]) == 1
    assert np.isnan(paired_t_test([0.1, 0.1, 0.1]))
    assert np.isnan(paired_t_test([0.1, 0.2], ["one topic"] * 2))


def test_randomization_is_exact_for_few_topics():
    assert randomization_test([0.1, 0.2, 0.3]) == 2 / 8
    assert randomization_test([0.1, 0.2, 0.3], ["a", "a", "b"]) == 2 / 4
    assert randomization_test([0, 0, 0]) == 1
    exact = stats.permutation_test((VALUES[:10, 0],), np.mean, permutation_type="samples")
    assert randomization_test(VALUES[:10, 0]) == pytest.approx(exact.pvalue)


def test_randomization_by_sampling():
    exact = randomization_test(VALUES[:16], trials=2**16)
    assert randomization_test(VALUES[:16]) == pytest.approx(exact, abs=0.015)
    assert randomization_test(np.ones(100), trials=999) == 0.001


def test_holm():
    corrected = holm([0.04, np.nan, 0.01, 0.03, 0.9])
    assert corrected == pytest.approx([0.09, np.nan, 0.04, 0.09, 0.9], nan_ok=True)
    assert holm([0.6, 0.7]).tolist() == [1, 1]


def test_the_interval_is_the_percentile_one():
    theirs = stats.bootstrap((VALUES,), np.mean, method="percentile", random_state=0)
    ours = bootstrap_interval(VALUES, resamples=9999)
    assert ours == pytest.approx(np.array(theirs.confidence_interval), abs=0.02)


def test_copies_within_a_topic_do_not_narrow_the_interval():
    twice = bootstrap_interval(np.tile(VALUES, (2, 1)), np.tile(np.arange(40), 2))
    assert twice == pytest.approx(bootstrap_interval(VALUES))


def test_topics_of_unequal_size_weigh_by_their_items():
    ends = bootstrap_interval([0, 0, 0, 1], ["a", "a", "a", "b"], confidence=0.1)
    assert ends.tolist() == [0.25, 0.25]
    assert np.isnan(bootstrap_interval([0, 1], ["a", "a"])).all()


@pytest.mark.parametrize("function", [bootstrap_interval, randomization_test])
def test_only_the_seed_moves_a_result(function):
    order = np.random.default_rng(2).permutation(40)
    expected = function(VALUES, TOPICS)[..., 0].tolist()
    assert function(VALUES[order, 0], 99 - TOPICS[order]).tolist() == expected
    assert function(VALUES[:, 0], TOPICS, seed=1).tolist() != expected
