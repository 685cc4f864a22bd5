"""Words and stems for matching texts, with no model and no download."""

import re
from collections.abc import Callable, Sequence

import regex
import Stemmer

from rpm2.errors import DataError, UsageError
from rpm2.text.normalize import clean, fold

# `re` has no class for combining marks, without which Hindi or vowelled Arabic falls to pieces.
_WORD = regex.compile(r"[[\pL\pN]--\p{Han}][[\pL\pN\pM]--\p{Han}]*|\p{Han}", regex.V1)
_PLAIN_START = re.compile("[^&0-9A-Za-z]*[0-9A-Za-z]")  # `&` may open an entity for a blank


def words(text: str) -> list[str]:
    """Folded runs of letters and digits, with their combining marks.

    Apostrophes and hyphens separate: `l'été` is two words. A Chinese character is a word.
    """
    if text.isascii() and text.isalnum():  # callers often give one plain word
        return [text.lower()]
    found: list[str] = _WORD.findall(fold(clean(text)).replace("\u200c", "").replace("\u200d", ""))
    return found


def has_words(text: str) -> bool:
    """Whether `words` would find any, without reading the whole of an ordinary text."""
    return bool(_PLAIN_START.match(text) or words(text))


def refuse_empty(texts: Sequence[str], place: Callable[[int], str], hint: str = "") -> None:
    """A reference without a word is a fault in the data. `place` names it from its position."""
    if not all(map(has_words, texts)):
        position = next(i for i, text in enumerate(texts) if not has_words(text))
        raise DataError(f"{place(position)}: empty reference (it has no word){hint}")


def stemmer(lang: str) -> Callable[[list[str]], list[str]]:
    """The language's Snowball stemmer, over a list of words."""
    try:
        stem_words: Callable[[list[str]], list[str]] = Stemmer.Stemmer(lang, 0).stemWords
    except KeyError:
        raise UsageError(f"no Snowball stemmer for the language {lang!r}") from None
    return stem_words
