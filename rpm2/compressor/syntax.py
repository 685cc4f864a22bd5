"""A parsed sentence: its words, their phrases, and what marks enclose."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rpm2.compressor import lexicon
from rpm2.text.normalize import plain_marks

Span = tuple[int, int]  # token offsets, the end left out
_OUTSIDE = 999  # the depth of punctuation, which is in no phrase


class Word(NamedTuple):
    text: str
    space: bool  # a blank follows
    pos: str
    dep: str
    head: int
    morph: str


class Parse:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        # Each list ends in an empty item, which stands for both edges of the sentence.
        self.forms = [plain_marks(word.text).lower() for word in words] + [""]
        self.tags = [_tag(word) for word in words] + [""]
        self.finite = [_is_finite(word) for word in words] + [False]
        self.children: list[list[int]] = [[] for _ in words]
        for i, word in enumerate(words):
            if word.head != i and self.tags[i] != "PUNCT":
                self.children[word.head].append(i)
        self.spans = [(i, i + 1) for i in range(len(words))]  # of the phrase that each word heads
        self.depths = [_OUTSIDE] * len(words)
        for i, word in enumerate(words):
            if word.head == i:
                self._measure_phrase(i, depth=0)
        self.quotes = self._enclosed("«“", "»”")
        self.brackets = self._enclosed("([", ")]") + self._between_dashes()

    def __len__(self) -> int:
        return len(self.words)

    def has(self, pattern: re.Pattern[str], start: int, end: int) -> bool:
        return bool(pattern.search(" ".join(self.forms[start:end])))

    def segment_start(self, i: int) -> int:
        """The first word after the last comma or stop before `i`."""
        while self.forms[i - 1] != "," and self.forms[i - 1] not in lexicon.STOPS:
            i -= 1
        return i

    def main_word(self, start: int, end: int) -> int:
        """The word of a stretch that is highest in the parse."""
        return self.depths.index(min(self.depths[start:end]), start)

    def main_verb(self, tokens: Sequence[int]) -> int | None:
        """The first finite verb that no subordinate clause claims."""
        awaited = 0
        for i in tokens:
            awaited += (self.forms[i] in lexicon.SUBORDINATORS) - self.finite[i]
            if awaited < 0:
                return i
        return None

    def verb_at(self, i: int) -> int | None:
        """The finite verb of a verb group that starts here, such as `ne l'a`."""
        while self.forms[i] in lexicon.CLITICS or self.forms[i] in lexicon.OPENING_QUOTES:
            i += 1
        return i if self.finite[i] else None

    def is_reporting_verb(self, i: int) -> bool:
        """`…, a dit le maire`. After a quotation, the parser takes many verbs for nouns."""
        follows_quotation = any(end == i - 1 for _, end in self.quotes)
        is_mistagged = follows_quotation and self.tags[i] in ("NOUN", "ADJ", "PROPN", "VERB")
        is_verb = self.verb_at(i) is not None or (is_mistagged and self.forms[i].endswith("e"))
        return is_verb and self.forms[i - 1] == ","

    def _measure_phrase(self, head: int, depth: int) -> Span:
        parts = [self._measure_phrase(child, depth + 1) for child in self.children[head]]
        starts, ends = zip(self.spans[head], *parts, strict=True)
        self.spans[head], self.depths[head] = (min(starts), max(ends)), depth
        return self.spans[head]

    def _between_dashes(self) -> list[Span]:
        dashes = [i for i, form in enumerate(self.forms) if i and form in lexicon.DASHES]
        loose = [i for i in dashes if self.words[i - 1].space or self.words[i].space]
        return [(loose[0], loose[1] + 1)] if len(loose) == 2 else []

    def _enclosed(self, openers: str, closers: str) -> list[Span]:
        """The stretches between paired marks. One mark alone runs to the sentence's edge."""
        spans: list[Span] = []
        opened: list[int] = []
        for i, form in enumerate(self.forms):
            if '"' in form and "«" in openers:
                glued = i > 0 and not self.words[i - 1].space and self.forms[i - 1][-1] not in "'(:"
                closes = glued or (bool(opened) and '"' in self.forms[opened[-1]])
                form = closers if closes else openers
            if not set(form).isdisjoint(openers):
                opened.append(i)
            if not set(form).isdisjoint(closers):
                spans.append((opened.pop() if opened else 0, i + 1))
        return spans + [(i, len(self)) for i in opened]


def _tag(word: Word) -> str:
    """Punctuation is told by its form, because models mistag it."""
    if word.text in ("%", "€", "$"):
        return "NOUN"
    if not any(map(str.isalnum, word.text)):
        return "PUNCT"
    return "X" if word.pos == "PUNCT" else word.pos


def _is_finite(word: Word) -> bool:
    return "VerbForm=Fin" in word.morph or word.text in lexicon.AUXILIARIES
