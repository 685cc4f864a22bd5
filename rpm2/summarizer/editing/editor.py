"""Each sentence of a set as it would stand in a summary, and what it would need there."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from rpm2.summarizer.editing import context, links
from rpm2.summarizer.editing.dates import edit_dates
from rpm2.summarizer.editing.headings import without_heading
from rpm2.summarizer.editing.people import People, Person
from rpm2.summarizer.editing.splice import frame, lower_frame, tokens
from rpm2.summarizer.editing.wording import wording
from rpm2.summarizer.pool import Pool
from rpm2.text.lexicon import is_known

_SOMEONE = (
    r"\b(?:<definite_articles>|<contracted_articles>) ?(?<=[ '])"
    r"(?!<offices>\b)(?P<epithet><epithets> )?(?:<before_a_role> |ex-)?"
    r"(?P<role>(?(epithet)\w+|<roles>))\b"
)
# Someone whom `People` does not know: "le chef de gare Ngozi Okoro".
_HIS_NAME = r"(?: [\w'-]+){0,5}?,? (?<!\bde )[A-ZÀ-Ý][a-zà-ÿ-]+ [A-ZÀ-Ý][a-zà-ÿ]"
_ACRONYM = re.compile(r"(?<![(\w-])[A-Z]{2,}\b(?! \()")
_OPENING_QUOTE = re.compile(r'(?<![\w?!])"\w')  # not the end of a heading that is glued
_LOOK_BACK = 4  # sentences, for the person whom a pronoun or a description stands for
_LOOK_FAR_BACK = 20  # for a noun
_LONGEST_QUOTATION = 8  # sentences


@dataclass(frozen=True)
class Draft:
    text: str  # names are edited later, since they depend on the sentences before
    points_back: bool  # by its words, whether or not a sentence comes before it
    leans: bool  # it can only follow the sentence before it
    is_sound: bool  # a whole statement, with no relative date left


@dataclass(frozen=True)
class Need:
    """What the reader must have met: the noun itself, or one of the others."""

    noun: str
    person: Person | None = None
    is_subject: bool = False
    is_vague: bool = False  # as "le groupe" is, wherever it stands
    is_the_story: bool = False  # "l'enquête": any sentence will do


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
        is_stuck, alone = False, text
        if not self.verbatim:
            text, is_stuck = edit_dates(without_heading(text, words), self.pool.date(index), words)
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

    def facts(self, text: str) -> str:
        """The sentence less its people and its days, which different facts may share."""
        return self.words.pattern(r"\d+(?:er)? <months>(?: \d{4})?").sub(
            "", self.people.without_anyone(text)
        )

    def needs(self, text: str, index: int) -> list[Need]:
        """The definite descriptions of the sentence that point to something said before it."""
        needs = self._unnamed_people(text, index) + self._unexplained_acronyms(text)
        for found in context.descriptions(text, self.words):
            is_the_story = found.noun in self.words.set("story_nouns")
            is_vague = (
                is_the_story or found.is_person or found.noun in self.words.set("vague_nouns")
            )
            if any(need.noun == found.noun for need in needs):
                continue
            if is_vague or self._is_said_before(found.noun, index):
                person = self._last_person(index) if found.is_person else None
                needs.append(Need(found.noun, person, found.is_subject, is_vague, is_the_story))
            elif found.is_subject:  # "les bus" may well be any buses
                needs.append(Need(found.noun))
        return needs

    def _unnamed_people(self, text: str, index: int) -> list[Need]:
        """ "Le député de Norvik a démissionné", where only a headline or the like has his name."""
        own, named = lower_frame(text), self.people.mentions(text)
        if not any(self.words.has_any(cues, tokens(own)) for cues in ("roles", "epithets")):
            return []
        found = self.words.pattern(_SOMEONE).search(own)
        if not found or any(mention.start <= found.end() for mention in named):
            return []
        if self.words.pattern(_HIS_NAME).match(frame(text), found.end()):
            return []
        person = self._last_person(index, {mention.person for mention in named})
        return [Need(found["role"], person, is_subject=True, is_vague=True)]

    def _unexplained_acronyms(self, text: str) -> list[Need]:
        """ "La LDH a protesté", where another sentence spells it out."""
        unexplained = (own for own in _ACRONYM.findall(text) if f"({own})" not in text)
        return [
            Need(acronym.lower(), is_vague=True)
            for acronym in unexplained
            if f"({acronym})" in self._whole_text and not is_known(acronym, self.words.lang)
        ]

    @cached_property
    def _whole_text(self) -> str:
        return " ".join(self.pool.texts)

    def _is_said_before(self, noun: str, index: int) -> bool:
        first = index - int(self.pool.position[index])
        return f" {noun}" in " ".join(self.pool.texts[max(first, index - _LOOK_FAR_BACK) : index])

    def _last_person(self, index: int, other_than: Collection[Person] = ()) -> Person | None:
        first = index - int(self.pool.position[index])
        for earlier in range(index - 1, max(first, index - _LOOK_BACK) - 1, -1):
            for person in self.people.in_text(self.pool.texts[earlier]):
                if person not in other_than:
                    return person
        return None
