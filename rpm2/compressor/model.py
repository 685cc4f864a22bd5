"""What should go: weights for the network's opinions and for a cut's features, stored as JSON."""

import hashlib
import json
import math
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path

from rpm2.errors import DataError
from rpm2.files import PathLike, read_text, write_files

FORMAT = 2
FILE = "compressor.json"
DATA = Path(__file__).parents[1] / "data" / "compressor"
NETWORK = DATA / "network.npz"


@dataclass(frozen=True)
class Model:
    trained_on: str
    threshold: float  # the least score of a cut that is made when no rate is asked for
    weights: dict[str, float]  # by feature; any other feature weighs nothing

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr((self.threshold, self.weights)).encode()).hexdigest()[:8]

    @property
    def name(self) -> str:
        return f"{self.trained_on}#{self.digest}"

    def score(self, features: dict[str, float]) -> float:
        return sum(self.weights.get(name, 0.0) * value for name, value in features.items())

    def save(self, folder: PathLike) -> None:
        stored = {"format": FORMAT, **asdict(self)}
        write_files(folder, {FILE: json.dumps(stored, ensure_ascii=False, indent=0) + "\n"})


def load_model(folder: PathLike | None = None) -> Model:
    """The model that `train-compressor` wrote to a folder, or the default."""
    return _default_model() if folder is None else _read(Path(folder) / FILE)


@cache
def _default_model() -> Model:
    return _read(DATA / FILE)


def _read(path: Path) -> Model:
    if not path.is_file():
        raise DataError(f"{path.parent}: no {FILE}; give a folder that train-compressor wrote")
    try:
        stored = json.loads(read_text(path))
        if stored["format"] != FORMAT:
            raise DataError(f"{path}: format {stored['format']}, not {FORMAT}; train it again")
        weights = {name: float(weight) for name, weight in stored["weights"].items()}
        model = Model(str(stored["trained_on"]), float(stored["threshold"]), weights)
        if not math.isfinite(model.threshold + sum(weights.values())):
            raise ValueError("a weight is not a number")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise DataError(f"{path}: not a compressor model, or damaged ({error})") from error
    return model
