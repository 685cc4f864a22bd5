"""Progress on standard error, shown only once work has lasted a few seconds."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def track(
    items: Iterable[Any] | None, label: str, total: int | None = None, unit: str = "it"
) -> tqdm:
    """Wrap `items`, or pass None and call `update` inside a `with` block."""
    pause = 0.2 if sys.stderr.isatty() else 10  # keeps log files short
    return tqdm(items, desc=label, total=total, unit=unit, delay=3, mininterval=pause, leave=False)
