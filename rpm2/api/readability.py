"""Blind rating of summaries' readability by people (Boudin et al., 2011, Table III)."""

import hashlib
import os
import random
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from rpm2.analysis import readability
from rpm2.corpus.ratings import (
    HEADER,
    INSTRUCTIONS,
    MAX_SUMMARY_CHARACTERS,
    Item,
    deal,
    key_text,
    read_key,
    read_ratings,
    workbook,
)
from rpm2.corpus.sources import natural_key, read_files
from rpm2.corpus.systems import Summaries, Systems, named_systems, read_system, some
from rpm2.errors import DataError, UsageError
from rpm2.files import PathLike, write_file, write_files
from rpm2.render.tables import csv_text
from rpm2.result import Result, Row, Table, signature
from rpm2.text.normalize import clean

MAX_RATERS = 200


def readability_sheets(
    systems: Systems,
    output: PathLike,
    *,
    key: PathLike,
    raters: int | Sequence[str] = 5,
    sets: int | None = None,
    csv: bool = False,
    seed: int = 0,
) -> list[Path]:
    """Write a blind, shuffled sheet for each rater in the folder `output`, and their `key` apart.

    `raters` is a number or a list of names. `sets` draws that many sets at random.
    """
    names = _rater_names(raters)
    if Path(key).resolve().is_relative_to(Path(output).resolve()):
        raise UsageError(f"keep the key out of {output}, where raters would see it")
    texts = _read_systems(systems, sets, seed)
    dealt = deal(texts, names, seed)
    contents: dict[str, str | bytes] = {}
    for name in names:
        own = {code: texts[i.system][i.set] for code, i in dealt.items() if i.rater == name}
        if csv:  # the byte order mark tells Excel that this is UTF-8
            rows = [dict(zip(HEADER, (*row, ""), strict=True)) for row in own.items()]
            contents[f"{name}.csv"] = f'\ufeff"{INSTRUCTIONS}",,\n{csv_text(rows)}'
        else:
            contents[f"{name}.xlsx"] = workbook(own)
    for path in (Path(key), *(Path(output, name) for name in contents)):
        if path.exists():
            raise DataError(f"{path}: already exists, and ratings may depend on it; name another")
    write_file(key, key_text(dealt))
    try:
        return write_files(output, contents)
    except BaseException:
        Path(key).unlink()
        raise


def readability_results(
    sheets: PathLike | Sequence[PathLike], *, key: PathLike, seed: int = 0
) -> Result:
    """Means for each rater and system, paired tests and agreement, from filled-in sheets."""
    paths = [sheets] if isinstance(sheets, str | os.PathLike) else sheets
    dealt = read_key(key)
    files = [file for path in paths for file in read_files(path)]
    key_name = Path(key).name
    given = read_ratings([f for f in files if f.path.name != key_name], dealt)
    if not given:
        raise DataError(f"{', '.join(map(str, paths))}: no rating is filled in yet")
    raters, sets, systems = (
        sorted(set(names), key=lambda name: (natural_key(name), name))
        for names in zip(*dealt.values(), strict=True)
    )
    ratings = np.array(
        [
            [[given.get(Item(rater, id, system), np.nan) for rater in raters] for id in sets]
            for system in systems
        ]
    )
    by_rater = readability.rater_means(ratings, raters, systems)
    by_system = readability.system_means(by_rater, systems)
    agreement = readability.agreement(ratings)
    tables = {
        "means": Table(
            "Mean rating, from 1 (hard to read) to 5 (easy to read)",
            by_rater,
            digits=2,
            view=_side_by_side([*by_rater, *by_system]),
        ),
        "systems": Table("Mean of the raters' means", by_system, digits=2, detail=True),
        "tests": Table(
            "Paired tests of b minus a, by set",
            readability.paired_tests(ratings, systems, seed),
            "A test needs two systems, and two sets in which a rater rated both."
            if len(systems) < 2 or len(sets) < 2
            else None,
            digits=3,
        ),
        "agreement": Table(
            "Agreement (Krippendorff's alpha, interval level)",
            [agreement],
            "Alpha needs summaries with two ratings, and ratings that are not all equal."
            if agreement["alpha"] is None
            else None,
            digits=3,
        ),
    }
    notes = []
    if gaps := [item for item in dealt.values() if item not in given]:
        who = some([rater for rater in raters if any(item.rater == rater for item in gaps)])
        notes.append(f"{len(gaps)} of {len(dealt)} ratings are missing ({who}).")
    digest = hashlib.sha256(repr(sorted(given.items())).encode()).hexdigest()[:8]
    settings = signature(ratings=f"{Path(key).stem}#{digest}", sets=len(sets), seed=seed)
    return Result("Readability", settings, tables, notes)


def _side_by_side(means: list[Row]) -> list[Row]:
    rows: dict[str | None, Row] = {}
    for mean in means:
        rater = mean.get("rater")
        rows.setdefault(rater, {"": rater or "Average"})[mean["system"]] = mean["mean"]
    return list(rows.values())


def _rater_names(raters: int | Sequence[str]) -> list[str]:
    if isinstance(raters, str):
        raters = int(raters) if raters.isdecimal() else raters.split(",")
    if not 1 <= (raters if isinstance(raters, int) else len(raters)) <= MAX_RATERS:
        raise UsageError(f"give from 1 to {MAX_RATERS} raters")
    if isinstance(raters, int):
        return [f"R{number + 1}" for number in range(raters)]
    names = list(map(clean, raters))
    for name in names:
        if not re.fullmatch(r"\w[\w .'’-]{0,60}", name):
            raise UsageError(f"the rater {name!r} cannot name a file; use letters and digits")
    if len({name.casefold() for name in names}) < len(names):
        raise UsageError("two raters have the same name")
    return names


def _read_systems(systems: Systems, count: int | None, seed: int) -> dict[str, dict[str, str]]:
    """By system and set, each as one paragraph: a layout could give its system away."""
    texts = {name: _summaries(summaries) for name, summaries in named_systems(systems).items()}
    ids = sorted({id for own in texts.values() for id in own}, key=lambda id: (natural_key(id), id))
    if not ids:
        raise DataError("no summaries to rate")
    if count is not None and not 1 <= count <= len(ids):
        raise UsageError(f"cannot draw {count} sets from {len(ids)}")
    for name, own in texts.items():
        if missing := [id for id in ids if not own.get(id)]:
            raise DataError(f"{name}: no summary, or an empty one, for {some(missing)}")
        if long := [id for id in ids if len(own[id]) > MAX_SUMMARY_CHARACTERS]:
            raise DataError(f"{name}: too long for a spreadsheet's cell: {some(long)}")
    ids = random.Random(seed).sample(ids, count) if count else ids
    return {name: {id: own[id] for id in ids} for name, own in texts.items()}


def _summaries(summaries: Summaries) -> dict[str, str]:
    if isinstance(summaries, str | os.PathLike):
        summaries = read_system(summaries)[1]
    pairs = summaries.items() if isinstance(summaries, Mapping) else enumerate(summaries, 1)
    return {str(id): clean(text) for id, text in pairs}
