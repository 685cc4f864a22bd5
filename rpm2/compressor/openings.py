"""What comes before the subject: connectives, dates, circumstances and epithets."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.asides import is_infinitive, kind_of, starts_subject
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.dates import is_loose_date
from rpm2.compressor.syntax import Parse

_OCCASION = lexicon.any_of(
    "dans_(?:un|une|son|sa|ce|cet|cette) devant face_(?:à|aux?) avec dès à_(?:son|sa|leur) outre "
    "au_(?:début|moment|lendemain|terme|passage|dernier) à_la_(?:fin|sortie|tribune) par quand "
    "lorsque lorsqu' il_y_a comme_prévu à_(?:peine|l'époque) le_(?:lendemain|même_jour) "
    r"(?:un_peu_|\w+_(?:minutes|heures?|jours?|semaines?|mois|ans?)_)?plus_t(?:ard|ôt) la_veille"
)
_FRAME = lexicon.any_of("à a au dans sur en sous avant depuis pendant durant")
# These take up the opening's own words: `Décidé, il l'est`.
_ECHO = lexicon.any_of("l'est l'était l'a_été le_sont (?:plus|moins)_élevée?s?")
_LABEL = lexicon.any_of("côté autres? seule?s? version question objectif problème exemple")


def openings(parse: Parse, end: int) -> Iterator[Cut]:
    start = 0
    if parse.opens(lexicon.OPENING_WORD, 0):
        start = 1 + (parse.form(1) == ",")
        plain = starts_subject(parse, start) or parse.pos(start) in ("ADP", "PRON")
        if plain and parse.say(start, start + 2) != "ce," and parse.clauses(start, end)[0]:
            yield Cut(0, start, Loss.FILLER, "connective")
    loss = Loss.FILLER
    for a, b in parse.split(",", start, end)[:-1]:
        main = parse.clauses(b + 1, end)[0]
        inverted = parse.form(b + 2) in ("-t", "-il", "-elle", "-on", "-ils", "-elles")
        if a == b or not main or inverted or parse.verb_at(b + 1) is not None:
            return
        if lexicon.CONNECTIVE.fullmatch(parse.say(a, b)):
            if parse.form(b + 1) not in lexicon.SUBORDINATORS | lexicon.COORDINATORS:
                yield Cut(0, b + 1, loss, "connective")
            continue
        if is_loose_date(parse, a, b, a, end):
            loss = max(loss, Loss.DETAIL)
        elif _is_loose(parse, a, b, main[0], end, goes_on=loss == Loss.ASIDE):
            loss = Loss.ASIDE
        else:
            return
        # The next stretch must be the subject's, and not the rest of a list or an apposition.
        follows, *later = parse.split(",", b + 1, end)
        verb_next = any(parse.verb_at(first) == main[0] for first, _ in later[1:3])
        described = verb_next and kind_of(parse, *later[0]) is not None
        if starts_subject(parse, b + 1) and (main[0] < follows[1] or described):
            yield Cut(0, b + 1, loss, "opening")


def _is_loose(parse: Parse, a: int, b: int, verb: int, end: int, goes_on: bool) -> bool:
    reach = parse.clause_end(verb, end)
    names = any(parse.is_name(i) or parse.is_finite(i) for i in range(a + 1, b))
    if (
        parse.clauses(a, b) != ([], 0)
        or parse.has(lexicon.HEDGE, a, b)
        or parse.has(lexicon.POINTS_NEAR, b, end)
        or parse.has(_ECHO, b, reach)
        or (names and parse.has(lexicon.POINTS_BACK, b, reach + 2))
    ):
        return False
    if _describes_subject(parse, a, b):
        return True
    if parse.has(lexicon.NEGATION, b, reach) or parse.has(lexicon.SCOPED, b, reach):
        return False
    if any(parse.opens(p, a) for p in (lexicon.SETTING, lexicon.DELAY, lexicon.CHANNEL)):
        return True
    if goes_on and not starts_subject(parse, a) and kind_of(parse, a, b):
        return True
    # A past event stays true without its occasion; a state, a habit or a figure may not.
    reflexive = parse.form(verb - 1) in ("s'", "se") and parse.is_participle(verb + 1)
    compound = parse.form(verb) in ("a", "ont", "avait", "avaient") and parse.form(verb - 1) != "y"
    if not (compound or (reflexive and parse.form(verb) in lexicon.AUXILIARIES)):
        return False
    figures = any(parse.pos(i) == "NUM" for i in range(b, end))
    return (
        parse.opens(_OCCASION, a)
        or parse.opens(lexicon.TIME, a)
        or (parse.form(a) == "pour" and is_infinitive(parse, a + 1))
        or (parse.opens(_FRAME, a) and not figures and _is_particular(parse, b + 1, verb))
    )


def _is_particular(parse: Parse, subject: int, verb: int) -> bool:
    """Whether the event needs no place: in `À Albi, les familles ont voté`, it says which ones."""
    known = parse.form(subject) in (*lexicon.SUBJECT_PRONOUNS, "un", "une", "des", "plusieurs")
    named = any(map(parse.is_name, range(subject, verb)))
    return known or named or parse.has(lexicon.SPEECH, verb, verb + 3)


def _describes_subject(parse: Parse, a: int, b: int) -> bool:
    """`Élu en mai, le maire`, `Fier de sa ville, le maire` or `Ancien maire, Jean Roux`."""
    first = a + (parse.pos(a) == "ADV")
    if parse.form(first) in ("concernant", "suivant") or parse.opens(_LABEL, a):
        return False
    adjective = parse.pos(first) == "ADJ" and parse.pos(first + 1) == "ADP"
    noun = parse.pos(a) in ("NOUN", "ADJ") and b - a > 2 and parse.is_forename(b + 1)
    return parse.is_participle(first) or adjective or (noun and not parse.opens(lexicon.TIME, a))
