"""Start one of our modules in a Python process of its own."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Literal

# The plugin may be a folder that is not on the path, so the child loads it by its location.
_PROGRAM = """
import importlib, json, os, sys, types
folders, module, arguments, sys.path[:] = json.loads(sys.argv[1])
os.umask(0o077)
package = sys.modules["snow_search_child"] = types.ModuleType("snow_search_child")
package.__path__ = folders
sys.exit(importlib.import_module("." + module, package.__name__).main(*arguments))
"""


def spawn(
    module: str, *arguments: object, reads: Literal["stdout", "stderr"]
) -> "subprocess.Popen[bytes]":
    """Run the module's `main` with JSON values. It has a pipe to write to, and one to read."""
    paths = [str(Path(path).absolute()) for path in sys.path if path]
    package = Path(__file__).absolute().parent
    folders = [str(Path(path).absolute()) for path in sys.modules[__package__].__path__]
    setting = json.dumps([folders, module, arguments, paths])
    flags = ["-P", "-Xutf8", *["-B"] * sys.dont_write_bytecode]
    return subprocess.Popen(
        [sys.executable, *flags, "-c", _PROGRAM, setting],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE if reads == "stdout" else subprocess.DEVNULL,
        stderr=subprocess.PIPE if reads == "stderr" else subprocess.DEVNULL,
        cwd=package.anchor,  # on Windows, a process keeps its folder from being deleted
        # No console window on Windows, and no Ctrl-C meant for a turn elsewhere.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        start_new_session=True,
    )
