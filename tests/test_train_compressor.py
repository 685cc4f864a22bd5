import json
from importlib.util import find_spec
from itertools import product

import pandas as pd
import pytest

import rpm2
from rpm2.compressor import load_model, variants

SUBJECTS = ["Le maire", "La ministre", "Le préfet", "La directrice", "Le juge", "La députée"]
ACTS = ["a visité l'usine", "a reçu les élus", "a signé le contrat", "a ouvert le débat"]
ASIDES = ["qui habite le village", "qui dirige le projet"]
UNSEEN = "Par ailleurs, le notaire, qui habite le village, a vendu la ferme."


@pytest.fixture(scope="module", autouse=True)
def parser(need):
    need(find_spec("fr_core_news_sm"), "the French spaCy model")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Léa deletes the opening words and nothing else; Max, the relative clause."""
    rows = [
        {
            "original": f"Par ailleurs, {subject.lower()}, {aside}, {act}.",
            "Léa": f"{subject}, {aside}, {act}.",
            "Max": f"Par ailleurs, {subject.lower()} {act}.",
        }
        for subject, act, aside in product(SUBJECTS, ACTS, ASIDES)
    ]
    path = tmp_path_factory.mktemp("corpus") / "styles.csv"
    pd.DataFrame(rows).to_csv(path, index=False)
    return path


def compressed(model):
    return rpm2.compress([UNSEEN], model=model).tables["sentences"].rows[0]["compression"]


def phis(result):
    return {row["system"]: row["phi"] for row in result.tables["scores"].rows}


@pytest.mark.parametrize(
    ("annotator", "expected"),
    [
        ("Léa", "Le notaire, qui habite le village, a vendu la ferme."),
        ("Max", "Par ailleurs, le notaire a vendu la ferme."),
    ],
)
def test_learns_an_annotators_style(corpus, tmp_path, annotator, expected):
    scores = phis(rpm2.train_compressor(corpus, tmp_path, annotator=annotator))
    assert scores["trained"] > 0.9 > scores["default"]
    assert scores["annotators, leave one out"] < 0
    assert compressed(tmp_path) == expected
    assert expected in variants([UNSEEN], model=tmp_path)[0]
    assert compressed(None) == "Le notaire a vendu la ferme."


def test_command_writes_the_same_versioned_model_as_python(cli, cli_json, corpus, tmp_path):
    printed = cli_json("train-compressor", corpus, "-o", tmp_path / "a", "--annotator", "Max")
    rpm2.train_compressor(corpus, tmp_path / "b", annotator="Max")
    stored = (tmp_path / "a/compressor.json").read_bytes()
    assert stored == (tmp_path / "b/compressor.json").read_bytes()
    assert json.loads(stored)["format"] == 2
    assert printed["tables"]["tests"][0]["p"] < 0.01
    used = cli_json("compress", "-", "--model", tmp_path / "a", input=UNSEEN)
    assert f"model:{load_model(tmp_path / 'a').name}" in used["signature"]


def test_refuses_what_it_cannot_learn_from(corpus, tmp_path):
    with pytest.raises(rpm2.UsageError, match="no annotator 'Zoé', only Léa, Max"):
        rpm2.train_compressor(corpus, tmp_path / "model", annotator="Zoé")
    pd.read_csv(corpus)[:8].to_csv(tmp_path / "few.csv", index=False)
    with pytest.raises(rpm2.DataError, match=r"needs 20 sentences .* it has 8"):
        rpm2.train_compressor(tmp_path / "few.csv", tmp_path / "model")
    (tmp_path / "english.tsv").write_text("original\tA1\nthe red car left\tthe car left\n")
    with pytest.raises(rpm2.DataError, match="only French"):
        rpm2.train_compressor(tmp_path / "english.tsv", tmp_path / "model", lang="en")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no compressor.json"),
        ('{"format": 1, "weig', "damaged"),
        ("[]", "damaged"),
        ('{"format": 3}', "format 3"),
        ('{"format": 2, "trained_on": "x", "threshold": 0, "weights": {"a": NaN}}', "damaged"),
    ],
)
def test_a_bad_model_is_named(tmp_path, content, message):
    if content:
        (tmp_path / "compressor.json").write_text(content)
    with pytest.raises(rpm2.DataError, match=message):
        rpm2.compress([UNSEEN], model=tmp_path)


def test_a_model_of_format_2_keeps_its_meaning(tmp_path):
    weights = {"first word par": 50, "first word qui": -50}
    stored = {"format": 2, "trained_on": "x", "threshold": 20, "weights": weights}
    (tmp_path / "compressor.json").write_text(json.dumps(stored))
    assert compressed(tmp_path) == "Le notaire, qui habite le village, a vendu la ferme."
