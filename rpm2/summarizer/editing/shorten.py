"""Shorter versions of a sentence, by cuts that need no parser."""

from rpm2.summarizer.editing.splice import (
    QUOTED,
    capitalized,
    frame,
    has_verb,
    is_reported,
    lower_frame,
)
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import Wording
from rpm2.summarizer.limit import Limit

# "(Yvelines)", but not "(hors Paris)", nor "(AFLD)", which a later sentence may use.
_ASIDE = r" \((?![A-Z][\w-]*[A-Z]\)|<exceptions>\b)[^()]*\)"
_LOOSE_ENDING = r", (?:<loose_endings>|<source_endings>)(?:\b|(?<='))| ;|;"
_SUBJECT = r"<definite_articles>|<indefinite_articles>|\w+ \w+ <auxiliaries> "
_LOOSE_OPENING = rf"<loose_openings>\b[^,{QUOTED}]*, (?={_SUBJECT})"
# In "le juge a, selon lui, menti", the sentence goes on after the next comma.
_RESUMPTION = rf"(?!, (?:<speech_tags>|<closing_clauses>)\b).(?:(?!, ).)*+(?!{_LOOSE_ENDING}), "
# In "Anne Roux, 40 ans, dit que…", the verb is the main one.
_SPEECH_WITH_A_CLAUSE = r", <speech_tags> (?:(?:<prepositions>|<adverbs>)\b[^,]*)?\bqu[e']"
_CLEFT = r"\b<clefts>\b"
_INCISE = (
    rf"(?P<subject>(?!(?:<prepositions>|<subordinators>|<loose_openings>|le \d+)\b)[^,{QUOTED}]+)"
    rf", (?!(?:<source_endings>|<needed_incises>)\b)(?P<incise>[^,{QUOTED}]+),"
    r"(?= <auxiliaries> | se | s')"
)
_FEWEST_WORDS = 8


def shorter_versions(text: str, words: Wording) -> list[str]:
    """Without its asides, its opening circumstance or a loose ending."""
    bare = text
    for aside in reversed(list(words.pattern(_ASIDE).finditer(frame(text)))):
        bare = bare[: aside.start()] + bare[aside.end() :]
    starts = [bare, *_without_opening(bare, words)]
    versions = [own for start in starts for own in (start, *_without(_LOOSE_ENDING, start, words))]
    return [version for version in versions if version != text]


def bolder_versions(text: str, words: Wording) -> list[str]:
    """Without an apposition, or a last clause with no comma."""
    starts = [text, *_without_incise(text, words)]
    endings = rf"{_LOOSE_ENDING}| (?<=\w )<loose_clauses>(?: |(?<='))"
    return [*starts[1:], *(own for start in starts for own in _without(endings, start, words))]


def _without_incise(text: str, words: Wording) -> list[str]:
    """Without what stands between its subject and its verb."""
    incise = words.pattern(_INCISE).match(lower_frame(text))
    if not incise or has_verb(incise["subject"], words):
        return []
    if shows_a_verb(incise["incise"], words):  # "Ce matin, le pont a cédé, a dit le maire"
        return []
    return [text[: incise.end("subject")] + text[incise.end() :]]


def _without_opening(text: str, words: Wording) -> list[str]:
    opening = words.pattern(_LOOSE_OPENING).match(lower_frame(text))
    if not opening:
        return []
    rest = text[opening.end() :]
    # In "Après Lyon, le Havre et Nice, Brest a voté", the first comma does not end the opening.
    goes_on = not shows_a_verb(rest.partition(", ")[0], words)
    is_a_source = words.pattern("<source_openings>").match(opening[0])
    if goes_on or (is_a_source and is_reported(lower_frame(rest), words)):
        return []
    return [capitalized(rest)] if _is_a_sentence(rest, words) else []


def _without(endings: str, text: str, words: Wording) -> list[str]:
    own, versions = lower_frame(text), []
    for ending in words.pattern(endings).finditer(own):
        start = text[: ending.start()]
        needed = "source_endings" if is_reported(own[: ending.start()], words) else "claims"
        loses_source = words.pattern(rf", <{needed}>\b").search(own, ending.start())
        resumes = words.pattern(_RESUMPTION).match(own, ending.start())
        # "C'est le maire, qui a signé" says nothing without its end.
        is_awaited = words.has("relatives", ending[0].strip(", ")) and words.pattern(_CLEFT).search(
            own, 0, ending.start()
        )
        is_completed = ending[0][0] == " " and _awaits_more(own[: ending.start()], words)
        is_no_tag = words.pattern(_SPEECH_WITH_A_CLAUSE).match(own, ending.start())
        if resumes or is_awaited or is_completed or is_no_tag or loses_source:
            continue
        if _is_a_sentence(start, words):
            versions.append(start + ".")
    return versions


def _awaits_more(start: str, words: Wording) -> bool:
    """ "un entretien réalisé", "six ans" or "n'a pas voté", before a clause with no comma."""
    if words.pattern(r"\b<negations>(?:\b|(?<='))").search(start.rpartition(",")[2]):
        return True
    ends_on_a_participle = words.has("bare_participles", start.rpartition(" ")[2])
    is_conjugated = words.pattern(r"\b<compound_tense>$").search(start[-40:])
    is_a_lead_in = words.pattern(r"\b<before_a_clause>$").search(start[-20:])
    return bool(is_a_lead_in) or (ends_on_a_participle and not is_conjugated)


def _is_a_sentence(text: str, words: Wording) -> bool:
    """ "Le pont a cédé" is one, and neither "Quand le pont a cédé" nor "Il dit que le pont" is."""
    own = lower_frame(text)
    if own.count(" ") < _FEWEST_WORDS or own.count("(") != own.count(")"):
        return False
    last_word = own.rpartition(" ")[2]
    if words.has("unfinished", last_word) or words.has("auxiliaries", last_word):
        return False
    if words.pattern(r"(?:<subordinators>|<prepositions>)\b").match(own):
        own = own.partition(",")[2]
    last_clause = words.pattern(r"\b<subordinators>(?: |(?<='))").split(own)[-1]
    return shows_a_verb(own, words) and has_verb(last_clause, words)


def clipped(text: str, limit: Limit, words: Wording) -> str:
    """The last resort: the start of the text, less what the limit leaves dangling."""
    [fitting] = limit.cut([text])
    if fitting == text:
        return text
    if limit.unit == "chars":
        fitting = fitting[:-1] or fitting  # room for the last mark
    kept = fitting.split()
    if not text[len(fitting)].isspace() and len(kept) > 1:
        kept.pop()  # half a word
    dangling = words.set(
        "prepositions", "subordinators", "definite_articles", "indefinite_articles", "possessives"
    )
    while len(kept) > 1 and kept[-1].lower() in dangling:
        kept.pop()
    start = " ".join(kept).rstrip(",;: ")
    is_whole = text.startswith(start + ",") and _is_a_sentence(start, words)
    return start + ("." if is_whole else "…")
