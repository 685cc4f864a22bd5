"""The figures, drawn from the statistics' tables without pyplot and its global state."""

import io
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import nan
from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter

from rpm2.analysis.deletions import LENGTH_CLASSES
from rpm2.render.labels import Labels
from rpm2.result import Result, Row

# Okabe and Ito's colours, less the yellow. Their three periods are coprime, so styles repeat late.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00", "#56B4E9")
_DASHES: tuple[Any, ...] = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)))
_MARKERS = "os^DvP<X>*h"
_STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e3e3e3",
    "legend.frameon": False,
    "legend.handlelength": 3.2,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.8,
    "text.parse_math": False,  # a name may hold dollar signs
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "svg.hashsalt": "rpm2",
}
_UNDATED: dict[str, Any] = {"png": {}, "pdf": {"CreationDate": None}, "svg": {"Date": None}}
FORMATS = tuple(_UNDATED)


@dataclass(frozen=True)
class Plot:
    """A figure's data and how to draw it, or why the corpus cannot give it."""

    title: str
    corpus: str
    rows: list[Row]
    missing: str
    painter: Callable[[Figure, list[Row], Labels], None]

    def draw(self, labels: Labels) -> Figure:
        with _house_style():
            figure = Figure(figsize=(6.4, 4), layout="constrained")
            corpus = labels("Corpus: ") + _short(labels(self.corpus), 60)
            figure.suptitle(f"{labels(self.title)}\n{corpus}", fontsize=10)
            self.painter(figure, self.rows, labels)
        return figure


def encode(figure: Figure, formats: Sequence[str]) -> dict[str, bytes]:
    """The same bytes on every run."""
    files = {}
    with _house_style():
        for format in formats:
            buffer = io.BytesIO()
            figure.savefig(buffer, format=format, dpi=200, metadata=_UNDATED[format])
            figure.set_layout_engine("none")  # laying out once is enough, and half the time
            files[format] = buffer.getvalue()
    return files


def compression_plots(stats: Result, corpus: str) -> dict[str, Plot]:
    rows = {name: table.rows for name, table in stats.tables.items()}
    styles = {row["annotator"]: _style(index) for index, row in enumerate(rows["rates"])}
    pairs = [{key: row[key] for key in ("a", "b", "phi_all")} for row in rows["agreement"]]
    plots = {
        "figure2_rates": Plot(
            "Distribution of compression rates", corpus, rows["rate_distribution"], "",
            partial(_rates, styles),
        ),
        "figure3_spans": Plot(
            "Lengths of deleted spans", corpus, rows["spans"], "nothing was deleted",
            partial(_spans, styles),
        ),
    }  # fmt: skip
    top = max(row["deleted"] for row in rows["positions"])
    for letter, (name, size) in zip("abc", LENGTH_CLASSES.items(), strict=True):
        plots[f"figure4{letter}_{name}"] = Plot(
            f"Deletions in sentences of {size} tokens",
            corpus,
            [row for row in rows["positions"] if row["length_class"] == name],
            f"no sentence of {size} tokens was compressed",
            partial(_positions, styles, top),
        )
    plots["agreement"] = Plot(
        "Agreement between annotators",
        corpus,
        pairs if any(row["phi_all"] is not None for row in pairs) else [],
        rows["agreement"][0]["reason"] if pairs else "agreement needs two annotators",
        _agreement,
    )
    plots["pos_retention"] = Plot(
        "Retention by part of speech", corpus, rows["pos"], _why(stats, "pos"), _retention
    )
    return plots


def summary_plots(stats: Result, corpus: str) -> dict[str, Plot]:
    """The annotators' summaries are pooled, against the documents."""
    shares = _pooled(stats.tables["pos"].rows, lambda row: row["pos"], "pos")
    lengths = _pooled(
        stats.tables["lengths"].rows, lambda row: min(row["length"] // 5 * 5, 80), "from"
    )
    return {
        "pos_documents_summaries": Plot(
            "Parts of speech in documents and summaries",
            corpus,
            shares,
            _why(stats, "pos"),
            _shares,
        ),
        "sentence_lengths": Plot("Sentence lengths", corpus, lengths, "", _lengths),
    }


@contextmanager
def _house_style() -> Iterator[None]:
    """Blind to the user's matplotlibrc, and leaves it as it was."""
    with mpl.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _why(stats: Result, table: str) -> str:
    return (stats.tables[table].note or "").removeprefix("Missing: ").rstrip(".")


def _pooled(rows: list[Row], key: Callable[[Row], Any], column: str) -> list[Row]:
    counts: dict[str, Counter[Any]] = {}
    for row in rows:
        source = "documents" if row["source"] == "original" else "summaries"
        counts.setdefault(source, Counter())[key(row)] += row["count"]
    return [
        {"source": source, column: value, "count": count, "percent": 100 * count / own.total()}
        for source, own in counts.items()
        for value, count in own.items()
    ]


def _style(index: int) -> dict[str, Any]:
    return {
        "color": _COLOURS[index % len(_COLOURS)],
        "linestyle": _DASHES[index % len(_DASHES)],
        "marker": _MARKERS[index % len(_MARKERS)],
    }


def _short(name: str, width: int = 22) -> str:
    return name if len(name) <= width else f"{name[: width - 8]}…{name[-7:]}"


def _series(rows: list[Row], by: str) -> dict[str, list[Row]]:
    series: dict[str, list[Row]] = {}
    for row in rows:
        series.setdefault(row[by], []).append(row)
    return series


def _finish(axes: Axes, x: str, y: str, labels: Labels, legend: Sequence[str] = ()) -> None:
    axes.set(xlabel=labels(x), ylabel=labels(y))
    axes.grid(axis="y" if legend else "x")
    if legend:
        axes.yaxis.set_major_formatter(lambda value, _: labels.number(value))
        names = [_short(name) for name in legend]
        columns = 1 + len(names) // 17
        axes.figure.legend(axes.get_lines(), names, loc="outside right center", ncols=columns)


def _rates(styles: dict[str, Any], figure: Figure, rows: list[Row], labels: Labels) -> None:
    # The untouched sentences have an axis of their own, or their peak would flatten the rest.
    series = _series([row for row in rows if row["percent"] is not None], "annotator")
    axes, whole = figure.subplots(1, 2, width_ratios=[5, min(2, 0.7 + 0.12 * len(series))])
    for place, (name, (*bins, untouched)) in enumerate(series.items()):
        middles = [(row["from"] + row["to"]) / 2 for row in bins]
        axes.plot(middles, [row["percent"] for row in bins], **styles[name], clip_on=False)
        whole.vlines(
            place, 0, untouched["percent"], styles[name]["color"], styles[name]["linestyle"]
        )
        whole.plot(place, untouched["percent"], **styles[name], markersize=6, clip_on=False)
    axes.set(xlim=(0, 100), ylim=(0, None))
    _finish(axes, "Compression rate (% of tokens kept)", "Sentences (%)", labels, list(series))
    whole.set(xlim=(-0.7, len(series) - 0.3), ylim=(0, None), xticks=[(len(series) - 1) / 2])
    whole.set(xticklabels=["100"], xlabel=labels("Untouched"), ylabel=labels("Sentences (%)"))
    whole.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    whole.grid(axis="y")


def _spans(styles: dict[str, Any], figure: Figure, rows: list[Row], labels: Labels) -> None:
    axes, series = figure.subplots(), _series(rows, "annotator")
    for name, own in series.items():
        counts = {row["length"]: row["count"] for row in own}
        lengths = range(1, max(counts) + 1)
        # A length that never occurs breaks the line: zero has no place on a log scale.
        axes.plot(lengths, [counts.get(length, nan) for length in lengths], **styles[name])
    axes.set(yscale="log", xlim=(0, None), ylim=(0.8, max(10, 1.5 * max(r["count"] for r in rows))))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_minor_formatter(NullFormatter())
    _finish(axes, "Span length (tokens)", "Spans (count, log scale)", labels, list(series))


def _positions(
    styles: dict[str, Any], top: float, figure: Figure, rows: list[Row], labels: Labels
) -> None:
    axes, series = figure.subplots(), _series(rows, "annotator")
    for name, own in series.items():
        axes.plot(*([row[key] for row in own] for key in ("position", "deleted")), **styles[name])
    axes.set(xlim=(0, 100), ylim=(0, max(1, 1.05 * top)))  # one scale for the three classes
    x = "Position in the sentence (% of its length)"
    _finish(axes, x, "Tokens deleted (%)", labels, list(series))


def _agreement(figure: Figure, rows: list[Row], labels: Labels) -> None:
    names = list(dict.fromkeys(name for row in rows for name in (row["a"], row["b"])))
    size = len(names) - 1
    grid = [[nan] * size for _ in range(size)]
    axes = figure.subplots()
    for row in rows:
        x, y, phi = names.index(row["a"]), names.index(row["b"]) - 1, row["phi_all"]
        grid[y][x] = nan if phi is None else phi
        text = labels("n/a") if phi is None else labels.number(phi, "z.2f")
        colour = "white" if phi is not None and phi > 0.55 else "black"
        if size < 14:
            axes.text(x, y, text, ha="center", va="center", color=colour, size=min(11, 62 / size))
    lowest = min(0, *(row["phi_all"] or 0 for row in rows))
    edges = [edge - 0.5 for edge in range(size + 1)]
    mesh = axes.pcolormesh(edges, edges, grid, cmap="Blues", vmin=lowest, vmax=1, edgecolor="white")
    short = [_short(name) for name in names]
    slanted: Any = {"rotation": 40, "ha": "right"} if size * max(map(len, short)) > 36 else {}
    axes.set_xticks(range(size), short[:-1], **slanted)
    axes.set_yticks(range(size), short[1:])
    axes.invert_yaxis()
    axes.set(xlabel=labels("Annotator"), ylabel=labels("Annotator"))
    bar = figure.colorbar(mesh, label=labels("Phi over all tokens"))
    bar.ax.yaxis.set_major_formatter(lambda value, _: labels.number(value, "z.1f"))


def _retention(figure: Figure, rows: list[Row], labels: Labels) -> None:
    axes, rates = figure.subplots(), [row["compression_rate"] for row in rows]
    bars = axes.barh([labels(row["pos"]) for row in rows], rates, color=_COLOURS[0], height=0.7)
    axes.bar_label(bars, [labels.number(rate, ".1f") for rate in rates], padding=3, size=8)
    axes.set(xlim=(0, 108), ylim=(len(rows) - 0.4, -0.6))
    _finish(axes, "Tokens kept (%)", "Part of speech", labels)


def _shares(figure: Figure, rows: list[Row], labels: Labels) -> None:
    axes, series = figure.subplots(), _series(rows, "source")
    height = 0.8 / len(series)
    for index, (source, own) in enumerate(series.items()):
        places = [place - 0.4 + height * (index + 0.5) for place in range(len(own))]
        look: Any = ({"color": _COLOURS[0]}, {"color": "#F3C98B", "hatch": "////"})[index]
        axes.barh(places, [r["percent"] for r in own], height, label=labels(source.title()), **look)
    axes.set_yticks(range(len(own)), [labels(row["pos"]) for row in own])
    axes.invert_yaxis()
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right")
    _finish(axes, "Share of tokens (%)", "Part of speech", labels)


def _lengths(figure: Figure, rows: list[Row], labels: Labels) -> None:
    axes, series = figure.subplots(), _series(rows, "source")
    starts = range(0, max(row["from"] for row in rows) + 1, 5)
    for index, own in enumerate(series.values()):
        shares = {row["from"]: row["percent"] for row in own}
        axes.plot(
            starts, [shares.get(start, 0) for start in starts], **_style(index), clip_on=False
        )
    axes.set_xticks(starts[::2], [f"{n}–{n + 4}" if n < 80 else "80+" for n in starts[::2]])
    axes.set_ylim(0, None)
    legend = [labels(source.title()) for source in series]
    _finish(axes, "Sentence length (tokens)", "Sentences (%)", labels, legend)
