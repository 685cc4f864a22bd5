import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from builders import table

import rpm2
from rpm2 import download
from rpm2.text import pipelines


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


CORPUS = zipped({"T01_C1_01.txt": "Titre\nIl pleut."})
WHEEL = zipped(
    {
        "fr_core_news_sm/v/config.cfg": "",
        "fr_core_news_sm/v/meta.json": '{"lang": "fr", "name": "core_news_sm", "version": "3.8.0"}',
    }
)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Both downloads come from a loopback server, and no model is installed."""
    files = {"/corpus.zip": CORPUS, "/model.whl": WHEEL}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in files else 404)
            self.send_header("Content-Length", len(WHEEL if "model" in self.path else CORPUS))
            self.end_headers()
            self.wfile.write(files.get(self.path, b""))

    monkeypatch.delenv("RPM2_OFFLINE")
    monkeypatch.setenv("RPM2_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(pipelines, "find_spec", lambda name: None)
    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        for name, (path, data) in zip(
            ("RPM2_ARCHIVE", "FRENCH_PIPELINE"), files.items(), strict=True
        ):
            url = f"http://127.0.0.1:{http.server_port}{path}"
            monkeypatch.setattr(
                download, name, download.Download(url, hashlib.sha256(data).hexdigest())
            )
        threading.Thread(target=http.serve_forever, args=[0.01]).start()
        yield files
        http.shutdown()


def test_fetch_gets_both_once_and_shows_the_terms(server):
    with pytest.raises(rpm2.MissingResourceError, match="rpm2 fetch"):
        rpm2.read_corpus("rpm2")
    assert "General Public License" in rpm2.to_text(rpm2.fetch())
    server.clear()
    assert "de Loupy" in rpm2.to_text(rpm2.fetch())
    assert rpm2.read_corpus("rpm2").sets[0].id == "T01_C1"
    assert pipelines.find_pipeline().name == "fr_core_news_sm-3.8.0"


@pytest.mark.parametrize(
    ("served", "message"), [(CORPUS[::-1], "wrong SHA-256"), (CORPUS[:40], "download failed")]
)
def test_a_bad_transfer_leaves_nothing(server, served, message):
    server["/corpus.zip"] = served
    with pytest.raises(rpm2.MissingResourceError, match=message):
        rpm2.fetch()
    assert list(download.RPM2_ARCHIVE.path.parent.iterdir()) == []


def test_without_a_tagger_the_other_tables_print(server, tmp_path):
    server.clear()
    path = table(tmp_path, [["original", "A1"], ["il pleut fort", "il pleut"]])
    result = rpm2.stats_compression(path, tokenized=True)
    assert result["rates"].compression_rate[0] == pytest.approx(200 / 3)
    assert "run `rpm2 fetch`" in result.tables["pos"].note
    with pytest.raises(rpm2.MissingResourceError, match="spacy download fr_core_news_lg"):
        rpm2.stats_compression(path, tagger="fr_core_news_lg")


def test_the_pinned_hash_is_the_archives(data):
    archive = (data / "Corpus_RPM2.tar.gz").read_bytes()
    assert hashlib.sha256(archive).hexdigest() == download.RPM2_ARCHIVE.sha256
