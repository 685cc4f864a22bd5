"""Reading text, writing atomically, and where the cache lives."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import ftfy
import platformdirs

from rpm2.errors import DataError, UsageError

PathLike = str | os.PathLike[str]
MAX_INPUT_BYTES = 1 << 30


def cache_folder(*parts: str) -> Path:
    root = os.environ.get("RPM2_CACHE") or platformdirs.user_cache_dir("rpm2")
    return Path(root, *parts).expanduser()


@cache
def code_digest(*packages: str) -> str:
    """For cache keys: it changes with the source of rpm2's `packages` and with spaCy's version."""
    spacy = find_spec("spacy")
    assert spacy and spacy.origin
    here = Path(__file__).parent
    code = sorted(path for package in ("", *packages) for path in (here / package).glob("*.py"))
    code.append(Path(spacy.origin).with_name("about.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, code))).hexdigest()


def decode(data: bytes, name: str) -> str:
    """The text of a file, untouched: line ends and a UTF-8 byte order mark stay."""
    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeDecodeError as error:
        raise DataError(f"{name}: cut or damaged text ({error.reason})") from error
    if "\0" in text:
        raise DataError(f"{name}: not a text file (it holds NUL bytes); save it as UTF-8")
    # One stray byte, as where a file is cut, makes all of a UTF-8 text read as Windows-1252.
    return text if encoding.startswith("utf") else ftfy.fix_encoding(text)


def read_bytes(path: PathLike) -> bytes:
    try:
        if Path(path).stat().st_size > MAX_INPUT_BYTES:
            raise DataError(f"{path}: larger than the limit of {MAX_INPUT_BYTES >> 20} MiB")
        return Path(path).read_bytes()
    except OSError as error:
        raise DataError(f"{path}: {error.strerror}") from error


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path), str(path))


def split_lines(text: str) -> list[str]:
    """Cut at LF, CRLF and CR only. `str.splitlines` also cuts at U+2028, which shifts alignment."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


@contextmanager
def _staging(parent: Path) -> Iterator[Path]:
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".rpm2-", dir=parent) as name:
        yield Path(name)


def write_files(folder: PathLike, contents: Mapping[str, str | bytes]) -> list[Path]:
    """Write all the files before any takes its name. Nothing else in `folder` is touched."""
    if Path(folder).exists() and not Path(folder).is_dir():
        raise UsageError(f"{folder}: is a file, and a folder is needed")
    targets = [Path(folder, name) for name in contents]
    with _staging(Path(folder)) as staging:
        for index, content in enumerate(contents.values()):
            data = content.encode() if isinstance(content, str) else content
            try:
                (staging / str(index)).write_bytes(data)
            except OSError as error:  # a full disk names no file
                raise OSError(error.errno, error.strerror, str(targets[index])) from error
        for index, target in enumerate(targets):
            target.parent.mkdir(parents=True, exist_ok=True)
            (staging / str(index)).replace(target)
    return targets


def write_file(path: PathLike, text: str) -> Path:
    """A link stays a link, and a pipe or a device is written to, never replaced."""
    path = Path(path)
    if path.exists() and not path.is_file():
        path.write_bytes(text.encode())
    else:
        real = path.resolve()
        write_files(real.parent, {real.name: text})
    return path


def protect(inputs: object, targets: Iterable[PathLike], whole: bool = False) -> None:
    """Refuse to write over `inputs`: a path or a list, where anything else is passed over.

    With `whole`, every file of an input folder counts, so no new one may be put there.
    """
    given = inputs if isinstance(inputs, list | tuple) else [inputs]
    paths = [p for p in given if isinstance(p, str | os.PathLike) and p not in ("sample", "rpm2")]
    roots = {Path(path).expanduser().resolve() for path in paths}
    for target in map(Path, targets):
        real = target.resolve()
        if (whole or real.is_file()) and not roots.isdisjoint([real, *real.parents]):
            raise UsageError(f"{target} would be among the input's files; write somewhere else")


@contextmanager
def new_cache_entry(target: Path) -> Iterator[Path]:
    """Yield an empty folder that becomes `target` in one step when the block ends well.

    Entries are named by what they hold, so if another process got there first, its copy stays.
    """
    with _staging(target.parent) as staging:
        folder = staging / "entry"
        folder.mkdir()
        yield folder
        try:
            folder.rename(target)
        except OSError:
            if not target.is_dir():
                raise


def drop_cache_entry(target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
