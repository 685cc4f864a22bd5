"""Train the models of what reads badly in a summary, and print how well they do out of fold.

    python scripts/train_verdicts.py DATA_FOLDER

They learn from `summarizer-labels.tsv`, which is model-labelled and holds no text. A row names an
RPM2 set or some OrangeSum articles, and a few of their sentences by CRC-32. With the form `whole`,
an article is read with its title, date and abstract, as it was published. Each sentence's grade is:

    0  it could open a summary;
    1  it is clear once the reader knows what the story is;
    2  it needs some particular sentence of its article;
    3  it is a caption, a teaser, or two blocks run together.

`repeats` lists the pairs that tell the same fact: `ac` is the first sentence and the third. A
question mark says that none were looked for.
"""

import csv
import json
import sys
import zlib
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import rpm2
from rpm2.corpus.plain import document_from_text
from rpm2.summarizer import verdicts
from rpm2.summarizer.pool import Lexicon, Pool
from rpm2.summarizer.training.openings import fit_standing
from rpm2.summarizer.training.verdicts import Graded, cases_of, fit_verdict

LABELS = Path(__file__).with_name("summarizer-labels.tsv")
FOLDS = 5


def article(row, form):
    if form == "body":
        return document_from_text(row["id"], row["article"], "fr")
    text = f"{row['heading']}\n{row['article']}"
    return document_from_text(row["id"], text, "fr", title=row["title"], date=row["date"])


def unbiased_standing(data, rows):
    """The shipped model has seen the labelled articles' abstracts, and would flatter them."""
    labelled = {id for row in rows for id in row["documents"].split()}
    corpus = rpm2.read_corpus(data / "orangesum" / "train-6000.jsonl", part="sets")
    return fit_standing([own for own in corpus.sets if own.id not in labelled], "fr")


def repeated_pairs(cell):
    return None if cell == "?" else {tuple(map("abcdefg".index, pair)) for pair in cell.split()}


def graded_sentences(data, rows):
    tables = [data / "orangesum" / f"{part}.jsonl" for part in ("train-6000", "valid")]
    lines = [line for table in tables for line in table.read_bytes().splitlines()]
    articles = {row["id"]: row for row in map(json.loads, lines)}
    sets = {topic_set.id: topic_set for topic_set in rpm2.read_corpus(data / "rpm2").sets}
    lexicon = Lexicon("fr")
    for row in rows:
        if row["form"] == "set":
            documents = sets[row["documents"]].documents
        else:
            documents = [article(articles[id], row["form"]) for id in row["documents"].split()]
        pool = Pool(documents, lexicon)
        body = reversed(np.flatnonzero(pool.body).tolist())  # of two copies, the first is meant
        index_of = {zlib.crc32(pool.texts[index].encode()): index for index in body}
        indices = [index_of[int(checksum, 16)] for checksum in row["sentences"].split()]
        yield Graded(pool, indices, list(map(int, row["grades"])), repeated_pairs(row["repeats"]))


def area_under_curve(cases):
    """Out of fold. The sentences of one row stay together."""
    fold = cases.groups % FOLDS
    log_odds = np.zeros(len(fold))
    for held_out in range(FOLDS):
        is_held = fold == held_out
        log_odds[is_held] = fit_verdict(cases, ~is_held).log_odds(cases)[is_held]
    return roc_auc_score(cases.holds, log_odds)


def main(data):
    stored, words = {"format": verdicts.FORMAT_VERSION}, {}
    rows = list(csv.DictReader(LABELS.read_text("utf-8").splitlines(), delimiter="\t"))
    graded = graded_sentences(data, rows)
    for verdict, cases in cases_of(graded, unbiased_standing(data, rows)).items():
        fitted = fit_verdict(cases, np.ones(len(cases.holds), bool))
        by_name = dict(zip(cases.names, fitted.weights.round(3).tolist(), strict=True))
        stored[verdict] = {"intercept": round(fitted.intercept, 3), "weights": by_name}
        if len(fitted.word_weights):
            # The last is an intercept, as in the model of standing.
            words[verdict] = np.append(fitted.word_weights, 0).round(2).astype(np.float16)
        area = area_under_curve(cases)
        print(f"{verdict}: {cases.holds.sum()} of {len(cases.holds)}, AUC {area:.3f}")
    verdicts.PATH.write_text(json.dumps(stored, indent=1) + "\n")
    np.savez_compressed(verdicts.WORDS_PATH, **words)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
