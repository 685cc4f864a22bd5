"""Prepared corpora, kept under a key that covers all they depend on."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from rpm2.corpus.sources import SourceFile, read_files
from rpm2.corpus.store import Prepared, read_prepared, write_prepared
from rpm2.errors import DataError
from rpm2.files import cache_folder, drop_cache_entry, new_cache_entry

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
    """The input, the settings, the code that reads and tokenises, and spaCy's version."""
    package, spacy = Path(__file__).parents[1], find_spec("spacy")
    assert spacy and spacy.origin
    code = sorted(path for part in ("", "corpus", "text") for path in (package / part).glob("*.py"))
    code.append(Path(spacy.origin).with_name("about.py"))
    digest = hashlib.sha256(repr([settings, [(f.name, len(f.data)) for f in files]]).encode())
    for data in [*(file.data for file in files), *map(Path.read_bytes, code)]:
        digest.update(data)
    return digest.hexdigest()[:32]
