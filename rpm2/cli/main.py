"""The command table, and the one place where errors become exit statuses."""

import gc
import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from rpm2.cli import compress, corpus, evaluate, figures, quality, readability, stats, summarize
from rpm2.errors import Rpm2Error
from rpm2.version import __version__

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.add_typer(stats.app, name="stats", no_args_is_help=True)
for commands in (corpus, figures, evaluate, summarize, compress):
    app.add_typer(commands.app)
app.add_typer(quality.app, name="quality", no_args_is_help=True)
app.add_typer(readability.app, name="readability", no_args_is_help=True)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"rpm2 {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """French summarization and sentence compression: corpus statistics, ROUGE, summarizers."""


def main() -> None:
    # What rpm2 prints is the same UTF-8 everywhere, whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    # Exiting through Python lets half-written staging folders be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Both mostly get in the way of short runs over many small objects and matrices.
    gc.set_threshold(200_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.basicConfig(format="rpm2: %(message)s")
    logging.getLogger("rpm2").setLevel(logging.INFO)
    try:
        app(prog_name="rpm2")
    except Rpm2Error as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        name = error.filename2 or error.filename
        _fail(f"{name}: {error.strerror}" if name else str(error.strerror or error))
    except MemoryError:
        _fail("out of memory; split the input")
    finally:
        gc.freeze()  # spares a last collection on the way out


def _fail(message: str, status: int = 1) -> None:
    print(f"rpm2: error: {message}", file=sys.stderr)
    # Standard output may be what failed: do not let the final flush fail again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(status)
