"""`rpm2 compress` and `rpm2 evaluate-compressions`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import rpm2
from rpm2.cli import common
from rpm2.cli.common import Format, show

app = typer.Typer()


@app.command()
def compress(
    file: Annotated[
        Path, typer.Argument(help="French sentences, one a line, or - for standard input.")
    ],
    rate: Annotated[
        float | None,
        typer.Option(
            metavar="PERCENT", help="Share of all tokens to keep. Default: every safe deletion."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the lines here.")
    ] = None,
    lang: common.LangOption = None,
    tokenized: common.TokenizedOption = False,
    tagger: Annotated[
        str | None,
        typer.Option(help="The name or folder of a French spaCy pipeline with a parser."),
    ] = None,
    format: Annotated[
        Format | None,
        typer.Option(
            "--format", "-f", case_sensitive=False, help="Tables, instead of plain lines."
        ),
    ] = None,
    tables: common.TablesOption = None,
) -> None:
    """Shorten French sentences, one a line, by deleting words."""
    result = rpm2.compress(file, rate, lang=lang, tokenized=tokenized, tagger=tagger, output=output)
    if format or tables:
        return show(result, format or Format.table, tables)
    if not output:
        rows = result.tables["sentences"].rows
        sys.stdout.write("".join(row["compression"] + "\n" for row in rows))


@app.command("evaluate-compressions")
def evaluate_compressions(
    systems: Annotated[
        list[str],
        typer.Argument(metavar="SYSTEM...", help="A file with a line for each corpus sentence."),
    ],
    references: Annotated[
        str, typer.Option("--references", "-r", metavar="CORPUS", help="A compression corpus.")
    ],
    lang: common.LangOption = None,
    tokenized: common.TokenizedOption = False,
    columns: common.ColumnsOption = None,
    seed: common.SeedOption = 0,
    format: common.FormatOption = Format.table,
    tables: common.TablesOption = None,
) -> None:
    """Score compressors by token F1 and rate, beside the annotators' own agreement."""
    result = rpm2.evaluate_compressions(
        systems, references, lang=lang, tokenized=tokenized, columns=columns, seed=seed
    )
    show(result, format, tables)
