"""Rows laid out for reading, as the paper lays them out."""

from collections.abc import Mapping, Sequence

from rpm2.render.tables import MISSING
from rpm2.result import Row

Measures = Mapping[str, tuple[str, int]]  # column: (label, digits)
_MOST_COLUMNS = 7


def view(
    rows: Sequence[Row], names: Sequence[str], measures: Measures, across: bool = True
) -> list[Row]:
    """A column for each named row or, if there are many or not `across`, a line for each.

    Published values and differences follow the measure they belong to.
    """
    lines: list[tuple[str, str, list[str]]] = []
    for column, (label, digits) in measures.items() if rows else ():
        lines.append((label, label, [_number(row[column], digits) for row in rows]))
        if any(row.get(f"{column}_paper") is not None for row in rows):
            for suffix, word, sign in (("paper", "paper", ""), ("diff", "difference", "+")):
                cells = [_number(row[f"{column}_{suffix}"], digits, sign) for row in rows]
                lines.append((f"· {word}", f"{label.removesuffix(' (%)')}, {suffix}", cells))
        if any(row.get(f"{column}_low") is not None for row in rows):
            ends = [
                [_number(row[f"{column}_{e}"], digits) for e in ("low", "high")] for row in rows
            ]
            lines.append(("· 95% interval", f"{label}, 95%", [f"[{a}, {b}]" for a, b in ends]))
    if across and len(names) <= _MOST_COLUMNS:
        return [{"": label, **dict(zip(names, cells, strict=True))} for label, _, cells in lines]
    return [
        {"": name, **{label: cells[index] for _, label, cells in lines}}
        for index, name in enumerate(names)
    ]


def _number(value: float | None, digits: int, sign: str = "") -> str:
    return MISSING if value is None else f"{value:{sign}z.{digits}f}"
