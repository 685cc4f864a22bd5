"""Adjectives and prepositional phrases. Most rest on the parse alone, so wait to be asked for."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.asides import NOMINAL
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse

# Without one of these, the noun names something else, or claims more.
_ESSENTIAL = lexicon.any_of(
    r"présumée?s? supposée?s? prétendue?s? éventuel\w* possibles? probables? potentiel\w* "
    r"fau(?:x|sses?) ficti\w+ ancien\w* futur\w* adjointe?s? provisoires? partiel\w* relati\w+ "
    r"apparente?s? suivante?s? précédente?s? derni\w+ prochaine?s? premi\w+ seule?s? autres? "
    r"mêmes? différente?s? nécessaires? suffisante?s? générale? publi\w+ sociale?s? humaine?s? "
    r"officiel\w*"
)
_DEFINITE = lexicon.set_of("le la l' les du des au aux son sa ses leur leurs ce cet cette ces")
_RELATIONAL = lexicon.any_of(
    "rôle place part confiance implication entrée rien pied point secrétaire"
)
_PREPOSITION = lexicon.any_of("dans sur en à au aux avec devant depuis pendant durant sous chez")


def modifiers(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    main = parse.clauses(start, end)[0]
    if not main:
        return
    for a, b in parse.split(",", start, end):
        scope = (lexicon.NEGATION, lexicon.SCOPED, lexicon.HEDGE, lexicon.PAIRED)
        if any(parse.has(pattern, a, b) for pattern in scope):
            continue
        for i in filter(parse.bare.__getitem__, range(a + 1, b)):
            if _is_loose_adjective(parse, i):
                yield Cut(i, i + 1, Loss.RISKY, "adjective")
            elif parse.opens(_PREPOSITION, i) and (stop := _phrase_end(parse, a, i, b)):
                # The others often bring a complement: `un débat sur`, `un retour à`.
                setting = parse.form(i) in ("dans", "en", "devant", "depuis", "pendant", "durant")
                after_date = (
                    parse.form(i) == "à"
                    and parse.is_name(i + 1)
                    and parse.opens(lexicon.TIME, i - 1)
                )
                figures = any(parse.pos(n) == "NUM" for n in range(a, b))
                safe = (setting or after_date) and not figures and main[0] < i
                yield Cut(i, stop, Loss.CORE if safe else Loss.RISKY, "phrase")


def _is_loose_adjective(parse: Parse, i: int) -> bool:
    return (
        parse.pos(i) == "ADJ"
        and parse.words[i].dep == "amod"
        and parse.pos(i - 1) in ("NOUN", "ADJ")
        and parse.words[i].head < i
        and not parse.is_name(i)
        and not parse.is_name(i - 1)
        and not parse.is_participle(i)
        # `un goût amer`, `de manière constante`: with no definite article, it is the point.
        and parse.form(parse.words[i].head - 1) in _DEFINITE
        and not parse.opens(_ESSENTIAL, i)
        and parse.form(i + 1) not in (*lexicon.COORDINATORS, ",", "-", "à", "au", "aux", "pour")
        and parse.is_leaf(i, i + 1)
    )


def _phrase_end(parse: Parse, start: int, i: int, end: int) -> int | None:
    """The end of a circumstance that follows a complement, if the parse bounds it cleanly."""
    if parse.pos(i - 1) not in NOMINAL or parse.has(
        lexicon.NEEDS_CIRCUMSTANCE, max(start, i - 7), i
    ):
        return None
    ranged = (
        any(parse.pos(n) == "NUM" for n in range(i - 4, i + 2))
        or parse.opens(_RELATIONAL, i - 1)
        or (parse.pos(i - 1) == "ADJ" and parse.pos(i - 2) != "NOUN")
    )
    if ranged or not (parse.form(i + 1) in lexicon.DETERMINERS or parse.is_name(i + 1)):
        return None
    verb = next(
        (
            n
            for n in range(i, end)
            if parse.verb_at(n) is not None or parse.form(n) in ("que", "qu'")
        ),
        end,
    )
    tops = parse.tops(i, verb)
    if (
        len(tops) == 1
        and parse.words[tops[0]].dep in ("obl:mod", "nmod")
        and parse.is_leaf(i, verb)
        and parse.can_end(verb - 1)
        and all(parse.bare[i:verb])
        and "et" not in parse.forms[i:verb]
        and (verb < end or parse.form(end) != "," or parse.verb_at(end + 1) is not None)
    ):
        return verb
    return None
