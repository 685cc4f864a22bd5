import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpm2.corpus.dates import is_date_line, parse_date
from rpm2.files import decode
from rpm2.text.language import likely_language
from rpm2.text.normalize import clean, fold
from rpm2.text.sentences import split_sentences
from rpm2.text.tagging import word_class
from rpm2.text.tokens import spaces_after, tokenize


@pytest.mark.parametrize("blank", [" ", "\xa0", "\u202f"])
def test_a_quoted_question_and_a_title_end_no_sentence(blank):
    text = f"«{blank}Qui paiera{blank}?{blank}», demande M.{blank}Roux [élu d’Albi]. Nul ne répond."
    assert split_sentences(text) == [
        "« Qui paiera ? », demande M. Roux [élu d’Albi].",
        "Nul ne répond.",
    ]


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("fr", "George W. Bush part le 3 janv. 2009.|Il dit : « Je reviens. »|Puis il part…|Oui !"),
        ("fr", "C'est le plan B.|Le maire cite l'art. 12 (...) Et conclut."),
        ("fr", '"Je pars.|Je reviens", dit-il.|"Bien."'),
        (
            "en",
            "Gov. Lee met U.S. Army staff at 5 p.m. on Oct. 3.|She left the U.S.|The rest stayed.",
        ),
        ("en", "the cat sat .|the dog left ."),
    ],
)
def test_sentence_ends(lang, marked):
    assert split_sentences(marked.replace("|", " "), lang) == marked.split("|")


@given(st.text('aAé M.!?«»"(), \n1'))
def test_cutting_sentences_loses_nothing(text):
    assert " ".join(split_sentences(text)) == clean(text)


def test_utf8_cut_inside_a_letter_keeps_its_accents():
    text = "L’été à Orléans : déjà fêté"
    assert decode(text.encode()[:-1], "a.txt").startswith(text[:-1])


def test_cleaning_mends_what_the_text_edition_holds():
    assert (
        clean("\ufeffl\x92e\u0301te\u0301 R&amp;D re\xadvient\xa0: \r\n") == "l’été R&D revient :"
    )
    assert fold("L’ŒUVRE") == "l'oeuvre"


@pytest.mark.parametrize("mark", "'’")
def test_tokens_are_blind_to_the_apostrophe(mark):
    assert tokenize([f"L{mark}usine perd 5 millions."]) == [
        [f"L{mark}", "usine", "perd", "5", "millions", "."]
    ]


def test_compounds_are_cut_alike_in_either_case():
    assert tokenize(["Les porte-parole viendront-ils ? Porte-parole, dit-elle."]) == [
        ["Les", "porte-parole", "viendront", "-ils", "?", "Porte-parole", ",", "dit", "-elle", "."]
    ]


@given(st.text("aélİ'’-.,() 5€"))
def test_tokens_and_blanks_give_the_text_back(text):
    text = clean(text)
    [tokens] = tokenize([text])
    blanks = spaces_after(text, tokens)
    assert "".join(t + " " * blank for t, blank in zip(tokens, blanks, strict=True)) == text


def test_word_classes_of_both_tag_sets():
    pairs = [("«", "ADJ"), ("a", "AUX"), ("a", "VER:pres"), ("du", "PRP:det"), ("x", "PUNCT")]
    assert [word_class(*pair) for pair in pairs] == [
        "punctuation", "verb", "verb", "preposition", "other",
    ]  # fmt: skip


def test_language_is_doubted_only_when_plainly_other():
    english = "The bridge was closed for the whole of the week and the buses had to go around it."
    french = "Le pont a été fermé toute la semaine et les bus ont dû faire le tour par la côte."
    assert likely_language([english], "fr") == "en"
    assert likely_language([french], "en") == likely_language([french], "fr") == "fr"
    assert likely_language(["The end."], "fr") == likely_language(["x1 x2 " * 50], "fr") == "fr"


@pytest.mark.parametrize(
    "line",
    [
        "Samedi 1er février 2025",
        "Saturday, Feb. 1, 2025",
        "Publié le 01/02/2025 à 12h30",
        "2025-02-01",
    ],
)
def test_date_lines(line):
    assert is_date_line(line)
    assert parse_date(line, "fr") == "2025-02-01"


def test_a_sentence_with_a_date_is_no_date_line_and_english_numerals_are_not_guessed():
    assert not is_date_line("Le pont rouvre le 1er février 2025.")
    assert parse_date("01/02/2025", "en") is None
