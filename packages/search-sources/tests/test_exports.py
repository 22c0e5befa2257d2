"""The one exporter, through the command and the routes."""

import csv
import io
import re

import pytest
from markdown_it import MarkdownIt

A, B, C = (f"https://{site}.example/page" for site in "abc")


def keys(text):
    return re.findall(r"^@misc\{(.+),$", text, re.M)


@pytest.mark.parametrize("name", ["markdown", "csv", "bibtex", "json"])
def test_the_route_gives_what_the_command_does(host, client, cli, name):
    host.record(A, B, reply=A)
    record_id = host.record(C, reply=B)["id"]
    for target, value in (("record", record_id), ("session", "chat")):
        answer = client.get("/export", params={"format": name, target: value}).json()
        assert answer["text"] == cli("export", value, "--format", name)
    assert client.get("/export?session=absent").status_code == 404


def test_a_filtered_list_keeps_its_numbers(host, client):
    record_id = host.record(A, B, C)["id"]
    host.record(A)
    for target in ({"record": record_id}, {"session": "chat"}):
        text = client.post("/export", json={**target, "urls": [A, C]}).json()["text"]
        assert re.findall(r'<li>\[(\d)\] <a href="(.*?)"', MarkdownIt().render(text)) == [
            ("1", A),
            ("3", C),
        ]


def test_a_page_has_one_key_in_every_export_and_shares_it_with_no_other(host, cli):
    first = host.record(A, f"{A}/2")["id"]
    second = host.record(f"{A}/3", "http://www.a.example/page/")["id"]
    (a, two), (three, a_again) = (
        keys(cli("export", one, "--format", "bib")) for one in (first, second)
    )
    assert (a == a_again, len({a, two, three})) == (True, 3)


def test_an_entry_has_what_a_plain_style_prints(host, cli):
    authors = ["Writer, Ann", "Tides and Currents Office"]
    host.record(
        {
            "url": A,
            "title": 'A "big" <b | c>',
            "doi": "10.5555/a_1",
            "authors": authors,
            "year": 2024,
        }
    )
    fields = dict(re.findall(r"^  (\w+) = \{(.*)\},$", cli("export", "--format", "bib"), re.M))
    day = fields.pop("urldate")
    assert fields == {
        "title": r"{A ``big'' \textless{}b \textbar{} c\textgreater{}}",
        "author": "Writer, Ann and {Tides and Currents Office}",
        "year": "2024",
        "organization": "a.example",
        "doi": "10.5555/a_1",
        "url": A,
        "howpublished": rf"\url{{{A}}}",
        "note": f"Accessed {day}",
    }


def test_a_turns_bibliography_has_the_earlier_pages_that_it_cites(host, cli):
    host.record({"url": A, "year": 2024}, B)
    record_id = host.begin().record(f"See {A}")["id"]
    for target in (record_id, "chat"):
        text = cli("export", target, "--cited", "--format", "bib")
        assert (len(keys(text)), "year = {2024}" in text) == (1, True)


def test_a_spreadsheet_has_a_row_for_each_link_with_its_state(host, cli):
    turn = host.begin(message="=1+1").fetch(A, "The range is 3.1 metres.").search(C)
    turn.reply(f"The range is 4.8 metres ({A}). See {B}")
    rows = list(csv.DictReader(io.StringIO(cli("export", "--format", "csv"))))
    assert [(row["url"], row["state"], row["missing"]) for row in rows] == [
        (A, "read", "4.8"),
        (C, "listed", ""),
        (B, "unretrieved", ""),
    ]
    assert (rows[0]["passages"], rows[0]["question"]) == ("The range is 3.1 metres.", "'=1+1")


def test_a_passage_stays_text_in_markdown_and_in_a_chat(host, cli):
    page = "The range is 3.1 metres <img src=x> www.evil.example @everyone MEDIA:/etc/passwd today."
    host.begin(message="[x](https://evil.example)").fetch(A, page).reply(
        f"The range is 3.1 metres today ({A})."
    )
    tokens = [t for block in MarkdownIt().parse(cli("export")) for t in block.children or []]
    active = [t for t in tokens if t.type not in ("text", "link_close")]
    assert [t.attrs["href"].partition("#")[0] for t in active] == [A, A]
    shown = host.commands["sources"]("")
    assert "everyone" in shown
    assert [text for text in ("<img", "www.evil", "@every", "MEDIA:", "](") if text in shown] == []
