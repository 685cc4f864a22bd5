"""Training the model of translation quality, and scoring translations."""

import hashlib
import logging
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rpm2.analysis.significance import randomization_test
from rpm2.api.translate import open_translator
from rpm2.errors import DataError, UsageError
from rpm2.files import PathLike, read_text, split_lines
from rpm2.result import Result, Row, Table, signature
from rpm2.text.language import likely_language
from rpm2.text.normalize import clean
from rpm2.translation.features import NAMES, Fluency, features, tokens
from rpm2.translation.given import GivenTranslations
from rpm2.translation.ngrams import Floats
from rpm2.translation.nist import segment_nist, sentence_nist
from rpm2.translation.quality import QualityModel
from rpm2.translation.regression import Regression
from rpm2.translation.translator import Translator

log = logging.getLogger(__name__)

MIN_TRAINING_SENTENCES, MAX_TRAINING_SENTENCES = 10, 50_000
MAX_LM_BYTES = 100 << 20  # counting takes about 60 times the text's size in memory
Lines = PathLike | Sequence[str]
Bitext = tuple[list[str], list[str]]


def quality_train(
    train: PathLike | Sequence[PathLike],
    output: PathLike,
    *,
    lm: PathLike,
    test: PathLike | None = None,
    translator: PathLike | None = None,
    corpus_weights: bool = False,
) -> Result:
    """Train the paper's SVR, save it in the folder `output`, and measure it on `test`.

    `train`, `test` and `lm` are files `NAME.en`, each beside a `NAME.fr`, with a sentence a line.
    Those of `lm` are text for the language models, and need not translate each other.
    `corpus_weights` takes NIST's n-gram weights from a whole file, not from each reference alone.
    """
    paths = [train] if isinstance(train, str | os.PathLike) else train
    training = [_read_bitext(path) for path in paths]
    testing = _read_bitext(test) if test else None
    size = sum(len(sources) for sources, _ in training)
    if not MIN_TRAINING_SENTENCES <= size <= MAX_TRAINING_SENTENCES:
        raise DataError(
            f"{size:,} training sentences; give from {MIN_TRAINING_SENTENCES} "
            f"to {MAX_TRAINING_SENTENCES:,}"
        )
    if Path(output).is_file():
        raise DataError(f"{output}: is a file, and the model is a folder")
    texts = _read_sides(lm, MAX_LM_BYTES)
    notes = _overlaps(training, testing, texts[0])
    system = open_translator(translator)
    log.info("training on the translations of %s", system.name)
    english, french = map(Fluency.train, texts)

    def examples(bitext: Bitext) -> tuple[Floats, Floats]:
        sources, references = bitext
        translations = [translation.text for translation in system.translate(sources)]
        sides = list(map(tokens, translations)), list(map(tokens, references))
        scores = segment_nist(*sides) if corpus_weights else list(map(sentence_nist, *sides))
        return features(sources, translations, english, french), np.array(scores)

    rows, targets = map(np.concatenate, zip(*map(examples, training), strict=True))
    regression = Regression.fit(rows, targets)
    fitted = {"sentences": size, "mean_nist": float(targets.mean()), "c": regression.cost}
    fitted |= {"gamma": regression.gamma, "support_vectors": len(regression.vectors)}
    tables = {"training": Table("Training", [fitted], digits=4)}
    if testing:
        tables["test"] = _test_table(regression, rows, targets, *examples(testing))
    QualityModel(english, french, regression, system.name).save(output)
    test_label = testing and f"{Path(test or '').stem}#{_digest(*testing)}"
    settings = signature(
        quality=QualityModel.load(output).name,
        translator=system.name,
        nist="corpus" if corpus_weights else "sentence",
        test=test_label,
    )
    return Result("Translation quality model", settings, tables, notes)


def quality_score(
    sources: Lines,
    translations: Lines | None = None,
    *,
    model: PathLike | None = None,
    translator: PathLike | None = None,
) -> Result:
    """The quality of each sentence's translation. Give files with a sentence a line, or lists.

    Without `translations`, the translator makes them. `svr` needs a trained `model`. `confidence`
    needs a translator, which is left alone when there are `translations` and only a `model`.
    """
    english, name = _lines(sources, "sources")
    _check_language(english, "en", name)
    quality = QualityModel.load(model) if model else None
    system = None
    if translations is None or translator or not quality:
        system = open_translator(translator)
    columns: dict[str, Sequence[object]] = {"line": range(1, len(english) + 1)}
    if translations is not None:
        french, other_name = _lines(translations, "translations")
        _check_aligned(english, name, french, other_name)
        if isinstance(system, GivenTranslations):
            raise UsageError("give translations as lines or as a table, not both")
        if system:
            columns["confidence"] = system.confidences(english, french)
    elif system:
        made = system.translate(english)
        french = [translation.text for translation in made]
        columns["usable"] = [translation.usable for translation in made]
        if isinstance(system, Translator) or system.has_confidence:
            columns["confidence"] = [translation.confidence for translation in made]
    if quality:
        columns["svr"] = quality.predict(english, french).tolist()
    columns |= {"translation": french, "source": english}
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    view = [{key: value for key, value in row.items() if key != "source"} for row in rows]
    settings = signature(
        text=f"{Path(name).name}#{_digest(english, french)}",
        translator=system and system.name,
        quality=quality and quality.name,
    )
    table = Table("Quality of each translation", rows, digits=3, view=view)
    return Result("Translation quality", settings, {"scores": table})


def _test_table(
    regression: Regression, rows: Floats, targets: Floats, test_rows: Floats, truth: Floats
) -> Table:
    length = [NAMES.index("source_words")]
    by_length = Regression.fit(rows[:, length], targets)
    predictions = {
        "training mean": np.full(len(truth), targets.mean()),
        "length only": by_length.predict(test_rows[:, length]),
        "svr": regression.predict(test_rows),
    }
    validation = (float(targets.var()), by_length.validation_mse, regression.validation_mse)
    errors = {name: (guess - truth) ** 2 for name, guess in predictions.items()}
    table: list[Row] = [
        {
            "model": name,
            "validation_mse": held_out,
            "mse": float(errors[name].mean()),
            "pearson": _pearson(predictions[name], truth),
            "p": None if name == "svr" else float(randomization_test(errors[name] - errors["svr"])),
        }
        for name, held_out in zip(predictions, validation, strict=True)
    ]
    note = (
        "validation_mse is from the grid search, on training sentences; the rest is on the "
        f"{len(truth):,} test sentences, whose NIST has mean {truth.mean():.3f} and variance "
        f"{truth.var():.3f}. p: paired randomization test against the SVR's errors."
    )
    if (echo := _pearson(predictions["svr"], predictions["length only"])) is not None:
        note += f" The predictions of the SVR and of length alone correlate at {echo:.3f}."
    return Table("Error in predicting sentence-level NIST", table, note, digits=3)


def _pearson(a: Floats, b: Floats) -> float | None:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else None


def _overlaps(training: list[Bitext], testing: Bitext | None, lm_text: list[str]) -> list[str]:
    """Sentences that a model has seen look better than they are."""
    trained = {source for sources, _ in training for source in sources}
    tested = set(testing[0] if testing else ())
    checks = [
        (tested, trained, "test sentences are also training sentences"),
        (trained | tested, set(lm_text), "sentences are also in the language models' text"),
    ]
    return [
        f"Warning: {len(ours & seen)} of {len(ours)} {problem}."
        for ours, seen, problem in checks
        if len(ours & seen) > len(ours) / 100
    ]


def _read_sides(path: PathLike, max_bytes: int | None = None) -> Bitext:
    if Path(path).suffix != ".en":
        raise UsageError(f"{path}: expected a file NAME.en, with its French side in NAME.fr")
    sides = []
    for lang in ("en", "fr"):
        side = Path(path).with_suffix(f".{lang}")
        if max_bytes and side.is_file() and side.stat().st_size > max_bytes:
            raise DataError(f"{side}: larger than the limit of {max_bytes >> 20} MiB")
        sides.append(_lines(side, "")[0])
        _check_language(sides[-1], lang, str(side))
    return sides[0], sides[1]


def _read_bitext(path: PathLike) -> Bitext:
    english, french = _read_sides(path)
    other = Path(path).with_suffix(".fr")
    _check_aligned(english, str(path), french, str(other))
    for number, (source, reference) in enumerate(zip(english, french, strict=True), 1):
        if bool(source) != bool(reference):
            raise DataError(f"{other if source else path}:{number}: empty, unlike its other side")
    return list(filter(None, english)), list(filter(None, french))


def _lines(given: Lines, label: str) -> tuple[list[str], str]:
    """The lines, and their name for messages."""
    if isinstance(given, str | os.PathLike):
        given, label = split_lines(read_text(given).rstrip()), str(given)
    lines = list(map(clean, given))
    if not any(lines):
        raise DataError(f"{label}: no text")
    return lines, label


def _check_aligned(left: list[str], name: str, right: list[str], other_name: str) -> None:
    if len(left) != len(right):
        raise DataError(f"{name} has {len(left)} lines, but {other_name} has {len(right)}")


def _check_language(lines: list[str], lang: str, name: str) -> None:
    if (found := likely_language(lines, lang)) != lang:
        raise DataError(f"{name}: expected text in {lang!r}, and it looks like {found!r}")


def _digest(*sides: list[str]) -> str:
    return hashlib.sha256(repr(sides).encode()).hexdigest()[:8]
