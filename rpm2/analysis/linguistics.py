"""What the annotators delete: section 3.4 of the corpus paper."""

import numpy as np

from rpm2.analysis.matrix import KeepMatrix
from rpm2.analysis.resampling import percent
from rpm2.result import Row
from rpm2.text.tagging import CLASSES

LONGEST_NGRAM = 4
MIN_OCCURRENCES = 3
MIN_DELETED = 80
_OPENING_QUOTES, _CLOSING_QUOTES = ("«", "“", "``"), ("»", "”", "''")
_QUOTES = ('"', *_OPENING_QUOTES, *_CLOSING_QUOTES)


def parts_of_speech(matrix: KeepMatrix) -> list[Row]:
    """Table 7, pooled over the annotators."""
    if matrix.pos is None:
        return []
    names = [*CLASSES, "sentence end", "double quote"]
    classes = np.array([names.index(value) for value in matrix.pos.values])[matrix.pos.codes]
    classes[matrix.tokens.among(".", "?", "!")] = names.index("sentence end")
    classes[matrix.tokens.among(*_QUOTES)] = names.index("double quote")
    before, after = (
        np.bincount(classes, marks.sum(axis=0), len(names)) for marks in (matrix.seen, matrix.keep)
    )
    rows = [
        {
            "pos": name,
            "before": percent(seen, before.sum()),
            "after": percent(kept, after.sum()),
            "compression_rate": float(100 * kept / seen),
            "tokens": int(count),
        }
        for name, seen, kept, count in zip(
            names, before, after, np.bincount(classes, minlength=len(names)), strict=True
        )
        if seen
    ]
    return sorted(rows, key=lambda row: -row["compression_rate"])


def deleted_ngrams(matrix: KeepMatrix) -> list[Row]:
    """The n-grams that are nearly always deleted whole, the most frequent first."""
    codes, values = matrix.tokens.codes, matrix.tokens.values
    raters = matrix.rated.sum(axis=0)[matrix.sentence]
    room = (matrix.starts + matrix.lengths)[matrix.sentence] - np.arange(len(codes))
    starts, ids, deleted = np.arange(len(codes)), codes, matrix.drop
    rows = []
    for n in range(1, LONGEST_NGRAM + 1):
        counts = np.bincount(ids)
        seen, dropped = np.bincount(ids, raters[starts]), np.bincount(ids, deleted.sum(axis=0))
        example = np.zeros(len(counts), int)
        example[ids] = starts
        frequent = counts >= MIN_OCCURRENCES
        for id in np.flatnonzero(frequent & (seen > 0) & (100 * dropped >= MIN_DELETED * seen)):
            tokens = [values[code] for code in codes[example[id] : example[id] + n]]
            if "," not in (tokens[0], tokens[-1]):  # the same phrase again, with its comma
                share = percent(dropped[id], seen[id])
                rows.append({"ngram": " ".join(tokens), "count": int(counts[id]), "deleted": share})
        # Only a frequent n-gram can begin a frequent longer one.
        longer = frequent[ids] & (room[starts] > n)
        starts = starts[longer]
        deleted = deleted[:, longer] & matrix.drop[:, starts + n]
        ids = np.unique(ids[longer] * len(values) + codes[starts + n], return_inverse=True)[1]
    return sorted(rows, key=lambda row: (-row["count"], row["ngram"]))


def parentheses(matrix: KeepMatrix) -> list[Row]:
    """The fate of the text between outermost parentheses, in and out of quotations."""
    starts, ends, quoted = np.array(_parentheticals(matrix), int).reshape(-1, 3).T
    rows = []
    for name, keep, seen in zip(matrix.annotators, matrix.keep, matrix.seen, strict=True):
        running = np.cumsum(keep)
        kept = running[ends - 1] - running[starts]
        for context, inside in (("outside quotes", 0), ("inside quotes", 1)):
            own = seen[starts] & (quoted == inside)
            if count := int(own.sum()):
                gone, whole = (kept[own] == 0).sum(), (kept == ends - starts - 1)[own].sum()
                fates = {"deleted": gone, "shortened": count - gone - whole, "kept": whole}
                shares = {fate: percent(n, count) for fate, n in fates.items()}
                rows.append({"annotator": name, "context": context, "count": count, **shares})
    return rows


def _parentheticals(matrix: KeepMatrix) -> list[tuple[int, int, bool]]:
    """The places of both brackets, and whether a quotation is open."""
    opened: list[int] = []
    found, current, quoted = [], -1, False
    for place in np.flatnonzero(matrix.tokens.among("(", ")", "-lrb-", "-rrb-", *_QUOTES)).tolist():
        if matrix.sentence[place] != current:
            current, opened, quoted = matrix.sentence[place], [], False
        token = matrix.tokens.values[matrix.tokens.codes[place]]
        if token in _QUOTES:
            quoted = not quoted if token == '"' else token in _OPENING_QUOTES
        elif token in ("(", "-lrb-"):
            opened.append(place)
        elif opened and (start := opened.pop()) + 1 < place and not opened:
            found.append((start, place, quoted))
    return found
