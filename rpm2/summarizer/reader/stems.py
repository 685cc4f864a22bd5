"""Which words some sentences share with each other, and with the text that was around them."""

from collections.abc import Callable

import numpy as np

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.pool import Pool, distinct, look_up
from rpm2.summarizer.reader.tokens import Tokens

Meanings = Callable[[np.ndarray], np.ndarray]  # vectors of length 1, by their rows
_ALIKE_FROM = 0.3  # the cosine of two words' vectors; below it, they are unrelated


class Stems:
    """The distinct stems of the tokens. `indices` has each sentence's source in the pool."""

    def __init__(self, tokens: Tokens, indices: np.ndarray, concepts: Concepts) -> None:
        self._tokens, self._indices, self._pool = tokens, indices, concepts.pool
        self._words = concepts.words
        hashes, self._of_token = distinct(tokens.stem)
        # The pool's words have stems too. They are counted from 1, since 0 stands for any other.
        numbers = look_up(hashes, np.arange(1, len(hashes) + 1), concepts.word_hashes)
        self._of_pool = numbers[concepts.words.unit]
        self._size = size = len(hashes) + 1
        self._count = np.bincount(self._of_pool, minlength=size)[1:]
        self._document_share = np.bincount(numbers, concepts.words.document_share, size)[1:]
        self._holds = np.zeros((len(indices), len(hashes)), np.float32)
        self._holds[tokens.owner, self._of_token] = 1
        self._neighbours, exists = _neighbours(concepts.pool, indices)
        self._around = self._held_by(self._neighbours) * exists[..., None]

    def _held_by(self, sentences: np.ndarray) -> np.ndarray:
        row = _rows(sentences.ravel(), len(self._pool))
        holds = np.zeros((sentences.size + 1, self._size), np.float32)
        holds[row[self._pool.words.owner], self._of_pool] = 1
        return holds[row[sentences], 1:]

    def places_in_story(self) -> list[np.ndarray]:
        """For each token: how common it is in the set, and where its article has used it."""
        owner, stem = self._tokens.owner, self._of_token
        signs = [
            np.log1p(self._count)[stem],
            self._document_share[stem],
            self._was_used(),
            *self._around[:, owner, stem],
        ]
        return [sign * self._tokens.is_content for sign in signs]

    def _was_used(self) -> np.ndarray:
        pool, sentence_of_word = self._pool, self._pool.words.owner
        row = _rows(pool.document[self._indices], len(pool.documents))[pool.document]
        first_use = np.full((len(self._indices) + 1, self._size), len(pool))
        np.minimum.at(first_use, (row[sentence_of_word], self._of_pool), sentence_of_word)
        index = self._indices[self._tokens.owner]
        return first_use[row[index], self._of_token + 1] < index

    def overlaps(self) -> list[np.ndarray]:
        """How much each of two sentences tells of the other, with rare words counting most.

        Then how much the first tells of what was around the second.
        """
        pool, words, tokens = self._pool, self._words, self._tokens
        rarity = np.log1p(len(pool) / np.maximum(self._count, 1), dtype=np.float32)
        content = np.zeros_like(self._holds)
        content[tokens.owner[tokens.is_content], self._of_token[tokens.is_content]] = 1
        shared = (content * rarity) @ np.array([content, *self._around], np.float32).mT
        of_words = np.log1p(len(pool) / words.count)[words.unit] * pool.words.content
        of_sentences = np.bincount(pool.words.owner, of_words, len(pool))
        totals = np.array([content @ rarity, *of_sentences[self._neighbours]], np.float32)
        shares = np.sqrt(shared / np.maximum(totals, 1)[:, None])
        return [shares[0].T, *shares]

    def matches(self, meanings: Meanings) -> np.ndarray:
        """Kind × sentence × token: it has the same stem, a like word, the same two stems."""
        tokens, stem = self._tokens, self._of_token
        matches = np.zeros((3, len(self._holds), len(stem)), np.float32)
        same, alike, same_pair = matches
        same[:] = self._holds[:, stem] * tokens.is_content

        content = tokens.is_content.nonzero()[0]
        rows, word = distinct(tokens.vector[content])
        vectors = meanings(rows)
        cosines = np.zeros((len(stem), len(rows)), np.float32)
        cosines[content] = (vectors @ vectors.T)[word]
        best = np.maximum.reduceat(cosines, tokens.starts)[:, word]
        alike[:, content] = (best - _ALIKE_FROM) / (1 - _ALIKE_FROM)
        np.maximum(alike, same, out=alike)

        pairs, pair = distinct(stem[:-1] * self._size + stem[1:])
        holds_pair = np.zeros((len(same), len(pairs)), np.float32)
        holds_pair[tokens.owner[1:], pair] = 1
        same_pair[:, 1:] = holds_pair[:, pair]
        same_pair[:, tokens.starts] = 0
        return matches


def _neighbours(pool: Pool, indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's headline, its lead and the sentence before it, and whether it has each."""
    first = pool.first_of_document[indices]
    lead = np.maximum.accumulate(pool.leading * np.arange(len(pool)))[indices]
    neighbours = np.array([first, lead, indices - 1])
    exists = (neighbours >= first) & (neighbours < indices)
    exists[0] &= pool.role[first] == "headline"
    return neighbours, exists


def _rows(wanted: np.ndarray, count: int) -> np.ndarray:
    """A row of a table for each of `count` things. Those that are not wanted share row 0."""
    rows = np.zeros(count, int)
    rows[wanted] = np.arange(1, len(wanted) + 1)
    return rows
