"""The order in which to tell a set's documents."""

from collections.abc import Sequence
from itertools import groupby

from rpm2.records import Document
from rpm2.summarizer.search import Item


def story_ranks(
    documents: Sequence[Document], opening: Sequence[float], reacts: Sequence[bool]
) -> list[int]:
    """Each document's place. Dates decide; on one day, or with none, the event comes first.

    That is the document with the best `opening` sentence. The others keep their order, but those
    that start on a reaction go last.
    """
    dates = sorted(document.date for document in documents if document.date)
    usual_date = dates[len(dates) // 2] if dates else ""
    days = [document.date or usual_date for document in documents]
    numbers = range(len(documents))
    event = min(numbers, key=lambda n: (days[n], -opening[n]))
    ordered = sorted(numbers, key=lambda n: (days[n], n != event, reacts[n]))
    return sorted(numbers, key=ordered.__getitem__)


def with_best_opening(chosen: list[int], items: Sequence[Item]) -> list[int]:
    """The chosen items, with the sentences of the document that opens best moved to the front.

    None may come before one of an earlier day.
    """
    passages = [list(own) for _, own in groupby(chosen, lambda number: items[number].document)]
    orders = [
        [*passage, *(number for number in chosen if number not in passage)]
        for passage in passages
        if items[passage[0]].day == items[chosen[0]].day
    ]
    return min(orders, key=lambda order: _penalties([items[number] for number in order]))


def _penalties(items: list[Item]) -> int:
    met, penalties = 0, items[0].opening
    for item in items:
        penalties += item.penalties(met)
        met |= item.introduces
    return penalties
