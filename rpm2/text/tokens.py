"""spaCy's tokens, made blind to apostrophe style and to the case of compounds."""

from collections.abc import Callable, Iterable
from functools import cache

from rpm2.errors import UsageError
from rpm2.text.normalize import plain_marks


def tokenize(texts: Iterable[str], lang: str = "fr", tokenized: bool = False) -> list[list[str]]:
    """The tokens of each clean text. With `tokenized`, blanks are the only boundaries."""
    if tokenized:
        return [text.split() for text in texts]
    cut = cache(_chunk_cutter(lang))  # most chunks come back many times
    return [[token for chunk in text.split() for token in cut(chunk)] for text in texts]


def spaces_after(text: str, tokens: Iterable[str]) -> list[bool]:
    """Whether a blank follows each token of a clean text."""
    spaces, offset = [], 0
    for token in tokens:
        offset += len(token)
        spaces.append(text.startswith(" ", offset))
        offset += spaces[-1]
    return spaces


@cache
def _chunk_cutter(lang: str) -> Callable[[str], list[str]]:
    import spacy  # takes seconds, and tokenised input does not need it

    try:
        tokenizer = spacy.blank(lang).tokenizer
    except ImportError:
        raise UsageError(f"spaCy has no tokeniser for {lang!r}; try --tokenized") from None

    def cut(chunk: str) -> list[str]:
        if chunk.isalpha() and lang == "fr":
            return [chunk]
        form = plain_marks(chunk)
        # Without this, a compound that a deletion moves to the front could be cut another way.
        if ("-" in form or "'" in form) and "." not in form[:-1] and len(form.lower()) == len(form):
            form = form.lower()
        return [chunk[token.idx : token.idx + len(token)] for token in tokenizer(form)]

    return cut
