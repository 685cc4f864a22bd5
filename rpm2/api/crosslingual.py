"""Join a translator and a measure of quality for the summarizer."""

from rpm2.api.translate import open_translator
from rpm2.errors import UsageError
from rpm2.files import PathLike
from rpm2.summarizer.crosslingual import CrossLanguage, Rate
from rpm2.translation.given import GivenTranslations
from rpm2.translation.quality import QualityModel


def cross_language(
    source: str,
    target: str,
    translator: PathLike | None,
    quality: PathLike | None,
    count_source: bool,
    exhaustive: bool,
) -> tuple[CrossLanguage, dict[str, object]]:
    """The system, and its part of the signature."""
    engine = open_translator(translator, source, target)
    confident = not isinstance(engine, GivenTranslations) or engine.has_confidence
    quality = quality or ("confidence" if confident else "none")
    rate: Rate | None = None
    if quality == "confidence" and not confident:
        raise UsageError(f"--quality confidence needs a column 'confidence' in {translator}")
    if quality == "confidence":
        rate = lambda _, translations: [t.confidence for t in translations]  # noqa: E731
    elif quality != "none":
        model = QualityModel.load(quality)
        rate = lambda sources, found: model.predict(sources, [t.text for t in found])  # noqa: E731
        quality = model.name
    described: dict[str, object] = {
        "to": target,
        "translator": engine.name,
        "quality": quality,
        "count": "source" if count_source else "translation",
        "exhaustive": exhaustive,
    }
    return CrossLanguage(engine.translate, rate, count_source, exhaustive), described
