"""`scripts/install`, run as a user runs it, by a Python with only its standard library."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from demo.harness import PLUGINS, Home
from installer.environment import Environment, Pip
from installer.hermes import Hermes
from release.manifest import is_bundle
from release.packages import CORE, ROOT, ReleaseError, run

from .helpers import assert_plugins_work, edit, installed, uv_pip

pytestmark = pytest.mark.installs
posix = pytest.mark.skipif(os.name == "nt", reason="the wrapper is a shell script")


@pytest.fixture
def home(tmp_path, services, fresh_hermes):
    return Home(tmp_path / "a user's 家", services, plugins=[], python=fresh_hermes)


def install(home, *arguments, status=0, hermes=None, models=False, **environment):
    """What the script printed. Package managers keep this machine's settings and caches."""
    chosen = [] if "PATH" in environment else ["--hermes", str(hermes or home.python)]
    chosen += [] if models else ["--no-models"]
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-S", str(ROOT / "scripts" / "install"), *chosen, *arguments],
        env=os.environ | {"HERMES_HOME": str(home.path)} | ascii_locale | environment,
        cwd=home.folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def enabled(home):
    listed = json.loads(home.hermes("plugins", "list", "--json").stdout)
    return {plugin["name"] for plugin in listed if plugin["status"] == "enabled"}


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "logs" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def write_earlier(home, folder, name, tool):
    home.write(f"plugins/{folder}/plugin.yaml", f"name: {name}\nprovides_tools:\n  - {tool}\n")
    home.write(f"plugins/{folder}/__init__.py", "def register(ctx):\n    pass\n")
    return home.path / "plugins" / folder


def write_program(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    file.chmod(0o755)
    return file


def test_install_use_and_uninstall(home, services):
    before = installed(home.python)
    home.write(".env", "")
    said = install(home)
    for left in ("GROK_X_SEARCH_API_KEY", "owners", "another machine", "Capabilities", "Restart"):
        assert left in said.partition("Done. Left for you:")[2]
    assert before.items() <= installed(home.python).items()
    assert (home.path / "plugins/search-sources/dashboard/manifest.json").is_file()
    assert (home.path / "desktop-plugins/search-sources/plugin.js").is_file()
    home.write(".env", "GROK_X_SEARCH_API_KEY=scripted-gateway-key\n")
    assert_plugins_work(home, services, PLUGINS, under=Path(home.python).parents[1])
    suggested = shlex.split(said.splitlines()[-1].removeprefix("Try this: hermes "))
    assert "quinces" in home.hermes(*suggested).stdout

    install(home, "--uninstall", "grok-x-search")
    assert {CORE, "snow-search"} <= installed(home.python).keys()
    records = snapshot(home.path / "plugin-data")
    for plugin in ("search-sources", "snow-search"):
        records.pop(Path(plugin, "setup.json"))
    said = install(home, "--uninstall")
    assert "grok-x-search was not installed" in said
    assert not installed(home.python).keys() & {CORE, *PLUGINS}
    assert before.items() <= installed(home.python).items()
    assert not list(home.path.glob("*plugins/*"))
    assert records
    assert records.items() <= snapshot(home.path / "plugin-data").items()
    assert services.url in home.hermes("config", "get", "grok_x_search.base_url").stdout
    assert "scripted-gateway-key" in (home.path / ".env").read_text(encoding="utf-8")


def test_bundles_replace_packages_and_can_be_upgraded_and_removed(home, services):
    install(home, "search-sources")
    assert not re.search("GROK_X_SEARCH_API_KEY|profiles", install(home, "--method", "bundle"))
    assert not installed(home.python).keys() & {CORE, *PLUGINS}

    stale = home.path / "plugins/snow-search/of_an_older_version.py"
    stale.touch()
    install(home, "snow-search")
    assert not stale.exists()
    assert_plugins_work(home, services, PLUGINS, under=home.path / "plugins")

    install(home, "--uninstall")
    assert not list(home.path.glob("*plugins/*"))
    assert list(home.path.glob("plugin-data/search-sources/*"))


def test_a_dry_run_changes_nothing(home):
    write_earlier(home, "search-sources", "search-sources", "none")
    enabled(home)  # Hermes fills a new home at its first start
    files, packages = snapshot(home.path), installed(home.python)
    said = install(home, "--dry-run", "--switch")
    for step in ("Install the packages", "Move ", "Enable snow-search", "Set up search-sources"):
        assert f"- {step}" in said
    assert not re.search("Done|Try this|grok-x-search needs", said)
    assert (snapshot(home.path), installed(home.python)) == (files, packages)
    home.write(".env", "GROK_X_SEARCH_API_KEY=\n")
    assert "needs GROK_X_SEARCH_API_KEY" in install(home, "--dry-run", "grok-x-search")


def test_earlier_plugins_are_left_alone_until_the_user_switches(home):
    same_id = write_earlier(home, "sources-main", "search-sources", "none")
    same_tool = write_earlier(home, "x", "x-through-grok", "grok_x_search")
    snow = write_earlier(home, "hermes-snow-search", "hermes-snow-search", "other")
    earlier = {"search-sources", "x-through-grok", "hermes-snow-search"}
    home.configure({"plugins": {"enabled": sorted(earlier)}})
    files = {folder: snapshot(folder) for folder in (same_id, same_tool, snow)}

    assert install(home, status=1).count("with --switch") == 3
    assert enabled(home) == earlier
    assert not installed(home.python).keys() & set(PLUGINS)

    install(home, "--switch")
    assert enabled(home) == set(PLUGINS)
    assert not same_id.exists()
    [backup] = home.path.glob("plugins-backup/*")
    for folder, place in ((same_id, backup), (same_tool, same_tool), (snow, snow)):
        assert files[folder].items() <= snapshot(place).items()
    said = install(home, "--uninstall", "--dry-run")
    assert f"{backup.name} to " in said
    assert re.findall(r"plugins enable ([\w-]+)", said) == ["x-through-grok", "hermes-snow-search"]


def test_uninstall_leaves_an_earlier_plugin_alone(home):
    folder = write_earlier(home, "grok-x-search", "grok-x-search", "grok_x_search")
    home.configure({"plugins": {"enabled": ["grok-x-search"]}})
    assert "was not installed" in install(home, "--uninstall", "grok-x-search")
    assert (folder / "plugin.yaml").exists()
    assert enabled(home) == {"grok-x-search"}


def test_a_broken_plugin_can_still_be_uninstalled(home, bundles):
    bundle = shutil.copytree(bundles["search-sources"], home.path / "plugins" / "search-sources")
    (bundle / "cli" / "__init__.py").write_text(
        "raise RuntimeError('a planted fault')", encoding="utf-8"
    )
    assert "(RuntimeError: a planted fault). Delete" in install(home, "--uninstall", status=1)
    assert not bundle.exists()


def test_a_profile_gets_its_own_install(home):
    profile = home.path / "profiles" / "work"
    profile.mkdir(parents=True)
    install(home, "--profile", "work", "--method", "bundle", "grok-x-search")
    assert is_bundle(profile / "plugins" / "grok-x-search")
    assert "grok-x-search" in (profile / "config.yaml").read_text(encoding="utf-8")
    assert enabled(home) == set()


def test_a_profile_is_told_what_a_shared_backend_needs(home):
    (home.path / "profiles" / "work").mkdir(parents=True)
    command = "scripts/install search-sources --profile default"
    assert command in install(home, "--dry-run", "--profile", "work", "search-sources")
    assert command not in install(home, *command.split()[1:])
    assert command not in install(home, "--dry-run", "--profile", "work", "search-sources")


@posix
def test_hermes_is_found_behind_its_wrapper_with_neither_pip_nor_uv(home, services):
    script = f"#!{home.python}\nfrom hermes_cli.main import main\nmain()\n"
    inner = write_program(Path(home.python).with_name("hermes"), script)
    wrapper = f'#!/bin/sh\nunset PYTHONPATH\nexec "{inner}" "$@"\n'
    folder = write_program(home.folder / "bin" / "hermes", wrapper).parent
    if not Environment.probe(home.python).pip_wheel:
        pytest.skip("this Python has no ensurepip")
    install(home, "grok-x-search", PATH=str(folder))
    assert "pip" not in installed(home.python)
    assert_plugins_work(home, services, ["grok-x-search"], under=Path(home.python).parents[1])


def test_a_hermes_that_manages_its_environment_gets_bundles(home):
    # Hermes 0.19.0 has no such manager, so this shows our steps, and not its rebuild.
    site = run([home.python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"])
    write_program(Path(site.strip(), "pm", "environments.py"), "")
    before = installed(home.python)
    assert "manages its own" in install(home, "--method", "pip", status=1)
    install(home, "grok-x-search")
    assert installed(home.python) == before

    bundle = home.path / "plugins" / "grok-x-search"
    assert "Enable" not in install(home, "grok-x-search", "--dry-run")
    edit(bundle / "plugin.yaml", '"httpx', '"another')
    said = install(home, "grok-x-search")
    assert said.index("- Write") < said.index("have Hermes prepare its dependencies")
    assert is_bundle(bundle)
    assert enabled(home) == {"grok-x-search"}


@posix
def test_a_managed_hermess_python_is_the_one_in_its_record(home, monkeypatch):
    # The launcher hides its interpreter, as one that starts a managed Python does.
    launcher = f"""#!/bin/sh
    [ "$*" = "plugins install --help" ] && echo --yes-deps
    "{home.python}" -m hermes_cli.main "$@"
    """
    monkeypatch.setenv("HERMES_HOME", str(home.path))
    hermes = Hermes(str(write_program(home.folder / "launcher", launcher)), None)
    assert (hermes.is_managed, hermes.pip, hermes.python()) == (True, None, None)
    record = {"packages": {"venv": {"environment": str(Path(home.python).parents[1])}}}
    home.write("installs/0123/facts.json", json.dumps(record))
    assert hermes.python() == home.python


def test_a_requirement_against_one_of_hermess_pins_changes_nothing(fresh_hermes, tmp_path):
    before = installed(fresh_hermes)
    pip = Pip.find(Environment.probe(fresh_hermes), tmp_path)
    with pytest.raises(ReleaseError, match="tenacity"):
        pip.install([f"tenacity<{before['tenacity']}"])
    assert installed(fresh_hermes) == before


def test_the_config_is_copied_first_and_a_broken_one_is_left_alone(home):
    config = home.path / "config.yaml"
    home.write("config.yaml", "# Mine\nmodel:\n  default: a\n indented: wrongly\n")
    broken = config.read_bytes()
    assert "is not valid YAML, near line 4" in install(home, status=1)
    assert config.read_bytes() == broken

    sound = b"\xef\xbb\xbf# Mine\r\nmodel:\r\n  default: a\r\n"
    config.write_bytes(sound)
    install(home, "--method", "bundle", "grok-x-search")
    assert [copy.read_bytes() for copy in home.path.glob("config.yaml.2*.bak")] == [sound]


def test_mistakes_are_explained(home, tmp_path):
    assert "choose from grok-x-search" in install(home, "snow", status=2)
    assert "is not a program" in install(home, hermes=tmp_path / "missing", status=1)
    run([sys.executable, "-m", "venv", "--without-pip", str(tmp_path / "plain")])
    plain = shutil.which("python", path=tmp_path / "plain" / Path(home.python).parent.name)
    assert "does not have Hermes" in install(home, hermes=plain, status=1)


def test_a_failed_download_leaves_an_install_that_searches_by_words(home, services):
    uv_pip(home.python, "uninstall", "ctranslate2")  # a developer's environment may have it
    cache = home.folder / "cache"
    elsewhere = {"HF_ENDPOINT": f"{services.url}/no-hub", "SNOW_SEARCH_CACHE": str(cache)}
    said = install(home, "snow-search", "--method", "bundle", models=True, **elsewhere)
    assert said.index("MB to download") < said.index("could not be prepared")
    assert "hermes snow-search setup" in said.partition("Left for you:")[2]
    assert list(cache.glob("libraries/*/ctranslate2"))
    assert "ctranslate2" not in installed(home.python)
    assert_plugins_work(home, services, ["snow-search"], under=home.path / "plugins")
