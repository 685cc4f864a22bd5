"""Deletions that run to the end of a statement, so leave nothing hanging after them."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.adjuncts import CONTRAST, unmarked_kind
from rpm2.compressor.asides import LOSS, NOMINAL, is_attribution, kind_of
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import STOPS, Parse, Span

_CLEFT = lexicon.any_of("c'est c'était ce_sont celui celle ceux celles")
_DESCRIPTIONS = ("age", "apposition", "relative", "participle")
_EVERY = lexicon.any_of("tous toutes? tout")
# In the scope of these, part of a statement does not follow from the whole.
_UNREAL = lexicon.any_of(
    r"si s'ils? quand lorsque lorsqu' refus\w+ interdi\w+ dément\w* ni[eé]\w* empêch\w+ évit\w+ "
    r"exclu\w* doutent impossible peu_de rares? oppos\w+ renonc\w+ besoin"
)
# Verbs whose second complement may come after an insertion.
_TWO_COMPLEMENTS = lexicon.any_of(
    r"nomm\w+ charg\w+ oblig\w+ demand\w+ invit\w+ confi\w+ remplac\w+ considér\w+ qualifi\w+ "
    r"accus\w+ reproch\w+ permi\w+ permet\w* press\w+ pouss\w+ contrain\w+ condui\w+ propos\w+ "
    r"appel\w+ désign\w+ prév\w+ inform\w+ rend\w* mis met\w* fai\w+ donn\w+ plac\w+ autoris\w+"
)
_ANNOUNCES = lexicon.any_of(
    r"un une deux trois quatre \d ce cet cette ces suivante?s? est sont était seule?s? autres? "
    "plusieurs quelques mêmes?"
)
_PRESENTS = lexicon.any_of(r"voici voilà comme ainsi parmi \w+-t-(?:il|elle|on) le_(?:dit|sait)")


def tails(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    pieces = parse.split(",", start, end)
    attributions = [a for a, b in pieces[1:] if a < b and is_attribution(parse, a, b)]
    for i in filter(parse.bare.__getitem__, range(start + 3, end - 1)):
        limit = next((a - 1 for a in attributions if a > i), end)
        if limit - i < 2 or parse.form(i - 1) == ",":
            continue
        comma = parse.form(i) == ","
        first, *rest = parse.split(",", i + comma, limit)
        kind = kind_of(parse, *first) if comma else unmarked_kind(parse, start, *first)
        # In `..., a dit le maire`, only the words from that verb on matter.
        own = max([start, *(a for a in attributions if a < i and parse.verb_at(a))])
        if not kind or not _may_stop(parse, own, i, limit, kind):
            continue
        if own > start and (kind == "name" or not _names_speaker(parse, own, i)):
            continue
        # The attribution that follows may be for the quoted words alone.
        if limit < end and any(i <= a < limit for a, _ in parse.quotes):
            continue
        if parse.opens(lexicon.SOURCE, limit + 1) and parse.has(lexicon.SPEECH, start, i):
            continue  # a second source speaks for the last words only
        if limit < end and parse.clauses(i, limit)[1]:  # `, ce qui, selon lui, prouve`
            continue
        # After an insertion, a preposition or an article may bring the verb's own complement.
        before = next((kind_of(parse, *p) for p in pieces[1:] if p[1] == i), None)
        article = parse.form(first[0]) in lexicon.DETERMINERS
        if (before and kind == "place") or (article and before in ("circumstance", "place")):
            continue
        if all(_goes_too(parse, own, i, kind, piece) for piece in rest):
            kinds = [kind, *(kind_of(parse, *piece) for piece in rest)]
            yield Cut(i, limit, max(LOSS[k] for k in kinds if k), kind)


def _goes_too(parse: Parse, own: int, cut: int, kind: str, piece: Span) -> bool:
    """Whether a later stretch can go with a deletion, and is not something the verb awaits."""
    a, b = piece
    if a == b or parse.verb_at(a) is not None:
        return False
    article = parse.form(a) in lexicon.DETERMINERS and not parse.clauses(a, b)[0]
    if article and _awaits_object(parse, own, cut):
        return False
    if kind == "coordination":
        return True
    later = kind_of(parse, a, b)
    if kind in ("circumstance", "place") and parse.form(a) in (*lexicon.DETERMINERS, "de", "d'"):
        return parse.pos(cut - 1) in NOMINAL and later is not None and kind != "place"
    if later not in (None, "place"):
        return True
    if parse.form(a) in ("de", "d'", "à", "au", "aux", "que", "qu'", "par") or not parse.bare[a]:
        return False
    if parse.pos(cut - 1) not in NOMINAL or parse.has(_TWO_COMPLEMENTS, own, cut):
        return all(cut <= parse.words[i].head < a for i in parse.tops(a, b)) and kind == "relative"
    if kind in ("apposition", "name", "age"):  # or the first item of a list
        return parse.pos(a) in ("NOUN", "ADJ")
    return not parse.clauses(a, b)[0] or parse.form(a) in lexicon.COORDINATORS


def _awaits_object(parse: Parse, start: int, end: int) -> bool:
    """`a confié à Jean Roux`: only prepositional phrases have followed the last verb."""
    verb = max((i for i in range(start, end) if parse.pos(i) == "VERB"), default=end)
    return parse.pos(verb + 1) == "ADP" and not any(
        parse.form(i) in lexicon.DETERMINERS and parse.pos(i - 1) != "ADP"
        for i in range(verb + 1, end)
    )


def _names_speaker(parse: Parse, start: int, end: int) -> bool:
    return any(
        parse.form(i).startswith("-")
        or (
            (parse.form(i) in lexicon.DETERMINERS or parse.is_name(i))
            and not parse.has(lexicon.TIME, i, i + 3)
            and parse.pos(i - 1) not in ("ADP", "DET")
            and not parse.is_name(i - 1)
        )
        for i in range(start + 1, end)
    )


def _may_stop(parse: Parse, start: int, cut: int, limit: int, kind: str) -> bool:
    """Whether the statement is whole, and still true, without the words from `cut` to `limit`."""
    hanging = any(
        cut <= word.head < limit and parse.pos(i) != "PUNCT" and parse.bare[i]
        for i, word in enumerate(parse.words[:cut])
    )
    # A hedge inside a clause of its own goes with that clause; a source may cover everything.
    hedge = lexicon.SOURCE if kind in ("relative", "coordination") else lexicon.HEDGE
    if (
        not parse.is_complete(start, cut)
        or any(
            parse.words[i].head == i and parse.is_finite(i)
            for i in range(cut, limit)
            if kind != "coordination"
        )
        or (hanging and kind not in ("relative", "coordination", "circumstance", "participle"))
        or parse.has(hedge, cut, limit)
        or parse.has(lexicon.CONDITION, cut, limit)
        or parse.has(lexicon.REFUTED, cut, limit)
        or (parse.has(lexicon.PAIRED, start, cut) and kind != "relative")
        or parse.has(lexicon.POINTS_NEAR, limit, len(parse))
        or (kind == "name" and parse.has(lexicon.SPEECH, start, cut))
    ):
        return False
    # `C'est X, qui` may be one clause; once its `qui` has come, it is whole.
    cleft = not lexicon.SUBORDINATORS & set(parse.forms[start:cut]) or kind not in _DESCRIPTIONS
    scope = [_CLEFT] if cleft else []
    if kind not in _DESCRIPTIONS:
        scope.append(_UNREAL)
    if kind in ("circumstance", "place", "adjunct", "purpose", "modifier"):
        # A negation does not reach into a clause that is set against it.
        if not parse.opens(CONTRAST, cut + (parse.form(cut) == ",")):
            scope.append(lexicon.NEGATION)
        if parse.has(lexicon.NEEDS_CIRCUMSTANCE, cut - 2, cut):
            return False
    if kind in ("place", "adjunct", "purpose", "modifier"):
        scope += [lexicon.SCOPED, _EVERY]
    return not any(parse.has(pattern, start, cut) for pattern in scope)


def elaboration(parse: Parse) -> Iterator[Cut]:
    """What follows a colon or a semicolon, when the words before it announce nothing."""
    mark = parse.split(STOPS, 0, len(parse))[0][1]
    last = len(parse) - 1
    stop = last - (parse.form(last) in ('"', "»", "”"))
    if parse.form(mark) not in (":", ";") or parse.form(stop) != "." or mark < 9:
        return
    pieces = parse.split(",", mark + 1, stop)
    if (
        parse.is_complete(0, mark)
        and parse.pos(mark - 1) in NOMINAL
        and parse.form(stop - 1) != "."
        and parse.form(0) not in ("autre", "autres")  # `Autre grief mis en avant : ...`
        and not parse.has(_ANNOUNCES, mark - 6, mark)
        and not parse.has(lexicon.SPEECH, parse.split(",", 0, mark)[-1][0], mark)
        and not any(parse.has(p, 0, mark) for p in (_CLEFT, lexicon.PAIRED, _PRESENTS))
        and not any(parse.find(lexicon.HEDGE, mark, stop))
        and not any(is_attribution(parse, a, b) for a, b in pieces[1:])
    ):
        yield Cut(mark, stop, Loss.CLAUSE, "elaboration", after=last if stop < last else -1)
