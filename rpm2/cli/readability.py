"""rpm2 readability sheets and results."""

from pathlib import Path
from typing import Annotated

import typer

import rpm2
from rpm2.cli.common import Format, FormatOption, SeedOption, TablesOption, show

app = typer.Typer(help="Have people rate the readability of summaries, blind.")

KeyOption = Annotated[
    Path, typer.Option(metavar="FILE.json", help="Says which system wrote what. Not for raters.")
]


@app.command()
def sheets(
    systems: Annotated[
        list[Path],
        typer.Argument(
            metavar="SYSTEM...", help="A folder of files named by set, or a summary a line."
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder of sheets.")
    ],
    key: KeyOption,
    raters: Annotated[
        str, typer.Option(metavar="N|NAME,NAME", help="How many raters, or their names.")
    ] = "5",
    sets: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Rate only N sets, drawn at random.")
    ] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Write CSV instead of XLSX.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the shuffling.")] = 0,
) -> None:
    """Write a blind, shuffled rating sheet for each rater."""
    written = rpm2.readability_sheets(
        systems, output, key=key, raters=raters, sets=sets, csv=csv, seed=seed
    )
    print(*written, sep="\n")


@app.command()
def results(
    filled: Annotated[
        list[Path], typer.Argument(metavar="SHEETS...", help="Filled-in sheets, or their folder.")
    ],
    key: KeyOption,
    seed: SeedOption = 0,
    format: FormatOption = Format.table,
    tables: TablesOption = None,
) -> None:
    """Print the means for each rater and system, paired tests and agreement."""
    show(rpm2.readability_results(filled, key=key, seed=seed), format, tables)
