"""Larger deletions: what opens a sentence, what parts subject from verb, and what trails."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.phrases import is_loose_time, name_end
from rpm2.compressor.syntax import Parse, Span

_LOSS = {
    "age": Loss.DETAIL,
    "apposition": Loss.DETAIL,
    "relative": Loss.ASIDE,
    "participle": Loss.ASIDE,
    "circumstance": Loss.ASIDE,
    "coordination": Loss.CLAUSE,
    "name": Loss.CORE,
}
_NOMINAL = ("NOUN", "PROPN", "ADJ", "NUM", "X")
_SUBJECT_PRONOUNS = ("il", "elle", "ils", "elles", "on", "nous", "je", "j'", "c'")
_LEADING_ADVERB = lexicon.any_of(r"déjà très alors aujourd'hui désormais ainsi toujours \w+ement")
# In the scope of these, part of a statement does not follow from the whole.
_UNREAL = lexicon.any_of(
    r"si s'ils? quand lorsque lorsqu' refus\w+ interdi\w+ dément\w* ni[eé]\w* empêch\w+ évit\w+ "
    r"exclu\w* dout\w+ impossible peu rares?"
)


def kind_of(parse: Parse, start: int, end: int) -> str | None:
    """What a stretch after a comma is, if it is something that can go."""
    if start >= end or parse.has(lexicon.HEDGE, start, end):
        return None
    first = start + parse.opens(_LEADING_ADVERB, start)
    verbless = not parse.clauses(start, end)[0]
    if lexicon.AGE.fullmatch(parse.say(start, end)):
        return "age"
    if parse.opens(lexicon.RELATIVE, start):
        return "relative"
    if parse.form(start) in ("que", "qu'"):
        top = parse.tops(start, end)
        relative = parse.pos(start) == "PRON" and parse.words[top[0]].dep == "acl:relcl"
        return "relative" if relative and verbless else None
    if any(parse.opens(p, start) for p in (lexicon.SETTING, lexicon.DELAY, lexicon.AFTERTHOUGHT)):
        return "circumstance" if verbless or parse.form(start) in ("car", "comme") else None
    if parse.form(start) in ("et", "mais", "puis"):
        return "coordination" if _starts_clause(parse, start + 1, end) else None
    if not verbless:
        return None
    if parse.is_participle(first) or (parse.form(first) == "en" and _gerund(parse, first + 1)):
        return "participle"
    return _apposition(parse, start, end)


def _gerund(parse: Parse, i: int) -> bool:
    i += parse.form(i) in lexicon.CLITICS
    return parse.form(i).endswith("ant") and parse.pos(i) in ("VERB", "AUX")


def _starts_clause(parse: Parse, start: int, end: int) -> bool:
    """Whether a verb or a subject with its verb comes next, rather than an item of a list."""
    if parse.verb_at(start) is not None or parse.form(start) in _SUBJECT_PRONOUNS:
        return True
    return (
        parse.form(start - 2) == ","
        and (parse.form(start) in lexicon.DETERMINERS or parse.is_name(start))
        and any(parse.words[i].dep.startswith("nsubj") for i in range(start, min(start + 3, end)))
        and bool(parse.clauses(start, end)[0])
    )


def _apposition(parse: Parse, start: int, end: int) -> str | None:
    before = start - 2
    if parse.form(before) == ")":
        before = next(a for a, b in parse.brackets if b == before + 1) - 1
    tops = parse.tops(start, end)
    if not tops or not parse.bare[start]:
        return None
    top = parse.words[tops[0]]
    if name_end(parse, start) == end:
        role = any(parse.has(p, start - 10, start) for p in (lexicon.OFFICE, lexicon.ROLE))
        return "name" if role and end - start > 1 and top.dep != "conj" else None
    if parse.is_name(start) or parse.pos(start) not in ("DET", "NOUN", "ADJ", "PRON"):
        return None
    if parse.form(start) in ("du", "des", "de", "d'", "au", "aux") or top.pos == "VERB":
        return None
    if parse.opens(lexicon.TIME, start) or parse.opens(lexicon.NEGATION, start):
        return None
    listed = top.dep == "conj" or any(
        parse.form(i) in ("et", "ou") and parse.pos(i + 1) in ("DET", "PROPN", "NUM")
        for i in range(start, end)
    )
    described = parse.is_name(before) or lexicon.AGE.fullmatch(parse.say(start - 3, start - 1))
    indefinite = parse.form(start) in ("un", "une") and top.dep == "appos"
    if not listed and (described or indefinite) and top.pos in _NOMINAL + ("PRON",):
        return "apposition"
    return None


def openings(parse: Parse, end: int) -> Iterator[Cut]:
    start = int(parse.opens(lexicon.OPENING_WORD, 0))
    if start and (parse.form(1) == "," or _starts_subject(parse, 1) or parse.pos(1) == "ADP"):
        if parse.clauses(1, end)[0]:
            yield Cut(0, 1 + (parse.form(1) == ","), Loss.FILLER, "connective")
    loss = Loss.FILLER
    for a, b in parse.split(",", start + (start and parse.form(1) == ","), end)[:-1]:
        main = parse.clauses(b + 1, end)[0]
        if a == b or not main or parse.verb_at(b + 1) is not None:
            return
        if lexicon.CONNECTIVE.fullmatch(parse.say(a, b)):
            if parse.form(b + 1) not in lexicon.SUBORDINATORS | lexicon.COORDINATORS:
                yield Cut(0, b + 1, loss, "connective")
            continue
        if lexicon.TIME.fullmatch(parse.say(a, b)) and is_loose_time(parse, a, b, a, end):
            loss, kind = max(loss, Loss.DETAIL), "time"
        elif _is_loose_opening(parse, a, b, end):
            loss, kind = Loss.ASIDE, "opening"
        else:
            return
        # The next stretch must be the subject's, and not the rest of a list or an apposition.
        follows = parse.split(",", b + 1, end)[0]
        subject = any(parse.words[i].dep[:5] in ("nsubj", "expl:") for i in range(*follows))
        if _starts_subject(parse, b + 1) and subject and (kind == "time" or main[0] < follows[1]):
            yield Cut(0, b + 1, loss, kind)


def _starts_subject(parse: Parse, i: int) -> bool:
    return parse.form(i) in (*lexicon.DETERMINERS, *_SUBJECT_PRONOUNS) or (
        parse.bare[i] and (parse.is_name(i) or parse.pos(i) == "DET")
    )


def _is_loose_opening(parse: Parse, a: int, b: int, end: int) -> bool:
    known = any(parse.opens(p, a) for p in (lexicon.SETTING, lexicon.DELAY, lexicon.CHANNEL))
    participle = parse.is_participle(a) and parse.pos(a + 1) != "PROPN"
    names = any(parse.is_name(i) or parse.is_finite(i) for i in range(a + 1, b))
    return (
        (known or participle)
        and not parse.clauses(a, b)[0]
        and not parse.clauses(a, b)[1]
        and not parse.has(lexicon.HEDGE, a, b)
        and not parse.has(lexicon.NEGATION, b, end)
        and not parse.has(lexicon.SCOPED, b, end)
        and not parse.has(lexicon.POINTS_NEAR, b, end)
        and not (names and parse.has(lexicon.POINTS_BACK, b, end))
    )


def insertions(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """What stands between commas after a subject, or inside a predicate."""
    pieces = parse.split(",", start, end)
    kinds = [None, *(kind_of(parse, *piece) for piece in pieces[1:])]
    for n, (a, b) in enumerate(pieces):
        if n < 2 or a == b:
            continue
        if (verb := parse.verb_at(a)) is not None and not is_attribution(parse, a, b):
            subject = _subject_piece(parse, pieces[:n], kinds, verb)
            if subject is None or parse.has(lexicon.POINTS_NEAR, a, end):
                continue
            for first in range(n - 1, subject, -1):
                kind = kinds[first]
                if kind in (None, "coordination") or not _is_whole(parse, pieces[first]):
                    break
                loss = max(_LOSS[k] for k in kinds[first:n] if k)
                yield Cut(pieces[first][0] - 1, a - (first > subject + 1), loss, str(kind))
        elif (kind := kinds[n - 1]) in ("age", "apposition") and kinds[n - 2] is None:
            opening = pieces[n - 1][0] - 1
            if parse.opens(lexicon.SOURCE, pieces[n - 2][0]) and _starts_subject(parse, a):
                if not parse.clauses(start, a)[0] and parse.clauses(a, b)[0]:
                    yield Cut(opening, a - 1, Loss.DETAIL, str(kind))
            elif kind == "age" and (kinds[n] or parse.pos(a) == "ADP"):
                yield Cut(opening, a - bool(kinds[n]), Loss.DETAIL, "age")


def _is_whole(parse: Parse, piece: Span) -> bool:
    main, waiting = parse.clauses(*piece)
    return not main and not waiting and parse.can_end(piece[1] - 1)


def _subject_piece(
    parse: Parse, pieces: list[Span], kinds: list[str | None], verb: int
) -> int | None:
    """The stretch that ends with the verb's subject, when all that follows it can go."""
    n = next(n for n in reversed(range(len(pieces))) if kinds[n] is None)
    a, b = pieces[n]
    if a == b or parse.pos(b - 1) not in _NOMINAL and parse.form(b - 1) != ")":
        return None
    main, waiting = parse.clauses(a, b)
    if waiting:  # `... que le maire, élu en mai, a`
        a = (
            max(
                i
                for i in range(a, b)
                if parse.form(i) in lexicon.SUBORDINATORS | {"si", "comme"} or i == a
            )
            + 1
        )
    elif main or parse.clauses(pieces[0][0], a)[0]:
        return None
    a += parse.opens(lexicon.OPENING_WORD, a)
    if a >= b or not _starts_subject(parse, a):
        return None
    plural = parse.form(verb).endswith(("ont", "ent")) and not parse.form(verb).endswith("ient")
    many = "et" in parse.forms[a:b] or "Number=Plur" in parse.words[a].morph
    return n if many or not plural else None


def is_attribution(parse: Parse, start: int, end: int) -> bool:
    """`, selon le maire` or `, a dit le maire`, but not `Le maire, élu en mai, a dit que`."""
    if parse.opens(lexicon.SOURCE, start):
        return not parse.opens(lexicon.RELATIVE, start)
    if parse.verb_at(start) is None:
        return False
    before = parse.clauses(0, start)
    inverted = any(parse.form(i).startswith("-") for i in range(start, min(start + 4, end)))
    spoken = bool(before[0]) and not before[1] or parse.form(start - 2) in ('"', "»", "”")
    return inverted or (spoken and parse.has(lexicon.SPEECH, start, start + 4))


def tails(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """Deletions that run to the end of a statement, so leave nothing hanging after them."""
    pieces = parse.split(",", start, end)
    limits = [a - 1 for a, b in pieces[1:] if a < b and is_attribution(parse, a, b)] + [end]
    for i in filter(parse.bare.__getitem__, range(start + 3, end - 1)):
        limit = next(limit for limit in limits if limit >= i)
        if limit - i < 2 or parse.form(i - 1) == ",":
            continue
        first, *rest = parse.split(",", i + (parse.form(i) == ","), limit)
        if parse.form(i) == ",":
            kind = kind_of(parse, *first)
            loss = _LOSS[kind] if kind else None
        else:
            kind, loss = _unmarked_tail(parse, start, *first)
        if not kind or not loss or not _may_stop(parse, start, i, limit, kind):
            continue
        later = [kind_of(parse, *piece) for piece in rest]
        if all(k or _continues(parse, i, *piece) for k, piece in zip(later, rest, strict=True)):
            if not (kind in ("apposition", "name") and None in later):
                yield Cut(i, limit, max([loss, *(_LOSS[k] for k in later if k)]), kind)


def _continues(parse: Parse, cut: int, start: int, end: int) -> bool:
    """Whether a stretch belongs to the deleted words before it."""
    return (
        start < end
        and parse.verb_at(start) is None
        and all(cut <= parse.words[i].head < start for i in parse.tops(start, end))
    )


def _unmarked_tail(parse: Parse, start: int, a: int, b: int) -> tuple[str | None, Loss | None]:
    """A clause or a circumstance with no comma before it."""
    form = parse.form(a)
    if form in ("et", "mais", "puis") and _starts_clause(parse, a + 1, b):
        return "coordination", Loss.CLAUSE
    if form == "et" and parse.form(a + 1) in ("que", "qu'", "qui"):
        return "coordination", Loss.CLAUSE
    if (
        form == "car"
        and parse.pos(a) == "CCONJ"
        or parse.say(a, a + 2) in ("alors que", "tandis que", "alors qu'", "tandis qu'")
    ):
        return "circumstance", Loss.ASIDE
    if parse.clauses(a, b)[0] or parse.pos(a - 1) not in (*_NOMINAL, "VERB", "PUNCT"):
        return None, None
    if parse.is_finite(a - 1) or parse.has(lexicon.NEEDS_CIRCUMSTANCE, max(start, a - 7), a):
        return None, None
    if parse.opens(lexicon.DELAY, a - 1) or parse.opens(lexicon.DELAY, a - 2):
        return None, None
    if parse.opens(lexicon.SETTING, a) and parse.form(a - 1) != "suite":
        return "adjunct", Loss.ASIDE
    if parse.opens(lexicon.CHANNEL, a) and parse.has(lexicon.SPEECH, start, a):
        speaker = any(parse.words[i].dep == "nsubj" for i in range(a, b))
        subject_before = parse.pos(a - 1) != "VERB" or parse.has(lexicon.POINTS_BACK, a - 3, a)
        return ("adjunct", Loss.DETAIL) if subject_before and not speaker else (None, None)
    if parse.pos(a - 1) == "VERB":
        return None, None
    verb = a + 1 + (parse.form(a + 1) in lexicon.CLITICS)
    if form == "pour" and verb < b and "VerbForm=Inf" in parse.words[verb].morph:
        return (
            ("adjunct", Loss.CLAUSE) if parse.form(verb) not in ("avoir", "être") else (None, None)
        )
    if form == "en" and _gerund(parse, a + 1):
        return "adjunct", Loss.CLAUSE
    if form in ("qui", "où", "dont") and parse.is_name(a - 1) and parse.pos(a - 1) == "PROPN":
        return "adjunct", Loss.ASIDE
    return None, None


def _may_stop(parse: Parse, start: int, cut: int, limit: int, kind: str) -> bool:
    """Whether the statement is whole, and still true, without the words from `cut` to `limit`."""
    # In `« ... », a dit le maire`, only the words after the quotation matter.
    own = max([start, *(b for _, b in parse.quotes if b < cut and parse.verb_at(b + 1))])
    if (
        not parse.is_complete(own + (parse.form(own) == ","), cut)
        or not all(
            word.head < cut or word.head >= limit or parse.pos(i) == "PUNCT" or not parse.bare[i]
            for i, word in enumerate(parse.words[:cut])
        )
        or parse.has(lexicon.HEDGE, cut, limit)
        or parse.has(lexicon.PAIRED, own, cut)
        or parse.has(lexicon.POINTS_NEAR, limit, len(parse))
    ):
        return False
    if kind == "name":
        return own == start and not parse.has(lexicon.SPEECH, start, cut)
    if kind in ("age", "apposition", "relative"):
        return not parse.has(_CLEFT, own, cut)
    scope = (lexicon.NEGATION, _UNREAL, _CLEFT)
    if kind == "coordination":
        return not any(parse.has(pattern, own, cut) for pattern in scope[1:])
    if kind == "adjunct":
        scope += (lexicon.SCOPED,)
    needs = parse.has(lexicon.NEEDS_CIRCUMSTANCE, cut - 2, cut)
    return not needs and not any(parse.has(pattern, own, cut) for pattern in scope)


_CLEFT = lexicon.any_of("c'est c'était ce_sont celui celle ceux celles")
