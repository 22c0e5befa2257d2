"""A question that names only a sort of work, with a period or "last", gets a list of that work."""

import time

import pytest

FINE, FAILED = {"output": "", "exit_code": 0}, {"output": "No route", "exit_code": 255}
PAGE = "https://hugo.example/layouts"
DAY = 86_400


@pytest.fixture
def day(chats):
    chats.say("old", "I read the meter, edited the list and ran out of space")
    chats.now = time.time() - DAY
    chats.say("new", "back up the office")
    chats.run("new", "terminal", FAILED, command="rsync office nas:")
    chats.run("new", "web_extract", {"results": [{"url": PAGE, "content": "Hi"}]}, urls=[PAGE])
    chats.run("new", "write_file", {}, path="index.html", content="<h1>")
    chats.run("new", "terminal", FINE, command="sed -i 's/68/75/' quote.toml")
    chats.run("new", "patch", {"success": False}, path="missed.txt")
    chats.run("new", "terminal", FINE, command="uptime")
    chats.say("new", "I ran it all, and edited what you read", "assistant")
    return chats


def subjects(answer):
    documents = (hit.document for hit in answer.hits if hit.document.is_work)
    return [d.fields.get("path") or d.fields.get("url") or d.text for d in documents]


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("what was the last command?", "uptime"),
        ("what was the last command you ran?", "uptime"),
        ("what was the last file we edited?", "quote.toml"),
        ("what was the last page you read?", PAGE),
        ("what was the last command that failed?", "rsync office nas:"),
        ("最后一条命令是什么", "uptime"),
        ("rsync 命令再给我一遍", "rsync office nas:"),
        ("最后改的文件是哪个", "quote.toml"),
        ("最近一周哪些命令失败了", "rsync office nas:"),
        ("最近一周看了哪些网页", PAGE),
        ("¿Cuál fue el último comando?", "uptime"),
        ("¿Qué archivos cambiaste en los últimos 7 días?", "quote.toml"),
        ("Qual foi o último comando?", "uptime"),
        ("Was war der letzte Befehl?", "uptime"),
    ],
)
def test_the_last_of_a_sort_comes_before_what_only_holds_the_verb(day, question, first):
    answer = day.search(question)
    assert answer.hits[0].document.is_work
    assert subjects(answer)[0] == first


@pytest.mark.parametrize(
    ("question", "listed"),
    [
        ("which commands failed in the past week?", ["rsync office nas:"]),
        ("which files did we change in the past week?", ["quote.toml", "index.html"]),
        ("which pages did we look at in the past week?", [PAGE]),
    ],
)
def test_a_period_lists_just_the_work_that_was_asked_for(day, question, listed):
    assert subjects(day.search(question)) == listed


@pytest.mark.parametrize(
    "question",
    [
        "what was the last error?",
        "what went wrong in the past week?",
        "Welche Fehler gab es in den letzten 7 Tagen?",
    ],
)
def test_errors_are_listed_though_they_lack_the_word(day, question):
    assert "No route" in subjects(day.search(question))


def test_a_file_that_was_only_read_is_not_passed_off_as_changed(plain):
    plain.run("a", "terminal", FINE, command="sed -n 1p stock.csv")
    assert "No call that wrote" in plain.search("which chats changed stock.csv?").message
    plain.run("a", "terminal", FINE, command="sort new.csv > stock.csv")
    assert plain.search("which chats changed stock.csv?").message == ""
    assert "counts all that names" in plain.search("how often did we edit stock.csv?").message


def test_a_file_without_an_extension_is_a_file(plain):
    written, _ = plain.run("a", "patch", {}, path="app/Podfile")
    plain.run("a", "read_file", {}, path="app/Podfile")
    hits = plain.search("when did we last edit the Podfile?").hits
    assert [hit.document.ref for hit in hits] == [written]


def test_a_scheduled_run_in_the_period_comes_before_a_chat_outside_it(chats):
    chats.say("chat", "the orders came late")
    chats.now = time.time() - DAY
    chats.begin("run", source="cron")
    run = chats.say("run", "Today: 12 orders", "assistant")
    assert chats.search("orders in the past 3 days").hits[0].document.ref == run
