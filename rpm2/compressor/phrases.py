"""Short phrases that can go: parentheses, adverbs, dates, titles, the channel of a statement."""

import re
from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse

_BEFORE_TITLE = lexicon.any_of("ancien(?:ne)? nouveau nouvelle premier première actuel(?:le)?")
_PARTICLES = ("de", "d'", "du", "van", "von", "ben", "-")
_TIME_GOES_ON = lexicon.any_of(
    r"et ou au_\d+ à_\d+ \d+ suivant précédent même où prochain dernier soir matin heures? h gmt "
    "locales? entre jusqu' avant vers minuit"
)


def parentheses(parse: Parse) -> Iterator[Cut]:
    for start, end in parse.brackets:
        quoted = any(a <= start < b or a < end <= b for a, b in parse.quotes)
        if (
            parse.form(start) + parse.form(end - 1) == "()"
            and not quoted
            and start > 0
            and parse.words[start - 1].space
            and parse.say(start + 1, end - 1) not in ("...", "…", "?", "sic")
            and not parse.has(lexicon.HEDGE, start, end)
            and not parse.opens(lexicon.NEGATION, start + 1)
            and not _defines_acronym(parse, start, end)
        ):
            yield Cut(start, end, Loss.FILLER, "parenthesis")


def _defines_acronym(parse: Parse, start: int, end: int) -> bool:
    return end - start == 3 and parse.form(start + 1) in parse.forms[end:]


def dashes(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    marks = [
        i
        for i in range(start + 1, end)
        if parse.bare[i]
        and parse.form(i) in ("-", "--", "–", "—")
        and parse.words[i - 1].space
        and (parse.words[i].space or parse.form(i + 1) == ",")
    ]
    if len(marks) == 2 and parse.clauses(start, end)[0]:
        a, b = marks
        unsafe = parse.has(lexicon.HEDGE, a, b) or parse.has(lexicon.SPEECH, a, b)
        if not unsafe and parse.clauses(start, a)[0] + parse.clauses(b, end)[0]:
            yield Cut(a, b + 1, Loss.DETAIL, "dashes")


def adverbs(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for a, b in parse.find(lexicon.ADVERB, start, end):
        after_verb = parse.pos(a - 1) in ("VERB", "AUX") or parse.form(a - 1).startswith("-")
        between_commas = parse.form(a - 1) == parse.form(b) == ","
        # Under a negation or an order, the manner may be the whole point.
        manner = parse.form(b - 1).endswith("ment") and parse.form(a) != "également"
        if manner and (parse.has(lexicon.NEGATION, start, a) or not parse.is_participle(b)):
            if parse.form(a) not in ("actuellement", "notamment", "finalement"):
                continue
        if (after_verb or between_commas) and parse.form(b) not in ("et", "ou", "de", "d'"):
            yield from _with_commas(parse, Cut(a, b, Loss.FILLER, "adverb"), start)
    for a, b in parse.find(lexicon.INTENSIFIER, start, end):
        if (
            parse.pos(b) == "ADJ"
            and parse.pos(a - 1) in ("NOUN", "AUX", "VERB")
            and not parse.has(lexicon.NEGATION, start, a)
        ):
            yield Cut(a, b, Loss.FILLER, "adverb")


def times(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for a, b in parse.find(lexicon.TIME, start, end):
        if a > start and is_loose_time(parse, a, b, start, end):
            before = a - 1 - (parse.form(a - 1) == ",")
            follows = parse.pos(before) in ("VERB", "AUX", "NOUN", "PROPN", "ADJ", "ADV")
            if follows or parse.form(before).startswith("-") or not parse.bare[before]:
                yield from _with_commas(parse, Cut(a, b, Loss.DETAIL, "time"), start)


def is_loose_time(parse: Parse, a: int, b: int, start: int, end: int) -> bool:
    """Whether a date only says when the news happened, and nothing else leans on it."""
    piece = next(span for span in parse.split(",", start, end) if span[0] <= a < span[1])
    after = b + (parse.form(b) == ",")
    return not (
        parse.has(lexicon.NEGATION, piece[0], b + 3 if a > start else end)
        or parse.has(lexicon.SCOPED, piece[0], piece[1] if a > start else end)
        or parse.has(lexicon.NEEDS_CIRCUMSTANCE, a - 4, a)
        or parse.has(lexicon.POINTS_NEAR, b, end)
        or parse.form(a - 1) in ("dès", "depuis", "jusqu'", "d'ici", "ici", "tôt", "tard", "encore")
        or parse.form(a - 1) in ("avant", "après", "être", "début", "fin", "seulement", "puis")
        or parse.opens(_TIME_GOES_ON, b)
        or parse.form(b) == "("
        or parse.opens(lexicon.TIME, after)
        or (after > b and parse.form(after)[:1].isdigit())
        or parse.has(lexicon.ANY_TIME, a - 2, a)
        or (parse.has(lexicon.ANY_TIME, b, piece[1]) and "et" in parse.forms[b : piece[1]])
        or (parse.has(lexicon.ANY_TIME, piece[0], a) and "et" in parse.forms[piece[0] : a])
    )


def channels(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """`a dit [à l'AFP] le maire`: where it was said may go, never who said it."""
    for a, b in parse.find(lexicon.CHANNEL, start, end):
        if not parse.has(lexicon.SPEECH, max(start, a - 8), a) or not parse.can_end(a - 1):
            continue
        last = b == end or parse.form(b) == "," and parse.verb_at(b + 1) is None
        if last and b < end and not parse.is_leaf(a, b):
            continue
        speaker = parse.form(b) in lexicon.DETERMINERS - {"des"} or parse.form(b) in ("m.", "que")
        if last or speaker or parse.form(b) == "qu'" or _forename(parse, b):
            yield from _with_commas(parse, Cut(a, b, Loss.DETAIL, "channel"), start)


def _with_commas(parse: Parse, cut: Cut, start: int) -> Iterator[Cut]:
    a, b = cut.start, cut.end
    if parse.form(a - 1) != ",":
        yield cut
    elif parse.form(b) == ".":
        yield cut._replace(start=a - 1)
    elif parse.form(b) == ",":
        inside = parse.pos(a - 2) in ("VERB", "AUX") and parse.clauses(start, a)[0]
        subject = parse.verb_at(b + 1) is not None and "," not in parse.forms[start : a - 1]
        complement = parse.form(b + 1) in ("de", "d'", "du", "que", "qu'")
        if inside or complement or (subject and not parse.clauses(start, a)[0]):
            yield cut._replace(start=a - 1, end=b + 1)


def titles(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """`[le ministre de la Santé] Jean Roux`, with or without commas round the name."""
    for pattern in (lexicon.OFFICE, lexicon.ROLE):
        for a, b in parse.find(pattern, start, end):
            first = a - 1 - (a > 1 and parse.opens(_BEFORE_TITLE, a - 1))
            name = next((i for i in range(b, min(b + 12, end)) if _forename(parse, i)), None)
            if first < start or parse.form(first) not in ("le", "la", "l'") or name is None:
                continue
            stop = name_end(parse, name)
            comma = parse.form(name - 1) == ","
            if (
                stop - name < 2
                or not _is_title(parse, b, name - comma, comma, pattern is lexicon.OFFICE)
                or parse.has(re.compile(r"\bpostes?\b|\bcomme\b|\btout\b"), first - 2, first)
                or parse.pos(first - 1) == "AUX"
                or parse.form(first - 1) == ","
                and parse.is_name(first - 2)
            ):
                continue
            if not comma or stop == end:
                yield Cut(first, name, Loss.DETAIL, "title")
            elif parse.form(stop) == "," and parse.verb_at(stop + 1) is not None:
                if not parse.clauses(start, first)[0] and parse.pos(first - 1) == "PUNCT":
                    yield Cut(first, name, Loss.DETAIL, "title", after=stop)


def _is_title(parse: Parse, start: int, end: int, comma: bool, office: bool) -> bool:
    """Whether the words between a role and a name describe that role, and no other person."""
    inner = range(start, end)
    if (
        parse.has(lexicon.OFFICE, start, end)
        or parse.has(lexicon.ROLE, start + 1, end)
        or not parse.can_end(end - 1)
        or any(parse.is_finite(i) or not parse.bare[i] for i in inner)
        or any(parse.form(i) in (",", "et", "ou", "par", "avec", "contre") for i in inner)
    ):
        return False
    if all(parse.pos(i) == "ADJ" or parse.words[i].text.isupper() for i in inner):
        return True
    link = next((i for i in inner if parse.pos(i) != "ADJ"), end)
    if parse.form(link) not in ("de", "du", "des", "d'"):
        return False
    if comma:
        return not any(parse.pos(i) == "VERB" for i in inner)
    plain = all(parse.is_name(i) or parse.pos(i) in ("ADJ", "ADP", "DET") for i in inner)
    return office and plain and any(map(parse.is_name, inner))


def _forename(parse: Parse, i: int) -> bool:
    return i < len(parse) and parse.words[i].text.split("-")[0] in lexicon.FORENAMES


def name_end(parse: Parse, i: int) -> int:
    while parse.is_name(i) or (parse.form(i) in _PARTICLES and parse.is_name(i + 1)):
        i += 1
    return i
