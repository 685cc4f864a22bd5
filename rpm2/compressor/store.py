"""Each sentence's choices, worked out once and cached."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rpm2.cache import cache_entry, code_digest
from rpm2.compressor import search
from rpm2.compressor.model import NETWORK, Model
from rpm2.compressor.search import Choices, ScoredCuts, Step
from rpm2.compressor.syntax import Parse
from rpm2.errors import UsageError
from rpm2.memo import memoized
from rpm2.text.normalize import clean
from rpm2.text.pipelines import Pipeline, find_pipeline

MAX_CHARACTERS = 1500


def french_pipeline(tagger: str | None) -> Pipeline:
    if tagger in ("none", "treetagger"):
        raise UsageError(f"compression needs a spaCy dependency parser, not --tagger {tagger}")
    pipeline = find_pipeline(tagger)
    if pipeline.lang != "fr":
        raise UsageError(f"{pipeline.name} is not French, and compression is for French only")
    return pipeline


def all_choices(
    sentences: Sequence[str], model: Model, tagger: str | None, tokenized: bool = False
) -> list[Choices]:
    """The choices for each sentence. Empty and overlong ones have none, and no tokens."""

    def steps(parse: Parse, cuts: ScoredCuts) -> Choices:
        return Choices(len(parse), search.ladder(parse, cuts))

    found = _searched(sentences, steps, model, tagger, tokenized, nothing=(0, []))
    return [Choices(tokens, [Step(*step) for step in own]) for tokens, own in found]


def all_variants(sentences: Sequence[str], model: Model, tagger: str | None) -> list[list[str]]:
    def variants(parse: Parse, cuts: ScoredCuts) -> list[str]:
        return search.variants(parse, cuts, model.threshold)

    return list(map(list, _searched(sentences, variants, model, tagger, False, nothing=[])))


def _searched(
    sentences: Sequence[str],
    job: Callable[[Parse, ScoredCuts], Any],
    model: Model,
    tagger: str | None,
    tokenized: bool,
    nothing: Any,
) -> list[Any]:
    """What `job` makes of each sentence, as JSON gives it back."""
    networks = french_pipeline(tagger).fingerprint, zlib.crc32(NETWORK.read_bytes())
    recipe = job.__name__, *networks, code_digest("compressor", "text"), model.digest, tokenized
    texts = [clean(sentence) for sentence in sentences]

    def work_out(missing: list[str]) -> Iterator[Any]:
        # A repeated run needs neither spaCy nor NumPy, which take long to import.
        from rpm2.compressor.offers import with_offers
        from rpm2.compressor.parsing import parse_all

        for parse, offers in with_offers(parse_all(missing, tagger, tokenized)):
            yield job(parse, [(model.score(features), cut) for cut, features in offers])

    wanted = (text for text in texts if 0 < len(text) <= MAX_CHARACTERS)
    stored = memoized(cache_entry("compressor", *recipe, suffix=".db"), wanted, work_out)
    return [stored.get(text, nothing) for text in texts]
