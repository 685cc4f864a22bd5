"""Texts as *codes*: strings with one character for each token.

A code is compact, rapidfuzz compares it as it is, and numpy reads it as integers in one copy.
"""

import sys
import threading
from collections.abc import Sequence
from itertools import chain, filterfalse

from rpm2.errors import DataError
from rpm2.rouge.profiles import Profile

_SURROGATES = range(0xD800, 0xE000)
_UNKNOWN = "\x01"
_LEARNING = threading.Lock()


class Vocabulary:
    """Gives each stem a character. A chunk between blanks is normalised once, then looked up."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._stems: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._chunks: dict[str, str] = {}
        self._closed = False

    def __len__(self) -> int:
        return len(self._chunks) + len(self._words)

    def closed(self) -> "Vocabulary":
        """A vocabulary for candidates, once all the references are coded.

        Stems that no reference has cannot match, so from here on they share one character.
        """
        copy = Vocabulary(self._profile)
        copy._stems, copy._closed = self._stems, True
        return copy

    def encode(self, texts: Sequence[str]) -> list[str]:
        chunks = [text.split() for text in texts]
        self._learn(list(dict.fromkeys(chain.from_iterable(chunks))))
        return ["".join(map(self._chunks.__getitem__, text)) for text in chunks]

    def _learn(self, chunks: list[str]) -> None:
        with _LEARNING:
            if not (chunks := list(filterfalse(self._chunks.__contains__, chunks))):
                return
            words = self._profile.words(chunks)
            distinct = dict.fromkeys(chain.from_iterable(words))
            new = list(filterfalse(self._words.__contains__, distinct))
            for word, stem in zip(new, self._profile.stems(new), strict=True):
                self._words[word] = self._stems.get(stem) or self._add(stem)
            for chunk, its_words in zip(chunks, words, strict=True):
                self._chunks[chunk] = "".join(map(self._words.__getitem__, its_words))

    def _add(self, stem: str) -> str:
        if self._closed:
            return _UNKNOWN
        number = ord(_UNKNOWN) + 1 + len(self._stems)
        number += len(_SURROGATES) if number >= _SURROGATES.start else 0
        if number > sys.maxunicode:
            raise DataError("over a million distinct words in one set of references; split it")
        self._stems[stem] = chr(number)
        return self._stems[stem]
