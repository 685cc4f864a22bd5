import subprocess
import sys

from rpm2.memo import recall, remember

VALUES = {"Yes.": ["Oui.", -0.25], "Dvořák": ["Dvo<unk>ák", None]}


def test_damage_is_survived(tmp_path):
    path = tmp_path / "new" / "memo.db"
    remember(path, VALUES)
    assert recall(path, [*VALUES, "No."]) == VALUES
    path.write_bytes(path.read_bytes().replace(b"Oui.", b"Non."))
    assert list(recall(path, VALUES)) == ["Dvořák"]
    for damaged in (path.read_bytes()[:5000], b"not a database" * 100):
        path.write_bytes(damaged)
        assert recall(path, VALUES) == {}
        remember(path, VALUES)
        assert recall(path, VALUES) == VALUES


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, caplog):
    (tmp_path / "file").touch()
    remember(tmp_path / "file" / "memo.db", VALUES)
    assert recall(tmp_path / "file" / "memo.db", VALUES) == {}
    assert "going on without" in caplog.text


def test_two_processes_share_a_file(tmp_path):
    path = tmp_path / "memo.db"
    program = (
        "import sys, pathlib; from rpm2.memo import remember\n"
        "for n in range(100): remember(pathlib.Path(sys.argv[1]), {f'{sys.argv[2]}{n}': n})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", program, path, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(recall(path, [f"{name}{n}" for name in "ab" for n in range(100)])) == 200
