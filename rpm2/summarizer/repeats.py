"""Which sentences tell the same fact, in the same words or in others."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, cached_property
from itertools import count, pairwise

import numpy as np

from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.context import main_event
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.wording import split_entries, wording
from rpm2.summarizer.pool import look_up
from rpm2.summarizer.verdicts import chances
from rpm2.text.words import stemmer

_ROOT_LETTERS = 6  # so that "participera" and "participation" are one idea
_TOP = 4  # sentences: a standfirst and a lead often tell the same news


class Pairs:
    """Each property is a matrix, with a value for every two of the texts."""

    def __init__(
        self, texts: Sequence[str], indices: Sequence[int], editor: Editor, concepts: Concepts
    ) -> None:
        """`indices` has each text's source in the pool."""
        pool = editor.pool
        self._texts = texts
        self._editor = editor
        self._facts = facts = pool.lexicon.encode(list(map(editor.facts, texts)))
        ids, word = np.unique(facts.ids[facts.content], return_inverse=True)
        self._ideas: dict[str, int] = defaultdict(count().__next__)
        idea = np.array([self._ideas[self._idea(id)] for id in ids.tolist()], int)
        self._holds = np.zeros((len(texts), len(self._ideas)), np.float32)
        self._holds[facts.owner[facts.content], idea[word]] = 1
        occurrences = np.bincount(idea, look_up(concepts.words.keys, concepts.words.count, ids))
        # Whole numbers, whose sums are exact in whatever order they are added.
        self._rarity = np.round(16 * np.log1p(len(pool) / occurrences.clip(min=1)))
        self.shared_ideas = self._holds @ self._holds.T
        documents = pool.document[list(indices)]
        self.same_document = documents[:, None] == documents
        is_at_the_top = pool.depth[list(indices)] < _TOP
        self.both_at_the_top = is_at_the_top[:, None] & is_at_the_top
        dates = map(pool.date, indices)
        written = np.array([date.toordinal() if date else np.nan for date in dates])
        self.written_days_apart = abs(written[:, None] - written) > 1

    def _idea(self, id: int) -> str:
        lexicon = self._editor.pool.lexicon
        stem = lexicon.stems[id]
        return _synonyms(lexicon.lang).get(stem) or stem[:_ROOT_LETTERS]

    @cached_property
    def overlap(self) -> np.ndarray:
        """The share of the lighter text's ideas that the other has too.

        Ideas count by their rarity in the set, since different facts share the main names. Counted
        alike, it takes twice the overlap.
        """
        by_rarity = _shares((self._holds * self._rarity) @ self._holds.T)
        return np.maximum(by_rarity, _shares(self.shared_ideas) / 2)

    def shared_bigrams(self) -> np.ndarray:
        facts = self._facts
        ids = (facts.ids[facts.span(number)].tolist() for number in range(len(self._texts)))
        return _shares(_in_common(map(pairwise, ids)))

    @cached_property
    def same_person(self) -> np.ndarray:
        return _in_common(map(self._editor.people.in_text, self._texts)) > 0

    @cached_property
    def same_day(self) -> np.ndarray:
        days = self._editor.words.pattern(r"\b<day_and_month>")
        return _in_common(days.findall(text.lower()) for text in self._texts) > 0

    def other_days(self) -> np.ndarray:
        tells_a_day = self.same_day.diagonal()
        return tells_a_day[:, None] & tells_a_day & ~self.same_day

    @cached_property
    def _events(self) -> list[str | None]:
        """The idea of each text's main verb."""
        words, lexicon = self._editor.words, self._editor.pool.lexicon
        verbs = lexicon.encode([main_event(text, words) or "" for text in self._texts])
        ideas = dict(zip(verbs.owner.tolist(), map(self._idea, verbs.ids.tolist()), strict=True))
        return list(map(ideas.get, range(len(self._texts))))

    def mentions_the_event(self) -> np.ndarray:
        """One's main verb is among the other's ideas."""
        is_in = np.zeros(self.shared_ideas.shape, bool)
        for number, event in enumerate(self._events):
            if event in self._ideas:
                is_in[number] = self._holds[:, self._ideas[event]]
        return is_in | is_in.T

    def same_fate(self) -> np.ndarray:
        """The same thing happens to the same person."""
        same_event = _in_common([event] if event else [] for event in self._events) > 0
        return same_event & self.same_person


PAIR_SIGNS: dict[str, Callable[[Pairs], np.ndarray]] = {
    "overlap": lambda p: np.sqrt(p.overlap),
    "shared_ideas": lambda p: np.sqrt(p.shared_ideas),
    "shared_bigrams": lambda p: np.sqrt(p.shared_bigrams()),
    "same_person": lambda p: p.same_person,
    "mentions_the_event": Pairs.mentions_the_event,
    "same_day": lambda p: p.same_day,
    "other_days": Pairs.other_days,
    "top_of_one_document": lambda p: p.both_at_the_top & p.same_document,
    "tops_of_two_documents": lambda p: p.both_at_the_top & ~p.same_document,
    "written_days_apart": lambda p: p.written_days_apart,
}
REPEATS = "repeats"


def pair_signs(pairs: Pairs) -> np.ndarray:
    return np.stack([sign(pairs) for sign in PAIR_SIGNS.values()], axis=-1, dtype=np.float32)


def repeat_risks(pairs: Pairs) -> np.ndarray:
    """The chance that a reader finds one fact in both."""
    return np.maximum(chances(REPEATS, PAIR_SIGNS, pair_signs(pairs)), pairs.same_fate())


def _in_common(collections: Iterable[Iterable[Hashable]]) -> np.ndarray:
    """How many things each two of the collections share."""
    columns: dict[Hashable, int] = defaultdict(count().__next__)
    rows = [list(map(columns.__getitem__, things)) for things in collections]
    holds = np.zeros((len(rows), len(columns)), np.float32)
    for number, row in enumerate(rows):
        holds[number, row] = 1
    return holds @ holds.T


def _shares(shared: np.ndarray) -> np.ndarray:
    own = shared.diagonal().clip(min=1)
    return shared / np.minimum.outer(own, own)


@cache
def _synonyms(lang: str) -> dict[str, str]:
    """The idea behind each stem that has synonyms."""
    stem = stemmer(lang)
    table = wording(lang).table("synonyms")
    return {own: f"<{idea}>" for idea, words in table.items() for own in stem(split_entries(words))}
