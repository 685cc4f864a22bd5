"""From examples to a network."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from rpm2.summarizer.concepts import Units
from rpm2.summarizer.network import Layers, Network, Priors
from rpm2.summarizer.pool import pair_counts
from rpm2.summarizer.training.examples import Example

_HIDDEN = 24
_LEARNING_RATES = (0.003, 0.0003)  # the second settles what the first finds
_MOST_OCCURRENCES = 10


@dataclass(frozen=True)
class Recipe:
    networks: int
    epochs: int  # at each learning rate
    fewest_topics: int  # that a word or bigram must be common to, to have a prior
    groups: int  # of topics; each takes its priors from the others


FOR_SETS = Recipe(networks=4, epochs=4, fewest_topics=3, groups=20)
FOR_ARTICLES = Recipe(networks=2, epochs=3, fewest_topics=10, groups=6)


def fit(examples: Sequence[Example], recipe: Recipe) -> Network:
    topics = sorted({example.topic for example in examples})
    group_count = min(len(topics), recipe.groups)
    rows, targets = [], []
    for group in range(group_count):
        # A topic's own references must not reach its inputs through the priors.
        own = set(topics[group::group_count])
        priors = _priors([e for e in examples if e.topic not in own], recipe)
        rows += [priors.inputs(e.features) for e in examples if e.topic in own]
        targets += [e.bigram_targets for e in examples if e.topic in own]
    with threadpool_limits(1):  # so that sums come in one order
        layers = _layers(np.vstack(rows), np.concatenate(targets), recipe)
    return Network(examples[0].features.names, _priors(examples, recipe), layers)


def _priors(examples: Sequence[Example], recipe: Recipe) -> Priors:
    whole = [example for example in examples if example.is_whole]
    topics = np.unique([example.topic for example in whole], return_inverse=True)[1]
    concepts = [example.features.concepts for example in whole]
    words = _prior_table(
        [c.words for c in concepts],
        [c.word_hashes for c in concepts],
        [example.word_targets for example in whole],
        topics,
        recipe,
    )
    bigrams = _prior_table(
        [c.bigrams for c in concepts],
        [c.bigram_hashes for c in concepts],
        [example.bigram_targets for example in whole],
        topics,
        recipe,
    )
    return Priors(*words, *bigrams)


def _prior_table(
    units: list[Units],
    hashes: list[np.ndarray],
    targets: list[np.ndarray],
    topics: np.ndarray,
    recipe: Recipe,
) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of the common units, and a row of `features.PRIORS` for each."""
    kept = np.concatenate(targets)
    frequency = np.concatenate([_frequency(own) for own in units])
    kept_by_frequency = np.bincount(frequency, kept) / np.bincount(frequency).clip(min=1)
    keys, unit = np.unique(np.concatenate(hashes), return_inverse=True)
    unit_of_pair, _, _ = pair_counts(unit, np.repeat(topics, list(map(len, units))))
    topic_count = np.bincount(unit_of_pair)
    observed = np.bincount(unit, kept) + 0.5
    expected = np.bincount(unit, kept_by_frequency[frequency]) + 0.5
    values = np.column_stack([topic_count / (topics.max() + 1), np.log(observed / expected)])
    is_common = topic_count >= recipe.fewest_topics
    return keys[is_common], values[is_common].astype(np.float16)


def _frequency(units: Units) -> np.ndarray:
    """In documents or, where there is only one, in occurrences."""
    documents = len(units.pool.documents)
    if documents == 1:
        return np.minimum(units.count, _MOST_OCCURRENCES)
    return (units.document_share * documents).round().astype(int)


def _layers(inputs: np.ndarray, shares: np.ndarray, recipe: Recipe) -> Layers:
    mean = inputs.mean(axis=0, dtype=float)
    scale = inputs.std(axis=0, dtype=float)
    scale[scale < 1e-6] = np.inf  # an input that never varies is given no say
    inputs -= mean
    inputs /= scale
    # A share of the references is a positive and a negative example, weighted.
    positives, negatives = np.flatnonzero(shares > 0), np.flatnonzero(shares < 1)
    inputs = inputs[np.concatenate([positives, negatives])]
    labels = np.arange(len(inputs)) < len(positives)
    weights = np.concatenate([shares[positives], 1 - shares[negatives]]).astype(np.float32)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is the regulariser
        networks = [_classifier(recipe, seed) for seed in range(recipe.networks)]
        for network, rate in product(networks, _LEARNING_RATES):
            network.set_params(learning_rate_init=rate).fit(inputs, labels, sample_weight=weights)
    # The scaling is folded into the first layer.
    hidden = np.hstack([network.coefs_[0] for network in networks]) / scale[:, None]
    hidden_bias = np.concatenate([network.intercepts_[0] for network in networks]) - mean @ hidden
    output = np.zeros((len(networks) * _HIDDEN, len(networks)))
    for number, network in enumerate(networks):
        output[number * _HIDDEN : (number + 1) * _HIDDEN, number] = network.coefs_[1][:, 0]
    output_bias = np.concatenate([network.intercepts_[1] for network in networks])
    return Layers(
        *(array.astype(np.float32) for array in (hidden, hidden_bias, output, output_bias))
    )


def _classifier(recipe: Recipe, seed: int) -> MLPClassifier:
    return MLPClassifier(
        [_HIDDEN],
        alpha=0.03,
        batch_size=512,
        max_iter=recipe.epochs,
        warm_start=True,
        n_iter_no_change=100,
        random_state=seed,
    )
