import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rpm2.records import Document, Sentence
from rpm2.summarizer.editing import context, links
from rpm2.summarizer.editing.dates import edit_dates
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.headings import runs_together, without_heading
from rpm2.summarizer.editing.joining import joins
from rpm2.summarizer.editing.people import People
from rpm2.summarizer.editing.shorten import bolder_versions, clipped, shorter_versions
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import wording
from rpm2.summarizer.limit import Limit
from rpm2.summarizer.pool import Lexicon, Pool

FRENCH, ENGLISH = wording("fr"), wording("en")
THURSDAY = datetime.date(2009, 5, 7)
STAYS = None


def edited(text, date, words=FRENCH):
    new, is_stuck = edit_dates(text, date, words)
    return STAYS if is_stuck else new


@pytest.mark.parametrize(
    ("text", "dated", "undated"),
    [
        ("Le pont a cédé hier.", "Le pont a cédé le 6 mai 2009.", "Le pont a cédé."),
        ("Hier, le pont a cédé.", "Le 6 mai 2009, le pont a cédé.", "Le pont a cédé."),
        ("Le pont a cédé ce jeudi.", "Le pont a cédé le 7 mai 2009.", "Le pont a cédé."),
        ("Le pont a cédé lundi soir.", "Le pont a cédé le 4 mai 2009 au soir.", "Le pont a cédé."),
        ("Le pont a cédé vendredi dernier.", "Le pont a cédé le 1er mai 2009.", "Le pont a cédé."),
        ("Il a cédé aujourd’hui.", "Il a cédé le 7 mai 2009.", "Il a cédé."),
        ("Il a voté, mardi, un plan.", "Il a voté, le 5 mai 2009, un plan.", "Il a voté un plan."),
        ("Roux a dit qu'il fermera lundi.", "Roux a dit qu'il fermera le 11 mai 2009.", STAYS),
        ("Le pont rouvrira lundi.", "Le pont rouvrira le 11 mai 2009.", STAYS),
        ("Le vote aura lieu demain.", "Le vote aura lieu le 8 mai 2009.", STAYS),
        ("Il est fermé depuis mardi.", "Il est fermé depuis le 5 mai 2009.", STAYS),
        ("Il est fermé jusqu'à samedi.", "Il est fermé jusqu'au 9 mai 2009.", STAYS),
        ("Il n'a pas ouvert hier.", "Il n'a pas ouvert le 6 mai 2009.", STAYS),
        ("Le vote de mardi a échoué.", "Le vote du 5 mai 2009 a échoué.", "Le vote a échoué."),
        ("Il a perdu 3 % l'an dernier.", "Il a perdu 3 % en 2008.", STAYS),
        ("Il a cédé le mois dernier.", "Il a cédé en avril 2009.", STAYS),
        ("Il a cédé en juin dernier.", "Il a cédé en juin 2008.", "Il a cédé en juin."),
        ("Il a cédé la semaine dernière.", "Il a cédé.", "Il a cédé."),
        ("Il a cédé il y a dix ans.", STAYS, STAYS),
        ("Il a cédé plus tôt aujourd'hui.", "Il a cédé le 7 mai 2009.", "Il a cédé."),
        (
            "Il le dit dans un avis publié hier.",
            "Il le dit dans un avis publié le 6 mai 2009.",
            "Il le dit dans un avis.",
        ),
        ("Il a cédé hier, vers 3 heures.", "Il a cédé le 6 mai 2009, vers 3 heures.", "Il a cédé."),
        ("Il ouvrira samedi 26 à midi.", STAYS, STAYS),
        (
            "Mardi, jusqu'à 90 élus ont voté.",
            "Le 5 mai 2009, jusqu'à 90 élus ont voté.",
            "Jusqu'à 90 élus ont voté.",
        ),
        ("Il a plu en ce mardi 5 mai.", "Il a plu le 5 mai.", "Il a plu le 5 mai."),
        ("Il a cédé le 2 juin l'an dernier.", "Il a cédé le 2 juin 2008.", STAYS),
        ("Il a cédé ce 5 mai.", "Il a cédé le 5 mai.", "Il a cédé le 5 mai."),
        ("Il a cédé mardi 5 mai dernier.", "Il a cédé le 5 mai.", "Il a cédé le 5 mai."),
        ("Il a plu lundi 4 et mardi 5 mai.", *["Il a plu le 4 et le 5 mai."] * 2),
        ("Il a connu un mardi 5 mai agité.", STAYS, STAYS),
        ("Il rouvrira dans trois jours.", STAYS, STAYS),
        (
            "Il a cédé hier, sous la neige.",
            "Il a cédé le 6 mai 2009, sous la neige.",
            "Il a cédé sous la neige.",
        ),
        ("Il appelle à la grève mardi, a dit un élu.", STAYS, STAYS),
        ("Il a cédé mardi 5 mai.", "Il a cédé le 5 mai.", "Il a cédé le 5 mai."),
        (
            "Il a cédé dans la nuit de lundi à mardi.",
            "Il a cédé dans la nuit du 4 au 5 mai 2009.",
            "Il a cédé.",
        ),
        (
            "Ça s'est bien passé lundi.",
            "Ça s'est bien passé le 4 mai 2009.",
            "Ça s'est bien passé.",
        ),
        ("Il a cédé lundi soir dernier.", "Il a cédé le 4 mai 2009 au soir.", "Il a cédé."),
        ("La semaine dernière a été calme.", STAYS, STAYS),
        ("Cette semaine folle a lassé les élus.", STAYS, STAYS),
        ("Il a sauvé cette année scolaire.", *["Il a sauvé cette année scolaire."] * 2),
        ("Il doit geler samedi à 6 heures.", "Il doit geler le 9 mai 2009 à 6 heures.", STAYS),
        ("Il a cédé hier à 11h00 GMT.", "Il a cédé le 6 mai 2009 à 11h00 GMT.", "Il a cédé."),
        ("Il en a vu 9, contre 4 hier.", "Il en a vu 9, contre 4 le 6 mai 2009.", STAYS),
        ("Il cite un avis reçu hier.", "Il cite un avis reçu le 6 mai 2009.", STAYS),
        ("Il a en partie cédé hier.", "Il a en partie cédé le 6 mai 2009.", "Il a en partie cédé."),
        ("Interrogé hier, il a nié.", "Interrogé le 6 mai 2009, il a nié.", "Interrogé, il a nié."),
        ("Il a cédé au début du mois.", "Il a cédé.", "Il a cédé."),
        ("Il a cédé en fin d'après-midi.", "Il a cédé.", "Il a cédé."),
        ("Il a cédé le 2 mai dans la soirée.", *["Il a cédé le 2 mai dans la soirée."] * 2),
        ("Il a reçu à ce jour dix plaintes.", *["Il a reçu dix plaintes."] * 2),
        ("Il est actuellement fermé aux bus.", *["Il est fermé aux bus."] * 2),
        ("Il a tenu jusqu'à ce jour.", STAYS, STAYS),
        ("Il rouvrira dans les jours à venir.", STAYS, STAYS),
        ("Il est fermé depuis le début de la semaine.", STAYS, STAYS),
        ("Il a reçu dix avis ces dernières 24 heures.", *["Il a reçu dix avis en 24 heures."] * 2),
        ("Il a vu 9 cas au cours des sept derniers jours.", *["Il a vu 9 cas en sept jours."] * 2),
        ("Il a plu au cours des sept derniers jours.", STAYS, STAYS),
        ("Ces trois derniers jours ont été chauds.", STAYS, STAYS),
        ("Le rapport de 2008 porte sur les six derniers mois.", STAYS, STAYS),
        ("Il a passé ces trois derniers jours au port.", STAYS, STAYS),
        ("Il a mal vécu la fin de semaine dernière.", STAYS, STAYS),
        ("Les écoles restent fermées lundi.", STAYS, STAYS),
        ("La mairie indique que le pont rouvre aux bus lundi.", STAYS, STAYS),
        ("Le syndicat, furieux, annonce une grève lundi.", STAYS, STAYS),
        ("Il était encore ouvert hier.", "Il était encore ouvert le 6 mai 2009.", STAYS),
        ("Il cite les avis des dernières 24 heures.", STAYS, STAYS),
        ("Il cite les pluies des dernières semaines.", STAYS, STAYS),
        ("Il a cédé en fin d'année dernière.", "Il a cédé en fin de 2008.", STAYS),
        ("Il a cédé il y a quatre décennies.", STAYS, STAYS),
        ("Il a cédé il y a un peu plus d'un an.", STAYS, STAYS),
        ("Il a cédé il y a une dizaine d'années.", STAYS, STAYS),
        ("Il a plu lundi et mardi derniers.", "Il a plu le 4 mai 2009 et le 5 mai 2009.", STAYS),
        (
            "Lundi, il a de nouveau nié.",
            "Le 4 mai 2009, il a de nouveau nié.",
            "Il a de nouveau nié.",
        ),
        ("Il a voté, hier un plan.", "Il a voté, le 6 mai 2009 un plan.", "Il a voté un plan."),
        (
            "Il a voté, hier, à Norvik, un plan.",
            "Il a voté, le 6 mai 2009, à Norvik, un plan.",
            "Il a voté, à Norvik, un plan.",
        ),
        ("Hier, a débuté un grand procès.", "Le 6 mai 2009, a débuté un grand procès.", STAYS),
        ("Il cite un avis, rendu public la semaine dernière.", *["Il cite un avis."] * 2),
        (
            "Il suit la grève prévue samedi et très suivie.",
            "Il suit la grève prévue le 9 mai 2009 et très suivie.",
            STAYS,
        ),
        ("Le Tour part dans quelques jours de Norvik.", STAYS, STAYS),
        ("Le Tour partira dans quelques jours de Norvik.", *["Le Tour partira de Norvik."] * 2),
        ("Il raconte l'année passée au ministère.", STAYS, STAYS),
        ("Il a tenu jusqu'à aujourd'hui.", STAYS, STAYS),
        ("En 2002, Roux, aujourd'hui maire, était marin.", STAYS, STAYS),
        ("Le plan sera dévoilé aujourd'hui.", "Le plan sera dévoilé le 7 mai 2009.", STAYS),
        ("Il a cédé hier à midi.", "Il a cédé le 6 mai 2009 à midi.", "Il a cédé."),
        ("Il a plu du vendredi 1er au samedi 2 mai.", *["Il a plu du 1er au 2 mai."] * 2),
        ("Rentré dans la nuit, il a nié.",) * 3,
        ("Il a été fermé récemment aux bus.",) * 3,
        ("Dans la nuit, il a nié.", *["Il a nié."] * 2),
        ("Il s'est évanoui dans la nuit, sans son butin.",) * 3,
        ("Il a cédé il y a désormais deux ans.", STAYS, STAYS),
        ("Il a été inauguré récemment, contrairement au tunnel.",) * 3,
        ("À Norvik lundi, le pont tremble.", *["À Norvik, le pont tremble."] * 2),
        ("Il tremble, écrit un élu lundi.", *["Il tremble, écrit un élu."] * 2),
        ("Prévu lundi, le vote inquiète.", "Prévu le 11 mai 2009, le vote inquiète.", STAYS),
        ("Le pont, rasé hier, était vieux.", "Le pont, rasé le 6 mai 2009, était vieux.", STAYS),
        (
            "Un pont sans piles a cédé hier.",
            "Un pont sans piles a cédé le 6 mai 2009.",
            "Un pont sans piles a cédé.",
        ),
        (
            "Lundi, les élus votent le plan, a dit Roux.",
            *["Les élus votent le plan, a dit Roux."] * 2,
        ),
        ("Il a plu depuis le début de l'année.", "Il a plu depuis le début de 2009.", STAYS),
        ("Il rouvrira jeudi.", STAYS, STAYS),
        ("Il rouvrira ce jeudi.", "Il rouvrira le 7 mai 2009.", STAYS),
        ("Il va fermer, écrit mercredi un élu local.", *["Il va fermer, écrit un élu local."] * 2),
        ("Il a dit qu'il ne voterait pas lundi.", STAYS, STAYS),
        (
            "Il a promis un renfort de cent agents de la ville samedi à Norvik.",
            *["Il a promis un renfort de cent agents de la ville à Norvik."] * 2,
        ),
        (
            "Le pont a cédé voilà une dizaine de jours sous la neige.",
            *["Le pont a cédé sous la neige."] * 2,
        ),
        ("Il y a quelques jours à peine, le pont a cédé.", *["Le pont a cédé."] * 2),
        ("En ce week-end de fête, le pont a cédé.", STAYS, STAYS),
        ("Le pont a cédé il y a presque deux ans.", STAYS, STAYS),
        ("Le pont restera fermé tout le week-end.", STAYS, STAYS),
        ("Le pont a eu cent visiteurs ce mois.", "Le pont a eu cent visiteurs en mai 2009.", STAYS),
        ("Il a voté lundi et mardi.", "Il a voté le 4 mai 2009 et le 5 mai 2009.", STAYS),
        (
            "Il devait partir lundi en train.",
            "Il devait partir en train.",
            "Il devait partir en train.",
        ),
        (
            "Roux, aujourd'hui retraité, a parlé.",
            "Roux, retraité, a parlé.",
            "Roux, retraité, a parlé.",
        ),
    ],
)
def test_a_relative_date_becomes_real_or_goes(text, dated, undated):
    assert (edited(text, THURSDAY), edited(text, None)) == (dated, undated)


@pytest.mark.parametrize(
    ("text", "dated", "undated"),
    [
        ("It fell yesterday.", "It fell on May 6, 2009.", "It fell."),
        ("On Monday, the bridge fell.", "On May 4, 2009, the bridge fell.", "The bridge fell."),
        (
            "He said Tuesday that it fell.",
            "He said on May 5, 2009 that it fell.",
            "He said that it fell.",
        ),
        ("It will open on Monday.", "It will open on May 11, 2009.", STAYS),
        ("It has been shut since Monday.", "It has been shut since May 4, 2009.", STAYS),
        ("It fell last year.", "It fell in 2008.", STAYS),
        ("Monday's vote failed.", STAYS, STAYS),
    ],
)
def test_english_dates(text, dated, undated):
    assert (edited(text, THURSDAY, ENGLISH), edited(text, None, ENGLISH)) == (dated, undated)


@pytest.mark.parametrize(
    "text",
    [
        "« Le pont a cédé hier », a dit le maire.",
        'Le maire a promis "un pont demain".',
        "Le musée ferme le lundi et chaque mardi.",
        "Le Journal du Dimanche a publié le rapport.",
        "Le dernier train est passé.",
        "France Dimanche a publié le rapport.",
        "Il y a deux heures de route.",
        "Le Parisien - Aujourd'hui en France a publié le rapport.",
        "Ce samedi soir de juin 1994, le pont a cédé.",
        "Le pont a cédé ce matin d'avril.",
        "Le pont a cédé en ce début de mois de mai.",
    ],
)
def test_quotations_and_habits_keep_their_days(text):
    assert edited(text, THURSDAY) == edited(text, None) == text


@given(st.dates(datetime.date(1990, 1, 1), datetime.date(2040, 1, 1)), st.integers(0, 5))
def test_a_past_weekday_is_the_last_one_of_that_name(written, days_ago):
    day = written - datetime.timedelta(days_ago)
    text = f"The bridge fell on {day:%A}."
    assert edited(text, written, ENGLISH) == f"The bridge fell on {day:%B} {day.day}, {day.year}."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mais le pont a tenu.", "Le pont a tenu."),
        ("Par ailleurs, l'école a toutefois fermé.", "L'école a fermé."),
        ("Le maire, de son côté, a refusé.", "Le maire a refusé."),
        ("Ainsi le pont pourrait aussi rouvrir.", "Le pont pourrait rouvrir."),
        ("Le maire a aussi indiqué que le pont tient.", "Le maire a indiqué que le pont tient."),
        ("Le maire a en outre, promis un pont.", "Le maire a promis un pont."),
        ("Le plan permet également, par exemple, un pont.", "Le plan permet un pont."),
        ("Le calme est là aussi de mise.",) * 2,
        ("Le pont, également fermé, est vieux.",) * 2,
        ("Le pont est aussi élevé que la tour.",) * 2,
        ("Le bus reste aussi cher que le train.",) * 2,
        ("Et avait fermé le pont.",) * 2,
        ("Mais sans le maire de Norvik.",) * 2,
        ("Il vise les bus, mais aussi les vélos.",) * 2,
        ("De plus en plus de bus passent.", "De plus en plus de bus passent."),
        ("Le pont tient et donc les bus passent.", "Le pont tient et donc les bus passent."),
        ("« Mais le pont a toutefois tenu. »", "« Mais le pont a toutefois tenu. »"),
    ],
)
def test_connectives_go(text, expected):
    assert links.without_connectives(text, FRENCH) == expected


@pytest.mark.parametrize(
    ("text", "speaker", "expected"),
    [
        ("Le pont est sûr, a-t-il ajouté.", None, "Le pont est sûr."),
        ("« C'est sûr », a-t-il ajouté.", "Jean Roux", "« C'est sûr », selon Jean Roux."),
        ("« C'est sûr », a-t-il ajouté.", None, "« C'est sûr », a-t-il ajouté."),
        ("« C'est sûr », poursuit le maire.", None, "« C'est sûr », selon le maire."),
        ("Le pont a cédé, précise encore RTL.", None, "Le pont a cédé, selon RTL."),
        ("« Non », ajoute Roux, riant fort.", None, "« Non », ajoute Roux, riant fort."),
        (
            "« Non », ajoute Roux, selon qui tout va.",
            None,
            "« Non », ajoute Roux, selon qui tout va.",
        ),
        ("Le juge, Jean Roux, poursuit le maire.", None, "Le juge, Jean Roux, poursuit le maire."),
        ("Le pont a cédé, a-t-on appris de source policière.", None, "Le pont a cédé."),
        ("Il aurait fui, a-t-on appris au port.", None, "Il aurait fui, a-t-on appris au port."),
    ],
)
def test_a_closing_tag_goes_or_names_its_speaker(text, speaker, expected):
    assert links.without_tag(text, speaker, FRENCH) == expected


INTRODUCTIONS = [
    "Le maire de Norvik Jean Roux a parlé.",
    "Anne Oger, préfète de région, a parlé.",
    "Paul Vidal a parlé avec Marie Vidal.",
]


@pytest.mark.parametrize(
    ("text", "first", "later"),
    [
        ("M. Roux a refusé.", "Le maire de Norvik Jean Roux a refusé.", "M. Roux a refusé."),
        (
            "Le plan de Jean Roux a échoué.",
            "Le plan du maire de Norvik Jean Roux a échoué.",
            "Le plan de Roux a échoué.",
        ),
        ("Oger a refusé.", "Anne Oger, préfète de région, a refusé.", "Oger a refusé."),
        (
            "Voici le plan d'Anne Oger.",
            "Voici le plan d'Anne Oger.",
            "Voici le plan d'Oger.",
        ),
        (INTRODUCTIONS[1], INTRODUCTIONS[1], "Oger a parlé."),
        ("Il écrit au maire Jean Roux.", "Il écrit au maire Jean Roux.", "Il écrit à Roux."),
        (
            "Le départ d'Anne Oger, préfète de région, a surpris.",
            "Le départ d'Anne Oger, préfète de région, a surpris.",
            "Le départ d'Oger a surpris.",
        ),
        ("L'épouse du maire Anne Oger a parlé.",) * 3,
        ("Son amie, Anne Oger, a ri.", "Son amie, Anne Oger, a ri.", "Son amie, Oger, a ri."),
        ("Paul Vidal a refusé.", "Paul Vidal a refusé.", "Paul Vidal a refusé."),
        ("La loi Roux a passé rue Jean Roux.",) * 3,
        ("« Jean Roux et Oger mentent. »",) * 3,
    ],
)
def test_people_are_named_in_full_and_then_briefly(text, first, later):
    people = People(INTRODUCTIONS, [0, 0, 0], FRENCH)
    everyone = frozenset(person for own in INTRODUCTIONS for person in people.in_text(own))
    assert (people.named(text, 0, frozenset()), people.named(text, 0, everyone)) == (first, later)


@pytest.mark.parametrize(
    ("introduction", "expected"),
    [
        ("Norvik a reçu la ministre Anne Roux.", "La ministre Anne Roux a démissionné."),
        ("Norvik a reçu le Premier ministre Jean Roux.", "La ministre a démissionné."),
    ],
)
def test_a_role_gains_only_the_name_of_its_own_holder(introduction, expected):
    text = "La ministre a démissionné."
    assert People([introduction, text], [0, 0], FRENCH).with_subjects_name(text, 0) == expected


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("Le maire a fermé le pont de Norvik.", False),
        ("« Je ferme ce pont », a dit le maire de Norvik.", False),
        ("Il faut fermer le pont, a dit le maire de Norvik.", False),
        ("Quand il est arrivé, le maire a fermé le pont.", False),
        ("Les élus de Norvik ont annoncé leur départ.", False),
        ("L'homme qui l'a vu défend les droits de l'homme.", False),
        ("Le pont de Norvik est, semble-t-il, trop vieux.", False),
        ("La ville elle-même a fermé le pont de Norvik.", False),
        ("Jean Roux l'a dit : le pont de Norvik fermera.", False),
        ("Un pont a cédé à Norvik, le seul de cette ville.", False),
        ("Un pont a cédé, le seul de cette ville.", True),
        ("Il a fermé le pont de Norvik.", True),
        ("En mai, il a fermé le pont de Norvik.", True),
        ("Un bref communiqué l'a confirmé.", True),
        ("Deux élus et un préfet en sont partis.", True),
        ("La police a entendu le jeune homme.", True),
        ("Trois écoles sont dans le même cas.", True),
        ("Le maire a fermé ces ponts.", True),
        ("Le maire a éludé cette question.", True),
        ("Son adjoint a fermé le pont.", True),
        ("Le pont est fermé, a-t-il dit.", True),
        ("« Le pont de Norvik est fermé. »", True),
        ("La seconde secousse a fait deux morts.", True),
        ("Une décision saluée par les pêcheurs.", True),
    ],
)
def test_what_leans_on_the_sentence_before(text, leans):
    assert context.leans_back(text, FRENCH) == leans


@pytest.mark.parametrize(
    "text",
    [
        "Le pont de Norvik est fermé », a dit le maire.",
        "Le maire (élu en mai a fermé le pont.",
        "Le maire fermera-t-il le pont ?",
        "Nous avons fermé le pont.",
        "LE PONT EST FERMÉ.",
        "Le maire a fermé le pont, après.",
        "Le maire hésite Selon lui, le pont tient.",
        "Le maire a fermé le pont.17h.",
        "Le pont a cédé.- 'Tout va bien' -Le maire a parlé.",
        "Le maire a fermé le pont. selon lui, tout va bien.",
        "Et avait fermé le pont de Norvik.",
    ],
)
def test_what_is_no_whole_statement(text):
    assert not context.is_whole(text, FRENCH)


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        ("Notre-Dame a rouvert ses portes.", True),
        ("Le site norvik.fr a compté 1.200 visites av. J.-C., selon M. Roux.", True),
        ("Le collectif Nous Toutes a défilé devant Notre-Dame.", True),
        ("Le maire a pris rendez-vous avec le préfet.", True),
        ("Le maire était l'invité du Grand Rendez-vous.", True),
        ("Le maire nous a donné rendez-vous sur le pont.", False),
        ("Notre ville a rouvert ses portes.", False),
        ("Le maire nous a reçus à Notre-Dame.", False),
    ],
)
def test_a_name_or_a_set_phrase_is_not_the_writers_own_voice(text, is_whole):
    assert context.is_whole(text, FRENCH) == is_whole


@pytest.mark.parametrize(
    ("text", "has_verb"),
    [
        ("Le pont rouvre pour un mois.", True),
        ("Le pont ferme pour un mois.", True),
        ("Le ton très ferme du maire.", False),
        ("Le pont qui a cédé sous la neige rouvrira en mai.", True),
        ("Le pont ainsi que la route rouvrent en mai.", True),
        ("Un élu se disant victime du maire.", False),
        ("Les dates de la fermeture de la ferme.", False),
        ("Une façon d'agir avant que le pont ne cède.", False),
    ],
)
def test_a_present_tense_is_a_verb_and_a_caption_has_none(text, has_verb):
    assert shows_a_verb(text, FRENCH) == has_verb


@pytest.mark.parametrize(
    ("text", "versions"),
    [
        (
            "Le grand pont de Norvik (Manche) a cédé sous la neige, bloquant les bus.",
            [
                "Le grand pont de Norvik a cédé sous la neige, bloquant les bus.",
                "Le grand pont de Norvik a cédé sous la neige.",
            ],
        ),
        ("Le maire a dit que le grand pont de la ville, qui a cédé, est vieux.", []),
        ("Le maire de la ville de Norvik dénonce la lenteur, selon lui fautive, du préfet.", []),
        ("Le maire de la ville de Norvik a vite signé, selon un élu, un bail.", []),
        ("C'est le premier adjoint au maire de la ville de Norvik, qui a signé.", []),
        ("Après Brest, le Havre et Nice, la ville de Norvik a voté un plan.", []),
        ("Le grand pont de Norvik a coûté dix millions (hors taxes) à la ville.", []),
        ("Le premier adjoint au maire de Norvik doute, et Anne Oger, 40 ans, dit que tout va.", []),
        ("Le maire de la ville de Norvik a admis les retards, mais a nié la fraude.", []),
        ("Le grand pont de la ville de Norvik est trop vieux, estime Jean Roux.", []),
        ("Le grand pont de la ville de Norvik a fait dix blessés, selon des témoins.", []),
        ("Comme le dit un journal, le maire de la ville de Norvik aurait fermé le pont.", []),
        ("Le grand pont de Norvik aurait cédé sous la neige, selon un témoin.", []),
    ],
)
def test_shorter_versions_are_sentences_and_keep_an_allegations_source(text, versions):
    assert shorter_versions(text, FRENCH) == versions


@pytest.mark.parametrize("opening", ["Nommé en mai", "Alors que la neige tombe"])
def test_an_opening_circumstance_may_go(opening):
    versions = shorter_versions(f"{opening}, le maire de Norvik a fermé le pont aux bus.", FRENCH)
    assert versions == ["Le maire de Norvik a fermé le pont aux bus."]


@pytest.mark.parametrize(
    "text",
    [
        "Le maire de Norvik, et non le préfet, a fermé le pont du port aux camions.",
        "Le maire de Norvik, selon son adjoint, a fermé le pont du port aux camions.",
        "Dix jours plus tôt, le pont avait cédé sous la neige, a dit le maire de Norvik.",
    ],
)
def test_what_stands_before_the_verb_stays_if_the_meaning_needs_it(text):
    needed = text.split(", ")[1]
    versions = shorter_versions(text, FRENCH) + bolder_versions(text, FRENCH)
    assert [version for version in versions if needed not in version] == []


@pytest.mark.parametrize(
    "text",
    [
        "Le maire de Norvik a nié les faits dans un entretien réalisé lors du salon du livre.",
        "Le maire de Norvik a fermé le pont du port six ans après avoir promis des travaux.",
        "Le grand pont du port de Norvik a cédé en partie en raison de la neige.",
        "Le maire de Norvik a choisi de ne plus porter son écharpe lors du salon du livre.",
        "Le 29 avril, le maire de Norvik, a fermé le pont du port aux camions.",
    ],
)
def test_a_clause_stays_if_the_words_before_it_await_it(text):
    assert bolder_versions(text, FRENCH) == []


def test_bolder_versions_drop_an_apposition_or_a_last_clause():
    text = "Le pont de Norvik, ouvert en 1902, a cédé sous la neige quand un camion a freiné."
    assert bolder_versions(text, FRENCH) == [
        "Le pont de Norvik a cédé sous la neige quand un camion a freiné.",
        "Le pont de Norvik, ouvert en 1902, a cédé sous la neige.",
        "Le pont de Norvik a cédé sous la neige.",
    ]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        (
            "Jean Roux, ancien marin, a fermé le pont.",
            "Roux a promis une école.",
            [(1, "Jean Roux, ancien marin, a promis une école.")],
        ),
        ("Jean Roux, ancien marin, a fermé le pont.", "Anne Oger a promis une école.", []),
        ("Jean Roux, ancien marin, a fermé le pont.", "Le fils de Roux a promis une école.", []),
        ("Jean Roux, qui sera jugé en mai, a fermé le pont.", "Roux a été relaxé.", []),
        ("Jean Roux, accusé de fraude, a nié.", "Roux est accusé d'une vaste fraude.", []),
    ],
)
def test_a_subject_joins_the_predicate_of_the_same_person(first, second, joined):
    people = People([first, second], [0, 1], FRENCH)
    assert list(joins([first, second], people, Lexicon("fr"))) == joined


@pytest.mark.parametrize(
    ("text", "is_glued"),
    [
        ("Un pont à refaire Le maire a promis des travaux.", True),
        ("UN PONT FERMÉLe maire a promis des travauxSelon lui tout va bien.", True),
        ("Le maire a promis des travaux au journal Le Matin.", False),
    ],
)
def test_a_heading_that_is_stuck_to_its_sentence(text, is_glued):
    assert runs_together(text, FRENCH) == is_glued


def test_a_quotation_that_goes_on_does_not_lose_its_mark_with_the_heading():
    text = 'Jean Roux, maire de Norvik"Le pont a bien tenu.'
    assert without_heading(text, FRENCH) == text


@pytest.mark.parametrize(
    ("heading", "sentence"),
    [
        ("Un pont à refaire ", "Cette décision a surpris."),
        ("LE PONT MONTRÉ DU DOIGT", "C'est un camion qui a cédé."),
        ("UN MAIRE EN COLÈRE ", "Jean Roux a fermé le pont."),
        ('"ON A EU TRÈS PEUR" ', "Norvik a fermé son pont."),
        ('"Tout va bien"', '"Le pont tient", a dit le maire.'),
        ("Le pont en images ?par TVN", '"Il tient", a dit le maire.'),
        ("Le pont en imagespar norvikinfo (en direct)", "Jean Roux a fermé le pont."),
        ("Des bus bloqués", "Face à la neige, le maire a fermé le pont."),
        ("Un pont unique en France", "Le maire a promis des travaux."),
        ("Un pont fermé depuis 2011", "Roux a promis des travaux."),
        ("Un pont à refaire en Norvège", "Jean Roux a promis des travaux."),
        ("", "Le fils du chanteur Henri Dès, Paul Roux, a fermé le pont."),
        ("", '"Le pont sera refait dès que" Jean Roux "aura signé", a dit le préfet.'),
        ("", "Le maire a vu McDonald, LeBron James et easyJet sur YouTube."),
        ("", "Le journal Le Monde a lancé #PontEnPanne au XXIe siècle."),
        ("", "Le film Un pont trop vieux a plu."),
        ("", "Toujours selon France Dimanche, le pont a cédé."),
        ("", "Kim Jong Un menace le pont."),
        ("", '"Le pont tient", a dit Jean Roux.'),
    ],
)
def test_a_heading_goes_and_a_name_stays(heading, sentence):
    assert without_heading(heading + sentence, FRENCH) == sentence
    assert not runs_together(sentence, FRENCH)


def test_a_draft_loses_its_heading_before_its_date_is_edited():
    texts = ['"ON A EU TRÈS PEUR"Mardi, le pont a cédé.', "Le maire a promis des travaux."]
    document = Document("a", tuple(map(Sentence, texts)), THURSDAY.isoformat())
    editor = Editor(Pool([document], Lexicon("fr")))
    assert [(editor.draft(n).text, editor.draft(n).is_sound) for n in (0, 1)] == [
        ("Le 5 mai 2009, le pont a cédé.", True),
        ("Le maire a promis des travaux.", True),
    ]


def test_a_draft_loses_the_part_whose_date_can_be_neither_real_nor_gone():
    text = "- Le maire de Norvik a promis dix bateaux aux habitants, car le pont fermera lundi."
    draft = Editor(Pool([Document("a", (Sentence(text),))], Lexicon("fr"))).draft(0)
    assert draft.text == "Le maire de Norvik a promis dix bateaux aux habitants."
    assert draft.is_sound and draft.is_shortened


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("fr", "Le maire de Norvik a détourné dix millions, selon une plainte jugée d'ici lundi."),
        ("fr", "Le maire de Norvik a détourné dix millions au port, ce qu'il dément depuis lundi."),
        ("fr", "Le maire de Norvik a détourné dix millions au port, ce que Roux nie depuis lundi."),
        ("fr", "Le pont de Norvik sera interdit à tous les bus quand le vent forcira demain."),
        ("en", "The mayor of Norvik has stolen ten million, according to a suit filed last year."),
    ],
)
def test_a_draft_keeps_a_source_a_denial_or_a_condition_despite_its_date(lang, text):
    draft = Editor(Pool([Document("a", (Sentence(text),))], Lexicon(lang))).draft(0)
    assert (draft.text, draft.is_sound) == (text, False)


def test_a_role_that_ends_an_opening_phrase_is_not_the_next_names():
    texts = ["Reçue par le président de la République, Anne Oger, 40 ans, a nié.", "Oger a ri."]
    assert People(texts, [0, 0], FRENCH).named(texts[1], 0, frozenset()) == "Anne Oger a ri."


@pytest.mark.parametrize("name", ["Anne Petit", "Jean Philippe"])
def test_a_surname_that_reads_as_a_word_or_a_forename_keeps_its_forename(name):
    text = f"{name} a parlé."
    people = People([text], [0], FRENCH)
    assert people.named(text, 0, frozenset(people.in_text(text))) == text


@pytest.mark.parametrize("limit", [Limit(6, "words"), Limit(27, "chars")])
def test_a_clipped_sentence_ends_on_a_whole_word_that_is_no_article(limit):
    assert clipped("Le pont a cédé sous la neige fondue.", limit, FRENCH) == "Le pont a cédé…"
