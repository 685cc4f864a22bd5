import json
import subprocess
import sys
from importlib.util import find_spec

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rpm2
from rpm2.compressor import store, variants
from rpm2.compressor.constraints import is_allowed
from rpm2.compressor.mending import mend
from rpm2.compressor.model import DATA
from rpm2.compressor.offers import with_offers
from rpm2.compressor.parsing import parse_all
from rpm2.compressor.phrases import possible_cuts
from rpm2.compressor.punctuation import kept_tokens
from rpm2.compressor.search import MAX_VARIANTS, ladder
from rpm2.compressor.syntax import Parse, Word
from rpm2.corpus.read import read_corpus
from rpm2.text.words import words

LONG = "Le maire, âgé de 52 ans, a annoncé mardi la fermeture du pont, qui date de 1874."
SHORT = "Le maire a annoncé la fermeture du pont."

# Each sentence, with the words in brackets deleted, reads as its value.
MENDED = {
    "[Par ailleurs], les écoles resteront fermées.": "Les écoles resteront fermées.",
    "[Hier soir], l’usine a fermé ses portes.": "L’usine a fermé ses portes.",
    "Le maire, [âgé de 52 ans], a fermé le pont.": "Le maire a fermé le pont.",
    "Le maire, Paul Roux, [âgé de 52 ans], a fermé le pont.": (
        "Le maire, Paul Roux, a fermé le pont."
    ),
    "Le maire, [Paul Roux], [âgé de 52 ans], a fermé le pont.": "Le maire a fermé le pont.",
    "À Albi, le maire, [Paul Roux], a fermé le pont.": "À Albi, le maire a fermé le pont.",
    "[Le ministre de la Santé,] Paul Roux, a visité l'hôpital.": "Paul Roux a visité l'hôpital.",
    "Le pont a, [par ailleurs], été fermé.": "Le pont a été fermé.",
    "Le pont est fermé, [faute de crédits], a dit le maire.": "Le pont est fermé, a dit le maire.",
    "Il pense que, [cette année], il gagnera.": "Il pense qu'il gagnera.",
    "Il pense qu'[en mai], le pont rouvrira.": "Il pense que le pont rouvrira.",
    "[Or], « le pont a cédé », dit le maire.": "« Le pont a cédé », dit le maire.",
    '"Tout est perdu", déplore [le fondateur du club], Paul Roux.': (
        '"Tout est perdu", déplore Paul Roux.'
    ),
    'Le pays, [qui a peu de ports], "reste un géant".': 'Le pays "reste un géant".',
    "Il a signé un accord, [conclu hier], avec la ville.": "Il a signé un accord avec la ville.",
    "Le pont a cédé : [il était trop vieux].": "Le pont a cédé.",
    "Le pont a cédé ; [hier], la route aussi.": "Le pont a cédé ; la route aussi.",
    '["Ravie" par ce vote], elle lance un parti.': "Elle lance un parti.",
    "Il demande si un ballon, [le 18 mai], pouvait partir.": (
        "Il demande si un ballon pouvait partir."
    ),
    "Il a vu le [vieil] homme.": None,
    "Il a vu de [nombreux] élus.": None,
    "Il a vu l'[immense] pont.": None,
}
MAY_GO = {
    "Le pont (construit en 1874) sera détruit par la ville.": "( construit en 1874 )",
    "Les camions ne sont toutefois pas admis.": "toutefois",
    "La ville a fermé le pont et a ouvert une enquête.": "et a ouvert une enquête",
    "Le ministre de la Santé, Paul Roux, a visité l'hôpital.": "paul roux",
    "La ville a acheté une maison magnifique.": "magnifique",
    "Le pays a connu une grave crise en 2008.": "grave",
    "Les élus ont voté le budget dans une ambiance tendue.": "dans une ambiance tendue",
}
# The constraints forbid these cuts, whatever a model thinks of them.
FORBIDDEN = [
    "Le maire a tranché [pour cet été : depuis hier], le pont est fermé.",
    "[Dernière étape] : le pont sera détruit.",
    "Le pont a cédé [hier. Depuis], la route est coupée.",
    "[D'autant], que le pont a cédé.",
    "[Et qui], d'après vous, a fermé le pont ?",
    "« Oui », a-t-elle [précisé à la presse].",
    "Il juge que les digues [ont tenu et que le pont] est sûr.",
    "[Le maire a parlé], le pont est fermé.",
    "[Dans la rue], des élèves et des parents.",
    "Le pont a cédé [sans faire de victime].",
    "Le voleur [présumé] a été arrêté.",
    "Le pont n'a pas cédé [à cause de la crue].",
    "Le pont a cédé, [dit-il].",
    "[Puis] de nuancer : « Le pont tiendra ».",
    "[Mais], a-t-il dit, le pont tiendra.",
    "Le maire a appelé [au calme] et à la patience.",
    "Ce sont les élus, [qui ont fermé le pont].",
    "Le pont est [assez] solide pour les camions.",
    "Le pont rouvrira à condition de trouver des fonds [et des ouvriers].",
    "« Le pont tiendra », [motive aussi la mairie].",
]
# However low the rate, these words stay.
MUST_STAY = {
    "Le maire n'a pas voté mardi.": "pas voté mardi",
    "Le pont rouvrira lundi.": "lundi",
    "La crue a mis le village en danger.": "en danger",
    "La mairie a réduit le nombre des élèves.": "des élèves",
    "Le pont sera rouvert, si la décrue se confirme.": "si la décrue se confirme",
    "Le pont va céder, selon les experts.": "selon les experts",
    "Le pont a probablement cédé sous le poids.": "probablement",
    "La banque prépare un plan social, ajoute le quotidien.": "ajoute le quotidien",
    "Le maire n'a pas démissionné pour protester.": "pour protester",
    "Le journal a interrogé un ancien ministre.": "ancien",
    "Albi possède le seul port de la région.": "de la région",
    "Le train roule entre Paris et Lyon.": "et Lyon",
    "C'est le maire qui a fermé le pont.": "qui a fermé le pont",
    "Les soldats se seraient rendus, affirmation démentie par le général.": "démentie",
    "La police a compté mille personnes (le double selon les syndicats).": "selon les syndicats",
    "« Nous avons déjà tout perdu (hier) », a déclaré le boulanger.": "déjà tout perdu (hier)",
    "Cependant, nous avons perdu hier », dit-il.": "Cependant, nous avons perdu hier",
    "Le maire a fermé mardi le pont": "mardi",
    "  Il  pleut\u00a0! ": "  Il  pleut\u00a0! ",
}


@pytest.fixture(scope="module", autouse=True)
def model(need):
    need(find_spec("fr_core_news_sm"), "the French spaCy model")


def lines(result):
    return [row["compression"] for row in result.tables["sentences"].rows]


def unmarked(sentence):
    return sentence.replace("[", "").replace("]", "")


@pytest.fixture(scope="module")
def parses():
    sentences = [*map(unmarked, [*MENDED, *FORBIDDEN]), *MAY_GO]
    return dict(zip(sentences, parse_all(sentences, None), strict=True))


@pytest.fixture(scope="module")
def shortest():
    return dict(zip(MUST_STAY, lines(rpm2.compress(list(MUST_STAY), rate=2)), strict=True))


@pytest.fixture(scope="module")
def sample():
    return [sentence.text for sentence in read_corpus("sample").compressed]


def marked_tokens(parse, marked):
    gone, offset = set(), 0
    for i, word in enumerate(parse.words):
        offset = marked.index(word.text, offset) + len(word.text)
        if marked.count("[", 0, offset) > marked.count("]", 0, offset):
            gone.add(i)
    return gone


@pytest.mark.parametrize("marked", MENDED)
def test_mends_commas_capitals_and_elisions(parses, marked):
    parse = parses[unmarked(marked)]
    assert mend(parse, kept_tokens(parse, marked_tokens(parse, marked))) == MENDED[marked]


@pytest.mark.parametrize("marked", FORBIDDEN)
def test_constraints(parses, marked):
    parse = parses[unmarked(marked)]
    gone = marked_tokens(parse, marked)
    assert not is_allowed(parse, (min(gone), max(gone) + 1))


def test_a_quotation_or_a_parenthesis_goes_whole_or_not_at_all():
    [parse] = parse_all(["Il a parlé (très vite) de pertes « déjà très lourdes » hier."], None)
    texts = {" ".join(parse.forms[start:end]) for start, end in possible_cuts(parse)}
    assert "( très vite )" in texts
    assert all("( très vite )" in text for text in texts if "vite" in text)
    assert all("« déjà très lourdes »" in text for text in texts if "déjà" in text)


@pytest.mark.parametrize("sentence", MAY_GO)
def test_may_go(parses, sentence):
    [(parse, offers)] = with_offers([parses[sentence]])
    assert MAY_GO[sentence] in [" ".join(parse.forms[start:end]) for (start, end), _ in offers]


def test_grammar_lets_a_name_take_its_titles_place(parses):
    parse = parses["Le ministre de la Santé, Paul Roux, a visité l'hôpital."]
    allowed = [cut for cut in possible_cuts(parse) if is_allowed(parse, cut)]
    assert "le ministre de la santé" in [" ".join(parse.forms[a:b]) for a, b in allowed]


def test_a_sentences_neighbours_do_not_sway_the_network(parses):
    for parse, offers in with_offers(parses.values()):
        [(_, alone)] = with_offers([parse])
        assert [offer.cut for offer in offers] == [offer.cut for offer in alone]
        for (_, features), (_, wanted) in zip(offers, alone, strict=True):
            assert features == pytest.approx(wanted, abs=1e-3)


def test_a_phrase_never_leaves_behind_what_leans_on_it():
    sentence = "Le malade a été isolé, après être rentré du Mali, un pays où le virus circule."
    [shorter] = lines(rpm2.compress([sentence], rate=2))
    assert all("Mali" in text for text in [shorter, *variants([sentence])[0]] if "pays" in text)


@pytest.mark.parametrize("sentence", MUST_STAY)
def test_must_stay(shortest, sentence):
    assert MUST_STAY[sentence] in shortest[sentence]


def test_variants_go_from_mild_to_bold():
    offered, *nothing = variants([LONG, "Le pont a cédé.", "", "mot " * 1000])
    assert offered[-1] == SHORT
    assert len(offered) > 2
    assert offered == sorted(set(offered), key=lambda text: (-len(text), offered.index(text)))
    assert nothing == [[], [], []]


def test_a_series_is_a_list_and_a_missing_value_is_named():
    assert lines(rpm2.compress(pd.Series([LONG, ""], index=[7, 3]))) == [SHORT, ""]
    with pytest.raises(rpm2.DataError, match="line 2: expected a sentence"):
        rpm2.compress(pd.Series([LONG, None]))


def test_the_default_model_is_small():
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 5_000_000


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
    assert 78 < result.tables["total"].rows[0]["compression_rate"] < 86
    for sentence, shorter in zip(sentences, lines(result), strict=True):
        if shorter != sentence:
            assert_well_formed(sentence, shorter)


def test_rate_70_is_reached_on_news(data):
    sentences = (data / "ive-yvon/natural.fr").read_text("utf-8").splitlines()[:400]
    total = rpm2.compress(sentences, 70).tables["total"].rows[0]
    assert total["compression_rate"] == pytest.approx(70, abs=2)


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
    [(_, offers)] = with_offers([parse])
    allowed = [cut for cut in possible_cuts(parse) if is_allowed(parse, cut)]
    assert {cut for cut, _ in offers} <= set(allowed)
    steps = ladder(parse, [(hash(cut) % 7, cut) for cut in allowed])
    sizes = [len(drawn), *(step.tokens for step in steps)]
    assert sizes == sorted(set(sizes), reverse=True)


@pytest.mark.parametrize("rate", [100, 92, 84, 76])
def test_reaches_the_rate_asked_for(sample, rate):
    total = rpm2.compress(sample, rate).tables["total"].rows[0]
    assert total["compression_rate"] == pytest.approx(rate, abs=0.3)


def test_a_missed_rate_is_told(caplog):
    rpm2.compress([LONG], 66)
    assert not caplog.text
    rpm2.compress([LONG], 10)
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
