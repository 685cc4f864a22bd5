"""A relative date in its sentence: the words around it, and the tense that it goes with."""

import datetime
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rpm2.summarizer.editing.splice import QUOTED, has_verb, tokens
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import Wording

Tense = Literal["past", "future", "unclear"]

TENSE_CUE = r"\b(?:(?P<unclear><unclear_cues>)|(?P<future><future_cues>)|(?P<past><past_cues>))\b"
CLAUSE_END = re.compile(r"[,.;:!?()]")
VERB_REACH = 5  # words
_AUXILIARY_BEFORE = r"\b<compound_tense> $"  # sera publié |
_WORD_BEFORE = re.compile(r"\b(?:([\w-]++)[ '])?(d'ici|c'est|c'était|\w+'|\w+) ?$")


def tense_of(own: str, words: Wording) -> Tense:
    """Of the first verb that shows one."""
    return _tense(words.pattern(TENSE_CUE).search(own))


def _tense(cue: re.Match[str] | None) -> Tense:
    if not cue or cue["unclear"]:
        return "unclear"
    return "past" if cue["past"] else "future"


@dataclass(frozen=True)
class DateInContext:
    match: re.Match[str]  # in the sentence's lower frame; `dates.py` names its groups
    written: datetime.date | None
    words: Wording

    @cached_property
    def before(self) -> str:
        return self.match.string[: self.match.start()]

    @cached_property
    def after(self) -> str:
        return self.match.string[self.match.end() :]

    @cached_property
    def words_before(self) -> tuple[str, str]:
        """The last two, each empty if a comma or the start of the sentence comes first."""
        found = _WORD_BEFORE.search(self.before[-40:])
        return (found[1] or "", found[2]) if found else ("", "")

    @cached_property
    def is_governed(self) -> bool:
        return self.words.has("date_governors", self.words_before[1])

    @cached_property
    def side(self) -> int:
        """-1 for "dernier", 1 for "prochain", else 0."""
        if self.words.pattern(r"\b<last>s?\b").search(self.match[0]):
            return -1
        return 1 if self.words.pattern(r"\b<next>s?\b").search(self.match[0]) else 0

    @cached_property
    def cue(self) -> tuple[Tense, bool]:
        """The tense of the verb that the date goes with, and whether that verb is close by."""
        if self.side:
            return "past" if self.side < 0 else "future", True
        cues = list(self.words.pattern(TENSE_CUE).finditer(self.before))
        between = self.before[cues[-1].end() if cues else 0 :]
        if between.strip() and self.follows_a_bare_participle:
            return "past", True  # un rapport publié lundi
        # "appelle à la grève mardi, a-t-il dit": the verb that it goes with is in the present.
        if not cues:
            cue = self.words.pattern(TENSE_CUE).search(self.after)
            up_to_the_cue = between + self.after[: cue.start() if cue else 0]
            has_a_present = shows_a_verb(up_to_the_cue.replace(QUOTED, ""), self.words)
            return "unclear" if has_a_present else _tense(cue), not between
        is_close = len(between.split()) <= VERB_REACH and not has_verb(between, self.words)
        return _tense(cues[-1]), is_close

    @cached_property
    def follows_a_bare_participle(self) -> bool:
        """ "un avis publié", unlike "sera publié" or "la liberté"."""
        words, close_by = self.words, self.before[-40:]
        if not words.pattern(r"\b<bare_participles> $").search(close_by):
            return False
        lead = tokens(close_by)[-2:-1]
        is_a_noun = words.has_any("before_a_noun", lead) or words.has_any("unfinished", lead)
        return not is_a_noun and not words.pattern(_AUXILIARY_BEFORE).search(close_by)
