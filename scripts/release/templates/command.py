"""The plugin's command, from its directory: `python DIRECTORY --help`."""

import sys

if __name__ == "__main__":
    # Python put this directory first, where our modules would hide others of the same names.
    del sys.path[0]

    from importlib import import_module
    from importlib.util import module_from_spec, spec_from_file_location
    from pathlib import Path

    spec = spec_from_file_location("bundled_plugin", Path(__file__).with_name("__init__.py"))
    assert spec is not None
    assert spec.loader is not None
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    sys.exit(import_module(f"{spec.name}.cli").main())
