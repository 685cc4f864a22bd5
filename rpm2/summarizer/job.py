"""Run a method on set after set, and describe each summary as rows."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from threadpoolctl import ThreadpoolController

from rpm2.corpus.model import Corpus
from rpm2.errors import DataError
from rpm2.progress import track
from rpm2.records import Document, TopicSet
from rpm2.result import Row
from rpm2.summarizer.limit import Limit
from rpm2.summarizer.methods import Method
from rpm2.summarizer.pool import Lexicon
from rpm2.summarizer.problem import Problem, Solution
from rpm2.summarizer.rows import Summary, sentence_row, summary_row
from rpm2.summarizer.workers import shared_map
from rpm2.text.language import language_of

if TYPE_CHECKING:
    from rpm2.summarizer.crosslingual import CrossLanguage

log = logging.getLogger(__name__)
Given = TypeVar("Given")
Made = TypeVar("Made")

_LARGEST_LEXICON = 100_000  # past it, a batch starts a new one, so that memory stays bounded
_LANGUAGE_SAMPLE = 12  # sentences
_FEWEST_TO_SHARE, _LARGEST_BATCH = 20, 32  # sets
_MOST_REPORTED = 20  # failures, one by one


@dataclass
class Job:
    corpus: Corpus
    method: Method
    limit: Limit
    known: tuple[Document, ...] = ()
    query: str | None = None
    to: str | None = None
    translation_from: "Callable[[str], CrossLanguage] | None" = None
    # What the summaries so far have used, for the signature.
    weights: set[str] = field(default_factory=set)
    updates: set[float] = field(default_factory=set)
    translation: "CrossLanguage | None" = None
    failures: int = 0
    _lexicons: dict[str, Lexicon] = field(default_factory=dict)

    def run(self, sets: Sequence[TopicSet], workers: int = 1) -> Iterator[Summary]:
        """A set that cannot be summarized gets an empty summary, unless none can be."""
        first_error = None
        for summary in track(self._summaries(sets, workers), "Summarizing", len(sets), "set"):
            row = summary.row
            if row["error"]:
                self.failures += 1
                first_error = first_error or row["error"]
                if self.failures == len(sets):
                    raise DataError(first_error)
                if self.failures <= _MOST_REPORTED:
                    log.warning("%s; its summary is left empty", row["error"])
            self.weights |= {row["weights"]} - {None}
            self.updates |= {row["update"]} - {None}
            yield summary

    def _summaries(self, sets: Sequence[TopicSet], workers: int) -> Iterator[Summary]:
        if self.to or not self.method.can_be_shared:  # these are slow: show each as it comes
            return (_attempt(self.summarize, topic_set, topic_set) for topic_set in sets)
        size = min(_LARGEST_BATCH, 1 + len(sets) // (10 * workers))
        batches = _batches(sets, size)
        if workers > 1 and len(sets) >= _FEWEST_TO_SHARE:
            return chain.from_iterable(shared_map(self._summarize_batch, batches, workers))
        return chain.from_iterable(map(self._summarize_batch, batches))

    def _summarize_batch(self, batch: list[TopicSet | Summary]) -> list[Summary]:
        """A set that has failed at any step is its summary from then on."""
        started = [
            own if isinstance(own, Summary) else _attempt(self._checked_problem, own, own)
            for own in batch
        ]
        problems = [own for own in started if isinstance(own, Problem)]
        with _one_thread():
            solvers = dict(zip(problems, self.method.solvers(problems), strict=True))

            def solved(problem: Problem) -> Summary:
                return self._untranslated(problem, solvers[problem]())

            return [
                own if isinstance(own, Summary) else _attempt(solved, own, own.topic_set)
                for own in started
            ]

    def described(self) -> dict[str, object]:
        """The fields of the signature."""
        return {"corpus": self.corpus.label, "lang": self.corpus.lang, **self.settings()}

    def settings(self) -> dict[str, object]:
        weights = {"out-of-fold" if name.startswith("fold") else name for name in self.weights}
        method = self.method.described()
        asked_weights = method.pop("weights", None)
        method.pop("update", None)
        return {
            **method,
            self.limit.unit: self.limit.size,
            "query": self.query and " ".join(self.query.replace("|", " ").split()),
            "known": len(self.known) or None,
            "update": ",".join(f"{strength:g}" for strength in sorted(self.updates)) or None,
            "weights": asked_weights or ",".join(sorted(weights)) or None,
            **(self.translation.described if self.translation else {}),
        }

    def notes(self) -> list[str]:
        notes = []
        if self.method.is_bound:
            notes.append(
                f"The {self.method.name} reads the references: it is a bound, not a system."
            )
        if self.failures:
            notes.append(f"Sets that could not be summarized: {self.failures:,}. See `error`.")
        return notes

    def summarize(self, topic_set: TopicSet) -> Summary:
        languages = self._languages(topic_set)
        earlier = self.corpus.earlier_documents(topic_set)
        if set(languages) <= {self._target}:
            problem = self._problem(topic_set, earlier, self._target)
            return self._untranslated(problem, self._solved(problem))
        if len(set(languages)) == 1:
            problem = self._problem(topic_set, earlier, languages[0])
            return self._summary(problem, *self._chosen_then_translated(problem, languages[0]))
        return self._summary(*self._translated_then_chosen(topic_set, earlier, languages))

    @property
    def _target(self) -> str:
        return self.to or self.corpus.lang

    def _languages(self, topic_set: TopicSet) -> list[str]:
        """Of its documents. Another than the summary's is an error, unless it can be translated."""
        languages = [_language(document, self.corpus.lang) for document in topic_set.documents]
        foreign = min(set(languages) - {self._target}, default=None)
        if foreign and not self.translation_from:
            document = topic_set.documents[languages.index(foreign)]
            raise DataError(
                f"{topic_set.id}: {document.id} looks {foreign!r}, not {self._target!r}; "
                f"summarize each language apart, or give --to {self._target}"
            )
        return languages

    def _checked_problem(self, topic_set: TopicSet) -> Problem:
        self._languages(topic_set)
        return self._problem(topic_set, self.corpus.earlier_documents(topic_set), self._target)

    def _problem(self, topic_set: TopicSet, earlier: Sequence[Document], lang: str) -> Problem:
        if lang not in self._lexicons or len(self._lexicons[lang]) > _LARGEST_LEXICON:
            self._lexicons[lang] = self.method.lexicon(lang)
        problem = Problem(
            topic_set, earlier, self._lexicons[lang], self.limit, self.known, self.query
        )
        if self.query and not problem.relevance.any():
            log.warning("%s: no sentence holds a word of the query", topic_set.id)
        return problem

    def _solved(self, problem: Problem) -> Solution:
        with _one_thread():
            return self.method.choose(problem)

    def _untranslated(self, problem: Problem, solution: Solution) -> Summary:
        rows = [sentence_row(problem, choice) for choice in solution.choices]
        return self._summary(problem, solution, rows)

    def _translator(self, lang: str) -> "CrossLanguage":
        assert self.translation_from
        self.translation = self.translation_from(lang)
        return self.translation

    def _chosen_then_translated(self, problem: Problem, lang: str) -> tuple[Solution, list[Row]]:
        solution, translations = self._translator(lang).solve(
            self._solved, problem, self.method.edits
        )
        rows = [
            sentence_row(problem, choice)
            | {
                "text": translations.done[choice.text].text,
                "translated": choice.text,
                "quality": translations.quality.get(choice.text),
            }
            for choice in solution.choices
        ]
        return solution, rows

    def _translated_then_chosen(
        self, topic_set: TopicSet, earlier: Sequence[Document], languages: list[str]
    ) -> tuple[Problem, Solution, list[Row]]:
        """Sentences of two languages cannot be weighed against each other."""
        assert self.to
        documents = [
            document if lang == self.to else self._translator(lang).translated(document)
            for document, lang in zip(topic_set.documents, languages, strict=True)
        ]
        problem = self._problem(replace(topic_set, documents=documents), earlier, self.to)
        solution = self._solved(problem)
        sources = [s.text for document in topic_set.documents for s in document.sentences]
        rows = [sentence_row(problem, choice, sources) for choice in solution.choices]
        return problem, solution, rows

    def _summary(self, problem: Problem, solution: Solution, rows: list[Row]) -> Summary:
        set_id = problem.topic_set.id
        if not rows and problem.earlier:
            log.warning("%s: nothing that the earlier documents did not say", set_id)
        if not (self.translation and self.translation.count_source):
            lines = self.limit.cut(row["text"] for row in rows)
            rows = [row | {"text": line} for row, line in zip(rows, lines, strict=False)]
        update = solution.update if problem.earlier else None
        return Summary(summary_row(set_id, rows, solution.weights, update), rows)


def _batches(sets: Sequence[TopicSet], size: int) -> Iterator[list[TopicSet | Summary]]:
    """The first is one set, since it is made before any worker starts."""
    read = (_attempt(_with_documents_read, topic_set, topic_set) for topic_set in sets)
    yield list(islice(read, 1))
    while batch := list(islice(read, size)):
        yield batch


def _with_documents_read(topic_set: TopicSet) -> TopicSet:
    """A table's rows wait in a file, which workers cannot share."""
    return replace(topic_set, documents=tuple(topic_set.documents))


def _attempt(step: Callable[[Given], Made], given: Given, topic_set: TopicSet) -> Made | Summary:
    try:
        return step(given)
    except DataError as error:
        return Summary(summary_row(topic_set.id, [], error=str(error)), [])


def _language(document: Document, expected: str) -> str:
    start = dict.fromkeys(sentence.text for sentence in document.sentences[:_LANGUAGE_SAMPLE])
    return language_of(" ".join(start), expected)


def _one_thread() -> AbstractContextManager[object]:
    """The matrices are small: threads would only wait for each other."""
    return _thread_pools().limit(limits=1)


@cache
def _thread_pools() -> ThreadpoolController:
    """Finding the loaded libraries takes longer than summarizing an article."""
    return ThreadpoolController().select(user_api="blas")
