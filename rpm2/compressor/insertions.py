"""What stands between two commas: after a subject, after an opening phrase, or in a predicate."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.asides import LOSS, NOMINAL, is_attribution, kind_of, starts_subject
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse, Span

_MOMENT = lexicon.any_of(
    "matin soir nuit jours? semaines? mois ans? années? fois heures? minutes? lendemain veille été "
    "temps week-end"
)
_BEFORE_SUBJECT = lexicon.set_of("que qu' où si quand lorsque lorsqu' puisque")
_COMPLEMENTS = lexicon.set_of("à au aux pour comme que qu' de d'")
_PRONOUN = lexicon.any_of("ils? elles? lui son sa ses leurs?")


def insertions(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    pieces = parse.split(",", start, end)
    kinds = [None, *(kind_of(parse, *piece) for piece in pieces[1:])]
    for n, (a, b) in enumerate(pieces):
        if n < 2 or a == b or parse.has(lexicon.POINTS_NEAR, a, end):
            continue
        if (verb := parse.verb_at(a)) is not None:
            if not is_attribution(parse, a, b):
                yield from _before_verb(parse, pieces[:n], kinds[:n], verb)
        elif (kind := kinds[n - 1]) and _is_whole(parse, *pieces[n - 1]):
            if kind == "age" and kinds[n]:
                yield Cut(pieces[n - 1][0] - 1, a - 1, Loss.DETAIL, kind)
            elif parse.clauses(start, pieces[n - 1][0])[0]:
                yield from _in_predicate(parse, start, pieces[n - 1], kind)
            elif n == 2:
                yield from _after_opening(parse, pieces[:3], kind)


def _is_whole(parse: Parse, a: int, b: int) -> bool:
    return parse.clauses(a, b) == ([], 0) and parse.can_end(b - 1)


def _after_opening(parse: Parse, pieces: list[Span], kind: str) -> Iterator[Cut]:
    """`Selon Jean Roux[, maire d'Albi], le pont tiendra.`"""
    (first, _), (a, b), clause = pieces
    antecedent = any(map(parse.is_name, range(a, b))) and parse.has(_PRONOUN, *clause)
    if (
        kind in ("age", "apposition", "relative", "participle")
        and parse.pos(first) == "ADP"
        and (parse.pos(a - 2) in NOMINAL or parse.form(a - 2) == ")")
        and starts_subject(parse, clause[0])
        and parse.clauses(*clause)[0]
        and not antecedent
    ):
        yield Cut(a - 1, b, LOSS[kind], kind)


def _in_predicate(parse: Parse, start: int, piece: Span, kind: str) -> Iterator[Cut]:
    """`a nommé Jean Roux[, son adjoint,] à la tête` and `a dit[, lors d'un dîner,] que`."""
    a, b = piece
    if parse.has(lexicon.NEGATION, start, a) or parse.has(lexicon.SCOPED, start, len(parse)):
        return
    after, verb = parse.form(b + 1), parse.pos(a - 2)
    if kind in ("age", "apposition"):
        fits = parse.is_name(a - 2) and after in _COMPLEMENTS and parse.is_leaf(a, b)
        fits &= "," not in parse.forms[max(start, a - 5) : a - 1]
    else:
        fits = kind in ("circumstance", "place") and verb in ("VERB", "AUX")
        fits &= parse.form(a) != "pour" and not parse.has(lexicon.NEEDS_CIRCUMSTANCE, a - 3, a)
        compound = verb == "AUX" and parse.is_participle(b + 1)
        fits &= compound or after in ("que", "qu'", *lexicon.DETERMINERS)
    if fits:
        yield Cut(a - 1, b + 1, LOSS[kind], kind)


def _before_verb(
    parse: Parse, pieces: list[Span], kinds: list[str | None], verb: int
) -> Iterator[Cut]:
    """Delete from the verb backwards, since each insertion may describe the one before it."""
    earliest = max(n for n, kind in enumerate(kinds) if kind is None)
    places = range(earliest, len(pieces))
    subject = next((n for n in places if _is_subject(parse, pieces[0][0], *pieces[n], verb)), None)
    if subject is None:
        return
    if kinds[subject] and parse.is_name(pieces[subject][0] - 2) and not _is_opening(parse, pieces):
        return  # what looks like the subject is itself an apposition
    closing, loss = pieces[-1][1], Loss.FILLER
    for n in range(len(pieces) - 1, subject, -1):
        (a, b), kind = pieces[n], str(kinds[n])
        if kind == "coordination" or not _is_whole(parse, a, b) or parse.has(lexicon.REFUTED, a, b):
            return
        # A place may say which ones are meant: `les prix, en France, baissent`.
        if kind == "place" and not parse.is_name(pieces[subject][1] - 1):
            return
        if kind == "name" and parse.has(lexicon.SPEECH, verb, verb + 3):
            return
        loss = max(loss, LOSS[kind])
        yield Cut(a - 1, closing + (n == subject + 1), loss, kind)


def _is_opening(parse: Parse, pieces: list[Span]) -> bool:
    """Whether three stretches are `À Albi, le maire, élu en mai,`."""
    first = pieces[0][0]
    return len(pieces) == 3 and (parse.pos(first) == "ADP" or parse.is_participle(first))


def _is_subject(parse: Parse, start: int, a: int, b: int, verb: int) -> bool:
    """Whether a stretch ends with a subject that still waits for this verb."""
    if a == b or (parse.pos(b - 1) not in (*NOMINAL, "VERB") and parse.bare[b - 1]):
        return False
    main, waiting = parse.clauses(a, b)
    if waiting:  # `... que le maire, élu en mai, a`
        a = max((i + 1 for i in range(a, b) if parse.form(i) in _BEFORE_SUBJECT), default=b)
    elif main or parse.clauses(start, a)[0]:
        return False
    a += parse.opens(lexicon.OPENING_WORD, a)
    if a >= b or not starts_subject(parse, a) or (b - a == 1 and parse.pos(a) != "PROPN"):
        return False
    if parse.has(_MOMENT, a, min(a + 3, b)) or parse.has(lexicon.ANY_TIME, a, min(a + 3, b)):
        return False
    # Without an article, a noun opens a label or an epithet: `Ancien maire, Jean Roux, ...`
    if parse.pos(a) == "NOUN" and not parse.is_name(a + 1):
        return False
    plural = parse.form(verb).endswith(("ont", "ent")) and not parse.form(verb).endswith("vient")
    return not plural or "et" in parse.forms[a:b] or "Number=Plur" in parse.words[a].morph
