"""Translations that users bring from any other system."""

import hashlib
from collections.abc import Iterable, Sequence

from rpm2.errors import DataError
from rpm2.text.normalize import clean
from rpm2.translation.mending import HOLE
from rpm2.translation.translator import LOWEST_CONFIDENCE, Translation

Entry = tuple[int, str, str, float | None]  # line, source, translation, confidence


class GivenTranslations:
    """Stands in for a `Translator`. Without confidences, every translation has 1."""

    def __init__(self, file_name: str, entries: Iterable[Entry]) -> None:
        self._file_name = file_name
        self._known: dict[str, Translation] = {}
        self.has_confidence = False
        for line, source, text, confidence in entries:
            self.has_confidence |= confidence is not None
            text = clean(text).replace("<unk>", HOLE)
            weight = 1.0 if confidence is None else max(confidence, LOWEST_CONFIDENCE)
            translation = Translation(text, weight, usable=bool(text) and HOLE not in text)
            if self._known.setdefault(_key(source), translation) != translation:
                raise DataError(f"{file_name}:{line}: a second, different row for {source[:60]!r}")
        digest = hashlib.sha256(repr(sorted(self._known.items())).encode())
        self.name = f"file#{digest.hexdigest()[:8]}"

    def translate(self, sentences: Sequence[str]) -> list[Translation]:
        if missing := list(dict.fromkeys(s for s in sentences if _key(s) not in self._known)):
            more = f" and {len(missing) - 1} more" if missing[1:] else ""
            raise DataError(
                f"{self._file_name}: no row for the sentence {missing[0]!r}{more}; "
                "`rpm2 quality sentences` lists a corpus's sentences as rpm2 cuts them"
            )
        return [self._known[_key(sentence)] for sentence in sentences]


def _key(sentence: str) -> str:
    return clean(sentence).lstrip("'")  # the mark that tells spreadsheets "this is no formula"
