"""Text as scraping, wrapping and copying leave it."""

import datetime

import pandas as pd
import pytest

from rpm2.corpus.plain import document_from_text
from rpm2.text.sentences import split_sentences


def read(text, **options):
    return [sentence.text for sentence in document_from_text("a", text, "fr", **options).sentences]


@pytest.mark.parametrize(
    "marked",
    [
        "La gare ferme jeudi.|Les trains s'arrêtent en 2019.|Qui paiera ?|L'État, dit l'AFP.|Oui.",
        'Il part.|"Je reviens", dit-il.|"Nous verrons."|Elle rit.|"Déjà ?"|"Oui."',
        "Il part.|« Je reviens. »|Elle rit (un peu).|IBM se tait.|68 salariés restent.",
        "Il part.|Un coût élevé|Selon lui, easyJet paiera.|- Double peine -|La gare ferme.",
        "Des aides promises|Les vignerons attendent. |Ils doutent.",
    ],
)
def test_glued_sentences_are_parted(marked):
    assert split_sentences(marked.replace("|", "")) == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize(
    "sentence",
    [
        "La S.N.C.F. l'écrit sur lemonde.fr et dans rapport.PDF à 3.5 millions de clients.",
        "M.Roux, J.-M.Durand et J.K.Rowling lisent l'art.12 sur https://exemple.fr/a.Html?Id=1.",
        "YouTube, easyJet et l'iPhone (...)Ont lancé #BalanceTonPont en Corse-du-Sud (2A).",
    ],
)
def test_what_only_looks_glued_stays_whole(sentence):
    assert split_sentences(sentence) == [sentence]


def test_a_glued_heading_is_a_heading_and_a_paragraph():
    document = document_from_text("a", "Il gèle.Des aides promisesLa région paiera.", "fr")
    assert [(s.role, s.paragraph) for s in document.sentences] == [
        ("body", 0), ("heading", 1), ("body", 2),
    ]  # fmt: skip


def test_footnote_marks_go_and_exponents_stay():
    text = "Il gèle.[1][2] Le parc³ a 10³ m² [3]. Il neige.⁴ En [2019], il pleut.[note 5] Fin.(6)"
    assert read(text) == [
        "Il gèle.", "Le parc a 10³ m².", "Il neige.", "En [2019], il pleut.", "Fin.",
    ]  # fmt: skip


def test_lines_that_start_with_names_are_joined():
    text = (
        "Le jury a remis samedi son grand prix à une jeune viticultrice de\n"
        "Gaillac, déjà récompensée l'an dernier par le président du salon,\n"
        "Paul Roux."
    )
    assert read(text) == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    "word",
    [
        "agricul|teurs",
        "vice-|président",
        "Saint-|Malo",
        "a-|t-il",
        "Port-|au-Prince",
        "Covid-|19",
        "œno|logue",
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_in_a_compound(word):
    broken = word.replace("-|", "|").replace("|", "-\n")
    assert read(f"Il a dit {broken} hier.") == [f"Il a dit {word.replace('|', '')} hier."]


@pytest.mark.parametrize(
    "text",
    [
        "<p>Il gèle.</p><script>go('<p>');</script><p>La vigne <b>souffre</b>.</p>",
        "Il gèle.<br>La vigne souffre.",
        "Il gèle. window.player = new Player('a)', {id: 1}); La vigne souffre.",
        "Il gèle.La vigne souffre. window.player = new Player('a', {id: 1, mute: fal",
    ],
)
def test_remnants_of_a_page_are_not_text(text):
    assert read(text) == ["Il gèle.", "La vigne souffre."]


def test_prose_that_resembles_code_stays():
    text = "Le document.pdf (joint) dit que a<b et que c>d."
    assert read(text) == [text]


def test_an_article_has_only_the_headline_it_is_given():
    assert document_from_text("a", "Gel\nIl gèle.", "fr").title is None
    assert read("Gel\nIl gèle.", title="Gel") == ["Gel", "Il gèle."]


@pytest.mark.parametrize(
    "date",
    [
        "2021-04-08T06:00:00Z", "8/4/2021", "08/04/21", "8 avril 2021", "Thu, 08 Apr 2021 06:00",
        "2021.4.8", 20210408, 1617861600, 1617861600000, datetime.date(2021, 4, 8),
        pd.Timestamp("2021-04-08 06:00"),
    ],
)  # fmt: skip
def test_usual_spellings_of_a_date(date):
    assert document_from_text("a", "Il gèle.", "fr", date=date).date == "2021-04-08"


@pytest.mark.parametrize("date", [None, "", float("nan"), pd.NaT, "hier"])
def test_no_date(date):
    assert document_from_text("a", "Il gèle.", "fr", date=date).date is None


def test_lowered_footnote_marks_are_told_by_counting():
    sentences = ["La gare ferme.", "Le car attend.", "Il pleut."]
    assert read("La gare ferme.1 Le car attend.2 Il pleut.[a]") == sentences
    assert "20 Minutes" in " ".join(read("La gare ferme.20 Minutes le dit."))


def test_a_stop_after_a_unit_ends_the_sentence():
    sentences = ["Le vent souffle à 90 km/h.", "Huit ponts ferment."]
    assert split_sentences(" ".join(sentences)) == sentences
