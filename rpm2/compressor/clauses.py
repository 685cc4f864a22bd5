"""What opens a sentence, and what parts a subject from its verb."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.asides import (
    LOSS,
    NOMINAL,
    is_attribution,
    is_infinitive,
    kind_of,
    starts_subject,
)
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.phrases import is_dated_event, is_loose_time
from rpm2.compressor.syntax import Parse, Span

_OCCASION = lexicon.any_of(
    "durant pendant dans_(?:un|une|son|sa|ce|cet|cette) devant face_(?:à|aux?) avec dès à_(?:son|sa|leur) outre "
    "au_(?:début|moment|lendemain|terme|passage|dernier) à_la_(?:fin|sortie|tribune) par depuis "
    r"quand lorsque lorsqu' il_y_a comme_prévu à_(?:peine|l'époque) le_(?:lendemain|même_jour)"
)


_MOMENT = lexicon.any_of(
    "matin soir nuit jours? semaines? mois ans? années? fois heures? minutes? lendemain veille été "
    "temps week-end"
)
_BEFORE_SUBJECT = ("que", "qu'", "où", "si", "quand", "lorsque", "lorsqu'", "puisque")
_PRONOUN = lexicon.any_of("ils? elles? lui son sa ses leurs?")
_COMPLEMENTS = ("à", "au", "aux", "pour", "comme", "que", "qu'", "de", "d'")


def openings(parse: Parse, end: int) -> Iterator[Cut]:
    start = 0
    if parse.opens(lexicon.OPENING_WORD, 0):
        start = 1 + (parse.form(1) == ",")
        plain = starts_subject(parse, start) or parse.pos(start) in ("ADP", "PRON")
        if plain and parse.clauses(start, end)[0]:
            yield Cut(0, start, Loss.FILLER, "connective")
    loss = Loss.FILLER
    for a, b in parse.split(",", start, end)[:-1]:
        main = parse.clauses(b + 1, end)[0]
        if a == b or not main or parse.verb_at(b + 1) is not None:
            return
        if lexicon.CONNECTIVE.fullmatch(parse.say(a, b)):
            if parse.form(b + 1) not in lexicon.SUBORDINATORS | lexicon.COORDINATORS:
                yield Cut(0, b + 1, loss, "connective")
            continue
        period = lexicon.PERIOD.fullmatch(parse.say(a, b)) and is_dated_event(parse, a, b, a, end)
        if (period or lexicon.TIME.fullmatch(parse.say(a, b))) and is_loose_time(
            parse, a, b, a, end
        ):
            loss, kind = max(loss, Loss.DETAIL), "time"
        elif _is_loose_opening(parse, a, b, main[0], end, loss == Loss.ASIDE):
            loss, kind = Loss.ASIDE, "opening"
        else:
            return
        # The next stretch must be the subject's, and not the rest of a list or an apposition.
        follows, *later = parse.split(",", b + 1, end)
        verb_next = any(parse.verb_at(first) == main[0] for first, _ in later[1:3])
        named = verb_next and kind_of(parse, *later[0]) is not None
        if starts_subject(parse, b + 1) and (main[0] < follows[1] or named):
            yield Cut(0, b + 1, loss, kind)


def _is_loose_opening(parse: Parse, a: int, b: int, verb: int, end: int, goes_on: bool) -> bool:
    known = any(parse.opens(p, a) for p in (lexicon.SETTING, lexicon.DELAY, lexicon.CHANNEL))
    known |= goes_on and not starts_subject(parse, a) and kind_of(parse, a, b) is not None
    participle = parse.is_participle(a) or (parse.pos(a) == "ADV" and parse.is_participle(a + 1))
    # A past event stays true without its occasion; a state or a habit may not.
    event = parse.form(verb) in ("a", "ont", "avait", "avaient") and parse.form(verb - 1) != "y"
    occasion = event and any(parse.opens(p, a) for p in (_OCCASION, lexicon.TIME))
    occasion |= event and parse.form(a) == "pour" and is_infinitive(parse, a + 1)
    # Figures hold for their period only.
    figures = any(parse.pos(i) == "NUM" for i in range(b, end))
    occasion &= not (figures and parse.form(a) in ("depuis", "pendant", "durant"))
    occasion |= (
        event
        and not figures
        and parse.form(a) in ("à", "a", "au", "dans", "sur", "en", "sous", "avant")
    )
    reach = parse.clause_end(verb, end)
    names = any(parse.is_name(i) or parse.is_finite(i) for i in range(a + 1, b))
    return (
        (known or participle or occasion)
        and parse.clauses(a, b) == ([], 0)
        and not parse.has(lexicon.HEDGE, a, b)
        and parse.form(a) not in ("concernant", "suivant")
        and not any(parse.has(p, b, reach) for p in (lexicon.NEGATION, lexicon.SCOPED))
        and not parse.has(lexicon.POINTS_NEAR, b, end)
        and not (names and parse.has(lexicon.POINTS_BACK, b, reach + 2))
    )


def insertions(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """What stands between two commas."""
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
    (first, _), (a, b), (next_start, next_end) = pieces
    if (
        kind in ("age", "apposition", "relative", "participle")
        and parse.pos(first) == "ADP"
        and (parse.pos(a - 2) in NOMINAL or parse.form(a - 2) == ")")
        and starts_subject(parse, next_start)
        and parse.clauses(next_start, next_end)[0]
        and not (
            kind != "age"
            and parse.has(_PRONOUN, next_start, next_end)
            and any(map(parse.is_name, range(a, b)))
        )
    ):
        yield Cut(a - 1, b, LOSS[kind], kind)


def _in_predicate(parse: Parse, start: int, piece: Span, kind: str) -> Iterator[Cut]:
    """`a nommé Jean Roux[, son adjoint,] à la tête` and `a dit[, lors d'un dîner,] que`."""
    a, b = piece
    if parse.has(lexicon.NEGATION, start, a) or parse.has(lexicon.SCOPED, start, len(parse)):
        return
    after = parse.form(b + 1)
    if kind in ("age", "apposition"):
        fits = parse.is_name(a - 2) and after in _COMPLEMENTS and not parse.is_participle(a)
        fits &= "," not in parse.forms[max(start, a - 5) : a - 1] and parse.is_leaf(a, b)
    else:
        verb = parse.pos(a - 2) in ("VERB", "AUX") and not parse.has(
            lexicon.NEEDS_CIRCUMSTANCE, a - 3, a
        )
        goes_on = (
            after in ("que", "qu'", *lexicon.DETERMINERS)
            or parse.pos(a - 2) == "AUX"
            and parse.is_participle(b + 1)
        )
        fits = kind in ("circumstance", "place") and verb and goes_on and parse.form(a) != "pour"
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
    if kinds[subject] and parse.is_name(pieces[subject][0] - 2):  # itself an apposition, perhaps
        return
    closing, loss = pieces[-1][1], Loss.FILLER
    for n in range(len(pieces) - 1, subject, -1):
        (a, b), kind = pieces[n], str(kinds[n])
        if kind == "coordination" or not _is_whole(parse, a, b):
            return
        # A place may say which ones are meant: `les prix, en France, baissent`.
        if kind == "place" and not parse.is_name(pieces[subject][1] - 1):
            return
        if kind == "name" and parse.has(lexicon.SPEECH, verb, verb + 3):
            return
        loss = max(loss, LOSS[kind])
        yield Cut(a - 1, closing + (n == subject + 1), loss, kind)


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
