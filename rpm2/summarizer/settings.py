"""What a user can set, with each method's defaults."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from rpm2.errors import UsageError

MAX_WORDS = 5000
MAX_CANDIDATES = 62  # a combination is the bits of one integer


@dataclass(frozen=True)
class Limit:
    size: int
    unit: Literal["words", "chars"]

    def __post_init__(self) -> None:
        most = MAX_WORDS * (1 if self.unit == "words" else 6)
        if not 0 < self.size <= most:
            raise UsageError(f"--{self.unit} must be between 1 and {most}")

    def cost(self, text: str) -> int:
        """Each sentence pays for the blank after it, and the budget refunds the last."""
        return len(text.split()) if self.unit == "words" else len(text) + 1

    @property
    def budget(self) -> int:
        return self.size + (self.unit == "chars")


@dataclass(frozen=True)
class Settings:
    method: str = "graph"
    selection: str = "combinations"
    damping: float = 0.85
    lead_factor: float = 2.0
    min_words: int = 5
    keep_duplicates: bool = False
    stem: bool = True
    keep_stop_words: bool = False
    candidates: int = 20
    diversity: float = 0.5
    max_overlap: float = 0.75  # 0: as chosen by cross-validation
    order: str = "chronological"
    update: float | None = None  # None: the strength chosen by cross-validation
    compress: bool = False
    tagger: str | None = None

    def described(self) -> dict[str, Any]:
        """The method, and the settings that are not its defaults."""
        defaults = asdict(METHODS[self.method])
        changed = {k: v for k, v in asdict(self).items() if v != defaults[k] and k != "update"}
        return {"method": self.method, **changed}


METHODS = {
    "coverage": Settings("coverage", max_overlap=0),
    "graph": Settings("graph"),
    "graph-sum": Settings("graph-sum", lead_factor=1.0, min_words=1, keep_duplicates=True),
    "lexrank": Settings("lexrank", "top", lead_factor=1.0),
    "mmr": Settings("mmr", "mmr"),
    "lead": Settings("lead", min_words=1, keep_duplicates=True),
    "oracle": Settings("oracle", min_words=1),
}
_COMMON = {"update", "order", "min_words", "keep_duplicates"}
_OPTIONS = {
    "coverage": {*_COMMON, "max_overlap", "compress", "tagger"},
    "oracle": _COMMON,
    "lead": {"update"},
}
_RANKING_OPTIONS = {field.name for field in fields(Settings)} - {"method", "compress", "tagger"}
_CHOICES = {"selection": ("combinations", "mmr", "top"), "order": ("chronological", "score")}
_RANGES = {
    "damping": (0, 0.99),
    "lead_factor": (0.01, 100),
    "min_words": (0, 1000),
    "candidates": (1, MAX_CANDIDATES),
    "diversity": (0, 1),
    "max_overlap": (0.01, 1),
    "update": (0, 10),
}


def make_settings(method: str, **options: Any) -> Settings:
    """The method's defaults, changed by the options that are not None."""
    method = method.lower()
    if method not in METHODS:
        raise UsageError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        flag = "--" + name.replace("_", "-")
        if name not in _OPTIONS.get(method, _RANKING_OPTIONS):
            raise UsageError(f"{flag} is not an option of the method {method}")
        if name in _CHOICES and value not in _CHOICES[name]:
            raise UsageError(f"{flag} must be one of {', '.join(_CHOICES[name])}")
        if name in _RANGES and not _RANGES[name][0] <= value <= _RANGES[name][1]:
            raise UsageError(f"{flag} must be between {_RANGES[name][0]} and {_RANGES[name][1]}")
    if "tagger" in given and not given.get("compress"):
        raise UsageError("--tagger goes with --compress; nothing else here needs one")
    return replace(METHODS[method], **given)
