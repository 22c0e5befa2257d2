"""A running `hermes serve` or `hermes dashboard`, and a client that speaks as Desktop does."""

import itertools
import json
import re
import secrets
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from websockets.sync.client import connect
from websockets.sync.connection import Connection

_TIMEOUT_SECONDS = 180
_STOP_SECONDS = 10


class Desktop:
    """One Desktop conversation over the backend's WebSocket."""

    def __init__(self, socket: Connection) -> None:
        self._socket = socket
        self._ids = itertools.count(1)
        self._unread: list[dict[str, Any]] = []
        created = self.request("session.create", source="desktop")
        self.session_id: str = created["session_id"]
        self.stored_session_id: str = created["stored_session_id"]
        """The id that hooks and state.db use."""

    def ask(self, text: str) -> str:
        """Play one turn, and return the reply as Desktop would show it."""
        self.request("prompt.submit", session_id=self.session_id, text=text)
        return self.next_reply()

    def next_reply(self) -> str:
        """Wait for a reply, such as the second one that a delegation brings."""
        frame = self._wait(lambda f: f.get("params", {}).get("type") == "message.complete")
        return str(frame["params"]["payload"]["text"])

    def request(self, method: str, **params: object) -> Any:
        number = next(self._ids)
        call = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
        self._socket.send(json.dumps(call))
        frame = self._wait(lambda f: f.get("id") == number)
        if "error" in frame:
            raise RuntimeError(f"{method} failed: {frame['error']}")
        return frame["result"]

    def _wait(self, wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while (frame := next(filter(wanted, self._unread), None)) is None:
            text = self._socket.recv(timeout=max(0, deadline - time.monotonic()), decode=True)
            self._unread += [json.loads(line) for line in str(text).split("\n") if line]
        self._unread.remove(frame)
        return frame


class Backend:
    def __init__(self, port: int, token: str) -> None:
        self.address = f"http://127.0.0.1:{port}"
        self._socket_url = f"ws://127.0.0.1:{port}/api/ws?token={token}"
        self.http = httpx.Client(
            base_url=self.address,
            headers={"X-Hermes-Session-Token": token},
            timeout=_TIMEOUT_SECONDS,
            trust_env=False,
        )

    @contextmanager
    def desktop(self) -> Iterator[Desktop]:
        with connect(
            self._socket_url, proxy=None, max_size=None, open_timeout=_TIMEOUT_SECONDS
        ) as socket:
            yield Desktop(socket)


@contextmanager
def running_backend(
    python: str, environment: Mapping[str, str], folder: Path, command: Sequence[str] = ("serve",)
) -> Iterator[Backend]:
    token, log = secrets.token_hex(16), folder / f"{command[0]}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [python, "-m", "hermes_cli.main", *command, "--host", "127.0.0.1", "--port", "0"],
            env={**environment, "HERMES_DASHBOARD_SESSION_TOKEN": token},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        backend = Backend(_announced_port(process, log), token)
        with backend.http:
            yield backend
    finally:
        process.terminate()
        try:
            process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _announced_port(process: subprocess.Popen[bytes], log: Path) -> int:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while True:
        output = log.read_text(encoding="utf-8", errors="replace")
        if ready := re.search(r"HERMES_(?:BACKEND|DASHBOARD)_READY port=(\d+)\s", output):
            return int(ready[1])
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"hermes {log.stem} did not start:\n{output}")
        time.sleep(0.1)
