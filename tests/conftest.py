import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RPM2_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("RPM2_OFFLINE", "1")
        yield


@pytest.fixture(scope="session")
def need():
    """Skip for users who lack something, but fail in CI, which must have everything."""

    def check(available, what):
        if not available:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def data(need):
    """The folder of real corpora."""
    folder = os.environ.get("RPM2_DATA")
    need(folder and Path(folder).is_dir(), "the real corpora: set RPM2_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def cli():
    """Run the real command. A traceback or another exit status fails the test."""

    def run(*arguments, status=0, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "rpm2", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def cli_json(cli):
    return lambda *args, **options: json.loads(cli(*args, "--format", "json", **options).stdout)
