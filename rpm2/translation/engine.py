"""Greedy decoding with CTranslate2, in batches that keep every core busy."""

import math
import os
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from rpm2.errors import MissingResourceError
from rpm2.translation.models import ConvertedModel, require

T = TypeVar("T")

VERSION = 1  # raise it when a change here alters drafts: it is part of the cache's key
MAX_PIECES = 500  # both families are trained on at most 512
_END = "</s>"
_BATCH_PIECES = 2000
_STEP_COST = 4  # a decoding step costs about as much as this many more sentences in the batch
_FRENCH_LETTERS = "àâçéèêëîïôùûüÿÀÂÇÉÈÊËÎÏÔÙÛÜŸ"
_PLAIN = {letter: unicodedata.normalize("NFD", letter)[0] for letter in _FRENCH_LETTERS}
_PLAIN |= {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "`": "'"}


class Draft(NamedTuple):
    """What the model wrote, `<unk>` included."""

    text: str
    log_probability: float | None  # the mean over its pieces; None if it never reached an end
    unread: str  # the source's characters that the model does not know


class _Pieces:
    """A SentencePiece model. French letters that it lacks are read without their accents."""

    def __init__(self, path: Path) -> None:
        self._model = require("sentencepiece").SentencePieceProcessor(str(path))
        self._plain = {ord(c): plain for c, plain in _PLAIN.items() if self._lacks(c)}

    def encode(self, text: str) -> list[str]:
        return list(self._model.encode(text.translate(self._plain), out_type=str))

    def unread(self, text: str) -> str:
        return "".join(sorted(filter(self._lacks, set(text.translate(self._plain)))))

    def _lacks(self, character: str) -> bool:
        return self._model.unk_id() in self._model.encode(character)


class Engine:
    def __init__(self, model: ConvertedModel, prefix: str) -> None:
        ctranslate2 = require("ctranslate2")
        self._target = model.folder / ("target.spm" if model.family == "marian" else "source.spm")
        self._pieces = _Pieces(model.folder / "source.spm")
        self._prefix = self._pieces.encode(prefix)
        self._device = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
        # A batch on each core is twice as fast as all cores on one batch.
        self._workers = 1 if self._device == "cuda" else _cores()
        self._model = ctranslate2.Translator(
            str(model.folder), self._device, inter_threads=self._workers, intra_threads=1
        )

    def translate(self, sentences: Sequence[str]) -> Iterator[dict[str, Draft]]:
        """The drafts, a batch at a time."""
        sources = [self._encode(sentence) for sentence in sentences]

        def run(batch: list[int]) -> dict[str, Draft]:
            # Each sentence has a limit of its own, so that its batch mates make no difference.
            limits = [min(3 * len(sources[i]) + 10, MAX_PIECES) for i in batch]
            results = self._model.translate_batch(
                [sources[i] for i in batch],
                beam_size=1,
                max_decoding_length=max(limits),
                return_scores=True,
                return_end_token=True,
            )
            return {
                sentences[i]: self._draft(sentences[i], result, limit)
                for i, result, limit in zip(batch, results, limits, strict=True)
            }

        too_long = [i for i, source in enumerate(sources) if len(source) > MAX_PIECES]
        yield {sentences[i]: Draft("", None, "") for i in too_long}
        lengths = {i: len(source) for i, source in enumerate(sources) if len(source) <= MAX_PIECES}
        yield from self._in_batches(run, lengths)

    def score(self, pairs: Sequence[tuple[str, str]]) -> Iterator[dict[int, float]]:
        """By index, the mean log-probability of the pieces of someone else's translations."""
        sources = [self._encode(source) for source, _ in pairs]
        pieces = _Pieces(self._target)
        targets = [pieces.encode(translation) for _, translation in pairs]

        def run(batch: list[int]) -> dict[int, float]:
            results = self._model.score_batch(
                [sources[i] for i in batch], [targets[i] for i in batch]
            )
            return {i: fmean(result.log_probs) for i, result in zip(batch, results, strict=True)}

        lengths = {i: max(len(sources[i]), len(targets[i])) for i in range(len(pairs))}
        return self._in_batches(run, {i: n for i, n in lengths.items() if n <= MAX_PIECES})

    def _encode(self, sentence: str) -> list[str]:
        return [*self._prefix, *self._pieces.encode(sentence), _END]

    def _draft(self, sentence: str, result: Any, limit: int) -> Draft:
        pieces = result.hypotheses[0][:limit]
        ended = pieces[-1:] == [_END] and math.isfinite(result.scores[0])
        text = "".join(pieces).removesuffix(_END).replace("▁", " ")
        unread = self._pieces.unread(sentence)
        return Draft(" ".join(text.split()), result.scores[0] if ended else None, unread)

    def _in_batches(self, run: Callable[[list[int]], T], lengths: dict[int, int]) -> Iterator[T]:
        pool = ThreadPoolExecutor(self._workers)
        try:
            yield from pool.map(run, batches(lengths, self._workers))
        except RuntimeError as error:
            if self._device == "cpu":
                raise
            raise MissingResourceError(
                f'translation failed on the GPU ({error}); set CUDA_VISIBLE_DEVICES="" for the CPU'
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


def batches(lengths: dict[int, int], workers: int) -> list[list[int]]:
    """Group items of like length. A small job gets one batch for each worker, of even cost."""
    longest_first = sorted(lengths, key=lambda item: -lengths[item])

    def pack(budget: int) -> list[list[int]]:
        packed: list[list[int]] = []
        room = 0
        for item in longest_first:
            if lengths[item] > room:
                packed.append([])
                room = budget - _STEP_COST * lengths[item]
            packed[-1].append(item)
            room -= lengths[item]
        return packed

    return pack(bisect_left(range(_BATCH_PIECES), True, key=lambda b: len(pack(b)) <= workers))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
