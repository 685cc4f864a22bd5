"""The documents that the rows of `reading-labels.tsv.gz` name.

A row's `documents` are OrangeSum's ids, RPM2's file names, or `newstest2009:25` for the WMT article
that starts on that line. Its `form` says what is read of an OrangeSum article:

    whole    its title, date and abstract too, as it was published;
    titled   its title and date;
    undated  its title;
    body     nothing more.
"""

import json
from functools import cache
from itertools import pairwise

import rpm2
from rpm2.corpus.plain import document_from_text
from rpm2.text.sentences import ends_sentence

WMT_FILES = ("wmt/newstest2008.fr", "wmt/newstest2009.fr", "wmt/newstest2010.fr", "news-lm/news.fr")


class Library:
    def __init__(self, data):
        tables = [data / "orangesum" / f"{part}.jsonl" for part in ("train-6000", "valid")]
        lines = [line for table in tables for line in table.read_bytes().splitlines()]
        self.articles = {row["id"]: row for row in map(json.loads, lines)}
        rpm2_sets = rpm2.read_corpus(data / "rpm2").sets
        self.others = {document.id: document for own in rpm2_sets for document in own.documents}
        for name in WMT_FILES:
            self.others |= _wmt_articles(data / name)
        self.document = cache(self._document)

    def documents(self, ids, form):
        return [self.document(id, form) for id in ids]

    def _document(self, id, form):
        if id in self.others:
            return self.others[id]
        row = self.articles[id]
        return document_from_text(
            id,
            f"{row['heading']}\n{row['article']}" if form == "whole" else row["article"],
            "fr",
            title=None if form == "body" else row["title"],
            date=row["date"] if form in ("whole", "titled") else None,
        )


def _wmt_articles(path):
    """The files mark no article, but a line with no final stop is a headline or a sub-heading."""
    lines = path.read_text("utf-8").splitlines()
    starts = [number for number, line in enumerate(lines) if not ends_sentence(line)]
    articles = {}
    for start, end in pairwise([*starts, len(lines)]):
        id = f"{path.stem}:{start + 1}"
        if end - start > 1:
            text = "\n".join(lines[start + 1 : end])
            articles[id] = document_from_text(id, text, "fr", title=lines[start])
    return articles
