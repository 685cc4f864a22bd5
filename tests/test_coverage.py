import json
from itertools import combinations

import numpy as np
import pytest
from builders import write
from hypothesis import given
from hypothesis import strategies as st

import rpm2
from rpm2.summarizer import model
from rpm2.summarizer.guards import stands_alone
from rpm2.summarizer.search import Cover, beam_search, solve_exactly


@given(st.integers(0, 10_000))
def test_both_searches_find_the_optimum_of_small_problems(seed):
    rng = np.random.default_rng(seed)
    conflicts = np.eye(7, dtype=bool)
    conflicts[0, 1] = conflicts[1, 0] = True
    holds = np.nonzero((rng.random((7, 12)) < 0.3) | np.eye(7, 12, dtype=bool))
    cover = Cover(
        *holds, 1.0 * rng.integers(1, 9, 12), np.zeros(7), rng.integers(2, 9, 7), conflicts, 14
    )
    subsets = [list(subset) for size in range(1, 8) for subset in combinations(range(7), size)]
    feasible = [s for s in subsets if cover.costs[s].sum() <= 14 and s[:2] != [0, 1]]
    for chosen in (beam_search(cover), solve_exactly(cover)):
        assert sorted(chosen) in feasible
        assert cover.value(chosen) == max(map(cover.value, feasible))


@pytest.mark.parametrize(
    ("text", "alone"),
    [
        ("Le maire a fermé le pont de Norvik ce lundi.", True),
        ("« Je ferme ce pont », a dit le maire de Norvik.", True),
        ("Il faut fermer le pont, a dit le maire de Norvik.", True),
        ("Il a fermé le pont de Norvik lundi soir.", False),
        ("Lundi, il a fermé le pont de Norvik.", False),
        ("Le maire a d'ailleurs fermé le pont de Norvik.", False),
        ("Le maire de Norvik a vivement regretté leur départ.", False),
        ("Les élus de Norvik ont annoncé lundi leur départ.", True),
        ("Mais le maire a fermé le pont de Norvik.", False),
        ("Le maire a fermé ces ponts pour la semaine.", False),
        ("Le pont de Norvik est fermé, a-t-il dit lundi.", False),
        ("Le pont de Norvik est fermé », a dit le maire.", False),
        ("Le maire (élu en mai a fermé le pont de Norvik.", False),
        ("« Le pont de Norvik est fermé pour la semaine. »", False),
        ("Un pont fermé et des bus en retard à Norvik.", False),
        ("Le maire a-t-on dit fermera le pont de Norvik ?", False),
    ],
)
def test_what_reads_well_out_of_context(text, alone):
    assert stands_alone(text, "fr") == alone


def test_facts_about_one_person_stay_and_a_repeat_goes():
    facts = [
        "Le maire Jean Roux a fermé le pont de Norvik.",
        "Le maire Jean Roux a reçu les pêcheurs en grève.",
        "Le maire Jean Roux a promis une école et un stade.",
    ]
    repeat = "Le pont de Norvik est fermé par la tempête depuis lundi."
    asides = [f"Le maire Jean Roux parle du dossier {n} ?" for n in range(20)]
    text = rpm2.summarize(texts=[*facts, repeat, " ".join(asides)])["summaries"].text[0]
    assert [text.count(word) for word in ("pont", "pêcheurs", "école")] == [1, 1, 1]


def test_each_rpm2_set_gets_the_model_that_never_saw_its_topic(data):
    folds = json.loads((model.FOLDER / "index.json").read_text())["folds"]
    for topic_set in rpm2.read_corpus(data / "rpm2").sets:
        texts = [s.text for document in topic_set.documents for s in document.sentences]
        assert model.choose_model(texts, "fr").name == f"fold-{folds[topic_set.topic]}"


def test_a_topic_is_known_by_its_content_and_not_its_name(data, tmp_path):
    first, second = (s.documents[0].text for s in rpm2.read_corpus(data / "rpm2").sets[2:6:2])
    renamed = rpm2.summarize(write(tmp_path, {"T01_C1_01.txt": first.replace("'", "’")}))
    assert (renamed["summaries"].weights[0], "weights:out-of-fold" in renamed.signature) == (
        "fold-2",
        True,
    )
    assert "weights:untrained" in rpm2.summarize(texts=[first, second]).signature
    assert "weights:all-topics" in rpm2.summarize("sample").signature


def test_a_set_is_summarized_alike_alone_and_in_its_corpus():
    alone, together = (rpm2.summarize(sets=sets)["summaries"] for sets in (["T02_C2"], []))
    assert alone.text[0] == together.text[3]


def test_compressions_are_deletions_within_the_limit():
    result = rpm2.summarize(compress=True, words=60)
    documents = {d.id: d for s in rpm2.read_corpus("sample").sets for d in s.documents}
    rows = result.tables["sentences"].rows
    sources = [documents[row["document"]].sentences[row["position"]].text for row in rows]
    assert len(set(sources)) == len(rows)
    assert any(len(row["text"]) < len(source) for row, source in zip(rows, sources, strict=True))
    assert result["summaries"].words.max() <= 60
