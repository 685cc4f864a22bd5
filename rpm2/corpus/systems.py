"""Systems' summaries: a folder of files named by set, or a file with a summary a line."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from rpm2.corpus.names import set_id
from rpm2.corpus.sources import ARCHIVES, SourceFile, printable, read_files
from rpm2.errors import DataError, UsageError
from rpm2.files import MAX_INPUT_BYTES, PathLike, read_text, split_lines

Summaries = PathLike | Mapping[str, str] | Iterable[str]
Systems = PathLike | Sequence[PathLike] | Mapping[str, Summaries]

_NOT_LINES = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".parquet", ".docx", ".pdf", ".gz")
_STREAMED_BYTES = 1 << 20


def read_system(path: PathLike, ids: Sequence[str] | None = None) -> tuple[str, dict[str, str]]:
    """A system's name, and its untouched texts by set.

    With `ids`, the system must have just those sets, and a file's lines are taken in that order.
    Without, lines are numbered from 1.
    """
    if ids is not None:
        return system_name(path), dict(zip(ids, aligned(path, ids, str(path)), strict=True))
    if holds_files(path):
        return system_name(path), _read_folder(path)
    return system_name(path), {str(n): line for n, line in enumerate(read_lines(path), 1)}


def named_systems(systems: Systems) -> dict[str, Summaries]:
    """Each path goes by its last part, or as it was given if another has the same."""
    if isinstance(systems, Mapping):
        return {str(name): summaries for name, summaries in systems.items()}
    paths = [systems] if isinstance(systems, str | os.PathLike) else list(systems)
    names = list(map(system_name, paths))
    named: dict[str, Summaries] = {}
    for name, path in zip(names, paths, strict=True):
        name = name if names.count(name) == 1 else printable(Path(path).as_posix())
        if name in named:
            raise UsageError(f"the system {path} is given twice")
        named[name] = path
    return named


def aligned(
    summaries: Summaries, ids: Sequence[str], name: str, spare: Sequence[str] = ()
) -> list[str]:
    """A text for each id. Anything missing is an error, as is anything over but `spare` ids."""
    if isinstance(summaries, str | os.PathLike):
        name = str(summaries)
        if holds_files(summaries):
            summaries = _read_folder(summaries)
        elif labelled := _labelled(lines := read_lines(summaries), ids, name):
            summaries = labelled
        else:
            return fitted(lines, len(ids), name)
    if not isinstance(summaries, Mapping):
        texts = list(summaries)
        if len(texts) != len(ids):
            raise DataError(f"{name}: {len(texts):,} texts for {len(ids):,} items")
        return texts
    known, by_id = {*ids, *spare}, {}
    for key, text in summaries.items():
        id = key if key in known else set_id(str(key)) or str(key)
        if id in by_id:
            raise DataError(f"{name}: two summaries for {id}")
        by_id[id] = text
    problems = []
    if missing := [id for id in ids if id not in by_id]:
        problems.append(f"no summary for {some(missing)}")
    if unknown := [id for id in by_id if id not in known]:
        problems.append(f"no references for {some(unknown)}")
    if problems:
        raise DataError(f"{name}: {'; '.join(problems)}")
    return [by_id[id] for id in ids]


def _labelled(lines: list[str], ids: Sequence[str], name: str) -> dict[str, str]:
    """The texts of a file in which every line starts with an id, or else nothing."""
    known, texts = set(ids), {}
    for number, line in enumerate(lines, 1):
        label, text = re.split(r"[ :;,]*\s|[:;,]|$", line, maxsplit=1)
        if set_id(label) or (label in known and line.startswith(label + "\t")):
            if label in texts:
                raise DataError(f"{name}:{number}: a second summary for {label}")
            texts[label] = text
        elif line.strip():
            return {}
    return texts


def fitted(lines: list[str], count: int, name: str) -> list[str]:
    """Just `count` lines. Only blank lines at the end may be left over."""
    if len(lines) < count or any(map(str.strip, lines[count:])):
        raise DataError(f"{name}: {len(lines):,} lines, but there are references for {count:,}")
    del lines[count:]
    return lines


def read_lines(path: PathLike) -> list[str]:
    path = Path(path).expanduser()
    if path.suffix.lower() in _NOT_LINES:
        raise DataError(f"{path}: expected plain text with a summary a line, not {path.suffix}")
    lines = _all_lines(path)
    if lines and re.match(r'\[?\s*\{\s*"\w+"\s*:', lines[0]):
        raise DataError(f"{path}:1: expected plain text with a summary a line, not JSON")
    return lines


def _all_lines(path: Path) -> list[str]:
    if path.is_file() and _STREAMED_BYTES < path.stat().st_size <= MAX_INPUT_BYTES:
        # Guessing the encoding of a large file is slow, and holds it in memory three times.
        with suppress(UnicodeDecodeError), path.open(encoding="utf-8-sig") as stream:
            lines = [line.removesuffix("\n") for line in stream]
            if not any("\0" in line for line in lines):
                return lines
    return split_lines(read_text(path))


def holds_files(path: PathLike) -> bool:
    return Path(path).expanduser().is_dir() or str(path).lower().endswith(ARCHIVES)


def system_name(path: PathLike) -> str:
    return printable(Path(os.path.normpath(Path(path).absolute())).name)


def file_id(file: SourceFile) -> str:
    """The set that a file is named after: a known corpus's, or the name up to its first dot."""
    return set_id(file.path.name) or file.path.name.partition(".")[0]


def some(ids: Sequence[str]) -> str:
    return ", ".join(ids[:5]) + (f" and {len(ids) - 5:,} more" if len(ids) > 5 else "")


def _read_folder(path: PathLike) -> dict[str, str]:
    files: dict[str, SourceFile] = {}
    for file in read_files(path):
        if (first := files.setdefault(file_id(file), file)) is not file:
            raise DataError(
                f"{file.place}: a second summary for {file_id(file)}, after {first.name}; "
                "give each system a folder of its own"
            )
    return {id: file.text for id, file in files.items()}
