"""One sentence's subject before another's predicate, where both name the same person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from rpm2.summarizer.editing.date_context import tense_of
from rpm2.summarizer.editing.people import People, Person
from rpm2.summarizer.editing.splice import QUOTED, lower_frame
from rpm2.summarizer.pool import Lexicon

_MOST_SHARED_WORDS = 1  # with more, the sentence would say a thing twice
# After the name: what describes the person, between commas, and then the verb.
_AFTER_THE_NAME = (
    rf"(?P<description>, (?!<prepositions>\b|<conjunctions>\b|<source_endings>\b)[^{QUOTED}:;]+?,)?"
    r" (?=(?:<auxiliaries>|ne|se) |n'|s')"
)


@dataclass(frozen=True)
class _Halves:
    """A sentence whose subject is one person."""

    person: Person
    subject: str
    description: str  # what the subject says of the person, if another sentence may borrow it
    predicate: str


def joins(texts: Sequence[str], people: People, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Each new sentence, with the number of the text that gives its predicate."""
    parted = [(n, own) for n, text in enumerate(texts) if (own := _halves(text, people))]
    for (_, first), (number, second) in permutations(parted, 2):
        if first.person is second.person and first.description:
            both = lexicon.encode([first.description, second.predicate])
            if len(both.stems(0) & both.stems(1)) <= _MOST_SHARED_WORDS:
                yield number, f"{first.subject} {second.predicate}"


def _halves(text: str, people: People) -> _Halves | None:
    mentions, words = people.mentions(text), people.words
    if not mentions or mentions[0].start > 0 or mentions[0].article:
        return None
    rest = words.pattern(_AFTER_THE_NAME).match(lower_frame(text), mentions[0].name_end)
    if not rest:
        return None
    description = rest["description"] or ""
    if tense_of(description, words) == "future":  # the other sentence may be from after that
        description = ""
    return _Halves(mentions[0].person, text[: rest.end() - 1], description, text[rest.end() :])
