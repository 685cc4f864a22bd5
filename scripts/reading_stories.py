"""Examples of facts that are told twice in other words, of which real summaries hold too few.

`reading-stories.txt.gz` has short model-written stories about fictional people and places. In a
story, the sentences that bear one letter tell the same fact.
"""

import gzip
import random
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from reading_labels import Example, blank_marks

from rpm2.records import Document, Sentence
from rpm2.summarizer.candidates import whole_candidate
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.wording import forenames, wording
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.worth import Worth

STORIES = Path(__file__).with_name("reading-stories.txt.gz")
TELLINGS = 7  # of each story, in another order and parted into other documents
DATED, SOURCED = 0.4, 0.2  # the shares of tellings whose sentences may get a date, or a speaker
ROLES = ("maire de", "préfet de", "député de", "procureur de", "président de", "directeur de")
SAYINGS = (
    "{told}, selon le {speaker}.",
    "Le {speaker} a annoncé que {told}.",
    "Le {speaker} a assuré que {told}.",
    "Pour le {speaker}, {told}.",
)


def stories():
    texts = gzip.decompress(STORIES.read_bytes()).decode().split("\n\n")
    return [[line.split(" ", 1) for line in text.splitlines()] for text in texts]


def examples_of_story(story, lexicon, reader):
    chance = random.Random(story[0][1])
    for _ in range(TELLINGS):
        letters, texts = zip(*chance.sample(story, chance.randint(3, len(story))), strict=True)
        if chance.random() < DATED:
            texts = _with_dates(letters, texts, chance)
        if chance.random() < SOURCED:
            texts = _with_a_speaker(texts, chance)
        each = chance.choice([1, 2, len(texts)])
        parts = [texts[start : start + each] for start in range(0, len(texts), each)]
        pool = Pool([Document("", tuple(map(Sentence, part))) for part in parts], lexicon)
        editor = Editor(pool)
        candidates = [whole_candidate(index, editor) for index in range(len(texts))]
        signs = reader.signs(candidates, Worth(Concepts(pool), choose_model(pool)))
        marks = blank_marks(signs, np.nan)  # nothing else is known
        marks.repeats[:] = np.array(letters)[:, None] == np.array(letters)
        yield Example(signs, marks)


def _with_dates(letters, texts, chance):
    """The edits write a month and a year into many sentences, which makes none of them a repeat."""
    month = f"{chance.choice(wording('fr').entries('months'))} {chance.randint(2005, 2025)}"
    days = {letter: chance.randint(2, 28) for letter in letters}
    return [
        f"{text.removesuffix('.')} le {days[letter]} {month}." if chance.random() < 0.7 else text
        for letter, text in zip(letters, texts, strict=True)
    ]


def _with_a_speaker(texts, chance):
    """They also name a person in full in every sentence, until it is known which comes first."""
    town, surname = ("".join(chance.sample(ascii_lowercase, 7)).title() for _ in range(2))
    forename = chance.choice(sorted(forenames()))
    speaker = f"{chance.choice(ROLES)} {town} {forename} {surname}"
    return [
        _said_by(speaker, text, chance.choice(SAYINGS)) if chance.random() < 0.7 else text
        for text in texts
    ]


def _said_by(speaker, text, saying):
    opens_on_a_name = not wording("fr").pattern(r"<sentence_openers>\b").match(text.lower())
    told = text if opens_on_a_name or saying.startswith("{") else text[0].lower() + text[1:]
    return saying.format(speaker=speaker, told=told.removesuffix("."))
