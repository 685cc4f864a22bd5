"""The user's own TreeTagger, through treetaggerwrapper."""

import configparser
import os
import threading
import warnings
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from rpm2.errors import MissingResourceError
from rpm2.progress import track
from rpm2.text.normalize import plain_marks

TIMEOUT_SECONDS = 60
_BATCH_SENTENCES = 500


def fingerprint() -> str:
    tagger = _start()
    paths = map(Path, (tagger.tagbin, tagger.tagparfile))
    return repr([(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths])


def tag(sentences: Sequence[list[str]]) -> list[str]:
    tagger = _start()
    tags = []
    try:
        for start in track(range(0, len(sentences), _BATCH_SENTENCES), "Tagging", unit="batch"):
            batch = sentences[start : start + _BATCH_SENTENCES]
            # TreeTagger would pass over a token that looks like markup.
            tokens = [plain_marks(token).replace("<", "‹") for s in batch for token in s]
            lines = [line.split("\t") for line in _ask(tagger, tokens)]
            if len(lines) != len(tokens) or any(len(line) < 2 for line in lines):
                raise MissingResourceError("TreeTagger did not give one tag for each token")
            tags += [line[1] for line in lines]
    finally:
        if tagger.tagpopen:
            tagger.tagpopen.kill()
            tagger.tagpopen.wait()
    return tags


def _start() -> Any:
    if not os.environ.get("TAGDIR"):
        raise MissingResourceError("set TAGDIR to the folder of your TreeTagger installation")
    # Python 3.12 removed a name that the wrapper uses on import. With TAGDIR set, it never
    # reads its configuration, so the missing `readfp` does not matter.
    vars(configparser).setdefault("SafeConfigParser", configparser.ConfigParser)
    try:
        with warnings.catch_warnings(action="ignore"):
            import treetaggerwrapper
    except ImportError:
        raise MissingResourceError(
            'TreeTagger needs an extra: run `pip install ".[treetagger]"` in a clone of rpm2'
        ) from None
    try:
        # Its own tokeniser is never used, so the abbreviation list need not exist.
        return treetaggerwrapper.TreeTagger(TAGLANG="fr", TAGABBREV="")
    except treetaggerwrapper.TreeTaggerError as error:
        raise MissingResourceError(f"TreeTagger: {error}") from error


def _ask(tagger: Any, tokens: list[str]) -> list[str]:
    """The wrapper waits for ever on a silent program, so it gets a thread that we can leave."""
    answer: Future[list[str]] = Future()

    def work() -> None:
        try:
            answer.set_result(tagger.tag_text(tokens, tagonly=True))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(TIMEOUT_SECONDS)
    except Exception as error:
        reason = str(error) or f"no answer in {TIMEOUT_SECONDS} s"
        raise MissingResourceError(f"TreeTagger failed: {reason}") from error
