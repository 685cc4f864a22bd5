"""Blind rating sheets and their key: dealing them, writing them, and reading them back."""

import io
import json
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rpm2.corpus.compression_table import find_role
from rpm2.corpus.sources import SourceFile
from rpm2.corpus.spreadsheet import read_sheet
from rpm2.errors import DataError
from rpm2.files import PathLike, read_text

KEY_FORMAT = 1
LOWEST, HIGHEST = 1, 5
MAX_SUMMARY_CHARACTERS = 32_000  # a spreadsheet's cell holds no more
HEADER = ("id", "summary", "rating")
INSTRUCTIONS = (
    "Notez la lisibilité de chaque résumé, de 1 (difficile à lire) à 5 (facile à lire). "
    "Rate each summary from 1 (hard to read) to 5 (easy to read)."
)
_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # spreadsheets take no such code for a number or a date
_RATING = re.compile(r"(\d+(?:[.,]\d+)?)(?: ?/ ?5)?")


class Item(NamedTuple):
    """A summary as one rater gets it."""

    rater: str
    set: str
    system: str


Key = dict[str, Item]


def deal(texts: Mapping[str, Mapping[str, str]], raters: Sequence[str], seed: int) -> Key:
    """Codes in sheet order for `texts[system][set]`. A set's summaries follow each other."""
    # Seeded by the texts too, so that another study's key never fits these sheets.
    chance = random.Random(json.dumps([seed, texts, raters]))
    systems = list(texts)
    sets = list(texts[systems[0]])
    key: Key = {}
    for rater in raters:
        for set_id in chance.sample(sets, len(sets)):
            for system in chance.sample(systems, len(systems)):
                while (code := "".join(chance.choices(_CODE_LETTERS, k=6))) in key:
                    pass
                key[code] = Item(rater, set_id, system)
    return key


def key_text(key: Key) -> str:
    items = {code: item._asdict() for code, item in key.items()}
    return json.dumps({"format": KEY_FORMAT, "items": items}, ensure_ascii=False, indent=1) + "\n"


def read_key(path: PathLike) -> Key:
    text = read_text(path).removeprefix("\ufeff")
    try:
        stored = json.loads(text)
        if stored["format"] != KEY_FORMAT:
            raise ValueError(f"its format is {stored['format']}, not {KEY_FORMAT}")
        return {
            code: Item(*(str(item[field]) for field in Item._fields))
            for code, item in stored["items"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DataError(f"{path}: not a key from `rpm2 readability sheets` ({error})") from error


def workbook(summaries: Mapping[str, str]) -> bytes:
    """A sheet ready to fill in: wrapped text, and a check on the ratings."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    for row in ([None, INSTRUCTIONS], HEADER, *summaries.items()):
        sheet.append(row)
    for row in sheet.iter_rows():
        for cell in row:
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            cell.font = Font(name="Calibri", size=12, bold=cell.row == 2)
        row[1].data_type = "s"  # text, even if it starts with =
    for column, width in zip("ABC", (11, 110, 9), strict=True):
        sheet.column_dimensions[column].width = width
    sheet.freeze_panes = "A3"
    check = DataValidation("decimal", LOWEST, HIGHEST, showErrorMessage=True, allowBlank=True)
    check.error = f"{LOWEST} ... {HIGHEST}"
    check.add(f"C3:C{sheet.max_row}")
    sheet.add_data_validation(check)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read_ratings(files: Iterable[SourceFile], key: Key) -> dict[Item, float]:
    """Codes say whose sheet it is, so files may be renamed, sorted or merged. Blanks are gaps."""
    ratings: dict[Item, float] = {}
    places: dict[Item, str] = {}
    for file in files:
        sheet = read_sheet(file)
        code_column = find_role(sheet.header, ["id"])
        rating_column = find_role(sheet.header, [r"rating\b.*", r"note\b.*"])
        if code_column is None or rating_column is None:
            raise DataError(
                f"{file.place}:{sheet.header_line}: expected the columns 'id' and 'rating', "
                f"found {', '.join(repr(name[:20]) for name in sheet.header)}"
            )
        for line, cells in sheet.rows:
            place, code, cell = f"{file.place}:{line}", cells[code_column], cells[rating_column]
            if not (item := key.get(code.upper())):
                raise DataError(f"{place}: the id {code[:20]!r} is not in the key")
            if not cell:
                continue
            rating = _rating(cell, place)
            if ratings.setdefault(item, rating) != rating:
                raise DataError(
                    f"{place}: {code} has another rating at {places[item]}; "
                    "each rater needs a sheet of their own"
                )
            places[item] = place
    return ratings


def _rating(cell: str, place: str) -> float:
    match = _RATING.fullmatch(cell)
    if match and LOWEST <= (rating := float(match[1].replace(",", "."))) <= HIGHEST:
        return rating
    raise DataError(
        f"{place}: the rating {cell[:20]!r} is not a number from {LOWEST} to {HIGHEST}; "
        "leave the cell empty for no rating"
    )
