"""Hermes's real gateway, in a process of its own, with a chat app that is only a pipe."""

import json
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Sender:
    user_id: str
    chat_id: str
    chat_type: str = "dm"
    thread_id: str | None = None
    platform: str = "telegram"


class Gateway:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def say(self, sender: Sender, text: str) -> str:
        """All that the bot sends in answer, background tasks included."""
        return self.say_at_once((sender, text))

    def say_at_once(self, *messages: tuple[Sender, str]) -> str:
        """Each further message arrives while the first one's turn is running."""
        sent = [{"sender": asdict(sender), "text": text} for sender, text in messages]
        return self._ask({"messages": sent})

    def run_job(self, name: str) -> str:
        """The report of the cron job with this name."""
        return self._ask({"job": name})

    def _ask(self, request: dict[str, Any]) -> str:
        assert self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return str(json.loads(self._process.stdout.readline()))


@contextmanager
def running_gateway(python: str, environment: Mapping[str, str], folder: Path) -> Iterator[Gateway]:
    with subprocess.Popen(
        [python, str(Path(__file__).with_name("run_gateway.py"))],
        env={**environment, "GATEWAY_ALLOW_ALL_USERS": "true"},
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield Gateway(process)
        finally:
            process.kill()
