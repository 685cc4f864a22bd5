"""What needs no model: mending, batching, and users' own translations."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rpm2
from rpm2.translation.engine import batches
from rpm2.translation.mending import is_whole, mend
from rpm2.translation.translator import Translation


@pytest.mark.parametrize(
    ("draft", "source", "unread", "mended"),
    [
        ("Le c<unk>ur d'Ha<unk>ti.", "The heart of Haiti.", "", "Le cœur d'Haïti."),
        ("<unk> No<unk>l, l'<unk>il", "At Christmas, the eye", "", "À Noël, l'œil"),
        ("<unk>uvre ambigu<unk>, ambigu<unk>té", "", "", "Œuvre ambiguë, ambiguïté"),
        ("« <unk>a va », ISRA<unk>L", "", "", "« Ça va », ISRAËL"),
        ("Dvo<unk>ák et Wa<unk>sa", "Dvořák and Wałęsa", "ęłř", "Dvořák et Wałęsa"),
        ("M. Dvoák", "Mr Dvořák", "ř", "M. Dvořák"),
        ("à S<unk>o Paulo", "in Sao Paulo", "", "à Sao Paulo"),
        ("Il coûte 300 <unk>.", "It costs ¥300.", "¥", "Il coûte 300 ¥."),
        ("Voir a<unk>1", r"See a\1", "\\", "Voir a�1"),
        ("<unk> 3 ou <unk> 4", "¥3 or ₹4", "¥₹", "� 3 ou � 4"),
        ("la Ba<unk>re", "the Bar", "", "la Ba�re"),
    ],
)
def test_mending(draft, source, unread, mended):
    assert mend(draft, source, unread, "fr") == mended


def test_gross_omissions_and_loops_are_noticed():
    source = "The bridge closed on Monday, and the buses were diverted through the old town."
    whole = "Le pont a fermé lundi, et les bus ont été déviés par la vieille ville."
    texts = [whole, "Le pont a fermé lundi.", "le lundi, " * 20, ""]
    assert [is_whole(text, source, "en", "fr") for text in texts] == [True, False, False, False]
    assert not is_whole("mots " * 81, "word " * 81, "en", "fr")


@given(st.lists(st.integers(1, 500), max_size=80), st.integers(1, 8))
def test_batches_hold_each_item_once(lengths, workers):
    made = batches(dict(enumerate(lengths)), workers)
    assert sorted(item for batch in made for item in batch) == list(range(len(lengths)))


def test_a_small_job_is_shared_evenly():
    assert [len(batch) for batch in batches(dict.fromkeys(range(20), 30), 2)] == [10, 10]


def test_own_translations_as_french_excel_saves_them(tmp_path):
    table = tmp_path / "mine.csv"
    rows = "Essai;;\r\n;;\r\nSource;Translation;Confidence\r\nIt closed.;Il a fermé.;0,5\r\n"
    table.write_bytes((rows + "'- Why?;Le c<unk>ur;1\r\nNo.;;\r\n").encode("cp1252"))
    assert rpm2.translate("It\nclosed.\n\n- Why? No.", table) == [
        Translation("Il a fermé.", 0.5, True),
        Translation("Le c�ur", 1.0, False),
        Translation("", 1.0, False),
    ]
    with pytest.raises(rpm2.DataError, match=r"mine.csv: no row for the sentence 'A' and 1 more"):
        rpm2.translate(["A", "No.", "B"], table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("source,translation\nA,B\nA,C\n", "mine.csv:3: a second, different row"),
        ("source,translation,confidence\nA,B,-2\n", "mine.csv:2: the confidence '-2'"),
        ("source,translation,confidence\nA,B,\n", "mine.csv:2: the confidence ''"),
        ("source,translation\nA,\n", "the column 'translation' is empty"),
        ("english,french\nA,B\n", "no 'source' among"),
    ],
)
def test_bad_tables_of_translations(tmp_path, content, message):
    (tmp_path / "mine.csv").write_text(content)
    with pytest.raises(rpm2.DataError, match=message):
        rpm2.translate(["A"], tmp_path / "mine.csv")


def test_sentences_go_out_and_come_back(tmp_path, cli):
    (tmp_path / "news.txt").write_text("The bridge closed, he said. Repairs start in May.\n")
    table = tmp_path / "todo.csv"
    cli("quality", "sentences", tmp_path / "news.txt", "-o", table)
    written = table.read_text(encoding="utf-8-sig")
    assert written == 'source,translation\n"The bridge closed, he said.",\nRepairs start in May.,\n'
    table.write_text(written.replace(",\n", ",Oui.\n"))
    assert rpm2.translate(["Repairs start in May."], table) == [Translation("Oui.", 1.0, True)]
    refusal = cli("quality", "sentences", tmp_path / "news.txt", "-o", table, status=1)
    assert "already exists" in refusal.stderr


def test_models_that_cannot_be_used(tmp_path):
    with pytest.raises(rpm2.MissingResourceError, match="--translator google-t5/t5-small"):
        rpm2.translate("Yes.", tmp_path / "absent")
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(rpm2.DataError, match=r"not a Marian .* bert"):
        rpm2.translate("Yes.", tmp_path)
    with pytest.raises(rpm2.UsageError, match="already in 'fr'"):
        rpm2.translate("Oui.", source="fr")


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(rpm2.MissingResourceError, match=r"pip install '\.\[translate\]'"):
        rpm2.translate("Yes.")
