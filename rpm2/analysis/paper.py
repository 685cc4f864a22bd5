"""The papers' printed figures, set beside computed ones."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rpm2.result import Row


@cache
def published() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / "paper.toml").read_text("utf-8"))


def beside_paper(rows: list[Row], printed: dict[str, Any], aliases: Mapping[str, str]) -> list[Row]:
    """Add `<column>_paper` and `<column>_diff`. `aliases` gives the paper's name for a key."""
    compared = []
    for row in rows:
        values = printed["rows"]
        for key in printed["key"]:
            values = values.get(aliases.get(row[key], row[key]), {})
        theirs = dict(zip(printed["columns"], values, strict=False))
        new: Row = {}
        for name, value in row.items():
            new[name] = value
            if name in printed["columns"]:
                paper = new[f"{name}_paper"] = theirs.get(name)
                new[f"{name}_diff"] = None if None in (value, paper) else value - paper
        compared.append(new)
    return compared
