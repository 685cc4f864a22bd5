"""Systems' scores for each item, as tables of means, ranks and tests against a baseline."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rpm2.analysis.significance import (
    bootstrap_interval,
    exact_mean,
    holm,
    paired_t_test,
    randomization_test,
)
from rpm2.corpus.references import Grouping
from rpm2.result import Row, Table
from rpm2.rouge.arrays import Floats
from rpm2.rouge.combine import MEASURES

TESTS = {"t": "paired t-test", "randomization": "randomisation test"}
_MARKS = {"†": 0.001, "*": 0.05}


@dataclass(frozen=True)
class Comparison:
    """How to compare. `bounds` are shown, but neither ranked nor tested."""

    metrics: Sequence[str]
    measure: str
    bounds: frozenset[str]
    baseline: str | None
    test: str
    resamples: int
    trials: int
    seed: int
    digits: int


def comparison_tables(
    scores: Mapping[str, Floats], grouping: Grouping | None, how: Comparison
) -> dict[str, Table]:
    """`scores` has an array by metric, measure and item for each system."""
    means, tests = [], []
    splits: dict[str, slice | np.ndarray] = {"all": slice(None)}
    for split in sorted(set(filter(None, grouping.splits)) if grouping else ()):
        splits[split] = np.array(grouping and grouping.splits) == split
    for split, chosen in splits.items():
        topics = np.array(grouping.topics)[chosen] if grouping else None
        part = {name: values[:, :, chosen] for name, values in scores.items()}
        rows, tested = _mean_rows(part, topics, split, how), _test_rows(part, topics, split, how)
        _rank_and_mark(rows, tested, how)
        means += rows
        tests += tested
    tables = {
        "scores": _scores_table(means, how),
        "ranking": _ranking_table(means, how, detail=len(scores) == 1),
    }
    if how.baseline is not None:
        note = (
            f"Differences in {how.measure}. Both tests are two-sided and take topics as units. "
            "Holm's correction covers all the systems and metrics of a split."
        )
        tables["tests"] = Table(f"Tests against {how.baseline}", tests, note, 5, detail=True)
    return tables


def items_table(
    scores: Mapping[str, Floats], ids: Sequence[str], grouping: Grouping | None, how: Comparison
) -> Table:
    splits = grouping.splits if grouping else [None] * len(ids)
    rows = [
        {"system": name, "id": id, "split": split, "metric": metric}
        | dict(zip(MEASURES, measures, strict=True))
        for name, values in scores.items()
        for id, split, item in zip(ids, splits, values.transpose(2, 0, 1), strict=True)
        for metric, measures in zip(how.metrics, item.tolist(), strict=True)
    ]
    return Table("Scores for each item", rows, digits=5)


def _mean_rows(
    scores: Mapping[str, Floats], topics: np.ndarray | None, split: str, how: Comparison
) -> list[Row]:
    rows = []
    for name, values in scores.items():
        by_item = values.transpose(2, 0, 1)
        ends = bootstrap_interval(by_item, topics, resamples=how.resamples, seed=how.seed)
        for metric, table, lows, highs in zip(how.metrics, values, *ends, strict=True):
            row: Row = {"system": name, "split": split, "metric": metric}
            row |= zip(MEASURES, map(exact_mean, table), strict=True)
            for measure, low, high in zip(MEASURES, lows, highs, strict=True):
                row |= {f"{measure}_low": _defined(low), f"{measure}_high": _defined(high)}
            rows.append(row | {"items": len(by_item), "bound": name in how.bounds})
    return rows


def _test_rows(
    scores: Mapping[str, Floats], topics: np.ndarray | None, split: str, how: Comparison
) -> list[Row]:
    names = [name for name in scores if name != how.baseline and name not in how.bounds]
    if how.baseline is None or not names:
        return []
    column = MEASURES.index(how.measure)
    baseline = scores[how.baseline][:, column]
    differences = np.concatenate([scores[name][:, column] - baseline for name in names])
    t = paired_t_test(differences.T, topics)
    swaps = randomization_test(differences.T, topics, trials=how.trials, seed=how.seed)
    p_values = {"p_t": t, "p_t_holm": holm(t)}
    p_values |= {"p_randomization": swaps, "p_randomization_holm": holm(swaps)}
    return [
        {"system": name, "baseline": how.baseline, "split": split, "metric": metric}
        | {"difference": exact_mean(differences[i])}
        | {key: _defined(p[i]) for key, p in p_values.items()}
        for i, (name, metric) in enumerate((n, m) for n in names for m in how.metrics)
    ]


def _rank_and_mark(rows: list[Row], tests: list[Row], how: Comparison) -> None:
    """Equal scores share the better rank. Only a gain over the baseline earns a mark."""
    gains = {
        (test["system"], test["metric"]): test[f"p_{how.test}_holm"]
        for test in tests
        if test["difference"] > 0
    }
    for row in rows:
        rivals = [r[how.measure] for r in rows if r["metric"] == row["metric"] and not r["bound"]]
        better = sum(score > row[how.measure] + 1e-12 for score in rivals)
        p = gains.get((row["system"], row["metric"]))
        row["rank"] = None if row["bound"] else 1 + better
        row["mark"] = next((m for m, level in _MARKS.items() if p is not None and p < level), "")


def _scores_table(rows: list[Row], how: Comparison) -> Table:
    def shown(row: Row, measure: str) -> str:
        mean, low, high = (row[measure + end] for end in ("", "_low", "_high"))
        interval = "" if low is None else f" [{low:.{how.digits}f}, {high:.{how.digits}f}]"
        return f"{mean:.{how.digits}f}{interval}"

    view = [
        {"system": _label(row), "split": row["split"], "metric": row["metric"]}
        | {measure: shown(row, measure) for measure in MEASURES}
        for row in rows
    ]
    note = f"Means over the {rows[0]['items']:,} items" if rows[0]["items"] > 1 else "One item"
    if rows[0]["recall_low"] is not None:
        note += ", with 95% bootstrap intervals"
    return Table("Scores", rows, note + ".", how.digits, view)


def _ranking_table(means: list[Row], how: Comparison, detail: bool) -> Table:
    """A line for each system and split, as in Table I of the cross-language paper."""
    lines: dict[tuple[str, str], list[Row]] = {}
    for row in means:
        lines.setdefault((row["split"], row["system"]), []).append(row)
    splits = list(dict.fromkeys(split for split, _ in lines))
    rows, view = [], []
    for cells in sorted(
        lines.values(), key=lambda c: (splits.index(c[0]["split"]), c[0]["bound"], c[0]["rank"])
    ):
        rows.append({key: cells[0][key] for key in ("system", "split", "bound")})
        view.append({"system": _label(cells[0]), "split": cells[0]["split"]})
        for cell in cells:
            metric, score, rank, mark = (cell[k] for k in ("metric", how.measure, "rank", "mark"))
            rows[-1] |= {metric: score, f"{metric}_rank": rank, f"{metric}_mark": mark}
            view[-1][metric] = f"{score:.{how.digits}f}{mark}" + (f" ({rank})" if rank else "")
    note = f"Mean {how.measure} (rank)."
    if how.baseline is not None:
        levels = ", ".join(f"{mark} p < {level}" for mark, level in _MARKS.items())
        note += f" Better than {how.baseline}: {levels} ({TESTS[how.test]}, Holm's correction)."
    if how.bounds:
        note += " Bounds are neither ranked nor tested."
    return Table("Ranking", rows, note, how.digits, view, detail)


def _label(row: Row) -> str:
    return f"{row['system']} (bound)" if row["bound"] else str(row["system"])


def _defined(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
