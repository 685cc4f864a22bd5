"""From lines to a document: unwrap, tell headlines and date lines from prose, cut sentences.

Every format ends here, which is why the editions of a document give the same sentences.
"""

import re
from collections.abc import Iterable
from itertools import pairwise

from rpm2.corpus.dates import is_date_line, parse_date
from rpm2.errors import DataError
from rpm2.files import split_lines
from rpm2.records import Document, Role, Sentence
from rpm2.text.normalize import clean
from rpm2.text.sentences import ends_sentence, split_sentences

MAX_SENTENCE_CHARACTERS = 20_000
Block = tuple[str, Role | None]  # None: the markup does not say
# "LYON (AFP) - " or "KINDU, Congo - " before an agency's first sentence
_AGENCY = re.compile(
    r"(?:[A-ZÀ-Ý][\w.,'’ -]{1,50} ?\((?:A[FP]P?|Reuters|REUTERS|ATS|Belga|Xinhua)\)"
    r"|[A-ZÀ-Ý][A-ZÀ-Ý.'’ -]{2,30}(?:, [A-Z][\w. ]{1,25})?) ?(?:--|[-–—])(?: |$)"
)
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")


def text_blocks(text: str) -> list[Block]:
    """The paragraphs of plain text: its lines, joined again if it is hard-wrapped."""
    lines = [clean(line) for line in split_lines(text)]
    width = _wrap_width(lines)
    paragraphs: list[list[str]] = []
    for number, (before, line) in enumerate(pairwise(["", *lines])):
        if line and before and width and _runs_on(before, line, width, is_first=number == 1):
            paragraphs[-1].append(line)
        elif line:
            paragraphs.append([line])
    blocks = (mend_wrapped_hyphens("\n".join(p)).replace("\n", " ") for p in paragraphs)
    return [
        (b.lstrip("# "), "heading") if _MARKDOWN_HEADING.match(b) else (b, None) for b in blocks
    ]


def mend_wrapped_hyphens(text: str) -> str:
    return re.sub(r"(?<=\w)- ?\r?\n(?=\w)", "-", text) if "\n" in text else text


def build_document(
    id: str,
    place: str,
    blocks: Iterable[Block],
    lang: str,
    *,
    titled: bool | None = None,
    date: str | None = None,
    source: str | None = None,
) -> Document:
    """`titled` says whether the first block is a headline, where the format knows."""
    blocks = [(cleaned, role) for text, role in blocks if (cleaned := clean(text))]
    texts = [text for text, _ in blocks]
    # In text without full stops, their absence does not mark a heading.
    punctuated = 4 * sum(map(ends_sentence, texts)) >= len(texts)
    sentences = []
    for number, (text, role) in enumerate(blocks):
        if role is None and is_date_line(text):
            role = "dateline"
            date = date or (parse_date(text, lang) if number < 4 else None)
        elif number == 0 and (_has_headline(texts, punctuated) if titled is None else titled):
            role = "headline"
        elif agency := _AGENCY.match(text):
            sentences.append(Sentence(agency[0].strip(), "dateline", number))
            text = text[agency.end() :]
        for part in [text] if role in ("headline", "dateline") else split_sentences(text, lang):
            check_length(part, place)
            alone = part == text and punctuated and not ends_sentence(part)
            guess: Role = "heading" if alone and part.count(" ") < 15 else "body"
            sentences.append(Sentence(part, role or guess, number))
    return Document(id, tuple(sentences), date, source)


def check_length(sentence: str, place: str) -> None:
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        raise DataError(
            f"{place}: the sentence {sentence[:30]!r}... has {len(sentence):,} characters; "
            f"the limit is {MAX_SENTENCE_CHARACTERS:,}"
        )


def _has_headline(texts: list[str], punctuated: bool) -> bool:
    if len(texts) < 2 or len(texts[0]) > 200:
        return False
    return is_date_line(texts[1]) or (punctuated and not texts[0].rstrip('"”» ').endswith("."))


def _wrap_width(lines: list[str]) -> int:
    """The column at which the text is wrapped, or 0 if its line ends mean something."""
    lengths = sorted(len(line) for line in lines if line)
    pairs = [(a, b) for a, b in pairwise(lines) if a and b]
    if not pairs or not any(map(ends_sentence, lines)):
        return 0
    width = lengths[len(lengths) * 19 // 20]
    full = [(a, b) for a, b in pairs if len(a) + len(b.split()[0]) >= 0.75 * width]
    broken = [b for a, b in full if not ends_sentence(a)]
    lower = sum(b[0].islower() for b in broken)
    return width if 2 * len(broken) >= len(full) and 4 * lower >= len(broken) > 0 else 0


def _runs_on(before: str, line: str, width: int, is_first: bool) -> bool:
    heading_follows = ends_sentence(before) and len(line) < width / 2 and not ends_sentence(line)
    if heading_follows or _MARKDOWN_HEADING.match(before):
        return False
    reach = len(before) + 1 + len(line.split()[0])
    # A long headline is told from a wrapped line by the room it leaves.
    return line[0].islower() or reach > (width if is_first else 0.8 * width)
