"""Commands, files, errors and pages are recalled like what was said."""

import json
import time

import pytest

from hermes_search_core import Caller
from snow_search import Recall
from snow_search.chats.values import Call
from snow_search.chats.writes import written_by

FINE = {"output": "", "exit_code": 0}
BAD = "ffmpeg -i in.mov -c:v libx266 out.mp4"
GOOD = "ffmpeg -i in.mov -c:v libx265 -crf 28 out.mp4"


def refs(answer):
    return [hit.document.ref for hit in answer.hits]


@pytest.fixture
def video(chats):
    chats.say("video", "make the holiday clips smaller")
    chats.run("video", "terminal", {"output": "Unknown encoder", "exit_code": 1}, command=BAD)
    chats.run("video", "terminal", FINE, command=GOOD)
    chats.say("video", "They are a third of the size now.", "assistant")
    return chats


def test_the_attempt_that_worked_leads_with_its_request(video):
    first, second = video.search("give me that ffmpeg command again").hits[:2]
    assert (first.text, dict(first.document.fields)) == (
        GOOD,
        {"tool": "terminal", "failed": False},
    )
    assert (second.text, second.document.fields["failed"]) == (BAD, True)
    assert first.context[0].text == "make the holiday clips smaller"


def test_a_command_is_found_by_the_words_of_its_request(video):
    assert GOOD in video.texts("which command made the holiday clips smaller?")[:2]


def test_an_error_comes_with_its_cause_and_its_cure(video):
    error = video.search("Unknown encoder").hits[0]
    assert error.document.kind == "error"
    assert [each.text for each in error.context if each.is_work] == [BAD, GOOD]


def test_calls_are_counted_and_output_only_on_request(video):
    assert (video.total("ffmpeg"), video.total("encoder")) == (2, 0)
    assert video.total("encoder", role_filter="tool") == 1
    assert video.texts("encoder", role_filter="user,assistant") == []


def test_a_reading_shows_calls_and_how_they_went(video):
    documents = [hit.document for hit in video.recall.read("video").hits]
    calls = [(each.text, each.fields["failed"]) for each in documents if each.kind == "command"]
    assert (len(documents), calls) == (5, [(BAD, True), (GOOD, False)])


def test_work_can_be_left_out_as_it_once_was(video):
    with Recall(video.home, settings={"include_work": False, "index": "off"}) as recall:
        assert recall.search("ffmpeg encoder").hits == []
        assert recall.search("encoder", role_filter="tool").total == 1
        assert len(recall.read("video").hits) == 2


def test_escaped_arguments_are_found_in_their_own_script(chats):
    call, _ = chats.run(
        "a", "write_file", {"bytes_written": 9}, path="/srv/装修预算.md", content="x"
    )
    assert refs(chats.search("装修预算")) == [call]


def test_writing_is_told_from_reading(chats):
    written, _ = chats.run("a", "patch", {"success": True}, path="app/db.py", new_string="x = 1")
    edited, _ = chats.run("b", "terminal", FINE, command="sed -i s/1/2/ app/db.py")
    chats.run("c", "read_file", {"content": "x = 2"}, path="app/db.py")
    chats.run("d", "write_file", {"error": "Permission denied"}, path="app/db.py", content="")
    assert sorted(refs(chats.search("Which chats changed db.py?"))) == [written, edited]
    assert refs(chats.search("when did we last edit db.py?"))[0] == edited


def test_a_page_has_its_title_and_address(chats):
    pages = [
        {"url": "https://a.example/kilns", "title": "Kilns", "content": "Fire at cone six."},
        {
            "url": "https://b.example/glaze",
            "title": "Crazing",
            "content": "Glaze cracks as it cools.",
        },
    ]
    chats.run("a", "web_extract", {"results": pages}, urls=[page["url"] for page in pages])
    page = chats.search("the article on why glaze cracks").hits[0].document
    assert (page.fields["title"], page.fields["url"]) == ("Crazing", "https://b.example/glaze")


def test_a_log_ranks_below_a_message_and_repeats_collapse(chats):
    said = chats.say("a", "I suspect that the boiler relay is what keeps waking us up at night")
    for n in range(10):
        chats.run(f"log-{n}", "terminal", {"output": "boiler relay"}, command="dmesg")
    answer = chats.search("boiler relay")
    assert (refs(answer)[0], [hit.repeats for hit in answer.hits]) == (said, [1, 10])


def test_a_scheduled_run_with_the_answer_beats_chats_with_a_word_of_it(chats):
    chats.apart(*(f"the weather was nice on trip {n}" for n in range(15)))
    chats.begin("run", "cron")
    report = chats.say("run", "Weather station: battery voltage is low", "assistant")
    assert refs(chats.search("weather station battery voltage"))[0] == report


def test_a_search_can_be_limited_to_a_conversation(chats):
    first, _ = chats.say("a", "an otter"), chats.say("b", "another otter")
    assert refs(chats.search("otter", session_id="a")) == [first]
    assert "No conversation" in chats.search("otter", session_id="nope").message


def test_a_group_member_gets_the_chat_but_not_the_work_for_others(chats):
    chats.begin("group", "telegram", user_id="1", chat_id="-5", chat_type="group")
    said = chats.say("group", "check the otter ledger")
    call, result = chats.run("group", "terminal", {"output": "otter owes 900"}, command="cat otter")
    guest = Caller("telegram", "2", "-5", "group")
    answer = chats.search("otter", caller=guest)
    assert (refs(answer), answer.total, list(answer.hits[0].context)) == ([said], 1, [])
    assert chats.search("otter", caller=guest, role_filter="tool").hits == []
    assert {call, result} <= set(refs(chats.search("otter")))


def test_absent_words_are_those_that_nothing_holds(video):
    assert video.search("ffmpeg encoder on Redis").absent_words == ["Redis"]


@pytest.mark.parametrize(
    ("asked", "stored"),
    [("denied", "den"), ("Redis", "ready"), ("thing", "The"), ("starvation", "start")],
)
def test_another_real_word_is_no_near_spelling(indexed, asked, stored):
    indexed.say("a", f"{stored} kiln")
    assert indexed.search(asked).hits == []


def test_filler_alone_is_no_match(chats):
    wanted, _ = chats.apart("the kiln is in the shed", "I can get it and use it")
    assert refs(chats.search("how do I get to use the kiln")) == [wanted]


def together(chats, *calls):
    """Calls that go out in one row."""
    listed = [
        {"id": f"c{n}", "function": {"name": tool, "arguments": json.dumps(arguments)}}
        for n, (tool, arguments) in enumerate(calls)
    ]
    return chats.say("a", "", "assistant", tool_calls=json.dumps(listed))


@pytest.mark.parametrize(
    "question",
    ["when did we last edit area.py?", "Wann haben wir area.py geändert?", "area.pyを編集した"],
)
def test_a_change_is_to_the_file_that_is_named(plain, question):
    written = together(
        plain,
        ("write_file", {"path": "src/area.py", "content": "x = 1"}),
        ("write_file", {"path": "README.md", "content": "Run area.py"}),
    )
    plain.run("b", "terminal", FINE, command="python area.py > out/sums.txt")
    plain.run("c", "terminal", FINE, command="sed -i 's/area.py/x/' notes.md")
    hits = plain.search(question).hits
    assert [(h.document.ref, h.document.fields["path"]) for h in hits] == [(written, "src/area.py")]


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("sed -i '' -e 's/a|b/c/' one.py \"t wo.py\" && cat x.py", "one.py t wo.py"),
        ("perl -pi -e 's/a/b/' one.py", "one.py"),
        ("cat in.txt | tee -a log.txt | wc", "log.txt"),
        ("cat >> 'my-notes/größe.md' <<EOF", "my-notes/größe.md"),
        ("open('in.csv').read(); open('out.csv', 'w')", "out.csv"),
        ("make 2>&1 >/dev/null", ""),
        ("print(df[df.share > 0.5])", ""),
        ("[r for r in rows if r.kwh > limits.max]", ""),
        ("if size > limits.max and full:", ""),
        ("jq 'select(.kwh > .limit.max)' a.json", ""),
        ("grep '<td>total.net' a.html", ""),
        ("ssh nas 'df > disk.txt' && make >>build.log 2>&1", "disk.txt build.log"),
        ("Path('report.html').write_text(page)", "report.html"),
    ],
)
def test_a_command_names_the_files_that_it_writes(command, path):
    assert written_by(Call("", "terminal", "command", command, command)) == path


def test_of_calls_in_one_row_the_wanted_kind_is_shown(plain):
    plain.say("a", "reproject the vineyard mosaic")
    together(
        plain,
        ("terminal", {"command": "gdalwarp a.tif small.tif"}),
        ("terminal", {"command": "df -h"}),
        ("read_file", {"path": "plots.csv"}),
    )
    plain.say("a", "It is in small.tif.", "assistant")
    hits = plain.search("which command reprojected the vineyard?").hits
    shown = [(hit.text, hit.document.fields["sent_with"]) for hit in hits if hit.document.is_work]
    assert shown == [("gdalwarp a.tif small.tif", ["df -h"])]


def test_work_behind_a_request_keeps_to_the_filters(plain):
    plain.say("a", "look up glaze crazing")
    plain.run("a", "web_extract", {"results": [{"url": "https://a.example", "content": "Cracks"}]})
    plain.run("a", "terminal", FINE, command="ls")
    with Recall(plain.home, settings={"include_work": False, "index": "off"}) as recall:
        assert len(recall.search("the article about glaze crazing").hits) == 1
    answer = plain.search("the command for glaze crazing", kind=["said", "page"])
    assert [hit.document.kind for hit in answer.hits] == [""]


GEOID = {"url": "https://b.example/geoid", "title": "Heights"}
BLOCKS = "Title: Other\nURL: https://a.example\nContent: no\n\nTitle: {title}\nURL: {url}\n"


@pytest.mark.parametrize(
    "result",
    [
        {
            "results": [
                {"url": "https://a.example", "content": "", "error": "404"},
                {**GEOID, "content": "The undulation is 47 m", "error": None},
            ]
        },
        {"success": True, **GEOID, "snapshot": "The undulation is 47 m"},
        {"result": json.dumps([{"link": GEOID["url"], "title": "Heights", "text": "undulation"}])},
        {"result": BLOCKS.format(**GEOID) + "Content: The undulation is 47 m"},
    ],
    ids=["beside a failure", "browser", "JSON from a server", "text from a server"],
)
def test_a_page_is_known_in_each_shape(plain, result):
    plain.run("a", "mcp__web__fetch", result)
    page = plain.search("undulation").hits[0].document
    assert (page.kind, page.fields["url"], page.fields["title"]) == ("page", *GEOID.values())
    assert "True" not in page.text


def test_a_page_found_by_its_address_is_shown_rather_than_its_call(plain):
    pages = [{**GEOID, "content": "The undulation is 47 m"}]
    _, result = plain.run("a", "web_extract", {"results": pages}, urls=[GEOID["url"]])
    assert [(hit.document.ref, hit.repeats) for hit in plain.search("geoid").hits] == [(result, 1)]


def test_the_preview_of_an_oversized_result_is_decoded(chats):
    preview = json.dumps({"output": "tiles\nfailed at größe 9 and so on"})[:-8]
    stored = (
        "<persisted-output>\nThis tool result was too large.\nFull output saved to: /tmp/c.txt\n\n"
        f"Preview (first 40 chars):\n{preview}\n...\n</persisted-output>"
    )
    chats.say("a", stored, "tool", tool_name="terminal")
    assert chats.texts("tiles") == [
        "tiles\nfailed at größe 9 and\nFull output saved to: /tmp/c.txt"
    ]


@pytest.fixture
def lately(plain):
    plain.now = time.time() - 30 * 86_400
    plain.run("old", "terminal", {"output": "too old", "exit_code": 1}, command="tar x")
    plain.now = time.time() - 3 * 86_400
    plain.begin("a", "telegram", user_id="1", chat_id="-5", chat_type="group")
    plain.say("a", "tile the mosaic")
    plain.run("a", "terminal", {"output": "no space", "exit_code": 1}, command="gdal2tiles a")
    plain.run("a", "read_file", {"content": "x"}, path="seen.txt")
    plain.run("a", "write_file", {}, path="tiles.sh", content="x")
    plain.run("a", "terminal", FINE, command="sh tiles.sh")
    return plain


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("what commands did we run in the last 7 days?", ["sh tiles.sh", "gdal2tiles a"]),
        ("which files did we change in the last 7 days?", ["tiles.sh\nx"]),
        ("which files did we read in the last 7 days?", ["seen.txt"]),
        ("what failed in the last 7 days?", ["no space"]),
        ("which kiln commands did we run in the last 7 days?", []),
    ],
)
def test_a_kind_of_work_and_a_period_are_enough(lately, question, found):
    assert lately.texts(question) == found
    assert lately.texts(question, caller=Caller("telegram", "2", "-5", "group")) == []


def test_a_kind_beside_a_keyword_is_not_missed_as_a_word(video):
    answer = video.search("ffmpeg command")
    assert (answer.hits[0].text, answer.hits[0].confidence) == (GOOD, "high")
    assert answer.absent_words == []


def test_a_status_that_hermes_calls_no_error_is_no_failure(chats):
    meaning = "No matches found (not an error)"
    chats.run("a", "terminal", {"exit_code": 1, "exit_code_meaning": meaning}, command="grep otter")
    assert chats.search("grep otter").hits[0].document.fields["failed"] is False


@pytest.mark.parametrize(("key", "sees_work"), [("group:-5", False), ("group:-5:2", True)])
def test_beginning_a_groups_shared_session_gives_no_right_to_its_work(chats, key, sees_work):
    row = {"user_id": "2", "chat_id": "-5", "chat_type": "group"}
    chats.begin("group", "telegram", **row, session_key=f"agent:main:telegram:{key}")
    chats.run("group", "terminal", FINE, command="cat otter")
    assert bool(chats.search("otter", caller=Caller("telegram", **row)).hits) == sees_work
