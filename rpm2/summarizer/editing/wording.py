"""A language's word lists, from `data/wording`, and the patterns that are made of them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "data" / "wording"
_LIST_NAME = re.compile(r"(?<!\?P)<(\w+)>")
_NOTHING = "(?!)"
_PLAIN_WORDS = re.compile(r"[\w',\s-]*")
_MOST_WORDS = 100_000  # whose verdict is kept, since most come again and again


class Wording:
    """A list that the language lacks matches nothing, so its rules do nothing."""

    def __init__(self, lang: str) -> None:
        path = FOLDER / f"{lang}.toml"
        self._data = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
        self.lang = lang
        self.has_rules = bool(self._data)
        self.entries = cache(self._entries)
        self.set = cache(self._set)
        self.pattern = cache(self._pattern)
        self._plain_words = cache(self._read_plain_words)
        self._matcher = cache(
            lambda name: lru_cache(_MOST_WORDS)(self.pattern(f"<{name}>").fullmatch)
        )

    @cached_property
    def verb_forms(self) -> frozenset[str]:
        """The words that are mostly finite verbs, where `scripts/verb_forms.py` has listed them."""
        path = FOLDER / f"{self.lang}-verbs.txt"
        return frozenset(path.read_text("utf-8").split() if path.is_file() else ())

    def form(self, name: str) -> str:
        """A word or a template to write with."""
        return str(self._data.get(name, ""))

    def table(self, name: str) -> dict[str, str]:
        return dict(self._data.get(name, {}))

    def _entries(self, name: str) -> list[str]:
        return split_entries(self.form(name))

    def _set(self, *names: str) -> frozenset[str]:
        return frozenset(entry.lower() for name in names for entry in self.entries(name))

    def has(self, name: str, word: str) -> bool:
        """Whether the word is in the list of that name."""
        plain = self._plain_words(name)
        return word in plain if plain else bool(self._matcher(name)(word))

    def has_any(self, name: str, words: Iterable[str]) -> bool:
        plain = self._plain_words(name)
        return not plain.isdisjoint(words) if plain else any(map(self._matcher(name), words))

    def _read_plain_words(self, name: str) -> frozenset[str]:
        """The list as a set, which is far quicker, or nothing if it holds a pattern."""
        text = self.form(name)
        while _LIST_NAME.search(text):
            text = _LIST_NAME.sub(lambda inner: self.form(inner[1]), text)
        return frozenset(split_entries(text.lower()) if _PLAIN_WORDS.fullmatch(text) else ())

    def _pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which <name> stands for any entry of that list."""
        return re.compile(self._expanded(template))

    def _expanded(self, template: str) -> str:
        return _LIST_NAME.sub(lambda name: self._any_of(name[1]), template)

    def _any_of(self, name: str) -> str:
        entries = (entry.lower() if entry.isalpha() else entry for entry in self.entries(name))
        longest_first = sorted(entries, key=len, reverse=True)
        return f"(?:{self._expanded('|'.join(longest_first)) or _NOTHING})"


def split_entries(text: str) -> list[str]:
    return [entry for entry in re.split(r",\s+", text.strip()) if entry]


@cache
def wording(lang: str) -> Wording:
    return Wording(lang)


@cache
def forenames() -> frozenset[str]:
    return frozenset((FOLDER / "forenames.txt").read_text("utf-8").split())
