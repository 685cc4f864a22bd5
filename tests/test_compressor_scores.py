import json
from collections import Counter
from statistics import mean

import pytest

import rpm2

OPTIONS = {"lang": "en", "tokenized": True}


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.tsv"
    path.write_text("original\tA1\tA2\na b c d\ta b\ta b c\ne f g h\te\t\n")
    return path


def column(result, table, name):
    return [row[name] for row in result.tables[table].rows]


def test_exact_scores_with_a_gap(corpus):
    result = rpm2.evaluate_compressions({"mine": ["a c", "e f"]}, corpus, **OPTIONS)
    (row,) = result.tables["scores"].rows
    assert row["f1"] == pytest.approx(mean([mean([2 / 4, 4 / 5]), 2 / 3]))
    assert row["precision"] == pytest.approx(mean([3 / 4, 1 / 2]))
    assert row["recall"] == pytest.approx(mean([mean([1 / 2, 2 / 3]), 1]))
    assert (row["compression_rate"], row["sentences"], row["rewritten"]) == (50, 2, 0)
    nothing = mean([mean([4 / 6, 6 / 7]), 2 / 5])
    assert column(result, "bounds", "f1") == pytest.approx([nothing, 4 / 5])
    assert column(result, "bounds", "compression_rate") == [100, 50]
    assert column(result, "by_annotator", "f1") == pytest.approx([7 / 12, 4 / 5, 4 / 5, 4 / 5])
    assert column(result, "by_annotator", "sentences") == [2, 1, 1, 1]


def test_empty_lines_count_and_rewrites_are_told(corpus):
    systems = {"silent": ["", ""], "free": ["a x b", "e"]}
    result = rpm2.evaluate_compressions(systems, corpus, **OPTIONS)
    assert column(result, "scores", "f1") == pytest.approx([0, 0.95])
    assert column(result, "scores", "rewritten") == [0, 1]
    assert "free: 1" in result.tables["scores"].note


def test_one_annotator_has_no_ceiling(corpus):
    corpus.write_text("original\tA1\na b c d\ta b\ne f g h\te\n")
    result = rpm2.evaluate_compressions({"mine": ["a b", "e"]}, corpus, **OPTIONS)
    assert column(result, "scores", "f1") == [1]
    assert column(result, "bounds", "system") == ["no deletion"]


def test_command(cli, cli_json, corpus, tmp_path):
    system = tmp_path / "mine.txt"
    arguments = "evaluate-compressions", system, "--references", corpus, "--lang=en", "--tokenized"
    system.write_text("a b\ne\n")
    (row,) = cli_json(*arguments)["tables"]["scores"]
    assert (row["system"], row["f1"]) == ("mine.txt", pytest.approx(0.95))
    assert "annotators, leave one out" in cli(*arguments).stdout
    system.write_text("a b\n")
    assert "mine.txt: 1 lines" in cli(*arguments, status=1).stderr


def test_broadcast_against_a_plain_count(data):
    (path,) = (data / "broadcast").glob("*.jsonl")
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    systems = {"first": [record["summaries"][0] for record in records]}
    result = rpm2.evaluate_compressions(systems, path, **OPTIONS)

    def f1(a, b):
        a, b = Counter(a.lower().split()), Counter(b.lower().split())
        return 2 * (a & b).total() / (a.total() + b.total())

    own, second, third = column(result, "by_annotator", "f1")[:3]
    assert own == 1
    assert column(result, "scores", "compression_rate") == [pytest.approx(78.6, abs=0.05)]
    # Bags of words also match a word kept at two different places, so they score a little higher.
    for ours, n in ((second, 1), (third, 2)):
        assert 0 <= mean(f1(r["summaries"][0], r["summaries"][n]) for r in records) - ours < 0.01
    nothing = mean(f1(r["text"], summary) for r in records for summary in r["summaries"])
    assert column(result, "bounds", "f1")[0] == pytest.approx(nothing, abs=0.001)
