"""What was learned from RPM2's references, and which copy of it a set may use.

`scripts/train_summarizer.py` writes one model for each fold of topics and one on all of them.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.pool import look_up

FOLDER = Path(__file__).parents[1] / "data" / "summarizer"
FORMAT_VERSION = 1
ALL_TOPICS, UNTRAINED = "all-topics", "untrained"
_NOT_LETTERS = bytes(set(range(256)) - set(range(ord("a"), ord("z") + 1)))


def network_inputs(
    concepts: Concepts, features: tuple[np.ndarray, np.ndarray], priors: dict[str, np.ndarray]
) -> np.ndarray:
    """Each bigram's features and its two words', with how often summaries keep each elsewhere."""
    word, bigram = (
        np.hstack([own, look_up(priors[f"{kind}_keys"], priors[f"{kind}_priors"], hashes)])
        for kind, own, hashes in zip(("word", "bigram"), features, concepts.hashes, strict=True)
    )
    return np.hstack([bigram, word[concepts.first], word[concepts.second]])


def predict(arrays: dict[str, np.ndarray], inputs: np.ndarray) -> np.ndarray:
    """The expected share of references that hold each bigram: the mean of a few small networks."""
    hidden = np.maximum(inputs @ arrays["hidden"] + arrays["hidden_bias"], 0)
    logits = hidden @ arrays["output"] + arrays["output_bias"]
    return (1 / (1 + np.exp(-logits.clip(-30, 30)))).mean(axis=1)


@dataclass(frozen=True)
class Model:
    name: str

    @property
    def settings(self) -> dict[str, Any]:
        """Those that cross-validation chose on this model's training topics."""
        chosen: dict[str, Any] = _index()["settings"][self.name]
        return chosen

    @cached_property
    def arrays(self) -> dict[str, np.ndarray]:
        return _load(self.name)

    def weights(self, concepts: Concepts) -> np.ndarray:
        if self.name == UNTRAINED:
            return concepts.plain_weights()
        return predict(self.arrays, network_inputs(concepts, concepts.features(), self.arrays))


def fingerprints(texts: Iterable[str]) -> np.ndarray:
    """Hashes of the openings of long sentences, whatever their punctuation, case or encoding."""
    letters = (clip[:200].encode().lower().translate(None, _NOT_LETTERS) for clip in texts)
    return np.array([zlib.crc32(opening[:60]) for opening in letters if len(opening) >= 60], int)


def choose_model(texts: list[str], lang: str) -> Model:
    """A model that never saw references written for these sentences."""
    if lang != "fr":
        return Model(UNTRAINED)
    known = _load("topics")
    votes = Counter(look_up(known["keys"], known["folds"], fingerprints(texts)).tolist())
    folds = sorted(fold for fold in votes if fold)
    if len(folds) > 1:  # a mix of topics, and every model saw some of them
        return Model(UNTRAINED)
    return Model(f"fold-{folds[0]:.0f}" if folds else ALL_TOPICS)


@cache
def _index() -> dict[str, Any]:
    index: dict[str, Any] = json.loads((FOLDER / "index.json").read_text())
    assert index["format"] == FORMAT_VERSION
    return index


@cache
def _load(name: str) -> dict[str, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz", allow_pickle=False) as stored:
        return dict(stored)
