"""A deletion, and the mended sentence that some deletions leave."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from rpm2.compressor.syntax import Parse

_ELIDING = {"de": "d'", "que": "qu'", "lorsque": "lorsqu'", "puisque": "puisqu'"}
_ELIDED = {short: full for full, short in _ELIDING.items()}
_VOWEL = re.compile("[aeiouàâéèêëîïôûœ]")


class Loss(IntEnum):
    """How much of the news a deletion takes away. Low ones are made first."""

    FILLER = 1  # connectives, adverbs, parentheses
    DETAIL = 2  # dates, titles, appositions
    ASIDE = 3  # relative and participial clauses, circumstances
    CLAUSE = 4  # a coordinated or defining clause, a purpose
    CORE = 5  # names, forenames and places


class Cut(NamedTuple):
    start: int
    end: int
    loss: Loss
    kind: str
    after: int = -1  # a comma that goes too, if the words up to it all go

    def crosses(self, other: "Cut") -> bool:
        """Whether each holds a part of the other, so that only one can be made."""
        first, second = sorted([self, other])
        return first.start < second.start < first.end < second.end or (
            first.end == second.start and "title" in (first.kind, second.kind)
        )


def kept_tokens(parse: Parse, cuts: Iterable[Cut]) -> list[int]:
    gone = {i for cut in cuts for i in (*range(cut.start, cut.end), cut.after)}
    return [i for i in range(len(parse)) if i not in gone]


def mend(parse: Parse, kept: list[int]) -> str | None:
    """The kept words with capitals, blanks and elision put right; None if a seam would show."""
    texts = [parse.words[i].text for i in kept]
    blanks = [parse.words[i].space for i in kept]
    if kept[0]:
        if parse.pos(kept[0]) == "PUNCT" and parse.bare[kept[0]]:
            return None
        first = next((n for n, text in enumerate(texts) if text[0].isalnum()), 0)
        if texts[first].islower() and parse.is_name(0):
            texts[first] = texts[first][0].upper() + texts[first][1:]
    for n in range(len(kept) - 1):
        if kept[n] + 1 == kept[n + 1]:
            continue
        left, right = parse.form(kept[n]), parse.form(kept[n + 1])
        if _clash(left, right) or (right in ",.;" and not parse.can_end(kept[n])):
            return None
        blanks[n] = parse.words[kept[n + 1] - 1].space if right[0] in ",.;:!?…" else True
        if left in _ELIDING and _VOWEL.match(right):
            curly = any("’" in word.text for word in parse.words)
            texts[n], blanks[n] = texts[n][:-1] + ("’" if curly else "'"), False
        elif left in _ELIDED and _VOWEL.match(right):
            blanks[n] = False
        elif left in _ELIDED:
            texts[n] = texts[n][:-1] + "e"
    if all(word.space for word in parse.words[:-1]):  # tokenised text stays so
        return " ".join(texts)
    return "".join(text + " " * blank for text, blank in zip(texts, blanks, strict=True)).strip()


def _clash(left: str, right: str) -> bool:
    if left == right or (left in ",;:" and right in ",;:.!?") or right[0] == "-" != right:
        return True
    if left in _ELIDING or left in _ELIDED:
        # Only a dictionary knows whether an h or a y takes elision.
        return not right[0].isalpha() or right[0] in "hy" or right in ("le", "les", "des", "du")
    if left in ("le", "la", "ce", "ne", "se", "si", "ma", "sa"):
        return bool(_VOWEL.match(right)) or right[0] == "h"
    return left.endswith("'") or left == "cet" or (left == "à" and right in ("le", "les"))
