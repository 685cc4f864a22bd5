"""Clauses and circumstances that no comma sets apart."""

from rpm2.compressor import lexicon
from rpm2.compressor.asides import NOMINAL, is_gerund, is_infinitive, starts_clause
from rpm2.compressor.syntax import Parse

CONTRAST = lexicon.any_of("car alors_qu[e'] tandis_qu[e'] alors_même_qu[e']")
_DURATION = lexicon.any_of(r"durant pendant il_y_a_(?:\w+_){1,3}(?:ans?|mois|semaines?|jours?)")
_DEFINING = lexicon.any_of(
    "qui où dont auquel auxquels auxquelles (?:dans|sur|à|pour)_l[ae]quel(?:le)?"
)
_FRAME = lexicon.any_of("en dans depuis devant avec sous face_(?:à|aux?)")
_PLACING = lexicon.any_of(
    r"mis pris fait eu vu plac\w+ plong\w+ inject\w+ invest\w+ jou\w+ laiss\w+ entraîn\w+ "
    r"engag\w+ jet\w+ trouv\w+ partag\w+ confond\w+ compar\w+ transform\w+ impliqu\w+"
)
_PREPOSITIONS = ("à", "au", "aux", "sur", "pour", "dans", "par", "contre", "avec", "en")
_JOINTLY = lexicon.any_of(
    r"réuni\w* rassembl\w+ regroup\w+ sépar\w+ mêl\w+ mélang\w+ confond\w+ compar\w+ rapproch\w+ "
    r"li[eé]\w* associ\w+ concili\w+ distingu\w+ partag\w+ répart\w+ fusion\w* entre deux sont"
)
_EMPTY_NOUN = lexicon.any_of(
    "moment époque heure cas chose mesure façon manière rôle contexte situation période pays"
)


def unmarked_kind(parse: Parse, start: int, a: int, b: int) -> str | None:
    """What the words from `a` to `b` are to the statement that begins at `start`."""
    form = parse.form(a)
    if form in ("et", "mais", "puis"):
        return "coordination" if _is_coordination(parse, start, a, b) else None
    also = parse.say(a, a + 2) in ("ainsi que", "ainsi qu'") and parse.pos(a - 1) in NOMINAL
    if also or (parse.opens(CONTRAST, a) and parse.pos(a - 1) != "DET"):
        return "circumstance"
    after_verb = _ends_verb(parse, a)
    if not (parse.pos(a - 1) in NOMINAL or after_verb) or parse.clauses(a, b)[0]:
        return None
    participle = parse.words[a].dep == "acl" and parse.pos(a) == "VERB" and parse.is_participle(a)
    if (
        is_gerund(parse, a)
        and form != "en"
        and parse.form(a + 1) in ("que", "qu'")
        and parse.has(lexicon.SPEECH, start, a)
    ):
        return "participle"
    if parse.opens(_DEFINING, a) or participle:
        return "modifier" if _stands_alone(parse, a, participle) else None
    if parse.has(lexicon.NEEDS_CIRCUMSTANCE, max(start, a - 7), a) or any(
        parse.opens(lexicon.DELAY, a - back) for back in (1, 2, 3)
    ):
        return None
    if parse.opens(lexicon.SETTING, a):
        # `s'est félicité lors d'un voyage d'avoir signé`: the complement is still to come.
        awaited = after_verb or parse.has(lexicon.SPEECH, a - 4, a)
        return None if awaited and _has_clause(parse, a + 3, b) else "adjunct"
    if parse.opens(lexicon.CHANNEL, a) and parse.has(lexicon.SPEECH, start, a):
        speaker = any(parse.words[i].dep == "nsubj" for i in range(a, b))
        named = not after_verb or parse.has(lexicon.POINTS_BACK, a - 3, a)
        return "adjunct" if named and not speaker and all(parse.bare[a:b]) else None
    if after_verb:
        return None
    if (form == "pour" and is_infinitive(parse, a + 1)) or (form == "en" and is_gerund(parse, a)):
        return "purpose"
    return "adjunct" if _is_frame(parse, start, a, b) else None


def _has_clause(parse: Parse, start: int, end: int) -> bool:
    return any(
        parse.form(i) in ("que", "qu'", "avoir", "être")
        or (parse.form(i) in ("de", "d'", "à") and is_infinitive(parse, i + 1))
        for i in range(start, end)
    )


def _is_coordination(parse: Parse, start: int, a: int, b: int) -> bool:
    if parse.form(a) == "mais" and parse.has(lexicon.DENIAL, a, b):
        return False
    if parse.form(a) == "et":
        link = parse.form(a + 1)
        listed = "," in parse.forms[start:a][-12:]
        if link in ("que", "qu'", "qui", "dont"):
            return not listed
        if link in ("de", "d'", "à", "pour") and is_infinitive(parse, a + 2):
            return not listed
        if not listed and _is_second_complement(parse, start, a, b):
            return True
    return starts_clause(parse, a + 1, b)


def _is_second_complement(parse: Parse, start: int, a: int, b: int) -> bool:
    """`a visité le port [et la gare]`, where the verb holds for each alone."""
    tops = parse.tops(a, b)
    if len(tops) != 1 or parse.words[tops[0]].dep != "conj" or parse.clauses(a, b)[0]:
        return False
    first = parse.words[parse.words[tops[0]].head]
    link = parse.form(a + 1)
    article = link in lexicon.DETERMINERS and first.dep == "obj"
    repeated = link in _PREPOSITIONS and link in parse.forms[start:a] and first.dep[:3] == "obl"
    return (
        (article or repeated)
        and parse.pos(a - 1) in NOMINAL
        and not parse.has(_JOINTLY, start, a)
        and not parse.has(lexicon.NEGATION, start, a)
        and not parse.has(lexicon.SCOPED, start, b)
    )


def _is_frame(parse: Parse, start: int, a: int, b: int) -> bool:
    """The time or place of a past event. Figures and states hold within their frame only."""
    if any(parse.pos(i) == "NUM" for i in range(start, a)):
        return False
    if parse.opens(_DURATION, a):
        return True
    verb = max((i for i in range(start, a) if parse.pos(i) == "VERB"), default=start)
    if not (
        parse.opens(_FRAME, a)
        and _ends_verb(parse, verb + 1)
        and any(parse.pos(i) in ("NOUN", "PROPN") for i in range(verb, a))
        and not parse.has(_PLACING, verb, a)
    ):
        return False
    if parse.opens(lexicon.ANY_TIME, a + 1) or parse.form(a) == "depuis":
        return True
    if parse.form(a) == "en":
        return parse.name_end(a + 1) == b
    return [parse.words[i].dep for i in parse.tops(a, b)][:1] == ["obl:mod"]


def _ends_verb(parse: Parse, end: int) -> bool:
    """Whether a compound tense ends here. A bare participle needs what follows it."""
    auxiliary = any(parse.form(i) in lexicon.AUXILIARIES for i in range(end - 4, end - 1))
    return auxiliary and parse.pos(end - 1) == "VERB" and parse.is_participle(end - 1)


def _stands_alone(parse: Parse, end: int, participle: bool) -> bool:
    """Whether the noun phrase that ends here says enough alone: `Albi`, `un plan de relance`."""
    first = end - 1
    while first > 0 and (parse.pos(first) in NOMINAL or parse.form(first) in ("de", "d'", "du")):
        first -= 1
    if parse.pos(first - 1) == "AUX" or parse.form(first - 1) in ("comme", "agit"):
        return False
    if parse.has(_EMPTY_NOUN, first, first + 2):
        return False
    if parse.pos(end - 1) == "PROPN" and parse.is_name(end - 1):
        return not participle or end - first > 3
    if parse.form(first) in ("ce", "cet", "cette", "ces", "son", "sa", "ses"):
        announces = parse.form(first - 1) == ","  # `, ces manières qui`
        return not announces and (not participle or end - first > 2)
    return end - first > (2 if parse.form(first) in ("un", "une", "des") else 4)
