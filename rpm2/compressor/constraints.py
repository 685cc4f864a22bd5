"""What must stay, whatever a model thinks. Each constraint says whether a cut breaks it."""

from rpm2.compressor import lexicon
from rpm2.compressor.syntax import Parse, Span

_LONGEST_HEADLINE = 16  # tokens
_OPENING = 3  # a qualifier among a cut's first tokens bears on more than the cut


def is_allowed(parse: Parse, cut: Span) -> bool:
    return not any(breaks(parse, *cut) for breaks in _CONSTRAINTS)


def _edits_fragment(parse: Parse, start: int, end: int) -> bool:
    """The parser misreads headlines and verbless lines, so only their parentheses go."""
    is_headline = parse.tags[len(parse) - 1] != "PUNCT" and len(parse) <= _LONGEST_HEADLINE
    is_verbless = not any(parse.finite) and "VERB" not in parse.tags
    return (is_headline or is_verbless) and (start, end) not in parse.brackets


def _joins_statements(parse: Parse, start: int, end: int) -> bool:
    """A full stop stays, with the word after it. A colon goes only with all that follows."""
    stops = lexicon.FULL_STOPS if parse.forms[end] in lexicon.STOPS else lexicon.STOPS
    has_stop = not stops.isdisjoint(parse.forms[start:end]) and (start, end) not in parse.brackets
    opens_statement = start == 0 and parse.forms[end] in lexicon.STOPS
    follows_full_stop = parse.forms[start - 1] in lexicon.FULL_STOPS
    return follows_full_stop or has_stop or opens_statement


def _splits_clause(parse: Parse, start: int, end: int) -> bool:
    """The main verb stays. Another goes with the word that opens its clause, or with its end."""
    if (start, end) in parse.brackets:
        return False
    if parse.main_verb(range(end)) in range(start, end):
        return True
    if parse.main_verb(range(start, end)) is not None:
        return parse.tags[start] != "CCONJ" and parse.forms[end] not in lexicon.STOPS
    ends_cleft = parse.forms[start] in ("qui", "que", "qu'") and parse.has(lexicon.CLEFT, 0, start)
    return ends_cleft or parse.forms[end - 1] in lexicon.SUBORDINATORS


def _strands_words(parse: Parse, start: int, end: int) -> bool:
    """`[D'autant] que…`, `a-t-elle [dit]`, `appelle [au calme] et à la patience`."""
    following = end + (parse.forms[end] == ",")
    if start == 0:
        return parse.forms[following] in lexicon.LINKS or parse.verb_at(following) is not None
    if parse.forms[start - 1] in lexicon.INVERTED:
        return parse.tags[start] == "VERB"
    is_first_of_two = parse.forms[end] in ("et", "ou") and parse.forms[start - 1] != ","
    return is_first_of_two and parse.tags[end + 1] == parse.tags[start]


def _drops_qualifier(parse: Parse, start: int, end: int) -> bool:
    """Negations and hedges go only with what they qualify. Conditions and denials never do."""
    first_verb = next((i for i in range(start, end) if parse.finite[i]), end)
    opening = start, min(first_verb, start + _OPENING)
    if parse.has(lexicon.NEGATION, *opening) or parse.has(lexicon.HEDGE, *opening):
        return True
    return parse.has(lexicon.CONDITION, start, end) or parse.has(lexicon.DENIAL, start, end)


def _widens_claim(parse: Parse, start: int, end: int) -> bool:
    """Under a negation or a condition, details matter: `n'a pas voté [mardi]`."""
    before = parse.segment_start(start), start
    is_bound = parse.has(lexicon.NEGATION, *before) or parse.has(lexicon.CONDITION, *before)
    return is_bound and parse.tags[start] not in ("ADV", "PUNCT")


def _drops_speaker(parse: Parse, start: int, end: int) -> bool:
    """`[selon la police]`, `…[, a dit le maire]`, `…[, dit-il]`."""
    is_reporting_clause = parse.is_reporting_verb(start)
    is_inverted = not lexicon.INVERTED.isdisjoint(parse.forms[start:end])
    return is_reporting_clause or is_inverted or parse.has(lexicon.SOURCE, start, end)


_CONSTRAINTS = (
    _edits_fragment,
    _joins_statements,
    _splits_clause,
    _strands_words,
    _drops_qualifier,
    _widens_claim,
    _drops_speaker,
)
