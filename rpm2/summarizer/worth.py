"""What a text is worth to a summary: the weights of its distinct bigrams and content words."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.model import Model
from rpm2.summarizer.pool import pair_counts

_SCALE = 4000  # the heaviest concept's weight
_WORD_SHARE = 0.02  # what a word of every document weighs, against the heaviest bigram
_TOPIC_WORDS = 10


class Worth:
    def __init__(self, concepts: Concepts, model: Model, update: float = 0) -> None:
        self.standing = model.standing(concepts)
        bigram_weights = model.bigram_weights(concepts, self.standing)
        words, bigrams = concepts.words, concepts.bigrams
        self.concepts = concepts
        self._is_content = concepts.stop_share < 0.5
        heaviest = bigram_weights.max(initial=0) or 1
        word_weights = _WORD_SHARE * heaviest * words.document_share * self._is_content
        weights = np.concatenate([word_weights, bigram_weights])
        earlier_share = np.concatenate([words.earlier_share, bigrams.earlier_share])
        weights /= 1 + update * np.sqrt(earlier_share)
        self.keys = np.concatenate([words.keys, bigrams.keys])
        self.weights = np.round(_SCALE * weights / (weights.max() or 1)).astype(int)
        self.whole = max(1, int(self.weights.sum()))

    def _pairs(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """A text and a concept for each occurrence of one that weighs something."""
        words = self.concepts.pool.lexicon.encode(texts)
        keys = np.concatenate([words.ids, words.bigrams])
        owners = np.concatenate([words.owner, words.owner[words.bigram_starts]])
        concept = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        weighs = (self.keys[concept] == keys) & (self.weights[concept] > 0)
        return owners[weighs], concept[weighs]

    def totals(self, texts: Sequence[str]) -> np.ndarray:
        text, concept, _ = pair_counts(*self._pairs(texts))
        return np.bincount(text, self.weights[concept], len(texts))

    @cached_property
    def of_sentences(self) -> np.ndarray:
        """As `totals`, for the pool's own sentences, whose concepts need no looking up."""
        words, bigrams = self.concepts.words, self.concepts.bigrams
        sentence, concept, _ = pair_counts(
            np.concatenate([words.sentence, bigrams.sentence]),
            np.concatenate([words.unit, len(words) + bigrams.unit]),
        )
        return np.bincount(sentence, self.weights[concept], len(self.concepts.pool))

    def held(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Text × concept, with 1 where the text holds it, and the weight of each of those."""
        text, concept = self._pairs(texts)
        is_held = np.bincount(concept, minlength=len(self.weights)) > 0
        holds = np.zeros((len(texts), is_held.sum()), np.float32)
        holds[text, is_held.cumsum()[concept] - 1] = 1
        return holds, self.weights[is_held].astype(np.float32)

    @cached_property
    def on_topic(self) -> np.ndarray:
        """For each sentence, how much it has of the set's commonest content words; 1 at best."""
        words, sentences = self.concepts.words, len(self.concepts.pool)
        frequency = words.document_share * np.log(words.count) * self._is_content
        least = np.sort(frequency)[-_TOPIC_WORDS:][0]
        is_common = frequency[words.unit] >= least
        sentence, word, _ = pair_counts(words.sentence[is_common], words.unit[is_common])
        totals = np.bincount(sentence, frequency[word], sentences)
        return (totals / totals.max()).round(6) if totals.any() else np.ones(sentences)


def by_promise(totals: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """The texts that give the most for their length first. Very short ones are held back a bit."""
    return np.argsort(-totals / (costs + 0.5 * costs.mean()), kind="stable")
