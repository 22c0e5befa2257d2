"""The plugin's routes. Hermes loads this file by path, outside the plugin's package."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

# A copy of our own, as the one with the hooks may be in another process, or not loaded yet.
_spec = spec_from_file_location(f"{__name__}_package", Path(__file__).parents[1] / "__init__.py")
assert _spec is not None
assert _spec.loader is not None
sys.modules[_spec.name] = _package = module_from_spec(_spec)
_spec.loader.exec_module(_package)

router = import_module(f"{_spec.name}.api").router
