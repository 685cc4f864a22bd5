from dataclasses import replace

import numpy as np
import pytest

import rpm2
from rpm2.summarizer import model
from rpm2.summarizer.network import Network
from rpm2.summarizer.training.fitting import Recipe
from rpm2.summarizer.training.folds import Trainer

QUICK = Recipe(networks=1, epochs=2, fewest_topics=2, groups=20)


@pytest.fixture(scope="module")
def corpus():
    """Four topics, one in each of four folds: the sample's two, and each under another name."""
    sample = rpm2.read_corpus("sample")
    copies = [replace(s, id=f"U{s.id}", topic=f"U{s.topic}") for s in sample.sets]
    return replace(sample, sets=(*sample.sets, *copies))


def with_garbage(corpus, topic):
    def spoiled(topic_set):
        garbage = [replace(r, text="de la pluie et du vent") for r in topic_set.references]
        return replace(topic_set, references=tuple(garbage))

    return replace(corpus, sets=tuple(spoiled(s) if s.topic == topic else s for s in corpus.sets))


def same_arrays(a, b):
    return all(np.array_equal(a.arrays[name], b.arrays[name]) for name in a.arrays)


def test_a_folds_references_never_reach_its_weights(corpus):
    clean, spoiled = Trainer(corpus, QUICK), Trainer(with_garbage(corpus, "T01"), QUICK)
    assert clean.fold_of["T01"] == 1
    assert same_arrays(clean.network(held_out=1), spoiled.network(held_out=1))
    assert clean.update_strengths(held_out=1) == spoiled.update_strengths(held_out=1)
    assert not same_arrays(clean.network(held_out=2), spoiled.network(held_out=2))


def test_the_features_names_are_stored_and_checked(tmp_path):
    network = Network.load(model.FOLDER / "all-topics.npz")
    network.save(tmp_path / "copy.npz")
    assert same_arrays(Network.load(tmp_path / "copy.npz"), network)
    with np.load(tmp_path / "copy.npz") as stored:
        arrays = dict(stored)
    np.savez(tmp_path / "other.npz", **arrays | {"input_names": arrays["input_names"][1:]})
    with pytest.raises(rpm2.DataError, match=r"other features \(bigram.document_share\)"):
        Network.load(tmp_path / "other.npz")
