import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from rpm2.compressor import network
from rpm2.compressor.parsing import parse_all
from rpm2.compressor.phrases import possible_cuts

SENTENCE = "Le maire, âgé de 52 ans, a annoncé mardi la fermeture du pont, qui date de 1874."


def test_numpy_reads_a_saved_network_as_pytorch_ran_it(need, monkeypatch, tmp_path):
    need(find_spec("torch"), "PyTorch")
    need(find_spec("fr_core_news_sm"), "the French spaCy model")
    monkeypatch.setattr(sys, "path", [str(Path(__file__).parents[1] / "scripts"), *sys.path])
    import compressor_network as training

    vectors = np.random.default_rng(0).normal(size=(3, training.VECTOR_SIZE))
    monkeypatch.setattr(training, "word_vectors", lambda: ({"le": 1, "pont": 2}, vectors))
    monkeypatch.setattr(training, "STATE_DROPOUT", 0.0)
    monkeypatch.setattr(training, "FEATURE_DROPOUT", 0.0)
    monkeypatch.setattr(network, "NETWORK", tmp_path / "network.npz")
    learner = training.Learner(["form le", "role nsubj", "size 0 False"])
    learner.save(network.NETWORK)

    [parse] = parse_all([SENTENCE], None)
    cuts = possible_cuts(parse)
    wanted = learner.forward([learner.encode(parse, cuts)]).detach().numpy()
    [found] = network.load_network.__wrapped__().opinions([parse], [cuts])
    assert found == pytest.approx(wanted, abs=0.1 * float(wanted.std()))
