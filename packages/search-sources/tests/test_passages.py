"""Each cited sentence beside what the agent got of its page. All content is invented."""

import json

import pytest

from search_sources import store

A, B = "https://a.example/page", "https://b.example/page"
FILLER = "Gulls circle the quay, and the ferry waits for the evening passengers. " * 9
GAUGE = "The **harbour gauge** showed a spring range of 3.1 metres on Monday."
BELL = "The fog bell was cast in 1887 and weighs 640 kilograms."
WRONG = f"The harbour gauge showed a spring range of 4.8 metres [1].\n\n[1] {A}"
BOTH = f"The gauge showed a range of 3.1 metres ({A}). The fog bell weighs 3.1 tonnes ({B})."
TOKEN = "Zq81vLw0Xk3RbT7yPm2Nc5Hd"


def claims(record):
    return [claim for link in record["links"] for claim in link["claims"]]


def test_a_wrong_figure_is_shown_beside_the_passage(host, cli, data):
    record = (
        host.begin(message="How big is\nthe range?")
        .fetch(A, f"{FILLER}\n\n{GAUGE}\n\n{BELL}")
        .record(WRONG)
    )
    assert claims(record) == [
        {
            "text": "The harbour gauge showed a spring range of 4.8 metres.",
            "passage": GAUGE,
            "match": "close",
            "missing": ["4.8"],
            "shown": GAUGE.replace("**", ""),
            "open": f"{A}#:~:text=" + GAUGE.replace("**", "").replace(" ", "%20"),
        }
    ]
    assert (record["question"], record["attention"]) == ("How big is the range?", 1)
    assert b"fog bell" not in (data / "sources.db").read_bytes()
    for text in (cli("show"), cli("show", "chat"), cli("export"), host.commands["sources"]("")):
        assert "Not found on the page: 4.8" in text
        assert ": The harbour gauge showed a spring range of 3.1" in text
    assert f"[Page, close wording]({claims(record)[0]['open']})" in cli("export")


ONE, TWO = f"{FILLER}\n\n{GAUGE}", f"{BELL}\n\n{FILLER}"
SEVERAL = {
    "rows": {"results": [{"url": A, "content": ONE}, {"url": B, "content": TWO}]},
    "a summary beside the text": [
        {"url": url, "description": "A town.", "markdown": text}
        for url, text in ((A, ONE), (B, TWO))
    ],
    "blocks": f"Title: One\nURL: {A}\nText: {FILLER}\nURL: {A}/more\n{GAUGE}\n\n"
    f"Title: Two\nURL: {B}\nText: {TWO}",
    "headers": f"Contents of {A}:\n{ONE}\n\nContents of {B}:\n{TWO}",
    "html": [
        {"url": A, "html": f"<html><style>p {{}}</style><p>{FILLER}<p>{GAUGE}</html>"},
        {"url": B, "html": f"<html><script>x = 3.1</script><p>{TWO}</p></html>"},
    ],
}


@pytest.mark.parametrize("shape", SEVERAL)
def test_each_page_of_one_fetch_has_its_own_whole_text(host, shape):
    turn = host.begin().call("mcp__acme__fetch", {"urls": [A, B]}, SEVERAL[shape])
    gauge, bell = claims(turn.record(BOTH))
    assert (gauge["missing"], bell["missing"]) == ([], ["3.1"])
    assert ("3.1 metres" in gauge["passage"], BELL in bell["passage"]) == (True, True)
    assert "<" not in gauge["passage"] + bell["passage"]


@pytest.mark.parametrize(
    "result",
    [
        FILLER * 200 + GAUGE,
        {"result": json.dumps({"content": [{"type": "text", "text": t} for t in (FILLER, GAUGE)]})},
        {"data": {"gauge": "harbour", "spring_range_metres": 3.1}},
    ],
    ids=lambda result: str(result)[:20],
)
def test_a_figure_anywhere_in_the_result_of_one_page_is_not_missing(host, result):
    turn = host.begin().call("mcp__acme__fetch", {"url": A}, result)
    assert claims(turn.record(WRONG.replace("4.8", "3.1")))[0]["missing"] == []
    turn = host.begin(session="other").call("mcp__acme__fetch", {"url": A}, result)
    assert claims(turn.record(WRONG))[0]["missing"] == ["4.8"]


def test_the_saved_copy_of_a_cut_page_counts_once_the_agent_has_read_it(host):
    path = "/home/u/.hermes/cache/web/a.example-1f2e.md"
    turn = host.begin().fetch(A, f"{FILLER}\n[TRUNCATED]\nFull text saved to: {path}\n")
    turn.call("read_file", {"path": path}, {"content": f"48|{GAUGE}"})
    turn.call("read_file", {"path": "notes.md"}, {"content": "1|It was 4.8 metres."})
    (claim,) = claims(turn.record(WRONG))
    assert (claim["passage"], claim["missing"]) == (GAUGE, ["4.8"])


def test_a_figure_that_a_summary_lacks_needs_no_attention(host, cli):
    record = host.record({"url": A, "title": "Gauge", "description": GAUGE}, reply=WRONG)
    assert (claims(record)[0]["missing"], record["attention"]) == (["4.8"], 0)
    assert "Not in the search's summary: 4.8" in cli("show")


def test_no_secret_of_a_question_a_sentence_or_a_passage_is_stored(host, data):
    turn = host.begin(message=f"My token={TOKEN} fails. " + "Why? " * 99)
    turn.fetch(A, f"The gauge accepts {TOKEN} at the gate.")
    record = turn.record(f"The gauge accepts {TOKEN} at the gate ({A}). See {B}?api_key={TOKEN}")
    assert (len(record["question"]) <= 200, claims(record)[0]["match"]) == (True, "close")
    assert TOKEN.lower().encode() not in (data / "sources.db").read_bytes().lower()


@pytest.mark.parametrize(
    ("message", "url"), [(f"My token={TOKEN}", A), ("Look.", f"{A}?api_key={TOKEN}")]
)
def test_a_secret_of_an_earlier_turn_is_masked_where_it_stands_bare(host, data, message, url):
    host.begin(message=message).fetch(url, f"The gauge accepts {TOKEN} at the gate.").reply()
    (claim,) = claims(host.begin().record(f"The gauge accepts {TOKEN} at the gate ({A})."))
    assert claim["text"] == claim["passage"] == "The gauge accepts [redacted] at the gate."


def test_the_question_beside_a_picture_is_its_words(host):
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    message = [{"type": "text", "text": "What is this?"}, picture]
    assert host.begin(message=message).search(A).record()["question"] == "What is this?"


def test_chat_text_can_be_left_out(host, configure, data):
    configure(keep_chat_text=False)
    turn = host.begin(platform="telegram", message="Ask the quokka.").fetch(A, GAUGE)
    reply = turn.reply(f'The wombat said "the gauge is badly broken today" at 4.8 metres ({A}).')
    assert "badly broken" in reply.splitlines()[-1]
    (record,) = store.records()
    (claim,) = claims(record)
    assert (record["question"], claim["text"], set(claim["missing"])) == ("", "", {"“…”", "4.8"})
    stored = (data / "sources.db").read_bytes()
    assert [word for word in (b"quokka", b"wombat", b"broken") if word in stored] == []


def test_a_late_subagents_file_holds_no_page(host, data):
    parent = host.begin()
    child = parent.delegate("child", "Dig").fetch(A, f"{FILLER} {BELL}")
    parent.reply()
    parent.collect(child)
    (waiting,) = data.glob("subagents/*.json")
    assert "fog bell" not in waiting.read_text()


def test_a_record_that_waits_in_a_file_keeps_its_links_and_details(host, data):
    turn = host.begin().search({"url": B, "authors": ["Marsh, Ada"], "year": 2024}).fetch(A, GAUGE)
    record = turn.fetch(f"{B}/2", error="404").record(WRONG)
    store.forget_record(record["id"])
    store.json_files.save_waiting(record, "local")
    assert store.get(record["id"]) == record == store.records()[0]
