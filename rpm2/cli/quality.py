"""rpm2 quality train, score and sentences."""

from pathlib import Path
from typing import Annotated

import typer

import rpm2
from rpm2.cli.common import Format, FormatOption, TablesOption, show

app = typer.Typer(help="Estimate the quality of English-to-French translations.")

TranslatorOption = Annotated[
    str | None,
    typer.Option(
        "--translator",
        metavar="MODEL",
        help="A Hugging Face name, a model's folder, or a table of translations. "
        "Default: Helsinki-NLP/opus-mt-en-fr.",
    ),
]


@app.command()
def train(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="NAME.en...", help="Sentences, with their references in NAME.fr."),
    ],
    lm: Annotated[
        Path, typer.Option(metavar="NAME.en", help="Text for the language models, beside NAME.fr.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model's folder.")
    ],
    test: Annotated[
        Path | None, typer.Option(metavar="NAME.en", help="Sentences to measure the error on.")
    ] = None,
    translator: TranslatorOption = None,
    corpus_weights: Annotated[
        bool, typer.Option("--corpus-weights", help="Weigh NIST's n-grams over each whole file.")
    ] = False,
    format: FormatOption = Format.table,
    tables: TablesOption = None,
) -> None:
    """Train the SVR that predicts a translation's NIST score."""
    result = rpm2.quality_train(
        files, output, lm=lm, test=test, translator=translator, corpus_weights=corpus_weights
    )
    show(result, format, tables)


@app.command()
def score(
    sources: Annotated[Path, typer.Argument(help="English sentences, one a line.")],
    translations: Annotated[
        Path | None, typer.Argument(help="Their translations; by default the translator's.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A folder written by `rpm2 quality train`.")
    ] = None,
    translator: TranslatorOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Give each translation the translator's confidence and the SVR's prediction."""
    show(rpm2.quality_score(sources, translations, model=model, translator=translator), format)


@app.command()
def sentences(
    corpus: Annotated[str, typer.Argument(help="English documents: a file, folder or archive.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.csv", help="The table.")],
) -> None:
    """List a corpus's sentences in a table, for another system to translate."""
    print(f"{output}: {rpm2.sentences_to_translate(corpus, output)} sentences to translate")
