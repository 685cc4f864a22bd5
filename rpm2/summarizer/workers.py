"""Share a batch among processes, in order and in bounded memory."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from rpm2.errors import UsageError

Given = TypeVar("Given")
Made = TypeVar("Made")
_MOST_WORKERS = 8
_function: Callable[[Any], Any]  # set in each worker


def worker_count(asked: int | None) -> int:
    """Workers are forked, so as to start with the models loaded; only Linux does that safely."""
    if asked is not None and asked < 1:
        raise UsageError("--workers must be at least 1")
    if sys.platform != "linux":
        return 1
    return asked or min(len(os.sched_getaffinity(0)), _MOST_WORKERS)


def shared_map(
    function: Callable[[Given], Made], items: Iterable[Given], workers: int
) -> Iterator[Made]:
    """As `map`."""
    items = iter(items)
    yield from map(function, islice(items, 1))  # loads what the workers will inherit
    sys.stdout.flush()  # or each worker would inherit what is still to be printed
    context = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, context, _start, (function,)) as pool:
        pending: deque[Future[Made]] = deque()
        for item in items:
            pending.append(pool.submit(_work, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


def _start(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _work(item: object) -> Any:
    return _function(item)
