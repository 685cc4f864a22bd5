"""Stop words, and noticing text that is plainly in another language."""

import runpy
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

from rpm2.errors import DataError, UsageError
from rpm2.text.words import words

NAMES = {
    "fr": "french", "en": "english", "de": "german", "es": "spanish", "it": "italian",
    "pt": "portuguese", "nl": "dutch", "cs": "czech", "ru": "russian", "el": "greek",
    "ar": "arabic", "he": "hebrew", "hi": "hindi",
}  # fmt: skip
CODES = {name: code for code, name in NAMES.items()}


def language_code(lang: str) -> str:
    """`fr` from `FR`, `fr-FR` or `French`."""
    lang = lang.lower().replace("_", "-").split("-")[0]
    return CODES.get(lang, lang)


@cache
def stop_words(lang: str) -> frozenset[str]:
    """spaCy's list as folded words. Its file is run alone, as importing spaCy takes seconds."""
    spec = find_spec("spacy")
    assert spec and spec.origin
    path = Path(spec.origin).parent / "lang" / lang / "stop_words.py"
    if not (lang.isalpha() and path.is_file()):
        raise UsageError(f"unknown language {lang!r}; give a code such as fr or en")
    listed = runpy.run_path(str(path))["STOP_WORDS"]
    # spaCy has only "say". In newswire, the other forms would link every quotation to every other.
    return frozenset(words(" ".join([*listed, "said says" * (lang == "en")])))


def likely_language(texts: Iterable[str], expected: str) -> str:
    """`expected`, unless the stop words of another language are far more frequent."""
    sample = list(islice(chain.from_iterable(map(words, texts)), 5000))

    def share(lang: str) -> float:
        return sum(map(stop_words(lang).__contains__, sample)) / len(sample)

    if len(sample) < 15 or share(expected) > 0.38:
        return expected
    best = max(NAMES, key=share)
    return best if share(best) > max(0.25, 1.6 * share(expected)) else expected


def check_language(texts: Iterable[str], lang: str, name: str) -> None:
    found = likely_language(texts, lang)
    if found != lang:
        raise DataError(
            f"{name}: the text looks {NAMES[found].title()}, not {NAMES.get(lang, lang).title()}; "
            f"give --lang {found}"
        )
