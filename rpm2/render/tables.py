"""A result as terminal text, JSON, CSV, Markdown or LaTeX."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Callable, Sequence

from rpm2.errors import UsageError
from rpm2.result import Result, Row, Table

MISSING = "n/a"
_NUMBER = re.compile(rf"\[?[-+]?\d[\d.,\s\[\]()±%†‡*+-]*|{MISSING}|")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"}
    | {"*": "{*}", "†": r"$^\dagger$", "‡": r"$^\ddagger$", "±": r"$\pm$", "×": r"$\times$"}
)


def to_text(result: Result, format: str = "table", tables: Sequence[str] = ()) -> str:
    """The result in one format. `tables` names the ones to show; "all" adds the detailed ones."""
    if format not in _FORMATS:
        raise UsageError(f"unknown format {format!r}; choose from {', '.join(_FORMATS)}")
    if unknown := [name for name in tables if name not in (*result.tables, "all")]:
        raise UsageError(f"no table {unknown[0]!r}; choose from all, {', '.join(result.tables)}")
    if "all" in tables or (not tables and format in ("json", "csv")):
        tables = list(result.tables)
    names = tables or [name for name, table in result.tables.items() if not table.detail]
    return _FORMATS[format](result, {name: result.tables[name] for name in names})


def grid(table: Table) -> tuple[list[list[str]], list[bool]]:
    """The header and cells that a reader sees, and which columns are numeric."""
    rows = table.rows if table.view is None else table.view
    columns = _columns(rows)
    cells = [[_cell(row.get(column, ""), table.digits) for column in columns] for row in rows]
    numeric = [all(_NUMBER.fullmatch(c) for c in column) for column in zip(*cells, strict=True)]
    return ([columns, *cells] if rows else []), numeric


def csv_text(rows: Sequence[Row]) -> str:
    """CSV in which no text can be taken for a formula by a spreadsheet."""

    def inert(value: object) -> object:
        risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
        return f"'{value}" if risky else value

    columns, out = _columns(rows), io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(inert, columns))
    writer.writerows([inert(row.get(column)) for column in columns] for row in rows)
    return out.getvalue()


def _columns(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def _cell(value: object, digits: int) -> str:
    if isinstance(value, float):
        return f"{value:z.{digits}f}"
    return MISSING if value is None else " ".join(str(value).split())


def _json(result: Result, tables: dict[str, Table]) -> str:
    document = {
        "signature": result.signature,
        "tables": {name: table.rows for name, table in tables.items()},
        "notes": result.notes + [f"{name}: {t.note}" for name, t in tables.items() if t.note],
    }
    return json.dumps(document, ensure_ascii=False, allow_nan=False) + "\n"


def _csv(result: Result, tables: dict[str, Table]) -> str:
    """One rectangle, whatever the number of tables, so that any CSV reader opens it."""
    rows = [{"table": name, **row} for name, table in tables.items() for row in table.rows]
    last = dict.fromkeys(_columns(rows)) | {"signature": result.signature}
    return csv_text([last | row for row in rows] or [last])


def _terminal(result: Result, tables: dict[str, Table]) -> str:
    blocks = ["\n".join([result.title, *(textwrap.fill(note, 100) for note in result.notes)])]
    for table in tables.values():
        rows, numeric = grid(table)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pads = [str.rjust if is_number else str.ljust for is_number in numeric]
        lines = [
            "  ".join(pad(c, w) for pad, c, w in zip(pads, row, widths, strict=True)).rstrip()
            for row in rows
        ]
        if lines:
            lines.insert(1, "  ".join("-" * width for width in widths))
        note = [textwrap.fill(table.note, 100)] if table.note else []
        blocks.append("\n".join([table.title, *lines, *note]))
    if hidden := [name for name in result.tables if name not in tables]:
        blocks.append(textwrap.fill(f"More with --table: {', '.join(hidden)}, all", 100))
    return "\n\n".join([*blocks, f"Signature: {result.signature}"]) + "\n"


def _markdown(result: Result, tables: dict[str, Table]) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*<>|\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    blocks = [f"## {escape(result.title)}", *map(escape, result.notes)]
    for table in tables.values():
        rows, numeric = grid(table)
        lines = ["| " + " | ".join(map(escape, row)) + " |" for row in rows]
        if lines:
            lines.insert(1, "|" + "|".join("--:" if n else ":--" for n in numeric) + "|")
        blocks += [f"### {escape(table.title)}", "\n".join(lines), escape(table.note or "")]
    blocks.append("Signature: `" + result.signature.replace("`", "'") + "`")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _latex(result: Result, tables: dict[str, Table]) -> str:
    comments = [result.title, *result.notes, f"Signature: {result.signature}"]
    lines = ["% " + " ".join(comment.split()) for comment in comments]
    for table in tables.values():
        rows, numeric = grid(table)
        caption = f"{table.title}. {result.title}. {table.note or ''}".strip()
        lines += ["", r"\begin{table}", r"\centering", rf"\caption{{{caption.translate(_LATEX)}}}"]
        if rows:
            header, *body = (" & ".join(c.translate(_LATEX) for c in row) + r" \\" for row in rows)
            columns = "".join("r" if is_number else "l" for is_number in numeric)
            lines += [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body]
            lines += [r"\hline", r"\end{tabular}"]
        lines.append(r"\end{table}")
    return "\n".join(lines) + "\n"


_FORMATS: dict[str, Callable[[Result, dict[str, Table]], str]] = {
    "table": _terminal,
    "json": _json,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}
