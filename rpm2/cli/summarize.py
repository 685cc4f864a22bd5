"""`rpm2 summarize` and `rpm2 compare`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import rpm2
from rpm2.cli import common
from rpm2.cli.common import Format, show
from rpm2.errors import UsageError
from rpm2.result import Result

app = typer.Typer()


def _option(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


Words = Annotated[int | None, _option("Limit in words: the corpus's own, or 100.", metavar="N")]
Chars = Annotated[int | None, _option("Limit in characters.", metavar="N")]


@app.command()
def summarize(
    corpus: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CORPUS]...", help="A corpus, documents, or - for standard input."),
    ] = None,
    output: Annotated[
        Path | None, _option("Write DIR/<set id>.txt.", "--output", "-o", metavar="DIR")
    ] = None,
    method: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="coverage, graph, graph-sum, lexrank, mmr, lead, oracle."
        ),
    ] = "coverage",
    words: Words = None,
    chars: Chars = None,
    compress: Annotated[
        bool | None, _option("Let coverage shorten sentences too.", "--compress")
    ] = None,
    tagger: Annotated[
        str | None, _option("The French spaCy pipeline that --compress uses.")
    ] = None,
    lang: common.LangOption = None,
    sets: Annotated[
        list[str] | None, _option("Only this set (repeatable).", "--set", metavar="ID")
    ] = None,
    known: Annotated[
        list[str] | None, _option("Documents already read: prefer what is new.", metavar="DOCS")
    ] = None,
    update: Annotated[float | None, _option("How strongly to prefer it; 0 is not at all.")] = None,
    to: Annotated[str | None, _option("Language of the summary.", metavar="LANG")] = None,
    translator: Annotated[
        str | None,
        _option("A Hugging Face name, a model's folder, or a table.", metavar="MODEL"),
    ] = None,
    quality: Annotated[
        str | None, _option("confidence (the default), none, or a trained model's folder.")
    ] = None,
    count_source: Annotated[
        bool, _option("The limit counts the source text, as in the paper.", "--count-source")
    ] = False,
    exhaustive: Annotated[bool, _option("Translate every sentence.", "--exhaustive")] = False,
    show_source: Annotated[
        bool, _option("Print each source sentence under its translation.", "--show-source")
    ] = False,
    selection: Annotated[str | None, _option("combinations (graph's), mmr or top.")] = None,
    damping: Annotated[float | None, _option("PageRank's damping: 0.85.")] = None,
    lead_factor: Annotated[float | None, _option("Weight of leading sentences: 2.")] = None,
    min_words: Annotated[int | None, _option("Set shorter sentences aside: 5.")] = None,
    keep_duplicates: Annotated[
        bool | None, _option("Keep identical sentences in the graph.", "--keep-duplicates")
    ] = None,
    stem: Annotated[bool | None, _option("Compare stems (the default) or words.")] = None,
    keep_stop_words: Annotated[
        bool | None, _option("Count stop words in the similarity.", "--keep-stop-words")
    ] = None,
    candidates: Annotated[int | None, _option("Sentences to combine: 20.", metavar="N")] = None,
    diversity: Annotated[float | None, _option("Its weight against relevance: 0.5.")] = None,
    max_overlap: Annotated[
        float | None, _option("Share of words at which a sentence repeats another; 1 is never.")
    ] = None,
    order: Annotated[str | None, _option("chronological (the default) or score.")] = None,
    format: common.FormatOption = Format.table,
    tables: common.TablesOption = None,
) -> None:
    """Summarize each set of a corpus, or any documents."""
    # The shell gives the rest of `--known old/*` to the corpus.
    strays = {sys.argv[n + 2] for n, word in enumerate(sys.argv[:-2]) if word == "--known"}
    if corpus and len(corpus) > 1 and not strays.isdisjoint(corpus):
        raise UsageError(
            "--known takes one file or folder; repeat it for more, and name the new documents first"
        )
    result = rpm2.summarize(
        corpus or "sample", output=output, method=method, words=words, chars=chars,
        compress=compress, lang=lang, sets=sets or (), known=known, update=update, to=to,
        translator=translator, quality=quality, count_source=count_source, exhaustive=exhaustive,
        selection=selection, damping=damping, lead_factor=lead_factor, min_words=min_words,
        keep_duplicates=keep_duplicates, stem=stem, keep_stop_words=keep_stop_words,
        candidates=candidates, diversity=diversity, max_overlap=max_overlap, order=order,
        tagger=tagger,
    )  # fmt: skip
    if format != Format.table or tables:
        return show(result, format, tables)
    if not output or show_source:
        _print_summaries(result, show_source)
    print(*result.notes, f"Signature: {result.signature}", sep="\n", file=sys.stderr)


def _print_summaries(result: Result, show_source: bool) -> None:
    lines = {row["set_id"]: [] for row in result.tables["summaries"].rows}  # type: ignore[var-annotated]
    for row in result.tables["sentences"].rows:
        source = f"\n    {row['source']}" if show_source and "source" in row else ""
        lines[row["set_id"]].append(row["text"] + source)
    blocks = [[f"# {id}"] * (len(lines) > 1) + own for id, own in lines.items()]
    print("\n\n".join(map("\n".join, blocks)))


@app.command()
def compare(
    corpus: common.CorpusArgument = "sample",
    methods: Annotated[
        str | None,
        _option("All by default; add coverage+compress. The first is the baseline.", metavar="A,B"),
    ] = None,
    lang: common.LangOption = None,
    words: Words = None,
    chars: Chars = None,
    humans: Annotated[bool, _option("Add the humans' row, leaving one reference out.")] = True,
    metrics: Annotated[str | None, _option("As for evaluate.")] = None,
    stem: Annotated[bool, _option("As for evaluate.")] = True,
    compat: Annotated[str | None, _option("As for evaluate.")] = None,
    format: common.FormatOption = Format.table,
    tables: common.TablesOption = None,
) -> None:
    """Run several summarizers on a corpus and print their ROUGE."""
    given = {name: value for name, value in (("methods", methods), ("metrics", metrics)) if value}
    result = rpm2.compare(
        corpus,
        lang=lang,
        words=words,
        chars=chars,
        humans=humans,
        stem=stem,
        compat=compat,
        **given,
    )
    show(result, format, tables)
