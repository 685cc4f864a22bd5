"""Take a relative date out of its sentence, unless the meaning or the grammar needs it."""

import re

from rpm2.summarizer.editing.date_context import CLAUSE_END, TENSE_CUE, DateInContext
from rpm2.summarizer.editing.splice import QUOTED, cut, frame, tokens
from rpm2.summarizer.editing.verbs import is_finite, shows_a_verb

_SPEECH_TAG = r" <speech_verbs> (?!.*\b<clause_openers>(?: |(?<=')))"
# lundi| et mardi, de lundi| au 3 mai
_ANOTHER_DAY = (
    r" (?:<conjunctions>|<up_to>) (?:<of> ?)?(?:<this> )?(?:<weekdays>|<near_days>|<day_and_month>)"
)
# un avis reçu |
_NOUN_BEFORE = r"\b(?:<definite_articles>|<indefinite_articles>) ?(?<=[ '])(?:\w+ ){2,3}$"
_LONE_PARTICIPLE = r", (?!<dated_participles>)<participle> $"  # le tireur, abattu |
_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_FEWEST_WORDS_AFTER = 2  # "rouvrira lundi" says little without its date


def without_date(found: DateInContext, text: str) -> str | None:
    words = found.words
    start, end = found.match.span()
    second_last, last = found.words_before
    if found.match["year"] or found.match["month"] or found.match["span"] or found.match["unit"]:
        return None  # the figures of one year are not those of all time
    if words.pattern(_ANOTHER_DAY).match(found.after):
        return None
    if found.is_governed:
        is_noun_complement = (
            words.has("of", last)
            and found.match["weekday"]
            and second_last
            and not words.has("before_a_needed_of", second_last)
            and not words.has("conjunctions", second_last)
        )
        return cut(text, start - len(last) - 1, end, words) if is_noun_complement else None
    if hour := words.pattern(r",? <hours>\b").match(found.after):
        end += hour.end()
    elif hour := words.pattern(r"\b<hours>,? $").search(found.before[-40:]):
        start -= len(hour[0])
    rest = found.match.string[end:]
    words_after = len(CLAUSE_END.split(rest)[0].split())
    if _carries_the_meaning(found, words_after) or _is_a_subject(found, text[end:]):
        return None
    if not words_after and found.follows_a_bare_participle:
        # "un avis publié" would be left waiting for its date.
        participle = words.pattern(r"\b<dated_participles> $").search(found.before[-40:])
        if participle:
            start -= len(participle[0])
        elif words.pattern(_NOUN_BEFORE).search(found.before[-40:]):
            return None
    return cut(text, start, end, words)


def _carries_the_meaning(found: DateInContext, words_after: int) -> bool:
    words, date = found.words, found.match[0]
    clause_before = CLAUSE_END.split(found.before)[-1]
    if words.pattern(r"\b<negations>(?:\b|(?<='))").search(clause_before):
        return True  # "n'a pas ouvert hier" is not "n'a pas ouvert"
    if words.pattern(r"\b<contrasts>").search(found.before.rpartition(", ")[2]):
        return True  # "dix cas, contre 3 lundi"
    ends_its_phrase = not words_after or words.has_any("conjunctions", tokens(found.after)[:1])
    if ends_its_phrase and words.has("date_predicates", found.words_before[1]):
        return True
    if not words_after and words.pattern(_LONE_PARTICIPLE).search(found.before[-30:]):
        return True
    if not tokens(found.before + found.after):
        return True
    is_ahead = words.pattern(r"\b<days_ahead>\b").search(date)
    if is_ahead and not words.pattern(r"\b<future_cues>\b").search(found.match.string):
        return True
    if words.has("figurative_days", date) and found.cue != ("future", True):
        return bool(_A_YEAR.search(found.before))  # En 2012, Roux, aujourd'hui maire, …
    is_last = words_after < _FEWEST_WORDS_AFTER
    return is_last and found.cue[0] != "past" and _may_be_the_news(found, clause_before)


def _may_be_the_news(found: DateInContext, clause_before: str) -> bool:
    """Unlike "À Norvik lundi, le pont…" and "…, raconte le journal lundi"."""
    words, earlier = found.words, found.before.removesuffix(clause_before)
    if words.pattern(_SPEECH_TAG).match(clause_before) and shows_a_verb(earlier, words):
        return False
    is_a_phrase = words.pattern(r"$|(?:<prepositions>|<conjunctions>)\b").match(found.before)
    is_a_plan = words.pattern(TENSE_CUE).search(clause_before)
    has_its_verb = shows_a_verb(found.before.replace(QUOTED, ""), words)
    return not is_a_phrase or bool(is_a_plan) or has_its_verb


def _is_a_subject(found: DateInContext, rest: str) -> bool:
    """ "Ce mois a été calme", "Samedi noir sur les routes", or as in "Hier, a eu lieu…"."""
    following = tokens(frame(rest))[:1]
    opens_a_clause = not found.before or found.before.endswith(", ")
    if not (opens_a_clause and following and (rest.startswith(" ") or not found.before)):
        return False
    if is_finite("", following[0], found.words):
        return True
    if found.before or not rest.startswith(" "):
        return False
    return following[0].islower() and not found.words.has("sentence_openers", following[0])
