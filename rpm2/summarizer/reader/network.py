"""A small convolutional network that reads sentences, and tells what would be wrong with them.

`scripts/train_reader.py` trains it, through the same `forward`.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rpm2.summarizer.reader.signs import Signs

LAYERS = 3
VECTOR_GAIN = 5  # so that their entries are about as large as the other inputs
Array = Any  # NumPy's or, in training, PyTorch's with one more axis in front


class Faults(NamedTuple):
    """How many faults a reader would find, on average.

    In a matrix, the fault is the column's sentence's, and the row's sentence comes before it.
    """

    broken: Array  # by sentence
    dated: Array  # it is true only on the day of its article
    hangs_alone: Array  # it takes something for granted, if it opens the summary
    opens_badly: Array  # on a reaction or a detail
    hangs: Array  # it still takes something for granted after the other
    repeats: Array
    misplaced: Array  # it should have come first
    conflicts: Array  # its date or its figure does not fit with the other's


class Network:
    lib: Any = np

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays

    def forward(self, signs: Signs) -> tuple[Faults, Array, Array]:
        """The faults, then those that are put down to a token: alone, and after each sentence."""
        words, sentences = self._read(signs)
        by_token = self.softplus(self._linear("token faults", words))
        own = signs.owns @ by_token + self.softplus(self._linear("sentence faults", sentences))
        pairs = self._compare(signs, words, sentences)
        after_each = self._unmet_needs(signs, words, sentences, pairs)
        by_pair = self.softplus(self._linear("pair faults", pairs))
        broken, dated, hangs_alone, opens_badly = self.lib.moveaxis(own, -1, 0)
        hangs, repeats, misplaced, conflicts = self.lib.moveaxis(by_pair, -1, 0)
        hangs = hangs + after_each @ signs.owns.mT
        faults = Faults(
            broken, dated, hangs_alone, opens_badly, hangs, repeats, misplaced, conflicts
        )
        return faults, by_token, after_each

    def _read(self, signs: Signs) -> tuple[Array, Array]:
        """A state for each token, and one for each sentence."""
        lib, owns = self.lib, signs.owns
        is_token = owns.sum(-2)[..., None]
        place = self._linear("place", signs.of_sentences)
        words = self.embed(signs) + self._linear("token signs", signs.of_tokens) + owns.mT @ place
        for layer in range(LAYERS):
            words = words * is_token
            gap = words[..., -1:, :]
            padded = lib.concatenate([gap, words, gap], -2)
            window = lib.concatenate([padded[..., :-2, :], words, padded[..., 2:, :]], -1)
            words = words + self.rectify(self._linear(f"window {layer}", window))
        gathered = owns @ self.rectify(self._linear("gather", words)) / 10
        sentences = self.rectify(self._linear("sentence", gathered) + place)
        whole = owns.mT @ self._linear("whole", sentences)
        return self.rectify(self._linear("token", words) + whole), sentences

    def _compare(self, signs: Signs, words: Array, sentences: Array) -> Array:
        """A state for each two sentences."""
        *batch, kinds, count, length = signs.matches.shape
        # Several weighings of a sentence's tokens: its names, say, or its verbs.
        weights = self.softplus(self._linear("weighings", words)).mT
        totals = 1 + weights @ signs.owns.mT
        weighed = (signs.owns[..., None, :, :] * weights[..., None, :]).reshape(*batch, -1, length)
        # How much of the second sentence the first matches, by each kind and each weighing.
        matched = signs.matches.reshape(*batch, -1, length) @ weighed.mT
        shares = matched.reshape(*batch, kinds, count, -1, count) / totals[..., None, None, :, :]
        # From kind × first × weighing × second, to first × second × the rest.
        shares = self.lib.moveaxis(shares, (-4, -2), (-2, -1)).reshape(*batch, count, count, -1)
        inputs = self.lib.concatenate([signs.of_pairs, shares, shares.swapaxes(-2, -3)], -1)
        first, second = self._linear("first", sentences), self._linear("second", sentences)
        pairs = self._linear("pair", inputs) + first[..., None, :] + second[..., None, :, :]
        gist = self._linear("gist", sentences)
        return self.rectify(pairs + gist[..., None, :] * gist[..., None, :, :])

    def _unmet_needs(self, signs: Signs, words: Array, sentences: Array, pairs: Array) -> Array:
        """Sentence × token: how much the token hangs after that sentence.

        Its need may be met by a match, by what the sentence gives, or by how close the two are.
        """
        closeness = self._linear("closeness", pairs)[..., 0] @ signs.owns
        trust = self.lib.moveaxis(self._linear("trust", words), -1, 0)[..., None, :]
        alone, by_closeness, *by_kind = trust
        odds = self._linear("gives", sentences) @ self._linear("needs", words).mT
        odds += alone + by_closeness * closeness
        for kind, by_match in enumerate(by_kind):
            odds += by_match * signs.matches[..., kind, :, :]
        return self.softplus(odds)

    def embed(self, signs: Signs) -> Array:
        traits = self.arrays["traits"][signs.traits].sum(-2)
        return traits + self._linear("words", VECTOR_GAIN * self.vectors(signs.vector))

    def vectors(self, rows: Array) -> Array:
        """They are stored as bytes, and have a length of 1."""
        return self.arrays["vectors"][rows] * self.arrays["vector scale"]

    def rectify(self, values: Array) -> Array:
        return np.maximum(values, 0, out=values)

    def softplus(self, odds: Array) -> Array:
        return np.log1p(np.exp(np.minimum(odds, 30)))

    def _linear(self, name: str, inputs: Array) -> Array:
        flat = inputs.reshape(-1, inputs.shape[-1]) @ self.arrays[name]
        flat += self.arrays[f"{name} bias"]
        return flat.reshape(*inputs.shape[:-1], -1)
