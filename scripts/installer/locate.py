"""Find the `hermes` command, and the interpreter behind it."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from release.packages import ReleaseError

from .environment import Environment

_MOST_WRAPPERS = 5


def find_hermes(given: str | None) -> tuple[list[str], Environment | None]:
    """How to run Hermes, and its environment. A managed or remote Hermes shows none."""
    if given:
        found = shutil.which(str(Path(given).expanduser()))
        if found is None:
            raise ReleaseError(f"{given} is not a program. Name Hermes's command or its Python.")
    else:
        found = next(filter(None, map(_command_in, _usual_folders())), sys.executable)
    program = Path(found).absolute()
    environment = next(filter(_has_hermes, map(Environment.probe, interpreters(program))), None)
    if not _is_python(program):
        return [str(program)], environment
    if environment is not None:
        return [str(program), "-m", "hermes_cli.main"], environment
    if given:
        raise ReleaseError(f"{given} does not have Hermes.")
    raise ReleaseError("Hermes was not found. Name its command or its Python with --hermes.")


def interpreters(program: Path, depth: int = 0) -> Iterator[Path]:
    """The interpreters that `program` may start, through links and shell wrappers."""
    if _is_python(program):
        yield program  # not resolved: the link is what selects a virtual environment
        return
    if depth > _MOST_WRAPPERS or not program.is_file():
        return
    program = program.resolve()
    content = program.read_bytes()
    if program.suffix.lower() == ".exe":
        embedded = re.findall(rb'([A-Za-z]:\\[^\0\r\n"]*?\\python\.exe)', content)
        yield from (Path(path.decode("utf-8", "replace")) for path in embedded[-1:])
        yield program.with_name("python.exe")
        return
    for word in _started_programs(content.decode("utf-8", "replace")):
        path = Path(os.path.expandvars(word)).expanduser()
        if path.is_absolute():
            yield from interpreters(path, depth + 1)
        elif _is_python(path) and (found := shutil.which(word)):
            yield Path(found)


def _started_programs(script: str) -> Iterator[str]:
    """What a script's first line names, and what it hands over to."""
    if first := re.match(r"#!\s*(?:\S*/env\s+)?(.+?)(?:\s+-\w+)*\s*$", script.partition("\n")[0]):
        yield from [first[1]] if _is_python(Path(first[1])) else []
    word = r"""("[^"\n]+"|'[^'\n]+'|\S+)"""
    for quoted in re.findall(rf"^\s*(?:'''exec'|exec)\s+{word}", script, re.MULTILINE):
        try:
            yield from shlex.split(quoted)
        except ValueError:
            continue
    yield from re.findall(r'^@?"([^"\n]+)".*%\*', script, re.MULTILINE)


def _usual_folders() -> Iterator[str | Path]:
    yield os.environ.get("PATH", "")
    yield Path.home() / ".local" / "bin"
    local = os.environ.get("LOCALAPPDATA")
    homes = [
        os.environ.get("HERMES_HOME"),
        local and Path(local, "hermes"),
        Path.home() / ".hermes",
    ]
    for home in filter(None, homes):
        yield Path(home, "bin")
        for folder in (".hermes/bin", "venv/bin", "venv/Scripts"):
            yield Path(home, "hermes-agent", folder)


def _command_in(folders: str | Path) -> str | None:
    return shutil.which("hermes", path=folders)


def _is_python(program: Path) -> bool:
    return re.fullmatch(r"python[\d.]*t?(\.exe)?", program.name.lower()) is not None


def _has_hermes(environment: Environment | None) -> bool:
    return environment is not None and environment.has_hermes
