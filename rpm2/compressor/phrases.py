"""What may go: the phrases that a sentence can be grammatical without."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.syntax import Parse, Span

_OPTIONAL = ("adv", "amod", "nmod", "obl", "acl", "appos", "conj", "cc", "parataxis", "dep", "voc")
_LONGEST_TITLE = 9  # tokens


def possible_cuts(parse: Parse) -> list[Span]:
    """Stretches of tokens that start and end with a word, or with the marks around one."""
    pairs = sorted(parse.quotes + parse.brackets, reverse=True)
    trimmed = {_without_punctuation(parse, *stretch) for stretch in set(_stretches(parse))}
    cuts = {_with_whole_pairs(parse, pairs, start, end) for start, end in trimmed if start < end}
    return sorted(filter(None, cuts))


def _stretches(parse: Parse) -> Iterator[Span]:
    phrases = {
        span
        for span, word in zip(parse.spans, parse.words, strict=True)
        if word.dep.startswith(_OPTIONAL)
    }
    phrases |= {(i, i + 1) for i, tag in enumerate(parse.tags) if tag in ("ADJ", "ADV")}
    yield from phrases
    yield from (
        (start, end) for start, joint in phrases for after, end in phrases if after == joint
    )
    # Parsers often hang a word on the wrong phrase, so a phrase may also run on to a break.
    breaks = [i for i, form in enumerate(parse.forms) if form in lexicon.BREAKS]
    for start in {0, *(start for start, _ in phrases), *(i + 1 for i in breaks)}:
        later = [end for end in breaks if end > start]
        yield from ((start, end) for end in later[:2] + later[-1:])
    for i, form in enumerate(parse.forms):
        if form in ("le", "la", "l'"):
            yield from _titles(parse, i)


def _titles(parse: Parse, article: int) -> Iterator[Span]:
    """`[Le ministre de la Santé], Jean Roux, a dit`: a name can take its title's place."""
    for i in range(article + 2, min(article + _LONGEST_TITLE, len(parse))):
        if parse.words[i].text[0].isupper() and parse.tags[i - 1] not in ("ADP", "DET"):
            yield article, i


def _without_punctuation(parse: Parse, start: int, end: int) -> Span:
    while start < end and parse.tags[start] == "PUNCT":
        start += 1
    while start < end and parse.tags[end - 1] == "PUNCT":
        end -= 1
    return start, end


def _with_whole_pairs(parse: Parse, pairs: list[Span], start: int, end: int) -> Span | None:
    """A quotation or a parenthesis stays word for word, or goes whole, with its marks."""
    for opening, closing in pairs:
        if opening < end and start < closing:
            is_closed = parse.tags[opening] == parse.tags[closing - 1] == "PUNCT"
            if not is_closed or {*parse.tags[opening:start], *parse.tags[end:closing]} - {"PUNCT"}:
                return None
            start, end = min(start, opening), max(end, closing)
    return start, end
