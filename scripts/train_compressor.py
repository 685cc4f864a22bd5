"""Train the compressor's network, and write it to rpm2/data/compressor/.

    python scripts/train_compressor.py DATA WORK

DATA holds broadcast/, wmt/, news-lm/ and orangesum/ to learn from, and ive-yvon/ and moss/, whose
sentences are only kept out. WORK keeps the parses and the teacher's labels between runs. It needs
torch, transformers and fr_core_news_md, and takes about 40 minutes on one core.
"""

import gc
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from compressor_network import Example, Learner
from compressor_teacher import Teacher, read_broadcast
from compressor_texts import Labelled, digest, read_labelled
from sklearn.metrics import roc_auc_score

from rpm2.compressor.features import cut_features, word_features
from rpm2.compressor.model import NETWORK
from rpm2.compressor.network import Opinion, load_network
from rpm2.compressor.parsing import parse_all
from rpm2.compressor.phrases import possible_cuts
from rpm2.compressor.syntax import Parse, Span, Word
from rpm2.memo import memoized
from rpm2.progress import track

PARSERS = ("fr_core_news_sm", "fr_core_news_md")
TAUGHT_SENTENCES = 24_000  # the teacher is slow
HELD_OUT = 20  # one sentence in so many
MIN_USES = 8  # of a feature; a rarer one would only be learned by heart


def parsed(texts: list[str], parser: str, work: Path) -> list[Parse]:
    def parse(missing: list[str]) -> Iterator[list[Word]]:
        return (list(parse.words) for parse in parse_all(missing, parser))

    stored = memoized(work / f"{parser}.db", texts, parse)
    return [Parse([Word(*fields) for fields in stored[text]]) for text in texts]


def taught(texts: list[str], data: Path, work: Path) -> dict[str, list[float]]:
    """For each character of each text, the teacher's probability that it is deleted."""

    def teach(missing: list[str]) -> list[list[float]]:
        teacher = Teacher()
        teacher.tune(read_broadcast(data / "broadcast/broadcast.jsonl"))
        chances = dict(teacher.label(missing))
        return [chances[text].astype(float).round(2).tolist() for text in missing]

    return memoized(work / "teacher.db", texts, teach)


def common_features(parses: list[Parse]) -> list[str]:
    uses: Counter[str] = Counter()
    for parse in parses:
        described = word_features(parse)
        for cut in possible_cuts(parse):
            described.append(cut_features(parse, *cut, parse.main_word(*cut)))
        uses.update({name for names in described for name in names})
    return sorted(name for name in uses if uses[name] >= MIN_USES)


def token_starts(parse: Parse) -> np.ndarray:
    """Each token's offset in the text."""
    return np.cumsum([0, *(len(word.text) + word.space for word in parse.words[:-1])])


def by_tokens(marks: list[tuple[int, int, str]], parse: Parse) -> dict[Span, str]:
    starts = token_starts(parse)
    return {tuple(starts.searchsorted([start, end]).tolist()): mark for start, end, mark in marks}


def grade(parse: Parse, cut: Span, runs: dict[Span, str]) -> str:
    """The worst grade among the largest runs that make up a cut; `z` if they leave a word over."""
    grades = {i: "z" for i in range(*cut) if parse.tags[i] != "PUNCT"}
    for start, end in sorted(runs, key=lambda run: run[1] - run[0]):
        if cut[0] <= start and end <= cut[1]:
            grades |= dict.fromkeys(range(start, end), runs[start, end])
    return max(grades.values(), default="z")


def example(
    learner: Learner, parse: Parse, labelled: Labelled, teachers: list[float] | None
) -> Example:
    runs, verdicts = by_tokens(labelled.runs or [], parse), by_tokens(labelled.verdicts, parse)
    cuts = sorted(verdicts) if labelled.runs is None else sorted({*possible_cuts(parse), *verdicts})
    optional, minor, usual, spoils = targets = np.full((4, len(cuts)), np.nan, np.float32)
    if labelled.runs is not None:
        grades = np.array([grade(parse, cut, runs) for cut in cuts])
        optional[:], minor[:] = grades <= "b", grades == "a"
    if teachers is not None:
        deleted = np.take(teachers, token_starts(parse), mode="clip")
        usual[:] = [deleted[start:end].mean() for start, end in cuts]
    for cut, verdict in verdicts.items():
        spoils[cuts.index(cut)] = verdict != "o"
    return Example(learner.encode(parse, cuts), targets.T)


def print_scores(held_out: list[Example]) -> None:
    """The saved network's area under the ROC curve, on sentences that it has not seen."""
    odds = np.concatenate([load_network().forward([example.sentence]) for example in held_out])
    targets = np.concatenate([example.targets for example in held_out])
    for name, own, wanted in zip(Opinion._fields, odds.T, targets.T, strict=True):
        known = np.isfinite(wanted)
        print(
            f"{name}: {roc_auc_score(wanted[known] > 0.5, own[known]):.3f} on {known.sum():,} cuts"
        )


def main(data: Path, work: Path) -> None:
    gc.disable()  # millions of small objects live to the end
    sentences = read_labelled(data)
    texts = [sentence.text for sentence in sentences]
    teachers = taught(texts[:TAUGHT_SENTENCES], data, work)
    parses = list(zip(*(parsed(texts, parser, work) for parser in PARSERS), strict=True))
    learner = Learner(common_features([own[0] for own in parses]))
    training, held_out = [], []
    for sentence, own in track(zip(sentences, parses, strict=True), "Encoding", len(texts)):
        if not sentence.verdicts and not all(map(possible_cuts, own)):
            continue  # all of it is a quotation
        examples = [example(learner, p, sentence, teachers.get(sentence.text)) for p in own]
        if int(digest(sentence.text), 16) % HELD_OUT:
            training.append(examples)
        else:
            held_out.append(examples[0])
    gc.freeze()
    gc.enable()
    learner.fit(training)
    learner.save(NETWORK)
    print_scores(held_out)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
