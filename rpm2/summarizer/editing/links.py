"""Connectives and closing tags, which tie a sentence to one that the summary may not hold."""

import re
from functools import lru_cache

from rpm2.summarizer.editing.splice import (
    QUOTED,
    capitalized,
    cut,
    frame,
    has_verb,
    is_reported,
    lower_frame,
    put,
    tokens,
)
from rpm2.summarizer.editing.verbs import is_finite, shows_a_verb
from rpm2.summarizer.editing.wording import Wording

_OPENING = r"(?:<opening_connectives>(?:,| )|<connectives_before_comma> ?,) *"
_PLACE_LINE = re.compile(r"[A-ZÀ-Ý][\w' -]{1,25}(?:, [A-ZÀ-Ý][\w' -]{1,25})? (?:--|—) (?=[A-ZÀ-Ý])")
_INNER = r" (?<!mais )<inner_connectives>(?=[ ,.])"
_ONE_WORD_ASIDE = re.compile(r" \w+,")  # le pont, également| fermé, …
_CONTINUING_TAG = (
    r", (?P<verb><continuing_tags>) (?=<definite_articles> ?(?<=[ '])|[A-ZÀ-Ý])"
    r"(?![^§]*\b<after_a_speech_verb>)"
)
_PRONOUN_TAG = r"(?:, |(?<=§) )<pronoun_tags>(?: (?:<prepositions>|<weekdays>)\b[^,§]*)?(?= ?\.$)"
_AGENCY_TAG = r", <agency_tags>[^,§]*(?:, <definite_articles>[^,§]*)?(?=\.$)"


def without_connectives(text: str, words: Wording) -> str:
    """ "Mais le maire a toutefois refusé" becomes "Le maire a refusé"."""
    if place := _PLACE_LINE.match(text):  # "Lyon, France -- "
        text = text[place.end() :]
    while opening := words.pattern(_OPENING).match(lower_frame(text)):
        rest = text[opening.end() :]
        if not _stands_alone(rest, words):
            break
        text = capitalized(rest)
    own = lower_frame(text)
    for connective in reversed(list(words.pattern(_INNER).finditer(own))):
        before = own[: connective.start()]
        # Past the first clause, it links two parts of the sentence itself.
        *earlier_clauses, _ = words.pattern(r"\b(?:<conjunctions>|<relatives>)\b|[;:]").split(
            before
        )
        compares = words.pattern(" <comparisons>").match(own, connective.start())
        is_half_an_aside = before.endswith(",") and _ONE_WORD_ASIDE.match(own, connective.end())
        if not (compares or is_half_an_aside) and not has_verb(" ".join(earlier_clauses), words):
            text = cut(text, *connective.span(), words)
    return text


def _stands_alone(rest: str, words: Wording) -> bool:
    """Unlike what follows the connective in "Et a fermé le pont" or "Mais sans le maire"."""
    opens_on_a_verb = any(is_finite("", word, words) for word in tokens(frame(rest))[:1])
    return not words.verb_forms or (not opens_on_a_verb and shows_a_verb(rest, words))


def has_pronoun_tag(text: str, words: Wording) -> bool:
    return bool(_pronoun_tag(lower_frame(text), words))


@lru_cache(maxsize=8)  # it is sought, then replaced
def _pronoun_tag(own: str, words: Wording) -> re.Match[str] | None:
    has_pronoun = words.has_any("subject_pronouns", tokens(own))
    return words.pattern(_PRONOUN_TAG).search(own) if has_pronoun else None


def without_tag(text: str, speaker: str | None, words: Wording) -> str:
    """ ", a-t-il ajouté" names its speaker, or goes if the sentence can do without one.

    ", ajoute le maire" becomes ", selon le maire".
    """
    own = lower_frame(text)
    tag = words.pattern(_CONTINUING_TAG).search(frame(text))
    if tag and shows_a_verb(text[: tag.start()], words):  # unlike "Le juge, furieux, poursuit X"
        return put(text, *tag.span("verb"), words.form("according_to"), words)
    if tag := words.pattern(_AGENCY_TAG).search(own):
        return text if is_reported(own[: tag.start()], words) else text[: tag.start()] + "."
    tag = _pronoun_tag(own, words)
    if not tag:
        return text
    statement = text[: tag.start()]
    if speaker:
        comma = "" if statement.rstrip('"”').endswith(",") else ","
        return f"{statement}{comma} {words.form('according_to')} {speaker}."
    return text if QUOTED in own else statement + "."  # a quotation needs its speaker
