"""What the reader's network is told of some sentences, besides their words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rpm2.summarizer.candidates import Candidate
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import wording
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.reader.stems import Meanings, Stems
from rpm2.summarizer.reader.tokens import Tokens
from rpm2.summarizer.worth import Worth


class Signs(NamedTuple):
    """Where a matrix is by two sentences, the row is for the one that the reader meets first."""

    vector: np.ndarray  # by token, as in `Tokens`
    traits: np.ndarray
    of_tokens: np.ndarray  # token × sign
    of_sentences: np.ndarray  # sentence × sign
    of_pairs: np.ndarray  # sentence × sentence × sign
    owns: np.ndarray  # sentence × token: 1 for its own tokens, less its gap
    matches: np.ndarray  # as in `Stems`


def signs_of(
    candidates: Sequence[Candidate], tokens: Tokens, worth: Worth, meanings: Meanings
) -> Signs:
    indices = np.array([candidate.index for candidate in candidates])
    stems = Stems(tokens, indices, worth.concepts)
    owns = np.arange(len(indices))[:, None] == tokens.owner
    owns[:, tokens.starts + tokens.sizes - 1] = False
    return Signs(
        tokens.vector,
        tokens.traits,
        _columns(*_places_in_sentence(tokens), *stems.places_in_story()),
        _sentence_signs(candidates, indices, tokens, worth),
        np.stack([*stems.overlaps(), *_distances(worth.concepts.pool, indices)], -1, dtype="f"),
        owns.astype(np.float32),
        stems.matches(meanings),
    )


def overlap(signs: Signs) -> np.ndarray:
    """For each two sentences, the larger share of one's content words that the other has too."""
    shared = signs.matches[0] @ signs.owns.T
    shares = shared / np.maximum(shared.diagonal(), 1)
    return np.maximum(shares, shares.T)


def _columns(*signs: ArrayLike) -> np.ndarray:
    return np.array(signs, np.float32).T


def _places_in_sentence(tokens: Tokens) -> list[np.ndarray]:
    """How far along each token is, and the open quotes, names, verbs and commas before it."""
    place = np.arange(len(tokens.owner)) - tokens.starts[tokens.owner]
    before = tokens.counted.cumsum(axis=0) - tokens.counted
    before -= before[tokens.starts][tokens.owner]
    return [2 / (1 + place), place / tokens.sizes[tokens.owner], *np.minimum(abs(before), 2).T]


def _sentence_signs(
    candidates: Sequence[Candidate], indices: np.ndarray, tokens: Tokens, worth: Worth
) -> np.ndarray:
    pool, totals = worth.concepts.pool, worth.of_sentences
    words = wording(pool.lexicon.lang)
    best = totals.max(where=pool.body, initial=0) or totals.max() or 1
    depth, first = pool.depth[indices], pool.first_of_document[indices]
    return _columns(
        np.log1p(depth),
        depth == 0,
        depth == 1,
        pool.role[first] == "headline",
        np.full(len(indices), np.log(min(len(pool.documents), 10))),
        worth.standing[indices] / 2,
        np.sqrt(np.minimum(totals[indices] / best, 1)),
        worth.on_topic[indices],
        np.log(tokens.sizes) - 3,
        # With no list of verbs, "buses avoid the bridge" would be taken for a caption.
        [not words.verb_forms or shows_a_verb(candidate.text, words) for candidate in candidates],
        [candidate.is_shortened for candidate in candidates],
        [candidate.leans for candidate in candidates],
        [candidate.points_back for candidate in candidates],
    )


def _distances(pool: Pool, indices: np.ndarray) -> list[np.ndarray]:
    """How far the second sentence is below the first, or how many days later it was written."""
    document, depth = pool.document[indices], pool.depth[indices]
    same_document = document[:, None] == document
    down = (depth - depth[:, None]) * same_document
    days = np.array([pool.days[number] for number in document.tolist()], float)
    later = days - days[:, None]  # NaN if a date is missing
    return [same_document, down == 1, np.log1p(abs(down)), later == 0, later > 0, later > 3]
