"""Short phrases that can go: parentheses, adverbs, dates, titles, the channel of a statement."""

import re
from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse

_BEFORE_TITLE = lexicon.any_of("ancien(?:ne)? nouveau nouvelle premier première actuel(?:le)?")
_STATUS = (
    "élu",
    "élue",
    "sortant",
    "sortante",
    "adjoint",
    "adjointe",
    "délégué",
    "général",
    "déchu",
)
_KIN = lexicon.any_of("père mère fils fille frère sœur soeur épouse époux femme mari nom")
_FUTURE = lexicon.any_of(r"\w+ra \w+ront doit doivent devrait devraient va vont")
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
        unsafe |= parse.form(a - 1) == "," or (
            parse.form(b + 1) == "," and not parse.clauses(start, a)[0]
        )
        if not unsafe and parse.clauses(start, a)[0] + parse.clauses(b, end)[0]:
            yield Cut(a, b + 1, Loss.DETAIL, "dashes")


def adverbs(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for a, b in parse.find(lexicon.ADVERB, start, end):
        after_verb = parse.pos(a - 1) in ("VERB", "AUX") or parse.form(a - 1).startswith("-")
        between_commas = parse.form(a - 1) == parse.form(b) == ","
        # Under a negation or an order, the manner may be the whole point.
        manner = parse.form(b - 1).endswith("ment") and parse.form(a) != "également"
        manner &= parse.form(a) not in ("actuellement", "notamment", "finalement")
        if manner and (parse.has(lexicon.NEGATION, start, a) or not parse.is_participle(b)):
            continue
        # Elsewhere, these compare or open a clause.
        compound = parse.form(a - 1) in (
            "a",
            "ont",
            "avait",
            "-il",
            "-elle",
        ) and parse.is_participle(b)
        compound &= parse.form(a) != "bien" or parse.form(b) == "été"
        if parse.form(a) in ("aussi", "ainsi", "alors", "encore", "même", "bien") and not compound:
            continue
        if parse.form(a) in ("aujourd'hui", "désormais", "maintenant", "actuellement") and (
            parse.has(lexicon.ANY_TIME, start, a)
            or parse.has(lexicon.ANY_TIME, b, end)
            or parse.pos(b) == "PUNCT"
        ):
            continue
        if parse.pos(b) == "PUNCT" and parse.form(b - 1).endswith("même"):
            continue
        if (after_verb or between_commas) and parse.form(b) not in ("et", "ou", "de", "d'", "du"):
            yield from _with_commas(parse, Cut(a, b, Loss.FILLER, "adverb"), start)
    for a, b in parse.find(lexicon.INTENSIFIER, start, end):
        if (
            parse.pos(b) == "ADJ"
            and parse.pos(a - 1) in ("NOUN", "AUX", "VERB")
            and not parse.has(lexicon.NEGATION, start, a)
        ):
            yield Cut(a, b, Loss.FILLER, "adverb")


def epithets(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for a, b in parse.find(lexicon.EPITHET, start, end):
        plain = parse.form(a - 1) in lexicon.DETERMINERS and parse.pos(b) == "NOUN"
        if plain and not parse.has(lexicon.NEGATION, start, b + 4):
            yield Cut(a, b, Loss.DETAIL, "epithet")


def times(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    spans = list(parse.find(lexicon.TIME, start, end))
    spans += [
        s for s in parse.find(lexicon.PERIOD, start, end) if is_dated_event(parse, *s, start, end)
    ]
    for a, b in spans:
        if a > start and is_loose_time(parse, a, b, start, end):
            before = a - 1 - (parse.form(a - 1) == ",")
            follows = parse.pos(before) in ("VERB", "AUX", "NOUN", "PROPN", "ADJ", "ADV")
            if follows or parse.form(before).startswith("-") or not parse.bare[before]:
                yield from _with_commas(parse, Cut(a, b, Loss.DETAIL, "time"), start)


def is_dated_event(parse: Parse, a: int, b: int, start: int, end: int) -> bool:
    """Whether the sentence tells a past event, with no figure and no other date to set it against."""
    others = [*range(start, a), *range(b, end)]
    verbs = [i for i in others if parse.is_finite(i) and parse.bare[i]]
    nearest = max((i for i in verbs if i < a), default=next(iter(verbs), a))
    return (
        parse.form(nearest) in ("a", "ont", "avait", "avaient")
        and parse.is_participle(nearest + 1)
        and not any(parse.pos(i) == "NUM" or parse.form(i)[0].isdigit() for i in others)
        and parse.form(b) not in ("de", "d'", "que", "qu'")
    )


def is_loose_time(parse: Parse, a: int, b: int, start: int, end: int) -> bool:
    """Whether a date only says when the news happened, and nothing else leans on it."""
    piece = next(span for span in parse.split(",", start, end) if span[0] <= a < span[1])
    after = b + (parse.form(b) == ",")
    reach = piece[1]
    if a == start:  # it bears on the main clause
        reach = parse.clause_end(next(iter(parse.clauses(b, end)[0]), end), end)
    return not (
        parse.has(lexicon.NEGATION, piece[0], b + 3 if a > start else reach)
        or parse.has(lexicon.SCOPED, piece[0], reach)
        or parse.has(lexicon.NEEDS_CIRCUMSTANCE, a - 4, a)
        or parse.has(_FUTURE, piece[0], reach)
        or "contre" in parse.forms[start:end]
        and len(list(parse.find(lexicon.ANY_TIME, start, end))) > 1
        or _is_sole_complement(parse, a, b)
        or parse.has(lexicon.POINTS_NEAR, b, end)
        or parse.pos(a - 1) == "ADP"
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


def _is_sole_complement(parse: Parse, a: int, b: int) -> bool:
    """`un entretien publié [jeudi],` would say nothing; `a dénoncé [jeudi], le` would show a seam."""
    if parse.pos(a - 1) not in ("VERB", "ADJ") or parse.pos(b) in ("ADP", "SCONJ"):
        return False
    if parse.form(b) == "," and parse.form(b + 1) in (*lexicon.DETERMINERS, "que", "qu'"):
        return True
    closes = parse.pos(b) == "PUNCT" or parse.verb_at(b) is not None
    return closes and not any(map(parse.is_finite, range(max(0, a - 4), a)))


def channels(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """`a dit [à l'AFP] le maire`: where it was said may go, never who said it."""
    for a, b in parse.find(lexicon.CHANNEL, start, end):
        if not parse.has(lexicon.SPEECH, max(start, a - 8), a) or not parse.can_end(a - 1):
            continue
        last = b == end or parse.form(b) == "," and parse.verb_at(b + 1) is None
        if last and b < end and not parse.is_leaf(a, b):
            continue
        speaker = parse.form(b) in lexicon.DETERMINERS - {"des"} or parse.form(b) in ("m.", "que")
        if last or speaker or parse.form(b) == "qu'" or parse.is_forename(b):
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
            name = next((i for i in range(b, min(b + 12, end)) if parse.is_forename(i)), None)
            if (
                name
                and name > b
                and all(
                    parse.pos(i) == "ADJ" and parse.form(i) not in _STATUS for i in range(b, name)
                )
            ):
                yield Cut(b, name, Loss.DETAIL, "epithet")
            if first < start or parse.form(first) not in ("le", "la", "l'") or name is None:
                continue
            stop = parse.name_end(name)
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


def forenames(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for i in range(start, end - 1):
        if (
            parse.bare[i]
            and parse.is_forename(i)
            and parse.name_end(i) == i + 2
            and parse.form(i + 1).isalpha()
            and len(parse.form(i + 1)) > 2
            and not parse.words[i + 1].text.isupper()
            and parse.forms.count(parse.form(i + 1)) == 1
            and not parse.is_forename(i + 1)
            and not parse.is_forename(i - 2)
            and not parse.has(_KIN, i - 4, i + 5)
            # Not the end of a longer name, nor a street or a school named after somebody.
            and not (
                i > 1
                and parse.is_name(i - 1)
                or parse.form(i - 1) in ("-", ",", "m.", "mme", "me")
                and (parse.form(i - 1) != "," or parse.verb_at(i + 2) is None)
            )
            and (parse.pos(i - 1) != "NOUN" or parse.opens(lexicon.OFFICE, i - 1))
        ):
            yield Cut(i, i + 1, Loss.CORE, "forename")
