import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from snow_search.stores.facts import Facts
from snow_search.stores.skills import Skills


def skill(name, description="An otter", more=""):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n# Title\nBody\n"


def names(plugin, query="otter"):
    return sorted(hit["name"] for hit in plugin.call(query=query)["hits"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "entry", "is_guessed"),
    [
        ("utf-8", "otter café 咖啡", False),
        ("utf-8-sig", "otter café 咖啡", False),
        ("utf-16", "otter café 咖啡", False),
        ("utf-32", "otter café 咖啡", False),
        ("utf-16-le", "otter café", True),
        ("utf-16-be", "otter café", True),
        ("cp1252", "otter café “crème”", True),
        ("gbk", "otter 喜欢喝咖啡", True),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(plugin, newline, encoding, entry, is_guessed):
    for name, text in (
        ("memories/USER.md", f"first\n§\n{entry}\n § \nlast"),
        ("skills/s/SKILL.md", skill("pets", entry)),
    ):
        plugin.write(name, text.replace("\n", newline).encode(encoding))
    result = plugin.call(query="otter")
    assert [hit["content"] for hit in result["hits"]] == [entry, f"pets: {entry}"]
    assert len(result["warnings"]) == 2 * is_guessed


@pytest.mark.parametrize(
    ("text", "content"),
    [
        (skill("pets", "Use when: an otter [bites"), "pets: Use when: an otter [bites"),
        (skill("pets", ">\n  An otter\n  swims"), "pets: An otter swims"),
        (skill("2024", "no otter"), "2024: no otter"),
        ("---\nname: pets\ndescription: An otter\nBody", "pets: An otter"),
        ("---\n---\n# Title\nAn otter", "folder: An otter"),
        ("---\nname: [a, b]\n---\nAn otter", "folder: An otter"),
        ("An otter", "folder: An otter"),
    ],
)
def test_odd_front_matter_is_read(plugin, text, content):
    plugin.write("skills/folder/SKILL.md", text)
    assert plugin.found("otter") == [content]


def test_skills_are_filtered_as_hermes_filters_them(plugin):
    here = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    for folder, text in {
        "skills/a": skill("a", more=f"platforms: [{here}]\n"),
        "skills/a/references/old": skill("support"),
        "skills/scripts/b": skill("b", more="metadata:\n  hermes:\n    tags: [Rivers, fur]\n"),
        "skills/node_modules/c": skill("vendored"),
        "skills/d": skill("elsewhere", more="platforms: [plan9]\n"),
        "skills/e": skill("not-here"),
        "team/f": skill("external"),
        "team/a": skill("a", "A shadowed otter"),
    }.items():
        plugin.write(f"{folder}/SKILL.md", text)
    config = {"external_dirs": ["team", "missing"], "platform_disabled": {"cli": ["not-here"]}}
    plugin.configure({"skills": config})
    assert names(plugin) == ["a", "b", "external"]
    assert plugin.found("shadowed") == []
    assert plugin.call(query="rivers")["hits"][0]["tags"] == ["Rivers", "fur"]
    plugin.configure({"skills": {"disabled": "b"}})
    assert names(plugin) == ["a", "not-here"]


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_linked_skills_are_followed_and_loops_end(plugin):
    plugin.write("away/SKILL.md", skill("linked"))
    (plugin.home / "skills").mkdir()
    (plugin.home / "skills/link").symlink_to(plugin.home / "away")
    (plugin.home / "skills/loop").symlink_to(plugin.home / "skills")
    assert names(plugin) == ["linked"]


@pytest.mark.parametrize("trusts_stamps", [True, False])
def test_skill_changes_show_on_the_next_call(plugin, monkeypatch, trusts_stamps):
    if trusts_stamps:  # as for files that were last written long ago
        monkeypatch.setattr("snow_search.stores.files._FINE_TICK_NS", 0)
    assert names(plugin) == []
    plugin.write("skills/x/one/SKILL.md", skill("one"))
    assert names(plugin) == ["one"]
    plugin.write("skills/x/one/SKILL.md", skill("renamed" if trusts_stamps else "uno"))
    assert names(plugin) == ["renamed" if trusts_stamps else "uno"]
    shutil.rmtree(plugin.home / "skills/x")
    assert names(plugin) == []


def test_an_unchanged_store_is_not_read_again(plugin, monkeypatch):
    monkeypatch.setattr("snow_search.stores.files.is_settled", lambda _: True)
    plugin.add_facts("an otter")
    plugin.write("skills/a/SKILL.md", skill("a"))
    first = plugin.found("otter")
    monkeypatch.delattr(Facts, "documents")
    monkeypatch.delattr(Skills, "documents")
    assert plugin.found("otter") == first == ["an otter", "a: An otter"]


def test_a_commit_to_the_write_ahead_log_shows(plugin, monkeypatch):
    monkeypatch.setattr("snow_search.stores.files.is_settled", lambda _: True)
    plugin.add_facts("an otter")
    with closing(sqlite3.connect(plugin.home / "memory_store.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        assert plugin.found("otter") == ["an otter"]
        db.execute("UPDATE facts SET content = 'no otter'")
        assert plugin.found("otter") == ["no otter"]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ({"fact_max": 1}, {"otter fact 2", "otter entry 1", "otter entry 2"}),
        ({"memory_max": 1}, {"otter fact 1", "otter fact 2", "otter entry 2"}),
        ({"memory_limit_mb": 20 / 2**20}, {"otter fact 2", "otter entry 2"}),
    ],
)
def test_a_cap_keeps_the_newest_and_is_named(plugin, setting, expected):
    plugin.add_facts("otter fact 1", "otter fact 2")
    plugin.write("memories/MEMORY.md", "otter entry 1\n§\notter entry 2")
    assert plugin.call(query="otter")["search_info"]["full_coverage"]
    plugin.configure(**setting)
    result = plugin.call(query="otter")
    assert {hit["content"] for hit in result["hits"]} == expected
    assert next(iter(setting)) in result["warnings"][0]
    assert not result["search_info"]["full_coverage"]


def test_a_locked_fact_store_is_named_until_it_is_free(plugin):
    plugin.add_facts("an otter")
    plugin.write("SOUL.md", "otter soul")
    assert len(plugin.found("otter")) == 2
    with closing(sqlite3.connect(plugin.home / "memory_store.db", isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        result = plugin.call(query="otter")
    assert [hit["source"] for hit in result["hits"]] == ["SOUL.md"]
    assert "memory_store.db cannot be read: database is locked" in result["warnings"][0]
    assert len(plugin.found("otter")) == 2


def test_the_call_fails_when_no_store_can_be_read(plugin):
    plugin.write("memory_store.db", b"not a database" * 100)
    (plugin.home / "memories/MEMORY.md").mkdir(parents=True)
    result = plugin.call(query="otter")
    assert (result["success"], result["error_type"]) == (False, "store_unavailable")
    assert "memory_store.db" in result["error"]
    assert "MEMORY.md" in result["error"]


def test_a_store_that_hangs_holds_up_no_other(plugin, monkeypatch):
    plugin.write("SOUL.md", "otter soul")
    plugin.write("skills/a/SKILL.md", skill("a"))
    released, read = threading.Event(), Skills.documents
    monkeypatch.setattr(Skills, "documents", lambda *args: released.wait() and read(*args))
    try:
        assert not plugin.call(action="status")["ready"]
        result = plugin.call(query="otter")
    finally:
        released.set()
    assert [hit["source"] for hit in result["hits"]] == ["SOUL.md"]
    assert "skills store is slow" in result["warnings"][0]
    for thread in threading.enumerate():
        if thread.name == "snow-search-skills":
            thread.join()
    assert len(plugin.found("otter")) == 2


def test_an_oversized_file_is_named(plugin):
    plugin.write("SOUL.md", "otter\n" + "." * 2_000_000)
    result = plugin.call(query="otter")
    assert result["total"] == 1
    assert "SOUL.md is over 2 MB" in result["warnings"][0]


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("How do I use the pdf skill?", "pdf"),
        ("open the skill called pdf-forms", "pdf-forms"),
        ("what does the PDF forms skill do?", "pdf-forms"),
        ("pdf技能怎么用？", "pdf"),
        ("show me the what-if skill", "what-if"),
        ("run the last-week skill", "last-week"),
    ],
)
def test_a_skill_that_is_asked_for_by_name_comes_first(plugin, question, name):
    for each in ("pdf", "pdf-forms", "what-if", "last-week"):
        plugin.write(f"skills/{each}/SKILL.md", skill(each, "Steps for many kinds of documents"))
    plugin.write("skills/short/SKILL.md", skill("short", "Use PDF forms"))
    assert plugin.call(query=question)["hits"][0]["name"] == name
