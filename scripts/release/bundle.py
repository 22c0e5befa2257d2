"""Build plugin directories: `python -m release.bundle FOLDER [PLUGIN...]`.

A bundle is the plugin's package with core inside it, so it needs neither on sys.path.
"""

import argparse
import ast
import json
import shutil
import sys
from pathlib import Path

from .manifest import is_bundle, manifest_text
from .packages import Package, ReleaseError, plugins, run

PRIVATE_CORE = "_core"
DESKTOP_PLUGIN = "search-sources"

_NAMESAKES = "_namesakes"
_TEMPLATES = Path(__file__).with_name("templates")
_LITTER = shutil.ignore_patterns("__pycache__", "*.pyc", ".*", "py.typed")
# Run by a Python that has core's dependencies, which the installer's own need not.
_PRINT_BRIDGE = """
import importlib, json, sys
sys.path[:0] = sys.argv[2:]
print(json.dumps(importlib.import_module(sys.argv[1] + ".bridge").files()))
"""


def build_bundle(plugin: Package, parent: Path, python: str = sys.executable) -> Path:
    """Write `parent/<id>`, in place of an earlier build. `python` needs core's dependencies."""
    manifest = manifest_text(plugin, plugin.describe(python))
    folder = parent / plugin.name
    if is_bundle(folder):
        shutil.rmtree(folder)
    elif folder.exists():
        raise ReleaseError(f"{folder} is in the way, and is not a bundle.")
    folder.mkdir(parents=True)
    _write(folder / "plugin.yaml", manifest)
    shutil.copytree(plugin.source, folder, ignore=_LITTER, dirs_exist_ok=True)
    for file in folder.rglob("*.py"):
        code = file.read_text(encoding="utf-8")
        _write(file, redirect_core(code, file.relative_to(folder), plugin))
    _set_aside_namesakes(folder)
    shutil.copytree(plugin.core.source, folder / PRIVATE_CORE, ignore=_LITTER)
    for file in (*plugin.folder.glob("*.md"), plugin.folder / "LICENSE"):
        shutil.copyfile(file, folder / file.name)
    shutil.copyfile(_TEMPLATES / "command.py", folder / "__main__.py")
    if (plugin.source / "bridge.py").is_file():
        _add_dashboard(plugin, folder / "dashboard", python)
    if plugin.name == DESKTOP_PLUGIN:
        (folder / "desktop").mkdir(exist_ok=True)
        shutil.copyfile(plugin.root / "desktop" / "plugin.js", folder / "desktop" / "plugin.js")
    return folder


def redirect_core(code: str, file: Path, plugin: Package) -> str:
    """Point a module's imports of core at the private copy. Line numbers stay as they are."""
    core = plugin.core.module
    private = "." * len(file.parts) + PRIVATE_CORE
    lines = code.split("\n")
    for node in ast.walk(ast.parse(code, str(file))):
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module or ""]
        elif isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        else:
            continue
        line = lines[node.lineno - 1]
        if names == [core] and f"from {core} import" in line:
            lines[node.lineno - 1] = line.replace(f"from {core} import", f"from {private} import")
        elif any(name.partition(".")[0] in (core, plugin.module) for name in names):
            raise ReleaseError(
                f"{plugin.module}/{file.as_posix()}:{node.lineno} would fail in a bundle. Import "
                f"the plugin's modules relatively, and core as `from {core} import ...`."
            )
    return "\n".join(lines)


def _set_aside_namesakes(folder: Path) -> None:
    """`python FOLDER` would take a module such as our `types` for the standard library's.

    Such modules go into a second folder of the package, so imports of them stay as they are.
    """
    namesakes = [path for path in folder.iterdir() if path.stem in sys.stdlib_module_names]
    if not namesakes:
        return
    (folder / _NAMESAKES).mkdir()
    for path in namesakes:
        path.rename(folder / _NAMESAKES / path.name)
    start = folder / "__init__.py"
    code = start.read_text(encoding="utf-8")
    lines, last = code.split("\n"), (ast.parse(code).body[0].end_lineno or 1) - 1
    lines[last] += f'; __path__.append(__path__[0] + "/{_NAMESAKES}")'  # line numbers stay
    _write(start, "\n".join(lines))


def _add_dashboard(plugin: Package, folder: Path, python: str) -> None:
    """The plugin's routes, and any tab, as its `bridge.files()` describes them."""
    paths = [str(plugin.source.parent), str(plugin.core.source.parent)]
    files = json.loads(run([python, "-I", "-B", "-c", _PRINT_BRIDGE, plugin.module, *paths]))
    folder.mkdir(exist_ok=True)
    shutil.copyfile(_TEMPLATES / "plugin_api.py", folder / "plugin_api.py")
    for name, text in files.items():
        _write(folder / name, text)


def _write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    known = plugins()
    parser = argparse.ArgumentParser(description="Build a Hermes plugin directory for each plugin.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("plugins", nargs="*", metavar="PLUGIN", help=", ".join(known))
    options = parser.parse_args()
    if unknown := set(options.plugins) - set(known):
        parser.error(f"there is no plugin {min(unknown)}; choose from {', '.join(known)}")
    try:
        for name in options.plugins or known:
            print(f"Built {build_bundle(known[name], options.folder)}")
    except ReleaseError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
