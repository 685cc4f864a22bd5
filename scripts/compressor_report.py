"""Measure the compressor and the scoring of compressors, and write reports/compressor.md.

    python scripts/compressor_report.py DATA [--show]

DATA holds rpm2/ and broadcast/. The verdicts are those of reports/compressor-verdicts.tsv. Each
names its sentence and compression by a digest, and counts only while the compressor still gives
that compression. --show prints the judged pairs instead.
"""

import argparse
import csv
import hashlib
from pathlib import Path

from scipy.stats import binomtest

import rpm2
from rpm2.compressor import variants
from rpm2.files import read_text, split_lines, write_file
from rpm2.result import Result, Row, Table

REPORTS = Path(__file__).parents[1] / "reports"
FIRST_HELD_OUT = "T13"
METHOD = [
    "Written by scripts/compressor_report.py. The rules were developed on RPM2's topics T01 to T12 "
    "and on the built-in sample, then corrected after reading 760 sentences of T13 to T20.",
    "The verdicts are model-labelled, by the model that wrote the rules; no person checked them. "
    "After the last change to the rules, 100 changed sentences and then 50 boldest variants were "
    "drawn (random.Random(10).sample) from the distinct sentences of T13 to T20 that had not been "
    "read. They share topics, and some wording, with those read before. Each was judged alone, out "
    "of context: good means grammatical and true to its sentence, not that it keeps what matters.",
]


def rate_row(name: str, rows: list[Row]) -> Row:
    return {
        "text": name,
        "sentences": len(rows),
        "changed (%)": 100 * sum(r["kept"] < r["tokens"] for r in rows) / len(rows),
        "tokens kept (%)": 100 * sum(r["kept"] for r in rows) / sum(r["tokens"] for r in rows),
    }


def digest(sentence: str, compression: str) -> str:
    return hashlib.sha256(f"{sentence}\n{compression}".encode()).hexdigest()[:10]


def verdict_row(sample: str, verdicts: list[Row], pairs: dict[str, tuple[str, str]]) -> Row:
    own = [v for v in verdicts if v["sample"] == sample]
    current = [v for v in own if v["digest"] in pairs]
    good = sum(v["verdict"] == "good" for v in current)
    low, high = binomtest(good, len(current)).proportion_ci(method="wilson")
    return {
        "sample": sample,
        "judged": len(own),
        "still produced": len(current),
        "good": good,
        "good (%)": 100 * good / len(current),
        "95% interval (Wilson)": f"[{100 * low:.0f}, {100 * high:.0f}]",
    }


def scores(title: str, note: str, result: Result) -> Table:
    rows = [*result.tables["scores"].view, *result.tables["bounds"].view]
    return Table(title, rows, f"{note} Signature: {result.signature}")


def broadcast_scores(folder: Path) -> Table:
    corpus = rpm2.load(folder, lang="en", tokenized=True, tagger="none")
    sentences = [sentence.text.split() for sentence in corpus.records().compressed]
    cut = [" ".join(tokens[: round(0.73 * len(tokens))]) for tokens in sentences]
    result = rpm2.evaluate_compressions({"first 73% of each sentence": cut}, corpus)
    note = "English, with three human annotators. It checks the scoring; the compressor is French."
    return scores("Scoring on Broadcast", note, result)


def sample_scores() -> Table:
    sentences = [sentence.text for sentence in rpm2.read_corpus("sample").compressed]
    systems = {
        name: list(rpm2.compress(sentences, rate)["sentences"]["compression"])
        for name, rate in (("default", None), ("--rate 80", 80), ("--rate 90", 90))
    }
    note = "Model-written, model-labelled, and used in development: no evidence of quality."
    return scores("The compressor on the sample", note, rpm2.evaluate_compressions(systems))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    corpus = rpm2.read_corpus(arguments.data / "rpm2")
    found = [(s.topic, x.text) for s in corpus.sets for d in s.documents for x in d.sentences]
    topics, sentences = zip(*found, strict=True)
    result = rpm2.compress(sentences)
    rows = result.tables["sentences"].rows
    made = [(row["original"], row["compression"]) for row in rows]
    made += [(s, own[-1]) for s, own in zip(sentences, variants(sentences), strict=True) if own]
    pairs = {digest(*pair): pair for pair in made}
    lines = split_lines(read_text(REPORTS / "compressor-verdicts.tsv"))
    verdicts = list(csv.DictReader(lines, delimiter="\t"))
    if arguments.show:
        for verdict in verdicts:
            print(*verdict.values())
            print(*pairs.get(verdict["digest"], ["no longer produced"]), "", sep="\n")
        return
    held_out = [topic >= FIRST_HELD_OUT for topic in topics]
    rates = [
        rate_row("RPM2", rows),
        rate_row("T01 to T12", [r for r, out in zip(rows, held_out, strict=True) if not out]),
        rate_row("T13 to T20", [r for r, out in zip(rows, held_out, strict=True) if out]),
    ]
    tables = {
        "rates": Table(
            "The default's rate",
            rates,
            "All sentences, headlines included. The paper's annotators kept 71 to 84%, and rules "
            "were added until the overall rate reached that range: it is not a held-out figure.",
            digits=2,
        ),
        "verdicts": Table(
            "Grammatical and true (model-labelled)",
            [verdict_row(sample, verdicts, pairs) for sample in ("default", "boldest")],
            "default is rpm2 compress; boldest is the shortest version offered to the summarizer.",
        ),
        "faults": Table(
            "The faults",
            [v for v in verdicts if v["verdict"] != "good"],
            "A sentence is a document and a position in it, from 1. compressor-verdicts.tsv lists "
            "every verdict.",
        ),
        "sample": sample_scores(),
        "broadcast": broadcast_scores(arguments.data / "broadcast"),
    }
    signature = f"corpus:{corpus.label}|{result.signature}"
    report = Result("The compressor", signature, tables, METHOD)
    print(text := rpm2.to_text(report, "markdown"))
    write_file(REPORTS / "compressor.md", text)


if __name__ == "__main__":
    main()
