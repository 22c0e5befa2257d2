import json

from hermes_search_core import DashboardTab, dashboard_files


def files(tab=None):
    return dashboard_files("notes", version="1.0", label="Notes", description="d", tab=tab)


def test_a_plugin_with_routes_alone_hides_its_tab():
    manifest = json.loads(files()["manifest.json"])
    assert (manifest["name"], manifest["tab"]) == ("notes", {"hidden": True})
    assert manifest["entry"] in files()


def test_a_tab_has_its_path_icon_and_script():
    written = files(DashboardTab("/notes", "Clock", "register()"))
    manifest = json.loads(written["manifest.json"])
    assert (manifest["tab"], manifest["icon"]) == ({"path": "/notes"}, "Clock")
    assert written[manifest["entry"]] == "register()"
