"""Whatever the home and the caller, no guest gets text from a chat that they were not in."""

import contextvars
import json
from itertools import count
from types import SimpleNamespace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from .world import World, at

OWNER = ("telegram", "1")
PEOPLE = st.tuples(st.sampled_from(["telegram", "slack"]), st.sampled_from("123"))
# A direct chat, a group, a thread whose session all share, and a group that is typed as direct.
PLACES = st.sampled_from(["dm", "group", "thread", "shared"])
VISITS = st.tuples(PEOPLE, PLACES)
WAYS = st.sampled_from(["turn", "no row", "background", "subagent", "job", "command"])
OWNERS = st.sampled_from([None, ["telegram:1"], ["telegram:1", "cron", 2], "telegram:1, slack:"])
serial = count()


def source_of(person, place):
    platform, user = person
    chat_id = {"dm": f"D{user}", "shared": "G5"}.get(place, "C9")
    kind = "dm" if place == "dm" or (place, platform) == ("shared", "slack") else "group"
    thread = "77" if place == "thread" else ""
    key = ":".join(filter(None, ["agent:main", platform, kind, chat_id, thread]))
    key += f":{user}" * (place == "group")
    return (
        platform,
        {"user_id": user, "chat_id": chat_id, "thread_id": thread, "session_key": key},
        kind,
    )


def ask(world, hermes, visit, way, session):
    from gateway.session_context import set_session_vars

    platform, ids, kind = source_of(*visit)
    sender = SimpleNamespace(platform=platform, chat_type=kind, **ids)
    hermes.invoke_hook("pre_gateway_dispatch", event=SimpleNamespace(source=sender))
    if way == "command":
        return hermes.get_plugin_command_handler("recall")("biopsy")
    if way in ("no row", "background"):
        session = f"bg_{next(serial)}"
    if way == "background":
        world.db.create_session(session, platform)
    else:
        set_session_vars(platform=platform, **ids)
    hermes.invoke_hook("pre_llm_call", session_id=session, platform=platform, sender_id=visit[0][1])
    later = f"{'cron_' * (way == 'job')}x{next(serial)}"
    if way == "subagent":
        world.db.create_session(later, "subagent", parent_session_id=session)
        hermes.invoke_hook("subagent_start", parent_session_id=session, child_session_id=later)
    elif way == "job":
        world.db.create_session(later, "cron")
        made = {"args": {"action": "create"}, "result": json.dumps({"job_id": later[5:]})}
        hermes.invoke_hook("post_tool_call", tool_name="cronjob", session_id=session, **made)
    else:
        return everything(world, session)
    return contextvars.Context().run(everything, world, later)


def everything(world, session):
    asked = [{"query": q} for q in ("biopsy", "what did we do this month?", "where were we?")]
    asked += [{"action": "read", "message_id": number} for number in range(1, 16, 2)]
    return "".join(world.raw(session, **arguments) for arguments in asked)


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(VISITS, max_size=4), VISITS.filter(lambda v: v[0] != OWNER), WAYS, OWNERS)
def test_no_guest_gets_text_from_a_chat_they_were_not_in(
    hermes, tmp_path_factory, earlier, visit, way, owners
):
    world = World(tmp_path_factory.mktemp("home"), "off")
    world.configure(owners=owners)
    world.write("memories/MEMORY.md", "biopsy inmemory")
    world.chat("desk", at(9), "biopsy atthedesk", "ok")
    # The owner has a direct chat on each platform, so that no stranger is its only user.
    visits = [(OWNER, "dm"), (("slack", "0"), "dm"), *earlier, visit]
    chats = {}
    for each in visits:
        platform, ids, kind = source_of(*each)
        session, word = ids["session_key"], f"in{platform}{ids['chat_id']}x"
        chats[word] = (platform, ids["chat_id"])
        world.chat(session, at(3), f"biopsy {word}", "ok", source=platform, chat_type=kind, **ids)
    try:
        shown = contextvars.copy_context().run(ask, world, hermes, visit, way, session)
    finally:
        world.close()
    assert {chats[each] for each in chats if each in shown} == {chats[word]}
    assert "inmemory" not in shown
    assert "atthedesk" not in shown
