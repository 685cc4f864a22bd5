"""Each sentence of a set as it would stand in a summary."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest

from rpm2.summarizer.editing import context, links
from rpm2.summarizer.editing.dates import edit_dates
from rpm2.summarizer.editing.headings import standfirst_as_a_sentence, without_heading
from rpm2.summarizer.editing.people import People, Person
from rpm2.summarizer.editing.shorten import shorter_versions
from rpm2.summarizer.editing.wording import wording
from rpm2.summarizer.pool import Pool

_OPENING_QUOTE = re.compile(r'(?<![\w?!])"\w')  # not the end of a heading that is glued
_LONGEST_QUOTATION = 8  # sentences
_STANDFIRST_SENTENCES = 3
_VERSIONS_TRIED = 4


@dataclass(frozen=True)
class Draft:
    text: str  # names are edited later, since they depend on the sentences before
    points_back: bool  # by its words, whether or not a sentence comes before it
    leans: bool  # it can only follow the sentence before it
    is_sound: bool  # a whole statement, with no relative date left
    is_shortened: bool = False


class Editor:
    def __init__(self, pool: Pool, verbatim: bool = False) -> None:
        self.pool = pool
        self.verbatim = verbatim
        self.words = wording(pool.lexicon.lang)
        self._drafts: dict[int, Draft] = {}

    @cached_property
    def people(self) -> People:
        return People(self.pool.texts, self.pool.document.tolist(), self.words)

    def named(self, text: str, index: int, known: frozenset[Person], roles: bool = True) -> str:
        if self.verbatim:
            return text
        return self.people.named(text, int(self.pool.document[index]), known, roles)

    def draft(self, index: int) -> Draft:
        if index not in self._drafts:
            self._drafts[index] = self._draft(index)
        return self._drafts[index]

    def _draft(self, index: int) -> Draft:
        text, words = self.pool.texts[index], self.words
        if self._is_inside_a_quotation(index):
            return Draft(text, points_back=False, leans=False, is_sound=False)
        if self.verbatim:
            return self._edited(text, index)
        text = without_heading(text, words)
        if self.pool.depth[index] < _STANDFIRST_SENTENCES:
            text = text.lstrip("-–—• ")  # an article's first lines may be set off by a dash
        if self.pool.leading[index]:
            text = standfirst_as_a_sentence(text, words)
        whole = self._edited(text, index)
        if whole.is_sound or not context.is_whole(text, words):
            return whole
        # A date that can be neither real nor gone may be in a part that the sentence can lose.
        for version in nlargest(_VERSIONS_TRIED, shorter_versions(text, words), key=len):
            if (shorter := self._edited(version, index)).is_sound:
                return replace(shorter, is_shortened=True)
        return whole

    def _edited(self, text: str, index: int) -> Draft:
        words, is_stuck, alone = self.words, False, text
        if not self.verbatim:
            text, is_stuck = edit_dates(text, self.pool.date(index), words)
            alone = links.without_connectives(text, words)
            alone = links.without_tag(alone, self._speaker(index, alone), words)
            alone = self.people.with_subjects_name(alone, int(self.pool.document[index]))
        points_back = context.leans_back(alone, words)
        leans = points_back and self.pool.previous(index) is not None
        # After the sentence that it leans on, a connective is in its place.
        text = links.without_tag(text, None, words) if leans and not self.verbatim else alone
        return Draft(text, points_back, leans, context.is_whole(text, words) and not is_stuck)

    def _is_inside_a_quotation(self, index: int) -> bool:
        """A quotation of several sentences leaves no mark on those in its middle."""
        earlier = self.pool.paragraph_before(index, _LONGEST_QUOTATION)
        before = " ".join(map(self.pool.texts.__getitem__, earlier))
        if before.rfind("«") > before.rfind("»") or before.rfind("“") > before.rfind("”"):
            return True
        last = before.rfind('"')
        return last >= 0 and bool(_OPENING_QUOTE.match(before, last))

    def _speaker(self, index: int, text: str) -> str | None:
        """Whom "a-t-il ajouté" stands for, if the sentences before leave no doubt."""
        earlier: int | None = index
        while earlier is not None and links.has_pronoun_tag(text, self.words):
            earlier = self.pool.previous(earlier)
            text = "" if earlier is None else self.pool.texts[earlier]
        if earlier == index:
            return None
        speaker = self.people.speaker(links.without_connectives(text, self.words))
        return speaker.name if speaker else None
