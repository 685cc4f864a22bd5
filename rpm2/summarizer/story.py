"""The order in which to tell a set's sentences."""

from collections.abc import Sequence

import numpy as np

from rpm2.summarizer.pool import Pool


def must_precede(pool: Pool, indices: np.ndarray) -> np.ndarray:
    """Whether the row's sentence has to come before the column's.

    Dates order the documents, and a document orders its sentences. The rest is free.
    """
    document = pool.document[indices]
    day = np.array(_days(pool))[document]
    is_above = (document[:, None] == document) & (indices[:, None] < indices)
    return is_above | (day[:, None] < day)


def in_story_order(pool: Pool, indices: Sequence[int]) -> list[int]:
    """Places in `indices`. Documents of one day come in the order in which they appear there."""
    days, documents = _days(pool), pool.document[list(indices)].tolist()
    ranks = [(days[document], documents.index(document)) for document in documents]
    return sorted(range(len(indices)), key=lambda n: (ranks[n], indices[n]))


def _days(pool: Pool) -> list[float]:
    """A document with no date is taken to be from the middle of the story."""
    known = sorted(day for day in pool.days if not np.isnan(day))
    usual = known[len(known) // 2] if known else 0
    return [usual if np.isnan(day) else day for day in pool.days]
