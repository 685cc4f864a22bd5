"""The French news that the default compressor learns from, and the labels on it."""

import csv
import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rpm2.text.normalize import clean
from rpm2.text.words import words

LABELS = Path(__file__).with_name("compressor-labels.tsv")
SENTENCE_END = re.compile(r"(?<=[a-zé\d\")»]{2}[.!?])\s*(?=[A-ZÀÉ«]|\"[A-Z])")
SHARED_RUN = 8  # words in a row that make two sentences the same one
MARK = re.compile(r"(\d+)-(\d+)(\w)")


class Labelled(NamedTuple):
    """Each mark is a start and an end, in characters, and a letter."""

    text: str
    runs: list[tuple[int, int, str]] | None  # all that may go, with grades; None if not asked
    verdicts: list[tuple[int, int, str]]  # on cuts that an earlier network proposed


def read_lines(*paths: Path) -> list[str]:
    return [clean(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def all_sentences(data: Path) -> Iterator[str]:
    yield from read_lines(*sorted(data.glob("wmt/*.fr")), data / "news-lm/news.fr")
    for line in (data / "orangesum/train-6000.jsonl").read_text("utf-8").splitlines():
        yield from map(clean, SENTENCE_END.split(json.loads(line)["article"]))


def word_runs(sentence: str) -> set[tuple[str, ...]]:
    found = words(sentence)
    starts = range(max(1, len(found) - SHARED_RUN + 1))
    return {tuple(found[start : start + SHARED_RUN]) for start in starts}


def without_test_sentences(sentences: Iterator[str], data: Path) -> list[str]:
    """The distinct sentences that share no run of words with Ive and Yvon or with MOSS."""
    held_out = read_lines(data / "ive-yvon/natural.fr", *data.glob("moss/French/*/input.txt"))
    banned = set().union(*map(word_runs, held_out))
    return [text for text in dict.fromkeys(sentences) if banned.isdisjoint(word_runs(text))]


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:10]


def read_labelled(data: Path) -> list[Labelled]:
    texts = {digest(text): text for text in without_test_sentences(all_sentences(data), data)}
    lines = [line for line in LABELS.read_text("utf-8").splitlines() if line[0] != "#"]
    return [
        Labelled(
            texts[row["sentence"]],
            None if row["runs"] == "?" else marks(row["runs"]),
            marks(row["verdicts"]),
        )
        for row in csv.DictReader(lines, delimiter="\t")
    ]


def marks(cell: str) -> list[tuple[int, int, str]]:
    return [(int(start), int(end), letter) for start, end, letter in MARK.findall(cell)]
