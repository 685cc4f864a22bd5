"""Take words out of a sentence, or put others in, and mend the join."""

import re
from functools import lru_cache

from rpm2.summarizer.editing.wording import Wording
from rpm2.text.normalize import plain_marks

QUOTED = "§"  # stands for each character of a quotation
_QUOTATION = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"')
_WORD = re.compile(r"[a-zé\w]++'?")  # naming the common letters spares `re` a look-up for each
_LAST_WORD = re.compile(r"[\w']+(?= ?$)")
_COMPLEMENT = r" (?!<source_endings>\b)<verb_complements>\b"
_ASIDE_THEN_MORE = r" <prepositions>\b[^,]*, "  # a dit, | à Norvik, que…
_VOWELS = tuple("aeiouàâéèêîïôû")


@lru_cache(maxsize=4096)
def frame(text: str) -> str:
    """What the rules read: the text with its quotations blanked out. Offsets do not move."""
    return _QUOTATION.sub(lambda quotation: QUOTED * len(quotation[0]), plain_marks(text))


@lru_cache(maxsize=4096)
def lower_frame(text: str) -> str:
    return frame(text).replace("İ", "I").lower()  # the one letter that grows in lower case


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    """The words, with an elided one apart: `l'`, `eau`."""
    return tuple(_WORD.findall(text))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_verb(text: str, words: Wording) -> bool:
    """Whether lower-case text shows a finite verb beyond doubt."""
    return words.has_any("finite_verbs", tokens(text))


def is_reported(text: str, words: Wording) -> bool:
    """Whether a lower frame holds a quotation or an allegation, which must keep its source."""
    return bool(words.pattern(rf"{QUOTED}|<conditionals>\b").search(text))


def cut(text: str, start: int, end: int, words: Wording) -> str:
    """The text without `text[start:end]`, nor the commas or brackets that set it off."""
    before, after = text[:start].rstrip(), text[end:].lstrip()
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1].rstrip(), after[1:].lstrip()
    if not before:
        return capitalized(after.lstrip(", "))
    if before.endswith(",") and after.startswith((",", ".", ";", ":")):
        before = before[:-1].rstrip()
        if after.startswith(",") and _interrupts_a_clause(before, after[1:], words):
            after = after[1:].lstrip()
    elif after.startswith(",") and _parts_a_verb_from_the_rest(before, after[1:], words):
        after = after[1:].lstrip()
    elif before.endswith(",") and _completes_a_verb(before[:-1], after, words):
        before = before[:-1]
    blank = "" if after.startswith((",", ".", ")")) or not after else " "
    return before + blank + after


def _interrupts_a_clause(before: str, after: str, words: Wording) -> bool:
    """As in "Le maire, hier, a dit" and "Il a annoncé, hier, un plan": no comma is left."""
    *earlier, clause = lower_frame(before).split(",")
    if _ends_on_a_verb(clause, words):
        return not words.pattern(_ASIDE_THEN_MORE).match(lower_frame(after))
    following = lower_frame(after).split()[:1]
    return not earlier and not has_verb(clause, words) and has_verb(" ".join(following), words)


def _ends_on_a_verb(clause: str, words: Wording) -> bool:
    last = "".join(tokens(clause)[-1:])
    is_finite = last in words.verb_forms or words.has("finite_verbs", last)
    return is_finite or (has_verb(clause, words) and words.has("participle", last))


def _completes_a_verb(before: str, after: str, words: Wording) -> bool:
    """As in "Il a annoncé, hier un plan", where the writer forgot the second comma."""
    rest = " " + lower_frame(after)
    is_a_complement = words.pattern(_COMPLEMENT).match(rest)
    if not is_a_complement or words.pattern(_ASIDE_THEN_MORE).match(rest):
        return False
    return _ends_on_a_verb(lower_frame(before).rpartition(",")[2], words)


def _parts_a_verb_from_the_rest(before: str, after: str, words: Wording) -> bool:
    """As in "Le pont a cédé hier, sous la neige": the comma was there for the words that go."""
    rest = lower_frame(after)
    clause = lower_frame(before).rpartition(",")[2]
    if words.has_any("auxiliaries", tokens(clause)[-1:]):
        return bool(words.pattern(r" <participle>\b").match(rest))
    is_the_rest = "," not in rest and words.pattern(_COMPLEMENT).match(rest)
    return bool(is_the_rest) and _ends_on_a_verb(clause, words)


def put(text: str, start: int, end: int, phrase: str, words: Wording) -> str:
    """The text with `phrase` for `text[start:end]`; "de" and "le maire" give "du maire"."""
    before, after = text[:start], text[end:]
    if not before:
        return capitalized(phrase) + after
    last = _LAST_WORD.search(plain_marks(before[-20:]))
    if not last:
        return before + phrase + after
    stem = before[: len(before) - len(last.string) + last.start()]
    joined = _joined(last[0].lower(), phrase, words)
    if joined is None:
        return before + phrase + after
    if "’" in text:
        joined = joined.replace("'", "’")
    return stem + (capitalized(joined) if last[0][0].isupper() else joined) + after


def _joined(word: str, phrase: str, words: Wording) -> str | None:
    """The word and the phrase as grammar joins them, or None if the word never changes."""
    elisions = words.table("elisions")
    word = next((whole for whole, elided in elisions.items() if elided == word), word)
    first, _, rest = phrase.partition(" ")
    if contraction := words.table("contractions").get(f"{word} {first}"):
        return f"{contraction} {rest}"
    if word not in elisions:
        return None
    return elisions[word] + phrase if phrase.lower().startswith(_VOWELS) else f"{word} {phrase}"


def quoted_share(text: str) -> float:
    if '"' not in text and "«" not in text and "“" not in text:  # far quicker than the pattern
        return 0
    return sum(map(len, _QUOTATION.findall(text))) / len(text)
