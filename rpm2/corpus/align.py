"""Which tokens of a sentence a compression keeps."""

from collections.abc import Sequence
from math import inf

from rapidfuzz.distance import LCSseq

MAX_TOKENS = 2000


def align(sentence: list[str], compression: list[str]) -> tuple[list[bool], list[str]]:
    """The keep marks, and the tokens that are not in the sentence. Give folded tokens.

    Of the possible alignments, take that with the fewest deleted spans, then the leftmost.
    A rewrite is aligned on a longest common subsequence.
    """
    added: list[str] = []
    positions = _leftmost(sentence, compression)
    if positions is None:
        compression, added = _common_part(sentence, _recut(sentence, compression))
        positions = _leftmost(sentence, compression)
        assert positions is not None
    mirrored = _leftmost(sentence[::-1], compression[::-1])
    assert mirrored is not None
    rightmost = [len(sentence) - 1 - position for position in reversed(mirrored)]
    if positions != rightmost:
        positions = _fewest_spans(sentence, positions, rightmost)
    kept = [False] * len(sentence)
    for position in positions:
        kept[position] = True
    return kept, added


def _leftmost(sentence: list[str], compression: list[str]) -> list[int] | None:
    position = -1
    try:
        return [position := sentence.index(token, position + 1) for token in compression]
    except ValueError:
        return None


def _recut(sentence: list[str], compression: Sequence[str]) -> list[str]:
    """Undo a join that the deletion caused, as when `B` then `.` is read as the initial `B.`."""
    known, tokens = set(sentence), []
    for token in compression:
        joined = token not in known and token[:-1] in known and token.endswith(".")
        tokens += [token[:-1], "."] if joined else [token]
    return tokens


def _common_part(sentence: list[str], compression: list[str]) -> tuple[list[str], list[str]]:
    # Integers, because rapidfuzz compares other items by their hashes.
    ids = {token: id for id, token in enumerate([*sentence, *compression])}
    edits = LCSseq.editops([ids[t] for t in sentence], [ids[t] for t in compression])
    new = {edit.dest_pos for edit in edits if edit.tag == "insert"}
    common = [token for position, token in enumerate(compression) if position not in new]
    return common, [compression[position] for position in sorted(new)]


def _fewest_spans(sentence: list[str], leftmost: list[int], rightmost: list[int]) -> list[int]:
    """Dynamic programming over the places that each token can take, from the last token back."""
    # costs[j][p]: the fewest spans deleted after p, if token j stands at p; p descends.
    costs: list[dict[int, float]] = [{len(sentence): 0}]
    for low, high in zip(reversed(leftmost), reversed(rightmost), strict=True):
        after, here = costs[-1], {}
        best = min(cost for p, cost in after.items() if p > high)
        for p in range(high, low - 1, -1):
            adjacent = after.get(p + 1, inf)
            best = min(best, adjacent)
            if sentence[p] == sentence[low]:
                here[p] = min(adjacent, best + 1)
        costs.append(here)
    positions = [-1]
    for here in reversed(costs[1:]):
        last = positions[-1]
        positions.append(min((cost + (p > last + 1), p) for p, cost in here.items() if p > last)[1])
    return positions[1:]
