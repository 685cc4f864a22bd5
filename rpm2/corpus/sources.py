"""The files of a file, a folder or an archive, in memory. Nothing is ever unpacked to disk."""

import gzip
import lzma
import os
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from rpm2.errors import DataError
from rpm2.files import PathLike, decode, read_bytes

MAX_BYTES = 256 << 20
MAX_FILES = 200_000
ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
# Left by systems and editors
_LITTER = re.compile(r"\.[^.].*|__MACOSX|thumbs\.db|desktop\.ini|~\$.*|.*~", re.IGNORECASE)
_ABOUT = re.compile(r"(readme|lisez-?moi)([\W_].*)?|(licen[cs]e|copying)(\.\w+)*", re.IGNORECASE)
_Entry = tuple[str, int, Callable[[], bytes]]


@dataclass(frozen=True, slots=True)
class SourceFile:
    name: str  # relative, with forward slashes
    place: str  # for messages
    data: bytes

    @property
    def text(self) -> str:
        return decode(self.data, self.place)

    @property
    def start(self) -> bytes:
        """Enough to recognise markup by. Without its NULs, UTF-16 reads as ASCII."""
        return self.data[:20_000].replace(b"\0", b"")

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()


def natural_key(name: str) -> list[str]:
    """Sorts A2 before A10, whatever the case."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.lower())]


def printable(name: str) -> str:
    """A file name as valid NFC text, the same on every system."""
    return unicodedata.normalize("NFC", decode(os.fsencode(name), name))


def read_files(source: PathLike) -> list[SourceFile]:
    """In natural order, without litter, read-me files and licences."""
    path = Path(source).expanduser()
    name = path.name.lower()
    if not path.exists():
        raise DataError(f"{path}: no such file or folder")
    if path.is_dir():
        return _collect(path, _walk(path))
    try:
        if name.endswith(".zip"):
            return _collect(path, _zip_entries(path))
        if name.endswith(ARCHIVES):
            return _collect(path, _tar_entries(path))
        with gzip.open(path) if name.endswith(".gz") else path.open("rb") as stream:
            return [read_stream(stream, printable(str(path)))]
    except (
        EOFError, tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error,
        lzma.LZMAError, RuntimeError,
    ) as error:  # fmt: skip
        reason = str(error).partition("\n")[0].rstrip(":")
        raise DataError(f"{path}: cut, damaged or locked archive ({reason})") from error


def read_stream(stream: BinaryIO | gzip.GzipFile, place: str) -> SourceFile:
    # In pieces, because `read` would set the whole limit aside at once.
    pieces = list(islice(iter(partial(stream.read, 1 << 20), b""), (MAX_BYTES >> 20) + 1))
    _check_size(Path(place), sum(map(len, pieces)), 1)
    return SourceFile(Path(place).name.removesuffix(".gz"), place, b"".join(pieces))


def _collect(root: Path, entries: Iterator[_Entry]) -> list[SourceFile]:
    files, total = [], 0
    for count, (raw_name, size, read) in enumerate(entries, 1):
        path = PurePosixPath(printable(raw_name).replace("\\", "/"))
        if ".." in path.parts or path.is_absolute():
            raise DataError(f"{root}: the path {path} leaves the archive")
        total += size
        _check_size(root, total, count)
        if not (any(map(_LITTER.fullmatch, path.parts)) or _ABOUT.fullmatch(path.name)):
            files.append(SourceFile(str(path), f"{printable(str(root))}/{path}", read()))
    assets = _asset_folders(file.name for file in files)
    files = [f for f in files if not (assets and assets & set(map(str, f.path.parents)))]
    return sorted(files, key=lambda file: (natural_key(file.name), file.name))


def _asset_folders(names: Iterable[str]) -> set[str]:
    """Where browsers put the pictures and frames of these saved pages."""
    pages = [name.rpartition(".")[0] for name in names if name.lower().endswith((".html", ".htm"))]
    return {page + end for page in pages for end in ("_files", "_fichiers", "-files")}


def _check_size(root: Path, size: int, count: int) -> None:
    if size > MAX_BYTES or count > MAX_FILES:
        raise DataError(f"{root}: over the limit of {MAX_BYTES >> 20} MiB or {MAX_FILES:,} files")


def _walk(root: Path) -> Iterator[_Entry]:
    def fail(error: OSError) -> None:
        raise DataError(f"{error.filename}: {error.strerror}")

    for folder, folders, names in os.walk(root, onerror=fail, followlinks=True):
        real, assets = Path(folder).resolve(), _asset_folders(names)
        # A link to a folder above would loop.
        folders[:] = [
            name
            for name in folders
            if not (_LITTER.fullmatch(name) or name in assets)
            and not (real.is_relative_to((real / name).resolve()))
        ]
        inside = Path(folder).relative_to(root).as_posix()
        for name in names:
            if not _LITTER.fullmatch(name):
                path = Path(folder, name)
                yield f"{inside}/{name}", path.stat().st_size, partial(read_bytes, path)


def _zip_entries(path: Path) -> Iterator[_Entry]:
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            if not info.is_dir():
                yield info.filename, info.file_size, partial(archive.read, info)


def _tar_entries(path: Path) -> Iterator[_Entry]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() or member.islnk():
                stream = archive.extractfile(member)
                assert stream
                yield member.name, member.size, stream.read
        # tarfile stops quietly at a cut header. Reading on also verifies gzip's checksum.
        assert archive.fileobj
        padding = archive.fileobj.read(1 << 20)
        if not padding or padding.strip(b"\0"):
            raise EOFError("no end mark")
