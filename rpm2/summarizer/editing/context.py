"""What a sentence takes for granted, and whether it is a whole statement at all."""

import re

from rpm2.summarizer.editing.headings import runs_together
from rpm2.summarizer.editing.splice import QUOTED, frame, has_verb, lower_frame, tokens
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.editing.wording import Wording

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_STRAY = re.compile(r'[«»“”"()\[\]|►•♦{}=<>@]|[?!]\w|https?:|www\.|pic\.twitter')
# "le pont.17h", "le pont. le maire", "le pont -Le maire": a second text starts inside the sentence.
_SEAM = re.compile(
    rf"\.(?<=[a-zà-ÿ{QUOTED}]{{4}}\.)(?:[-\d]|[A-Z]{{3}}| [a-z*])"
    r"|-(?<= -)(?:[AÀ] |[A-ZÉ][a-z']{1,2}\b)"
)
_STATEMENT = re.compile(r"""(?:[«“"] ?)?(\w).*[^.…][.。।][ »”"]*""")
_NAME = re.compile(r"(?<=\w )[A-Z][a-z]+|[A-Z][a-z]+-[A-Z]")
_COLON_AHEAD = re.compile(r"[^,.;:]*: ")
_WORD_END = r"(?:(?<=')|(?![\w'-]))"
_NOT_A_SUBJECT = rf"\W*(?:<prepositions>|<subordinators>|<adverbs>|\w+(?:ant|ée?s?)){_WORD_END}"
_NO_SUBJECT = r"<conjunctions> (?:<auxiliaries> |ne |n'|se |s'(?!il))"  # Et a refusé
_PRONOUN = rf"(?!<impersonal>\b)<pronouns>{_WORD_END}"
_SUBJECT_PRONOUN = r"(?<![\w-])(?!<impersonal>\b)<subject_pronouns>(?![\w-])"
_SPEAKER_AS_PRONOUN = (
    r"(?<![\w-])(?!<impersonal_tags>)[\w-]+-<subject_pronouns>\b"
    r"|\b<subject_pronouns> <speech_verbs>\.$"
)
_POINTING = r"\b<demonstratives> (?!<not_pointed_at>\b)(?P<noun>\w*)"
_A_PLACE = r"\b<place_prepositions> [A-ZÀ-Ý]"
# "le maire de Norvik", "le maire élu en mai", "le maire écologiste Jean Roux"
_SPECIFIED = (
    rf"(?: <after_a_role>)? (?:<complements>{_WORD_END}|[A-ZÀ-Ý\d§(]|\w+ée?s? <prepositions>\b)"
    r"|(?:,| \w+) [A-ZÀ-Ý]"
)


def is_whole(text: str, words: Wording) -> bool:
    """A statement in the third person, with its quotes and brackets closed, and nothing else."""
    statement = _STATEMENT.fullmatch(text)
    if not statement or statement[1].islower() or text.isupper():
        return False
    if text.count(" ") < 2:
        return False
    own = _BRACKETED.sub("", lower_frame(text))
    if _STRAY.search(own) or _SEAM.search(frame(text)) or _is_in_the_first_person(text, words):
        return False
    if words.pattern(_NO_SUBJECT).match(own):
        return False
    is_cut_short = own[-2:-1].isalpha() and words.has("unfinished", tokens(frame(text)[-12:])[-1])
    return not is_cut_short and not runs_together(text, words)


def _is_in_the_first_person(text: str, words: Wording) -> bool:
    """A name or a set phrase does not count: "Notre-Dame", "un rendez-vous"."""
    own_voice = words.set("first_person")
    if own_voice.isdisjoint(tokens(lower_frame(text))):
        return False
    rest = words.pattern(r"(?i)\b<not_first_person>\b").sub("", _BRACKETED.sub("", frame(text)))
    return not own_voice.isdisjoint(tokens(_NAME.sub("", rest).lower()))


def leans_back(text: str, words: Wording) -> bool:
    """Whether the sentence can be understood only after the one before it."""
    own = _BRACKETED.sub("", lower_frame(text))
    if QUOTED in own and len(tokens(own)) < 2:
        return True  # a quotation with no speaker

    def has(cues: str) -> bool:
        return words.has_any(cues, tokens(own))

    return bool(
        words.pattern(rf"<leaning_openings>{_WORD_END}").match(own)
        or (has("leaning_cues") and words.pattern(r"\b<leaning_words>\b").search(own))
        or (has("demonstratives") and _points_outside(text, words))
        or (has("subject_pronouns") and words.pattern(_SPEAKER_AS_PRONOUN).search(own))
        or (has("pronouns") and _subject_is_a_pronoun(own, words))
        or _object_is_a_pronoun(own, words)
        or (has("vague_people") and _names_someone_vaguely(text, words))
        or _is_an_afterthought(text, words)
    )


def _points_outside(text: str, words: Wording) -> bool:
    """ "ce pont", with no bridge earlier in the sentence, or "cette ville" with no name."""
    cased = _BRACKETED.sub("", frame(text))
    for found in words.pattern(_POINTING).finditer(lower_frame(cased)):
        before = cased[: found.start()]
        is_named = words.has("places", found["noun"]) and words.pattern(_A_PLACE).search(before)
        if not is_named and f" {found['noun']} " not in before.lower():
            return True
    return False


def _subject_is_a_pronoun(own: str, words: Wording) -> bool:
    """ "Lundi, il a refusé", but not "Quand il est arrivé, le maire a refusé"."""
    for part in own.split(","):
        part = part.lstrip(f" {QUOTED}")
        if words.pattern(_PRONOUN).match(part):
            return True
        if part and not words.pattern(_NOT_A_SUBJECT).match(part) and has_verb(part, words):
            return False
    first_clause = words.pattern(r"\b<relatives>").split(own)[0]
    return bool(words.pattern(_SUBJECT_PRONOUN).search(first_clause))


def _object_is_a_pronoun(own: str, words: Wording) -> bool:
    """ "Un communiqué l'a confirmé", but not "L'homme qui l'a vu" nor "Roux l'a dit : …"."""
    found = words.pattern(r" <object_pronouns> ?(?<=[ '])<auxiliaries>(?![\w-])").search(own)
    if not found or ("'" in found[0] and _COLON_AHEAD.match(own, found.end())):
        return False
    before = own[: found.start() + 1]
    is_dependent = words.pattern(r"\b(?:<relatives>|comme) ?(?<=[ '])").search(before)
    return not is_dependent and not has_verb(before, words)


def _names_someone_vaguely(text: str, words: Wording) -> bool:
    """ "le jeune homme", but not "l'homme qui a fui" nor "les droits de l'homme"."""
    vague = words.pattern(
        r"(?<!droits de )\b(?:le |la |l'|du |au |the )(?:<young> )?<vague_people>(?![\w-])"
    )
    for found in vague.finditer(lower_frame(text)):
        if not words.pattern(_SPECIFIED).match(frame(text), found.end()):
            return True
    return False


def _is_an_afterthought(text: str, words: Wording) -> bool:
    """ "Une décision saluée par tous." """
    opens_so = words.pattern(r"<indefinite_articles> ").match(lower_frame(text))
    return bool(opens_so) and not shows_a_verb(text, words)
