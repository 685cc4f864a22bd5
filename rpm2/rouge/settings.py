"""Everything that a ROUGE score depends on, checked once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from pathlib import Path

import Stemmer

from rpm2.errors import UsageError
from rpm2.files import PathLike
from rpm2.rouge.arrays import Integers
from rpm2.rouge.profiles import Profile, Rouge155Profile, UnicodeProfile, wordnet_exceptions
from rpm2.text.language import language_code

DEFAULT_METRICS = ("rouge-1", "rouge-2", "rouge-su4", "rouge-l")
MULTI = ("pooled", "best", "best-f1")
_METRIC = re.compile(r"(?:rouge[-_]?)?([1-9]|su4|lsum|l)")


@dataclass(frozen=True)
class Settings:
    metrics: tuple[str, ...]
    profile: Profile
    multi: str

    @property
    def compat(self) -> bool:
        return isinstance(self.profile, Rouge155Profile)

    def by_sentence(self, metric: str) -> bool:
        """The script has one ROUGE-L, the summary-level one, so there both names mean it."""
        return metric == "rouge-lsum" or (self.compat and metric == "rouge-l")

    def described(self, sizes: Integers, leave_one_out: bool) -> dict[str, object]:
        """The fields of a signature. `sizes` counts each item's references."""
        profile = self.profile
        fields: dict[str, object]
        if isinstance(profile, UnicodeProfile):
            stem = profile.stem and f"snowball-{Stemmer.version()}"
            fields = {"profile": "unicode", "lang": profile.lang, "stem": stem}
            fields["tok"] = "blanks" if profile.tokenized else None
        else:
            stem = profile.stem and f"porter+wordnet#{profile.exceptions_digest}"
            fields = {"profile": "rouge155", "stem": stem}
        limit = f"{profile.limit}-{profile.unit}" if profile.unit else "none"
        fewest, most = sizes.min(), sizes.max()
        nrefs = str(most) if fewest == most else f"{fewest}-{most}"
        return fields | {"limit": limit, "nrefs": nrefs, "multi": self.multi, "loo": leave_one_out}


def make_settings(
    metrics: str | Iterable[str] = DEFAULT_METRICS,
    lang: str = "fr",
    stem: bool = True,
    compat: str | None = None,
    multi: str = "pooled",
    wordnet: PathLike | None = None,
    tokenized: bool = False,
    **limits: int | None,
) -> Settings:
    """`limits` are `words`, `bytes` and `chars`, of which one at most is set; 0 is no limit."""
    names = _metric_names(metrics)
    check_choice("multi", multi, MULTI)
    unit, limit = _one_limit(limits)
    if compat is None:
        if wordnet is not None:
            raise UsageError("--wordnet goes with --compat rouge155")
        profile = UnicodeProfile(language_code(lang), stem, unit, limit, tokenized)
        profile.stems([])  # an unknown language fails here, before any work
        return Settings(names, profile, multi)
    check_choice("compat", compat, ["rouge155"])
    if tokenized:
        raise UsageError("ROUGE-1.5.5 cuts its own tokens; leave out --tokenized")
    if unit == "chars":
        raise UsageError("ROUGE-1.5.5 has no limit in characters; use --bytes or --words")
    folder = None if wordnet is None else Path(wordnet).expanduser()
    exceptions = wordnet_exceptions(folder) if stem else ({}, "")
    return Settings(names, Rouge155Profile(stem, unit, limit, *exceptions), multi)


def check_choice(option: str, value: str, choices: Iterable[str]) -> None:
    if value not in choices:
        raise UsageError(f"unknown {option} {value!r}; choose from {', '.join(choices)}")


def _metric_names(metrics: str | Iterable[str]) -> tuple[str, ...]:
    names = []
    for name in list(metrics.split(",") if isinstance(metrics, str) else metrics) or [""]:
        if not (match := _METRIC.fullmatch(name.strip().lower())):
            raise UsageError(
                f"unknown metric {name!r}; "
                "choose from rouge-1 to rouge-9, rouge-su4, rouge-l, rouge-lsum"
            )
        names.append(f"rouge-{match[1]}")
    return tuple(dict.fromkeys(names))


def _one_limit(limits: dict[str, int | None]) -> tuple[str | None, int]:
    asked = [(unit, index(limit)) for unit, limit in limits.items() if limit]
    if len(asked) > 1:
        raise UsageError(f"--{asked[0][0]} and --{asked[1][0]} exclude each other")
    if asked and asked[0][1] < 0:
        raise UsageError(f"--{asked[0][0]} cannot be negative")
    return asked[0] if asked else (None, 0)
