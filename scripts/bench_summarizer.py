"""Time the default summarizer against sumy's LexRank, as whole processes.

    python scripts/bench_summarizer.py DATA_FOLDER [ARTICLES]

It prints elapsed and CPU seconds, for a table of OrangeSum's validation articles (1,000 by
default) and for RPM2's 40 sets, then the time of one call from Python.
"""

import compileall
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import rpm2

RPM2 = [sys.executable, "-m", "rpm2", "summarize"]
PEERS = [sys.executable, Path(__file__).with_name("peers.py")]
WORDS = "40"
CALLS = 100


def timed(*command):
    """Seconds on the clock, and seconds of CPU."""

    def now():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    before = now()
    subprocess.run(command, check=True, capture_output=True)
    return [end - start for start, end in zip(before, now(), strict=True)]


def show(job, ours, theirs):
    for kind, own, other in zip(("elapsed", "CPU"), ours, theirs, strict=True):
        print(f"{job}, {kind}: rpm2 {own:.2f} s, sumy {other:.2f} s, ratio {other / own:.1f}")


def one_call():
    text = rpm2.read_corpus("sample").sets[0].documents[0].text
    rpm2.summarize(texts=text, words=40)
    start = time.process_time()
    for _ in range(CALLS):
        rpm2.summarize(texts=text, words=40)
    print(f"summarize(texts=one article): {1000 * (time.process_time() - start) / CALLS:.1f} ms")


def main(data, count="1000"):
    data = Path(data)
    compileall.compile_dir(Path(rpm2.__file__).parent, quiet=1)  # as pip has done for sumy
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = folder / "articles.jsonl"
        with (data / "orangesum" / "valid.jsonl").open("rb") as rows:
            table.write_bytes(b"".join(islice(rows, int(count))))
        show(
            f"{count} articles",
            timed(*RPM2, table, "--words", WORDS, "-o", folder / "ours.jsonl"),
            timed(*PEERS, "sumy-table", table, folder / "theirs.jsonl", WORDS),
        )
        show(
            "RPM2",
            timed(*RPM2, data / "rpm2", "-o", folder / "ours"),
            timed(*PEERS, "sumy", data / "rpm2" / "Corpus_RPM2_documents", folder / "theirs"),
        )
    one_call()


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
