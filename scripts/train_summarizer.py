"""Train the summarizer's models on RPM2, and write reports/update.md.

    python scripts/train_summarizer.py RPM2_FOLDER

Topics are dealt into five folds. Each fold's model, and each of its settings, comes from the other
four; to choose settings, those four are cross-validated among themselves.
"""

import json
import sys
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import rpm2
from rpm2.progress import track
from rpm2.records import TopicSet
from rpm2.result import Result, Table, signature
from rpm2.summarizer import model
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.coverage import Weighted
from rpm2.summarizer.pool import Lexicon, Pool
from rpm2.summarizer.problem import Problem
from rpm2.summarizer.settings import Limit, make_settings

FOLDS = range(1, 6)
NETWORKS, HIDDEN, EPOCHS = 3, 24, 10
FEWEST_TOPICS = 3  # a word or bigram has a prior only if it is common to this many topics
WORD_MIXES = (0, 0.03, 0.1)
OVERLAPS = (0.3, 0.35, 0.4)  # any more lets plain repeats through
STRENGTHS = (0.25, 0.5, 1, 2, 4)
TOLERANCE = 0.002  # the ROUGE-2 that an update summary may give up to be newer
RANKERS = ("graph", "graph-sum", "lexrank", "mmr")

corpus = rpm2.read_corpus(sys.argv[1])
lexicon = Lexicon("fr")
topics = sorted({topic_set.topic for topic_set in corpus.sets})
fold_of = {topic: 1 + number % len(FOLDS) for number, topic in enumerate(topics)}


@dataclass(eq=False)
class Example:
    topic_set: TopicSet
    concepts: Concepts
    whole: bool

    def __post_init__(self):
        self.topic, self.features = self.topic_set.topic, self.concepts.features()
        references = [lexicon.encode([r.text]) for r in self.topic_set.references]
        self.targets = (
            np.mean([np.isin(self.concepts.words.keys, r.ids) for r in references], axis=0),
            np.mean([np.isin(self.concepts.bigrams.keys, r.bigrams) for r in references], axis=0),
        )


def make_examples():
    """Each set, and a few of its documents alone: users seldom have exactly ten."""
    random = np.random.default_rng(0)
    for topic_set in corpus.sets:
        known = corpus.earlier_documents(topic_set)
        for size in (len(topic_set.documents), 3, 1):
            picked = sorted(random.choice(len(topic_set.documents), size, replace=False))
            pool = Pool([topic_set.documents[i] for i in picked], lexicon)
            earlier = Pool(known[-size:], lexicon) if known else None
            yield Example(topic_set, Concepts(pool, earlier), size == len(topic_set.documents))


def longer_story(initial, update):
    """Half of a topic's documents, and each person's two summaries: a test at 250 words."""
    documents = (initial.documents + update.documents)[::2]
    pairs = zip(initial.references, update.references, strict=True)
    references = tuple(replace(a, text=f"{a.text} {b.text}") for a, b in pairs)
    topic_set = TopicSet(initial.topic, initial.topic, documents, references)
    return Example(topic_set, Concepts(Pool(documents, lexicon)), False)


examples = list(make_examples())
whole = {example.topic_set.id: example for example in examples if example.whole}
tasks = whole | {e.topic: e for e in map(longer_story, corpus.sets[::2], corpus.sets[1::2])}


def priors(seen):
    """In how many topics a unit occurs, and how much more than its frequency summaries keep it."""
    own = [example for example in whole.values() if example.topic in seen]
    tables = {}
    for side, kind in enumerate(("word", "bigram")):
        hashes = np.concatenate([e.concepts.hashes[side] for e in own])
        targets = np.concatenate([e.targets[side] for e in own])
        documents = np.concatenate([10 * e.features[side][:, 0] for e in own]).round().astype(int)
        expected = np.bincount(documents, targets) / np.bincount(documents).clip(min=1)
        keys, unit = np.unique(hashes, return_inverse=True)
        topic = np.concatenate([[topics.index(e.topic)] * len(e.targets[side]) for e in own])
        spread = np.bincount(np.unique(unit * len(topics) + topic) // len(topics))
        ratio = (np.bincount(unit, targets) + 0.5) / (np.bincount(unit, expected[documents]) + 0.5)
        common = spread >= FEWEST_TOPICS
        tables[f"{kind}_keys"] = keys[common].astype(np.uint32)
        values = np.column_stack([spread / len(seen), np.log(ratio)])
        tables[f"{kind}_priors"] = values[common].astype(np.float16)
    return tables


@cache
def train(*held_out):
    seen = {topic for topic in topics if fold_of[topic] not in held_out}
    # A topic's own references must not reach its inputs through the priors.
    others = {topic: priors(seen - {topic}) for topic in seen}
    used = [example for example in examples if example.topic in seen]
    x = np.vstack([model.network_inputs(e.concepts, e.features, others[e.topic]) for e in used])
    y = np.concatenate([example.targets[1] for example in used])
    mean, scale = x.mean(axis=0), x.std(axis=0) + 1e-6
    x = ((x - mean) / scale).astype(np.float32)
    # A share of the references is a positive and a negative example, weighted.
    rows = np.concatenate([np.flatnonzero(y > 0), np.flatnonzero(y < 1)])
    labels = np.arange(len(rows)) < (y > 0).sum()
    weights = np.where(labels, y[rows], 1 - y[rows]).astype(np.float32)
    networks = [
        MLPClassifier(
            [HIDDEN], alpha=0.03, batch_size=512, max_iter=EPOCHS, learning_rate_init=0.002,
            random_state=seed,
        ).fit(x[rows], labels, sample_weight=weights)
        for seed in range(NETWORKS)
    ]  # fmt: skip
    hidden = np.hstack([network.coefs_[0] for network in networks]) / scale[:, None]
    output = np.zeros((NETWORKS * HIDDEN, NETWORKS))
    for n, network in enumerate(networks):
        output[n * HIDDEN : (n + 1) * HIDDEN, n] = network.coefs_[1][:, 0]
    return priors(seen) | {
        "hidden": hidden,
        "hidden_bias": np.concatenate([n.intercepts_[0] for n in networks]) - mean @ hidden,
        "output": output,
        "output_bias": np.concatenate([n.intercepts_[1] for n in networks]),
    }


@cache
def bigram_weights(set_id, held_out):
    example, arrays = tasks[set_id], train(*held_out)
    return model.predict(arrays, model.network_inputs(example.concepts, example.features, arrays))


@cache
def measure(set_id, method, strength, word_mix=0, max_overlap=None, held_out=()):
    """ROUGE-2 recall, and the share of the summary's bigrams that the earlier set holds."""
    topic_set, concepts = tasks[set_id].topic_set, tasks[set_id].concepts
    known = corpus.earlier_documents(topic_set)
    settings = make_settings(method, update=strength, max_overlap=max_overlap)
    limit = Limit(100 if topic_set.split else 250, "words")
    problem = Problem(topic_set, known, lexicon, settings, limit)
    if method == "coverage":
        problem.concepts = concepts
        problem.weighted = Weighted(concepts, bigram_weights(set_id, held_out), word_mix, strength)
    lines = [choice.text for choice in problem.solve().choices]
    references = [reference.text for reference in topic_set.references]
    scores = rpm2.score(["\n".join(lines)], [references], metrics="rouge-2")
    told = np.isin(lexicon.encode(lines).bigrams, problem.earlier.words.bigrams) if known else [0]
    return scores["rouge-2"].recall, float(np.mean(told))


def mean_over(folds, outer, method, strength, cover, splits=("update",)):
    """Over the sets of `folds`, each with a model that saw neither its fold nor `outer`."""
    results = [
        measure(s.id, method, strength, *cover, tuple(sorted({fold_of[s.topic], *outer})))
        if method == "coverage"
        else measure(s.id, method, strength)
        for s in (task.topic_set for task in tasks.values())
        if fold_of[s.topic] in folds and s.split in splits
    ]
    return np.mean(results, axis=0).tolist()


def choose_settings(*outer):
    inner = set(FOLDS) - set(outer)
    every = ("initial", "update", None)
    cover = max(
        product(WORD_MIXES, OVERLAPS),
        key=lambda cover: mean_over(inner, outer, "coverage", 0, cover, every)[0],
    )
    update = {}
    for method in ("coverage", *RANKERS):
        rouge = {s: mean_over(inner, outer, method, s, cover)[0] for s in STRENGTHS}
        update[method] = max(s for s in STRENGTHS if rouge[s] >= max(rouge.values()) - TOLERANCE)
    return {"word_mix": cover[0], "max_overlap": cover[1], "update": update}


def topic_fingerprints():
    """Sentences that several folds share say nothing about the topic."""
    folds = defaultdict(set)
    for example in whole.values():
        for key in model.fingerprints(example.concepts.pool.texts).tolist():
            folds[key].add(fold_of[example.topic])
    keys = sorted(key for key in folds if len(folds[key]) == 1)
    return {"keys": np.uint32(keys), "folds": np.uint8([min(folds[key]) for key in keys])}


def update_report(settings):
    rows = []
    for method, fold in product(("coverage", *RANKERS), FOLDS):
        chosen = settings[f"fold-{fold}"]
        cover = chosen["word_mix"], chosen["max_overlap"]
        row = {"method": method, "fold": fold, "strength": float(chosen["update"][method])}
        for label, strength in (("off", 0), ("on", row["strength"])):
            rouge, told = mean_over({fold}, (), method, strength, cover)
            row |= {f"rouge_2_{label}": rouge, f"overlap_{label}": told}
        rows.append(row)
    columns = list(rows[0])[3:]
    means = [
        {"method": method}
        | {c: np.mean([r[c] for r in rows if r["method"] == method]) for c in columns}
        for method in Counter(row["method"] for row in rows)
    ]
    notes = [
        "Written by scripts/train_summarizer.py. Update sets, 100 words. ROUGE-2 is recall; "
        "overlap is the share of a summary's bigrams that the initial documents hold. Each fold's "
        f"strength is the highest of {STRENGTHS} whose ROUGE-2 on the other folds is within "
        f"{TOLERANCE} of the best."
    ]
    tables = {
        "means": Table("With the preference for what is new off and on", means, digits=3),
        "folds": Table("Fold by fold", rows, digits=3),
    }
    return Result("Update summaries on RPM2", signature(corpus=corpus.label), tables, notes)


def main():
    model.FOLDER.mkdir(exist_ok=True)
    np.savez_compressed(model.FOLDER / "topics.npz", **topic_fingerprints())
    # Fixed beforehand, so that they owe nothing to any reference.
    settings = {
        model.UNTRAINED: {
            "word_mix": 0.03,
            "max_overlap": 0.4,
            "update": dict.fromkeys(("coverage", *RANKERS), 1),
        }
    }
    names = {f"fold-{fold}": (fold,) for fold in FOLDS} | {model.ALL_TOPICS: ()}
    for name, held_out in track(names.items(), "Training", unit="model"):
        np.savez_compressed(model.FOLDER / f"{name}.npz", **train(*held_out))
        settings[name] = choose_settings(*held_out)
    index = {"format": model.FORMAT_VERSION, "folds": fold_of, "settings": settings}
    (model.FOLDER / "index.json").write_text(json.dumps(index, indent=1) + "\n")
    report = rpm2.to_text(update_report(settings), "markdown")
    (Path(__file__).parents[1] / "reports" / "update.md").write_text(report, encoding="utf-8")


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Stochastic Optimizer")  # stopping early is the regulariser
    with threadpool_limits(1):
        main()
