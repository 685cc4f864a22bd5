"""`rpm2 figures` and `rpm2 report`."""

from pathlib import Path
from typing import Annotated

import typer

import rpm2
from rpm2.cli import common
from rpm2.cli.common import Format, show

app = typer.Typer()

Labels = Annotated[str, typer.Option(metavar="en|fr", help="Language of the figures' labels.")]


@app.command()
def figures(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")],
    corpus: common.CorpusArgument = "sample",
    labels: Labels = "en",
    images: Annotated[str, typer.Option(metavar="A,B", help="Image formats.")] = "png,pdf,svg",
    lang: common.LangOption = None,
    tokenized: common.TokenizedOption = False,
    tagger: common.TaggerOption = None,
    columns: common.ColumnsOption = None,
    systems: common.SystemsOption = None,
    format: common.FormatOption = Format.table,
) -> None:
    """Draw the figures, each with its data as CSV."""
    result = rpm2.save_figures(
        corpus, output, labels=labels, formats=images.split(","), lang=lang, tokenized=tokenized,
        tagger=tagger, columns=columns, systems=systems or (),
    )  # fmt: skip
    show(result, format)


@app.command()
def report(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html", help="The page.")],
    corpora: Annotated[list[str] | None, typer.Argument(metavar="[CORPUS]...")] = None,
    paper: common.PaperOption = False,
    labels: Labels = "en",
    lang: common.LangOption = None,
    tokenized: common.TokenizedOption = False,
    tagger: common.TaggerOption = None,
    columns: common.ColumnsOption = None,
    systems: common.SystemsOption = None,
) -> None:
    """Write one offline page with the tables, the figures and a corpus browser."""
    path = rpm2.report(
        corpora or "sample", output, paper=paper, labels=labels, lang=lang, tokenized=tokenized,
        tagger=tagger, columns=columns, systems=systems or (),
    )  # fmt: skip
    print(path)
