from pathlib import Path

import pytest

from hermes_search_core import using_home
from search_sources import __version__, store
from search_sources.api import router

A, B, C = (f"https://{site}.example/page" for site in "abc")
SUMMARY = {"id", "label", "question", "total", "cited", "attention", "created", "session_id"}
SOURCE = {"url", "title", "snippet", "domain", "tools", "queries", "cited", "read"}


def alive(client):
    return client.get("/health").json()["desktop_alive"]


def test_the_routes_are_pinned():
    assert {(method, route.path) for route in router.routes for method in route.methods} == {
        ("GET", "/health"),
        ("POST", "/ping"),
        ("POST", "/bye"),
        ("GET", "/record/{record_id}"),
        ("DELETE", "/record/{record_id}"),
        ("GET", "/recent"),
        ("GET", "/search"),
        ("GET", "/session/{session_id:path}"),
        ("DELETE", "/session/{session_id:path}"),
        ("GET", "/export"),
        ("POST", "/export"),
    }


def test_the_fields_are_pinned(host, client):
    record_id = host.record(A)["id"]
    record = client.get(f"/record/{record_id}").json()
    assert set(record) == SUMMARY | {"v", "turn_id", "sources", "unretrieved", "failed", "links"}
    assert (record["v"], type(record["created"]), set(record["sources"][0])) == (1, int, SOURCE)
    assert set(client.get("/recent").json()["records"][0]) == SUMMARY
    found = client.get("/search?q=tides").json()
    assert found["query"] == "tides"
    turn = {"record_id", "session_id", "created", "label", "question", "cited", "read"}
    assert set(found["results"][0]) == SOURCE | turn | {"turns", "turn_count"}
    assert set(found["results"][0]["turns"][0]) == turn
    versions = {"version": __version__, "revision": store.revision()}
    assert client.get("/health").json() == {"ok": True, "desktop_alive": True, **versions}
    assert client.post("/ping").json() == {"ok": True, **versions}
    assert client.post("/bye").json() == {"ok": True}


def test_one_window_closing_does_not_silence_another(client):
    assert not alive(client)
    for instance in ("one", "../two"):
        client.post("/ping", json={"instance": instance, "version": "v" * 99})
    for body in ({"instance": "../two"}, {"instance": "../two"}, {"instance": "stranger"}):
        client.post("/bye", json=body)
        assert alive(client)
    client.post("/bye", json={"instance": "one"})
    assert not alive(client)


@pytest.mark.parametrize(
    ("ping", "bye"), [({}, {}), ({"instance": "a"}, {}), ({}, {"instance": "a"})]
)
def test_a_window_without_a_name_can_still_leave(client, ping, bye):
    client.post("/ping", json=ping)
    client.post("/bye", json=bye)
    assert not alive(client)


def test_recent_is_newest_first_within_bounds(host, client):
    ids = [host.record(A)["id"] for _ in range(102)][::-1]
    for query, count in (("", 30), ("?limit=2", 2), ("?limit=0", 1), (f"?limit={10**30}", 100)):
        assert [r["id"] for r in client.get(f"/recent{query}").json()["records"]] == ids[:count]


def test_a_conversation_lists_each_page_once_cited_first(host, client):
    first = host.record(A, B, reply=f"{C} https://nowhere.example/", session="a/b", query="one")
    second = host.record({"url": B, "title": "Beta"}, C, reply=B, session="a/b", query="two")
    host.record("https://elsewhere.example/")
    whole = client.get("/session/a%2Fb").json()
    assert [r["id"] for r in whole["records"]] == [second["id"], first["id"]]
    assert [s["url"] for s in whole["sources"]] == [B, A, C]
    assert (whole["sources"][0]["title"], whole["sources"][0]["queries"]) == (
        "Beta",
        ["one", "two"],
    )
    assert (whole["total"], whole["cited"]) == (3, 1)
    assert whole["unretrieved"] == ["https://nowhere.example/"]


def test_an_unknown_conversation_is_empty(client):
    lists = {"records": [], "sources": [], "unretrieved": [], "links": [], "attention": 0}
    assert client.get("/session/x").json() == {"session_id": "x", "total": 0, "cited": 0, **lists}


def test_each_route_answers_for_the_profile_that_is_named(host, client, home):
    own = host.record(A)["id"]
    (home / "profiles" / "work").mkdir(parents=True)
    with using_home(home / "profiles" / "work"):
        host.begin().search(B).reply()
    work = {"profile": "work"}

    def listed(profile):
        return [one["id"] for one in client.get(f"/recent?profile={profile}").json()["records"]]

    (other,) = listed("work")
    assert listed("") == listed("current") == listed("default") == [own] != [other]
    assert client.get("/search?q=tides&profile=work").json()["results"][0]["url"] == B
    assert client.get("/session/chat", params=work).json()["sources"][0]["url"] == B
    assert client.get(f"/record/{own}", params=work).status_code == 404
    assert client.delete(f"/record/{own}", params=work).status_code == 404
    assert client.delete(f"/record/{other}", params=work).status_code == 200
    for route, is_alive in (("/ping", True), ("/bye", False)):
        client.post(route, params=work)
        assert client.get("/health", params=work).json()["desktop_alive"] is is_alive
        assert alive(client)


@pytest.mark.parametrize("profile", ["absent", "..", "../home", "a/b", "\0", "x" * 999])
def test_an_unknown_profile_is_refused_and_not_made(client, home, profile):
    response = client.post("/ping", params={"profile": profile})
    assert (response.status_code, "profile" in response.json()["detail"]) == (422, True)
    assert list(home.iterdir()) == []


def test_a_ping_waits_for_a_reader_of_its_file(client, monkeypatch):
    """Windows refuses to replace a file that is open."""
    refusals, replace = [PermissionError()] * 2, Path.replace

    def replace_when_closed(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_when_closed)
    assert (client.post("/ping").status_code, alive(client)) == (200, True)


def test_a_deleted_record_is_gone(host, client):
    path = f"/record/{host.record(A)['id']}"
    assert client.delete(path).json() == {"ok": True}
    assert (client.get(path).status_code, client.delete(path).status_code) == (404, 404)


@pytest.mark.parametrize(
    "record_id", ["ss-000000000000", "x", "..%5Csetup", "%00", "ss-" + "a" * 999]
)
@pytest.mark.parametrize("method", ["GET", "DELETE"])
def test_a_bad_id_is_an_unknown_record(client, method, record_id):
    response = client.request(method, f"/record/{record_id}")
    assert (response.status_code, response.json()) == (404, {"detail": "Unknown record"})


@pytest.mark.parametrize(
    "path",
    [
        "/recent?limit=x",
        "/recent?cursor=x",
        "/recent?before=soonish",
        "/search",
        "/search?q=x&since=2026-13-45",
        "/export",
        "/export?record=a&session=b",
        "/export?session=a&format=pdf",
        "/search?q=" + "x" * 1001,
        "/session/%00",
        "/session/" + "x" * 513,
    ],
    ids=lambda path: path[:20],
)
def test_a_bad_request_says_why(client, path):
    response = client.get(path)
    assert (response.status_code, bool(response.json()["detail"])) == (422, True)


@pytest.mark.parametrize(
    "body",
    [b"[]", b"{", b"\xff", b'{"instance": 7}', b'{"version": NaN}', b'{"instance": "\\ud800"}'],
)
@pytest.mark.parametrize("path", ["/ping", "/bye"])
def test_a_bad_body_is_refused(client, path, body):
    assert client.post(path, content=body).status_code == 422
    assert not alive(client)


def test_a_huge_body_is_refused(client):
    assert client.post("/ping", json={"instance": "x" * 20_000}).status_code == 413


def test_a_store_that_cannot_be_opened_is_a_clear_503(client, data):
    (data / "sources.db").mkdir(parents=True)
    response = client.get("/recent")
    assert (response.status_code, "database" in response.json()["detail"]) == (503, True)
