"""From a sentence's possible deletions to the shorter sentences on offer."""

from typing import NamedTuple

from rpm2.compressor import people, phrases
from rpm2.compressor.cuts import Cut, kept_tokens, mend
from rpm2.compressor.dates import dates
from rpm2.compressor.insertions import insertions
from rpm2.compressor.openings import openings
from rpm2.compressor.settings import settings
from rpm2.compressor.syntax import STOPS, Parse
from rpm2.compressor.tails import elaboration, tails
from rpm2.text.sentences import ends_sentence

MAX_VARIANTS = 16
MIN_WORDS = 4
_RULES = (
    phrases.dashes, phrases.adverbs, phrases.epithets, phrases.channels, dates, people.titles,
    people.forenames, insertions, settings,
)  # fmt: skip


class Step(NamedTuple):
    loss: int
    tokens: int
    text: str


class Choices(NamedTuple):
    tokens: int
    steps: list[Step]  # each deletes more than the last
    variants: list[str]  # longest first


def find_cuts(parse: Parse) -> list[Cut]:
    """Every deletion that looks safe alone, the mildest first."""
    if not ends_sentence(parse.say(0, len(parse))):  # a headline or a fragment
        return []
    cuts = [*phrases.parentheses(parse), *elaboration(parse)]
    for start, end in parse.split(STOPS, 0, len(parse)):
        if end - start < 3 or parse.form(end) == "?":
            continue
        if start == 0 and parse.bare[0]:
            cuts += openings(parse, end)
        if parse.form(end) not in ("", ":"):
            cuts += tails(parse, start, end)
        for rule in _RULES:
            cuts += rule(parse, start, end)
    return sorted(set(cuts), key=lambda cut: (cut.loss, cut.end - cut.start, cut))


def choices(parse: Parse) -> Choices:
    cuts = find_cuts(parse)
    steps = _ladder(parse, cuts)
    # A summary is where the reader first meets people, so it keeps their forenames.
    cuts = [cut for cut in cuts if cut.kind != "forename"]
    ladder = _ladder(parse, cuts)
    large = sorted(cuts, key=lambda cut: cut.start - cut.end)
    fillers = [cut for cut in cuts if cut.end - cut.start < 3]
    # In order of use to an optimiser: the boldest, then all but one large deletion, then one alone.
    offers = ladder[-1:]
    for cut in large[:5]:
        others = [c for c in cuts if not (c.start <= cut.start and cut.end <= c.end)]
        offers += _ladder(parse, others)[-1:] + _ladder(parse, [cut, *fillers])[-1:]
    offers += ladder + [step for cut in large for step in _ladder(parse, [cut])]
    distinct = list(dict.fromkeys(step.text for step in offers))[:MAX_VARIANTS]
    return Choices(len(parse), steps, sorted(distinct, key=len, reverse=True))


def _ladder(parse: Parse, cuts: list[Cut]) -> list[Step]:
    """Make the cuts one after the other, passing over those that do not fit."""
    made: list[Cut] = []
    steps: list[Step] = []
    for cut in cuts:
        kept = kept_tokens(parse, [*made, cut])
        if (
            len(kept) < (steps[-1].tokens if steps else len(parse))
            and sum(parse.pos(i) != "PUNCT" for i in kept) >= MIN_WORDS
            and not any(map(cut.crosses, made))
            and (text := mend(parse, kept))
        ):
            made.append(cut)
            steps.append(Step(int(cut.loss), len(kept), text))
    return steps
