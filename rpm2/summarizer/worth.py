"""What a text is worth to a summary: the weights of its distinct bigrams and content words."""

from functools import cached_property

import numpy as np

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.pool import Encoded, look_up, pair_counts

_SCALE = 4000  # the heaviest concept's weight
_WORD_SHARE = 0.02  # what a word of every document weighs, against the heaviest bigram
_TOPIC_WORDS = 10


class Worth:
    def __init__(self, concepts: Concepts, bigram_weights: np.ndarray, update: float) -> None:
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

    def pairs(self, texts: Encoded) -> tuple[np.ndarray, np.ndarray]:
        """The distinct (text, concept) pairs that weigh something."""
        keys = np.concatenate([texts.ids, texts.bigrams])
        owners = np.concatenate([texts.owner, texts.owner[texts.bigram_starts]])
        weighs = look_up(self.keys, self.weights, keys) > 0
        text, concept, _ = pair_counts(owners[weighs], np.searchsorted(self.keys, keys[weighs]))
        return text, concept

    def totals(self, texts: Encoded) -> np.ndarray:
        text, concept = self.pairs(texts)
        return np.bincount(text, self.weights[concept], len(texts.sizes))

    @cached_property
    def of_sentences(self) -> np.ndarray:
        """As `totals`, for the pool's own sentences, whose concepts need no looking up."""
        words, bigrams = self.concepts.words, self.concepts.bigrams
        sentence, concept, _ = pair_counts(
            np.concatenate([words.sentence, bigrams.sentence]),
            np.concatenate([words.unit, len(words) + bigrams.unit]),
        )
        return np.bincount(sentence, self.weights[concept], len(self.concepts.pool))

    def held(self, texts: Encoded) -> list[dict[int, int]]:
        """For each text, the weight of each of its concepts, by a bit that stands for the concept.

        Those that no other text holds can never be covered twice, so they go together under 0.
        """
        text, concept = self.pairs(texts)
        is_shared = np.bincount(concept)[concept] > 1
        own = np.bincount(text, self.weights[concept] * ~is_shared, len(texts.sizes)).astype(int)
        held = [{0: weight} for weight in own.tolist()]
        shared, number = np.unique(concept[is_shared], return_inverse=True)
        bits, weights = [1 << n for n in range(len(shared))], self.weights[shared].tolist()
        for holder, n in zip(text[is_shared].tolist(), number.tolist(), strict=True):
            held[holder][bits[n]] = weights[n]
        return held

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
