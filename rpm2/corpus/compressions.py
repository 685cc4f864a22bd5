"""Compression corpora: tell the layout, read line-aligned files and markup, merge the versions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rpm2.corpus import spreadsheet
from rpm2.corpus.compression_table import ORIGINAL, Version, find_named, find_role, read_table
from rpm2.corpus.layout import check_length
from rpm2.corpus.sources import SourceFile
from rpm2.errors import DataError
from rpm2.files import split_lines
from rpm2.records import CompressedSentence
from rpm2.text.normalize import clean, fold

MAX_ANNOTATORS = 200
_TAG = re.compile(r"<(/?)(original|compressed)\b([^<>]*)>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
Compressions = tuple[tuple[str, ...], tuple[CompressedSentence, ...]]


def looks_like_compressions(files: Sequence[SourceFile]) -> bool:
    tables = any(file.suffix in spreadsheet.SUFFIXES for file in files)
    aligned = len(files) > 1 and find_role(_distinct_names(files), ORIGINAL) is not None
    return tables or aligned or any(map(_is_markup, files))


def read_compressions(
    files: Sequence[SourceFile], name: str, columns: Sequence[str], notes: list[str]
) -> Compressions:
    """The annotators' names and the sentences."""
    tables = [file for file in files if file.suffix in spreadsheet.SUFFIXES]
    if marked := [file for file in files if _is_markup(file)]:
        notes += [f"{file.name} is left out" for file in files if not _is_markup(file)]
        return _merge(_read_markup(marked), name)
    if len(tables) == 1 or len(files) == 1:
        table = (tables or files)[0]
        notes += [f"{file.name} is left out" for file in files if file is not table]
        return _merge(read_table(table, columns, notes), name)
    names = _distinct_names(files)
    if columns and not tables:
        known = [*names, *(file.name for file in files), *(file.path.stem for file in files)]
        order = [find_named(known, column, name)[0] % len(files) for column in columns]
    else:
        order = [] if (found := find_role(names, ORIGINAL)) is None else [found]
    if tables or not order:
        raise DataError(
            f"{name}: found {_describe(files)}. Accepted as a compression corpus: one table (TSV, "
            "CSV, XLSX, JSON Lines, Parquet); line-aligned files, one of them named 'original' or "
            "first in --columns; or files of <original> and <compressed> elements"
        )
    others = order[1:] or [i for i in range(len(files)) if i != order[0]]
    return _merge(_read_aligned(files[order[0]], [(names[i], files[i]) for i in others]), name)


def _aligned_lines(file: SourceFile, count: int, other: str) -> list[str]:
    """The file's clean lines, which must be as many as the `count` of `other`."""
    lines = [clean(line) for line in split_lines(file.text)]
    if len(lines) < count or any(lines[count:]):
        raise DataError(f"{file.place}: {len(lines)} lines, but {other} has {count}")
    return lines[:count]


def _describe(files: Sequence[SourceFile]) -> str:
    names = ", ".join(file.name for file in files[:5]) + (", ..." if len(files) > 5 else "")
    return f"{len(files)} files ({names})" if files else "no files"


def _distinct_names(files: Sequence[SourceFile]) -> list[str]:
    """What tells the files apart: `orig` and `marie` from corpus.orig.txt and corpus.marie.txt."""
    parts = [re.split(r"[/._]", re.sub(r"(?i)\.txt$", "", file.name)) for file in files]
    shared = set.intersection(*map(set, parts)) if parts else set()
    return ["_".join([part for part in own if part not in shared] or own) for own in parts]


def _read_aligned(originals: SourceFile, others: list[tuple[str, SourceFile]]) -> Iterator[Version]:
    sentences = [clean(line) for line in split_lines(originals.text.rstrip())]
    columns = [_aligned_lines(file, len(sentences), originals.place) for _, file in others]
    for line, (sentence, *versions) in enumerate(zip(sentences, *columns, strict=True), 1):
        if sentence or any(versions):
            for (name, _), text in zip(others, versions, strict=True):
                yield Version(None, sentence, name, text or None, f"{originals.place}:{line}")


def _is_markup(file: SourceFile) -> bool:
    return b"<original" in file.start.lower() and file.suffix not in spreadsheet.SUFFIXES


def _read_markup(files: Sequence[SourceFile]) -> Iterator[Version]:
    """An annotator is named by an attribute, a folder or a file, or else numbered in order."""
    contents = [list(_marked_sentences(file)) for file in files]
    folders = {file.path.parent for file in files}
    firsts = {versions[0].original for versions in contents if versions}
    file_each = len(folders) == 1 and len(files) > 1 == len(firsts)
    # Where each file counts its ids from 1, the file's name completes them.
    ids = Counter(
        (file.path.parent, id)
        for file, versions in zip(files, contents, strict=True)
        for id in {version.id for version in versions if version.id}
    )
    local_ids = not file_each and max(ids.values(), default=0) > 1
    for file, stem, versions in zip(files, _distinct_names(files), contents, strict=True):
        owner = file.path.parent.name if len(folders) > 1 else stem if file_each else None
        alone = all(version.annotator == "A1" for version in versions)
        for version in versions:
            id = f"{file.path.stem}:{version.id}" if local_ids else version.id
            yield version._replace(id=id, annotator=owner if owner and alone else version.annotator)


def _marked_sentences(file: SourceFile) -> Iterator[Version]:
    """Read by pattern and not by lxml: the usual files have unquoted ids and bare ampersands."""
    text = "\n".join(split_lines(file.text))
    tags = _TAG.finditer(re.sub(r"<(compressed\b[^<>]*)/>", r"<\1></compressed>", text))
    sentence: Version | None = None
    line, offset, count = 1, 0, 0
    for opening, closing in zip_longest(tags, tags):
        source = opening.string
        line, offset = line + source.count("\n", offset, opening.start()), opening.start()
        place, tag = f"{file.place}:{line}", opening[2].lower()
        if opening[1] or not closing or (closing[1], closing[2].lower()) != ("/", tag):
            raise DataError(f"{place}: <{tag}> is not opened and closed in turn")
        attributes = {m[0].lower(): "".join(m[1:]) for m in _ATTRIBUTE.findall(opening[3])}
        content = clean(re.sub(r"<!\[CDATA\[|]]>", "", source[opening.end() : closing.start()]))
        if tag == "original":
            if sentence and not count:
                yield sentence
            sentence, count = Version(attributes.get("id"), content, "A1", None, place), 0
            continue
        if not sentence or attributes.get("id", sentence.id) != sentence.id is not None:
            raise DataError(f"{place}: <compressed> does not follow its <original>")
        count += 1
        annotator = attributes.get("annotator", f"A{count}")
        yield sentence._replace(annotator=annotator, compression=content or None)
    if sentence and not count:
        yield sentence


def _merge(versions: Iterable[Version], name: str) -> Compressions:
    """Versions of one sentence share its id or, without ids, its text and occurrence."""
    annotators: dict[str, str] = {}
    sentences: dict[object, tuple[Version, dict[str, str | None]]] = {}
    occurrences: Counter[tuple[str, str]] = Counter()
    for version in versions:
        id, original, spelling, compression, place = version
        annotator = annotators.setdefault(spelling.casefold(), spelling)
        if not original:
            raise DataError(f"{place}: the original sentence is empty")
        if len(annotators) > MAX_ANNOTATORS:
            raise DataError(f"{place}: over the limit of {MAX_ANNOTATORS} annotators")
        check_length(max(original, compression or "", key=len), place)
        occurrences[original, annotator] += 1
        key = id or (original, occurrences[original, annotator])
        first, texts = sentences.setdefault(key, (version, {}))
        if annotator in texts or (
            first.original != original and fold(first.original) != fold(original)
        ):
            raise DataError(f"{place}: the id {id!r} is already used at {first.place}")
        texts[annotator] = compression
    if not any(any(texts.values()) for _, texts in sentences.values()):
        raise DataError(f"{name}: no compressions found")
    names = tuple(annotators.values())
    return names, tuple(
        CompressedSentence(v.id or str(n), v.original, tuple(map(texts.get, names)), v.place)
        for n, (v, texts) in enumerate(sentences.values(), 1)
    )
