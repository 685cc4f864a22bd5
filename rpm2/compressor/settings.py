"""A place or a span of time inside a clause, where the parse bounds it cleanly."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.asides import NOMINAL
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse

# The other prepositions too often bring a complement: `un débat sur`, `un retour à`.
_PREPOSITIONS = lexicon.set_of("dans en devant depuis pendant durant")
_RELATIONAL = lexicon.any_of("rôle place part confiance implication entrée rien pied point")
_SCOPES = (lexicon.NEGATION, lexicon.SCOPED, lexicon.HEDGE, lexicon.PAIRED)


def settings(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    main = parse.clauses(start, end)[0]
    for a, b in parse.split(",", start, end) if main else ():
        figures = any(parse.pos(i) == "NUM" for i in range(a, b))
        if figures or any(parse.has(pattern, a, b) for pattern in _SCOPES):
            continue
        for i in range(max(a, main[0]) + 1, b):
            if _starts_setting(parse, a, i) and (stop := _setting_end(parse, i, b)):
                yield Cut(i, stop, Loss.CORE, "setting")


def _starts_setting(parse: Parse, start: int, i: int) -> bool:
    town = parse.form(i) == "à" and parse.is_name(i + 1) and parse.opens(lexicon.TIME, i - 1)
    return (
        (parse.form(i) in _PREPOSITIONS or town)
        and (parse.form(i + 1) in lexicon.DETERMINERS or parse.is_name(i + 1))
        and parse.pos(i - 1) in NOMINAL
        and (parse.pos(i - 1) != "ADJ" or parse.pos(i - 2) == "NOUN")
        and parse.form(i - 2) not in lexicon.COORDINATORS
        and not parse.opens(_RELATIONAL, i - 1)
        and not parse.has(lexicon.NEEDS_CIRCUMSTANCE, max(start, i - 7), i)
    )


def _setting_end(parse: Parse, start: int, end: int) -> int | None:
    stop = next(
        (i for i in range(start, end) if parse.verb_at(i) or parse.form(i) in ("que", "qu'")), end
    )
    clean = (
        [parse.words[i].dep for i in parse.tops(start, stop)] in (["obl:mod"], ["nmod"])
        and parse.is_leaf(start, stop)
        and parse.can_end(stop - 1)
        and all(parse.bare[start:stop])
        and "et" not in parse.forms[start:stop]
        and (parse.form(stop) != "," or parse.verb_at(stop + 1) is not None)
    )
    return stop if clean else None
