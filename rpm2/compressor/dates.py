"""Days, hours and periods that only say when the news happened."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.phrases import with_commas
from rpm2.compressor.syntax import Parse

_FUTURE = lexicon.any_of(r"\w+ra \w+ront doit doivent devrait devraient va vont prévoi\w+")
_GOVERNS = lexicon.set_of(
    "dès depuis jusqu' d'ici ici tôt tard encore avant après être début fin seulement puis "
    "c'est-à-dire dire"
)
_GOES_ON = lexicon.any_of(
    r"et ou au_\d+ à_\d+ \d+ suivant précédent même où prochain dernier soir matin heures? h gmt "
    "locales? entre jusqu' avant vers minuit de_(?:lun|mar|mercre|jeu|vendre|same)di de_dimanche"
)


def dates(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for pattern in (lexicon.TIME, lexicon.PERIOD):
        for a, b in parse.find(pattern, start + 1, end):
            before = a - 1 - (parse.form(a - 1) == ",")
            free = parse.pos(before) in ("VERB", "AUX", "NOUN", "PROPN", "ADJ", "ADV")
            free |= parse.form(before).startswith("-") or not parse.bare[before]
            if free and is_loose_date(parse, a, b, start, end):
                yield from with_commas(parse, Cut(a, b, Loss.DETAIL, "date"), start)


def is_loose_date(parse: Parse, a: int, b: int, start: int, end: int) -> bool:
    """Whether these words are a date on which nothing else leans."""
    words = parse.say(a, b)
    period = lexicon.PERIOD.fullmatch(words) and _is_past_event(parse, a, b, start, end)
    if not (period or lexicon.TIME.fullmatch(words)) or _is_part(parse, a, b):
        return False
    first, reach = next(span for span in parse.split(",", start, end) if span[0] <= a < span[1])
    listed = "et" in parse.forms[first:reach] and parse.has(lexicon.ANY_TIME, first, reach, (a, b))
    opposed = "contre" in parse.forms[start:end] and parse.has(lexicon.ANY_TIME, start, end, (a, b))
    if a == start:  # it bears on the main clause
        reach = parse.clause_end(next(iter(parse.clauses(b, end)[0]), end), end)
    return not (
        listed
        or opposed
        or parse.has(lexicon.NEGATION, first, b + 3 if a > start else reach)
        or parse.has(lexicon.SCOPED, first, reach)
        or parse.has(_FUTURE, first, reach)
        or parse.has(lexicon.NEEDS_CIRCUMSTANCE, a - 4, a)
        or parse.has(lexicon.POINTS_NEAR, b, end)
        or _is_sole_complement(parse, a, b)
    )


def _is_past_event(parse: Parse, a: int, b: int, start: int, end: int) -> bool:
    """A compound past, with no figure that holds for the period only."""
    others = [*range(start, a), *range(b, end)]
    verbs = [i for i in others if parse.is_finite(i) and parse.bare[i]]
    nearest = max((i for i in verbs if i < a), default=next(iter(verbs), a))
    return (
        parse.form(nearest) in ("a", "ont", "avait", "avaient")
        and parse.is_participle(nearest + 1)
        and not any(parse.pos(i) == "NUM" or parse.form(i)[0].isdigit() for i in others)
        and parse.form(b) not in ("de", "d'", "que", "qu'")
    )


def _is_part(parse: Parse, a: int, b: int) -> bool:
    """Whether the date belongs to a longer phrase: `depuis lundi`, `lundi et mardi`."""
    after = b + (parse.form(b) == ",")
    return (
        parse.pos(a - 1) == "ADP"
        or parse.form(a - 1) in _GOVERNS
        or parse.has(lexicon.ANY_TIME, a - 2, a)
        or parse.opens(_GOES_ON, b)
        or parse.form(b) == "("
        or parse.opens(lexicon.TIME, after)
        or parse.form(after)[:1].isdigit()
    )


def _is_sole_complement(parse: Parse, a: int, b: int) -> bool:
    """`un entretien publié [jeudi],` would say nothing, and `a dit [jeudi], que` show a seam."""
    if parse.pos(a - 1) not in ("VERB", "ADJ") or parse.pos(b) in ("ADP", "SCONJ"):
        return False
    if parse.form(b) == "," and parse.form(b + 1) in (*lexicon.DETERMINERS, "que", "qu'"):
        return True
    closes = parse.pos(b) == "PUNCT" or parse.verb_at(b) is not None
    return closes and not any(map(parse.is_finite, range(a - 4, a)))
