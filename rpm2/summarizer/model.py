"""The shipped weights, and which of them a set may use.

There is a network for each fold of RPM2's topics, which never saw that fold, and one trained on all
the topics. All share the network for a single article, which was trained on OrangeSum.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from rpm2.errors import UsageError
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.network import Network
from rpm2.summarizer.pool import Pool, look_up
from rpm2.summarizer.standing import log_odds

FOLDER = Path(__file__).parents[1] / "data" / "summarizer"
FOLDS = range(1, 6)
ALL_TOPICS, ONE_ARTICLE, UNTRAINED = "all-topics", "one-article", "untrained"
NAMES = (ALL_TOPICS, UNTRAINED, *(f"fold-{fold}" for fold in FOLDS))
# The article network's share of a bigram's weight, by the number of documents.
_ARTICLE_SHARES = {1: 1.0, 2: 0.5, 3: 0.25}
_SHARPNESS = 1.4  # for one article, whose likeliest bigrams the network underrates
# How much of a set's long sentences must be RPM2's, for it to count as one of RPM2's sets.
_REAL_SHARE, _FEWEST_SENTENCES = 0.25, 3
_USUAL_STANDING = -0.5
_FINGERPRINT_LETTERS = 60
_NOT_LETTERS = bytes(set(range(256)) - set(range(ord("a"), ord("z") + 1)))


@dataclass(frozen=True)
class Model:
    name: str

    def update_strength(self, method: str) -> float:
        """For a ranking method: the one that did best on this model's training topics."""
        return float(_update_strengths().get(self.name, {}).get(method, 1))

    def bigram_weights(self, concepts: Concepts, standing: np.ndarray) -> np.ndarray:
        if not len(concepts.bigrams):
            return np.zeros(0)
        if self.name == UNTRAINED:
            return _document_frequency(concepts)
        article_share = _ARTICLE_SHARES.get(len(concepts.pool.documents), 0)
        shares = {ONE_ARTICLE: article_share, self.name: 1 - article_share}
        parts = [
            share * _network(name).predict(concepts, standing)
            for name, share in shares.items()
            if share
        ]
        return np.sum(parts, axis=0) ** (_SHARPNESS if article_share == 1 else 1)

    def standing(self, concepts: Concepts) -> np.ndarray:
        """The log odds that each sentence can be understood alone, from its words."""
        if self.name == UNTRAINED:
            return np.full(len(concepts.pool), _USUAL_STANDING)
        return log_odds(concepts, standing_weights())


def choose_model(pool: Pool, asked: str | None = None) -> Model:
    """The one asked for, or else one that never saw references written for these sentences."""
    if pool.lexicon.lang != "fr":
        if asked not in (None, UNTRAINED):
            raise UsageError(f"--weights {asked} is for French documents")
        return Model(UNTRAINED)
    if asked:
        return Model(asked)
    hashes, folds = _rpm2_sentences()
    own = fingerprints(pool.texts)
    votes = Counter(look_up(hashes, folds, own).tolist())
    del votes[0]  # the sentences that are not RPM2's
    least = max(_FEWEST_SENTENCES, _REAL_SHARE * len(own))
    if votes.total() < least:
        return Model(ALL_TOPICS)
    [(fold, count)] = votes.most_common(1)
    is_mixed = votes.total() - count >= least / 2
    return Model(UNTRAINED if is_mixed else f"fold-{fold}")


def fingerprints(texts: Iterable[str]) -> np.ndarray:
    """Hashes of the openings of long sentences, whatever their punctuation, case or encoding."""
    hashes = []
    for text in texts:
        letters = text[:200].encode().lower().translate(None, _NOT_LETTERS)
        if len(letters) >= _FINGERPRINT_LETTERS:
            hashes.append(zlib.crc32(letters[:_FINGERPRINT_LETTERS]))
    return np.array(hashes, int)


def _document_frequency(concepts: Concepts) -> np.ndarray:
    """As in Gillick and Favre (2009), favouring early and central sentences."""
    spread = concepts.bigrams.spread((0.5 + concepts.earliness) * np.sqrt(concepts.centrality))
    counts = concepts.words.count
    topical = np.sqrt(counts / counts.max()) * (1 - concepts.stop_share)
    first, second = concepts.bigram_words
    return spread * (0.3 + topical[first] + topical[second])


@cache
def _network(name: str) -> Network:
    return Network.load(FOLDER / f"{name}.npz")


@cache
def standing_weights() -> np.ndarray:
    with np.load(FOLDER / "standing.npz", allow_pickle=False) as stored:
        return stored["weights"].astype(float)


@cache
def _update_strengths() -> dict[str, dict[str, float]]:
    return dict(json.loads((FOLDER / "index.json").read_text())["update_strengths"])


@cache
def _rpm2_sentences() -> tuple[np.ndarray, np.ndarray]:
    """The sorted fingerprints of RPM2's sentences, and the fold of each."""
    with np.load(FOLDER / "topics.npz", allow_pickle=False) as stored:
        return stored["keys"].astype(int), stored["folds"]
