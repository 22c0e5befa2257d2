"""Where other assistants keep their logs, and where an export is usually downloaded to."""

import os
from pathlib import Path
from typing import NamedTuple


class _Assistant(NamedTuple):
    variable: str
    folder: str
    logs: tuple[str, ...]

    @property
    def home(self) -> Path:
        return Path(os.environ.get(self.variable) or Path.home() / self.folder).expanduser()


_ASSISTANTS = (
    _Assistant("CLAUDE_CONFIG_DIR", ".claude", ("projects",)),
    _Assistant("CODEX_HOME", ".codex", ("sessions", "archived_sessions", "session_index.jsonl")),
)


def log_paths(path: Path) -> list[Path]:
    """The path itself, unless it is an assistant's own folder, which has plugins and more too."""
    for assistant in _ASSISTANTS:
        if path.name == assistant.folder or path.resolve() == assistant.home.resolve():
            return [path / name for name in assistant.logs if (path / name).exists()] or [path]
    return [path]


def usual_places() -> list[Path]:
    """Those that exist. An export's archive has no telling name, so each download is one."""
    downloads = Path.home() / "Downloads"
    files = [*downloads.glob("*.zip"), *downloads.glob("conversations*.json")]
    # Safari unpacks what it downloads.
    unpacked = {path.parent for path in downloads.glob("*/conversations*.json")}
    homes = (assistant.home for assistant in _ASSISTANTS)
    return [*filter(os.path.isdir, homes), *sorted({*files, *unpacked})]
