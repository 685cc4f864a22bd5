"""The NIST score of each sentence (Doddington, 2002), the target of the quality model."""

import math
from collections import Counter
from collections.abc import Sequence

ORDER = 5
_BREVITY = math.log(0.5) / math.log(1.5) ** 2  # two thirds of the length halves the score
Tokens = Sequence[str]


def sentence_nist(translation: Tokens, reference: Tokens) -> float:
    """The pair scored alone, as by NLTK. A perfect score is about log2 of the sentence's length."""
    return segment_nist([translation], [reference])[0]


def segment_nist(translations: Sequence[Tokens], references: Sequence[Tokens]) -> list[float]:
    """A score for each pair, where an n-gram weighs its information in all the references."""
    expected = [_ngrams(reference) for reference in references]
    counts: Counter[tuple[str, ...]] = Counter({(): sum(map(len, references))})
    for ngrams in expected:
        counts.update(ngrams)
    scores = []
    for tokens, reference, ngrams in zip(translations, references, expected, strict=True):
        information = math.fsum(
            times * math.log2(counts[ngram[:-1]] / counts[ngram]) / (len(tokens) - len(ngram) + 1)
            for ngram, times in (_ngrams(tokens) & ngrams).items()
        )
        ratio = min(len(tokens) / len(reference), 1) if information else 1
        scores.append(information * math.exp(_BREVITY * math.log(ratio) ** 2))
    return scores


def _ngrams(tokens: Tokens) -> Counter[tuple[str, ...]]:
    sizes = range(1, ORDER + 1)
    return Counter(tuple(tokens[i : i + n]) for n in sizes for i in range(len(tokens) - n + 1))
