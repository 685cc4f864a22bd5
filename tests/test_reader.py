"""The model of a reader. Its test sentences are in none of its training data."""

import numpy as np
import pytest

import rpm2
from rpm2.records import Document, Sentence
from rpm2.summarizer.candidates import whole_candidate
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.model import choose_model
from rpm2.summarizer.pool import Lexicon, Pool
from rpm2.summarizer.reader import model
from rpm2.summarizer.reader.signs import overlap
from rpm2.summarizer.reader.tokens import split_chunk
from rpm2.summarizer.worth import Worth

STORM = "Une tempête a fermé le pont de Norvik et coupé la route du port."
STORY = [
    STORM,
    "Le maire Jean Roux a signé un arrêté qui interdit les camions sur le pont de Norvik.",
    "Le texte a été attaqué par les transporteurs.",
    "Un camion sous la neige près du pont de Norvik.",
]


def signs_of(texts, indices=None, lang="fr"):
    pool = Pool([Document("a", tuple(map(Sentence, texts)))], Lexicon(lang))
    editor = Editor(pool)
    candidates = [whole_candidate(index, editor) for index in indices or range(len(texts))]
    return model.load_reader().signs(candidates, Worth(Concepts(pool), choose_model(pool)))


def faults_of(*given, **options):
    return model.load_reader().faults(signs_of(*given, **options))


@pytest.mark.parametrize(
    ("chunk", "parts"),
    [
        ("l’ex-maire,", ["l'", "ex", "-", "maire", ","]),
        ("\"L'eau", ["«", "L'", "eau"]),
        ('d\'"urgence".', ["d'", "«", "urgence", "»", "."]),
    ],
)
def test_a_chunk_is_parted_into_words_and_marks(chunk, parts):
    assert split_chunk(chunk) == parts


def test_a_description_hangs_until_a_sentence_has_given_it():
    faults = faults_of(STORY)
    assert faults.hangs_alone[1] < 0.5
    assert faults.hangs_alone[2] > max(1, 5 * faults.hangs_alone[0])
    assert faults.hangs[0, 2] > 2 * faults.hangs[1, 2]


@pytest.mark.xfail(strict=True, reason='the reader expects 0.6 faults, mostly for "du port"')
def test_a_plain_event_is_unlikely_to_hang():
    assert faults_of(STORY).hangs_alone[0] < 0.5


def test_a_caption_is_far_likelier_to_be_broken_than_a_sentence():
    broken = faults_of(STORY).broken
    assert broken[3] > 5 * broken[:3].max()
    assert broken[:3].max() < 0.1


@pytest.mark.xfail(strict=True, reason="the reader expects only 0.3 faults in this caption")
def test_a_caption_is_likely_to_be_broken():
    assert faults_of(STORY).broken[3] > 0.5


def test_other_languages_are_read_by_their_kinds_of_words():
    texts = ["A storm closed the Norvik bridge to cars.", "The company rejected the plan."]
    event, stranger = faults_of(texts, lang="en").hangs_alone
    assert stranger > 2 * event


def test_an_english_sentence_is_whole_though_its_verb_has_no_ending():
    texts = ["Buses now avoid the old Norvik bridge.", "Repairs to the Norvik bridge start in May."]
    assert faults_of(texts, lang="en").broken.max() < 0.5


def test_what_is_said_of_two_sentences_does_not_depend_on_the_others():
    whole, part = faults_of(STORY), faults_of(STORY, [2, 0])
    for of_all, of_two in zip(whole, part, strict=True):
        expected = of_all[np.ix_(*[[2, 0]] * of_all.ndim)]
        assert of_two == pytest.approx(expected, abs=0.002)


def test_overlap_is_the_larger_share_of_content_words():
    texts = [STORM, "La tempête a fermé trois écoles et une crèche.", "Le maire a parlé."]
    assert overlap(signs_of(texts)).round(2).tolist() == [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]]


def test_a_text_with_no_full_stop_is_not_read_to_its_end():
    assert signs_of(["pont," * 5000]).owns.sum() == 250


def test_another_format_is_refused(tmp_path, monkeypatch):
    np.savez(tmp_path / "reader.npz", format=2)
    monkeypatch.setattr(model, "PATH", tmp_path / "reader.npz")
    with pytest.raises(rpm2.DataError, match="not a reader of format 1"):
        model.load_reader.__wrapped__()
