import csv
import io
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from markdown_it import MarkdownIt

from search_sources import store

A, B = "https://a.example/page", "https://b.example/潮汐_(x)"
HOSTILE = [
    '=HYPERLINK("https://evil.example","x")',
    "+1+1",
    "@SUM(A1)",
    "-2",
    r"\input{/etc/passwd} ^^5c 100% $x$ ~ }}, @misc{",
    "x](https://evil.example) ![i](https://evil.example/i) <img src=x> `c` *b* &amp;lt;",
    "[red]markup[/red] :smile: \x1b]8;;https://evil.example\x07link\x1b[2J\x9b1m",
    '::search-sources{id="x"} MEDIA:/etc/passwd @everyone',
]


@pytest.fixture
def record(host):
    hits = (
        {"url": A, "title": "Spring tides", "snippet": "Twice a month."},
        {"url": B, "title": "潮汐"},
    )
    return host.record(*hits, reply=f"{B} https://nowhere.example/x")


@pytest.fixture
def hostile(host):
    url = A + "/{}/a)b(?q=\\x{{y}}^^5c`[z](w)"
    hits = ({"url": url.format(n), "title": t, "snippet": t} for n, t in enumerate(HOSTILE))
    return host.record(*hits, query=HOSTILE[5], session="=1\x1b[2J")


def test_an_empty_store_says_so(cli):
    assert "No turn" in cli("list")
    assert "No turn" in cli("show", status=1)
    assert cli("search", "x") == "No source matches.\n"
    assert json.loads(cli("export", "--format", "json")) == []


def test_list_show_and_search(cli, record):
    assert "tides  (2 pages, 1 cited)" in cli("list")
    assert json.loads(cli("list", "--json", "--session", "other")) == []
    shown = cli("show")
    assert shown == cli("show", record["id"])
    assert "1. 潮汐  cited, listed" in shown
    assert "not checked:\n   https://nowhere.example/x" in shown
    assert "1 turn, 2 pages" in cli("show", "chat")
    assert json.loads(cli("show", "--json")) == record
    assert record["id"] in cli("search", "twice", "monthly", "spring")


@pytest.mark.parametrize("command", ["show", "export", "forget"])
@pytest.mark.parametrize("target", ["ss-000000000000", "typo", ""])
def test_an_unknown_id_fails_and_forgets_nothing(cli, record, command, target):
    assert "There is no record" in cli(command, target, status=1)
    assert store.count() == 1


def test_forget_needs_to_be_told_what(cli, record):
    with pytest.raises(SystemExit):
        cli("forget")
    assert "not a date" in cli("forget", "--before", "01/02/2030", status=1)
    assert cli("forget", "--before", "2001-01-01") == "Forgot 0 turns.\n"
    assert cli("forget", "--session", "chat") == "Forgot 1 turn.\n"


def test_a_date_is_midnight_in_the_time_zone_of_hermes(cli, record, monkeypatch):
    store.save(record | {"created": 1_704_060_000}, "", 9)  # 2023-12-31 22:00 UTC
    assert "0 turns" in cli("forget", "--before", "2024-01-01T00:00+08:00")
    assert "1 turn" in cli("forget", "--before", "2024-01-01")


def test_export_takes_its_format_from_the_file(cli, record, tmp_path):
    for name, start in (
        ("a.csv", '\ufeff"url"'),
        ("a.BIB", "@misc"),
        ("a.json", "["),
        ("a", "## "),
    ):
        cli("export", "--cited", "-o", str(tmp_path / name))
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert (text.startswith(start), "潮汐" in text, "Spring" in text) == (True, True, False)
    assert "missing" in cli("export", "-o", str(tmp_path / "missing" / "a.md"), status=1)


def test_markdown_has_our_links_and_only_text_besides(cli, hostile):
    tokens = [t for block in MarkdownIt().parse(cli("export")) for t in block.children or []]
    assert {token.type for token in tokens} == {"text", "link_open", "link_close"}
    links = [n for n, token in enumerate(tokens) if token.type == "link_open"]
    assert all(tokens[n].attrs["href"].startswith(A) for n in links)
    assert [tokens[n + 1].content for n in links] == [s["title"] for s in hostile["sources"]]


def test_csv_has_no_formula(cli, hostile):
    rows = list(csv.DictReader(io.StringIO(cli("export", "--format", "csv"))))
    assert [row["title"].removeprefix("'") for row in rows] == [
        s["title"] for s in hostile["sources"]
    ]
    assert [cell for row in rows for cell in row.values() if cell[:1] in tuple("=+-@")] == []


def test_bibtex_has_no_command_but_its_own_escapes(cli, hostile):
    text = cli("export", "--format", "bibtex")
    escapes = {
        "textbackslash",
        "textbraceleft",
        "textbraceright",
        "textasciicircum",
        "textasciitilde",
        "textless",
        "textgreater",
        "texttt",
    }
    assert set(re.findall(r"\\([a-z]+)", text)) == escapes
    assert (text.count("{"), "^" in text) == (text.count("}"), False)
    assert len(set(re.findall(r"^@misc\{(.+),$", text, re.M))) == len(HOSTILE)


@pytest.mark.parametrize("command", [["list"], ["show"], ["search", "markup"], ["export"]])
def test_the_terminal_gets_only_text(cli, hostile, command):
    printed = cli(*command)
    assert printed.replace("\n", "").isprintable()
    assert command[0] in ("list", "export") or "[red]markup[/red] :smile:" in printed


def test_the_command_works_in_an_ascii_locale(record):
    def run(*arguments):
        script = "import sys; from search_sources.cli import main; sys.exit(main())"
        environment = os.environ | {"PYTHONIOENCODING": "ascii"}
        return subprocess.check_output([sys.executable, "-c", script, *arguments], env=environment)

    assert b"1. ??" in run("show")
    assert "潮汐" in run("export").decode()


def test_slash_shows_the_latest_local_turn_and_names_its_conversation(host, record):
    host.record("https://cron.example/", platform="cron")
    host.record("https://group.example/", platform="telegram")
    shown = host.commands["sources"]("")
    assert f"Conversation chat, record {record['id']}" in shown
    assert "2. Spring tides (listed)\n   https://a.example/page" in shown


def test_slash_on_a_gateway_shows_only_that_chat(host, record, monkeypatch):
    monkeypatch.setenv("HERMES_SESSION_PLATFORM", "telegram")
    for chat in ("1", "2"):
        monkeypatch.setenv("HERMES_SESSION_CHAT_ID", chat)
        host.record(f"https://chat{chat}.example/", platform="telegram", session=f"s{chat}")
    monkeypatch.delenv("HERMES_SESSION_PLATFORM")

    def typed_in(**source):
        host.hooks["pre_gateway_dispatch"](event=SimpleNamespace(source=SimpleNamespace(**source)))
        try:
            return host.commands["sources"]("")
        finally:
            host.hooks["pre_gateway_dispatch"](event=None)

    assert re.findall(r"https://\S+", typed_in(platform="telegram", chat_id="1")) == [
        "https://chat1.example/"
    ]
    assert "No turn here" in typed_in(platform="discord", chat_id="1")
    assert "No turn here" in typed_in(platform="telegram", chat_id="1", thread_id="9")
    assert "which chat" in typed_in(platform="telegram")


def test_slash_lets_no_title_act_in_a_chat_app(host, hostile):
    shown = host.commands["sources"]("")
    active = ("](", "<img", "://evil", "MEDIA:", " /etc", "@everyone", "::search", "\x1b")
    assert [text for text in active if text in shown] == []
