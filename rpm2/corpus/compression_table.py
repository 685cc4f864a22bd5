"""Compressions in a table: a column or list entry for each annotator, or a row for each."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rpm2.corpus.sources import SourceFile
from rpm2.corpus.spreadsheet import Sheet, read_sheet
from rpm2.corpus.systems import some
from rpm2.errors import DataError
from rpm2.text.normalize import fold
from rpm2.text.words import words

# The usual names of each role, the surest first.
ORIGINAL = (
    r"((phrase|sentence|texte?) )?origin(ale?s?|aux)( (sentence|texte?))?|orig|uncompressed",
    r"((source|input) )?(sentence|phrase|énoncé|texte?)s?"
    r"( (source|d origine|initiale?|de départ))?",
    r"source|src|input|long",
)
_ROLES = {
    "original": ORIGINAL,
    "id": (r"(sentence|sent|phrase) ?id|id phrase", r"id|identifiant|n|no|num|num[ée]ro|key"),
    "annotator": (r"(annotat(or|eur|rice)|judge|juge|rater|worker|coder)( ?(id|name))?",),
}
_COMPRESSION = re.compile(r"a ?\d+|(annotat|compress|summar|résumé|target).*")
_REMARK = re.compile(r"(comment(aire)?|remar(k|que)|note|observation|context|contexte)s?\b.*")
# They may mean the sentence untouched, the cell to the left, or no answer.
_SHORTHAND = re.compile(r"(idem|id|ok|ras|x|same|unchanged|identique|inchangée?|[=?…]+|\.\.)\.?")
_TOTAL = re.compile(r"(tota(l|ux)|somme|moyenne|sum|mean|average)\b")
_GAP = re.compile(r"#?n/?a|nan|null|none|[-–—/]?", re.IGNORECASE)


class Version(NamedTuple):
    """One annotator's version of one sentence."""

    id: str | None
    original: str
    annotator: str
    compression: str | None
    place: str


def find_role(names: Sequence[str], patterns: Sequence[str]) -> int | None:
    keys = [" ".join(words(name)) for name in names]
    return next((i for p in patterns for i, key in enumerate(keys) if re.fullmatch(p, key)), None)


def find_named(names: Sequence[str], wanted: str, place: str) -> list[int]:
    """The column called `wanted` in any letter case, or the entries of the list of that name."""
    key = fold(wanted.strip())
    found = [i for i, name in enumerate(names) if key in (fold(name), fold(name).split(".")[0])]
    if not found:
        raise DataError(f"{place}: no {wanted!r} among {', '.join(map(repr, names))}")
    return found


def read_table(file: SourceFile, columns: Sequence[str], notes: list[str]) -> Iterator[Version]:
    sheet = _with_header(read_sheet(file))
    if not sheet.rows:
        raise DataError(f"{file.place}: a header, but no sentences")
    roles, chosen = _assign(sheet, columns, file.place, notes)
    by_row, id_column = roles["annotator"], roles["id"]
    original = roles["original"]
    assert original is not None
    names = _annotator_names([sheet.header[i] for i in chosen], file.place)
    if by_row is not None and id_column is not None:
        ids, texts = ({cells[i] for _, cells in sheet.rows} for i in (id_column, original))
        if len(texts) < len(ids) == len(sheet.rows):  # it numbers the rows, not the sentences
            id_column = None
    id, sentence, idle = None, "", []
    for line, cells in sheet.rows:
        place = f"{file.place}:{line}"
        if cells == sheet.header:  # repeated where two exports were joined
            continue
        if _is_total(cells) or not any(
            cells[i] for i in (original, by_row, *chosen) if i is not None
        ):
            idle.append(str(line))
            continue
        if by_row is not None and not cells[by_row]:
            raise DataError(f"{place}: no annotator")
        own_id = None if id_column is None else cells[id_column] or None
        # A cell merged over a sentence's rows is saved in the first alone.
        if by_row is None or cells[original] or own_id not in (None, id):
            id, sentence = own_id, cells[original]
        for name, column in zip(names, chosen, strict=True):
            text = cells[column]
            if len(text) < 12 and _SHORTHAND.fullmatch(fold(text)) and text not in sentence.split():
                raise DataError(f"{place}: {text!r} is no compression; write it out, or nothing")
            gap = _GAP.fullmatch(text) and text != sentence
            annotator = name if by_row is None else cells[by_row]
            yield Version(id, sentence, annotator, None if gap else text, place)
    if idle:
        notes.append(f"rows that hold no sentence are left out: line {some(idle)}")


def _is_total(cells: list[str]) -> bool:
    label, *rest = filter(None, cells) if any(cells) else [""]
    figures = bool(rest) and all(re.fullmatch(r"[\d.,% ]+", cell) for cell in rest)
    return figures and bool(_TOTAL.match(fold(label))) and rest[0] not in label


def _with_header(sheet: Sheet) -> Sheet:
    """Name the columns of a table whose first row is already a sentence and its compressions."""
    first = next((i for i, cell in enumerate(sheet.header) if " " in cell), len(sheet.header) - 1)
    sentence, rest = set(words(sheet.header[first])), sheet.header[first + 1 :]
    echoed = [set(words(cell)) <= sentence for cell in rest if cell]
    if first > 1 or len(sentence) < 3 or not any(echoed) or find_role(sheet.header, ORIGINAL):
        return sheet
    header = [*["id"] * first, "original", *(f"A{n}" for n in range(1, len(rest) + 1))]
    return Sheet(header, [(sheet.header_line, sheet.header), *sheet.rows])


def _assign(
    sheet: Sheet, columns: Sequence[str], place: str, notes: list[str]
) -> tuple[dict[str, int | None], list[int]]:
    """The column of each role, and the columns that hold compressions."""
    roles = {role: find_role(sheet.header, patterns) for role, patterns in _ROLES.items()}
    # Beside `Phrase`, a column `Texte` or `Source` may only say where it comes from.
    likely = [
        column
        for pattern in ORIGINAL
        for column, name in enumerate(sheet.header)
        if find_role([name], [pattern]) == 0
        and any(cells[column].count(" ") > 2 for _, cells in sheet.rows)
    ]
    roles["original"] = next(iter(likely), roles["original"])
    chosen = []
    for position, entry in enumerate(columns):
        role, _, name = entry.strip().partition("=")
        if not name or role not in (*_ROLES, "compression"):
            role, name = "compression" if position else "original", entry
        if role == "compression":
            chosen += find_named(sheet.header, name, place)
        else:
            roles[role] = find_named(sheet.header, name, place)[0]
    original = roles["original"]
    who = roles["annotator"]
    if who in chosen or (
        original is not None and who is not None and _echoes(sheet, original, who)
    ):
        roles["annotator"] = None  # a column "annotator1" of compressions, not of names
    if original is not None and not chosen:
        chosen = _compression_columns(sheet, original, set(roles.values()), notes)
    if original is None or not chosen or (roles["annotator"] is not None and len(chosen) > 1):
        raise DataError(
            f"{place}: found the columns {', '.join(map(repr, sheet.header[:20]))}. Accepted: a "
            "column 'original' with a column or list entry for each annotator, or the columns "
            "'original', 'annotator' and 'compression'. Name yours with --columns ORIGINAL,A,B "
            "or --columns original=X,annotator=Y,compression=Z"
        )
    return roles, chosen


def _compression_columns(
    sheet: Sheet, original: int, taken: set[int | None], notes: list[str]
) -> list[int]:
    chosen = []
    for column, name in enumerate(sheet.header):
        filled = any(cells[column] for _, cells in sheet.rows)
        if column in taken or not (name or filled):
            continue
        named = filled and _COMPRESSION.fullmatch(fold(name))
        prose = any(" " in cells[column] for _, cells in sheet.rows)
        if _REMARK.fullmatch(" ".join(words(name))):
            notes.append(f"the column {name!r} is left out: it holds remarks")
        elif (named and prose) or _echoes(sheet, original, column):
            chosen.append(column)
        elif prose:
            notes.append(
                f"the column {name!r} is left out: few of its words come from the sentences; "
                "if it is an annotator's, give --columns"
            )
        elif filled or not any(other.startswith(name + ".") for other in sheet.header):
            notes.append(f"the column {name!r} is left out: it holds no compressions")
    return chosen


def _echoes(sheet: Sheet, original: int, column: int) -> bool:
    """Whether most of a column's words come from the sentence on the same row."""
    filled = [c for _, c in sheet.rows if c[original] and not _GAP.fullmatch(c[column])][:200]
    pairs = [(words(cells[column]), set(words(cells[original]))) for cells in filled]
    known = sum(word in sentence for cell, sentence in pairs for word in cell)
    total = sum(len(cell) for cell, _ in pairs)
    # A topic's name also recurs in its sentences, but it repeats down the column.
    varied = 2 * len({cells[column] for cells in filled}) >= len({c[original] for c in filled})
    return varied and known > 0.5 * total


def _annotator_names(headers: list[str], place: str) -> list[str]:
    names = []
    for position, header in enumerate(headers, 1):
        nested = re.fullmatch(r"(\w{4,})\.(\w[^.]*)(\.\w+)?", header)
        name = nested[2] if nested and sum(h.startswith(nested[1]) for h in headers) > 1 else header
        unnamed = not name or (nested and nested[2].isdigit())
        names.append(f"A{position}" if unnamed else name)
    if repeated := [name for name in names if names.count(name) > 1]:
        raise DataError(f"{place}: two columns are named {repeated[0]!r}")
    return names
