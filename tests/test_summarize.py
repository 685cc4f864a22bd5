import math
import random
import runpy
import sys
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from builders import duc_corpus, write
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import rpm2
from rpm2.summarizer import selection
from rpm2.summarizer.methods import METHODS
from rpm2.summarizer.pool import Lexicon
from rpm2.summarizer.ranking import cosine_similarity, overlap_similarity, pagerank

SYSTEMS = [name for name in METHODS if name != "oracle"]
SENTENCES = st.lists(
    st.lists(st.sampled_from("abcdef"), min_size=1, max_size=6), min_size=2, max_size=7
)
STORM = "Une tempête a fermé le pont de Norvik aux voitures."
BUSES = "Les bus de Norvik contournent le pont par la côte."
REOPENS = "Le maire de Norvik a rouvert le pont suspendu après les réparations."


def encode(sentences):
    return Lexicon("en", stem=False, keep_stop_words=True).encode(list(map(" ".join, sentences)))


def lines(*arguments, **options):
    return [row["text"] for row in rpm2.summarize(*arguments, **options).tables["sentences"].rows]


def equation_1(a, b):
    shared = sum(a.count(word) + b.count(word) for word in set(a) & set(b))
    return shared / max(math.log(len(a)) + math.log(len(b)), math.log(2))


@given(SENTENCES, st.randoms())
def test_scores_solve_the_papers_equations(sentences, rng):
    size = len(sentences)
    weights = np.array([rng.uniform(0.5, 2) for _ in sentences])
    edges = np.array([[equation_1(a, b) for b in sentences] for a in sentences])
    edges = edges * (1 - np.eye(size)) * weights
    moves = edges / np.maximum(edges.sum(axis=1, keepdims=True), 1e-12)
    expected = np.linalg.solve(np.eye(size) - 0.85 * moves.T, np.full(size, 0.15))
    similarity = overlap_similarity(encode(sentences), np.ones(size, bool))
    assert pagerank(similarity, weights) == approx(expected, abs=1e-5)


def test_raising_a_weight_raises_that_score():
    similarity = overlap_similarity(encode(["abc", "bcd", "cde", "ae"]), np.ones(4, bool))
    plain = pagerank(similarity, np.ones(4))
    assert all(pagerank(similarity, 1 + 0.5 * np.eye(4)[i])[i] > plain[i] for i in range(4))


def test_lexranks_cosine():
    similarity = cosine_similarity(encode(["ab", "ab", "ac", "d"]), np.ones(4, bool))
    a, b, c = (math.log(1 + 4 / count) for count in (3, 2, 1))
    assert similarity(np.eye(4)[0]) == approx(
        [0, 1, a * a / math.hypot(a, b) / math.hypot(a, c), 0]
    )


@given(SENTENCES, st.randoms(), st.integers(6, 14))
def test_the_second_step_finds_the_best_maximal_combination(sentences, rng, budget):
    scores, costs = (
        np.array([rng.uniform(0.2, 2) for _ in sentences]),
        np.array([*map(len, sentences)]),
    )
    places = set(range(len(sentences)))
    maximal = [
        subset
        for size in range(1, len(places) + 1)
        for subset in map(list, combinations(places, size))
        if 0 <= budget - costs[subset].sum() < min(costs[list(places - {*subset})], default=99)
    ]

    def parts(subset):
        ngrams = {n for i in subset for n in (*sentences[i], *pairwise(sentences[i]))}
        return np.array([scores[subset].sum(), len(ngrams)])

    best = np.max([parts(subset) for subset in maximal], axis=0)
    ranked = selection.Ranked(encode(sentences), scores, costs, costs > 0, max_overlap=1)
    chosen, _ = selection.combinations(ranked, budget, 20, 0.5)
    assert sum(parts(chosen) / best) == approx(max(sum(parts(s) / best) for s in maximal), abs=1e-4)


def test_the_leading_sentence_is_the_one_after_the_headline():
    events = ["ferme ce lundi matin", "rouvre ce mardi soir", "tremble ce jeudi midi"]
    text = "Le pont de Norvik" + "".join(f"\nLe pont {event}." for event in events)

    def scores(method):
        return list(rpm2.summarize(texts=text, method=method)["sentences"].score)

    first, *others = scores("graph")
    assert (len(others), first > max(others), len(set(scores("graph-sum")))) == (2, True, 1)


def test_short_and_identical_sentences_are_set_aside_and_order_is_chronological():
    texts = [
        f"Suite\n3 mai 2009\n{REOPENS}\n{STORM}",
        f"Début\n1er mai 2009\n{STORM}\nLe pont ferme.",
    ]
    rows = rpm2.summarize(texts=texts, method="graph", max_overlap=1)["sentences"]
    assert rows[["document", "position", "text"]].to_numpy().tolist() == [
        ["2", 2, STORM],
        ["1", 2, REOPENS],
    ]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("limit", [{"words": 30}, {"words": 100}, {"words": 260}, {"chars": 333}])
def test_summaries_fit_repeat_and_are_whole_body_sentences(method, limit):
    [(unit, size)] = limit.items()
    result = rpm2.summarize(method=method, verbatim=True, **limit)
    assert result.tables == rpm2.summarize(method=method, verbatim=True, **limit).tables
    least = min(size, 200) / 2
    assert result["summaries"][unit].between(least, size).all()
    documents = {d.id: d for s in rpm2.read_corpus("sample").sets for d in s.documents}
    for row in result.tables["sentences"].rows:
        sentence = documents[row["document"]].sentences[row["position"]]
        assert sentence.role == "body"
        assert (
            sentence.text.startswith(row["text"])
            if method == "lead"
            else sentence.text == row["text"]
        )


@pytest.mark.parametrize("method", ["coverage", "graph", "graph-sum", "lexrank", "mmr"])
def test_near_identical_sentences_are_told_once(method):
    text = "\n".join(
        f"Le maire de Norvik a inauguré la nouvelle école numéro {n}." for n in range(2000)
    )
    assert len(lines(texts=text, method=method)) == 1


@pytest.mark.parametrize("method", SYSTEMS)
def test_every_method_prefers_what_is_new(tmp_path, method):
    known = write(tmp_path, {"hier.txt": f"{STORM}\n{BUSES}"})
    assert lines(texts=f"{STORM}\n{BUSES}\n{REOPENS}", known=known, method=method) == [REOPENS]
    assert lines(texts=STORM, known=known, method=method) == []
    assert lines(texts=STORM, known=known, method=method, update=0) == [STORM]


@pytest.mark.parametrize("method", SYSTEMS)
@pytest.mark.parametrize("text", [STORM, "Oui.", "pont fermé"])
def test_a_single_sentence_is_its_own_summary(method, text):
    assert lines(texts=text, method=method) == [text]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"texts": " "}, rpm2.DataError, "no documents"),
        ({"texts": "... !"}, rpm2.DataError, "no sentence to summarize"),
        ({"texts": [STORM, BUSES, "It is shut."]}, rpm2.DataError, "3 looks 'en', not 'fr'"),
        ({"texts": "Il pleut.\n" * 100_001}, rpm2.DataError, "the limit is 100,000"),
        ({"texts": STORM, "method": "oracle"}, rpm2.DataError, "needs reference summaries"),
        ({"texts": "The bridge was closed, and it is not open. " * 3}, rpm2.DataError, "--lang en"),
        ({"method": "best"}, rpm2.UsageError, "choose from coverage, graph"),
        ({"words": 0}, rpm2.UsageError, "between 1 and 5000"),
        ({"words": 9, "chars": 9}, rpm2.UsageError, "not both"),
        ({"damping": 0.5}, rpm2.UsageError, "not an option of the method coverage"),
        ({"method": "lexrank", "diversity": 0.2}, rpm2.UsageError, "--diversity is not an option"),
        ({"method": "mmr", "candidates": 5}, rpm2.UsageError, "--candidates is not an option"),
        ({"method": "graph", "weights": "fold-1"}, rpm2.UsageError, "--weights is not an option"),
        ({"verbatim": True, "compress": True}, rpm2.UsageError, "not both"),
        ({"method": "oracle", "query": "pont"}, rpm2.UsageError, "--query is not an option"),
        ({"quality": "none"}, rpm2.UsageError, "need --to"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        rpm2.summarize(**options)


def test_standard_input_files_and_folders(cli, tmp_path):
    assert cli("summarize", "-", input=f"Le pont\n{STORM}").stdout == STORM + "\n"
    write(tmp_path, {"a.txt": STORM, "b.html": f"<p>{REOPENS}"})
    files = [tmp_path / "a.txt", tmp_path / "b.html"]
    cli("summarize", *files, "--method", "graph", "-o", tmp_path / "out")
    assert (tmp_path / "out" / "documents.txt").read_text("utf-8") == f"{STORM}\n{REOPENS}\n"
    assert "among the input" in cli("summarize", files[0], "-o", tmp_path, status=2).stderr


def test_the_oracle_is_the_best_extract_and_says_that_it_is_a_bound(tmp_path):
    rng = random.Random(1)
    texts = [
        " ".join(rng.choices(["pont", "gare", "port", "bus"], k=rng.randint(3, 6))) + "."
        for _ in range(11)
    ]
    files = {
        "T01_C1_01.txt": "\n".join(["Titre", *texts[:8]]),
        "T01_C1_A1.txt": texts[8] + " " + texts[9],
    }
    result = rpm2.summarize(write(tmp_path, files), method="oracle", words=11)
    reference = Counter(pairwise(files["T01_C1_A1.txt"].replace(".", "").split()))

    def hits(chosen):
        return (
            Counter(b for text in chosen for b in pairwise(text[:-1].split())) & reference
        ).total()

    extracts = [
        c for n in (1, 2, 3) for c in combinations(texts[:8], n) if len(" ".join(c).split()) <= 11
    ]
    assert hits(result["sentences"].text) == max(map(hits, extracts))
    assert "a bound" in result.notes[0]


def test_ducs_baseline_is_the_start_of_the_latest_document(tmp_path):
    result = rpm2.summarize(duc_corpus(tmp_path), method="lead", chars=81)
    assert result["summaries"].text[0] == (
        'Engineers reopened the Norvik bridge on Sunday after two days of repairs.\n"It is'
    )
    assert "|lang:en|method:graph|chars:665|" in rpm2.summarize(tmp_path, method="graph").signature


def test_the_script_for_table_i(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["duc_table.py", str(duc_corpus(tmp_path))])
    runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "duc_table.py"), run_name="__main__")
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    [graph] = [row for row in rows if row[:2] == ["graph", "rouge-2"]]
    assert graph[3] == "0.08566"
    assert float(graph[4]) == approx(float(graph[2]) - 0.08566, abs=1e-5)


def test_compare_has_the_humans_and_the_bound(cli_json):
    scores = cli_json("compare", "--methods", "lead,graph,oracle")["tables"]["scores"]
    recall = {
        r["system"]: r["recall"] for r in scores if (r["split"], r["metric"]) == ("all", "rouge-2")
    }
    assert (list(recall), max(recall, key=recall.get)) == (
        ["lead", "graph", "oracle", "humans"],
        "oracle",
    )


def test_scores_on_rpm2(data):
    methods = "graph,coverage+compress"
    result = rpm2.compare(data / "rpm2", methods=methods, humans=False, metrics="rouge-2")
    graph, compressed = result["scores"].query("split == 'all'").recall
    assert graph >= 0.130
    assert compressed >= 0.165


def test_a_changed_figure_is_news(tmp_path):
    toll = "La crue a fait {} morts à Norvik et détruit vingt maisons, selon la préfecture."
    known = write(tmp_path, {"a.txt": toll.format("trois")})
    texts = [rpm2.summarize(texts=toll.format(n), known=known) for n in ("trois", "douze")]
    assert [result["summaries"].text[0] for result in texts] == ["", toll.format("douze")]


def test_known_with_a_shell_pattern_is_refused(cli):
    assert "takes one" in cli("summarize", "new", "--known", "old/a", "old/b", status=2).stderr


def test_attribution_alone_does_not_link_english_sentences():
    texts = ["The mayor said bridges need repairs.", "A farmer said prices fell sharply."]
    rows = rpm2.summarize(texts=texts, method="graph", lang="en")["sentences"]
    assert list(rows.score) == [0.15, 0.15]
