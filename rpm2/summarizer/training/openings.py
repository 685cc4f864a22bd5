"""Train the model of `standing.py` on articles with their abstracts."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from rpm2.records import Document, Sentence, TopicSet
from rpm2.summarizer.concepts import Concepts
from rpm2.summarizer.pool import Lexicon, Pool
from rpm2.summarizer.standing import CELLS, hashed_words
from rpm2.text.sentences import split_sentences

_DEEP = slice(2, 10)  # of an article's body sentences
_WORDS_A_BAND, _BANDS = 5, 10


def word_matrix(concepts: Concepts) -> sparse.csr_array:
    """A row of hashed words for each sentence."""
    sentences, cells, values = hashed_words(concepts)
    return sparse.csr_array((values, (sentences, cells)), (len(concepts.pool), CELLS))


def fit_standing(articles: Iterable[TopicSet], lang: str) -> np.ndarray:
    openings: list[Sentence] = []
    deep: list[Sentence] = []
    for article in articles:
        for reference in article.references:
            openings += map(Sentence, split_sentences(reference.text, lang)[:1])
        for document in article.documents:
            deep += [sentence for sentence in document.sentences if sentence.role == "body"][_DEEP]
    pool = Pool([Document("", (*openings, *deep))], Lexicon(lang))
    inputs = word_matrix(Concepts(pool))
    is_opening = np.arange(len(pool)) < len(openings)
    # Both kinds weigh the same at each length, so that length itself says nothing.
    group = 2 * np.minimum(pool.words.sizes // _WORDS_A_BAND, _BANDS) + is_opening
    counts = np.bincount(group, minlength=2 * _BANDS + 2)
    weights = np.minimum(counts[group], counts[group ^ 1]) / counts[group]
    model = LogisticRegression(C=3, max_iter=300).fit(inputs, is_opening, weights)
    return np.append(model.coef_[0], model.intercept_).astype(np.float16)
