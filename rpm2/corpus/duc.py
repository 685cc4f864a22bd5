"""DUC's newswire SGML. It is not XML: ampersands are bare and entities are upper case."""

import re

from rpm2.corpus.dates import parse_date
from rpm2.corpus.layout import Block, build_document, mend_wrapped_hyphens
from rpm2.corpus.sources import SourceFile
from rpm2.errors import DataError
from rpm2.records import Document
from rpm2.text.normalize import clean

_DOCNO = re.compile(r"([A-Z]{3})(?:_[A-Z]{3}_)?(\d{8})")
_PARAGRAPH_BREAK = re.compile(r"</?P>|\n\s*\n|\n(?=\t| {3})", re.IGNORECASE)
_CLEANING = [
    (r"``|''", '"'),
    (r"`", "'"),
    (r"(?<!\S)_(?!\S)", "-"),
    (r"&MD;", "-"),
    (r"&[A-Z]{2,4};|</?[A-Za-z]\w*>", ""),  # typesetting codes
    (r"\((?:STORY CAN END|OPTIONAL|BEGIN OPTIONAL|END OPTIONAL)[A-Z .,]*\)", ""),
]


def is_duc(file: SourceFile) -> bool:
    return bool(re.match(rb"(?i)\W*<DOC>\s*<DOCNO>", file.start))


def read_duc(file: SourceFile, id: str, lang: str) -> Document:
    text = file.text
    bodies = _elements("TEXT", re.sub(r"(?is)<ANNOTATION>.*?</ANNOTATION>", " ", text))
    if not bodies:
        raise DataError(f"{file.place}: no <TEXT>...</TEXT>; is the file cut?")
    title = _tidy(" ".join(_elements("HEADLINE", text)))
    blocks: list[Block] = [(title, "headline")]
    blocks += [(_tidy(part), None) for body in bodies for part in _PARAGRAPH_BREAK.split(body)]
    number = _DOCNO.search(" ".join([*_elements("DOCNO", text), id]))
    source, date = (number[1], parse_date(number[2], lang)) if number else (None, None)
    return build_document(
        id, file.place, blocks, lang, titled=bool(title), date=date, source=source
    )


def _elements(tag: str, text: str) -> list[str]:
    return re.findall(rf"(?is)<{tag}>(.*?)</{tag}>", text)


def _tidy(text: str) -> str:
    text = clean(mend_wrapped_hyphens(text))
    for pattern, replacement in _CLEANING:
        text = re.sub(pattern, replacement, text)
    return text.strip()
