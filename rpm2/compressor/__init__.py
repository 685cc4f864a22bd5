"""Shorten French sentences by deleting words. Takes text, and knows no corpus."""

from collections.abc import Sequence
from typing import NamedTuple

from rpm2.compressor.choices import Choices, Step
from rpm2.compressor.store import all_choices
from rpm2.text.normalize import clean


class Compression(NamedTuple):
    text: str
    tokens: int
    kept: int


def variants(sentences: Sequence[str], tagger: str | None = None) -> list[list[str]]:
    """Each sentence's distinct compressions, from mild to bold, without the sentence itself."""
    return [found.variants for found in all_choices([clean(s) for s in sentences], tagger)]


def shorten(
    sentences: Sequence[str],
    rate: float | None = None,
    tagger: str | None = None,
    tokenized: bool = False,
) -> list[Compression]:
    """Make every safe deletion or, mildest first, those that leave `rate` percent of all tokens.

    A sentence that loses nothing comes back exactly as it was given.
    """
    offers = all_choices([clean(sentence) for sentence in sentences], tagger, tokenized)
    boldest = {n: offer.steps[-1] for n, offer in enumerate(offers) if offer.steps}
    chosen = boldest if rate is None else _steps_for_rate(offers, rate)
    return [
        Compression(step.text, offer.tokens, step.tokens)
        if (step := chosen.get(n))
        else Compression(sentence, offer.tokens, offer.tokens)
        for n, (sentence, offer) in enumerate(zip(sentences, offers, strict=True))
    ]


def _steps_for_rate(offers: Sequence[Choices], rate: float) -> dict[int, Step]:
    kept = [offer.tokens for offer in offers]
    excess = sum(kept) * (1 - rate / 100)
    # Within a kind of loss, the sentences that are still longest give first.
    queue = sorted(
        (step.loss, -step.tokens, n, step) for n, o in enumerate(offers) for step in o.steps
    )
    chosen = {}
    for *_, n, step in queue:
        if excess < 0.5:
            break
        if abs(excess - (saved := kept[n] - step.tokens)) < excess:
            chosen[n], kept[n], excess = step, step.tokens, excess - saved
    return chosen
