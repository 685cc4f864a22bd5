"""Time every command and its API call, with peak memory and the peers' ratios. Prints Markdown.

    python scripts/bench.py DATA_FOLDER [peers] [page] [translation] [large] [sizes]

It runs on Linux and needs the extras bench, test and translate; docs/speed.md gives the method.
bench_rouge.py has ROUGE's peer.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import rpm2
from rpm2.progress import track
from rpm2.result import Result, Table, signature

DATA = Path(sys.argv[1]).resolve()
WORK = Path(tempfile.mkdtemp(prefix="rpm2-bench-"))
RPM2, PEERS = (
    [sys.executable, "-m", "rpm2"],
    [sys.executable, Path(__file__).resolve().with_name("peers.py")],
)
TRANSLATOR = "google-t5/t5-small"
# Job: its command line and the same as a call, on the corpus C with the system S and the lines L.
JOBS = {
    "stats compression C": "stats_compression(C)",
    "stats summaries C": "stats_summaries(C)",
    "prepare C -o out": "prepare(C, 'out')",
    "figures C -o out": "save_figures(C, 'out')",
    "report C -o out.html": "report(C, 'out.html')",
    "summarize C --method graph": "summarize(C, method='graph')",
    "summarize C -o S": "summarize(C, output=S)",
    "summarize C --compress": "summarize(C, compress=True)",
    "compare C --methods lead,graph": "compare(C, methods='lead,graph')",
    "evaluate S --references C": "evaluate(S, C)",
    "export C --to jsonl -o out.jsonl": "export(C, 'jsonl', 'out.jsonl')",
    "compress L": "compress(open(L).read().splitlines())",
    "evaluate-compressions L --references C": "evaluate_compressions(L, C)",
}
# A child's peak memory starts at its parent's, so a small process stands between.
LAUNCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
seconds = time.perf_counter() - start
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"""
NEED_TABLES = ("stats", "prepare", "figures", "report")
TIMER = "import time, rpm2; {}; t = time.perf_counter(); rpm2.{}; print(time.perf_counter() - t)"


def run(*command, fresh=None):
    """Seconds, peak megabytes and output. `fresh` is a pattern of cache entries to delete first."""
    for path in (WORK / "cache").glob(fresh) if fresh else ():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    environment = os.environ | {"RPM2_CACHE": str(WORK / "cache")}
    done = subprocess.run(
        [sys.executable, "-c", LAUNCHER, *command], cwd=WORK, env=environment, check=True,
        capture_output=True,
    )  # fmt: skip
    seconds, peak = done.stderr.split()
    return float(seconds), int(peak) >> 10, done.stdout


def best(*command, fresh=None, times=3):
    return min(run(*command, fresh=fresh)[0] for _ in range(times))


def make_corpus(copies):
    """RPM2's sets, and 8,432 of its sentences with random deletions. Copies differ by a word."""
    folder, rng = WORK / f"x{copies}", random.Random(0)
    if folder.exists():
        return folder
    folder.mkdir()
    sets, rows = rpm2.read_corpus(DATA / "rpm2").sets, ["original\tA1\tA2\tA3\tA4"]
    for copy in range(copies):
        texts = []
        for s in sets:
            name = f"T{int(s.topic[1:]) + 20 * copy:02}{s.id[3:]}"
            for number, document in enumerate(s.documents, 1):
                lines = [
                    x.text.replace(" ", f" lot{copy} ", bool(copy)) for x in document.sentences
                ]
                (folder / f"{name}_{number:02}.txt").write_text("\n".join(lines))
                texts += lines
            for reference in s.references:
                (folder / f"{name}_{reference.annotator}.txt").write_text(reference.text)
        for text in texts[:8432]:
            versions = [[w for w in text.split() if rng.random() < 0.78] for _ in range(4)]
            rows.append("\t".join([text, *(" ".join(version) or text for version in versions)]))
    (folder / "compressions.tsv").write_text("\n".join(rows))
    return folder


def sizes():
    tables = {}
    for label, copies in (("The sample", 0), ("RPM2's size", 1), ("Ten times RPM2", 10)):
        corpus = make_corpus(copies) if copies else "sample"
        lines = [sentence.text for sentence in rpm2.read_corpus(corpus).compressed]
        (WORK / "lines.txt").write_text("\n".join(lines))
        names = {"C": str(corpus), "S": f"system{copies}", "L": "lines.txt"}
        rows = []
        for job, call in track(JOBS.items(), label, unit="command"):
            command = [*RPM2, *(names.get(word, word) for word in job.split())]
            # At the largest size, the first command's tables serve those that would only redo them.
            shared = copies > 1 and rows and job.startswith(NEED_TABLES)
            first = None if shared else run(*command, fresh="compressor" if copies > 1 else "*")
            again = min((run(*command) for _ in range(3 if copies < 2 else 1)), key=lambda r: r[0])
            setup = "; ".join(
                [*(f"{k} = {v!r}" for k, v in names.items()), "rpm2." + call.split("(")[0]]
            )
            api = float(run(sys.executable, "-c", TIMER.format(setup, call))[2])
            rows.append(
                {
                    "command": job,
                    "first (s)": first and first[0],
                    "again (s)": again[0],
                    "API (s)": api,
                }
                | {"peak (MB)": max(again[1], first[1] if first else 0)}
            )
        tables[label] = Table(label, rows, digits=2)
    return tables


def ratio(job, ours, peer, theirs):
    return {
        "job": job,
        "rpm2 (s)": ours,
        "against": peer,
        "its time (s)": theirs,
        "times as fast": theirs / ours,
    }


def peers():
    table, rpm2_folder = make_corpus(1) / "compressions.tsv", DATA / "rpm2"
    stats, summarize = [*RPM2, "stats", "compression", table], [*RPM2, "summarize", rpm2_folder]
    sumy = run(*PEERS, "sumy", rpm2_folder / "Corpus_RPM2_documents", "sumy")[0]
    rows = [
        ratio(
            "stats compression, first",
            best(*stats, fresh="*", times=2),
            "spaCy, difflib, pandas",
            best(*PEERS, "stats", table, times=2),
        ),
        ratio(
            "stats compression, again",
            best(*stats),
            "import pandas",
            best(sys.executable, "-c", "import pandas"),
        ),
        ratio("graph, 40 sets", best(*summarize, "--method", "graph"), "sumy LexRank", sumy),
        ratio("coverage, 40 sets", best(*summarize), "sumy LexRank", sumy),
        ratio(
            "coverage --compress, parses cached",
            best(*summarize, "--compress"),
            "sumy LexRank",
            sumy,
        ),
    ]
    run(*RPM2, "prepare", make_corpus(1), "-o", "prepared")
    figures = (best(*RPM2, "figures", corpus, "-o", "out") for corpus in ("prepared", "sample"))
    rows.append(
        ratio("figures, RPM2's size, prepared", next(figures), "the sample's", next(figures))
    )
    return {"peers": Table("Against other tools", rows, digits=2)}


def large():
    lines = (DATA / "news-lm" / "news.fr").read_text("utf-8").splitlines()
    rows = []
    for count in (20_000, 90_000):
        (WORK / "large.txt").write_text("\n".join((lines * 6)[:count]))
        for method in ("graph", "coverage"):
            seconds, peak, _ = run(
                *RPM2, "summarize", "large.txt", "--method", method, "--words", "250"
            )
            rows.append({"lines": count, "method": method, "seconds": seconds, "peak (MB)": peak})
    return {"large": Table("One large set, 250 words", rows)}


def translation():
    corpus = rpm2.read_corpus(DATA / "multiling2011", lang="en")
    topic_set = sorted(corpus.sets, key=lambda s: sum(len(d.sentences) for d in s.documents))[5]
    lines = [s.text for d in topic_set.documents for s in d.sentences if s.role == "body"]
    (WORK / "english.txt").write_text("\n".join(lines))
    command = [*RPM2, "summarize", DATA / "multiling2011", "--set", topic_set.id, "--to", "fr"]
    command += ["--translator", TRANSLATOR]
    run(*command)  # converts the model
    theirs = run(*PEERS, "translate", "english.txt", TRANSLATOR)[0]
    rows = []
    for options in ("--method graph", "--method coverage", "--method graph --exhaustive"):
        seconds, peak, _ = min(
            run(*command, *options.split(), fresh="translation/*.db*") for _ in range(2)
        )
        rows.append(ratio(options, seconds, "transformers", theirs) | {"peak (MB)": peak})
    return {"translation": Table(f"--to fr: one set of {len(lines)} sentences, 250 words", rows)}


def page():
    from playwright.sync_api import sync_playwright

    run(*RPM2, "report", make_corpus(1) / "compressions.tsv", "-o", "page.html")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        tab, row = browser.new_page(offline=True), {}
        for name, act in {
            "open (s)": lambda: tab.goto((WORK / "page.html").as_uri()),
            "search (s)": lambda: tab.fill(".sentences [name=search]", "ministre"),
            "sort (s)": lambda: tab.select_option("[name=order]", "most"),
        }.items():
            start = time.perf_counter()
            act()
            tab.wait_for_selector(".list summary")
            row[name] = time.perf_counter() - start
    return {"page": Table("The report of 8,432 × 4 compressions, in Chromium", [row], digits=2)}


PARTS = {"peers": peers, "page": page, "translation": translation, "large": large, "sizes": sizes}
try:
    for part in sys.argv[2:] or PARTS:
        result = Result(part.title(), signature(cores=os.cpu_count()), PARTS[part]())
        print(rpm2.to_text(result, "markdown"), flush=True)
finally:
    shutil.rmtree(WORK)
