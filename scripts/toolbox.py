"""Set up nox and uv in .work/, so that the scripts need nothing but Python."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / ".work"
OLDEST_PYTHON = (3, 11)


def run_nox(*arguments: str) -> int:
    environment = dict(os.environ)
    environment["PATH"] = os.pathsep.join([str(_install_tools()), os.environ.get("PATH", "")])
    environment["HERMES_HOME"] = str(WORK / "hermes-home")
    environment.setdefault("UV_CACHE_DIR", str(WORK / "cache" / "uv"))
    environment.setdefault("UV_PYTHON_INSTALL_DIR", str(WORK / "pythons"))
    environment.setdefault("npm_config_cache", str(WORK / "cache" / "npm"))
    command = [str(_programs() / "python"), "-m", "nox", *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=environment) as nox:
        while True:
            try:
                return nox.wait()
            except KeyboardInterrupt:
                continue  # nox got it too, and is stopping what it started


def _programs() -> Path:
    return WORK / "tools" / ("Scripts" if os.name == "nt" else "bin")


def _install_tools() -> Path:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Python 3.11 or later is needed; this is {sys.version.split()[0]}.")
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = project["dependency-groups"]["tools"]
    stamp, wanted = WORK / "tools" / "installed.txt", f"{sys.version} {ROOT} {tools}"
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print("Setting up tools in .work/ ...", flush=True)
        _step(
            [sys.executable, "-m", "venv", "--clear", str(WORK / "tools")],
            "No virtual environment could be made. On Debian or Ubuntu, install python3-venv.",
        )
        _step(
            [str(_programs() / "python"), "-m", "pip", "install", "--quiet", *tools],
            "nox and uv could not be installed. Is the package index reachable?",
        )
        stamp.write_text(wanted, encoding="utf-8")
    return _programs()


def _step(command: list[str], advice: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{advice}")
