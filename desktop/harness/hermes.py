"""A real Hermes with the demo's history, and its web dashboard running."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from demo import sample
from demo.harness import Backend, Home, Services

# The plugins whose `setup` adds a tab.
_SETUPS = [("search-sources", "setup"), ("snow-search", "setup", "--no-models")]


@dataclass(frozen=True)
class Hermes:
    """Script `services.model`, then play a turn with `backend.desktop()`."""

    home: Home
    services: Services
    backend: Backend


@contextmanager
def running_dashboard() -> Iterator[Hermes]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Services() as services:
        home = Home(Path(folder), services)
        sample.fill(home)
        for command in _SETUPS:
            home.hermes(*command)
        with home.dashboard() as backend:
            yield Hermes(home, services, backend)
