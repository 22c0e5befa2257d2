from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_search_core import parse_query
from snow_search.question import chinese, english, understand
from snow_search.question.frames import Frame

NOW = datetime(2026, 6, 19, 15, 30)


@pytest.mark.parametrize(
    ("text", "topic", "role", "order"),
    [
        ("Remind me what we said about redis", "redis", None, None),
        ("Can you tell me if redis ever came up?", "redis", None, None),
        ("Do you remember our conversation about redis?", "redis", None, None),
        ("Have we talked about redis before?", "redis", None, None),
        ("search my chats for redis", "redis", None, None),
        ("How many times did we run into redis errors?", "redis errors", None, None),
        ("How many times was redis mentioned?", "redis", None, None),
        ("What did I say about redis?", "redis", "user", None),
        ("Have I ever told you about redis?", "redis", "user", None),
        ("I think I mentioned redis", "redis", "user", None),
        ("When did I first bring up redis?", "redis", "user", "oldest"),
        ("When did I last ask about redis?", "redis", "user", "newest"),
        ("What did you recommend for redis?", "redis", "assistant", None),
        ("You told me something about redis", "redis", "assistant", None),
        ("What was your advice on redis?", "redis", "assistant", None),
        ("What did you say when I asked about redis?", "redis", None, None),
        ("Could you explain redis?", "redis", None, None),
        ("When did redis first come up?", "redis", None, "oldest"),
        ("earliest mention of redis", "redis", None, "oldest"),
        ("When did we start working on redis?", "redis", None, "oldest"),
        ("What's the latest on redis?", "redis", None, "newest"),
        ("When was the last time we discussed redis?", "redis", None, "newest"),
        ("Where did we leave off with redis?", "redis", None, "newest"),
        ("About redis: where were we?", "redis", None, "newest"),
        ("How do I start redis?", "start redis", None, None),
        ("What is her first name?", "first name", None, None),
        ("Where did we stop the server?", "stop server", None, None),
        ("Where are the slides for the talk?", "slides talk", None, None),
        ("first-class functions", "first-class functions", None, None),
        ("continue statement", "continue statement", None, None),
        ("firewall rules", "firewall rules", None, None),
        ("work history", "work history", None, None),
        ('who wrote "remind me"?', 'wrote "remind me"', None, None),
        ("What did I say about work?", "work", "user", None),
        ("Where is my key?", "key", None, None),
        ("Did we discuss the review yesterday?", "review", None, None),
        ("How often did I mention work this week?", "work", "user", None),
        ("我提过工作吗", "工作", "user", None),
        ("How did we fix that redis bug?", "redis bug", None, None),
        ("What did we decide about redis?", "redis", None, None),
        ("What was the solution for redis?", "redis", None, None),
        ("How did we fix it?", "fix", None, None),
        ("数据库最后是怎么解决的？", "数据库", None, None),
        ("that thing about redis we talked about a couple of days ago", "redis", None, None),
        ("Count how many times I said redis", "redis", "user", None),
        ("the redis password I gave you", "redis password", "user", None),
        ("Any update on redis?", "redis", None, None),
        ("数据库报错了几次", "数据库报错", None, None),
        ("mention", "mention", None, None),
        ("你还记得我们聊过的数据库吗", "数据库", None, None),
        ("我有没有跟你提过数据库？", "数据库", "user", None),
        ("我最早什么时候说过数据库", "数据库", "user", "oldest"),
        ("你上次是怎么解释数据库的？", "数据库", "assistant", "newest"),
        ("你推薦過哪些數據庫", "數據庫", "assistant", None),
        ("数据库出现过多少次", "数据库", None, None),
        ("你告诉我数据库是什么", "数据库", None, None),
        ("我的小说", "小说", None, None),
        ("Thanks! By the way, what exactly do we know about redis?", "redis", None, None),
        ("Hey Hermes, quick question: any idea about redis?", "redis", None, None),
        ("I vaguely recall something about redis", "redis", None, None),
        ("Look through our history for redis", "redis", None, None),
        ("good morning playlist", "good morning playlist", None, None),
        ("Did I at any point say redis?", "redis", "user", None),
        ("Did I happen to mention redis?", "redis", "user", None),
        ("Was it me who mentioned redis?", "redis", "user", None),
        ("Did I suggest redis?", "redis", "user", None),
        ("What did I write about redis?", "redis", "user", None),
        ("Did I write the parser?", "write parser", None, None),
        ("How often do I talk about redis?", "redis", "user", None),
        ("How often did I discuss redis?", "redis", "user", None),
        ("How many times did I bring redis up this month?", "redis", "user", None),
        ("How many times did I use the word redis?", "redis", "user", None),
        ("How do I explain redis?", "explain redis", None, None),
        ("What did the assistant say about redis?", "redis", "assistant", None),
        ("You walked me through redis, how did it go?", "redis go", "assistant", None),
        ("What steps did you give for redis?", "steps redis", "assistant", None),
        ("Count the 502 errors this week", "502 errors", None, None),
        ("How many times did redis get mentioned?", "redis", None, None),
        ("How many times have we encountered redis?", "redis", None, None),
        ("How many times did the word redis turn up in chats?", "redis", None, None),
        ("In how many conversations did redis come up?", "redis", None, None),
        ("redis so far this month", "redis", None, None),
        ("How was the bug from last Wednesday fixed?", "bug", None, None),
        ("How did we sort out Wednesday's bug?", "bug", None, None),
        ("How did we get around that bug?", "bug", None, None),
        ("How long ago did redis get started?", "redis", None, "oldest"),
        ("When did I first hear about redis?", "redis", None, "oldest"),
        ("Where is the redis config located?", "redis config", None, None),
        ("Where did I put the redis config?", "redis config", None, None),
        ("Where does Maria live?", "Maria live", None, None),
        ("Where does redis stand?", "redis", None, None),
        ("Which skill handles deploys?", "skill deploys", None, None),
        ("How does the deploy skill work?", "deploy skill", None, None),
        ("What are the limits of redis?", "limits redis", None, None),
        ("上周三讨论的那个bug最后怎么解决的", "bug", None, None),
        ("上周三那个bug怎么修的", "bug", None, None),
        ("这个月我多少次提到重构", "重构", "user", None),
        ("这周一共报了几次502", "502", None, None),
        ("上周一共聊了几次redis", "redis", None, None),
        ("我跟你说过我妹妹的事吗", "妹妹", "user", None),
        ("帮我找一下关于redis的聊天记录", "redis", None, None),
        ("最近聊的redis", "redis", None, None),
        ("你上次给的部署步骤", "部署步骤", "assistant", "newest"),
        ("配置文件放在哪", "配置文件", None, None),
        ("有没有部署相关的技能", "部署 技能", None, None),
        ("我提过开放平台吗", "开放平台", "user", None),
        ("what did u say abt redis", "redis", "assistant", None),
        ("didnt i tell u about redis b4", "redis", "user", None),
        ("whatd i say about redis", "redis", "user", None),
        ("did i mentoin redis", "redis", "user", None),
        ("ive mentioned redis right?", "redis", "user", None),
        ("when did redis 1st come up", "redis", None, "oldest"),
        ("did the topic of redis come up", "redis", None, None),
        ("what was the link you sent about redis", "link redis", "assistant", None),
        ("What was my last order?", "order", None, "newest"),
        ("how many 502s did we get this week", "502", None, None),
        ("We were working on redis, where did we leave off?", "redis", None, "newest"),
        ("did I say please", "please", "user", None),
        ("did I say hello", "hello", "user", None),
        ("what did hr say", "hr", None, None),
        ("u boot config", "u boot config", None, None),
        ("what did we say about thursdays", "thursdays", None, None),
        ("our session timeout", "session timeout", None, None),
        ("where is the bike stand?", "bike stand", None, None),
        ("continue on error", "continue error", None, None),
        ("我啥时候说过redis", "redis", "user", None),
        ("那个bug后来咋解决的", "bug", None, None),
        ("你不是说redis吗", "redis", "assistant", None),
        ("查查之前关于redis的讨论", "redis", None, None),
        ("报税的事，我们聊到哪了", "报税", None, "newest"),
        ("重试次数", "重试次数", None, None),
        ("你好", "你好", None, None),
        ("小说的作者是谁", "小说 作者", None, None),
    ],
)
def test_framing_is_understood_and_not_searched_for(text, topic, role, order):
    question = understand(text, NOW)
    assert (question.intent, question.role, question.order) == ("search", role, order)
    assert parse_query(question.topic).content_words == parse_query(topic).content_words


INTENTS = {
    "overview": [
        *("wat did we talk abt yday", "what did we dicuss yesturday", "recap yesterday pls"),
        *("tl;dr last wk", "summarise my week", "what did we discuss at 3pm yesterday"),
        *("昨天都干嘛了", "总结下昨天", "看看昨天的聊天记录", "20号那天咱俩聊了啥"),
        "What did we look at yesterday?",
        "What did we deal with on Monday?",
        "What kept me busy last week?",
        "Walk me through what we did yesterday",
        "Fill me in on last week",
        "Bring me up to speed on this week",
        "Any idea what we talked about yesterday?",
        "Good morning! What exactly did we talk about yesterday? Thanks!",
        "I need a summary of last week's work",
        "What did I need help with yesterday?",
        "Monday's conversations",
        "What did we finish last week?",
        "最近两周我做了什么项目",
        "昨天咱们说了啥来着",
        "你能总结一下这周我们讨论的内容吗",
        "昨天我们主要在研究什么",
        "我这两周都忙了些什么呀",
        "能告诉我昨天我们谈了什么吗",
        "昨天跟你聊了点什么",
        "你好，昨天聊了什么？谢谢",
        *(
            "What did we talk about yesterday?",
            "yesterday",
            "recap of last week",
            "Anything interesting from last week?",
            "今天有什么进展",
        ),
        *("What was I working on last Tuesday?", "Summarize our chats from this month"),
        *(
            "What did we get done today?",
            "What happened on 2026-06-01?",
            "catch me up on this week",
        ),
        *("What have we been up to lately?", "recent conversations", "What topics came up in May?"),
        *("What did I ask you yesterday?", "What was our first conversation about?"),
        *("Give me a rundown of what we covered in the last 3 days", "昨天聊了啥"),
        *("总结一下上周的对话", "我们最近都讨论了哪些话题？", "這週我們做了什麼"),
    ],
    "resume": [
        *("lets continue", "what was our last convo about", "what did we talk about just now"),
        *("what was my last question", "我们上次讨论到什么地方了", "上一个对话说了什么"),
        "I'm on Telegram now — pick up where we left off",
        "How did our last chat end?",
        "Now that I'm at the airport where did we leave off",
        "Where did we leave off before I went to lunch?",
        "Take it from where we left off",
        "Let's get back to it",
        "where did we break off",
        "我们最后聊的是什么",
        "我在地铁上我们刚才聊到哪了",
        *(
            "Where did we leave off?",
            "where were we",
            "where'd we leave off",
            "Let's pick up where we left off",
        ),
        *("Sorry, my train went into a tunnel. Where did we get to?", "What were we working on?"),
        *("Continue our last conversation", "What did we discuss last time?"),
        *("Where did we leave off on my laptop?", "Where did we stop yesterday?"),
        *("I switched to my phone so where were we", "What was the last thing we talked about?"),
        *("上次说到哪里了", "我换到手机了，接着刚才的聊", "继续上次的话题", "我们刚才在聊什么"),
    ],
    "rules": [
        "What are the rules you must never break?",
        "What are my standing orders?",
        "What have I told you never to do?",
        "What hard limits have I set?",
        "What rules have I asked you to stick to?",
        "我有哪些硬性要求",
        *("Which hard rules have I set?", "What are my preferences?"),
        *("What ground rules did I give you?", "我给你定了哪些规矩"),
    ],
    "profile": ["What do you know about me?", "你了解我什么"],
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, intent) for intent, texts in INTENTS.items() for text in texts]
)
def test_a_question_without_a_topic_has_an_intent(text, intent):
    assert understand(text, NOW).intent == intent


@pytest.mark.parametrize("text", ["message", "work tasks", "工作"])
def test_keywords_stay_keywords_between_bounds(text):
    assert understand(text, NOW, bounded=True)[:2] == ("search", text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("May's birthday", ["May", "birthday"]),
        ("gift for may", ["gift", "may"]),
        ("update my will", ["update", "will"]),
        ("May I deploy, or will it break?", ["deploy", "break"]),
    ],
)
def test_may_and_will_are_searched_for_only_as_nouns(text, words):
    assert parse_query(understand(text, NOW).topic).content_words == words


def test_a_named_date_stays_as_a_hint():
    assert understand("the release on 2026-06-01", NOW).hints == "2026-06-01"


PIECES = [
    *"did I you we say last first since before between and to the in on of ago week May".split(),  # noqa: SIM905
    *(
        "hr",
        "yday",
        "31",
        "0",
        "9999",
        "2026",
        "2026-02-30",
        "Friday",
        "years",
        "past",
        '"',
        "İ",
        "?",
        "-",
    ),
    *"上周三十月日前最近我你说过到年半个几",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=10), st.sampled_from(["", " "]))
def test_any_text_is_understood_without_inventing_words(pieces, gap):
    text = gap.join(pieces)
    question = understand(text, NOW)
    assert all(word in text for word in question.topic.split())
    if question.period and None not in question.period:
        assert question.period.start <= question.period.end


def test_every_frame_compiles():
    """They are compiled on first use, which for a rare wording would be in someone's turn."""
    groups = [g for language in (english, chinese) for g in vars(language).values()]
    frames = [f for g in groups if isinstance(g, tuple) for f in g if isinstance(f, Frame)]
    assert len(frames) > 30
    assert not any(frame.pattern.compiled.fullmatch("") for frame in frames)


def test_a_coming_date_that_was_talked_about_is_the_topic():
    now = datetime(2026, 12, 31)
    about = understand("what did I say about January 8?", now)
    assert ("January 8" in about.topic, about.period) == (True, None)
    assert understand("what did we talk about on January 8?", now).period is not None
