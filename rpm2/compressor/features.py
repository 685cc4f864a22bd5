"""What the network and the models see of words and cuts, as named features."""

from bisect import bisect

from rpm2.compressor.syntax import Parse

_SIZES = (2, 3, 4, 6, 9, 14, 22, 32, 45)


def word_features(parse: Parse) -> list[list[str]]:
    phrase_ends = [end - 1 for _, end in parse.spans]
    quoted = {i for quote in parse.quotes for i in range(*quote)}
    return [
        [
            f"form {form}",
            f"ending {form[-3:]}",
            f"shape {word.text[0].isupper()} {form[0].isdigit()} {i in quoted}",
            f"tag {parse.tags[i]} {word.morph}",
            f"role {word.dep}",
            f"head {parse.tags[word.head]} {word.head > i} {bisect(_SIZES, abs(word.head - i))}",
            f"depth {parse.depths[i]} {phrase_ends.count(i)}",
        ]
        for i, (word, form) in enumerate(zip(parse.words, parse.forms, strict=False))
    ]


def cut_features(parse: Parse, start: int, end: int, top: int) -> list[str]:
    """`top` is the cut's main word, whose phrase the cut may fall short of or go past."""
    first, last = parse.spans[top]
    return [
        f"fit {parse.words[top].dep} {first < start} {first > start} {last < end} {last > end}",
        f"size {bisect(_SIZES, end - start)} {True in parse.finite[start:end]}",
    ]
