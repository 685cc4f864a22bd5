"""Shorten French sentences by deleting words. Takes text, and knows no corpus."""

from collections.abc import Sequence

from rpm2.compressor.store import all_choices
from rpm2.text.normalize import clean


def variants(sentences: Sequence[str], tagger: str | None = None) -> list[list[str]]:
    """Each sentence's distinct compressions, from mild to bold, without the sentence itself."""
    return [found.variants for found in all_choices([clean(s) for s in sentences], tagger)]
