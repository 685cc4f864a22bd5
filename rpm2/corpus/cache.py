"""Prepared corpora, kept under a key that covers all they depend on."""

import hashlib
import logging
from collections.abc import Callable, Sequence

from rpm2.corpus.sources import SourceFile, read_files
from rpm2.corpus.store import Prepared, read_prepared, write_prepared
from rpm2.errors import DataError
from rpm2.files import cache_folder, code_digest, drop_cache_entry, new_cache_entry

log = logging.getLogger(__name__)


def cached(
    name: str, files: Sequence[SourceFile], settings: object, build: Callable[[], Prepared]
) -> Prepared:
    entry = cache_folder("corpora", _key(files, (name, settings)))
    if entry.is_dir():
        try:
            return read_prepared(name, read_files(entry))
        except (DataError, OSError):
            log.info("a cache entry is damaged; preparing %s again", name)
            drop_cache_entry(entry)
    prepared = build()
    try:
        with new_cache_entry(entry) as folder:
            write_prepared(prepared, folder)
    except OSError as error:
        log.warning("not cached in %s: %s", entry.parent, error.strerror)
    return prepared


def _key(files: Sequence[SourceFile], settings: object) -> str:
    layout = [(file.name, len(file.data)) for file in files]
    digest = hashlib.sha256(repr([settings, code_digest("corpus", "text"), layout]).encode())
    for file in files:
        digest.update(file.data)
    return digest.hexdigest()[:32]
