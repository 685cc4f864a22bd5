"""Sets with their features, and the share of their references that hold each word and bigram."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rpm2.corpus.model import Corpus
from rpm2.records import Document, TopicSet
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.features import ARTICLE_FEATURES, FEATURE_NAMES, Features
from rpm2.summarizer.pool import Lexicon, Pool
from rpm2.summarizer.standing import log_odds
from rpm2.summarizer.training.openings import fit_standing

_FEW_DOCUMENTS = (6, 3)


@dataclass(frozen=True, eq=False)
class Example:
    topic: str
    features: Features
    word_targets: np.ndarray
    bigram_targets: np.ndarray
    is_whole: bool  # it has all the documents of its set


def examples_of_sets(corpus: Corpus, standing: np.ndarray) -> Iterator[Example]:
    """Each set, and a few of its documents alone: users seldom have exactly ten."""
    random = np.random.default_rng(0)
    for topic_set in corpus.sets:
        # A shared lexicon would let one topic's references order another's bigrams.
        lexicon = Lexicon(corpus.lang)
        earlier, count = corpus.earlier_documents(topic_set), len(topic_set.documents)
        yield _example(topic_set, topic_set.documents, earlier, lexicon, standing)
        for size in (size for size in _FEW_DOCUMENTS if size < count):
            picked = sorted(random.choice(count, size, replace=False))
            documents = [topic_set.documents[number] for number in picked]
            yield _example(topic_set, documents, earlier[-size:], lexicon, standing)


def examples_of_articles(articles: Sequence[TopicSet], lang: str) -> Iterator[Example]:
    """Each half is seen through a model of standing that was trained on the other."""
    lexicon, halves = Lexicon(lang), (articles[::2], articles[1::2])
    for own, other in (halves, halves[::-1]):
        standing = fit_standing(other, lang)
        for article in own:
            if any(document.sentences for document in article.documents):
                yield _example(
                    article, article.documents, (), lexicon, standing, is_an_article=True
                )


def _example(
    topic_set: TopicSet,
    documents: Sequence[Document],
    earlier: Sequence[Document],
    lexicon: Lexicon,
    standing: np.ndarray,
    is_an_article: bool = False,
) -> Example:
    concepts = Concepts(Pool(documents, lexicon), Pool(earlier, lexicon) if earlier else None)
    references = [lexicon.encode([reference.text]) for reference in topic_set.references]
    names = ARTICLE_FEATURES if is_an_article else FEATURE_NAMES
    return Example(
        topic_set.topic,
        Features.of(concepts, log_odds(concepts, standing), names),
        np.mean([np.isin(concepts.words.keys, r.ids) for r in references], axis=0),
        np.mean([np.isin(concepts.bigrams.keys, r.bigrams) for r in references], axis=0),
        is_whole=len(documents) == len(topic_set.documents),
    )
