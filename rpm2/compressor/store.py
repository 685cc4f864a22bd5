"""Each sentence's choices, worked out once and kept in SQLite."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from rpm2.compressor.choices import Choices, Step, choices
from rpm2.errors import UsageError
from rpm2.files import cache_folder
from rpm2.progress import track
from rpm2.text.pipelines import Pipeline, find_pipeline

logger = logging.getLogger(__name__)
MAX_CHARACTERS = 1500


def french_pipeline(tagger: str | None) -> Pipeline:
    if tagger in ("none", "treetagger"):
        raise UsageError(f"compression needs a spaCy dependency parser, not --tagger {tagger}")
    pipeline = find_pipeline(tagger)
    if pipeline.lang != "fr":
        raise UsageError(f"{pipeline.name} is not French, and compression is for French only")
    return pipeline


def all_choices(sentences: Sequence[str], tagger: str | None) -> list[Choices]:
    """The choices for each clean sentence. Empty and overlong ones have none, and no tokens."""
    path = cache_folder("compressor", _recipe(french_pipeline(tagger)) + ".sqlite")
    wanted = [text for text in dict.fromkeys(sentences) if 0 < len(text) <= MAX_CHARACTERS]
    known = _read(path, wanted)
    if missing := [text for text in wanted if text not in known]:
        from rpm2.compressor.parsing import parse_all  # spaCy takes seconds to import

        parses = track(parse_all(missing, tagger), "parsing", len(missing), "sentence")
        fresh = dict(zip(missing, map(choices, parses), strict=True))
        _write(path, fresh)
        known |= fresh
    return [known.get(text) or Choices(0, [], []) for text in sentences]


def _recipe(pipeline: Pipeline) -> str:
    """A digest of all that the choices depend on: the model, spaCy, and the code itself."""
    package = Path(__file__).parent
    sources = sorted([*package.glob("*.py"), *package.with_name("text").glob("*.py")])
    parts = [pipeline.fingerprint.encode(), version("spacy").encode()]
    return hashlib.sha256(b"\0".join(parts + [p.read_bytes() for p in sources])).hexdigest()[:24]


def _connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=60)
    database.execute("CREATE TABLE IF NOT EXISTS choices_v1 (sentence TEXT PRIMARY KEY, json TEXT)")
    return database


def _read(path: Path, sentences: Sequence[str]) -> dict[str, Choices]:
    known = {}
    try:
        with closing(_connect(path)) as database:
            query = "SELECT * FROM choices_v1 WHERE sentence IN (SELECT value FROM json_each(?))"
            for text, stored in database.execute(query, [json.dumps(sentences)]):
                tokens, steps, variants = json.loads(stored)
                known[text] = Choices(tokens, [Step(*step) for step in steps], variants)
    except (sqlite3.Error, OSError, ValueError) as error:
        logger.warning("cannot read the cache %s (%s); parsing again", path, error)
    return known


def _write(path: Path, fresh: dict[str, Choices]) -> None:
    rows = [(text, json.dumps(found, ensure_ascii=False)) for text, found in fresh.items()]
    try:
        with closing(_connect(path)) as database, database:
            database.executemany("INSERT OR REPLACE INTO choices_v1 VALUES (?, ?)", rows)
    except (sqlite3.Error, OSError) as error:
        logger.warning("cannot write the cache %s (%s); delete it if it is damaged", path, error)
