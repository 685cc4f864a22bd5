"""The eight features of a sentence and its translation (Boudin et al., 2011, section III-A)."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rpm2.progress import track
from rpm2.text.normalize import clean, fold
from rpm2.translation.ngrams import Floats, LanguageModel, Sentences, Vocabulary

FORWARD_ORDER, BACKWARD_ORDER = 5, 2
NAMES = (
    "source_words",  # this and the next two enter as logarithms, like the perplexities
    "length_ratio",
    "source_punctuation",
    "numbers_and_punctuation_kept",
    "source_forward_log_perplexity",
    "source_backward_log_perplexity",
    "target_forward_log_perplexity",
    "target_backward_log_perplexity",
)
# 1,000.5 and 1 000,5 are one token each; an elided word keeps its apostrophe.
_TOKEN = re.compile(r"\d+(?:[.,]\d+| \d{3}\b)*(?![^\W_])|[^\W_]+(?:'(?=\w))?|\S")
_QUOTES = re.compile("[«»“”„]|''")


def tokens(text: str) -> list[str]:
    """Folded words, numbers and marks, free of the typography that differs between languages."""
    found = _TOKEN.findall(_QUOTES.sub('"', fold(clean(text))))
    return [re.sub("[., ]", "", token) if token[0].isdigit() else token for token in found]


@dataclass(frozen=True)
class Fluency:
    """The two language models of one language."""

    forward: LanguageModel
    backward: LanguageModel

    @classmethod
    def train(cls, lines: Sequence[str]) -> "Fluency":
        sentences = [tokens(line) for line in track(lines, "reading text", unit="line")]
        sentences = [sentence for sentence in sentences if sentence]
        vocabulary = Vocabulary.count(sentences)
        return cls(
            LanguageModel.train(sentences, vocabulary, FORWARD_ORDER),
            LanguageModel.train(_reversed(sentences), vocabulary, BACKWARD_ORDER),
        )

    def columns(self, sentences: Sentences) -> tuple[Floats, Floats]:
        forward = self.forward.log_perplexities(sentences)
        return forward, self.backward.log_perplexities(_reversed(sentences))


def features(
    sources: Sequence[str], translations: Sequence[str], source: Fluency, target: Fluency
) -> Floats:
    """A row for each pair, and a column for each of NAMES."""
    left, right = list(map(tokens, sources)), list(map(tokens, translations))
    surface = [_surface(*pair) for pair in zip(left, right, strict=True)]
    words, ratio, marks, kept = np.array(surface).reshape(-1, 4).T
    scaled = np.log1p(words), np.log(ratio.clip(1 / 3, 3)), np.log1p(marks), kept
    return np.column_stack([*scaled, *source.columns(left), *target.columns(right)])


def _surface(source: list[str], target: list[str]) -> tuple[float, float, float, float]:
    source_words, target_words = (sum(t[0].isalnum() for t in side) for side in (source, target))
    symbols = Counter(token for token in source if not token[0].isalpha())
    kept = (symbols & Counter(target)).total() / symbols.total() if symbols else 1.0
    return source_words, source_words / max(target_words, 1), len(source) - source_words, kept


def _reversed(sentences: Sentences) -> Sentences:
    return [sentence[::-1] for sentence in sentences]
