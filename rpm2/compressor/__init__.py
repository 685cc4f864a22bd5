"""Shorten French sentences by deleting words. Takes text, and knows no corpus.

`phrases` says what may go, and `constraints` what must stay. `network` judges each cut, `model`
turns that into a score, and `search` picks the deletions.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rpm2.compressor import search
from rpm2.compressor.model import load_model
from rpm2.compressor.store import all_choices, all_variants
from rpm2.files import PathLike


class Compression(NamedTuple):
    text: str
    tokens: int
    kept: int


def variants(
    sentences: Sequence[str], tagger: str | None = None, model: PathLike | None = None
) -> list[list[str]]:
    """Each sentence's distinct compressions, from mild to bold, without the sentence itself."""
    return all_variants(sentences, load_model(model), tagger)


def shorten(
    sentences: Sequence[str],
    rate: float | None = None,
    tagger: str | None = None,
    tokenized: bool = False,
    model: PathLike | None = None,
) -> list[Compression]:
    """Make the deletions that the model favours, or those that leave `rate` percent of all tokens.

    A sentence that loses nothing comes back exactly as it was given.
    """
    loaded = load_model(model)
    offers = all_choices(sentences, loaded, tagger, tokenized)
    if rate is None:
        steps = [search.last_step(offer.steps, loaded.threshold) for offer in offers]
    else:
        steps = search.steps_for_rate(offers, rate)
    return [
        Compression(step.text, offer.tokens, step.tokens)
        if step
        else Compression(sentence, offer.tokens, offer.tokens)
        for sentence, offer, step in zip(sentences, offers, steps, strict=True)
    ]
