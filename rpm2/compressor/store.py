"""Each sentence's choices, worked out once and cached."""

from collections.abc import Sequence

from rpm2.compressor.choices import Choices, Step, choices
from rpm2.errors import UsageError
from rpm2.files import cache_folder, code_digest
from rpm2.memo import recall, remember
from rpm2.progress import track
from rpm2.text.pipelines import Pipeline, find_pipeline

MAX_CHARACTERS = 1500


def french_pipeline(tagger: str | None) -> Pipeline:
    if tagger in ("none", "treetagger"):
        raise UsageError(f"compression needs a spaCy dependency parser, not --tagger {tagger}")
    pipeline = find_pipeline(tagger)
    if pipeline.lang != "fr":
        raise UsageError(f"{pipeline.name} is not French, and compression is for French only")
    return pipeline


def all_choices(
    sentences: Sequence[str], tagger: str | None, tokenized: bool = False
) -> list[Choices]:
    """The choices for each clean sentence. Empty and overlong ones have none, and no tokens."""
    recipe = french_pipeline(tagger).fingerprint[:12], code_digest("compressor", "text")[:12]
    path = cache_folder("compressor", "-".join(recipe) + "-blanks" * tokenized + ".db")
    wanted = [text for text in dict.fromkeys(sentences) if 0 < len(text) <= MAX_CHARACTERS]
    known = {
        text: Choices(tokens, [Step(*step) for step in steps], variants)
        for text, (tokens, steps, variants) in recall(path, wanted).items()
    }
    if missing := [text for text in wanted if text not in known]:
        from rpm2.compressor.parsing import parse_all  # spaCy takes seconds to import

        parses = track(parse_all(missing, tagger, tokenized), "parsing", len(missing), "sentence")
        fresh = dict(zip(missing, map(choices, parses), strict=True))
        remember(path, fresh)
        known |= fresh
    return [known.get(text) or Choices(0, [], []) for text in sentences]
