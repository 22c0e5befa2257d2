"""Released plugins rely on these names and signatures: they may grow, and never shrink."""

import inspect
import subprocess
import sys
from pathlib import Path

import hermes_search_core as core

PACKAGE = Path(__file__).resolve().parents[1]


def describe(name):
    value = getattr(core, name)
    if isinstance(value, type) and issubclass(value, Exception):
        return f"{name}: {value.code}"
    if not callable(value):
        return f"{name} = {value}"
    signature = inspect.signature(value)
    parameters = [
        p.replace(annotation=p.empty, default=p.default if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return name + str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def test_the_public_surface_is_as_released():
    released = (PACKAGE / "tests" / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert [describe(name) for name in sorted(core.__all__)] == released


def test_every_name_is_documented():
    readme = (PACKAGE / "README.md").read_text(encoding="utf-8")
    assert [name for name in core.__all__ if f"`{name}" not in readme] == []


def test_importing_core_loads_no_heavy_library():
    code = "import sys, hermes_search_core; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pydantic", "pydantic_core", "ruamel.yaml"} & set(loaded)
