"""Short phrases that can go: parentheses, adverbs, epithets, the channel of a statement."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse

_NOT_MANNER = lexicon.set_of("également actuellement notamment finalement")
# Outside a compound tense, these compare or open a clause.
_AMBIGUOUS = lexicon.set_of("aussi ainsi alors encore même bien")
_NOW = lexicon.set_of("aujourd'hui désormais maintenant actuellement")


def parentheses(parse: Parse) -> Iterator[Cut]:
    for start, end in parse.brackets:
        quoted = any(a <= start < b or a < end <= b for a, b in parse.quotes)
        used_later = end - start == 3 and parse.form(start + 1) in parse.forms[end:]
        if (
            parse.form(start) + parse.form(end - 1) == "()"
            and not (quoted or used_later)
            and start > 0
            and parse.words[start - 1].space
            and parse.say(start + 1, end - 1) not in ("...", "…", "?", "sic")
            and not parse.has(lexicon.HEDGE, start, end)
            and not parse.has(lexicon.REFUTED, start, end)
            and not parse.opens(lexicon.NEGATION, start + 1)
        ):
            yield Cut(start, end, Loss.FILLER, "parenthesis")


def dashes(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    marks = [
        i
        for i in range(start + 1, end)
        if parse.bare[i]
        and parse.form(i) in lexicon.DASHES
        and parse.words[i - 1].space
        and (parse.words[i].space or parse.form(i + 1) == ",")
    ]
    if len(marks) != 2:
        return
    a, b = marks
    verb_before = parse.clauses(start, a)[0]
    stray_comma = parse.form(a - 1) == "," or (parse.form(b + 1) == "," and not verb_before)
    unsafe = any(parse.has(p, a, b) for p in (lexicon.HEDGE, lexicon.SPEECH, lexicon.REFUTED))
    if not (unsafe or stray_comma) and (verb_before or parse.clauses(b, end)[0]):
        yield Cut(a, b + 1, Loss.DETAIL, "dashes")


def adverbs(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for a, b in parse.find(lexicon.ADVERB, start, end):
        if _is_loose_adverb(parse, a, b, start, end):
            yield from with_commas(parse, Cut(a, b, Loss.FILLER, "adverb"), start)
    for a, b in parse.find(lexicon.INTENSIFIER, start, end):
        graded = parse.pos(b) == "ADJ" and parse.pos(a - 1) in ("NOUN", "AUX", "VERB")
        if graded and not parse.has(lexicon.NEGATION, start, a):
            yield Cut(a, b, Loss.FILLER, "adverb")


def _is_loose_adverb(parse: Parse, a: int, b: int, start: int, end: int) -> bool:
    form, before = parse.form(a), parse.form(a - 1)
    after_verb = parse.pos(a - 1) in ("VERB", "AUX") or before.startswith("-")
    if not (after_verb or before == parse.form(b) == ","):
        return False
    if parse.form(b) in ("et", "ou", "de", "d'", "du"):
        return False
    if form in _AMBIGUOUS:
        compound = before in ("a", "ont", "avait", "-il", "-elle") and parse.is_participle(b)
        return compound and (form != "bien" or parse.form(b) == "été")
    if form in _NOW:
        return parse.pos(b) != "PUNCT" and not parse.has(lexicon.ANY_TIME, start, end, (a, b))
    if parse.form(b - 1).endswith("ment") and form not in _NOT_MANNER:
        # After a negation or a whole verb, the manner may be the point.
        return parse.is_participle(b) and not parse.has(lexicon.NEGATION, start, a)
    return parse.is_participle(b) or not parse.form(b - 1).endswith(("-même", "-mêmes"))


def epithets(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for a, b in parse.find(lexicon.EPITHET, start, end):
        plain = parse.form(a - 1) in lexicon.DETERMINERS and parse.pos(b) == "NOUN"
        if plain and not parse.has(lexicon.NEGATION, start, b + 4):
            yield Cut(a, b, Loss.DETAIL, "epithet")


def channels(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """`a dit [à l'AFP] le maire`: where it was said may go, never who said it."""
    for a, b in parse.find(lexicon.CHANNEL, start, end):
        if not parse.has(lexicon.SPEECH, max(start, a - 8), a) or not parse.can_end(a - 1):
            continue
        if parse.form(b) == ",":
            goes_on = parse.verb_at(b + 1) is not None or parse.is_name(b + 1)
            bounded = not goes_on and parse.is_leaf(a, b)
        else:
            speaker = parse.form(b) in lexicon.DETERMINERS - {"des"} or parse.is_forename(b)
            bounded = speaker or b == end or parse.form(b) in ("m.", "que", "qu'")
        if bounded:
            yield from with_commas(parse, Cut(a, b, Loss.DETAIL, "channel"), start)


def with_commas(parse: Parse, cut: Cut, start: int) -> Iterator[Cut]:
    """The cut with the commas that only it needed, or nothing if that is unclear."""
    a, b = cut.start, cut.end
    if parse.form(a - 1) != ",":
        yield cut
    elif parse.form(b) == ".":
        yield cut._replace(start=a - 1)
    elif parse.form(b) == ",":
        verb_before = bool(parse.clauses(start, a)[0])
        after_verb = verb_before and parse.pos(a - 2) in ("VERB", "AUX")
        before_verb = parse.verb_at(b + 1) is not None and "," not in parse.forms[start : a - 1]
        complement = parse.form(b + 1) in ("de", "d'", "du", "par", "que", "qu'")
        if after_verb or complement or (before_verb and not verb_before):
            yield cut._replace(start=a - 1, end=b + 1)
        elif verb_before and parse.pos(b + 1) == "ADP" and parse.form(b + 1) not in ("à", "au"):
            yield cut._replace(start=a - 1)
