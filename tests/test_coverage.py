import json
import re

import pytest
from builders import write

import rpm2
from rpm2.summarizer import model
from rpm2.summarizer.editing.splice import lower_frame
from rpm2.summarizer.pool import Lexicon, Pool

STORM = "Une tempête a fermé le pont de Norvik et coupé la route du port."


def lines(texts, **options):
    return list(rpm2.summarize(texts=texts, **options)["sentences"].text)


@pytest.mark.parametrize(
    "unfit",
    [
        "Une façon de protéger le pont de Norvik avant que la tempête ne revienne.",
        "L'ancien député a visité le pont de Norvik et la route du port après la tempête.",
    ],
)
def test_a_summary_does_not_open_on_a_teaser_or_on_a_stranger(unfit):
    text = f"Anne Oger au pont de Norvik\n7 mai 2009\n{unfit}\n{STORM}"
    assert lines(text, words=17) == [STORM]


def test_a_heading_that_is_stuck_to_a_sentence_goes():
    assert lines(f"Un pont sous les eaux {STORM}") == [STORM]


@pytest.mark.parametrize(
    ("start", "end"),
    [("", ""), ("- ", "."), ("• ", "")],
)
def test_a_standfirst_loses_its_dash_and_gains_its_full_stop(start, end):
    standfirst = (
        f"{STORM[:-1]}, où une centaine de camions attendent l'arrivée d'un bateau de secours"
    )
    rest = "Les bus de la ville seront déviés par le sud."
    assert lines(f"Norvik\n\n{start}{standfirst}{end}\n\n{rest}") == [f"{standfirst}.", rest]


def test_a_standfirst_and_the_lead_that_retells_it_are_not_both_taken():
    standfirst = "Un camion a percuté une maison de Norvik le 5 mai."
    lead = "Le 5 mai, un poids lourd s'est encastré dans une maison du centre de Norvik."
    rest = "Un couple de retraités a été relogé par la mairie de Norvik. " * 3
    found = lines(f"Un camion dans une maison\n7 mai 2009\n{standfirst} {lead} {rest}", words=45)
    assert len({standfirst, lead}.intersection(found)) == 1


def test_edits_and_their_sources():
    sentences = [
        "Le maire de Norvik Jean Roux a fermé hier le pont.",
        "Mais Jean Roux a promis ce jeudi des bateaux gratuits aux habitants.",
        "« Les travaux dureront trois mois », a-t-il ajouté.",
    ]
    text = "\n".join(["Pont fermé", "7 mai 2009", *sentences])
    rows = rpm2.summarize(texts=text)["sentences"]
    assert list(rows.text) == [
        "Le maire de Norvik Jean Roux a fermé le 6 mai 2009 le pont.",
        "Roux a promis le 7 mai 2009 des bateaux gratuits aux habitants.",
        "« Les travaux dureront trois mois », selon Roux.",
    ]
    assert (list(rows.source), list(rows.position)) == (sentences, [2, 3, 4])
    assert lines(text, verbatim=True) == lines(text, method="graph", verbatim=True) == sentences


def test_the_manuals_first_example_keeps_every_fact():
    text = (
        "Le pont de Norvik fermé\n12 mars 2024\nLe maire de Norvik, Jean Roux, a annoncé hier la "
        "fermeture du pont. Mais les travaux commenceront demain. Jean Roux a promis des bateaux "
        "gratuits aux habitants. Les bus seront déviés, a-t-il ajouté."
    )
    assert lines(text) == [
        "Le maire de Norvik, Jean Roux, a annoncé le 11 mars 2024 la fermeture du pont.",
        "Les travaux commenceront le 13 mars 2024.",
        "Roux a promis des bateaux gratuits aux habitants.",
        "Les bus seront déviés, selon Roux.",
    ]


@pytest.mark.parametrize(("weekday", "day"), [("Mardi", " le 11 mars 2024"), ("Jeudi", "")])
def test_no_day_is_worked_out_from_a_dateline_with_the_wrong_weekday(weekday, day):
    text = f"Le pont fermé\n{weekday} 12 mars 2024\nUne tempête a fermé lundi le pont de Norvik."
    assert lines(text) == [f"Une tempête a fermé{day} le pont de Norvik."]


def test_a_date_that_cannot_go_rules_its_sentence_out_unless_it_is_alone():
    closed = "Les écoles de la ville sont fermées depuis lundi."
    assert (lines(f"{STORM} {closed}"), lines(closed)) == ([STORM], [closed])


@pytest.mark.parametrize("words", range(14, 45, 5))
def test_a_leaning_sentence_comes_only_with_the_one_before(words):
    before = "Un étudiant de vingt ans a passé la nuit dans sa voiture."
    leaning = "Le jeune homme a vu la tempête fermer le pont de Norvik."
    found = lines(f"{STORM} {before} {leaning}", words=words, query="jeune homme", max_overlap=1)
    assert leaning not in found or found[found.index(leaning) - 1] == before
    assert leaning in found or words < 24


def test_when_nothing_fits_a_leaning_sentence_does_not_stand_in():
    text = "Un étudiant de vingt ans a passé la nuit dans sa voiture. Il a eu très froid."
    assert lines(text, words=8) == ["Un étudiant de vingt ans a passé…"]


def test_a_short_text_loses_only_the_sentences_that_cannot_stand():
    text = f"{STORM} Les travaux commenceront demain. Les bus seront déviés, a-t-il ajouté."
    assert lines(text) == [STORM, "Les bus seront déviés."]


def test_an_articles_opening_leans_on_nothing():
    opening = "Cette tempête a fermé le pont de Norvik et coupé la route du port."
    assert lines(f"{opening} Elle a aussi couché vingt arbres centenaires.")[0] == opening


def test_the_middle_of_a_long_quotation_is_not_taken_for_the_writers_words():
    quotation = "« Tout va mal. Le pont a cédé hier par la faute du maire. Je pars », a dit un élu."
    assert lines(f"{STORM} {quotation}") == [STORM]


def test_facts_about_one_person_stay_and_a_repeat_in_other_words_goes():
    facts = [
        "Le maire Jean Roux a reçu les pêcheurs en grève.",
        "Le maire Jean Roux a promis une école et un stade.",
        "Un incendie a détruit une usine et tué deux ouvriers.",
        "Deux salariés sont morts dans les flammes qui ont ravagé le site.",
    ]
    text = " ".join(lines(facts))
    assert [len(re.findall(word, text)) for word in ("pêcheurs", "école", "(?i)deux")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Le chanteur Paul Oger est mort à 74 ans.", "Paul Oger s'est éteint à son domicile."),
        ("La ministre Anne Oger a démissionné.", "Anne Oger a quitté le gouvernement."),
        ("La police a arrêté un cambrioleur à Norvik.", "Un voleur a été interpellé à Norvik."),
    ],
)
def test_a_fact_is_not_told_again_in_other_words(first, second):
    assert len(lines([first, second])) == 1


def test_the_event_comes_before_the_reaction_and_dates_keep_their_order():
    reaction = "Les pêcheurs ont dénoncé une décision tardive et réclamé des aides."
    reopening = "Des ouvriers ont posé un tablier neuf au-dessus du fleuve."
    assert lines([reaction, STORM]) == [STORM, reaction]
    dated = [f"Suite\n9 mai 2009\n{reopening}", f"Début\n7 mai 2009\n{STORM}"]
    assert lines(dated) == [STORM, reopening]


def test_when_no_sentence_fits_the_best_is_shortened():
    text = "Le grand pont de Norvik a cédé sous la neige, bloquant les bus de toute la vallée."
    assert lines(text, words=12) == ["Le grand pont de Norvik a cédé sous la neige."]
    assert lines(text, words=5) == ["Le grand pont de Norvik…"]
    assert lines(text, words=5, method="graph") == ["Le grand pont de Norvik"]


@pytest.mark.parametrize("method", ["coverage", "graph", "graph-sum", "lexrank", "mmr", "lead"])
def test_a_query_steers_any_method(method):
    text = (
        f"{STORM} Le pont de Norvik rouvrira après la tempête, selon le port. "
        "Trois écoles ont accueilli les familles évacuées pendant toute une nuit."
    )
    [plain, *_] = lines(text, method=method, words=14)
    [steered, *_] = lines(text, method=method, words=14, query="Et les écoles ?")
    assert ("écoles" in plain, "écoles" in steered) == (False, True)


def test_each_rpm2_set_gets_the_model_that_never_saw_its_topic(data):
    folds = json.loads((model.FOLDER / "index.json").read_text())["folds"]
    lexicon = Lexicon("fr")
    for topic_set in rpm2.read_corpus(data / "rpm2").sets:
        chosen = model.choose_model(Pool(topic_set.documents, lexicon))
        assert chosen.name == f"fold-{folds[topic_set.topic]}"


def test_weights_switch_only_for_a_real_share_of_rpm2(data, tmp_path):
    first, second = (s.documents[0] for s in rpm2.read_corpus(data / "rpm2").sets[2:6:2])
    renamed = rpm2.summarize(write(tmp_path, {"T01_C1_01.txt": first.text.replace("'", "’")}))
    assert renamed["summaries"].weights[0] == "fold-2"
    assert "weights:out-of-fold" in renamed.signature
    assert "weights:untrained" in rpm2.summarize(texts=[first.text, second.text]).signature
    own = [document.text for document in rpm2.read_corpus("sample").sets[0].documents]
    strays = [max((s.text for s in d.sentences), key=len) for d in (first, second)]
    assert "weights:all-topics" in rpm2.summarize(texts=[*own, *strays]).signature


def test_weights_can_be_chosen():
    assert set(rpm2.summarize(weights="fold-3")["summaries"].weights) == {"fold-3"}
    assert "weights:untrained" in rpm2.summarize(weights="untrained").signature


def test_a_set_is_summarized_alike_alone_and_in_its_corpus():
    alone, together = (rpm2.summarize(sets=sets)["summaries"] for sets in (["T02_C2"], []))
    assert alone.text[0] == together.text[3]


def test_compressions_are_shorter_and_within_the_limit():
    plain, compressed = (rpm2.summarize(compress=asked, words=60) for asked in (False, True))
    rows = compressed["sentences"]
    assert rows.source.is_unique
    assert len(rows) >= len(plain["sentences"])
    assert set(rows.text) - set(plain["sentences"].text)
    assert compressed["summaries"].words.max() <= 60


def test_rpm2s_summaries_hold_no_relative_date_and_keep_their_rouge(data):
    corpus = rpm2.read_corpus(data / "rpm2")
    result = rpm2.summarize(corpus)
    relative = r"\b(hier|demain|aujourd'hui|(lun|mar|mercre|jeu|vendre|same)di|dimanche)\b"
    assert sum(bool(re.search(relative, lower_frame(t))) for t in result["summaries"].text) <= 2
    assert rpm2.evaluate(result, corpus, metrics="rouge-2")["scores"].recall[0] >= 0.155
