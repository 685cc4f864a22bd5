import json
import subprocess
import sys
from importlib.util import find_spec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rpm2
from rpm2.compressor import store, variants
from rpm2.compressor.choices import MAX_VARIANTS, choices
from rpm2.compressor.syntax import Parse, Word
from rpm2.corpus.read import read_corpus
from rpm2.text.words import words

LONG = "Le maire, âgé de 52 ans, a annoncé mardi la fermeture du pont, qui date de 1874."
SHORT = "Le maire a annoncé la fermeture du pont."

SHORTENED = {
    LONG: SHORT,
    "Le pont (construit en 1874) sera détruit par la ville.": "Le pont sera détruit par la ville.",
    "Par ailleurs, les écoles resteront fermées.": "Les écoles resteront fermées.",
    "Hier soir, l’usine a fermé ses portes.": "L’usine a fermé ses portes.",
    "Les camions ne sont toutefois pas admis.": "Les camions ne sont pas admis.",
    "Le ministre de la Santé, Paul Roux, a visité l'hôpital.": "Paul Roux a visité l'hôpital.",
    "Elle a reçu une lettre de la ministre Alice Aubert.": "Elle a reçu une lettre d'Alice Aubert.",
    "Ils attendent le retour d’Alain Roux.": "Ils attendent le retour de Roux.",
    "La ville a fermé le pont et a ouvert une enquête.": "La ville a fermé le pont.",
    "L'usine aurait perdu presque six millions, ce qui inquiète les élus, selon la banque.": (
        "L'usine aurait perdu presque six millions, selon la banque."
    ),
    "« Nous avons déjà tout perdu (hier) », a déclaré mardi à l'AFP le boulanger.": (
        "« Nous avons déjà tout perdu (hier) », a déclaré le boulanger."
    ),
}
UNTOUCHED = [
    "Le maire n'a pas voté mardi.",
    "La réunion a eu lieu mardi.",
    "Le pont rouvrira lundi.",
    "Le maire a reçu les élus lundi et mardi.",
    "Le maire reçoit les élus depuis lundi.",
    "Il a confié au maire et au préfet, la conduite des travaux.",
    "Le pont sera rouvert, si la décrue se confirme.",
    "Le pont va céder, selon les experts.",
    "La banque prépare un plan social, ajoute le quotidien.",
    "Le maire n'a pas démissionné pour protester.",
    "La presse annonce son départ, mais la chaîne ne l'a pas confirmé.",
    "Les soldats se seraient rendus, affirmation démentie par le général.",
    "La police a compté mille personnes (le double selon les syndicats).",
    "Le journal annonce le retrait (démenti par la ville) du projet.",
    "Le maire a dit que le pont est un ouvrage ancien, qui menace ruine, selon le préfet.",
    "Le maire a déclaré lundi et mardi à l'issue d'un discours qu'il partait.",
    "Les grévistes occupent jour et nuit la verrerie.",
    "Le maire, qui a été élu en mai, viendra-t-il ?",
    "Le maire a fermé mardi le pont",
    "Cependant, nous avons perdu hier », dit-il.",
    "  Il  pleut\u00a0! ",
]


@pytest.fixture(scope="module", autouse=True)
def model(need):
    need(find_spec("fr_core_news_sm"), "the French spaCy model")


def lines(result):
    return [row["compression"] for row in result.tables["sentences"].rows]


@pytest.fixture(scope="module")
def compressed():
    sentences = [*SHORTENED, *UNTOUCHED]
    return dict(zip(sentences, lines(rpm2.compress(sentences)), strict=True))


@pytest.fixture(scope="module")
def sample():
    return [sentence.text for sentence in read_corpus("sample").compressed]


@pytest.mark.parametrize("sentence", SHORTENED)
def test_deletes_and_mends(compressed, sentence):
    assert compressed[sentence] == SHORTENED[sentence]


@pytest.mark.parametrize("sentence", UNTOUCHED)
def test_leaves_alone(compressed, sentence):
    assert compressed[sentence] == sentence


def test_variants_go_from_mild_to_bold_and_keep_forenames():
    named = "Paul Roux a fermé le pont du village."
    offered, *nothing = variants([LONG, named, "", "mot " * 1000])
    assert offered[-1] == SHORT
    assert "Le maire a annoncé mardi la fermeture du pont, qui date de 1874." in offered
    assert offered == sorted(set(offered), key=lambda text: (-len(text), offered.index(text)))
    assert nothing == [[], [], []]


def assert_well_formed(sentence, shorter):
    elided = {"d": "de", "qu": "que", "lorsqu": "lorsque", "puisqu": "puisque"}
    rest = (elided.get(word, word) for word in words(sentence))
    assert all(elided.get(word, word) in rest for word in words(shorter)), shorter
    assert len(shorter) < len(sentence)
    for seam in (",,", ", ,", ",.", " ,", "  ", "()"):
        assert seam not in shorter or seam in sentence, shorter
    for left, right in ("«»", "()"):
        unclosed = sentence.count(left) - sentence.count(right)
        assert shorter.count(left) - shorter.count(right) in (0, unclosed), shorter


def test_variants_are_well_formed_deletions(sample):
    offered = variants(sample)
    assert sum(map(bool, offered)) > 90
    for sentence, own in zip(sample, offered, strict=True):
        assert len(own) <= MAX_VARIANTS
        for shorter in own:
            assert_well_formed(sentence, shorter)


def test_real_news(data):
    sets = read_corpus(data / "rpm2").sets
    sentences = [s.text for topic_set in sets for s in topic_set.documents[0].sentences]
    result = rpm2.compress(sentences)
    assert 80 < result.tables["total"].rows[0]["compression_rate"] < 88
    for sentence, shorter in zip(sentences, lines(result), strict=True):
        if shorter != sentence:
            assert_well_formed(sentence, shorter)


FORMS = ", , , . : ; ( ) « » \" - et mais qui que qu' a dit le de d' Paul Roux maire mardi en très"
TAGS = ["NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADP", "DET", "PUNCT"]
PARSED_WORDS = st.tuples(
    st.sampled_from(FORMS.split()),
    st.sampled_from(TAGS),
    st.sampled_from(["nsubj", "obj", "conj", "acl", "appos", "amod", "obl:mod"]),
    st.integers(0, 40),
    st.sampled_from(["", "VerbForm=Fin", "VerbForm=Part", "VerbForm=Inf"]),
)


@settings(max_examples=300)
@given(st.lists(PARSED_WORDS, max_size=25))
def test_any_parse_gives_ever_shorter_steps(drawn):
    drawn = [*drawn, (".", "PUNCT", "punct", 0, "")]
    parse = Parse([Word(t, True, p, d, h % len(drawn), m) for t, p, d, h, m in drawn])
    sizes = [len(drawn), *(step.tokens for step in choices(parse).steps)]
    assert sizes == sorted(set(sizes), reverse=True)


@pytest.mark.parametrize("rate", [100, 92, 84, 76])
def test_reaches_the_rate_asked_for(sample, rate):
    total = rpm2.compress(sample, rate).tables["total"].rows[0]
    assert total["compression_rate"] == pytest.approx(rate, abs=0.3)


def test_mild_deletions_come_first_and_a_missed_rate_is_told(caplog):
    assert lines(rpm2.compress([LONG], 95)) == [LONG.replace("mardi ", "")]
    assert not caplog.text
    assert lines(rpm2.compress([LONG], 10)) == [SHORT]
    assert "no closer to 10% is safe" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rate": 0.8}, "percentage"),
        ({"rate": 120}, "percentage"),
        ({"rate": float("nan")}, "percentage"),
        ({"tagger": "treetagger"}, "dependency parser"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(rpm2.UsageError, match=message):
        rpm2.compress([LONG], **options)


def test_a_warm_cache_needs_no_spacy():
    expected = variants([LONG])
    code = (
        "import sys, json; from rpm2.compressor import variants;"
        "print(json.dumps([variants(sys.argv[1:]), 'spacy' in sys.modules]))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, LONG])
    assert json.loads(printed) == [expected, False]


def test_the_cache_survives_damage_and_follows_the_code(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("RPM2_CACHE", str(tmp_path))
    expected = variants([LONG])
    (path,) = tmp_path.glob("compressor/*")
    path.write_bytes(b"damaged" * 100)
    assert variants([LONG]) == expected
    assert str(path) in caplog.text
    monkeypatch.setattr(store, "code_digest", lambda *_: "another")
    assert variants([LONG]) == expected
    assert len(list(tmp_path.glob("compressor/*"))) == 2


def test_command_keeps_lines_aligned(cli, cli_json, tmp_path):
    variants([LONG])
    source, output = tmp_path / "in.txt", tmp_path / "out.txt"
    source.write_bytes(f"{LONG}\r\n\r\n{LONG}\r\n".encode("cp1252"))
    assert cli("compress", source, "-o", output).stdout == ""
    assert output.read_text("utf-8") == f"{SHORT}\n\n{SHORT}\n"
    assert cli("compress", "-", input=f"\n{LONG}").stdout == f"\n{SHORT}\n"
    assert cli_json("compress", source)["tables"]["total"] == [
        {"sentences": 2, "changed": 2, "tokens": 42, "kept": 18, "compression_rate": 1800 / 42}
    ]
    assert "among the input" in cli("compress", source, "-o", source, status=2).stderr


def test_command_refuses_bad_input(cli, tmp_path):
    english = "The mayor said that he would close the bridge and that it was not safe for them.\n"
    assert "looks English" in cli("compress", "-", input=english, status=1).stderr
    assert "stdin, line 2" in cli("compress", "-", input="Oui.\n" + "mot " * 500, status=1).stderr
    assert "gone.txt" in cli("compress", tmp_path / "gone.txt", status=1).stderr


def test_tokenized_text_stays_tokenized():
    result = rpm2.compress(["Par ailleurs , l' école restera fermée ."], tokenized=True)
    assert result["sentences"].compression[0] == "L' école restera fermée ."
