"""Topic sets: the known corpora by their file names, and anyone's documents as one set."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rpm2.corpus import duc
from rpm2.corpus.layout import build_document, check_length, text_blocks
from rpm2.corpus.names import Name
from rpm2.corpus.sources import SourceFile, natural_key
from rpm2.errors import DataError
from rpm2.records import Document, Reference, Split, TopicSet
from rpm2.text.normalize import clean

_HTML = (".html", ".htm", ".xhtml")
_NOT_TEXT = re.compile(
    r"\.(pdf|docx?|odt|rtf|xlsx?|ods|pptx?|epub|mht(ml)?|webarchive|png|jpe?g|gif|webp|svg|ico|mp\d"
    r"|wav|css|js|jsonl?|[ct]sv|parquet|zip|gz|tgz|tar|bz2|xz|py|ipynb|log|aux|tex)"
)
_SPLITS: dict[str, Split] = {"C1": "initial", "C2": "update"}


def read_document(file: SourceFile, id: str, lang: str, titled: bool | None = None) -> Document:
    text = file.text
    if duc.is_duc(file):
        return duc.read_duc(file, id, lang)
    is_html = file.suffix in _HTML or re.match(r"(?i)\W*<(!doctype html|html)", text)
    if is_html or file.suffix == ".xml" or re.match(r"\W*<\?xml", text):
        from rpm2.corpus.markup import read_html, read_xml  # plain text need not pay for lxml

        return (read_html if is_html else read_xml)(file, id, lang, titled)
    return build_document(id, file.place, text_blocks(text), lang, titled=titled)


def read_loose_documents(
    files: Sequence[SourceFile], id: str, lang: str, notes: list[str]
) -> TopicSet:
    documents = []
    for file in files:
        if _NOT_TEXT.fullmatch(file.suffix):
            notes.append(f"{file.name} is left out: only text, HTML and XML documents are read")
        elif (document := read_document(file, file.name, lang)).sentences:
            documents.append(document)
        else:
            notes.append(f"{file.name} is left out: it holds no text")
    if not documents:
        raise DataError(f"{id}: no documents to read" + (f" ({notes[0]})" if notes else ""))
    return TopicSet(id, id, _oldest_first(documents))


def read_named_sets(named: Iterable[tuple[Name, SourceFile]], lang: str) -> tuple[TopicSet, ...]:
    documents: dict[str, list[Document]] = defaultdict(list)
    references: dict[str, list[Reference]] = defaultdict(list)
    for name, file in _one_edition(named):
        if name.kind == "reference":
            references[name.set_id].append(_read_reference(file, name.item, lang))
            continue
        document = read_document(file, name.item, lang, titled=name.family == "rpm2" or None)
        if not document.sentences:
            raise DataError(f"{file.place}: empty document")
        documents[name.set_id].append(document)
    sets = []
    for id in sorted({*documents, *references}, key=natural_key):
        topic, _, cluster = id.partition("_")
        # RPM2's editions must agree, and its text edition has no dates.
        ordered = tuple(documents[id]) if cluster else _oldest_first(documents[id])
        sets.append(TopicSet(id, topic, ordered, tuple(references[id]), _SPLITS.get(cluster)))
    return tuple(sets)


def _read_reference(file: SourceFile, annotator: str, lang: str) -> Reference:
    raw = file.text
    if file.suffix in (".xml", *_HTML):
        raw = read_document(file, annotator, lang, titled=False).text
    text = clean(raw)
    if not text:
        raise DataError(f"{file.place}: empty reference")
    check_length(text, file.place)
    return Reference(annotator, text, raw)


def _one_edition(named: Iterable[tuple[Name, SourceFile]]) -> list[tuple[Name, SourceFile]]:
    """Of the text, XML and HTML editions of an item, the first; exact copies count once."""
    copies: dict[Name, list[SourceFile]] = defaultdict(list)
    for name, file in named:
        copies[name].append(file)
    chosen = []
    for name in sorted(copies, key=lambda name: natural_key(name.item)):
        first, *others = sorted(copies[name], key=lambda f: (f.suffix in _HTML, f.suffix == ".xml"))
        for other in others:
            if other.suffix == first.suffix and clean(other.text) != clean(first.text):
                raise DataError(f"{other.place}: repeats the id of {first.place}, with other text")
        chosen.append((name, first))
    return chosen


def _oldest_first(documents: list[Document]) -> tuple[Document, ...]:
    dated = all(document.date for document in documents)
    return tuple(sorted(documents, key=lambda d: d.date or "") if dated else documents)
