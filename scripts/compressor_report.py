"""Measure the compressor, and write reports/compressor.md.

    python scripts/compressor_report.py DATA RELEASED

DATA holds ive-yvon/, moss/, rpm2/, wmt/ and orangesum/. RELEASED is a checkout of rpm2 0.1.0, for
comparison. The verdicts are those of reports/compressor-verdicts.tsv, given on the sheet that
compressor_sheet.py writes.
"""

import csv
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from compressor_sheet import compress, compress_with_release, digest, fresh_pairs
from scipy.stats import binomtest

import rpm2
from rpm2.compressor import load_model
from rpm2.result import Result, Row, Table, signature

REPORTS = Path(__file__).parents[1] / "reports"
DEVELOPMENT_LINES = 400
METHOD = [
    "Written by scripts/compressor_report.py. The measures are defined in docs/compression.md.",
    "The default model learned from neither corpus below. Its settings were chosen on Ive and "
    "Yvon's first 400 lines and on MOSS Europarl. It was scored once on the test parts, which "
    "three earlier designs had been scored on too. `0.1.0` is the first release, which deleted by "
    "rules alone.",
]


def agreement(title: str, result: Result) -> Table:
    rows = [*result.tables["scores"].rows, *result.tables["bounds"].rows]
    shown = [
        {
            "system": row["system"],
            "phi": row["phi"],
            "95% interval": f"[{row['phi_low']:.3f}, {row['phi_high']:.3f}]",
            "precision": row["deletion_precision"],
            "recall": row["deletion_recall"],
            "tokens kept (%)": f"{row['compression_rate']:.1f}",
        }
        for row in rows
        if row["phi"] is not None
    ]
    tests = [
        f"{row['a']} against {row['b']}, p = {row['p_holm']:.4f}"
        for row in result.tables["tests"].rows
        if row["measure"] == "phi" and "default" in (row["a"], row["b"])
    ]
    note = f"Paired tests of phi, with Holm's correction: {'; '.join(tests)}."
    return Table(title, shown, note, digits=3)


def ive_and_yvon(data: Path, released: Path) -> Result:
    corpus = rpm2.read_corpus(data / "ive-yvon/aligned")
    natural = (data / "ive-yvon/natural.fr").read_text("utf-8").splitlines()[DEVELOPMENT_LINES:]
    development = replace(corpus, compressed=corpus.compressed[:DEVELOPMENT_LINES])
    with tempfile.TemporaryDirectory() as folder:
        rpm2.train_compressor(development, folder)
        systems = {
            "default": compress(natural),
            "trained on lines 1 to 400": compress(natural, model=Path(folder)),
            "0.1.0": compress_with_release(released, natural),
        }
    test = replace(corpus, compressed=corpus.compressed[DEVELOPMENT_LINES:])
    return rpm2.evaluate_compressions(systems, test)


def moss(data: Path, released: Path) -> Result:
    news, books = (rpm2.read_corpus(data / "moss/French" / name) for name in ("News", "Eubook"))
    both = [*news.compressed, *books.compressed]
    numbered = [replace(sentence, id=str(n)) for n, sentence in enumerate(both, 1)]
    texts = [sentence.text for sentence in both]
    systems = {"default": compress(texts), "0.1.0": compress_with_release(released, texts)}
    return rpm2.evaluate_compressions(systems, replace(news, compressed=numbered))


def rates(data: Path) -> Table:
    sets = rpm2.read_corpus(data / "rpm2").sets
    texts = {
        "RPM2": [s.text for topic in sets for d in topic.documents for s in d.sentences],
        "Ive and Yvon": data / "ive-yvon/natural.fr",
        "MOSS News": data / "moss/French/News/input.txt",
        "newstest2009": data / "wmt/newstest2009.fr",
        "newstest2010": data / "wmt/newstest2010.fr",
    }
    rows = []
    for name, sentences in texts.items():
        default, asked, least = (
            rpm2.compress(sentences, rate).tables["total"].rows[0] for rate in (None, 70, 2)
        )
        row = {
            "text": name,
            "sentences": default["sentences"],
            "changed (%)": 100 * default["changed"] / default["sentences"],
            "default": default["compression_rate"],
            "--rate 70": asked["compression_rate"],
            "lowest": least["compression_rate"],
        }
        rows.append(row)
    note = (
        "All sentences, headlines included. RPM2's annotators kept 71 to 84%, and the default's "
        "threshold was set to fall in that range: it is not a held-out figure."
    )
    return Table("Tokens kept (%)", rows, note)


def share(flags: list[bool]) -> str:
    low, high = binomtest(sum(flags), len(flags)).proportion_ci(method="wilson")
    return f"{100 * sum(flags) / len(flags):.1f} [{100 * low:.0f}, {100 * high:.0f}]"


def readings(data: Path) -> Table:
    lines = (REPORTS / "compressor-verdicts.tsv").read_text("utf-8").splitlines()
    verdicts = list(csv.DictReader(lines, delimiter="\t"))
    rows: list[Row] = []
    for system in ("default", "0.1.0"):
        own = [verdict for verdict in verdicts if verdict["system"] == system]
        row = {
            "system": system,
            "compressions": len(own),
            "grammatical and true (%)": share([v["grammatical"] == v["true"] == "1" for v in own]),
            "main point kept (%)": share([v["main_point"] == "1" for v in own]),
        }
        rows.append(row)
    judged = {verdict["digest"] for verdict in verdicts}
    current = sum(digest(*pair) in judged for pair in fresh_pairs(data))
    note = (
        "Sentences that the default changes, drawn from OrangeSum's validation articles; 0.1.0 "
        "leaves some of them alone. A model that had not seen the code judged both systems' "
        "outputs, shuffled and unnamed; no person checked its verdicts, which are in "
        f"compressor-verdicts.tsv. The default still gives {current} of the judged compressions. "
        "Brackets hold Wilson's 95% interval."
    )
    return Table("How the compressions read (model-labelled)", rows, note)


def main(data: Path, released: Path) -> None:
    tables = {
        "ive-yvon": agreement("Ive and Yvon, lines 401 to 1,002", ive_and_yvon(data, released)),
        "moss": agreement("MOSS, News and Eubook", moss(data, released)),
        "rates": rates(data),
        "readings": readings(data),
    }
    report = Result("The compressor", signature(model=load_model().name), tables, METHOD)
    text = rpm2.to_text(report, "markdown")
    (REPORTS / "compressor.md").write_text(text, "utf-8")
    print(text)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
