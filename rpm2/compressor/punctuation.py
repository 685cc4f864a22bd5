"""Which commas and other marks stay beside a deletion."""

from itertools import takewhile

from rpm2.compressor import lexicon
from rpm2.compressor.syntax import Parse

_SEPARATORS = lexicon.DASHES | {",", ";", ":"}


def kept_tokens(parse: Parse, gone: set[int]) -> list[int]:
    """The tokens that stay. Of the separators around a deletion, one at most does."""
    kept: list[int] = []
    gap: list[int] = []
    for i, form in enumerate(parse.forms):
        if i in gone or form in _SEPARATORS:
            gap.append(i)
            continue
        marks = [token for token in gap if token not in gone]
        kept += marks if marks == gap else _needed_marks(parse, kept, marks, gap)
        kept.append(i)
        gap = []
    return _without_lone_comma(parse, kept[:-1])


def _needed_marks(parse: Parse, kept: list[int], marks: list[int], gap: list[int]) -> list[int]:
    left, right = gap[0] - 1, gap[-1] + 1
    if parse.forms[left] in lexicon.STOPS:  # only a speaker's dash can open a sentence
        return [mark for mark in marks if mark == gap[0]]
    if parse.forms[right] in lexicon.STOPS:
        return []
    if strong := [mark for mark in marks if parse.forms[mark] != ","]:
        return strong[-1:]
    was_insertion = parse.forms[right - 1] == "," and any(parse.forms[i] == "," for i in gap[:-1])
    return marks[-1:] if _needs_comma(parse, kept, right, was_insertion) else []


def _needs_comma(parse: Parse, kept: list[int], right: int, was_insertion: bool) -> bool:
    left = kept[-1]
    if parse.tags[left] in ("CCONJ", "SCONJ", "ADP") or parse.forms[left] in lexicon.SUBORDINATORS:
        return False
    if was_insertion and parse.verb_at(right) is not None:
        return not _joins_subject(parse, kept, right)
    if lexicon.SOURCE.match(" ".join(parse.forms[right : right + 3])):
        return True
    is_verb = parse.tags[left] == "VERB" or parse.is_reporting_verb(left)
    if parse.tags[left] == "AUX" or (is_verb and parse.tags[right] == "PROPN"):
        return False
    goes_on = parse.tags[right] == "ADP" or parse.forms[right] in ("et", "ou", "que", "qu'")
    is_one_phrase = goes_on or (is_verb and parse.tags[right] != "VERB")
    return not (was_insertion and is_one_phrase) or _ends_in_insertion(parse, kept)


def _joins_subject(parse: Parse, kept: list[int], right: int) -> bool:
    """Whether the verb that starts at `right` comes straight after its subject."""
    is_inverted = not lexicon.INVERTED.isdisjoint(parse.forms[right : right + 4])
    follows_quotation = (kept[0], kept[-1] + 1) in parse.quotes
    follows_statement = parse.main_verb(kept) is not None and not _awaits_verb(parse, kept)
    is_reporting = is_inverted or follows_quotation or follows_statement
    return not is_reporting and not _ends_in_insertion(parse, kept)


def _awaits_verb(parse: Parse, kept: list[int]) -> bool:
    """Whether a subject or a subordinate clause has come, and its verb has not."""
    since_verb = takewhile(lambda i: not parse.finite[i], reversed(kept))
    if any(parse.tags[i] == "SCONJ" for i in since_verb):
        return True
    subjects = (parse.words[i] for i in kept if parse.words[i].dep.startswith("nsubj"))
    return any(subject.head > kept[-1] for subject in subjects)


def _ends_in_insertion(parse: Parse, kept: list[int]) -> bool:
    """`Le maire, Paul Roux` or `…, qui a signé`: a comma has opened what another must close."""
    commas = [n for n, i in enumerate(kept[:-1]) if parse.forms[i] == ","]
    if not commas:
        return False
    last = kept[commas[-1] + 1 :]
    if parse.forms[last[0]] in ("qui", "dont", "où") or parse.tags[last[0]] in ("VERB", "ADJ"):
        return not parse.forms[last[-1]].endswith("ant")  # `…, déplorant` awaits its object
    before = kept[commas[-2] + 1 if len(commas) > 1 else 0 : commas[-1]]
    top = parse.main_word(last[0], last[-1] + 1)
    return parse.words[top].dep == "appos" or _awaits_verb(parse, before)


def _without_lone_comma(parse: Parse, kept: list[int]) -> list[int]:
    """`[Le maire,] Paul Roux, a dit`: a comma whose partner was deleted goes too."""
    for n, i in enumerate(kept):
        if parse.forms[i] != "," or parse.verb_at(i + 1) is None:
            continue
        is_lone = parse.segment_start(i) - 1 not in (-1, *kept)
        if is_lone and _joins_subject(parse, kept[:n], i + 1):
            return kept[:n] + kept[n + 1 :]
    return kept
