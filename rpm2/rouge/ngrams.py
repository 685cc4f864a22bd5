"""Shared n-grams and skip-bigrams of many pairs of codes at once, counted by sorting."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
_SKIP_REACH = 5  # at most four words between the two of a pair


class Pairs:
    """Candidates and their references, one for one, laid end to end as integers."""

    def __init__(self, candidates: Sequence[str], references: Sequence[str]) -> None:
        codes = [*candidates, *references]
        self._count = len(candidates)
        self._lengths = np.fromiter(map(len, codes), np.int64, len(codes))
        self._tokens = np.frombuffer("".join(codes).encode("utf-32-le"), "<u4")
        self._token_bits = int(self._tokens.max(initial=1)).bit_length()
        self._pair_bits = self._count.bit_length()
        # Tokens that follow each one in its own text.
        self._following = np.repeat(self._lengths.cumsum(), self._lengths)
        self._following -= np.arange(1, len(self._tokens) + 1)

    def ngrams(self, n: int) -> Integers:
        """Hits, candidate n-grams and reference n-grams, with a column for each pair."""
        grams, bits = self._tokens, self._token_bits
        for offset in range(1, n):
            if bits + self._token_bits + self._pair_bits > 63:
                grams = np.unique(grams, return_inverse=True)[1]
                bits = len(grams).bit_length()
            grams, bits = self._extend(grams, offset), bits + self._token_bits
        keys = self._keys(grams, bits)
        keys = keys[self._following >= n - 1] if n > 1 else keys
        return self._counts(keys, bits, np.maximum(self._lengths - (n - 1), 0))

    def skip_bigrams(self) -> Integers:
        """The same for SU4. As in ROUGE-1.5.5, a text's last word gives no unigram."""
        bits, gaps = 2 * self._token_bits, range(1, _SKIP_REACH + 1)
        # No token is 0, so a unigram is never taken for a pair.
        keys = [self._keys(self._tokens, bits)[self._following >= 1]]
        keys += [
            self._keys(self._extend(self._tokens, gap), bits)[self._following >= gap]
            for gap in gaps
        ]
        totals = np.maximum(self._lengths - np.array([1, *gaps])[:, None], 0).sum(axis=0)
        return self._counts(np.concatenate(keys), bits, totals)

    def _extend(self, grams: Integers, offset: int) -> Integers:
        longer = grams.astype(np.uint64) << self._token_bits
        longer[:-offset] |= self._tokens[offset:]
        return longer

    def _keys(self, grams: Integers, bits: int) -> Integers:
        """The pair's number, the gram, and a last bit that is set on the reference's side."""
        dtype: type[np.integer] = np.uint32 if self._pair_bits + bits < 32 else np.uint64
        pairs = np.arange(self._count, dtype=dtype) << (bits + 1)
        keys = np.repeat(np.concatenate([pairs, pairs | 1]), self._lengths)
        keys |= grams.astype(dtype, copy=False) << 1
        return keys

    def _counts(self, keys: Integers, bits: int, totals: Integers) -> Integers:
        keys.sort()
        # A shared gram is a run of one key, then a run of that key with its last bit set.
        steps = keys[1:] ^ keys[:-1]
        changes = np.flatnonzero(steps != 0)
        shared = np.flatnonzero(steps[changes] == 1)
        ends = np.concatenate([[-1], changes, [len(keys) - 1]])
        middle = ends[shared + 1]
        clipped = np.minimum(middle - ends[shared], ends[shared + 2] - middle)
        hits = np.bincount((keys[middle] >> (bits + 1)).astype(np.intp), clipped, self._count)
        return np.concatenate([hits.astype(np.int64), totals]).reshape(3, -1)
