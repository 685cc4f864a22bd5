"""French summarization and sentence compression: corpus statistics, ROUGE and summarizers.

Each name is imported on first use, so that a job pays only for the libraries it needs.
"""

from importlib import import_module
from typing import Any

from rpm2.errors import DataError, MissingResourceError, Rpm2Error, UsageError
from rpm2.result import Result
from rpm2.version import __version__

_MODULES = {
    "api.corpus": ["fetch", "load", "prepare"],
    "api.stats": ["stats_compression", "stats_summaries"],
    "api.figures": ["figures", "save_figures"],
    "api.report": ["report"],
    "api.score": ["Scorer", "score"],
    "api.evaluate": ["evaluate"],
    "api.export": ["export"],
    "api.summarize": ["summarize"],
    "api.compare": ["compare"],
    "api.compress": ["compress", "evaluate_compressions"],
    "api.translate": ["sentences_to_translate", "translate"],
    "api.quality": ["quality_score", "quality_train"],
    "api.readability": ["readability_results", "readability_sheets"],
    "corpus.read": ["read_corpus"],
    "render.tables": ["to_text"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = ["DataError", "MissingResourceError", "Result", "Rpm2Error", "UsageError", "__version__"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rpm2' has no attribute {name!r}")
    return getattr(import_module(f"rpm2.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*__all__, *_HOMES])
