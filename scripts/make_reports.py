"""Regenerate reports/ from the real corpora. It writes numbers and figures, never corpus text.

    python scripts/make_reports.py DATA_FOLDER [corpora] [summarizers] [cross-language]

docs/contributing.md gives the folder's layout. The cross-language part reads the quality model
from RPM2_QUALITY_MODEL and the output of round_trip.py from RPM2_ROUND_TRIP.
"""

import csv
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

import rpm2
from rpm2.result import Result, Table, signature
from rpm2.summarizer.pool import Lexicon
from rpm2.summarizer.problem import Problem
from rpm2.summarizer.search import beam_search, solve_exactly
from rpm2.summarizer.settings import Limit, make_settings

DATA = Path(sys.argv[1])
REPORTS = Path(__file__).parents[1] / "reports"
MULTILING = DATA / "multiling2011"
METRICS = "rouge-1,rouge-2,rouge-su4"
OFFICIAL = {"compat": "rouge155", "stem": False}  # as MultiLing scored its systems
METHODS = ["lead", "lexrank", "mmr", "graph-sum", "graph", "coverage", "oracle"]
TRANSLATOR = "google-t5/t5-small"


def write(name, title, *parts):
    text = "\n".join([f"# {title}\n\nWritten by `scripts/make_reports.py`.\n", *parts])
    (REPORTS / name).write_text(text, encoding="utf-8")


def markdown(result, title=None, tables=(), notes=None):
    changed = replace(
        result, title=title or result.title, notes=result.notes if notes is None else notes
    )
    return rpm2.to_text(changed, "markdown", tables)


def texts(result):
    return {row["set_id"]: row["text"] for row in result.tables["summaries"].rows}


def corpora():
    stats = rpm2.stats_summaries(DATA / "rpm2", paper=True)
    write("rpm2.md", "RPM2: Tables 2 and 3", markdown(stats, tables=["general", "pos", "novelty"]))
    options = {"lang": "en", "tokenized": True, "tagger": "none"}
    stats = rpm2.stats_compression(DATA / "broadcast", **options)
    rpm2.save_figures(DATA / "broadcast", REPORTS / "broadcast", formats=["png"], **options)
    write(
        "broadcast.md",
        "Broadcast News (Clarke and Lapata, 2006)",
        markdown(stats, tables=["corpus", "rates", "agreement", "overall_agreement"]),
        *(
            f"![{path.stem}](broadcast/{path.name})"
            for path in sorted(REPORTS.glob("broadcast/*.png"))
        ),
    )


def sumy(folder, words):
    with tempfile.TemporaryDirectory() as output:
        peers = Path(__file__).with_name("peers.py")
        subprocess.run([sys.executable, peers, "sumy", folder, output, str(words)], check=True)
        return {path.stem: path.read_text("utf-8") for path in Path(output).iterdir()}


def search_gap(corpus):
    """How far the beam search falls short of the integer program's optimum."""
    lexicon, gaps = Lexicon("fr"), []
    for topic_set in corpus.sets:
        known = corpus.earlier_documents(topic_set)
        problem = Problem(topic_set, known, lexicon, make_settings("coverage"), Limit(100, "words"))
        allowed = problem.eligible
        cover, _ = problem.cover(allowed, problem.costs, np.ones(len(allowed)))
        gaps.append(100 - 100 * cover.value(beam_search(cover)) / cover.value(solve_exactly(cover)))
    row = {
        "sets": len(gaps),
        "optimal": gaps.count(0),
        "mean gap (%)": fmean(gaps),
        "worst (%)": max(gaps),
    }
    tables = {"gap": Table("Covered weight, against HiGHS", [row], digits=3)}
    return Result("The search of coverage", signature(corpus=corpus.label), tables)


def official_scores(language):
    with (MULTILING / "scores" / f"{language}_ROUGE-2.csv").open() as file:
        scores = {row["runid"].split("_")[0]: row["recall"] for row in csv.DictReader(file)}
    others = ", ".join(f"{id} {scores[id]}" for id in sorted(scores, key=scores.get, reverse=True))
    return f"Published ROUGE-2 recall (ID10 read the references; ID9 is the baseline): {others}."


def summarizers():
    parts = []
    for path, lang, documents, scoring in (
        (DATA / "rpm2", "fr", DATA / "rpm2" / "Corpus_RPM2_documents", {}),
        (MULTILING, "fr", MULTILING / "docs" / "fr", OFFICIAL),
        (MULTILING, "en", None, OFFICIAL),
    ):
        corpus = rpm2.read_corpus(path, lang=lang)
        runs = {name: rpm2.summarize(corpus, method=name) for name in METHODS}
        if documents:
            runs["coverage+compress"] = rpm2.summarize(corpus, compress=True)
        systems = {name: texts(run) for name, run in runs.items()}
        if documents:
            systems["sumy LexRank"] = sumy(documents, corpus.word_limit)
        humans = rpm2.evaluate([], corpus, metrics=METRICS, leave_one_out=True, **scoring)["scores"]
        figures = humans.query("split == 'all'").recall.map("{:.4f}".format)
        pair = {name: systems[name] for name in ("graph", "coverage")}
        test = rpm2.evaluate(pair, corpus, metrics="rouge-2", baseline="graph", **scoring)
        notes = [
            f"Signature of coverage: {runs['coverage'].signature}",
            f"One human against the others: {', '.join(figures)}.",
            *([official_scores({"fr": "FRENCH", "en": "ENGLISH"}[lang])] if scoring else []),
        ]
        scores = rpm2.evaluate(
            systems, corpus, metrics=METRICS, bounds="oracle",
            baseline="sumy LexRank" if documents else "lead", **scoring,
        )  # fmt: skip
        tables = {
            "ranking": scores.tables["ranking"],
            "test": replace(only_all(test.tables["tests"]), title="Coverage against graph"),
        }
        title = f"{corpus.name} ({lang})"
        parts.append(markdown(replace(scores, tables=tables), title, ["all"], notes))
    parts.append(markdown(search_gap(rpm2.read_corpus(DATA / "rpm2"))))
    caution = "Read them with [what they can show](../docs/summarization.md#results).\n"
    write("summarizers.md", "Summarizers", caution, *parts)


def table_ii(title, english, french, scoring, notes, **options):
    model = os.environ["RPM2_QUALITY_MODEL"]
    qualities = {"none": "none", "SVR": model, "confidence": "confidence"}
    runs = {
        f"{method}, {name}" + ", exhaustive" * exhaustive: rpm2.summarize(
            english, to="fr", translator=TRANSLATOR, method=method, quality=quality,
            exhaustive=exhaustive, **options,
        )
        for method in ("graph", "coverage")
        for name, quality in qualities.items()
        for exhaustive in ((False, True) if name == "confidence" and scoring else (False,))
    }  # fmt: skip
    systems = {name: texts(run) for name, run in runs.items()}
    for method in ("graph", "coverage"):
        systems[f"{method}, from the French"] = texts(
            rpm2.summarize(french, method=method, **options)
        )
    scores = rpm2.evaluate(systems, french, metrics=METRICS, baseline="graph, none", **scoring)
    rows = []
    for name, run in runs.items():
        chosen = run["sentences"]
        found = rpm2.translate(list(chosen.source), TRANSLATOR)
        svr = rpm2.quality_score(list(chosen.source), list(chosen.text), model=model)
        rows.append(
            {
                "system": name,
                "confidence": fmean(t.confidence for t in found),
                "SVR": svr["scores"].svr.mean(),
            }
        )
    tables = {
        "ranking": only_all(scores.tables["ranking"]),
        "tests": only_all(scores.tables["tests"], "rouge-2"),
        "quality": Table("Mean quality of the chosen sentences", rows, digits=3),
    }
    for method in ("graph", "coverage") if scoring else ():
        pair = {name: systems[name] for name in systems if name.startswith(f"{method}, confidence")}
        lazy = rpm2.evaluate(pair, french, metrics="rouge-2", baseline=max(pair), **scoring)
        tables[method] = replace(
            lazy.tables["tests"], title=f"{method}: translating few against all"
        )
    return markdown(replace(scores, tables=tables), title, ["all"], notes)


def only_all(table, metric=None):
    def kept(rows):
        return rows and [
            r for r in rows if r["split"] == "all" and metric in (None, r.get("metric"))
        ]

    return replace(table, rows=kept(table.rows), view=kept(table.view))


def cross_language():
    english, french = (rpm2.read_corpus(MULTILING, lang=lang) for lang in ("en", "fr"))
    notes = [f"English documents, French references, 250 French words, {TRANSLATOR}."]
    parts = [table_ii("MultiLing", english, french, OFFICIAL, [*notes, official_scores("FRENCH")])]
    english = rpm2.read_corpus(os.environ["RPM2_ROUND_TRIP"], lang="en")
    notes = [
        "A round trip: the English documents are google/flan-t5-base's translations of the French "
        f"ones, and come back through {TRANSLATOR}. As in the paper, there is no update step."
    ]
    parts.append(
        table_ii("RPM2, round trip", english, rpm2.read_corpus(DATA / "rpm2"), {}, notes, update=0)
    )
    write("cross-language.md", "The counterpart of Table II", *parts)


PARTS = {"corpora": corpora, "summarizers": summarizers, "cross-language": cross_language}
for part in sys.argv[2:] or PARTS:
    PARTS[part]()
