"""How much a sentence reads like the start of a story, and so can be understood alone.

Rules catch a pronoun or a connective. This catches the rest of a sentence's manner: a linear model
over hashed words, which tells the first sentences of abstracts from those deep in articles.
"""

from functools import lru_cache

import numpy as np

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.pool import CAPITAL

CELLS = 1 << 15
_OPENING_WORDS = 3  # whose place counts too


@lru_cache(maxsize=1)  # several models read a set in turn
def hashed_words(concepts: Concepts) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The model's inputs, as a sparse matrix: sentences, cells and values."""
    words = concepts.pool.words
    place = np.arange(len(words.ids)) - words.starts[words.owner]
    # One name is as good as another, and would tie the model to its training topics.
    is_name = (words.flags & CAPITAL > 0) & words.content & (place > 0)
    hashes = np.where(is_name, 1, concepts.word_hashes[concepts.words.unit])
    starts = words.bigram_starts
    opening = np.flatnonzero(place < _OPENING_WORDS)
    sentences = np.concatenate([words.owner, words.owner[starts], words.owner[opening]])
    cells = np.concatenate(
        [hashes, hashes[starts] * 31 + hashes[starts + 1], hashes[opening] * 7 + place[opening]]
    )
    values = 1 / np.sqrt(words.sizes[sentences])
    values[len(values) - len(opening) :] = 0.4
    return sentences, cells % CELLS, values


def log_odds(concepts: Concepts, weights: np.ndarray) -> np.ndarray:
    """For each sentence. The last of the weights is the intercept."""
    sentences, cells, values = hashed_words(concepts)
    return np.bincount(sentences, weights[cells] * values, len(concepts.pool)) + float(weights[-1])
