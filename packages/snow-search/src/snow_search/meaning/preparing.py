"""Download and convert models, in a child process. Only `snow-search setup` does this."""

import contextlib
import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hermes_search_core import StoreError, printable

from ..processes import spawn
from .libraries import private_folder
from .models import Model
from .prepared import folder_of

_POLL_SECONDS = 0.1


def describe(model: Model) -> Model:
    """With the files, licence and size that the hub gives for it. Raises StoreError."""
    if model.files or model.is_local:
        return model
    facts = _run("describe", model, lambda: None)
    return model._replace(files=tuple(facts.pop("files")), **facts)


def prepare(model: Model, on_progress: Callable[[float], object] = lambda _: None) -> None:
    """Whole or not at all. `on_progress` gets the megabytes downloaded. Raises StoreError."""
    downloads = downloads_of(folder_of(model))
    _run("prepare", describe(model), lambda: on_progress(_megabytes(downloads)))


def downloads_of(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.download")


def _run(task: str, model: Model, while_waiting: Callable[[], object]) -> dict[str, Any]:
    arguments = (str(private_folder()), "setup", task, model._asdict(), str(folder_of(model)))
    with spawn("meaning.child", *arguments, reads="stdout") as process:
        try:
            said = None
            while said is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    said, _ = process.communicate(timeout=_POLL_SECONDS)
                while_waiting()
        finally:
            process.kill()  # Ctrl-C does not reach it
    if process.returncode or not said:
        raise StoreError(
            f"{model.source} could not be prepared: the process ended with status "
            f"{process.returncode}, perhaps for want of memory."
        )
    answer: dict[str, Any] = json.loads(said)
    if "error" in answer:
        raise StoreError(f"{model.source} could not be prepared: {printable(answer['error'])}")
    return answer


def _megabytes(folder: Path) -> float:
    size = 0
    with contextlib.suppress(OSError):  # files come and go
        for file in folder.rglob("*"):
            size += file.stat().st_size
    return size / 1e6
