"""What file names say in RPM2, DUC and MultiLing."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from rpm2.text.language import CODES, NAMES

_RPM2 = re.compile(r"T(\d+)[_-]C([12])(?:[_-](?:(\d+)|(A\d+)))?(?=$|[._-])", re.IGNORECASE)
_DUC = re.compile(r"D(\d{5})T?(?=$|[._-])", re.IGNORECASE)
_DUC_REFERENCE = re.compile(r"D\d{5}\.M\.\d+\.\w\.([A-Z])(?:\.txt)?", re.IGNORECASE)
_MULTILING = re.compile(r"M(\d{3})(?=$|[._-])", re.IGNORECASE)
_MULTILING_DOCUMENT = re.compile(r"(M\d{3})(\d)\.([a-z]+)(?:\.txt)?", re.IGNORECASE)
_MULTILING_REFERENCE = re.compile(r"(M\d{3})\.([A-Z])\.\d+(?:\.txt)?", re.IGNORECASE)

Family = Literal["rpm2", "duc", "multiling"]


@dataclass(frozen=True)
class Name:
    family: Family
    set_id: str
    kind: Literal["document", "reference"]
    item: str  # the document's id, or the annotator
    lang: str | None = None


def set_id(file_name: str) -> str | None:
    """`T01_C1`, `d30001t` or `M000`, from any spelling at the start of a name."""
    if match := _RPM2.match(file_name):
        return f"T{int(match[1]):02}_C{match[2]}"
    if match := _DUC.match(file_name):
        return f"d{match[1]}t"
    if match := _MULTILING.match(file_name):
        return f"M{match[1]}"
    return None


def parse_name(path: PurePosixPath) -> Name | None:
    """The place of a document or reference in a known corpus, or None for any other file."""
    own_set = set_id(path.name) or ""
    if (match := _RPM2.match(path.name)) and match[4]:
        return Name("rpm2", own_set, "reference", match[4].upper())
    if match and match[3]:
        return Name("rpm2", own_set, "document", f"{own_set}_{int(match[3]):02}")
    if match := _DUC_REFERENCE.fullmatch(path.name):
        return Name("duc", own_set, "reference", match[1].upper())
    if _DUC.fullmatch(path.parent.name) and not own_set:
        item = re.sub(r"\.(txt|xml|sgml?)$", "", path.name, flags=re.IGNORECASE)
        return Name("duc", set_id(path.parent.name) or "", "document", item.upper())
    if (match := _MULTILING_DOCUMENT.fullmatch(path.name)) and match[3].lower() in CODES:
        topic = match[1].upper()
        return Name("multiling", topic, "document", topic + match[2], CODES[match[3].lower()])
    if match := _MULTILING_REFERENCE.fullmatch(path.name):
        folders = [CODES.get(part, part) for part in map(str.lower, path.parent.parts)]
        lang = next((folder for folder in reversed(folders) if folder in NAMES), None)
        return Name("multiling", own_set, "reference", match[2].upper(), lang)
    return None
