"""Read a Hermes home from a process that is not Hermes, such as a plugin's own command."""

import io
import logging
import os
import re
import sys
import warnings
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from ._files import decode_text

log = logging.getLogger("hermes_search_core")


def home() -> Path:
    """The home that the `hermes` command would use here."""
    if chosen := os.environ.get("HERMES_HOME", "").strip():
        return Path(os.path.expanduser(os.path.expandvars(chosen)))  # noqa: PTH111 - never raises
    name = "hermes" + os.environ.get("HERMES_DATA_DIR_SUFFIX", "")
    if sys.platform == "win32":
        root = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local") / name
    else:
        root = Path.home() / f".{name}"
    profile = _read(root / "active_profile").strip()
    folder = root / "profiles" / profile
    return folder if is_profile_name(profile) and folder.is_dir() else root


def is_profile_name(name: str) -> bool:
    return re.fullmatch(r"[\w-]{1,64}", name) is not None


def config(home: Path) -> Mapping[str, Any]:
    return _parse_config(home, _read(home / "config.yaml"))


def variable(home: Path, name: str) -> str | None:
    """The home's `.env` comes before the environment, as it does in Hermes."""
    from dotenv import dotenv_values

    assigned = dotenv_values(stream=io.StringIO(_read(home / ".env")), interpolate=False)
    return assigned.get(name, os.environ.get(name))


@lru_cache(maxsize=16)
def _parse_config(home: Path, text: str) -> Mapping[str, Any]:
    if not text:
        return {}
    from ruamel.yaml import YAML
    from ruamel.yaml.constructor import SafeConstructor
    from ruamel.yaml.error import YAMLError, YAMLWarning

    class LastKeyWins(SafeConstructor):
        """As in Hermes 0.19.0, so that a block pasted at the end of the file counts."""

        def check_mapping_key(self, *_: Any, **__: Any) -> bool:
            return True

    reader = YAML(typ="safe", pure=True)
    reader.version = (1, 1)  # Hermes's dialect, in which a bare off is false
    reader.Constructor = LastKeyWins
    try:
        with warnings.catch_warnings(action="ignore", category=YAMLWarning):
            parsed = reader.load(text)
    except (YAMLError, ValueError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", None)
        place = "" if line is None else f" at line {line + 1}"
        log.warning("%s is not valid YAML%s; using the defaults.", home / "config.yaml", place)
        return {}
    return _expand(parsed, home) if isinstance(parsed, dict) else {}


def _expand(value: Any, home: Path) -> Any:
    if isinstance(value, str):
        return re.sub(r"\$\{(\w+)\}", lambda found: variable(home, found[1]) or found[0], value)
    if isinstance(value, dict):
        return {name: _expand(item, home) for name, item in value.items()}
    return [_expand(item, home) for item in value] if isinstance(value, list) else value


def _read(path: Path) -> str:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        log.warning("%s cannot be read: %s", path, error.strerror)
        return ""
    return _decoded(data)


@lru_cache(maxsize=16)  # the config is read on every call
def _decoded(data: bytes) -> str:
    return decode_text(data)[0]
