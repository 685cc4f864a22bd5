"""Small networks that estimate the share of human summaries that hold a bigram."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from rpm2.errors import DataError
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.features import Features, input_names
from rpm2.summarizer.pool import look_up

FORMAT_VERSION = 2


@dataclass(frozen=True, eq=False)
class Priors:
    """The values of `features.PRIORS`, by sorted hash. They hold no text."""

    word_hashes: np.ndarray
    word_values: np.ndarray
    bigram_hashes: np.ndarray
    bigram_values: np.ndarray

    def inputs(self, features: Features) -> np.ndarray:
        concepts = features.concepts
        return features.inputs(
            look_up(self.word_hashes, self.word_values, concepts.word_hashes).astype(np.float32),
            look_up(self.bigram_hashes, self.bigram_values, concepts.bigram_hashes).astype(
                np.float32
            ),
        )


@dataclass(frozen=True, eq=False)
class Layers:
    """Several networks side by side, each with one hidden layer and one column of `output`."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray


@dataclass(frozen=True, eq=False)
class Network:
    features: frozenset[str]
    priors: Priors
    layers: Layers

    def predict(self, concepts: Concepts, standing: np.ndarray) -> np.ndarray:
        features, layers = Features.of(concepts, standing, self.features), self.layers
        hidden = np.maximum(self.priors.inputs(features) @ layers.hidden + layers.hidden_bias, 0)
        logits = hidden @ layers.output + layers.output_bias
        shares = 1 / (1 + np.exp(-np.maximum(logits, -30)))
        return shares.mean(axis=1, dtype=float)

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        return vars(self.priors) | vars(self.layers)

    def save(self, path: Path) -> None:
        about = {"format": FORMAT_VERSION, "input_names": input_names(self.features)}
        np.savez_compressed(path, **about, **self.arrays)  # type: ignore[arg-type]

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            if stored.get("format") != FORMAT_VERSION:
                raise DataError(f"{path}: not a summarizer's weights of format {FORMAT_VERSION}")
            names = stored["input_names"].tolist()
            features = frozenset(name.partition(".")[2] for name in names)
            if names != input_names(features):
                changed = sorted({*names} ^ {*input_names(features)})
                difference = ", ".join(changed) or "their order"
                raise DataError(f"{path}: trained on other features ({difference}); train it again")
            priors = Priors(*(stored[field.name] for field in fields(Priors)))
            return cls(features, priors, Layers(*(stored[field.name] for field in fields(Layers))))
