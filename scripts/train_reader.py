"""Train the reader that the summarizer ships, or measure one on documents that it has not seen.

    python scripts/train_reader.py DATA_FOLDER [--measure]

It learns from the labels and the stories beside it, and needs PyTorch, transformers and
`fr_core_news_md`. With `--measure` it leaves an eighth of the documents out, prints its figures on
them, and saves nothing.
"""

import argparse
import random
import zlib
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np
import torch
from reader_network import Learner, batches, padded
from reader_vectors import word_vectors
from reading_inputs import Library
from reading_labels import examples_of, forget_copies, label_rows
from reading_stories import examples_of_story, stories
from sklearn.metrics import roc_auc_score

from rpm2.progress import track
from rpm2.summarizer.pool import Lexicon
from rpm2.summarizer.reader.model import FORMAT_VERSION, PATH, Reader

PARTS = 8


def vocabulary_texts(data, library, rows):
    labelled = {id for row in rows for id in row["documents"].split()}
    articles = [row for id, row in library.articles.items() if id in labelled]
    texts = [f"{row['title']} {row['heading']} {row['article']}" for row in articles]
    return texts + (data / "news-lm" / "news.fr").read_text("utf-8").splitlines()


def held_out(row):
    """For each of its documents. An RPM2 topic stays whole."""
    stories = [id.partition("_")[0] for id in row["documents"].split()]
    return [zlib.crc32(story.encode()) % PARTS == 0 for story in stories]


@torch.no_grad()
def print_figures(learner, examples):
    judged = defaultdict(list)
    for group in batches(examples, random.Random(0)):
        for name, (expected, marked) in learner.judged(*padded(group)).items():
            judged[name].append(torch.stack([expected.flatten(), marked.flatten()]))
    for name in (name for name in judged if "token" not in name):
        expected, marked = torch.cat(judged[name], dim=1)
        is_clear = (marked == 0) | (marked == 1)
        area = roc_auc_score(marked[is_clear], expected[is_clear])
        print(f"{name}: {(marked == 1).sum()} of {is_clear.sum()}, AUC {area:.2f}")


def main(data, measure):
    library, lexicon, rows = Library(data), Lexicon("fr"), label_rows()
    vectors = word_vectors(vocabulary_texts(data, library, rows))
    untrained = Reader(vectors)
    alike = [list(own) for _, own in groupby(rows, itemgetter("documents", "form"))]
    random.Random(0).shuffle(alike)
    made = [
        (own[0], example)
        for own in track(alike, "Reading")
        for example in examples_of(own, library, lexicon, untrained)
    ]
    print(f"{len(made):,} of {len(rows):,} rows are made of sentences that the rules offer")
    forget_copies(example for _, example in made)
    learner = Learner(vectors, made[0][1].signs)
    examples = [example for row, example in made if not (measure and any(held_out(row)))]
    examples += [own for story in stories() for own in examples_of_story(story, lexicon, untrained)]
    learner.fit(examples)
    if measure:
        print_figures(learner, [example for row, example in made if all(held_out(row))])
    else:
        np.savez_compressed(PATH, format=FORMAT_VERSION, **vectors, **learner.weights())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--measure", action="store_true")
    torch.set_num_threads(1)  # the matrices are small
    main(**vars(parser.parse_args()))
