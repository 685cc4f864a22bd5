"""Sentences in, checked translations out."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from statistics import fmean

from rpm2.errors import UsageError
from rpm2.files import PathLike, cache_folder
from rpm2.memo import recall, remember
from rpm2.progress import track
from rpm2.text.normalize import clean
from rpm2.text.sentences import split_sentences
from rpm2.translation import engine
from rpm2.translation.engine import Draft, Engine
from rpm2.translation.mending import HOLE, is_whole, mend
from rpm2.translation.models import ConvertedModel, converted_model

LOWEST_CONFIDENCE = 1e-3  # for what has no probability; a graph's weights must stay positive
_LANGUAGES = {"de": "German", "en": "English", "es": "Spanish", "fr": "French", "ro": "Romanian"}


@dataclass(frozen=True, slots=True)
class Translation:
    """`confidence` is the geometric mean of the probabilities of the translation's pieces.

    What is not `usable` is empty, cut, or lacks letters (shown as U+FFFD): never choose it.
    """

    text: str
    confidence: float
    usable: bool


class Translator:
    """A Marian or T5 model, by Hugging Face name or folder. Nothing is loaded before it is used."""

    def __init__(
        self, model: PathLike | None = None, source: str = "en", target: str = "fr"
    ) -> None:
        if source == target:
            raise UsageError(f"nothing to translate: the text is already in {target!r}")
        self.model = str(model or f"Helsinki-NLP/opus-mt-{source}-{target}")
        self.source, self.target = source, target

    @property
    def name(self) -> str:
        """The model as signatures name it. The first use of a model fetches and converts it."""
        folder = Path(self.model)
        name = folder.resolve().name if folder.is_dir() else self.model
        return f"{name}#{self._converted.digest[:8]}"

    def translate(self, sentences: Sequence[str]) -> list[Translation]:
        """One translation for each item."""
        # Models drop sentences when given several at once, so an item that holds several is cut.
        items = [split_sentences(item, self.source) for item in sentences]
        wanted = list(dict.fromkeys(chain.from_iterable(items)))
        stored = recall(self._cache, wanted) if wanted else {}
        drafts = {source: Draft(*fields) for source, fields in stored.items()}
        if missing := [source for source in wanted if source not in drafts]:
            with track(None, "translating", len(missing), "sentence") as progress:
                for batch in self._engine.translate(missing):
                    remember(self._cache, batch)
                    drafts |= batch
                    progress.update(len(batch))
        return [_joined([self._checked(part, drafts[part]) for part in item]) for item in items]

    def confidences(self, sources: Sequence[str], translations: Sequence[str]) -> list[float]:
        """The confidence that the model would have in translations made by others."""
        pairs = [(clean(s), clean(t)) for s, t in zip(sources, translations, strict=True)]
        distinct = [pair for pair in dict.fromkeys(pairs) if all(pair)]
        scores: dict[tuple[str, str], float] = {}
        with track(None, "scoring", len(distinct), "sentence") as progress:
            for batch in self._engine.score(distinct):
                scores |= {distinct[index]: score for index, score in batch.items()}
                progress.update(len(batch))
        return [_confidence(scores.get(pair)) for pair in pairs]

    def _checked(self, source: str, draft: Draft) -> Translation:
        text = mend(draft.text, source, draft.unread, self.target)
        whole = is_whole(text, source, self.source, self.target)
        usable = whole and draft.log_probability is not None and HOLE not in text
        return Translation(text, _confidence(draft.log_probability), usable)

    @cached_property
    def _converted(self) -> ConvertedModel:
        model = converted_model(self.model)
        for stated, asked in zip(model.languages, (self.source, self.target), strict=True):
            if stated and len(stated) == 2 and stated != asked:
                raise UsageError(
                    f"{self.model} translates {model.languages[0]} to {model.languages[1]}, "
                    f"not {self.source} to {self.target}"
                )
        return model

    @cached_property
    def _prefix(self) -> str:
        if self._converted.family != "t5":
            return ""
        if not {self.source, self.target} <= _LANGUAGES.keys():
            raise UsageError(f"with a T5 model, choose languages from {', '.join(_LANGUAGES)}")
        return f"translate {_LANGUAGES[self.source]} to {_LANGUAGES[self.target]}:"

    @property
    def _cache(self) -> Path:
        key = f"{self._converted.digest} {self._prefix} {engine.VERSION}"
        return cache_folder("translation", f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.db")

    @cached_property
    def _engine(self) -> Engine:
        prefix = self._prefix
        self._converted = converted_model(self.model, verify=True)
        return Engine(self._converted, prefix)


def _confidence(log_probability: float | None) -> float:
    return max(0 if log_probability is None else math.exp(log_probability), LOWEST_CONFIDENCE)


def _joined(parts: list[Translation]) -> Translation:
    if len(parts) < 2:
        return parts[0] if parts else Translation("", LOWEST_CONFIDENCE, usable=False)
    logs = [math.log(part.confidence) for part in parts]
    mean = fmean(logs, [len(part.text) + 1 for part in parts])
    text = " ".join(part.text for part in parts)
    return Translation(text, math.exp(mean), all(part.usable for part in parts))
