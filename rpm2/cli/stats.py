"""`rpm2 stats`."""

import typer

import rpm2
from rpm2.cli import common
from rpm2.cli.common import Format, show

app = typer.Typer(help="The corpus paper's statistics, for any corpus.")


@app.command()
def compression(
    corpus: common.CorpusArgument = "sample",
    lang: common.LangOption = None,
    tokenized: common.TokenizedOption = False,
    tagger: common.TaggerOption = None,
    columns: common.ColumnsOption = None,
    systems: common.SystemsOption = None,
    paper: common.PaperOption = False,
    seed: common.SeedOption = 0,
    format: common.FormatOption = Format.table,
    tables: common.TablesOption = None,
) -> None:
    """Tables 4 to 7 and the data of Figures 2 to 4."""
    result = rpm2.stats_compression(
        corpus, lang=lang, tokenized=tokenized, tagger=tagger, columns=columns,
        systems=systems or (), paper=paper, seed=seed,
    )  # fmt: skip
    show(result, format, tables)


@app.command()
def summaries(
    corpus: common.CorpusArgument = "sample",
    lang: common.LangOption = None,
    tokenized: common.TokenizedOption = False,
    tagger: common.TaggerOption = None,
    paper: common.PaperOption = False,
    format: common.FormatOption = Format.table,
    tables: common.TablesOption = None,
) -> None:
    """Tables 1 to 3, and how much of each update summary is new."""
    result = rpm2.stats_summaries(
        corpus, lang=lang, tokenized=tokenized, tagger=tagger, paper=paper
    )
    show(result, format, tables)
