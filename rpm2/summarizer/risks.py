"""How likely a sentence is to read badly out of its article, from signs in its words and place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log, log1p
from typing import NamedTuple

import numpy as np

from rpm2.summarizer.editing import context
from rpm2.summarizer.editing.editor import Editor, Need
from rpm2.summarizer.editing.splice import QUOTED, frame, has_verb, lower_frame, tokens
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.pool import CAPITAL
from rpm2.summarizer.verdicts import chances, odds_from_words
from rpm2.summarizer.worth import Worth
from rpm2.text.normalize import plain_marks

_SHORT = 13  # words
_SUBJECT = r"(?:^|, )(?i:<definite_articles>) ?(?<=[ '])(\w[\w'-]*(?: [\w'-]+){0,3})"


class Risks(NamedTuple):
    """The chance of each verdict. Each implies the one before."""

    cannot_open: float  # the reader must first be told what the story is
    hangs: float  # it needs some particular sentence of its article
    is_broken: float  # it is a caption, a teaser, or two blocks run together


@dataclass(frozen=True)
class Setting:
    """What the sentences of one set share."""

    editor: Editor
    worth: Worth
    standing: np.ndarray

    @cached_property
    def relative_worth(self) -> np.ndarray:
        totals = self.worth.of_sentences
        return totals / (totals.max(where=self.editor.pool.body, initial=0) or totals.max() or 1)

    @cached_property
    def main_name(self) -> int | None:
        """The capitalized word that the set repeats most."""
        words = self.editor.pool.words
        is_name = (words.flags & CAPITAL > 0) & words.content
        is_name[words.starts[words.sizes > 0]] = False
        return int(np.bincount(words.ids[is_name]).argmax()) if is_name.any() else None


class Extract:
    """A sentence of the pool, as edited for a summary."""

    def __init__(self, text: str, index: int, setting: Setting) -> None:
        self.text = text
        self.index = index
        self.setting = setting
        self.pool = setting.editor.pool
        self.words = setting.editor.words
        self.own = lower_frame(text)
        self.tokens = tokens(self.own)
        self.mentions = setting.editor.people.mentions(text)
        draft = setting.editor.draft(index)
        self.is_shortened = text != draft.text
        self.points_back = draft.points_back
        self.has_a_main_verb = not self.words.verb_forms or shows_a_verb(text, self.words)
        self.runs_together = context.runs_together(text, self.words)
        self.needs: list[Need] = setting.editor.needs(text, index)

    def has(self, list_name: str) -> bool:
        return self.words.has_any(list_name, self.tokens)

    def has_before_any_name(self, list_name: str) -> bool:
        """Such a pronoun may stand for someone whom the sentence never names."""
        if not self.has(list_name):
            return False
        end = self.mentions[0].start if self.mentions else len(self.own)
        pattern = self.words.pattern(rf"\b(?!<impersonal>\b)<{list_name}>\b")
        return bool(pattern.search(self.own, 0, end))

    def share_of_headline(self) -> float:
        if (headline := self.pool.headline(self.index)) is None:
            return 0
        stems = self.pool.words.stems(headline)
        return len(stems & self.pool.words.stems(self.index)) / (len(stems) or 1)

    def misses_the_main_name(self) -> bool:
        name = self.setting.main_name
        return name is not None and name not in self.pool.words.stems(self.index)

    def has_an_unnamed_subject(self) -> bool:
        """ "Le réseau social est accusé": a definite subject, with no name in it."""
        subject = self.words.pattern(_SUBJECT).search(frame(self.text))
        return subject is not None and subject[1].islower()

    def has_no_sure_verb(self) -> bool:
        """Not even in a quotation. With no list of its verbs, a language is given the benefit."""
        has_one = has_verb(plain_marks(self.text).lower(), self.words)
        return bool(self.words.verb_forms) and not has_one

    def tells_its_day(self) -> bool:
        source = tokens(self.pool.texts[self.index].lower())
        return not self.words.set("weekdays", "months").isdisjoint(source)

    def definite_share(self) -> float:
        articles = self.words.set("definite_articles", "contracted_articles")
        return sum(map(articles.__contains__, self.tokens)) / (len(self.tokens) or 1)


SIGNS: dict[str, Callable[[Extract], float]] = {
    # Its place in the story
    "standing": lambda s: s.setting.standing[s.index],
    "depth": lambda s: log1p(s.pool.depth[s.index]),
    "is_leading": lambda s: s.pool.leading[s.index],
    "on_topic": lambda s: s.setting.worth.on_topic[s.index],
    "worth": lambda s: s.setting.relative_worth[s.index],
    "has_a_headline": lambda s: s.pool.headline(s.index) is not None,
    "share_of_headline": Extract.share_of_headline,
    "documents": lambda s: log(min(len(s.pool.documents), 10)),
    "tells_its_day": Extract.tells_its_day,
    "is_background": lambda s: context.is_background(s.text, s.words),
    # What it takes for granted
    "points_back": lambda s: s.points_back,
    "subject_pronoun": lambda s: s.has_before_any_name("subject_pronouns"),
    "possessive": lambda s: s.has_before_any_name("possessives"),
    "other_pronoun": lambda s: s.has_before_any_name("stressed_pronouns"),
    "unmet_subject": lambda s: any(need.is_subject for need in s.needs),
    "vague_nouns": lambda s: sum(need.is_vague for need in s.needs),
    "role_for_a_name": lambda s: any(need.person for need in s.needs),
    "role_and_no_name": lambda s: not s.mentions and s.has("roles"),
    "names_nothing": lambda s: frame(s.text)[1:].islower(),
    "misses_the_main_name": Extract.misses_the_main_name,
    "unnamed_subject": Extract.has_an_unnamed_subject,
    "definite_share": Extract.definite_share,
    "quoted_share": lambda s: s.own.count(QUOTED) / len(s.own),
    "quotes_a_pointer": lambda s: context.quotes_a_pointer(s.text, s.words),
    # Its form
    "no_verb": lambda s: not s.has_a_main_verb,
    "no_sure_verb": Extract.has_no_sure_verb,
    "is_short": lambda s: s.text.count(" ") + 1 < _SHORT,
    "has_a_colon": lambda s: ":" in s.own,
    "opens_on_an_indefinite": lambda s: s.words.has_any("indefinite_articles", s.tokens[:1]),
    "runs_together": lambda s: s.runs_together,
}


def signs_of(extracts: Sequence[Extract]) -> np.ndarray:
    return np.array([[sign(extract) for sign in SIGNS.values()] for extract in extracts], float)


def risks_of(extracts: Sequence[Extract]) -> list[Risks]:
    signs = signs_of(extracts)
    concepts, indices = extracts[0].setting.worth.concepts, [own.index for own in extracts]
    columns = [
        chances(verdict, SIGNS, signs, odds_from_words(verdict, concepts)[indices])
        for verdict in Risks._fields
    ]
    ordered = np.maximum.accumulate(columns[::-1])[::-1]
    return [Risks(*row) for row in ordered.T.tolist()]
