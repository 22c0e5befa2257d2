"""Hermes's side of the searching process. One serves all homes, and ends when Hermes does."""

import atexit
import contextlib
import marshal
import select
import subprocess
import sys
import threading
from typing import IO, Any

from ... import background, deadline
from ...processes import spawn
from .errors import DamagedIndexError, IndexUnavailableError

CommitName = tuple[str, tuple[int, int]]
"""An index's folder, and the size and time of its meta.json."""

_LEAST_PATIENCE_SECONDS, _DAY = 2.0, 86_400


def _is_readable(pipe: IO[bytes], seconds: float) -> bool:
    poll = select.poll()  # `select.select` fails in a process with over a thousand open files
    poll.register(pipe, select.POLLIN)
    return bool(poll.poll(seconds * 1000))


class _Searcher:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, commit: CommitName, method: str, *arguments: Any) -> Any:
        """Call a method of `searcher.Commit`. Raises IndexUnavailableError."""
        request = marshal.dumps((commit, method, arguments))
        with self._lock:
            try:
                fault, answer = self._exchange(request)
            except BaseException as error:
                self.end()  # also after Ctrl-C, or the next request would get this one's answer
                if isinstance(error, OSError | EOFError | ValueError):
                    raise IndexUnavailableError("its process ended or hung") from error
                raise
        if fault:
            raise (DamagedIndexError if fault == "damaged" else IndexUnavailableError)(answer)
        return answer

    def close(self, commit: CommitName) -> None:
        if self._process:
            with contextlib.suppress(IndexUnavailableError):
                self.ask(commit, "close")

    def _exchange(self, request: bytes) -> Any:
        if self._process is None or self._process.poll() is not None:
            self.end()
            self._process = spawn("chats.index.searcher", background.IDLE_SECONDS, reads="stdout")
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        requests.write(len(request).to_bytes(4) + request)
        requests.flush()
        seconds = min(max(deadline.seconds_left(), _LEAST_PATIENCE_SECONDS), _DAY)
        if sys.platform != "win32" and not _is_readable(answers, seconds):
            raise TimeoutError
        return marshal.loads(answers.read(int.from_bytes(answers.read(4))))

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()


SEARCHER = _Searcher()
atexit.register(SEARCHER.end)
