"""The pages' commands, settings and code work as they are written."""

import json
import re
import shlex
import zipfile

import pytest
from ruamel.yaml import YAML

from demo import sample
from demo.harness import PLUGINS, Home, ToolCall

from .pages import PAGES, ROOT, blocks, name_of, tokens

SETTINGS_READ = """
import json
from grok_x_search.settings import load
from search_sources.settings import load as sources
from snow_search.settings import current_settings as snow
loaded = {"grok-x-search": load(), "search-sources": sources(), "snow-search": snow()}
values = {plugin: each.values.model_dump(mode="json") for plugin, each in loaded.items()}
print(json.dumps([values, [warning for each in loaded.values() for warning in each.warnings]]))
"""
NOT_RUN = re.compile(
    r"""
    \b[A-Z_]{2,}\b | … | <\w+>          # a placeholder
    | ^\S+\ forget$                     # only a subcommand's name
    | ^snow-search\ setup\b             # it downloads the models
    | ^snow-search\ import\ (?!--list)  # it needs the reader's own files
    """,
    re.VERBOSE,
)
CORE_PAGE = ROOT / "docs" / "core.md"


def commands(plugin):
    """In the pages' order, without those that cannot be run as they stand."""
    for page in PAGES:
        lines = [code.content for code in tokens(page, "code_inline")]
        lines += "".join(blocks(page, "sh") + blocks(page, "console")).splitlines()
        for line in lines:
            found = re.fullmatch(rf"(?:\$ )?(?:hermes )?{plugin} (.+)", line)
            if found and not NOT_RUN.search(f"{plugin} {found[1]}"):
                yield tuple(shlex.split(found[1], comments=True))


@pytest.mark.parametrize("plugin", PLUGINS)
def test_commands_run(plugin, home, services):
    sample.fill(home)
    services.x_response = sample.X_RESPONSE
    with zipfile.ZipFile(ROOT / "tests" / "release" / "earlier" / "home.zip") as archive:
        archive.extract("plugin-data/search-sources/sources.db", home.path)
    program = f"import sys; from {plugin.replace('-', '_')}.cli import main; sys.exit(main())"
    documented = list(dict.fromkeys(commands(plugin)))
    assert documented
    failed = []
    for words in documented:
        # The pages' message ids are invented.
        given = ("read", "1", *words[2:]) if words[0] == "read" else words
        done = home.run("-c", program, *given, check=False)
        said = done.stdout + done.stderr
        if done.returncode or not said.strip() or "Traceback" in said:
            failed.append(f"{shlex.join(words)} gave {done.returncode}:\n{said}")
    assert not failed, "\n".join(failed)


@pytest.mark.parametrize(
    "snippet",
    [
        pytest.param(block, id=name_of(page))
        for page in PAGES
        if page != CORE_PAGE
        for block in blocks(page, "yaml")
    ],
)
def test_settings_are_taken_without_a_warning(snippet, home):
    home.write("config.yaml", snippet)
    values, warnings = json.loads(home.run("-c", SETTINGS_READ).stdout)
    config = YAML(typ="safe").load(snippet)
    ((section, written),) = config.get("plugins", config).items()
    values = values[section.replace("_", "-")]
    assert warnings == []
    assert {name: values[name] for name in written} == written


@pytest.mark.usefixtures("unmanaged_hermes")
def test_the_small_plugin_answers_as_shown(tmp_path, services):
    home = Home(tmp_path, services, plugins=[])
    home.write("plugins/trusted-links/plugin.yaml", *blocks(CORE_PAGE, "yaml"))
    home.write("plugins/trusted-links/__init__.py", *blocks(CORE_PAGE, "python"))
    home.hermes("plugins", "enable", "trusted-links", "--no-allow-tool-override")
    shown = [code.content for code in tokens(CORE_PAGE, "code_inline") if code.content[0] == "{"]
    calls = [ToolCall("trusted_links", json.loads(arguments)) for arguments in shown[::2]]
    services.model = lambda prompt: "Done." if prompt.results else calls
    home.ask("Which of these can I trust?")
    assert len(calls) == 2
    for result, expected in zip(services.prompts[-1].results, shown[1::2], strict=True):
        assert expected in result


@pytest.mark.parametrize("page", ["architecture.md", "snow-search.md"])
def test_python_examples_run(page, home):
    sample.fill(home)
    examples = blocks(ROOT / "docs" / page, "python")
    assert [home.run("-c", example).stderr for example in examples] == [""] * (len(examples) or 1)
