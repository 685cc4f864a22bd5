"""The sentences that are worth a search, edited, with their shorter versions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rpm2.summarizer.editing import context
from rpm2.summarizer.editing.editor import Editor
from rpm2.summarizer.editing.joining import joins
from rpm2.summarizer.editing.shorten import bolder_versions, shorter_versions
from rpm2.summarizer.editing.verbs import shows_a_verb
from rpm2.summarizer.problem import Problem, narrow
from rpm2.summarizer.worth import Worth, by_promise

Compress = Callable[[Sequence[str]], list[list[str]]]

_LEAST_ON_TOPIC = 0.05
_SENTENCES_A_DOCUMENT, _SENTENCES_A_SET = 5, 48
_SUMMARIES_WORTH = 3  # of sentences to choose among, if that is more
_MOST_CANDIDATES = 700  # each two are compared
_TRIMMED_SHARE = 0.5  # of them, the best, are also offered without their loose parts
_LONGEST_CHAIN = 4  # of sentences that each lean on the one before
_FEWEST_WORDS = 7  # in a shortened sentence
_VERSIONS_EACH, _MOST_VERSIONS = 5, 120  # compressions, on average and in all


@dataclass(frozen=True)
class Candidate:
    index: int  # in the pool
    text: str
    in_full: str  # with its people as at a first mention
    leans: bool
    points_back: bool  # as in `Draft`
    is_shortened: bool = False
    has_roles: bool = True  # its people may be given their roles

    def shortened(self, text: str, editor: Editor, has_roles: bool = True) -> "Candidate":
        in_full = editor.named(text, self.index, frozenset(), has_roles)
        is_shortened = self.is_shortened or text != self.text
        return replace(
            self, text=text, in_full=in_full, is_shortened=is_shortened, has_roles=has_roles
        )


_Version = tuple[Candidate, str]


def whole_candidate(index: int, editor: Editor) -> Candidate:
    draft = editor.draft(index)
    in_full = editor.named(draft.text, index, frozenset())
    return Candidate(index, draft.text, in_full, draft.leans, draft.points_back, draft.is_shortened)


def sentences_in_the_running(
    problem: Problem,
    editor: Editor,
    worth: Worth,
    allowed: np.ndarray,
    prospects: np.ndarray,
) -> list[Candidate]:
    """The most promising sound sentences, with those that they lean on.

    `prospects` has the share of its worth that each sentence is likely to keep.
    """
    pool, costs, budget = problem.pool, problem.costs, problem.limit.budget
    wanted = allowed & ((worth.on_topic >= _LEAST_ON_TOPIC) | (problem.relevance > 0))
    # Nobody could tell what an aside is about, but in a small set it is all that is left to say.
    if len(pool.documents) == 1 or costs[wanted].sum() < 3 * budget:
        wanted = allowed
    indices = np.flatnonzero(wanted)
    totals = worth.of_sentences * prospects
    totals = totals + problem.relevance * totals.max()
    ranked = indices[by_promise(totals[indices], costs[indices])].tolist()
    found: dict[int, Candidate] = {}
    spent, fewest = 0, min(_SENTENCES_A_DOCUMENT * len(pool.documents), _SENTENCES_A_SET)
    for index in ranked:
        is_enough = len(found) >= fewest and spent >= _SUMMARIES_WORTH * budget
        if is_enough or len(found) >= _MOST_CANDIDATES:
            break
        for link in _chain(index, editor, problem):
            if link not in found:
                found[link] = whole_candidate(link, editor)
                spent += costs[link]
    return list(found.values()) or _despite_their_faults(ranked, editor, problem)


def _chain(index: int, editor: Editor, problem: Problem) -> list[int]:
    """The sentence and those that it leans on, or nothing if one of them is unsound."""
    chain = [index]
    while len(chain) <= _LONGEST_CHAIN and editor.draft(chain[-1]).is_sound:
        previous = problem.pool.previous(chain[-1])
        if previous is None or not editor.draft(chain[-1]).leans:
            return chain
        chain.append(previous)
    return []


def _despite_their_faults(ranked: list[int], editor: Editor, problem: Problem) -> list[Candidate]:
    """When no sentence is sound, a flawed summary is better than none."""
    best = np.array(ranked[: min(max(_SENTENCES_A_SET, problem.limit.budget), _MOST_CANDIDATES)])
    drafts = [editor.draft(index) for index in best.tolist()]
    is_whole = np.array([context.is_whole(draft.text, editor.words) for draft in drafts])
    kept = np.flatnonzero(narrow(np.ones(len(best), bool), is_whole)).tolist()
    return [replace(whole_candidate(int(best[n]), editor), leans=False) for n in kept]


def trimmed_versions(
    candidates: list[Candidate], problem: Problem, editor: Editor
) -> list[Candidate]:
    """Of the best sentences, and of those that are longer than the whole summary."""
    costs = problem.prices.costs([candidate.in_full for candidate in candidates])
    versions = []
    for rank, candidate in enumerate(candidates):
        if costs[rank] > problem.limit.budget:
            texts = [candidate.text, *shorter_versions(candidate.text, editor.words)]
            texts += bolder_versions(candidate.text, editor.words)
            versions += [
                candidate.shortened(t, editor, has_roles=False) for t in dict.fromkeys(texts)
            ]
        elif rank < _TRIMMED_SHARE * len(candidates):
            texts = shorter_versions(candidate.text, editor.words)
            texts = [text for text in texts if _still_reads(candidate, text, editor)]
            versions += [candidate.shortened(text, editor) for text in texts]
    return versions


def compressed_versions(
    candidates: list[Candidate], problem: Problem, editor: Editor, worth: Worth, compress: Compress
) -> list[Candidate]:
    """The most promising compressions, and joins of two sentences."""
    offers = compress([candidate.text for candidate in candidates])
    versions = []
    for candidate, texts in zip(candidates, offers, strict=True):
        boldest = min([candidate.text, *texts], key=len)
        texts += shorter_versions(boldest, editor.words)
        texts += bolder_versions(boldest, editor.words) + bolder_versions(
            candidate.text, editor.words
        )
        versions += [(candidate, text) for text in texts if len(text.split()) >= _FEWEST_WORDS]
    versions += _joined([(own, own.text) for own in candidates] + versions, editor)
    versions = list(dict.fromkeys(versions))
    if not versions:
        return []
    texts = [text for _, text in versions]
    totals = worth.totals(texts)
    ranked = by_promise(totals, problem.prices.costs(texts))
    most = min(_VERSIONS_EACH * len(candidates), _MOST_VERSIONS)
    best = [versions[number] for number in ranked[:most].tolist()]
    return [
        own.shortened(text, editor, has_roles=False)
        for own, text in best
        if _still_reads(own, text, editor)
    ]


def _joined(versions: list[_Version], editor: Editor) -> list[_Version]:
    """Within the documents of one day, since what is said of a person may cease to be true."""
    by_day = defaultdict(list)
    for candidate, text in versions:
        if not candidate.leans:
            by_day[editor.pool.date(candidate.index)].append((candidate, text))
    return [
        (own[number][0], text)
        for own in by_day.values()
        for number, text in joins([text for _, text in own], editor.people, editor.pool.lexicon)
    ]


def _still_reads(whole: Candidate, text: str, editor: Editor) -> bool:
    """A compression may drop the main verb, or what a pronoun stood for."""
    words = editor.words
    keeps_its_verb = shows_a_verb(text, words) or not shows_a_verb(whole.text, words)
    now_leans = not whole.leans and context.leans_back(text, words)
    return context.is_whole(text, words) and keeps_its_verb and not now_leans
