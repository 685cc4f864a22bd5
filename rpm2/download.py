"""The files that rpm2 can download, each pinned by its hash."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from rpm2.errors import MissingResourceError
from rpm2.files import cache_folder

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str

    @property
    def path(self) -> Path:
        return cache_folder("downloads", self.url.rpartition("/")[2])

    def fetch(self) -> Path:
        """Download unless a good copy is there. A file takes its name only once verified."""
        import pooch  # slow to import, and seldom needed

        if self.path.is_file() and pooch.file_hash(str(self.path)) == self.sha256:
            return self.path
        if os.environ.get("RPM2_OFFLINE"):
            raise MissingResourceError(f"{self.path.name} not downloaded: RPM2_OFFLINE is set")
        log.info("downloading %s", self.url)
        pooch.get_logger().setLevel("WARNING")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        downloader = pooch.HTTPDownloader(progressbar=os.isatty(2), timeout=(5, 30))
        try:
            pooch.retrieve(
                self.url, self.sha256, self.path.name, self.path.parent, downloader=downloader
            )
        except ValueError as error:
            raise MissingResourceError(f"{self.url}: wrong SHA-256; file discarded") from error
        except OSError as error:
            reason = error.strerror or type(error).__name__
            raise MissingResourceError(f"{self.url}: download failed ({reason})") from error
        return self.path


RPM2_ARCHIVE = Download(
    "https://raw.githubusercontent.com/melki/cours/e2163f9385d3eb1fb6a7153cdffc0da48270cd8a"
    "/tal/projet/Corpus_RPM2_resumes/Corpus_RPM2.tar.gz",
    "34ca8c729699114945e7d3398c0d3ea6aee18eff948a38a04d047c9dcfc05381",
)
FRENCH_PIPELINE = Download(
    "https://github.com/explosion/spacy-models/releases/download/fr_core_news_sm-3.8.0"
    "/fr_core_news_sm-3.8.0-py3-none-any.whl",
    "7d6ad14cd5078e53147bfbf70fb9d433c6a3865b695fda2657140bbc59a27e29",
)
