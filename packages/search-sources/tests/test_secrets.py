"""Every secret here is made up."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from search_sources import store
from search_sources.record.masking import record_holds_secret
from search_sources.record.text import MAX_SNIPPET, MAX_TITLE
from search_sources.store import json_files

A = "https://a.example/page"
KEY = "Fk7Qx3Lm2Zp9Rt4Vb6Nc8Hs1Dw3Ky5Ja"
ADDRESSES = [
    f"hooks.slack.com/services/T0000/B0000/{KEY}",
    f"discord.com/api/webhooks/123456789/{KEY}",
    f"maker.ifttt.com/trigger/door/with/key/{KEY}",
    f"calendar.google.com/calendar/ical/me/private-{KEY}/basic.ics",
    f"a.example/password/reset/{KEY}",
    f"a.example/magic/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{KEY}",
    f"a.example/data?serviceKey={KEY}&page=2",
    f"a.example/action?oobCode={KEY}",
]


def holders(data):
    """The files with the start of the key, or the end, which the index may keep apart."""
    parts = [part.lower().encode() for part in (KEY[:8], KEY[-12:])]
    files = filter(os.path.isfile, data.rglob("*"))
    return {path.name for path in files if any(p in path.read_bytes().lower() for p in parts)}


@pytest.mark.parametrize("address", ADDRESSES, ids=lambda address: address[:24])
def test_no_field_keeps_the_secret_of_an_address(host, data, cli, address):
    url = f"https://{address}"
    secret = address.rpartition("/")[2] if "eyJ" in address else KEY
    page = {"url": url, "title": address, "content": f"{secret} is not valid here."}
    fetched = host.begin().call("web_extract", {"urls": [url]}, {"results": [page]}).record(url)
    assert (fetched["total"], fetched["cited"]) == (1, 1)
    assert fetched["sources"][0]["snippet"] == "[redacted] is not valid here."
    assert host.record(page)["sources"][0]["snippet"] == "[redacted] is not valid here."
    assert host.record(A, query=f"what is {address}")["label"].startswith("what is ")
    assert len(host.record(A, reply=url, session="other")["unretrieved"]) == 1
    assert holders(data) == set()
    assert "search-sources mask" not in cli("doctor", status=1)


def test_a_record_that_waits_in_a_file_has_no_secret(host, data):
    host.record(A)
    with closing(sqlite3.connect(data / "sources.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        host.begin().search({"url": A, "title": f"API_KEY={KEY}"}, query=f"token: {KEY}").reply()
    parent = host.begin()
    child = parent.delegate("child", "Dig").search(f"https://{ADDRESSES[0]}")
    parent.reply()
    parent.collect(child)
    assert [len(list(data.glob(f"{name}/*"))) for name in ("waiting", "subagents")] == [1, 1]
    assert holders(data) == set()


def test_a_secret_that_the_turn_named_is_masked_where_it_stands_bare(host, data):
    turn = host.begin(message=f"My API key is {KEY}. Has it leaked?")
    record = turn.search({"url": f"{A}?q={KEY}", "title": f"{KEY} - Search"}, query=KEY).record()
    assert (record["label"], record["sources"][0]["title"]) == ("[redacted]", "[redacted] - Search")
    turn = host.begin().call("web_extract", {"urls": [f"https://{ADDRESSES[0]}"]}, "Error: 404")
    assert turn.search(A, query=f"slack {KEY}").record()["label"] == "slack [redacted]"
    host.record({"url": A, "title": KEY, "description": f"Set API_KEY={KEY} first."})
    assert holders(data) == set()


def test_a_cut_leaves_no_part_of_a_secret_and_nothing_like_one(host, data):
    def reaching(end):
        return f"{'tide ' * 200}password={KEY} and more"[-(end + 9) :]

    hits = [
        {"url": f"{A}/{n}", "title": reaching(MAX_TITLE + n), "snippet": reaching(MAX_SNIPPET + n)}
        for n in range(45)
    ]
    record = host.record(*hits)
    assert max(len(source["title"]) for source in record["sources"]) == MAX_TITLE
    assert (holders(data), record_holds_secret(record)) == (set(), False)


def test_ids_and_hashes_stay(host):
    url = "https://git.example/app/commit/9fceb02d0ae598e95dc970b74767f19372d61af8"
    text = "Set MAX_TOKENS=4096 for 123e4567-e89b-12d3-a456-426614174000"
    (source,) = host.record({"url": url, "title": text, "snippet": text}, query=text)["sources"]
    assert [source[name] for name in ("url", "title", "snippet")] == [url, text, text]


LINK = {"url": A, "state": "read", "earlier": False, "title": ""}
CLAIM = {"match": "close", "missing": []}


def unmasked(number, **changes):
    """A record as an earlier version could store it."""
    source = {"url": A, "title": "Quokka", "snippet": "", "domain": "a.example", "tools": []}
    source |= {"queries": [], "cited": True, "read": True}
    record = {"v": 1, "id": f"ss-{number:012}", "session_id": "chat", "turn_id": "t", "cited": 1}
    record |= {"created": 1_700_000_000, "label": "tides", "total": 1, "unretrieved": []}
    record |= {"question": "", "attention": 0, "failed": [], "links": []}
    source |= {name: changes[name] for name in changes.keys() & source.keys() - {"cited"}}
    record |= {name: changes[name] for name in changes.keys() & record.keys()}
    return record | {"sources": [source]}


@pytest.mark.parametrize(
    "fields",
    [
        {"url": f"https://{ADDRESSES[0]}", "title": KEY, "label": KEY},
        {"title": ADDRESSES[-1]},
        {"snippet": f"Use API_KEY={KEY} here."},
        {"queries": [f"is token={KEY} valid"], "snippet": KEY, "url": f"{A}?q={KEY}"},
        {"label": f"token={KEY}"},
        {"question": f"Is token={KEY} valid?"},
        {"failed": [f"https://{ADDRESSES[-1]}"]},
        {"links": [LINK | {"claims": [CLAIM | {"passage": f"Use API_KEY={KEY}", "text": KEY}]}]},
        {"unretrieved": [f"https://{ADDRESSES[-1]}"]},
    ],
    ids=lambda fields: next(iter(fields)),
)
@pytest.mark.parametrize("place", ["database", json_files.WAITING, json_files.OLD])
def test_doctor_reports_an_old_secret_and_mask_removes_it(cli, data, fields, place):
    store.save(unmasked(1), "local", 9)
    if place == "database":
        store.save(unmasked(2, **fields), "local", 9)
    else:
        (data / place).mkdir()
        json_files.path_of(place, "ss-000000000002").write_text(json.dumps(unmasked(2, **fields)))
    store.save(unmasked(3), "local", 9)
    assert holders(data)
    if place != json_files.WAITING:  # which doctor stores, masked
        assert "search-sources mask" in cli("doctor", status=1)
    order = [] if place == json_files.WAITING else [one["id"] for one in store.recent(9)]

    assert "in 1 turn" in cli("mask")
    assert holders(data) == set()
    assert "search-sources mask" not in cli("doctor", status=1)
    assert order in ([], [one["id"] for one in store.recent(9)])
    assert (store.count(), store.get("ss-000000000001")) == (3, unmasked(1))
    assert (store.search(KEY, 9), bool(store.search("quokka", 9))) == ([], True)
    assert "No secret" in cli("mask")


def test_mask_clears_what_deleted_records_left_and_names_what_it_cannot_read(cli, data):
    store.save(unmasked(1, title=f"token={KEY}"), "local", 1)
    store.save(unmasked(2), "local", 1)
    with closing(sqlite3.connect(data / "sources.db")) as other:
        other.execute("PRAGMA secure_delete = OFF")
        other.executescript(f"CREATE TABLE t AS SELECT '{KEY * 999}'; DROP TABLE t")
    (data / "records").mkdir()
    for name in ("records/.x.part", "records/ss-000000000009.json", "sources.db.corrupt-1"):
        (data / name).write_text(KEY)
        os.utime(data / name, (0, 0))
    said = cli("mask")
    assert holders(data) == {"ss-000000000009.json", "sources.db.corrupt-1"}
    assert all(f"{name} is damaged, and cannot be masked" in said for name in holders(data))


def test_a_secret_that_only_a_summary_names_is_masked_where_it_stands_bare(host):
    summary = "[CONTEXT COMPACTION] The router password is Wren5-Gateway77."
    turn = host.begin(history=[{"role": "user", "content": summary}]).search(A)
    record = turn.record(f"Type Wren5-Gateway77 into the console ({A}).")
    assert record["links"][0]["claims"][0]["text"] == "Type [redacted] into the console."
