"""A throwaway Hermes home, and the real Hermes commands that run in it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .backend import Backend, running_backend
from .chat_app import Gateway, running_gateway
from .services import MODEL_NAME, X_KEY, Services

PLUGINS = ("snow-search", "search-sources", "grok-x-search")

_TIMEOUT_SECONDS = 240
# Everything else stays out: the user's keys, proxies and Hermes settings.
_INHERITED = ("PATH", "SYSTEMROOT", "COMSPEC", "PATHEXT", "TEMP", "TMP", "TMPDIR")
# What a model's download needs on a machine with a mirror.
_MODEL_HUB_SETTINGS = ("HF_HUB_", "HF_ENDPOINT", "SSL_CERT_", "REQUESTS_CA_BUNDLE")


class HermesError(Exception):
    """A Hermes process failed. The message has its output."""


@dataclass(frozen=True)
class Conversation:
    id: str
    started_at: float
    messages: list[str | dict[str, object]]
    """The user's and the assistant's in turn, a minute apart."""
    title: str = ""
    source: str = "cli"
    columns: dict[str, str] = field(default_factory=dict)
    """More of the session's row, such as `user_id`."""


class Home:
    """A home under `folder`. `config` is merged over the offline defaults.

    `python` is an interpreter that has Hermes: by default $HERMES_SEARCH_PYTHON, else this one.
    """

    def __init__(
        self,
        folder: Path,
        services: Services,
        plugins: Iterable[str] = PLUGINS,
        config: Mapping[str, Any] | None = None,
        python: str | None = None,
    ) -> None:
        self.folder = folder
        self.path = folder / "hermes"
        self.python = python or os.environ.get("HERMES_SEARCH_PYTHON") or sys.executable
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if name in _INHERITED or name.startswith(_MODEL_HUB_SETTINGS)
        }
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(folder))
        self.environment |= {
            "HERMES_HOME": str(self.path),
            "SEARXNG_URL": services.url,
            "NO_PROXY": "*",
            "NO_COLOR": "1",
            "PYTHONUTF8": "1",
            "PYTHONUNBUFFERED": "1",
        }
        self.config = _merge(_offline_config(services.url), {"plugins": {"enabled": list(plugins)}})
        self.configure(config or {})
        self.write(".env", f"GROK_X_SEARCH_API_KEY={X_KEY}\n")
        # Fresh caches keep Hermes from fetching these.
        update = {"ts": time.time(), "behind": 0, "rev": None, "ver": "0.19.0"}
        self.write(".update_check", json.dumps(update))
        self.write("models_dev_cache.json", json.dumps({"scripted": {"models": {}}}))

    def configure(self, changes: Mapping[str, Any]) -> None:
        self.config = _merge(self.config, changes)
        self.write("config.yaml", json.dumps(self.config, indent=2))

    def write(self, name: str, text: str) -> None:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def offer_pages(self, pages: Mapping[str, str]) -> None:
        """Give the model `web_fetch`, which has these texts by address, and 404 for any other."""
        source = Path(__file__).with_name("fetch_plugin.py").read_text(encoding="utf-8")
        self.write("plugins/scripted-fetch/__init__.py", source)
        self.write("plugins/scripted-fetch/plugin.yaml", "name: scripted-fetch\n")
        self.write("plugins/scripted-fetch/pages.json", json.dumps(pages))
        enabled = self.config["plugins"]["enabled"]
        self.configure({"plugins": {"enabled": [*enabled, "scripted-fetch"]}})

    def remember(self, conversations: Iterable[Conversation]) -> None:
        """Write a history through Hermes's own store."""
        script = Path(__file__).with_name("write_history.py")
        self.run(str(script), stdin=json.dumps([asdict(c) for c in conversations]))

    def run(
        self, *arguments: str, stdin: str = "", check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        """Run Hermes's interpreter with these arguments."""
        done = subprocess.run(
            [self.python, *arguments],
            input=stdin,
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
        if check and done.returncode:
            raise HermesError(f"{arguments} gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done

    def hermes(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        """Run the `hermes` command."""
        return self.run("-m", "hermes_cli.main", *arguments, check=check)

    def ask(self, question: str) -> str:
        """Play one turn in Hermes's CLI, and return the reply."""
        return self.hermes(f"--oneshot={question}").stdout.strip()

    @contextmanager
    def serve(self) -> Iterator[Backend]:
        """Run `hermes serve` on a free port until the block ends."""
        with running_backend(self.python, self.environment, self.folder) as backend:
            yield backend

    @contextmanager
    def dashboard(self) -> Iterator[Backend]:
        """Run `hermes dashboard` on a free port until the block ends. It plays turns too."""
        command = ("dashboard", "--no-open", "--skip-build")
        with running_backend(self.python, self.environment, self.folder, command) as backend:
            yield backend

    @contextmanager
    def gateway(self) -> Iterator[Gateway]:
        """Run Hermes's gateway until the block ends."""
        with running_gateway(self.python, self.environment, self.folder) as gateway:
            yield gateway

    def logs(self) -> str:
        files = sorted((self.path / "logs").glob("*.log"))
        return "".join(file.read_text(encoding="utf-8", errors="replace") for file in files)


def _offline_config(url: str) -> dict[str, Any]:
    return {
        "model": {
            "provider": "custom",
            "default": MODEL_NAME,
            "base_url": f"{url}/v1",
            "api_key": "scripted-model-key",
            "context_length": 200_000,
        },
        "web": {"search_backend": "searxng"},
        "grok_x_search": {"base_url": f"{url}/x/v1"},
        "model_catalog": {"enabled": False},
        "curator": {"enabled": False},
        "security": {"tirith_enabled": False, "allow_lazy_installs": False},
        "auxiliary": {"title_generation": {"enabled": False}},
        "memory": {"nudge_interval": 0},
        "skills": {"creation_nudge_interval": 0},
    }


def _merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for name, value in changes.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(name), Mapping)
        merged[name] = _merge(base[name], value) if nested else value
    return merged
