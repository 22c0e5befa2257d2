"""The time and memory that `snow-search import` takes for a large export, and for a large log."""

import json
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from pydoc_data.topics import topics
from random import Random
from typing import NamedTuple
from uuid import UUID

from demo.sample_export import conversation
from snow_search.importers import IMPORTS_FOLDER

from .snow_homes import scratch

_BEGAN = 1_700_000_000
_PROSE = "".join(f"{text} 这一段讲的是{name}。" for name, text in topics.items())
_COMMAND = "import sys; from snow_search.cli import main; sys.exit(main())"


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    added: int


def passage(random: Random, longest: int) -> str:
    start = random.randrange(len(_PROSE) - longest)
    return _PROSE[start : start + random.randrange(20, longest)]


def chatgpt_export(random: Random) -> Iterator[str]:
    """Conversations of 2 to 80 messages, and one in 2,000 of 4,000."""
    for number in count():
        turns = [
            (role, "all", passage(random, longest))
            for _ in range(random.randint(1, 40) if number % 2_000 else 2_000)
            for role, longest in (("user", 600), ("assistant", 4_000))
        ]
        name = str(UUID(int=random.getrandbits(128)))
        chat = conversation(name, passage(random, 60), _BEGAN + 600 * number, turns)
        yield ("," if number else "[") + json.dumps(chat)


def claude_code_log(random: Random) -> Iterator[str]:
    """One session, which is mostly tool calls and their results."""
    for number in count():
        result, call = passage(random, 10_000), f"toolu_{number}"
        command = {"command": passage(random, 200)}
        for role, block in (
            ("assistant", {"type": "text", "text": passage(random, 400)}),
            ("assistant", {"type": "tool_use", "id": call, "name": "Bash", "input": command}),
            ("user", {"type": "tool_result", "tool_use_id": call, "content": result}),
        ):
            line = {
                "sessionId": "one",
                "type": role,
                "message": {"id": f"msg_{number}", "role": role, "content": [block]},
                "uuid": str(UUID(int=random.getrandbits(128))),
                "timestamp": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(_BEGAN + number)),
                "toolUseResult": result if role == "user" else None,
            }
            yield json.dumps(line, ensure_ascii=False) + "\n"


def write(path: Path, pieces: Iterator[str], end: str, size: int) -> None:
    with path.open("wb") as file:
        while file.tell() < size:
            file.write(next(pieces).encode())
        file.write(end.encode())


def run_import(path: Path, home: Path) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", _COMMAND, "import", path, "--json"],
        env=os.environ | {"HERMES_HOME": str(home)},
        stdout=subprocess.PIPE,
    ) as process:
        _, _, usage = os.wait4(process.pid, 0)
        seconds, report = time.perf_counter() - began, json.loads(process.communicate()[0])
    if not report["success"]:
        raise SystemExit(f"The import failed: {report}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(seconds, peak, sum(each["messages"] for each in report["added"]))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1_000, help="the size of each file")
    size = parser.parse_args().megabytes * 10**6
    print(f"| {size / 1e9:g} GB of | Messages | Time | Again | Peak memory | Target | Database |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, pieces, end in (
        ("ChatGPT export", chatgpt_export, "]"),
        ("Claude Code log", claude_code_log, ""),
    ):
        with scratch() as home:
            write(path := home / "history.json", pieces(Random(0)), end, size)
            first, again = run_import(path, home), run_import(path, home)
            stored = (home / IMPORTS_FOLDER / "state.db").stat().st_size
        if again.added:
            raise SystemExit(f"Importing again added {again.added:,} messages.")
        peak = max(first.peak_bytes, again.peak_bytes)
        print(
            f"| {name} | {first.added:,} | {first.seconds:.0f} s | {again.seconds:.0f} s"
            f" | {peak / 1e6:.0f} MB | 300 MB | {stored / 1e6:.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
