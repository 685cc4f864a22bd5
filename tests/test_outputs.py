"""No command harms a file that is not its own."""

import io
import os
import sys

import pandas as pd
import pytest
from builders import write

import rpm2

ARTICLE = "Une tempête a fermé le pont de Norvik vendredi soir."
SHEET = "original,Léa\nLe maire part demain.,Le maire part.\n"
FILES = {"a/page.html": f"<p>{ARTICLE}", "old/a.txt": ARTICLE, "out/figure2_rates.csv": SHEET}


@pytest.mark.parametrize(
    "job",
    [
        lambda: rpm2.report("a", "a/page.html", tagger="none"),
        lambda: rpm2.report("a", "a/report.html", tagger="none"),
        lambda: rpm2.summarize("a", output="a/summaries"),
        lambda: rpm2.summarize("a", known="old", output="old"),
        lambda: rpm2.save_figures("out/figure2_rates.csv", "out", formats=["svg"], tagger="none"),
        lambda: rpm2.export("sample", "jsonl", "old/a.txt", systems="old/a.txt"),
    ],
)
def test_inputs_are_neither_overwritten_nor_added_to(tmp_path, monkeypatch, job):
    monkeypatch.chdir(write(tmp_path, FILES))
    with pytest.raises(rpm2.UsageError, match="among the input's files"):
        job()
    left = (path for path in tmp_path.rglob("*") if path.is_file())
    assert {p.relative_to(tmp_path).as_posix(): p.read_text("utf-8") for p in left} == FILES


@pytest.mark.skipif(sys.platform != "linux", reason="uses links and pipes")
def test_links_and_pipes_are_written_through(tmp_path):
    link, pipe = tmp_path / "link", tmp_path / "pipe"
    link.symlink_to(write(tmp_path, {"real": "old"}) / "real")
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    for target in (link, pipe):
        rpm2.compress(["Oui"], output=target)
    assert (link.is_symlink(), pipe.is_fifo()) == (True, True)
    assert ((tmp_path / "real").read_bytes(), os.read(reader, 99)) == (b"Oui\n", b"Oui\n")


def test_tables_in_a_subfolder_do_not_hide_a_changed_corpus(tmp_path):
    rpm2.prepare(write(tmp_path, {"a.csv": SHEET}), tmp_path / "tables", tagger="none")
    write(tmp_path, {"a.csv": SHEET + "La ville vote enfin.,La ville vote.\n"})
    assert len(rpm2.read_corpus(tmp_path).compressed) == 2


def test_the_oracle_keeps_its_solver_out_of_the_results(monkeypatch, capfd):
    from scipy import optimize

    solve = optimize.milp
    monkeypatch.setattr(optimize, "milp", lambda *a, **k: os.write(1, b"noise") and solve(*a, **k))
    assert len(rpm2.summarize(method="oracle", sets=["T01_C1"])["summaries"]) == 1
    assert capfd.readouterr().out == ""


def test_a_frame_makes_a_report(tmp_path):
    frame = pd.read_csv(io.StringIO(SHEET))
    assert "Léa" in rpm2.report(frame, tmp_path / "a.html", tagger="none").read_text("utf-8")
