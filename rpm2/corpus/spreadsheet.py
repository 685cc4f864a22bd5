"""Tables as people save them: delimited text, XLSX, JSON, JSON Lines and Parquet."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median_low
from typing import Any

from rpm2.corpus.sources import MAX_BYTES, SourceFile
from rpm2.errors import DataError
from rpm2.files import split_lines
from rpm2.text.normalize import clean
from rpm2.text.sentences import ends_sentence

SUFFIXES = (".tsv", ".csv", ".xlsx", ".jsonl", ".ndjson", ".json", ".parquet", ".xls", ".ods")
Line = tuple[int, list[str]]
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')
csv.field_size_limit(MAX_BYTES)


@dataclass(frozen=True)
class Sheet:
    """Clean text cells; each row has its line number and is as wide as the header.

    Nested JSON or Parquet values become the columns `name.1`, `name.2` or `name.key`.
    """

    header: list[str]
    rows: list[Line]
    header_line: int = 0


def read_sheet(file: SourceFile) -> Sheet:
    if file.suffix in (".xls", ".ods"):
        raise DataError(f"{file.place}: save this sheet as .xlsx or .csv")
    if file.suffix == ".parquet":
        return _from_records(file, enumerate(_parquet_records(file), 1))
    if file.suffix == ".xlsx":
        return _from_grid(file, _xlsx_lines(file))
    text = "\n".join(split_lines(file.text))
    if file.suffix in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith('{"'):
        return _from_records(file, _json_records(file, text))
    lines = list(_delimited_lines(file, text))
    widths = [len(cells) for _, cells in lines[-3:]]
    short = len(widths) == 3 and widths[0] == widths[1] > widths[2]
    # It must stop in mid-sentence, in a column whose sentences are otherwise finished.
    if short and file.text[-1].isalnum() and ends_sentence(lines[-2][1][widths[2] - 1]):
        raise DataError(f"{file.place}:{lines[-1][0]}: the last row stops short; is the file cut?")
    return _from_grid(file, lines)


def _from_grid(file: SourceFile, lines: Iterable[Line]) -> Sheet:
    rows = [(number, list(map(clean, cells))) for number, cells in lines]
    rows = [row for row in rows if any(row[1])]
    filled = [sum(map(bool, cells)) for _, cells in rows]
    if max(filled, default=0) < 2:
        found = "a single column" if rows else "nothing"
        raise DataError(f"{file.place}: expected a table with a header, found {found}")
    # Title rows fill fewer cells than the header, whose corner cell may be empty.
    usual = median_low(count for count in filled if count > 1)
    start = next(i for i, n in enumerate(filled) if n > 1 and n + (not rows[i][1][0]) >= usual)
    header_line, header = rows[start]
    width = len(header)
    for number, cells in rows[start + 1 :]:
        if any(cells[width:]):
            raise DataError(
                f"{file.place}:{number}: {len(cells)} cells under {width} column names; "
                "is a separator unquoted inside a cell?"
            )
    body = [(number, (cells + [""] * width)[:width]) for number, cells in rows[start + 1 :]]
    return Sheet(header, body, header_line)


def _delimited_lines(file: SourceFile, text: str) -> Iterator[Line]:
    delimiter = max("\t;|,", key=lambda candidate: _regularity(text[:100_000], candidate))
    literal = delimiter == "\t" and _quotes_are_text(text)
    quoting: Any = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise DataError(f"{file.place}:{line}: broken quoting or a cut file ({error})") from error


def _regularity(sample: str, delimiter: str) -> int:
    """How many rows share the commonest width. Prose holds commas, but never tabs."""
    quoting: Any = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    rows = islice(csv.reader(io.StringIO(sample), delimiter=delimiter, quoting=quoting), 200)
    widths = [len(cells) for cells in rows if len(cells) > 1]
    return len(widths) if delimiter == "\t" else max(map(widths.count, set(widths)), default=0)


def _quotes_are_text(text: str) -> bool:
    """Plain TSV has no quoting. Spreadsheets quote every cell that needs it, or every cell."""
    if '"' in _QUOTED_CELL.sub("", text):
        return True
    needless = any(not re.search('[,;"\n\t]', cell[1:-1]) for cell in _QUOTED_CELL.findall(text))
    return needless and '"' not in next(line for line in text.split("\n") if "\t" in line)


def _xlsx_lines(file: SourceFile) -> list[Line]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            size = sum(info.file_size for info in archive.infolist())
        if size > MAX_BYTES:
            raise ValueError(f"it expands past {MAX_BYTES >> 20} MiB")
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
        sheets = {
            sheet.title: [(n, list(map(_text, row))) for n, row in enumerate(sheet.values, 1)]
            for sheet in book.worksheets
        }
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise DataError(f"{file.place}: not a readable workbook ({error})") from error
    tables = [name for name, rows in sheets.items() if any(sum(map(bool, r)) > 1 for _, r in rows)]
    if len(tables) > 1:
        raise DataError(f"{file.place}: several tables ({', '.join(tables)}); save one alone")
    return sheets[tables[0]] if tables else []


def _parquet_records(file: SourceFile) -> list[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        records: list[dict[str, Any]] = pq.ParquetFile(io.BytesIO(file.data)).read().to_pylist()
    except (pa.ArrowException, OSError) as error:
        raise DataError(f"{file.place}: cut or damaged Parquet file") from error
    return records


def _json_records(file: SourceFile, text: str) -> Iterator[tuple[int, Any]]:
    """One array, or objects one after another, on a line each or indented."""
    decoder, line, end = json.JSONDecoder(), 1, 0
    next_value = re.compile(r"\S").search
    while found := next_value(text, end):
        line += text.count("\n", end, found.start())
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (json.JSONDecodeError, RecursionError) as error:
            reason = getattr(error, "msg", "nested too deeply")
            raise DataError(f"{file.place}:{line}: cut or invalid JSON ({reason})") from error
        yield from enumerate(value, 1) if isinstance(value, list) else [(line, value)]
        line += text.count("\n", found.start(), end)


def _from_records(file: SourceFile, records: Iterable[tuple[int, Any]]) -> Sheet:
    rows = []
    for number, record in records:
        if not isinstance(record, dict):
            raise DataError(f"{file.place}:{number}: expected an object with named fields")
        rows.append((number, dict(_flatten("", record))))
    header = list(dict.fromkeys(name for _, row in rows for name in row))
    if not header:
        raise DataError(f"{file.place}: expected a table, found nothing")
    return Sheet(header, [(n, [clean(row.get(name, "")) for name in header]) for n, row in rows])


def _flatten(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict | list):
        yield name, _text(value)
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
        if isinstance(item, dict) and "annotator" in item:  # a list entry that names itself
            key, item = item["annotator"], {k: v for k, v in item.items() if k != "annotator"}
        yield from _flatten(f"{name}.{key}" if name else str(key), item)


def _text(value: object) -> str:
    # JSON can spell half a surrogate pair, which UTF-8 cannot store.
    return "" if value is None or value != value else str(value).encode(errors="replace").decode()
