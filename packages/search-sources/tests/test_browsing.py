"""Getting back to an old turn: pages of turns, dates, and forgetting."""

import sqlite3
import time
from contextlib import closing

import pytest

from search_sources import store

A, B = "https://a.example/page", "https://b.example/page"
DAY = 86_400
MARCH_3 = 1_709_460_000  # 2024-03-03 10:00 UTC


@pytest.fixture
def dated(host):
    def record(created, *hits, **turn):
        made = host.record(*hits or [A], **turn) | {"created": int(created)}
        store.save(made, "local", 999)
        return made["id"]

    return record


def ids(answer):
    return [record["id"] for record in answer["records"]]


def found(client, q, **more):
    answer = client.get("/search", params={"q": q, **more}).raise_for_status().json()
    return [hit["record_id"] for hit in answer["results"]]


def test_recent_pages_back_through_every_turn_while_some_are_forgotten(dated, client):
    written = [dated(MARCH_3 + n // 3) for n in range(7)]
    seen, cursor = [], ""
    while cursor is not None:
        answer = client.get("/recent", params={"limit": 2, "cursor": cursor}).json()
        seen += ids(answer)
        store.forget_record(seen[-1])
        cursor = answer["next"]
    assert seen == written[::-1]


def test_paging_passes_a_turn_that_a_wrong_clock_dated_ahead(dated, client):
    written = [dated(created) for created in (MARCH_3, time.time() + 99 * DAY, MARCH_3 + 5)]
    first = client.get("/recent?limit=2").json()
    rest = client.get("/recent", params={"cursor": first["next"]}).json()
    assert ids(first) + ids(rest) == written[::-1]


@pytest.mark.parametrize(
    ("before", "count"), [("2024-03-04", 2), ("2024-03-02", 0), (MARCH_3 + DAY, 1)]
)
def test_recent_jumps_to_a_date(dated, client, before, count):
    written = [dated(MARCH_3 + n * DAY) for n in range(3)]
    assert ids(client.get("/recent", params={"before": before}).json()) == written[:count][::-1]


def test_a_search_keeps_to_its_dates(dated, client):
    old, recent, today = dated(MARCH_3), dated(time.time() - DAY, A, B), dated(time.time())
    assert found(client, "tides") == [today, recent]
    assert found(client, "tides in March 2024") == found(client, "2024年3月的tides") == [old]
    assert found(client, "tides yesterday") == found(client, "Yesterday's pages") == [recent] * 2
    assert found(client, "tides", since="2024-03-03", until="2024-03-03") == [old]
    assert found(client, "", until=MARCH_3 + 1) == [old]
    assert found(client, "tides in 2023") == found(client, "zebra yesterday") == []
    period = client.get("/search?q=tides on 2024-03-03").json()["period"]
    assert period == {"since": 1_709_424_000, "until": 1_709_510_400, "text": "on 2024-03-03"}


def test_a_date_that_is_in_a_title_still_finds_it(dated, client):
    record = dated(time.time(), {"url": A, "title": "Tide tables for March 2019"})
    for query in ("tables March 2019", '"March 2019"'):
        answer = client.get("/search", params={"q": query}).json()
        assert (found(client, query), answer["period"]) == ([record], None)


def test_dates_can_be_left_as_words(dated, client, configure):
    record = dated(MARCH_3, {"url": A, "title": "Spring tides"})
    assert found(client, "spring tides yesterday") == []
    configure(dates_in_search=False)
    assert found(client, "spring tides yesterday") == [record]


def test_a_hit_has_every_turn_that_saw_its_page_and_first_the_one_that_used_it(host, cli):
    listed, cited, again = (host.record(A, reply=reply)["id"] for reply in ("No.", A, "No."))
    (hit,) = store.search("tides", 9)
    assert [turn["record_id"] for turn in hit["turns"]] == [cited, again, listed]
    assert (hit["record_id"], hit["cited"], hit["turn_count"]) == (cited, True, 3)
    assert listed in cli("search", "tides")


def test_the_revision_follows_every_change_and_no_read(host, client, cli):
    def revision():
        return client.get("/recent").json()["revision"]

    seen = [revision()]
    record = host.record(A)
    seen.append(revision())
    store.search("tides", 9)
    assert revision() == seen[-1]
    cli("forget", record["id"])
    assert len({*seen, revision()}) == 3


def test_a_conversation_is_forgotten_by_its_route(host, client):
    host.record(A, session="a/b")
    kept = host.record(A)
    assert client.delete("/session/a%2Fb").json() == {"ok": True, "forgotten": 1}
    assert (client.delete("/session/a%2Fb").status_code, store.records()) == (404, [kept])


def test_orphans_go_only_when_hermes_says_which_chats_it_has(host, home, cli):
    kept = host.record(A, session="kept")
    host.record(B, session="deleted")
    assert "nothing was forgotten" in cli("forget", "--orphans", status=1)
    assert (store.count(), (home / "state.db").exists()) == (2, False)
    with closing(sqlite3.connect(home / "state.db")) as state:
        state.executescript("CREATE TABLE sessions (id); INSERT INTO sessions VALUES ('kept')")
    assert cli("forget", "--orphans") == "Forgot 1 turn.\n"
    assert store.records() == [kept]
