"""Fetch, load and prepare corpora."""

import logging
from dataclasses import replace
from pathlib import Path

from rpm2 import download
from rpm2.corpus.cache import cached
from rpm2.corpus.read import (
    SAMPLE,
    Columns,
    Part,
    compression_files,
    open_source,
    parse_source,
    report_notes,
)
from rpm2.corpus.store import Prepared, read_prepared, write_prepared
from rpm2.corpus.systems import Systems, aligned, named_systems
from rpm2.corpus.tabulate import BLANKS, tabulate, with_systems
from rpm2.errors import DataError, MissingResourceError
from rpm2.files import PathLike
from rpm2.result import Result, Table, signature
from rpm2.text.language import check_language, language_code
from rpm2.text.normalize import clean
from rpm2.text.pipelines import find_pipeline
from rpm2.text.tagging import Tagger, find_tagger

log = logging.getLogger(__name__)

CorpusLike = PathLike | Prepared
TAGGED_SAMPLE = SAMPLE.with_name("sample-tagged")
NO_TAGS = "no parts of speech: "
CITATION = (
    "Claude de Loupy, Marie Guégan, Christelle Ayache, Somara Seng and Juan-Manuel Torres-Moreno. "
    "2010. A French Human Reference Corpus for Multi-Document Summarization and Sentence "
    "Compression. In Proceedings of LREC 2010."
)


def fetch() -> Result:
    """Download and verify the RPM2 summarization corpus and the French spaCy model."""
    rows = [
        {"resource": "rpm2", "path": str(download.RPM2_ARCHIVE.fetch())},
        {"resource": "tagger", "path": str(find_pipeline().folder)},
    ]
    notes = [
        "The RPM2 corpus is under the GNU General Public License, version 3 or later, and the "
        "tagger under the LGPL-LR.",
        f"Please cite: {CITATION}",
    ]
    sha256 = download.RPM2_ARCHIVE.sha256
    return Result("Ready to use", signature(sha256=sha256), {"files": Table("Files", rows)}, notes)


def load(
    corpus: CorpusLike = "sample",
    *,
    lang: str | None = None,
    tokenized: bool = False,
    tagger: str | None = None,
    columns: Columns = None,
    systems: Systems = (),
    part: Part | None = None,
) -> Prepared:
    """A corpus's six tables, prepared on first use and cached.

    `systems` are compressors' outputs, a sentence a line, to add as further annotators.
    """
    if not isinstance(corpus, Prepared):
        corpus = _load(corpus, lang and language_code(lang), tokenized, tagger, columns, part)
        report_notes(corpus.meta.name, corpus.meta.notes)
    if (part == "compressions" or systems) and not corpus.meta.annotators:
        raise DataError(
            f"{corpus.meta.name}: holds documents and summaries, but no sentence compressions "
            "(RPM2's compression corpus is a separate release); try `rpm2 stats summaries`"
        )
    if part == "sets" and not corpus.has_sets:
        raise DataError(f"{corpus.meta.name}: holds compressions; try `rpm2 stats compression`")
    return with_systems(corpus, _read_systems(systems, corpus)) if systems else corpus


def prepare(
    corpus: CorpusLike,
    output: PathLike,
    *,
    lang: str | None = None,
    tokenized: bool = False,
    tagger: str | None = None,
    columns: Columns = None,
) -> Result:
    """Check a corpus and write its Parquet tables into the folder `output`."""
    prepared = load(corpus, lang=lang, tokenized=tokenized, tagger=tagger, columns=columns)
    write_prepared(prepared, output)
    rows = [
        {"file": str(Path(output, f"{n}.parquet")), "rows": len(t)}
        for n, t in prepared.tables.items()
    ]
    notes = list(prepared.meta.notes)
    if rewrites := sum(bool(added) for (added,) in prepared.rows("compressions", "added")):
        notes.append(f"{rewrites} compressions are not pure deletions: see the column `added`.")
    tables = {"files": Table("Tables written", rows)}
    return Result(f"Prepared: {prepared.meta.name}", corpus_signature(prepared), tables, notes)


def corpus_signature(prepared: Prepared, **settings: object) -> str:
    meta = prepared.meta
    return signature(
        corpus=f"{meta.name}#{meta.digest[:8]}",
        lang=meta.lang,
        tok=meta.tokenizer,
        tagger=meta.tagger or "none",
        **settings,
    )


def _load(
    corpus: PathLike,
    lang: str | None,
    tokenized: bool,
    tagger_name: str | None,
    columns: Columns,
    part: Part | None,
) -> Prepared:
    plain = lang in (None, "fr") and not (tokenized or tagger_name or columns)
    if plain and isinstance(corpus, str) and corpus == "sample":
        corpus = TAGGED_SAMPLE
    source = open_source(corpus)
    records = None
    if source.is_prepared:
        stored = read_prepared(source.name, source.files)
        was_tokenized = stored.meta.tokenizer == BLANKS
        if lang in (None, stored.meta.lang) and tokenized <= was_tokenized and not tagger_name:
            return stored
        lang, tokenized = lang or stored.meta.lang, tokenized or was_tokenized
        records = replace(stored.records(), lang=lang, notes=())
    lang = lang or source.default_lang
    tagger, no_tags = _choose_tagger(tagger_name, lang)

    def build() -> Prepared:
        parsed = records or parse_source(source, lang, columns, part)
        texts = [s.text for s in parsed.compressed[:500]]
        texts += [document.text for s in parsed.sets[:10] for document in s.documents[:10]]
        try:
            check_language(texts, lang, parsed.name)
        except DataError as error:
            if not tokenized:  # the tokens would be wrong, not only the tags
                raise
            note = NO_TAGS + str(error).removeprefix(f"{parsed.name}: ")
            return tabulate(replace(parsed, notes=(*parsed.notes, note)), tokenized, None)
        return tabulate(replace(parsed, notes=(*parsed.notes, *no_tags)), tokenized, tagger)

    compressions = bool(compression_files(source, columns, part))
    settings = lang, tokenized, columns, compressions, tagger and tagger.fingerprint, no_tags
    return cached(source.name, source.files, settings, build)


def _choose_tagger(name: str | None, lang: str) -> tuple[Tagger | None, list[str]]:
    """A tagger that was asked for must exist. Without the default one, the rest goes on."""
    try:
        return (None if name == "none" else find_tagger(name, lang)), []
    except MissingResourceError as error:
        if name:
            raise
        return None, [f"{NO_TAGS}{error}"]


def _read_systems(systems: Systems, prepared: Prepared) -> dict[str, list[str]]:
    ids = [id for kind, id in prepared.rows("sentences", "kind", "parent") if kind == "compression"]
    return {
        name: list(map(clean, aligned(output, ids, name)))
        for name, output in named_systems(systems).items()
    }
