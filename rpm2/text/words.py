"""Words and stems for matching texts, with no model and no download."""

import re
from collections.abc import Callable

import Stemmer

from rpm2.errors import UsageError
from rpm2.text.normalize import clean, fold

_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """Folded runs of letters and digits. Apostrophes and hyphens separate: `l'été` is two."""
    return _WORD.findall(fold(clean(text)))


def stemmer(lang: str) -> Callable[[list[str]], list[str]]:
    """The language's Snowball stemmer, over a list of words."""
    try:
        stem_words: Callable[[list[str]], list[str]] = Stemmer.Stemmer(lang, 0).stemWords
    except KeyError:
        raise UsageError(f"no Snowball stemmer for the language {lang!r}") from None
    return stem_words
