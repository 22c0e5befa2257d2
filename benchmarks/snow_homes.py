"""The histories, questions and peer that snow-search's benchmarks share."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from snow_search import Recall

SHARED = Path(__file__).resolve().parents[2] / "shared"
CHECKS = SHARED / "checks"
MESSAGES = 222_500
ROUNDS = 5
PEER = "hermes-snow-search"
_BYTES_PER_MESSAGE = 10_000  # Hermes's tables, and as much again in its log while they are written

Place = tuple[str, float]
"""A message's conversation and timestamp."""


def require_data() -> None:
    if not CHECKS.is_dir():
        raise SystemExit(f"The test data is not in {SHARED}. See docs/benchmarks.md.")


def options(description: str | None, *, home: bool = False, peer: bool = False) -> ArgumentParser:
    require_data()
    parser = ArgumentParser(description=description)
    if home:
        parser.add_argument("--home", type=Path, help=f"a home of {MESSAGES:,} messages")
        parser.add_argument("--busy-home", type=Path, help="a home from heavy_home.py")
    if peer:
        parser.add_argument("--peer", metavar="PYTHON", help=f"has Hermes and {PEER} 0.7.0")
    return parser


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def run(*command: object, home: Path | None = None) -> str:
    """The last line that the command prints."""
    with scratch() as folder:
        environment = {"HERMES_HOME": str(home or folder), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            list(map(str, command)),
            env=os.environ | environment,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout.strip().rpartition("\n")[2]


@contextmanager
def long_history(given: Path | None, messages: int = MESSAGES) -> Iterator[Path]:
    """The given home, or a new one that is deleted afterwards."""
    if given:
        yield given.resolve()
        return
    with scratch() as folder:
        if shutil.disk_usage(folder).free < (needed := messages * _BYTES_PER_MESSAGE):
            raise SystemExit(
                f"{messages:,} messages need {needed / 1e9:.0f} GB in {folder.parent}."
            )
        run(sys.executable, CHECKS / "big_home.py", folder / "home", messages)
        yield folder / "home"


@contextmanager
def busy_home(given: Path | None) -> Iterator[Path]:
    """Long prompts, large outputs, scheduled runs and skills: the given home, or a new one."""
    with scratch() as folder:
        if not given:
            run(sys.executable, CHECKS / "heavy_home.py", folder / "home")
        yield given.resolve() if given else folder / "home"


@contextmanager
def peer_python(given: str | None) -> Iterator[str]:
    if given:
        yield given
        return
    with scratch() as folder:
        venv.create(folder, with_pip=True)
        python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        run(python, "-m", "pip", "install", "hermes-agent==0.19.0", f"{PEER}==0.7.0")
        yield str(python)


def latencies(home: Path, *flags: str, python: str = sys.executable) -> dict[str, float]:
    """The median milliseconds for each kind of query, from Hermes's registry to the result."""
    rows = json.loads(run(python, CHECKS / "latency.py", home, "--json", *flags))
    return {kind: row["ms"] for kind, row in rows.items()}


def medians(rounds: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {kind: median(each[kind] for each in rounds) for kind in rounds[0]}


def conversations(name: str) -> list[Any]:
    with gzip.open(SHARED / "data" / f"{name}.json.gz") as file:
        return list(json.load(file))


def write_conversation(home: Path, conversation: Any) -> dict[str, Place]:
    """Store it through Hermes. Returns where each labelled message is."""
    from hermes_state import SessionDB

    database = SessionDB(db_path=home / "state.db")
    places: dict[str, Place] = {}
    for number, messages in enumerate(conversation["sessions"]):
        session = f"s{number}"
        rows = [
            {"role": m["role"], "content": m["text"], "timestamp": round(m["at"] + n / 1000, 3)}
            for n, m in enumerate(messages)
        ]
        database.create_session(session, "cli")
        database.replace_messages(session, rows)
        places |= {m["id"]: (session, r["timestamp"]) for m, r in zip(messages, rows, strict=True)}
    database.close()
    return places


def wait_for_index(recall: Recall) -> None:
    while (index := recall.status()["index"])["state"] == "building":
        time.sleep(0.05)
    if index["state"] != "ready":
        raise SystemExit(index["reason"])
