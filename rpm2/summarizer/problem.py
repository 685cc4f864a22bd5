"""One set to summarize: which sentences may be chosen, and each method's choice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from rpm2.errors import DataError
from rpm2.records import Document, TopicSet
from rpm2.summarizer import coverage
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.guards import stands_alone
from rpm2.summarizer.model import Model, choose_model
from rpm2.summarizer.pool import Lexicon, Pool, look_up
from rpm2.summarizer.ranking import cosine_similarity, overlap_similarity, pagerank
from rpm2.summarizer.search import Cover, beam_search
from rpm2.summarizer.selection import SELECTIONS, Ranked
from rpm2.summarizer.settings import Limit, Settings

MAX_SENTENCES = 100_000
_COMPRESSED = 80  # sentences to parse
_ITEMS = 500  # sentences and compressions to search among


@dataclass(frozen=True)
class Choice:
    index: int  # in the pool
    text: str
    score: float


@dataclass(frozen=True)
class Solution:
    choices: list[Choice]
    weighed: list[int] = field(default_factory=list)  # the sentences that were in the running


class Problem:
    def __init__(
        self,
        topic_set: TopicSet,
        known: Sequence[Document],
        lexicon: Lexicon,
        settings: Settings,
        limit: Limit,
    ) -> None:
        count = sum(len(document.sentences) for document in (*topic_set.documents, *known))
        if count > MAX_SENTENCES:
            raise DataError(f"{topic_set.id}: {count:,} sentences; the limit is {MAX_SENTENCES:,}")
        self.topic_set, self.settings, self.limit = topic_set, settings, limit
        self.pool = Pool(topic_set.documents, lexicon)
        if not self.pool.words.sizes.any():
            raise DataError(f"{topic_set.id}: no sentence to summarize")
        self.earlier = Pool(known, lexicon) if known else None
        self.costs = np.array([limit.cost(text) for text in self.pool.texts])

    @cached_property
    def model(self) -> Model:
        return choose_model(self.pool.texts, self.pool.lexicon.lang)

    @cached_property
    def update(self) -> float:
        """How strongly to prefer what is new."""
        if not self.earlier:
            return 0
        if self.settings.update is not None:
            return self.settings.update
        return float(self.model.settings["update"].get(self.settings.method, 0))

    @cached_property
    def told(self) -> np.ndarray:
        """The share of each sentence's bigrams that the earlier documents hold."""
        words = self.pool.words
        if not (self.earlier and self.update):
            return np.zeros(len(self.pool))
        earlier = np.sort(self.earlier.words.bigrams)
        seen = look_up(earlier, np.ones(len(earlier)), words.bigrams)
        counts = np.bincount(words.text[words.bigram_starts], seen, len(self.pool))
        return counts / np.maximum(words.sizes - 1, 1)

    @cached_property
    def eligible(self) -> np.ndarray:
        """Body sentences, less the short and the repeated. A rule that would leave none yields."""
        pool = self.pool
        eligible = _narrow(pool.words.sizes > 0, pool.body)
        long_enough = [len(text.split()) >= self.settings.min_words for text in pool.texts]
        eligible = _narrow(eligible, np.array(long_enough))
        return eligible if self.settings.keep_duplicates else pool.first_copies(eligible)

    def solve(
        self,
        quality: np.ndarray | None = None,
        costs: np.ndarray | None = None,
        usable: np.ndarray | None = None,
    ) -> Solution:
        """`quality` is a positive weight for each sentence; `costs` replace their lengths."""
        quality = np.ones(len(self.pool)) if quality is None else quality
        costs = self.costs if costs is None else costs
        allowed = self.eligible & (self.told < 1)  # one changed figure may be the news
        if not allowed.any():
            return Solution([])
        if usable is not None and not (allowed := allowed & usable).any():
            raise DataError(f"{self.topic_set.id}: no sentence has a usable translation")
        if self.settings.method == "lead":
            return self._lead(allowed, costs)
        if self.settings.method != "coverage":  # which may yet compress them
            self._check_fit(costs[allowed])
            allowed = allowed & (costs <= self.limit.budget)
        method = {"coverage": self._cover, "oracle": self._oracle}.get(self.settings.method)
        solution = (method or self._rank_and_select)(allowed, costs, quality)
        return Solution(self._ordered(solution.choices), solution.weighed)

    def scores(self, quality: np.ndarray) -> np.ndarray:
        pool, settings = self.pool, self.settings
        nodes = self.eligible | (pool.role == "headline") | (pool.role == "heading")
        measure = cosine_similarity if settings.method == "lexrank" else overlap_similarity
        weights = quality * np.where(pool.leading, settings.lead_factor, 1)
        scores = pagerank(measure(pool.words, nodes), weights, settings.damping)
        return (scores * np.exp(-self.update * self.told)).round(6)

    @cached_property
    def concepts(self) -> Concepts:
        return Concepts(self.pool, self.earlier)

    @cached_property
    def weighted(self) -> coverage.Weighted:
        weights = self.model.weights(self.concepts) if len(self.pool.words.bigrams) else np.zeros(0)
        return coverage.Weighted(
            self.concepts, weights, self.model.settings["word_mix"], self.update
        )

    def cover(
        self, allowed: np.ndarray, costs: np.ndarray, quality: np.ndarray
    ) -> tuple[Cover, list[Choice]]:
        """The covering problem, and the sentence or compression behind each of its items."""
        pool, weighted, budget = self.pool, self.weighted, self.limit.budget
        sources = np.flatnonzero(allowed)
        texts, sizes = [pool.texts[index] for index in sources], costs[sources]
        standing = self.concepts.standing[sources]
        if self.settings.compress:
            origins, shorter = self._compressions(sources)
            sources, texts = np.append(sources, origins), texts + shorter
            sizes = np.array([self.limit.cost(text) for text in texts])
            standing = np.append(standing, [stands_alone(text, "fr") for text in shorter]) > 0
        self._check_fit(sizes)
        words = pool.lexicon.encode(texts)
        readable = _narrow(sizes <= budget, standing)
        # In a small set, asides are all that is left to say.
        topical = readable & self.concepts.on_topic(words)
        enough = costs[sorted(set(sources[topical]))].sum() >= 3 * budget
        kept, totals = np.flatnonzero(topical if enough else readable), weighted.totals(words)
        kept = kept[coverage.promising(totals[kept], sizes[kept], budget, _ITEMS)]
        sources, sizes, totals = sources[kept], sizes[kept], totals[kept]
        texts = [texts[item] for item in kept]
        words = pool.lexicon.encode(texts)
        relative = quality[sources] / quality[sources].mean()
        max_overlap = self.settings.max_overlap or self.model.settings["max_overlap"]
        cover = Cover(
            *weighted.pairs(words), weighted.weights, np.round(totals * (relative - 1) / 2), sizes,
            coverage.conflicts(words, sources, self.concepts, max_overlap), budget,
        )  # fmt: skip
        scores = (totals / weighted.weights.sum().clip(min=1)).round(6)
        return cover, list(map(Choice, sources.tolist(), texts, scores.tolist()))

    def _cover(self, allowed: np.ndarray, costs: np.ndarray, quality: np.ndarray) -> Solution:
        cover, items = self.cover(allowed, costs, quality)
        choices = [items[item] for item in beam_search(cover)]
        return Solution(choices, [choice.index for choice in choices])

    def _compressions(self, sources: np.ndarray) -> tuple[np.ndarray, list[str]]:
        """Shorter versions of the most promising sentences, and where each comes from."""
        from rpm2.compressor import variants  # may load spaCy

        # Compression sheds words, so a long sentence with much in it is promising too.
        lengths = self.costs[sources] + np.median(self.costs[sources])
        totals = self.weighted.totals(self.pool.words)[sources]
        best = sources[coverage.promising(totals, lengths, 2 * self.limit.budget, _COMPRESSED)]
        found = variants([self.pool.texts[index] for index in best], self.settings.tagger)
        return np.repeat(best, list(map(len, found))), list(chain.from_iterable(found))

    def _rank_and_select(
        self, allowed: np.ndarray, costs: np.ndarray, quality: np.ndarray
    ) -> Solution:
        scores = self.scores(quality)
        ranked = Ranked(self.pool.words, scores, costs, allowed, self.settings)
        chosen, weighed = SELECTIONS[self.settings.selection](ranked, self.limit.budget)
        return Solution([Choice(i, self.pool.texts[i], float(scores[i])) for i in chosen], weighed)

    def _oracle(self, allowed: np.ndarray, costs: np.ndarray, _: np.ndarray) -> Solution:
        if not self.topic_set.references:
            raise DataError(f"{self.topic_set.id}: the oracle needs reference summaries")
        encode, indices = self.pool.lexicon.encode, np.flatnonzero(allowed).tolist()
        texts = [self.pool.texts[index] for index in indices]
        references = encode([reference.text for reference in self.topic_set.references])
        chosen, hits = coverage.best_extract(
            encode(texts), references, costs[indices], self.limit.budget
        )
        return Solution([Choice(indices[i], texts[i], float(hits[i])) for i in chosen])

    def _lead(self, allowed: np.ndarray, costs: np.ndarray) -> Solution:
        """DUC's baseline: the latest document, up to the sentence that the limit cuts."""
        latest = self.pool.document == self.pool.document[allowed].max()
        indices = np.flatnonzero(allowed & latest)
        chosen = indices[
            : np.searchsorted(np.cumsum(costs[indices]), self.limit.budget) + 1
        ].tolist()
        return Solution(
            [Choice(i, self.pool.texts[i], 1 / n) for n, i in enumerate(chosen, 1)], chosen
        )

    def _check_fit(self, costs: np.ndarray) -> None:
        if (excess := costs.min() - self.limit.budget) > 0:
            raise DataError(
                f"{self.topic_set.id}: no sentence fits in {self.limit.size} {self.limit.unit}; "
                f"the shortest has {self.limit.size + excess}"
            )

    def _ordered(self, choices: list[Choice]) -> list[Choice]:
        if self.settings.order == "score":
            return sorted(choices, key=lambda choice: (-choice.score, choice.index))
        choices = sorted(choices, key=lambda choice: choice.index)
        if self.settings.method == "coverage" and choices:
            # A rich sentence near the top of its article introduces the people and places.
            opener = max(choices, key=lambda c: c.score / (4 + min(self.pool.depth[c.index], 4)))
            choices.sort(key=lambda choice: choice is not opener)
        return choices


def _narrow(sentences: np.ndarray, rule: np.ndarray) -> np.ndarray:
    return sentences & rule if (sentences & rule).any() else sentences
