"""A parsed sentence, and the questions that the rules ask of it.

A small parser errs often, so each answer rests on the words' surface too.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rpm2.compressor import lexicon
from rpm2.text.normalize import plain_marks

Span = tuple[int, int]  # token offsets, the end left out
_BEFORE_NOUN = lexicon.set_of("un une du des au aux de à cet cette ces son sa ses")
STOPS = "; : . ! ? … ..."
_PARTICIPLE_ENDINGS = tuple(
    stem + ending
    for stem in ("é", "i", "u", "û", "is", "it", "int", "rt", "ant")
    for ending in ("", "e", "s", "es")
)


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    space: bool  # a blank follows
    pos: str
    dep: str
    head: int
    morph: str


class Parse:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.forms = [plain_marks(word.text).lower() for word in words]
        pieces = [form + " " * word.space for form, word in zip(self.forms, words, strict=True)]
        self._text = "".join(pieces)
        self._starts = [0, *accumulate(map(len, pieces))]
        self.quotes = self._quotes()
        self.brackets = self._brackets()
        hidden = {i for a, b in self.quotes + self.brackets for i in range(a, b)}
        self.bare = [i not in hidden for i in range(len(words))]

    def __len__(self) -> int:
        return len(self.words)

    def form(self, i: int) -> str:
        return self.forms[i] if 0 <= i < len(self) else ""

    def pos(self, i: int) -> str:
        if not any(map(str.isalnum, self.form(i))):
            return "NOUN" if self.form(i) in ("%", "€", "$") else "PUNCT"
        # The tagger often takes `a résumé` for a noun.
        if self.form(i - 1) in ("a", "ont", "avait", "avaient") and self.form(i).endswith("é"):
            return "VERB"
        return self.words[i].pos

    def say(self, start: int, end: int) -> str:
        return self._text[self._starts[max(start, 0)] : self._starts[min(end, len(self))]].strip()

    def has(self, pattern: re.Pattern[str], start: int, end: int, but: Span | None = None) -> bool:
        if but:
            return self.has(pattern, start, but[0]) or self.has(pattern, but[1], end)
        return bool(pattern.search(self.say(start, end)))

    def opens(self, pattern: re.Pattern[str], start: int) -> bool:
        return 0 <= start < len(self) and bool(pattern.match(self._text, self._starts[start]))

    def find(self, pattern: re.Pattern[str], start: int, end: int) -> Iterator[Span]:
        """The matches that are whole tokens, outside quotations and brackets."""
        firsts = {self._starts[i]: i for i in range(start, end)}
        lasts = {self._starts[i] + len(self.forms[i]): i for i in range(start, end)}
        for match in pattern.finditer(self._text, self._starts[start], self._starts[end]):
            if match.start() in firsts and match.end() in lasts:
                a, b = firsts[match.start()], lasts[match.end()] + 1
                if all(self.bare[a:b]):
                    yield a, b

    def split(self, marks: str, start: int, end: int) -> list[Span]:
        """The stretches between marks that stand outside quotations and brackets."""
        at = [i for i in range(start, end) if self.bare[i] and self.forms[i] in marks.split()]
        return [(a + 1, b) for a, b in pairwise([start - 1, *at, end])]

    def is_name(self, i: int) -> bool:
        return 0 <= i < len(self) and self.words[i].text[0].isupper()

    def is_forename(self, i: int) -> bool:
        return self.is_name(i) and self.words[i].text.split("-")[0] in lexicon.FORENAMES

    def name_end(self, i: int) -> int:
        while self.is_name(i) or (self.form(i) in lexicon.PARTICLES and self.is_name(i + 1)):
            i += 1
        return i

    def is_finite(self, i: int) -> bool:
        # Missing one of these would delete who said what.
        if self.form(i - 1) in (",", '"', "»", "”") and lexicon.SPEECH.fullmatch(self.form(i)):
            return not self.form(i).endswith(("é", "u", "i"))
        if self.form(i) in lexicon.AUXILIARIES:
            return self.form(i - 1) != "l'" or self.pos(i) in ("AUX", "VERB")
        return (
            self.pos(i) in ("VERB", "AUX")
            and "VerbForm=Fin" in self.words[i].morph
            and not self.form(i).endswith(("é", "ée", "és", "ées", "u", "ant"))
            and self.form(i - 1) not in _BEFORE_NOUN
            and self.form(i - 1) not in lexicon.AUXILIARIES
            and not (i and self.is_name(i))
            and self.form(i) != "nuit"
        )

    def is_participle(self, i: int) -> bool:
        if not self.form(i).endswith(_PARTICIPLE_ENDINGS):
            return False
        if self.is_finite(i) or self.pos(i) not in ("VERB", "AUX", "ADJ"):
            return False
        if self.form(i).endswith("u") and self.pos(i) == "VERB":
            return True
        return "VerbForm=Part" in self.words[i].morph or self.form(i).endswith(
            ("é", "ée", "és", "ées")
        )

    def verb_at(self, i: int) -> int | None:
        """The finite verb of a verb group that starts here."""
        start = i
        while self.form(i) in lexicon.CLITICS or (
            self.form(i) in ("le", "la", "l'", "les", "leur", "en") and self.is_finite(i + 1)
        ):
            i += 1
        return i if self.is_finite(i) or self.form(start) in ("ne", "n'") else None

    def clause_end(self, verb: int, end: int) -> int:
        """Where the clause of this verb gives way to another, or to a quotation."""
        stops = lexicon.SUBORDINATORS | {","}
        return next(
            (i for i in range(verb + 3, end) if self.forms[i] in stops or not self.bare[i]), end
        )

    def clauses(self, start: int, end: int) -> tuple[list[int], int]:
        """The main verbs, and how many subordinate clauses still wait for their verb."""
        main: list[int] = []
        waiting, coordinated, seen = 0, False, False
        for i in filter(self.bare.__getitem__, range(start, end)):
            form = self.forms[i]
            if (
                form in lexicon.SUBORDINATORS
                or (
                    form in ("si", "comme")
                    and (i == start or self.pos(i) == "SCONJ")
                    and (form == "si" or self.pos(i) == "SCONJ")
                )
                or (form == "s'" and self.form(i + 1) in ("il", "ils"))
            ):
                waiting += 1
            elif self.is_finite(i):
                if waiting:
                    waiting -= 1
                elif not (coordinated and seen):
                    main.append(i)
                seen = True
            coordinated = form in lexicon.COORDINATORS or (coordinated and form in lexicon.CLITICS)
        # A subordinate clause may have its verb inside a quotation.
        if waiting == 1 and any(self.is_finite(i) and not self.bare[i] for i in range(start, end)):
            last = max(i for i in range(start, end) if self.bare[i])
            waiting -= last < end - 3
        return main, waiting

    def is_complete(self, start: int, end: int) -> bool:
        """Whether these words could end a sentence."""
        main, waiting = self.clauses(start, end)
        pieces = self.split(",", start, end)
        return bool(main) and not waiting and all(self.can_end(b - 1) for _, b in pieces[-2:])

    def can_end(self, i: int) -> bool:
        return (
            self.pos(i) not in ("ADP", "DET", "CCONJ", "SCONJ", "AUX")
            and self.form(i) not in lexicon.SUBORDINATORS | lexicon.COORDINATORS
            and self.form(i) not in lexicon.AUXILIARIES | lexicon.DASHES | {"été", "être"}
        )

    def is_leaf(self, start: int, end: int) -> bool:
        """Whether no word that stays depends on these."""
        return not any(
            start <= word.head < end and not start <= i < end and self.pos(i) != "PUNCT"
            for i, word in enumerate(self.words)
        )

    def tops(self, start: int, end: int) -> list[int]:
        """The words of a stretch that depend on nothing inside it."""
        return [
            i
            for i in range(start, end)
            if self.pos(i) != "PUNCT"
            and (self.words[i].head == i or not start <= self.words[i].head < end)
        ]

    def _quotes(self) -> list[Span]:
        """A quotation with one mark only runs to the sentence's edge."""
        spans: list[Span] = []
        opened: list[int] = []
        for i, word in enumerate(self.words):
            if not set(word.text) & set('«»“”"'):
                continue
            if '"' in word.text:
                inside = bool(opened) and '"' in self.words[opened[-1]].text
                glued = i > 0 and not self.words[i - 1].space and self.forms[i - 1][-1] not in "'(:"
                closing = inside or glued
            else:
                closing = bool(set(word.text) & set("»”"))
            if closing:
                spans.append((opened.pop() if opened else 0, i + 1))
            else:
                opened.append(i)
        return spans + [(i, len(self)) for i in opened]

    def _brackets(self) -> list[Span]:
        spans: list[Span] = []
        opened: list[int] = []
        for i, form in enumerate(self.forms):
            if set(form) & set("(["):
                opened.append(i)
            if set(form) & set(")]"):
                spans.append((opened.pop() if opened else 0, i + 1))
        return spans + [(i, len(self)) for i in opened]
