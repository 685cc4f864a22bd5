"""What the networks see of a bigram and of its two words, by name."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rpm2.summarizer.concepts import Concepts, Units
from rpm2.summarizer.pool import CAPITAL, PAUSE

_WINDOW = 8  # words around a bigram


def _place_in_sentence(concepts: Concepts, units: Units) -> np.ndarray:
    words = concepts.pool.words
    along = (units.places - words.starts[units.sentence]) / words.sizes[units.sentence]
    return units.mean(along)


def _first_place(concepts: Concepts, units: Units) -> np.ndarray:
    """How many words of the body come before its earliest occurrence in any document."""
    pool = concepts.pool
    body_sizes = pool.words.sizes * pool.body
    before = np.cumsum(body_sizes) - body_sizes
    sentence_start = before - before[pool.first_of_document]
    offsets = sentence_start[units.sentence] + units.places - pool.words.starts[units.sentence]
    earliest = np.full(len(units), offsets.max(initial=0))
    np.minimum.at(earliest, units.unit, offsets)
    return np.log(10 + earliest)


def _progress(concepts: Concepts) -> np.ndarray:
    """How far through its document each sentence is, from 0 to 1."""
    pool = concepts.pool
    return pool.position / np.bincount(pool.document)[pool.document]


def _sentence_topicality(concepts: Concepts, bigrams: Units) -> np.ndarray:
    words = concepts.pool.words
    totals = np.bincount(words.owner, concepts.topicality, len(words.sizes))
    return bigrams.mean(totals[bigrams.sentence] / words.sizes[bigrams.sentence])


def _nearby_topicality(concepts: Concepts, bigrams: Units) -> np.ndarray:
    sums = np.convolve(concepts.topicality, np.ones(_WINDOW))
    return bigrams.mean(sums[bigrams.places + _WINDOW // 2])


def _neighbour_count(concepts: Concepts, bigrams: Units, step: int) -> np.ndarray:
    """How frequent the bigram is that starts one word before or after."""
    by_place = np.zeros(len(concepts.pool.words.ids) + 1)  # the spare entry is also that of -1
    by_place[bigrams.places] = np.log(bigrams.count)[bigrams.unit]
    return bigrams.mean(by_place[bigrams.places + step])


Feature = Callable[[Concepts, Units], np.ndarray]

_OF_BOTH: dict[str, Feature] = {
    "document_share": lambda c, u: u.document_share,
    "documents": lambda c, u: np.log(u.document_share * len(c.pool.documents)),
    "count": lambda c, u: np.log(u.count),
    "early": lambda c, u: np.sqrt(u.spread(c.earliness)),
    "first_place": _first_place,
    "in_leads": lambda c, u: np.sqrt(u.spread(c.pool.leading)),
    "in_headlines": lambda c, u: np.sqrt(u.spread(c.pool.role == "headline")),
    "central": lambda c, u: np.sqrt(u.spread(c.centrality)),
    "unquoted": lambda c, u: np.sqrt(u.spread(1 - c.quoted)),
    "quoted": lambda c, u: u.mean(c.quoted[u.sentence]),
    "place_in_sentence": _place_in_sentence,
    "before_a_pause": lambda c, u: u.mean(c.pool.words.flags[u.places] & PAUSE > 0),
    "earlier_share": lambda c, u: np.sqrt(u.earlier_share),
    "is_known": lambda c, u: u.earlier_share > 0,
}
WORD_FEATURES: dict[str, Feature] = _OF_BOTH | {
    "is_stop_word": lambda c, u: c.stop_share,
    "capitalized": lambda c, u: u.mean(c.pool.words.flags & CAPITAL > 0),
    "length": lambda c, u: np.log(np.maximum(list(map(len, c.stems)), 1)),
    "is_number": lambda c, u: np.array(list(map(str.isdigit, c.stems))),
}
BIGRAM_FEATURES: dict[str, Feature] = _OF_BOTH | {
    "sentence_centrality": lambda c, u: u.mean(c.centrality[u.sentence]),
    "sentence_earliness": lambda c, u: u.mean(c.earliness[u.sentence]),
    "sentence_progress": lambda c, u: u.mean(_progress(c)[u.sentence]),
    "sentence_weekday": lambda c, u: u.mean(c.names_a_weekday[u.sentence]),
    "sentence_topicality": _sentence_topicality,
    "sentence_length": lambda c, u: u.mean(np.log(c.pool.words.sizes[u.sentence])),
    "nearby_topicality": _nearby_topicality,
    "count_of_previous": lambda c, u: _neighbour_count(c, u, -1),
    "count_of_next": lambda c, u: _neighbour_count(c, u, 1),
    "share_of_first_word": lambda c, u: u.count / c.words.count[c.bigram_words[0]],
    "share_of_second_word": lambda c, u: u.count / c.words.count[c.bigram_words[1]],
    "words_in_set": lambda c, u: np.full(len(u), np.log1p(len(c.pool.words.ids)).clip(4, 9)),
    "set_size": lambda c, u: np.full(len(u), np.log(min(len(c.pool.documents), 10))),
    "is_update": lambda c, u: np.full(len(u), c.is_update),
}
STANDING_FEATURES: dict[str, Callable[[Units, np.ndarray], np.ndarray]] = {
    "sentence_standing": lambda u, odds: u.mean(odds[u.sentence]),
    "in_sentences_that_stand": lambda u, odds: np.sqrt(u.spread(1 / (1 + np.exp(-odds)))),
}
# Learned for each common word and bigram: how many topics hold it, and how much more than its
# frequency summaries keep it.
PRIORS = ("topic_share", "kept_ratio")
FEATURE_NAMES = frozenset([*WORD_FEATURES, *BIGRAM_FEATURES, *STANDING_FEATURES])
# In one article, the others are constant or foretell nothing more, and they take time.
ARTICLE_FEATURES = frozenset(
    [
        *("count", "early", "first_place", "in_headlines", "quoted", "before_a_pause"),
        *("is_stop_word", "capitalized", "sentence_topicality", "nearby_topicality"),
        *("sentence_length", "share_of_first_word", "share_of_second_word", "words_in_set"),
        *STANDING_FEATURES,
    ]
)


def input_names(features: frozenset[str]) -> list[str]:
    """The inputs of a network that sees those features, in order."""
    of_bigram = [name for name in (*BIGRAM_FEATURES, *STANDING_FEATURES) if name in features]
    of_word = [name for name in WORD_FEATURES if name in features]
    parts = {"bigram": of_bigram, "first_word": of_word, "second_word": of_word}
    return [f"{part}.{name}" for part, names in parts.items() for name in (*names, *PRIORS)]


@dataclass(frozen=True)
class Features:
    """A row for each word and for each bigram of a set."""

    concepts: Concepts
    names: frozenset[str]
    words: np.ndarray
    bigrams: np.ndarray

    @classmethod
    def of(cls, concepts: Concepts, standing: np.ndarray, names: frozenset[str]) -> "Features":
        """`standing` has each sentence's log odds of being understood alone."""

        def named(
            features: dict[str, Callable[..., np.ndarray]], *given: object
        ) -> list[np.ndarray]:
            return [feature(*given) for name, feature in features.items() if name in names]

        words = named(WORD_FEATURES, concepts, concepts.words)
        bigrams = named(BIGRAM_FEATURES, concepts, concepts.bigrams)
        bigrams += named(STANDING_FEATURES, concepts.bigrams, standing)
        return cls(concepts, names, np.array(words, np.float32).T, np.array(bigrams, np.float32).T)

    def inputs(self, word_priors: np.ndarray, bigram_priors: np.ndarray) -> np.ndarray:
        """A row for each bigram, in the order of `input_names`."""
        words = np.hstack([self.words, word_priors])
        first, second = self.concepts.bigram_words
        return np.hstack([self.bigrams, bigram_priors, words[first], words[second]])
