"""Fetching a translation model, and converting it once to CTranslate2's int8 format."""

import hashlib
import json
import logging
import shutil
import warnings
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from filelock import FileLock

from rpm2.errors import DataError, MissingResourceError
from rpm2.files import cache_folder, drop_cache_entry, new_cache_entry

log = logging.getLogger(__name__)

FORMAT = 1
# Each family's SentencePiece models, and their names in a converted folder.
_PIECES = {
    "marian": {"source.spm": "source.spm", "target.spm": "target.spm"},
    "t5": {"spiece.model": "source.spm"},
}
_FILES = ["*.json", "*.spm", "spiece.model", "*.safetensors"]
_ADVICE = (
    "Check the name and the network, or give a folder that holds the model, or try "
    "--translator google-t5/t5-small (English to French)"
)


@dataclass(frozen=True)
class ConvertedModel:
    folder: Path
    family: str
    digest: str  # of the converted files
    languages: tuple[str | None, str | None]  # source and target, if the model states them


def require(module: str) -> ModuleType:
    """Import a library of the `translate` extra. They are slow to import, so only when needed."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingResourceError(
            f"translation needs {module} ({error}); "
            "in rpm2's source folder, run: pip install '.[translate]'"
        ) from error


def converted_model(model: str, *, verify: bool = False) -> ConvertedModel:
    """The converted copy of a Hugging Face model or a folder. `verify` reads all its bytes."""
    entry = cache_folder("translation", "models", _entry_name(model))
    if found := _read_entry(entry, verify):
        return found
    entry.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{entry}.lock"):
        if found := _read_entry(entry, verify):  # another process has just made it
            return found
        original = Path(model) if Path(model).is_dir() else _download(model)
        drop_cache_entry(entry)
        with new_cache_entry(entry) as folder:
            _convert(model, original, folder)
        return _described(entry)


def _entry_name(model: str) -> str:
    """A folder is converted again when a file in it changes; hashing it would slow every start."""
    stamps = []
    if Path(model).is_dir():
        files = sorted(path for path in Path(model).resolve().iterdir() if path.is_file())
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(json.dumps([FORMAT, stamps or model]).encode()).hexdigest()[:16]


def _described(entry: Path) -> ConvertedModel:
    facts = json.loads((entry / "rpm2.json").read_bytes())
    return ConvertedModel(entry, facts["family"], facts["digest"], tuple(facts["languages"]))


def _read_entry(entry: Path, verify: bool) -> ConvertedModel | None:
    try:
        found = _described(entry)
        return None if verify and _digest(entry) != found.digest else found
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.name != "rpm2.json":
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _download(model: str) -> Path:
    if model.startswith((".", "/", "~")) or Path(model).exists():
        raise MissingResourceError(f"{model}: not a model's folder. {_ADVICE}")
    fetch = require("huggingface_hub").snapshot_download
    log.info("fetching %s from Hugging Face", model)
    try:
        _family(model, Path(fetch(model, allow_patterns=["config.json"])))
        folder = Path(fetch(model, allow_patterns=_FILES, ignore_patterns=["*/*"]))
        if not any(folder.glob("*.safetensors")):
            folder = Path(fetch(model, allow_patterns=[*_FILES, "pytorch_model*.bin"]))
    except (DataError, MissingResourceError):
        raise
    except Exception as error:  # the client's errors have no common base
        raise MissingResourceError(
            f"cannot get the translation model {model} ({_first_line(error)}). {_ADVICE}"
        ) from error
    return folder


def _family(model: str, folder: Path) -> str:
    family = _settings(model, folder / "config.json").get("model_type")
    if family not in _PIECES:
        raise DataError(
            f"{model}: not a Marian (OPUS-MT) or T5 model in the transformers format "
            f"(model_type in config.json: {family or 'not found'})"
        )
    return str(family)


def _settings(model: str, path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}
    except (ValueError, TypeError) as error:
        raise DataError(f"{model}: {path.name} is damaged ({error})") from error


def _convert(model: str, original: Path, target: Path) -> None:
    family = _family(model, original)
    for name in _PIECES[family]:
        if not (original / name).is_file():
            raise DataError(f"{model}: its SentencePiece model, {name}, is missing")
    log.info("converting %s; this is done once", model)
    for library in ("torch", "transformers", "sentencepiece"):
        require(library)
    # No code of the model's is run, and transformers reads .bin files with weights_only=True.
    converter = require("ctranslate2.converters").TransformersConverter(
        str(original), trust_remote_code=False
    )
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*sacremoses")  # only its tokeniser would use it
            converter.convert(str(target), quantization="int8", force=True)
    except Exception as error:  # four libraries read the files, each with errors of its own
        raise DataError(f"{model}: cannot be converted ({_first_line(error)})") from error
    for name, copy in _PIECES[family].items():
        shutil.copyfile(original / name, target / copy)
    tokenizer = _settings(model, original / "tokenizer_config.json")
    languages = [tokenizer.get("source_lang"), tokenizer.get("target_lang")]
    facts = {"format": FORMAT, "family": family, "digest": _digest(target), "languages": languages}
    (target / "rpm2.json").write_text(json.dumps(facts))


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:160].rstrip(". ") or type(error).__name__
