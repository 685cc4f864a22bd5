"""Read `reading-labels.tsv.gz`: summaries with the faults that were marked in them.

They are model-labelled, with the letters of `reading-guide.md`, and hold no text. A sentence is the
number of its document and the checksum of its source, then that of its own text if it was
shortened. In `faults`, a word is its checksum too. `sought` is `all`, or `repeats` for a list of
sentences in which no other fault was marked.
"""

import csv
import gzip
import re
from collections import Counter
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rpm2.summarizer.candidates import whole_candidate
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.shorten import bolder_versions, shorter_versions
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.pool import Pool
from rpm2.summarizer.reader.signs import Signs
from rpm2.summarizer.reader.tokens import split_chunk, word_hash
from rpm2.summarizer.worth import Worth
from rpm2.text.normalize import fold

LABELS = Path(__file__).with_name("reading-labels.tsv.gz")
SLIGHT = 0.4  # what a small letter counts for
COPIES = 2  # of a mark on the same sentences, that are learned from
BY_PAIR = ("repeats", "misplaced")
MARK = re.compile(r"(\d+)([HRDXOhrdxo])(?::(\S+))?")


class Marks(NamedTuple):
    """From 0 for no fault to 1 for a plain one, or NaN. In a matrix, the fault is the column's."""

    broken: np.ndarray
    dated: np.ndarray
    hangs: np.ndarray
    opens_badly: np.ndarray
    repeats: np.ndarray
    misplaced: np.ndarray
    dated_tokens: np.ndarray
    hanging_tokens: np.ndarray


class Example(NamedTuple):
    signs: Signs
    marks: Marks


def checksum(text):
    return f"{word_hash(text) & 0xFFFFFF:06x}"


def label_rows():
    with gzip.open(LABELS, "rt") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def examples_of(rows, library, lexicon, reader):
    """Of rows about the same documents, less those with a sentence that is no longer offered."""
    pool = Pool(library.documents(rows[0]["documents"].split(), rows[0]["form"]), lexicon)
    editor, worth = Editor(pool), Worth(Concepts(pool), choose_model(pool))
    for row in rows:
        candidates = [_candidate(name, editor) for name in row["sentences"].split()]
        if None in candidates:
            continue
        signs = reader.signs(candidates, worth)
        marks = _marks(row["faults"], [candidate.in_full for candidate in candidates], signs)
        if row["sought"] == "repeats":
            marks = blank_marks(signs, np.nan)._replace(repeats=marks.repeats)
        yield Example(signs, marks)


def forget_copies(examples):
    """A story's best sentences are in hundreds of summaries, and would be learned by heart."""
    seen = Counter()

    def is_a_copy(mark, *key):
        seen[key] += np.isfinite(mark)
        return seen[key] > COPIES

    for signs, marks in examples:
        sentences = [hash(signs.vector[owns > 0].tobytes()) for owns in signs.owns]
        for place, sentence in enumerate(sentences):
            if is_a_copy(marks.broken[place], "broken", sentence):
                marks.broken[place] = np.nan
            if is_a_copy(marks.hangs[place], "hangs", sentence, *sentences[:place][:1]):
                marks.hangs[place] = marks.opens_badly[place] = np.nan
                marks.hanging_tokens[signs.owns[place] > 0] = np.nan
            for (above, other), name in product(enumerate(sentences[:place]), BY_PAIR):
                pairs = getattr(marks, name)
                if is_a_copy(pairs[above, place], name, other, sentence):
                    pairs[above, place] = np.nan


def blank_marks(signs, value):
    count, length = signs.owns.shape
    by_pair = dict.fromkeys(BY_PAIR, (count, count))
    shapes = by_pair | dict.fromkeys(("dated_tokens", "hanging_tokens"), length)
    return Marks(*(np.full(shapes.get(name, count), value, np.float32) for name in Marks._fields))


def _candidate(name, editor):
    document, _, checksums = name.partition("/")
    source, _, version = checksums.partition("/")
    pool = editor.pool
    indices = np.flatnonzero(pool.body & (pool.document == int(document))).tolist()
    index = next((index for index in indices if checksum(pool.texts[index]) == source), None)
    if index is None:
        return None
    whole = whole_candidate(index, editor)
    if not version:
        return whole
    cuts = shorter_versions(whole.text, editor.words) + bolder_versions(whole.text, editor.words)
    return next((whole.shortened(cut, editor) for cut in cuts if checksum(cut) == version), None)


def _marks(faults, texts, signs):
    marks = blank_marks(signs, 0)
    for number, letter, detail in MARK.findall(faults):
        sentence, kind = int(number) - 1, letter.upper()
        weight = 1 if letter.isupper() else SLIGHT
        words = [checksum(fold(token)) for token in split_chunk(texts[sentence])]
        places = zip(np.flatnonzero(signs.owns[sentence]), words, strict=False)  # it may be cut
        marked = [place for place, word in places if word in detail.split(",")]
        if kind in "DH" and not marked:
            continue  # the rules have since edited that word away
        if kind == "X":
            marks.broken[sentence] = weight
        elif kind == "D":
            marks.dated[sentence] = marks.dated_tokens[marked] = weight
        elif kind == "H":
            marks.hangs[sentence] = max(marks.hangs[sentence], weight)
            marks.hanging_tokens[marked] = weight
        elif not detail:
            marks.opens_badly[sentence] = weight
        else:
            pairs = marks.repeats if kind == "R" else marks.misplaced
            pairs[[int(other) - 1 for other in detail.split(",")], sentence] = weight
    return marks
