"""Homes that many tests read. Today is Friday 19 June 2026."""

from .world import at

BUG = "There is a bug: the export button crashes the app"
FIX = "Fixed it by checking for an empty list before the export"
CLOSING = "Next we will tune the cache sizes"


def daily_life(world):
    chat = world.chat
    chat("idea", at(90), "I have an idea for a reading lamp, let's call it lantern", "Nice name")
    chat("plan", at(60), "The lantern project needs a plan", "The lantern project has three parts")
    chat("old-502", at(30), "Another 502 error, and refactoring is overdue", "Restart the proxy")
    chat("old-deploy", at(20), "What are the deploy steps?", "The deploy steps: copy and restart")
    chat("old-bug", at(25), "A bug in the login form, can you fix the bug?", "I will fix the bug")
    chat("refactor", at(12), "I am refactoring lantern", "Refactoring lantern sounds wise")
    chat("refactor-2", at(9), "More refactoring of the parser", "Good")
    chat("deploy", at(8), "Go over the deploy steps", "The deploy steps: build, test, ship")
    chat(
        "errors", at(4), "I got a 502 error", "Looking", "error 502 is back", "HTTP 502 is a proxy"
    )
    chat(
        "errors-zh",
        at(3),
        "又报502错误了",
        "我来看看",
        "我想重构数据库模块",
        "部署步骤是先构建再发布",
    )
    chat("bug", at(2), BUG, "Which screen?", "The reports screen", FIX)
    chat("trip", at(1, 9), "Plan a trip to Kyoto", "Go in autumn", title="Kyoto trip")
    chat(
        "long",
        at(1, 20),
        *(f"Line {n} on the garden" for n in range(61)),
        CLOSING,
        source="desktop",
    )
    chat("nightly", at(0, 3), "Run the nightly report", "Report sent", source="cron")
    chat("asking", at(0, 14), "A question from my phone", source="telegram", user_id="1")
    world.memory(action="add", content="The lantern config file is at ~/lantern/config.toml")
    world.memory(action="add", content="Hard rule: no deploys on Fridays")
    world.write("SOUL.md", "You are careful. Never delete files without asking.")
    world.facts.add_fact("Lantern is 80% complete")
    for n in range(40):
        world.facts.add_fact(f"Weather station {n} measures whatever remains")
    world.skill("ops/deploy", "Ship a release to production", "Run the deploy steps in order.")
    world.skill("notes", "Keep notes")


def oddities(world):
    db = world.db
    said = (
        "database migration broke the users table schema",
        "I want to refactor snow-agent",
        "the kubernetes cluster calls getUserById",
        "我们把数据库迁移到PostgreSQL了",
        "修改nginx配置",
        "折扣50%有效",
        "明日はラーメンを",
        "회의가 있습니다",
        *("Straße", "Łódź", "ёлка", "ＡＰＩ", "會議記錄", "launch 🚀", "วันนี้อากาศดีมาก"),
        *("I write C++", "Plan C is vitamin C", "I also write C#"),
        *(
            "push with --force",
            "may the force be with force",
            "the foo-bar flag",
            "foo bar foo bar",
        ),
        *("see /etc/hosts.allow", "mail ops@example.org", "pin v2.13.4", "got ECONNRESET"),
        *("O'Reilly's book", "a café nearby"),
        "filler words " * 310 + "the pangolin is here" + " more words" * 300,
        [
            {"type": "text", "text": "a photo of 长城 at dusk"},
            {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}},
        ],
    )
    for n, text in enumerate(said):
        world.chat(f"one-{n}", at(50) + n * 3600, text)

    world.chat("parent", at(40), "a long talk")
    db.end_session("parent", "compression")
    world.chat("continued", at(40, 11), "an osprey flew by", parent_session_id="parent")
    world.chat("trunk", at(40), "a talk that forks")
    world.chat(
        "branch",
        at(39),
        "a narwhal swam by",
        parent_session_id="trunk",
        model_config={"_branched_from": "trunk"},
    )
    world.chat(
        "helper",
        at(39),
        "an osprey and a narwhal",
        source="subagent",
        parent_session_id="trunk",
        model_config={"_delegate_from": "trunk"},
    )

    world.chat("compacted", at(38), "a marmot first", "Noted", "an ibex on the ridge")
    summary = "[CONTEXT COMPACTION — REFERENCE ONLY] The user saw a marmot and an ibex."
    db.archive_and_compact(
        "compacted",
        [
            {"role": "user", "content": summary},
            {"role": "user", "content": "an ibex on the ridge", "timestamp": at(38) + 120},
        ],
    )
    ids = world.chat("rewound", at(37), "hello", "Hi", "my PIN word is walrus", "Noted")
    db.rewind_to_message("rewound", ids[2])

    world.chat("decision", at(80), "Let's use the NAS as the backup target", "Agreed")
    for n in range(40):
        world.chat(f"cron-{n}", at(36) + n * 3600, "Run the job", "backup ok", source="cron")

    world.chat("searched", at(30), "look something up")
    _tool_round(db, "searched", at(30, 11), "snow_search", '{"query": "yak"}', '{"query": "yak"}')
    world.chat("books", at(29), "open the ledger")
    _tool_round(db, "books", at(29, 11), "read_file", '{"path": "ledger"}', "ledger: a tapir")
    world.chat("internal", at(28), "a quokka", source="tool")
    world.chat("titled", at(27), "the ferry was late", title="Zanzibar incident")
    world.chat("titled-too", at(26), "a gecko on the wall", title="Gecko sighting")
    world.chat("many", at(25), *(f"heron number {n}" for n in range(81)))
    world.chat("asking", at(0, 14), "earlier I saw a lynx", "Nice", "did I ever mention yak")

    world.facts.add_fact("The heron nests by the pond")
    world.facts.add_fact("The dodo is extinct")
    rumour = world.facts.add_fact("The dodo is alive")
    world.facts.update_fact(rumour, trust_delta=-1)
    world.write("memories/MEMORY.md", "Contract § 12 covers termination\r\n§\r\nCategory list")
    world.write("memories/USER.md", "\ufeffLikes oolong")
    world.write("SOUL.md", "Be kind. " * 84 + "Mind the axolotl." + " Be brief." * 300)
    world.write("skills/bom/SKILL.md", "\ufeff---\nname: bom\ndescription: Count puffins\n---\n")
    world.skill("a/b/nested", "Brew tea", "Warm the samovar first.")
    world.skill("switched-off", "Count puffins")
    world.skill(".archive/retired", "Count puffins")
    world.configure({"skills": {"disabled": ["switched-off"]}})


def _tool_round(db, session, time, name, arguments, result):
    call = {"id": "c1", "type": "function", "function": {"name": name, "arguments": arguments}}
    db.append_message(session, "assistant", None, tool_calls=[call], timestamp=time)
    db.append_message(
        session, "tool", result, tool_name=name, tool_call_id="c1", timestamp=time + 1
    )


def household(world):
    """Every chat holds the word migraine."""

    def chat(session, days_ago, source, **columns):
        world.chat(
            session, at(days_ago), f"a migraine in {session}", "Rest", source=source, **columns
        )

    chat("desk", 9, "cli")
    chat("first", 8, "telegram", user_id="111", chat_id="111", chat_type="dm")
    chat("second-old", 7, "telegram", user_id="222", chat_id="222", chat_type="dm")
    world.db.end_session("second-old", "compression")
    chat("second-continued", 6, "telegram", parent_session_id="second-old")
    chat("same-number", 5, "discord", user_id="222", chat_id="222", chat_type="dm")
    chat("club-old", 4, "telegram", user_id="222", chat_id="-5", chat_type="group")
    chat("other-club", 3, "telegram", user_id="222", chat_id="-6", chat_type="group")
    chat("first-later", 2, "telegram", user_id="111", chat_id="111", chat_type="dm")
    start = world.db.create_session
    start("as-first", "telegram", user_id="111", chat_id="111", chat_type="dm")
    start("as-second", "telegram", user_id="222", chat_id="222", chat_type="dm")
    start("as-club", "telegram", user_id="111", chat_id="-5", chat_type="group")
    start(
        "as-helper",
        "subagent",
        parent_session_id="as-second",
        model_config={"_delegate_from": "as-second"},
    )
    start("as-hook", "webhook", chat_id="hook:1", chat_type="webhook")
    start("as-desktop", "desktop")
    world.facts.add_fact("The owner gets a migraine from wine")
    world.memory(action="add", content="Migraine pills are in the drawer")
    world.skill("first-aid", "Treat a migraine")
