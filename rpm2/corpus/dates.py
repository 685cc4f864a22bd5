"""Dates as French and English news write them."""

import datetime
import re

from rpm2.text.normalize import fold

_MONTHS = (
    "janvier january janv jan", "février fevrier february févr feb", "mars march mar",
    "avril april avr apr", "mai may", "juin june jun", "juillet july juil jul",
    "août aout august aug", "septembre september sept sep", "octobre october oct",
    "novembre november nov", "décembre decembre december déc dec",
)  # fmt: skip
_MONTH = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_DAY, _YEAR = r"(?P<day>\d\d?)(?:er|st|nd|rd|th)?", r"(?P<year>[12]\d{3})"
_NAME = rf"(?P<month>{'|'.join(_MONTH)})\.?"
_ISO = re.compile(rf"\b{_YEAR}([-/]?)(?P<month>\d\d)\2(?P<day>\d\d)(?!\d)")
_SPELLED = [re.compile(rf"\b{form},? ?{_YEAR}") for form in (f"{_DAY} {_NAME}", f"{_NAME} {_DAY}")]
_DAY_FIRST = re.compile(rf"\b{_DAY}[/.-](?P<month>\d\d?)[/.-]{_YEAR}")
_AROUND_A_DATE = re.compile(
    r"\b(?:(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|le|à|on|at|publié|modifié|mis|jour|published|updated|date|h|am|pm)\b|\d+h?|\W"
)


def parse_date(text: str, lang: str) -> str | None:
    """The first date in `text`, in ISO form. 01/02/2024 is ambiguous in English, so gives None."""
    text = fold(text)
    for pattern in [_ISO, *_SPELLED, *([_DAY_FIRST] if lang != "en" else [])]:
        if match := pattern.search(text):
            month = _MONTH.get(match["month"]) or int(match["month"])
            try:
                return datetime.date(int(match["year"]), month, int(match["day"])).isoformat()
            except ValueError:
                continue
    return None


def is_date_line(text: str) -> bool:
    """Whether the line holds a date, perhaps with its weekday and time, and nothing else."""
    if len(text) > 100 or not re.search(r"\d{4}", text):
        return False
    rest = text = fold(text)
    for pattern in [_ISO, *_SPELLED, _DAY_FIRST]:
        rest = pattern.sub(" ", rest)
    return rest != text and not _AROUND_A_DATE.sub("", rest)
