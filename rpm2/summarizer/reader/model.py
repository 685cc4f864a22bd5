"""The shipped reader: its network, and its words."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count

import numpy as np

from rpm2.errors import DataError
from rpm2.summarizer.candidates import Candidate
from rpm2.summarizer.model import FOLDER
from rpm2.summarizer.reader.network import Faults, Network
from rpm2.summarizer.reader.signs import Signs, signs_of
from rpm2.summarizer.reader.tokens import Vocabulary
from rpm2.summarizer.worth import Worth

PATH = FOLDER / "reader.npz"
FORMAT_VERSION = 1


class Reader:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        """`word hashes` has the words of the rows of `vectors`, from the second on."""
        rows = dict(zip(arrays["word hashes"].tolist(), count(1)))
        self.vocabulary = cache(lambda lang: Vocabulary(lang, rows))
        self._network = Network(arrays)

    def signs(self, candidates: Sequence[Candidate], worth: Worth) -> Signs:
        vocabulary = self.vocabulary(worth.concepts.pool.lexicon.lang)
        tokens = vocabulary.encode([candidate.in_full for candidate in candidates])
        return signs_of(candidates, tokens, worth, self._network.vectors)

    def faults(self, signs: Signs) -> Faults:
        faults, *_ = self._network.forward(signs)
        # Rounded, so that the order in which a machine adds will seldom change a choice.
        return Faults(*(own.astype(float).round(3) for own in faults))


@cache
def load_reader() -> Reader:
    with np.load(PATH, allow_pickle=False) as stored:
        if stored["format"] != FORMAT_VERSION:
            raise DataError(f"{PATH}: not a reader of format {FORMAT_VERSION}")
        arrays = dict(stored)
    halves = {name: own for name, own in arrays.items() if own.dtype == np.float16}
    arrays |= {name: own.astype(np.float32) for name, own in halves.items()}
    return Reader(arrays)
