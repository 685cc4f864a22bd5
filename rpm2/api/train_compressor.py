"""Learn a compressor from a compression corpus. Importing this module imports spaCy and SciPy."""

from itertools import permutations
from pathlib import Path

import numpy as np

from rpm2.analysis import compressors
from rpm2.analysis.compressor_comparison import (
    BASELINE,
    CEILING,
    annotators_words,
    paired_tests,
)
from rpm2.analysis.compressor_learning import (
    FOLDS,
    compressed_by,
    cross_validated,
    deleted_shares,
    learn,
    lesson_of,
)
from rpm2.analysis.resampling import RESAMPLES, Bootstrap
from rpm2.api.corpus import load
from rpm2.compressor.model import FILE, load_model
from rpm2.compressor.offers import with_offers
from rpm2.compressor.parsing import parse_all
from rpm2.compressor.store import MAX_CHARACTERS, french_pipeline
from rpm2.corpus.copies import copied_annotators
from rpm2.corpus.model import Corpus
from rpm2.corpus.opening import CorpusLike
from rpm2.corpus.table_options import Columns
from rpm2.errors import DataError, UsageError
from rpm2.files import PathLike, protect
from rpm2.render import compressor_tables
from rpm2.result import Result, signature

MIN_SENTENCES = 20
TRAINED = "trained"
DEFAULT = "default"


def train_compressor(
    corpus: CorpusLike,
    output: PathLike,
    *,
    annotator: str | None = None,
    lang: str | None = None,
    tokenized: bool = False,
    tagger: str | None = None,
    columns: Columns = None,
    sheet: str | None = None,
    seed: int = 0,
) -> Result:
    """Adapt the default compressor to a French corpus, or to one `annotator` of it.

    The model goes to the folder `output`, for `compress(model=output)`. The table `scores` has
    its cross-validated scores, beside the default's and the annotators' own agreement.
    """
    pipeline = french_pipeline(tagger)
    if Path(output).is_file():
        raise UsageError(f"{output}: is a file, and a folder is needed")
    protect(corpus, [Path(output, FILE)], whole=True)
    corpus = load(
        corpus, lang=lang, tokenized=tokenized, columns=columns, sheet=sheet, part="compressions"
    )
    _check(corpus, annotator)
    texts = [sentence.text for sentence in corpus.compressed]
    sentences = [compressors.plain_words(text) for text in texts]
    people = annotators_words(corpus, sentences)
    copies = copied_annotators(corpus)
    independent = [marks for name, marks in people.items() if name not in copies]
    teachers = [people[annotator]] if annotator else independent
    deleted = deleted_shares(teachers)
    _check_enough(corpus, deleted)

    offered = with_offers(parse_all(texts, tagger, corpus.tokenized))
    lessons = [
        lesson_of(parse, offers, shares)
        for (parse, offers), shares in zip(offered, deleted, strict=True)
    ]
    name = f"{corpus.name}, {annotator}" if annotator else corpus.name
    model = learn(name, lessons)
    outputs = {
        TRAINED: cross_validated(lessons),
        DEFAULT: [compressed_by(lesson, load_model()) for lesson in lessons],
    }
    systems = {
        system: compressors.word_marks(sentences, lines, is_person=False)
        for system, lines in outputs.items()
    }
    systems[BASELINE] = compressors.first_part(teachers[0].lengths, compressors.BASELINE_KEPT)
    pairs = {
        system: [(marks, teacher) for teacher in teachers] for system, marks in systems.items()
    }
    cells = {system: compressors.deletion_cells(own) for system, own in pairs.items()}
    pairs[CEILING] = list(permutations(independent, 2))
    tables = {
        "scores": compressor_tables.training_scores(pairs, Bootstrap(len(texts), seed), FOLDS),
        "tests": paired_tests(cells, [(TRAINED, DEFAULT)], seed),
    }
    model.save(output)
    settings = signature(
        corpus=corpus.label,
        annotator=annotator,
        model=model.digest,
        tagger=pipeline.name,
        folds=FOLDS,
        bootstrap=RESAMPLES,
        seed=seed,
    )
    notes = [f"The model is in {output}. Use it with `rpm2 compress FILE --model {output}`."]
    return Result(f"Compressor trained on {name}", settings, tables, notes)


def _check(corpus: Corpus, annotator: str | None) -> None:
    if corpus.lang != "fr":
        raise DataError(f"{corpus.name}: its language is {corpus.lang}; only French is compressed")
    if annotator is not None and annotator not in corpus.annotators:
        known = ", ".join(corpus.annotators)
        raise UsageError(f"{corpus.name} has no annotator {annotator!r}, only {known}")
    for sentence in corpus.compressed:
        if len(sentence.text) > MAX_CHARACTERS:
            raise DataError(f"{sentence.place}: over the limit of {MAX_CHARACTERS} characters")


def _check_enough(corpus: Corpus, deleted: list[np.ndarray]) -> None:
    shortened = sum(bool((shares > 0).any()) for shares in deleted)
    if shortened < MIN_SENTENCES:
        raise DataError(
            f"{corpus.name}: training needs {MIN_SENTENCES} sentences shortened by deleting "
            f"words, and it has {shortened}"
        )
