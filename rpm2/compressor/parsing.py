"""Sentences through spaCy's parser. Importing this module imports spaCy."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc

from rpm2.compressor.syntax import Parse, Word
from rpm2.errors import UsageError
from rpm2.text.normalize import plain_marks
from rpm2.text.pipelines import load_pipeline
from rpm2.text.tokens import spaces_after, tokenize


def parse_all(
    sentences: Sequence[str], tagger: str | None, tokenized: bool = False
) -> Iterator[Parse]:
    """The parse of each clean, non-empty sentence."""
    nlp = load_pipeline(tagger, ["parser"])
    if "parser" not in nlp.pipe_names:
        raise UsageError(f"{tagger} has no dependency parser, which compression needs")
    tokens = tokenize(sentences, "fr", tokenized)

    def docs() -> Iterator[Doc]:
        for text, forms in zip(sentences, tokens, strict=True):
            # Left to itself, the parser cuts long sentences in two.
            starts: list[bool | int | None] = [i == 0 for i in range(len(forms))]
            words = [plain_marks(form) for form in forms]
            yield Doc(nlp.vocab, words, spaces_after(text, forms), sent_starts=starts)

    for forms, doc in zip(tokens, nlp.pipe(docs(), batch_size=128), strict=True):
        yield Parse(
            [
                Word(form, bool(t.whitespace_), t.pos_, t.dep_, t.head.i, str(t.morph))
                for form, t in zip(forms, doc, strict=True)
            ]
        )
