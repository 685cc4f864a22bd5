"""Tables of articles, users' functions and finished systems."""

import json

import pandas as pd
import pytest
from builders import write

import rpm2

STORM = "Une tempête a fermé le pont de Norvik."
BUSES = "Des bus gratuits relient les deux rives du fleuve."
ROWS = [
    {"id": "a", "text": STORM, "summary": "Une tempête a fermé le pont."},
    {"id": "b", "text": "", "summary": "Rien à dire sur le pont."},
    {"id": "c", "text": "The bridge was closed by the storm.", "summary": "Le pont est fermé."},
    {"id": "d", "text": BUSES, "summary": "Des bus gratuits roulent."},
]


@pytest.fixture
def articles(tmp_path):
    write(tmp_path, {"articles.jsonl": "".join(json.dumps(row) + "\n" for row in ROWS)})
    return tmp_path / "articles.jsonl"


def first_sentence(topic_set):
    return topic_set.documents[0].sentences[1].text


def test_a_bad_row_is_reported_and_the_batch_goes_on(cli, articles, tmp_path):
    run = cli("summarize", articles, "-o", tmp_path / "out.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()]
    assert [(row["set_id"], row["text"]) for row in rows] == [
        ("a", STORM),
        ("b", ""),
        ("c", ""),
        ("d", BUSES),
    ]
    assert rows[1]["error"] == "b: no sentence to summarize"
    assert "looks 'en'" in rows[2]["error"]
    assert "could not be summarized: 2" in run.stderr
    scores = rpm2.evaluate(tmp_path / "out.jsonl", articles, metrics="rouge-1")["scores"]
    assert scores.recall[0] == pytest.approx((1 + 3 / 4) / 4)


def test_workers_give_the_same_rows_in_the_same_order():
    texts = [f"{STORM} Le pont numéro {n} a tenu bon." if n % 7 else "" for n in range(1, 31)]
    frame = pd.DataFrame({"text": [*texts, "pont " * 5000]})
    alone, shared = (rpm2.summarize(frame, workers=count) for count in (1, 2))
    assert (alone.tables, alone.signature) == (shared.tables, shared.signature)
    assert shared["summaries"].error.count() == 5


def test_an_article_is_summarized_alike_alone_and_in_a_batch():
    texts = [document.text for own in rpm2.read_corpus("sample").sets for document in own.documents]
    batch = rpm2.summarize(pd.DataFrame({"text": texts * 3}), words=40)["summaries"].text
    frames = (pd.DataFrame({"text": [text]}) for text in texts)
    alone = [rpm2.summarize(frame, words=40)["summaries"].text[0] for frame in frames]
    assert list(batch) == alone * 3


def test_a_frame_with_other_columns():
    frame = pd.DataFrame({"dépêche": [STORM, BUSES]}, index=["x", "y"])
    found = rpm2.summarize(frame, columns="dépêche")["summaries"]
    assert dict(zip(found.set_id, found.text, strict=True)) == {"x": STORM, "y": BUSES}


def test_each_takes_the_summaries_in_place_of_the_tables(articles):
    taken = []
    result = rpm2.summarize(articles, sets=pd.Series(["a", "d"]), each=taken.append)
    assert [summary.row["text"] for summary in taken] == [STORM, BUSES]
    assert result.tables["summaries"].rows == []


def test_an_id_cannot_write_outside_the_folder(tmp_path):
    frame = pd.DataFrame({"id": ["../x"], "text": [STORM]})
    with pytest.raises(rpm2.UsageError, match="cannot name a file"):
        rpm2.summarize(frame, output=tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_the_output_cannot_replace_the_input(articles):
    with pytest.raises(rpm2.UsageError, match="among the input"):
        rpm2.summarize(articles, output=articles)


def test_texts_may_be_a_series_but_not_with_a_gap():
    assert rpm2.summarize(texts=pd.Series([STORM], index=[7]))["summaries"].text[0] == STORM
    with pytest.raises(rpm2.DataError, match="text 2: expected a string"):
        rpm2.summarize(texts=pd.Series([STORM, None]))


def test_a_users_function_is_a_method():
    result = rpm2.summarize(method=first_sentence)
    assert list(result["summaries"].text) == list(map(first_sentence, rpm2.load("sample").sets))
    assert "|method:first_sentence|" in result.signature
    assert rpm2.summarize(method=first_sentence, words=3)["summaries"].words.max() == 3
    with pytest.raises(rpm2.UsageError, match="not an option of the method first_sentence"):
        rpm2.summarize(method=first_sentence, damping=0.5)
    with pytest.raises(rpm2.UsageError, match="must return a summary's text"):
        rpm2.summarize(method=lambda topic_set: None)


def test_compare_takes_names_functions_and_finished_systems(tmp_path):
    result = rpm2.summarize(method="graph", output=tmp_path / "saved")
    methods = {"run": "graph", "mine": first_sentence, "finished": result}
    scores = rpm2.compare(methods=methods, systems=[tmp_path / "saved"], metrics="rouge-2")
    recall = scores["scores"].query("split == 'all'").set_index("system").recall
    assert list(recall.index) == ["run", "mine", "finished", "saved", "humans"]
    assert recall["run"] == recall["finished"] == recall["saved"] != recall["mine"]
    listed = rpm2.compare(methods=["lead", first_sentence, result], humans=False)["scores"]
    assert list(listed.system.unique()) == ["lead", "first_sentence", "graph"]


def test_compare_on_a_table(articles):
    scores = rpm2.compare(articles, methods="lead", sets=["a", "d"], metrics="rouge-1")["scores"]
    assert scores.recall[0] == pytest.approx((1 + 3 / 4) / 2)
