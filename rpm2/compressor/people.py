"""Titles and forenames before a name."""

from collections.abc import Iterator

from rpm2.compressor import lexicon
from rpm2.compressor.cuts import Cut, Loss
from rpm2.compressor.syntax import Parse

_BEFORE_TITLE = lexicon.any_of("ancien(?:ne)? nouveau nouvelle premier première actuel(?:le)?")
_STATUS = lexicon.any_of("élue? sortante? adjointe? déléguée? générale? déchue?")
_KIN = lexicon.any_of("père mère fils fille frère sœur soeur épouse époux femme mari nom")


def titles(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    """`[le ministre de la Santé] Jean Roux`, with or without commas round the name."""
    for pattern in (lexicon.OFFICE, lexicon.ROLE):
        for a, b in parse.find(pattern, start, end):
            name = next((i for i in range(b, min(b + 12, end)) if parse.is_forename(i)), None)
            if name is None or (stop := parse.name_end(name)) - name < 2:
                continue
            adjectives = {parse.pos(i) for i in range(b, name)} == {"ADJ"}
            if adjectives and not parse.has(_STATUS, b, name):
                yield Cut(b, name, Loss.DETAIL, "epithet")
            first = a - 1 - parse.opens(_BEFORE_TITLE, a - 1)
            comma = parse.form(name - 1) == ","
            if first < start or not _starts_title(parse, first):
                continue
            if not _is_title(parse, b, name - comma, comma, pattern is lexicon.OFFICE):
                continue
            subject = parse.pos(first - 1) == "PUNCT" and not parse.clauses(start, first)[0]
            if not comma or stop == end:
                yield Cut(first, name, Loss.DETAIL, "title")
            elif subject and parse.form(stop) == "," and parse.verb_at(stop + 1) is not None:
                yield Cut(first, name, Loss.DETAIL, "title", after=stop)


def _starts_title(parse: Parse, i: int) -> bool:
    """An article that opens neither a predicate nor another name's apposition."""
    return (
        parse.form(i) in ("le", "la", "l'")
        and parse.form(i - 1) not in ("comme", "tout")
        and parse.pos(i - 1) != "AUX"
        and not (parse.form(i - 1) == "," and parse.is_name(i - 2))
    )


def _is_title(parse: Parse, start: int, end: int, comma: bool, office: bool) -> bool:
    """Whether the words between a role and a name describe that role, and no other person."""
    inner = range(start, end)
    if (
        parse.has(lexicon.OFFICE, start, end)
        or parse.has(lexicon.ROLE, start + 1, end)
        or not parse.can_end(end - 1)
        or any(parse.is_finite(i) or not parse.bare[i] for i in inner)
        or any(parse.form(i) in (",", "et", "ou", "par", "avec", "contre") for i in inner)
    ):
        return False
    if all(parse.pos(i) == "ADJ" or parse.words[i].text.isupper() for i in inner):
        return True
    link = next(i for i in inner if parse.pos(i) != "ADJ")
    if parse.form(link) not in ("de", "du", "des", "d'"):
        return False
    if comma:
        return not any(parse.pos(i) == "VERB" for i in inner)
    plain = all(parse.is_name(i) or parse.pos(i) in ("ADJ", "ADP", "DET") for i in inner)
    return office and plain and any(map(parse.is_name, inner))


def forenames(parse: Parse, start: int, end: int) -> Iterator[Cut]:
    for i in range(start, end - 1):
        if parse.bare[i] and parse.is_forename(i) and _is_surname(parse, i + 1):
            before = parse.form(i - 1)
            longer = (i > 1 and parse.is_name(i - 1)) or before in ("-", "m.", "mme", "me")
            apposed = before == "," and parse.verb_at(i + 2) is None
            named_after = parse.pos(i - 1) == "NOUN" and not parse.opens(lexicon.OFFICE, i - 1)
            family = parse.is_forename(i - 2) or parse.has(_KIN, i - 4, i + 5)
            if not (longer or apposed or named_after or family):
                yield Cut(i, i + 1, Loss.CORE, "forename")


def _is_surname(parse: Parse, i: int) -> bool:
    """One word that nobody else in the sentence bears."""
    return (
        parse.name_end(i) == i + 1
        and parse.form(i).isalpha()
        and len(parse.form(i)) > 2
        and not parse.words[i].text.isupper()
        and not parse.is_forename(i)
        and parse.forms.count(parse.form(i)) == 1
    )
