"""What a stretch of words after a comma is, and whether a statement can do without it."""

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Loss
from rpm2.compressor.syntax import Parse

LOSS = {
    "age": Loss.DETAIL,
    "apposition": Loss.DETAIL,
    "relative": Loss.ASIDE,
    "participle": Loss.ASIDE,
    "circumstance": Loss.ASIDE,
    "place": Loss.ASIDE,
    "coordination": Loss.CLAUSE,
    "name": Loss.CORE,
    "adjunct": Loss.ASIDE,
    "purpose": Loss.CLAUSE,
    "modifier": Loss.CLAUSE,
}
NOMINAL = ("NOUN", "PROPN", "ADJ", "NUM", "X")
_LEADING_ADVERB = lexicon.any_of(
    r"déjà très alors aujourd'hui désormais ainsi toujours souvent longtemps encore \w+[ém]ment "
    r"\w+ement"
)
_NOT_GERUNDS = lexicon.set_of(
    "avant pendant durant devant cependant maintenant suivant tant autant pourtant"
)
_ONLY = lexicon.any_of("seule?s? uniquement")
_PLACE = lexicon.any_of(
    "au_(?:nom|sein|large|bord|pied|cœur|coeur) à_(?:bord|proximité|propos|quelques) autour "
    "dans en sur sous devant près chez via depuis pendant durant face_(?:à|aux?) à_travers pour"
)


def kind_of(parse: Parse, start: int, end: int) -> str | None:
    if start >= end or parse.has(lexicon.HEDGE, start, end):
        return None
    first = start + parse.opens(_LEADING_ADVERB, start)
    verbless = not parse.clauses(start, end)[0]
    if lexicon.AGE.fullmatch(parse.say(start, end)):
        return "age"
    if parse.opens(lexicon.RELATIVE, start):
        return "relative"
    if parse.form(start) in ("que", "qu'"):
        relative = any(parse.words[i].dep == "acl:relcl" for i in parse.tops(start, end))
        relative &= not parse.has(lexicon.SPEECH, 0, start)
        return "relative" if relative and verbless and parse.pos(start) == "PRON" else None
    if any(parse.opens(p, start) for p in (lexicon.SETTING, lexicon.DELAY, lexicon.AFTERTHOUGHT)):
        clause = parse.form(start) in ("car", "comme", "alors", "tandis")
        narrows = parse.has(_ONLY, start, end) or (
            parse.form(start) == "comme" and parse.has(lexicon.SPEECH, start, end)
        )
        return "circumstance" if (verbless or clause) and not narrows else None
    if parse.form(start) == "mais" and parse.has(lexicon.DENIAL, start, end):
        return None
    if parse.form(start) == "puis" and parse.is_participle(start + 1):
        return "coordination"
    if parse.form(start) in ("et", "mais", "puis"):
        return "coordination" if starts_clause(parse, start + 1, end) else None
    if not verbless:
        return None
    adjective = parse.pos(first) == "ADJ" and parse.pos(first + 1) == "ADP" and first + 2 < end
    absolute = parse.form(start) in lexicon.DETERMINERS and any(
        parse.form(i) in ("étant", "ayant") for i in range(start, min(start + 5, end))
    )
    if parse.is_participle(first) or is_gerund(parse, first) or adjective or absolute:
        return "participle"
    if parse.opens(_PLACE, start) or (
        parse.form(start) == "à"
        and parse.is_name(start + 1)
        and "à" not in parse.forms[start - 5 : start]
    ):
        opinion = parse.form(start) == "pour" and not is_infinitive(parse, start + 1)
        return None if opinion else "place"
    return _apposition(parse, start, end)


def _after_clitics(parse: Parse, i: int) -> int:
    return i + (parse.form(i) in (*lexicon.CLITICS, "le", "la", "l'", "les", "leur", "en"))


def is_gerund(parse: Parse, i: int) -> bool:
    """`en partant`, `partant`, `en lui disant`, `s'attirant`."""
    i = _after_clitics(parse, i + (parse.form(i) == "en"))
    transitive = parse.form(i + 1) in ("que", "qu'") or parse.pos(i + 1) in ("DET", "NUM")
    verbal = parse.pos(i) in ("VERB", "AUX") or transitive
    return parse.form(i).endswith("ant") and verbal and parse.form(i) not in _NOT_GERUNDS


def is_infinitive(parse: Parse, i: int) -> bool:
    i = _after_clitics(parse, i)
    return parse.pos(i) == "VERB" and "VerbForm=Inf" in parse.words[i].morph


def starts_subject(parse: Parse, i: int) -> bool:
    if parse.form(i) in lexicon.DETERMINERS | lexicon.SUBJECT_PRONOUNS:
        return True
    named = parse.is_name(i) and parse.pos(i) in ("PROPN", "NOUN", "X")
    return (named or parse.pos(i) in ("DET", "NUM")) and parse.bare[i]


def starts_clause(parse: Parse, start: int, end: int) -> bool:
    """Whether a verb or a subject with its verb comes next, rather than an item of a list."""
    if parse.verb_at(start) is not None or parse.form(start) in lexicon.SUBJECT_PRONOUNS:
        return True
    main = parse.clauses(start, end)[0]
    return bool(main) and any(
        parse.words[i].dep.startswith("nsubj") and main[0] <= parse.words[i].head < end
        for i in range(start, min(start + 3, main[0]))
    )


def _apposition(parse: Parse, start: int, end: int) -> str | None:
    before = next((a for a, b in parse.brackets if b == start - 1), start - 1) - 1
    tops = parse.tops(start, end)
    if not tops or not parse.bare[start]:
        return None
    top = parse.words[tops[0]]
    role = parse.opens(lexicon.OFFICE, start) or parse.opens(lexicon.ROLE, start)
    if parse.name_end(start) == end and not role:
        titled = any(parse.has(p, start - 10, start) for p in (lexicon.OFFICE, lexicon.ROLE))
        return "name" if titled and parse.is_forename(start) and end - start > 1 else None
    if not role and (
        parse.is_name(start)
        or parse.pos(start) not in ("DET", "NOUN", "ADJ", "PRON")
        or top.pos not in (*NOMINAL, "PRON")
        or parse.form(start) in ("du", "des", "de", "d'", "au", "aux")
        or parse.opens(lexicon.TIME, start)
        or parse.opens(lexicon.NEGATION, start)
    ):
        return None
    listed = any(
        parse.form(i) in ("et", "ou") and parse.pos(i + 1) in ("DET", "PROPN", "NUM", "ADV")
        for i in range(start, min(end + 6, len(parse)))
        if i < end or parse.form(end + 1) in lexicon.DETERMINERS | {"et", "ou"}
    )
    described = parse.is_name(before) or lexicon.AGE.fullmatch(parse.say(start - 3, start - 1))
    no_article = parse.pos(start) == "NOUN" and end - start > 2
    indefinite = parse.form(start) in ("un", "une") and top.dep != "obj"
    if role and described:
        return "apposition"
    fits = described or no_article or indefinite
    return "apposition" if fits and not listed and top.dep != "conj" else None


def is_attribution(parse: Parse, start: int, end: int) -> bool:
    """`, selon le maire` or `, a dit le maire`, but not `Le maire, élu en mai, a dit que`."""
    if parse.opens(lexicon.SOURCE, start):
        return not parse.opens(lexicon.RELATIVE, start)
    if parse.verb_at(start) is None:
        return False
    main, waiting = parse.clauses(0, start)
    inverted = any(parse.form(i).startswith("-") for i in range(start, min(start + 4, end)))
    spoken = (bool(main) and not waiting) or parse.form(start - 2) in ('"', "»", "”")
    return inverted or (spoken and parse.has(lexicon.SPEECH, start, start + 4))
