"""Drafts on disk, so that no sentence is translated twice. SQLite lets processes share them."""

import json
import logging
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from rpm2.translation.engine import Draft

log = logging.getLogger(__name__)

_TABLE = "CREATE TABLE IF NOT EXISTS drafts (source TEXT PRIMARY KEY, draft BLOB, checksum INT)"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def read_drafts(path: Path, sentences: Iterable[str]) -> dict[str, Draft]:
    """The stored drafts among `sentences`. A damaged one is simply absent."""
    found: dict[str, Draft] = {}
    query = "SELECT CAST(draft AS BLOB), CAST(checksum AS INT) FROM drafts WHERE source = ?"
    with _surviving_damage(path), closing(_connect(path)) as database:
        database.execute("BEGIN")
        for sentence in sentences:
            for draft, checksum in database.execute(query, (sentence,)):
                if draft and _checksum(sentence, draft) == checksum:
                    found[sentence] = Draft(*json.loads(draft))
    return found


def write_drafts(path: Path, drafts: Mapping[str, Draft]) -> None:
    encoded = {sentence: json.dumps(draft).encode() for sentence, draft in drafts.items()}
    rows = [(sentence, draft, _checksum(sentence, draft)) for sentence, draft in encoded.items()]
    with _surviving_damage(path), closing(_connect(path)) as database, database:
        database.executemany("REPLACE INTO drafts VALUES (?, ?, ?)", rows)


def _checksum(sentence: str, draft: bytes) -> int:
    return zlib.crc32(sentence.encode() + draft)


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=60)
    database.execute("PRAGMA synchronous = OFF")  # what a power cut damages is translated again
    database.execute(_TABLE)
    return database


@contextmanager
def _surviving_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            log.warning("%s: %s; starting a new cache of translations", path, error)
            path.unlink(missing_ok=True)
        else:
            log.warning("%s: %s; going on without the cache of translations", path, error)
