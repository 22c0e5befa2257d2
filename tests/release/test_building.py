"""What the bundle builder and the reference generator write."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from release.bundle import build_bundle, redirect_core
from release.manifest import read_field
from release.packages import CORE, ROOT, Package, ReleaseError, plugins
from release.readmes import make_links_absolute
from release.reference import stale_files

from .helpers import edit

SNOW = Package("snow-search")


def manifest(bundle):
    reader = YAML(typ="safe", pure=True)
    reader.version = (1, 1)  # Hermes's dialect
    return reader.load(bundle / "plugin.yaml")


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in found}


def test_a_manifest_declares_what_the_plugin_registers(bundles):
    snow, sources, grok = map(
        manifest, (bundles[name] for name in ("snow-search", "search-sources", "grok-x-search"))
    )
    assert snow["provides_tools"] == ["snow_search"]
    assert snow["provides_middleware"] == ["llm_request"]
    assert {"post_tool_call", "transform_llm_output"} <= set(sources["provides_hooks"])
    assert grok["requires_env"] == [{"name": "GROK_X_SEARCH_API_KEY", "secret": True}]
    assert snow["config_schema"]["index"]["choices"] == ["auto", "off"]
    assert snow["config_schema"]["owners"]["type"] == "array"


@pytest.mark.parametrize("name", plugins())
def test_a_manifest_has_the_version_dependencies_and_settings(bundles, name):
    plugin, written = Package(name), manifest(bundles[name])
    assert written["version"] == import_module(plugin.module).__version__
    wanted = {*plugin.project["dependencies"], *plugin.core.project["dependencies"]}
    if "hermes-search-core[words]" in " ".join(wanted):
        wanted |= set(plugin.core.project["optional-dependencies"]["words"])
    assert set(written["python_dependencies"]) == {
        line for line in wanted if not line.startswith("hermes-search-core")
    }
    model = import_module(f"{plugin.module}.settings").Settings
    form = written.pop("config_schema")
    assert list(form) == list(model.model_fields)
    defaults = {key: field["default"] for key, field in form.items() if "default" in field}
    assert model(**defaults) == model()
    assert {key: read_field(bundles[name], key) for key in written} == written


@pytest.mark.parametrize(
    ("name", "source"),
    [("search-sources", ROOT), ("snow-search", SNOW.source)],
    ids=["sources", "snow"],
)
def test_a_bundle_with_panes_has_its_desktop_half_and_routes(bundles, name, source):
    built = (bundles[name] / "desktop" / "plugin.js").read_bytes()
    assert built == (source / "desktop" / "plugin.js").read_bytes()
    dashboard = bundles[name] / "dashboard"
    declared = json.loads((dashboard / "manifest.json").read_bytes())
    assert (dashboard / declared["api"]).is_file()
    assert (dashboard / declared["entry"]).is_file()
    assert not (bundles["grok-x-search"] / "dashboard").exists()


def test_a_build_is_repeatable_and_replaces_only_a_bundle(bundles, tmp_path):
    first = build_bundle(SNOW, tmp_path)
    (first / "left_over.py").touch()
    assert files(build_bundle(SNOW, tmp_path)) == files(bundles["snow-search"])

    (first / "plugin.yaml").write_text("name: snow-search\n", encoding="utf-8")
    with pytest.raises(ReleaseError, match="not a bundle"):
        build_bundle(SNOW, tmp_path)
    assert (first / "plugin.yaml").read_text(encoding="utf-8") == "name: snow-search\n"


def test_imports_of_core_are_redirected_at_any_depth_and_text_is_not():
    code = (
        '"""from hermes_search_core import x"""\n'
        "def f():\n"
        "    from hermes_search_core import (\n"
        "        a,\n"
        "    )\n"
    )
    assert redirect_core(code, Path("index/parts/a.py"), SNOW) == code.replace(
        "    from hermes_search_core", "    from ..._core"
    )


@pytest.mark.parametrize(
    "line",
    [
        "import hermes_search_core",
        "import os, hermes_search_core as core",
        "from hermes_search_core._urls import parse_url",
        "from snow_search.names import NOTE",
        "import snow_search.names",
    ],
)
def test_an_import_that_a_bundle_cannot_serve_fails_the_build(line):
    with pytest.raises(ReleaseError, match=r"snow_search/a\.py:2 would fail in a bundle"):
        redirect_core(f"\n{line}\n", Path("a.py"), SNOW)


def test_a_changed_model_makes_its_references_stale(sources):
    grok = Package("grok-x-search", sources)
    edit(grok.source / "settings.py", "default=1, ge=0, le=5", "default=2, ge=0, le=7")
    with (grok.source / "arguments.py").open("a", encoding="utf-8") as file:
        file.write("\n_old = schema\nschema = lambda: _old() | {'description': 'New words.'}\n")
    stale = stale_files(sources)
    assert json.loads(stale[grok.source / "tool_schema.json"])["description"] == "New words."
    page = stale[sources / "docs" / "reference.md"]
    assert "| `retries` | a whole number from 0 to 7 | `2` | Further attempts" in page
    assert "> New words." in page


@pytest.mark.parametrize("name", [CORE, *plugins()])
def test_no_link_on_a_package_index_is_relative(name, sources, monkeypatch):
    from hatchling.builders.wheel import WheelBuilder  # the `installs` session has no hatchling

    monkeypatch.chdir(Package(name, sources).folder)

    def links():
        shown = WheelBuilder(".").metadata.core.readme
        return re.findall(r"\]\((?!#)([^()\s]+)\)", shown)

    assert all(link.startswith("https://") for link in links())
    address = "https://forge.example/blob/v1"
    make_links_absolute(address, sources)
    assert all(link.startswith("https://") for link in links())
    pages = [re.split("[#?]", link)[0] for link in links() if link.startswith(address)]
    assert pages
    assert all((ROOT / page.removeprefix(f"{address}/")).is_file() for page in pages)
