"""Named tables with a signature: what every job returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from rpm2.version import __version__

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


def signature(**settings: object) -> str:
    """Everything that a figure depends on, as `key:value|...`. None values are left out."""
    shown = {k: ("no", "yes")[v] if isinstance(v, bool) else v for k, v in settings.items()}
    pairs = [f"{key}:{value}" for key, value in shown.items() if value is not None]
    return "|".join([*pairs, f"rpm2:{__version__}"])


@dataclass(frozen=True)
class Table:
    """Rows of plain Python values, with None for what is undefined.

    JSON, CSV and frames hold `rows`. The formats made for reading (terminal, Markdown, LaTeX,
    HTML) show `view` when there is one, round floats to `digits`, and leave out `detail` tables
    unless they are asked for. `note` also says why a table is empty.
    """

    title: str
    rows: list[Row]
    note: str | None = None
    digits: int = 1
    view: list[Row] | None = None
    detail: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Result(Mapping[str, "pd.DataFrame"]):
    """Maps table names to pandas frames. Frames are built on demand: pandas is slow to import."""

    title: str
    signature: str
    tables: dict[str, Table]
    notes: list[str] = field(default_factory=list)

    def __getitem__(self, name: str) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(self.tables[name].rows)
        frame.attrs["signature"] = self.signature
        return frame

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)

    def __repr__(self) -> str:
        return f"<{self.title}; tables: {', '.join(self.tables)}; {self.signature}>"
