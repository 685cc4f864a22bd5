"""That the Perl script runs on an export is tested in test_rouge155.py."""

import json

import pyarrow.json
import pytest

import rpm2

IDS = ["T01_C1", "T01_C2", "T02_C1", "T02_C2"]
SYSTEM = {"my run.txt": [f"Le maire {n} part.\nLa ville vote." for n in range(4)]}


def test_jsonl_has_one_type_a_column(cli, tmp_path):
    cli("export", "sample", "--to", "jsonl", "-o", tmp_path / "sets.jsonl")
    rows = pyarrow.json.read_json(tmp_path / "sets.jsonl").to_pylist()  # as `datasets` reads it
    first = rpm2.read_corpus("sample").sets[0]
    assert [row["id"] for row in rows] == IDS
    assert rows[0]["references"] == [reference.text for reference in first.references]
    assert rows[0]["documents"] == [document.text for document in first.documents]


def test_sacrerouge(tmp_path):
    def exported(**options):
        (path,) = rpm2.export("sample", "sacrerouge", tmp_path / "out.jsonl", **options)
        return [json.loads(line) for line in path.read_bytes().splitlines()]

    humans, peers = exported(), exported(systems=SYSTEM)
    assert (len(humans), len(peers)) == (16, 4)
    assert [r["summarizer_id"] for r in humans[1]["references"]] == ["A1", "A3", "A4"]
    assert peers[0]["summary"] == {"text": ["Le maire 0 part.", "La ville vote."]}
    assert peers[0]["references"][1]["text"] == humans[1]["summary"]["text"]


def recalls(*arguments, **options):
    result = rpm2.evaluate(*arguments, per_item=True, **options)
    return [row["recall"] for row in result.tables["items"].rows]


def test_lines_score_as_the_corpus_does(tmp_path):
    rpm2.export("sample", "lines", tmp_path, systems=SYSTEM)
    assert (tmp_path / "ids.txt").read_text().split() == IDS
    assert (tmp_path / "documents.txt").read_bytes().count(b"\n") == 4
    lines, references = tmp_path / "systems/my_run.txt", sorted(tmp_path.glob("references.*"))
    assert recalls(lines, references) == recalls(lines, "sample") == recalls(SYSTEM, "sample")


def test_lines_with_unequal_numbers_of_references(data, tmp_path):
    corpus, system = data / "multiling2011", data / "multiling2011/peers/fr/ID1"
    rpm2.export(corpus, "lines", tmp_path, systems=system)
    lines, references = tmp_path / "systems/ID1.txt", sorted(tmp_path.glob("references.*"))
    assert recalls(lines, references, gaps=True) == recalls(system, corpus, words=0)
    with pytest.raises(rpm2.DataError, match=r"references\.3\.txt, line 2: empty .*--gaps"):
        recalls(lines, references)
    with pytest.raises(rpm2.DataError, match=r"references\.5\.txt: left by another export"):
        rpm2.export("sample", "lines", tmp_path)


@pytest.mark.parametrize(
    ("to", "systems", "message"),
    [
        ("xml", (), "choose from jsonl"),
        ("jsonl", (), "writes a file"),
        ("rouge155", {"a": {"T01_C1": "a"}}, "no summary for T01_C2"),
        ("rouge155", {"a.b": IDS, "a b": IDS}, "names must differ"),
    ],
)
def test_nothing_is_written_on_error(tmp_path, to, systems, message):
    with pytest.raises(rpm2.Rpm2Error, match=message):
        rpm2.export("sample", to, tmp_path, systems=systems)
    assert list(tmp_path.iterdir()) == []
