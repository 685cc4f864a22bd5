"""One search: make the allowed cuts in the model's order, and note the sentence after each."""

from collections.abc import Sequence
from typing import NamedTuple

from rpm2.compressor.mending import mend
from rpm2.compressor.punctuation import kept_tokens
from rpm2.compressor.syntax import Parse, Span

MAX_VARIANTS = 16
MIN_WORDS = 4
_VARIED_CUTS = 6  # each is made alone, and spared alone
_MARGIN = 0.6  # a summarizer knows what matters, so it may go past the threshold
ScoredCuts = Sequence[tuple[float, Span]]


class Step(NamedTuple):
    score: float  # of the last cut made
    tokens: int
    text: str


class Choices(NamedTuple):
    tokens: int
    steps: list[Step]  # each deletes more than the last


def ladder(parse: Parse, cuts: ScoredCuts) -> list[Step]:
    """Make the cuts from the best down, passing over those that do not fit the ones made."""
    gone: set[int] = set()
    steps = []
    for score, (start, end) in sorted(cuts, reverse=True):
        # Two cuts that meet are one larger cut, which has to be on offer itself.
        if _next_word(parse, start, -1) in gone or _next_word(parse, end - 1, 1) in gone:
            continue
        more_gone = gone.union(range(start, end))
        kept = kept_tokens(parse, more_gone)
        if sum(parse.tags[i] != "PUNCT" for i in kept) >= MIN_WORDS and (text := mend(parse, kept)):
            gone = more_gone
            steps.append(Step(score, len(kept), text))
    return steps


def _next_word(parse: Parse, i: int, direction: int) -> int:
    return i + direction * (2 if parse.forms[i + direction] == "," else 1)


def variants(parse: Parse, cuts: ScoredCuts, threshold: float) -> list[str]:
    """Varied ways to make the likelier cuts, longest first, for a summarizer to choose from."""
    likely = sorted((pair for pair in cuts if pair[0] >= threshold - _MARGIN), reverse=True)
    found = ladder(parse, likely)[::-1]
    for score, (start, end) in likely[:_VARIED_CUTS]:
        others = [(s, cut) for s, cut in likely if cut[1] <= start or end <= cut[0]]
        found += ladder(parse, others)[-1:] + ladder(parse, [(score, (start, end))])
    distinct = list(dict.fromkeys(step.text for step in found))[:MAX_VARIANTS]
    return sorted(distinct, key=len, reverse=True)


def last_step(steps: Sequence[Step], threshold: float) -> Step | None:
    return next((step for step in reversed(steps) if step.score >= threshold), None)


def steps_for_rate(offers: Sequence[Choices], rate: float) -> list[Step | None]:
    """Where to stop in each sentence, so that `rate` percent of all the tokens stay."""
    kept = [offer.tokens for offer in offers]
    excess = sum(kept) * (1 - rate / 100)
    queue = [(n, step) for n, offer in enumerate(offers) for step in offer.steps]
    chosen: list[Step | None] = [None] * len(offers)
    for n, step in sorted(queue, key=lambda item: -item[1].score):
        saved = kept[n] - step.tokens
        if abs(excess - saved) < excess:
            chosen[n], kept[n] = step, step.tokens
            excess -= saved
    return chosen
