"""A sub-heading, a caption or a video's credit that scraping has stuck to a sentence's front."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rpm2.summarizer.editing.splice import QUOTED, frame, lower_frame, tokens
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import Wording, forenames
from rpm2.text.lexicon import is_known, usual_form

_CAPITAL, _SMALL = "A-ZÀ-ÖØ-Ý", "a-zà-öø-ÿœ"
_FIRST_WORD = rf"[{_CAPITAL}](?:[{_SMALL}]|['’][{_SMALL}]|(?<=À) (?![{_CAPITAL}]{{2}}))"
# UN PONT FERMÉ|Le maire, "Tout va bien" |Le maire
_HEADING = re.compile(
    rf"""(?:[^{_SMALL}]{{10,}}?[{_CAPITAL}]["»]?|"[^"]+"|«[^»]+») ?(?="?{_FIRST_WORD})"""
)
# Each pattern opens with a plain class of characters, which `re` seeks quickly.
_AFTER_A_MARK = re.compile(rf"""["»)](?<=[\w?!» ].)(?<! ")(?<!\b[dl]")(?="?{_FIRST_WORD})""")
_INNER_CAPITAL = re.compile(
    rf"[{_CAPITAL}](?:(?<=\w.)(?:[{_SMALL}]+\b|['’](?=[{_SMALL}]))|(?<=[{_SMALL}][AÀ])(?= ))"
)
_AFTER_A_BLANK = re.compile(
    rf"""[{_CAPITAL}](?<=[\w{QUOTED}] .)(?:[{_SMALL}]+(?=,| [{_SMALL}\d{QUOTED}])"""
    rf"""|'(?=[{_SMALL}])|(?<=À)(?= ))"""
)
_LONGEST_HEADING = 10  # words, where no mark or capital sets it apart


def without_heading(text: str, words: Wording) -> str:
    """The text from its last joint that is beyond doubt."""
    sure = (start for start, is_sure in _joints(text, words) if is_sure)
    return text[max(sure, default=0) :]


def standfirst_as_a_sentence(text: str, words: Wording) -> str:
    """An article's first lines may have no full stop."""
    has_no_stop = text[-1:].isalnum() or text.endswith(")")
    is_long = text.count(" ") >= _LONGEST_HEADING
    return f"{text}." if has_no_stop and is_long and shows_a_verb(text, words) else text


def runs_together(text: str, words: Wording) -> bool:
    """Whether another sentence is likely to start inside this one."""
    return bool(_joints(text, words))


@lru_cache(maxsize=64)
def _joints(text: str, words: Wording) -> list[tuple[int, bool]]:
    """Each place where a sentence seems to start, and whether that is beyond doubt."""
    joints = []
    for start, is_plain in _starts(text, words):
        front, rest = text[:start], text[start:]
        # "le maire de La ville haute": no heading ends so.
        if not words.has_any("unfinished", tokens(lower_frame(front))[-1:]) or front[-1] in '"»':
            closes_its_quotes = rest.count('"') % 2 == 0 and rest.count("«") == rest.count("»")
            joints.append((start, is_plain and closes_its_quotes and shows_a_verb(rest, words)))
    return joints


def _starts(text: str, words: Wording) -> Iterator[tuple[int, bool]]:
    if heading := _HEADING.match(text):
        # A long quotation, or one that is left unfinished, is rather a part of the sentence.
        quoted = tokens(heading[0].lower()) if heading[0][0] in '"«' else ()
        if len(quoted) <= _LONGEST_HEADING + 2 and not words.has_any("unfinished", quoted[-1:]):
            yield _among_quotes(text, heading.end()), True
    for mark in _AFTER_A_MARK.finditer(text):
        yield _among_quotes(text, mark.end()), True
    for word in _INNER_CAPITAL.finditer(text):
        yield from _inside_a_word(word, words)
    own = frame(text)
    for word in _AFTER_A_BLANK.finditer(own):
        if words.has("sentence_openers", word[0].lower()):
            yield from _after_a_blank(own[: word.start()], word[0].lower(), words)


def _among_quotes(text: str, start: int) -> int:
    """A straight quote at the joint opens the rest, unless it closes one of the heading's."""
    is_lone_quote = text[start - 1] == '"' and text[start] != '"'
    return start - 1 if is_lone_quote and text.count('"', 0, start) % 2 == 1 else start


def _inside_a_word(word: re.Match[str], words: Wording) -> Iterator[tuple[int, bool]]:
    """ "ferméLe", unlike a name or a hashtag: "YouTube", "easyJet", "#PontEnPanne"."""
    left, right = word.string[: word.start()].rpartition(" ")[2], word[0].replace("’", "'")
    if left.startswith(("#", "@")) or is_known(left + right, words.lang):
        return
    opens_on_a_name = len(left) > 3 and right in forenames() and is_known(left, words.lang)
    follows_a_year = len(left) == 4 and left.isdigit()
    if words.has("sentence_openers", right.lower()) or opens_on_a_name or follows_a_year:
        yield word.start(), True
    elif len(left) > 3 and left.isalpha() and left.islower():
        yield word.start(), usual_form(right, words.lang) == right.lower()
    elif len(left) > 3 and left.isupper() and len(right) > 3 and is_known(right, words.lang):
        yield word.start(), False


def _after_a_blank(front: str, opener: str, words: Wording) -> Iterator[tuple[int, bool]]:
    """ "Un pont fermé Le maire", unlike "le film Un prophète" or "France Dimanche"."""
    before = tokens(front.lower())
    ends_a_name = (
        opener in words.set("indefinite_articles", "weekdays") and front.split()[-1].istitle()
    )
    ends_a_name = ends_a_name or front.split()[-1] in forenames()
    if ends_a_name or words.has_any("before_a_title", before[-1:]):
        return
    is_a_phrase = len(before) <= _LONGEST_HEADING and "," not in front
    opens_a_sentence = words.has_any("prepositions", before[:1]) or shows_a_verb(front, words)
    yield len(front), is_a_phrase and (front.endswith(f"{QUOTED} ") or not opens_a_sentence)
