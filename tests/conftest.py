import os
import sqlite3
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import pytest

from demo.harness import Home, Services

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_report_header():
    try:
        hermes = version("hermes-agent")
    except PackageNotFoundError:
        hermes = "in another interpreter"
    return f"Hermes {hermes}, SQLite {sqlite3.sqlite_version}"


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HERMES_HOME", str(tmp_path_factory.mktemp("default-home")))
        patch.setenv("SNOW_SEARCH_CACHE", str(tmp_path_factory.mktemp("no-models")))
        yield


@pytest.fixture
def services():
    with Services() as running:
        yield running


@pytest.fixture
def home(tmp_path, services):
    """A home with the three plugins enabled, served by `services`."""
    return Home(tmp_path, services)


@pytest.fixture
def unmanaged_hermes(tmp_path_factory, services):
    """For a test that enables or installs a plugin with Hermes's own command."""
    if os.environ.get("HERMES_SEARCH_PYTHON"):
        home = Home(tmp_path_factory.mktemp("asked"), services, plugins=[])
        if "--yes-deps" in home.hermes("plugins", "install", "--help").stdout:
            pytest.skip("this Hermes would download a Python, and these tests are offline")


@pytest.fixture(scope="session")
def shared():
    """The folder of public test data and checks, which is not part of the repository."""
    if not (SHARED / "checks").is_dir():
        pytest.skip("the public test data is missing: see docs/benchmarks.md")
    return SHARED
