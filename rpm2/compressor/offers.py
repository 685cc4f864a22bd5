"""The cuts on offer in a sentence: those that grammar, constraints and network all allow."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rpm2.compressor.constraints import is_allowed
from rpm2.compressor.features import cut_features
from rpm2.compressor.network import Opinion, load_network
from rpm2.compressor.phrases import possible_cuts
from rpm2.compressor.syntax import Parse, Span

LEAST_OPTIONAL = -1.0  # log-odds
MOST_SPOILING = 0.0
_AT_ONCE = 4000  # sentences: enough for many to have the same length


class Offer(NamedTuple):
    cut: Span
    features: dict[str, float]  # stored models name these, so a new meaning needs a new name


def with_offers(parses: Iterable[Parse]) -> Iterator[tuple[Parse, list[Offer]]]:
    remaining = iter(parses)
    while batch := list(islice(remaining, _AT_ONCE)):
        cuts = [possible_cuts(parse) for parse in batch]
        for parse, own, odds in zip(batch, cuts, load_network().opinions(batch, cuts), strict=True):
            judged = zip(own, map(Opinion._make, odds.tolist()), strict=True)
            yield parse, [_offer(parse, *pair) for pair in judged if _is_safe(parse, *pair)]


def _is_safe(parse: Parse, cut: Span, opinion: Opinion) -> bool:
    is_likely = opinion.optional > LEAST_OPTIONAL and opinion.spoils < MOST_SPOILING
    return is_likely and is_allowed(parse, cut)


def _offer(parse: Parse, cut: Span, opinion: Opinion) -> Offer:
    start, end = cut
    measures = {  # with like spreads, so that training is as cautious about each
        "length": math.log(end - start),
        "sentence length": math.log(len(parse)),
        "start": 4 * start / len(parse),
        "end": 4 * end / len(parse),
    }
    top = parse.main_word(start, end)
    names = [
        *cut_features(parse, start, end, top),
        f"role {parse.words[top].dep}",
        f"first word {parse.forms[start]}",
        f"between {parse.tags[start - 1]} {parse.tags[end]} {end >= len(parse) - 1}",
    ]
    return Offer(cut, opinion._asdict() | measures | dict.fromkeys(names, 1.0))
