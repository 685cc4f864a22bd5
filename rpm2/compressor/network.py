"""A small recurrent network that reads a parse and gives its opinion of each possible cut.

`scripts/train_compressor.py` trains it, through the same `forward`.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from rpm2.compressor.features import cut_features, word_features
from rpm2.compressor.model import NETWORK
from rpm2.compressor.syntax import Parse, Span

LAYERS = 2
_BATCH = 128  # sentences
Array = Any  # NumPy's, or in training PyTorch's


class Opinion(NamedTuple):
    """Log-odds."""

    optional: float  # that an editor would let the cut go
    minor: float  # that it would be among the first to go
    usual: float  # that Broadcast's annotators would delete its words
    spoils: float  # that the rest is wrong, untrue or pointless


class Encoded(NamedTuple):
    """A sentence between two blank edges, as row numbers. Row 0 stands for what is unknown."""

    words: np.ndarray  # by token: a row of `vectors`
    word_features: np.ndarray  # by token: rows of `features`
    places: np.ndarray  # by cut: the token before, the first, the last, the one after, the main one
    cut_features: np.ndarray


class Network:
    def __init__(
        self, arrays: Mapping[str, Array], words: dict[str, int], features: dict[str, int]
    ) -> None:
        self.arrays, self.words, self.features = arrays, words, features

    def opinions(self, parses: Sequence[Parse], cuts: Sequence[list[Span]]) -> list[np.ndarray]:
        """For each sentence, cuts × the fields of `Opinion`."""
        by_length = defaultdict(list)  # padding would let one sentence change another's result
        for n, parse in enumerate(parses):
            if cuts[n]:
                by_length[len(parse)].append(n)
        found = [np.zeros((0, len(Opinion._fields)))] * len(parses)
        for alike in by_length.values():
            for first in range(0, len(alike), _BATCH):
                batch = alike[first : first + _BATCH]
                odds = self.forward([self.encode(parses[n], cuts[n]) for n in batch])
                for n in batch:
                    found[n], odds = odds[: len(cuts[n])], odds[len(cuts[n]) :]
        return found

    def encode(self, parse: Parse, cuts: list[Span]) -> Encoded:
        places, described = [], []
        for start, end in cuts:
            top = parse.main_word(start, end)
            places.append((start - 1, start, end - 1, end, top))
            described.append(cut_features(parse, start, end, top))
        return Encoded(
            np.array([0, *(self.words.get(form, 0) for form in parse.forms)]),
            np.pad(self._rows(word_features(parse)), [(1, 1), (0, 0)]),
            np.array(places) + 1,
            self._rows(described),
        )

    def forward(self, batch: list[Encoded]) -> Array:
        """The cuts of sentences of one length × the fields of `Opinion`."""
        words = self.arrays["vectors"][np.stack([sentence.words for sentence in batch])]
        features = self.sum_rows("features", np.stack([s.word_features for s in batch]))
        states = self._linear("words", words) + self._linear("word features", features)
        for layer in range(LAYERS):
            states = states + self.read_both_ways(layer, states)

        length = len(batch[0].words)
        places = np.concatenate([s.places + n * length for n, s in enumerate(batch)])
        states = states.reshape(len(batch) * length, -1)
        features = self.sum_rows("features", np.concatenate([s.cut_features for s in batch]))
        cuts = self._linear("cut features", features)
        for n, tokens in enumerate(places.T):
            cuts = cuts + self._linear(f"place {n}", states)[tokens]
        hidden = self._linear("hidden", cuts.clip(min=0))
        return self._linear("opinion", hidden.clip(min=0))

    def sum_rows(self, table: str, rows: np.ndarray) -> Array:
        return self.arrays[table][rows].sum(axis=-2)

    def read_both_ways(self, layer: int, states: Array) -> Array:
        forwards = self._lstm(f"forward {layer}", states)
        backwards = self._lstm(f"backward {layer}", states[:, ::-1])[:, ::-1]
        return np.concatenate([forwards, backwards], axis=-1)

    def _lstm(self, name: str, states: np.ndarray) -> np.ndarray:
        """PyTorch's LSTM, for users who lack PyTorch."""
        inputs, recurrence = self._linear(name, states), self.arrays[f"{name} recurrence"]
        output = cell = np.zeros((len(states), len(recurrence)), np.float32)
        outputs = []
        for step in inputs.swapaxes(0, 1):
            gates = (step + output @ recurrence).reshape(len(states), 4, -1).swapaxes(0, 1)
            write, remember, _, show = 0.5 + 0.5 * np.tanh(0.5 * gates)  # the logistic function
            cell = remember * cell + write * np.tanh(gates[2])
            output = show * np.tanh(cell)
            outputs.append(output)
        return np.stack(outputs, axis=1)

    def _linear(self, name: str, inputs: Array) -> Array:
        flat = inputs.reshape(-1, inputs.shape[-1]) @ self.arrays[name]
        return flat.reshape(*inputs.shape[:-1], -1) + self.arrays[f"{name} bias"]

    def _rows(self, described: list[list[str]]) -> np.ndarray:
        return np.array([[self.features.get(name, 0) for name in names] for names in described])


@cache
def load_network() -> Network:
    """Each matrix is stored as bytes, beside the scale of each of its rows."""
    with np.load(NETWORK) as stored:
        words, features = (
            stored[name].tobytes().decode().split("\n") for name in ("word list", "feature list")
        )
        scaled = [name.removesuffix(" scale") for name in stored if name.endswith(" scale")]
        arrays = {name: stored[name] * stored[f"{name} scale"] for name in scaled}
        vector_rows = dict(zip(words, stored["word rows"].tolist(), strict=True))
    return Network(arrays, vector_rows, {name: row for row, name in enumerate(features)})
