"""Examples of facts that are told twice in other words, of which real summaries hold too few.

`reading-stories.txt.gz` has short model-written stories about fictional people and places. In a
story, the sentences that bear one letter tell the same fact.
"""

import gzip
import random
from pathlib import Path

import numpy as np
from reading_labels import Example, blank_marks

from rpm2.records import Document, Sentence
from rpm2.summarizer.candidates import whole_candidate
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.worth import Worth

STORIES = Path(__file__).with_name("reading-stories.txt.gz")
TELLINGS = 3  # of each story, in another order and parted into other documents


def stories():
    texts = gzip.decompress(STORIES.read_bytes()).decode().split("\n\n")
    return [[line.split(" ", 1) for line in text.splitlines()] for text in texts]


def examples_of_story(story, lexicon, reader):
    chance = random.Random(story[0][1])
    for _ in range(TELLINGS):
        letters, texts = zip(*chance.sample(story, chance.randint(3, len(story))), strict=True)
        each = chance.choice([1, 2, len(texts)])
        parts = [texts[start : start + each] for start in range(0, len(texts), each)]
        pool = Pool([Document("", tuple(map(Sentence, part))) for part in parts], lexicon)
        editor = Editor(pool)
        candidates = [whole_candidate(index, editor) for index in range(len(texts))]
        signs = reader.signs(candidates, Worth(Concepts(pool), choose_model(pool)))
        marks = blank_marks(signs, np.nan)  # nothing else is known
        marks.repeats[:] = np.array(letters)[:, None] == np.array(letters)
        yield Example(signs, marks)
