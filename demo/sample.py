"""What the demo's Hermes remembers and what its services answer. All of it is invented."""

from datetime import datetime, timedelta

from .harness import Conversation, Home, x_reply

PAGES = [
    {
        "title": "Connection pooling, explained",
        "url": "https://learn.example.org/databases/pooling?utm_source=feed",
        "content": "A pool keeps database connections open, so that requests can share them.",
    },
    {
        "title": "Choosing a pool size",
        "url": "https://docs.example.com/postgres/pool-size",
        "content": "Start with twice the number of cores, and grow the pool only if queues form.",
    },
    {
        "title": "数据库连接池调优实践",
        "url": "https://blog.example.net/2026/connection-pool",
        "content": "连接数过多会增加上下文切换，反而降低吞吐量。",
    },
    {
        "title": "Pool size and timeouts in production",
        "url": "https://ops.example.com/notes/pool-timeouts",
        "content": "Keep the pool's wait shorter than the proxy's timeout, or clients see 502s.",
    },
]
READ_PAGE = PAGES[1]["url"]
READ_TEXT = """# Choosing a pool size

Start with twice the number of cores, and grow the pool only if queues form.

In our load test, a pool of 20 connections served 3,100 requests a second. A larger pool was slower,
because the database spent its time switching between connections."""
INVENTED_LINK = "https://docs.example.com/postgres/pool-calculator"

_POSTS = [
    "https://x.com/i/status/2001000000000000001",
    "https://x.com/i/status/2001400000000000002",
]
# Besides two good citations: one on a look-alike host, and a link that nothing backs.
X_RESPONSE = x_reply(
    f"Lantern 2.0 is out, with faster imports.[[1]]({_POSTS[0]}) "
    f"Some users report that the upgrade resets their themes.[[2]]({_POSTS[1]}) "
    "A patch is said to be near: https://x.com/i/status/2001500000000000003",
    [*_POSTS, "https://x.com.example.net/i/status/2001600000000000004"],
)


def fill(home: Home) -> None:
    home.offer_pages({READ_PAGE: READ_TEXT})
    home.remember(_conversations(datetime.now().replace(hour=10, minute=0, second=0)))
    home.write(
        "memories/MEMORY.md",
        "Lantern's config file is deploy/lantern.toml.\n§\nHard rule: never deploy on a Friday.\n",
    )
    home.write("memories/USER.md", "Prefers short answers, and writes in English and Chinese.\n")
    home.write(
        "skills/ops/deploy/SKILL.md",
        "---\nname: deploy\ndescription: Deploy Lantern to staging, then to production.\n---\n"
        "Run the migrations, deploy to staging, check the health route, then promote.\n",
    )


def _conversations(today: datetime) -> list[Conversation]:
    def days_ago(days: int) -> float:
        return (today - timedelta(days=days)).timestamp()

    last_wednesday = (today.weekday() - 2) % 7 or 7
    return [
        Conversation(
            "planning",
            days_ago(40),
            [
                "I am starting a project called Lantern: a reading list that works offline.",
                "Good idea. I suggest PostgreSQL on the server and SQLite on the device.",
            ],
            "Planning Lantern",
        ),
        Conversation(
            "accounts",
            days_ago(33),
            [
                "The Norvik invoice is three weeks overdue.",
                "I have drafted a polite reminder, with the invoice attached.",
            ],
            "Norvik",
        ),
        Conversation(
            "hosting",
            days_ago(35),
            [
                "The nightly backup goes to the Ashgrove bucket, at two in the morning.",
                "Noted: Ashgrove, every night at 02:00.",
            ],
            "Backups",
        ),
        Conversation(
            "video",
            days_ago(25),
            [
                "Make the screen recording small enough to send by mail.",
                {
                    "command": "ffmpeg -i tour.mov -c:v libx266 tour.mp4",
                    "output": "Unknown encoder 'libx266'",
                    "exit_code": 1,
                },
                {
                    "command": "ffmpeg -i tour.mov -vf scale=1280:-2 -c:v libx264 -crf 28 tour.mp4",
                    "output": "video:8214kB audio:640kB",
                    "exit_code": 0,
                },
                "It is 9 MB now, down from 212.",
            ],
            "Shrinking the tour video",
        ),
        Conversation(
            "costs",
            days_ago(9),
            [
                "Ashgrove doubled its prices, so we keep the backup at Tarnwell from today.",
                "I have moved it, and a test restore worked.",
            ],
            "Storage costs",
        ),
        Conversation(
            "migration",
            days_ago(20),
            [
                "我们什么时候把数据库迁移到新的服务器？",
                "定在周六凌晨两点，迁移前先做一次完整备份。",
            ],
            "数据库迁移",
        ),
        Conversation(
            "checkout-bug",
            days_ago(last_wednesday),
            [
                "There is a bug in checkout: it returns a 502 error whenever traffic rises.",
                "The logs show requests waiting for a database connection until nginx gives up.",
                "So what do we change?",
                "I raised the pool size from 5 to 20 and shortened its wait. The 502s stopped.",
            ],
            "502 at checkout",
        ),
        Conversation(
            "trip",
            days_ago(1) + 3600,
            [
                "Help me plan three days in Kyoto in April, without crowds.",
                "Go to Fushimi Inari at dawn, spend a day in Ohara, and leave the last for Uji.",
            ],
            "Three days in Kyoto",
            source="desktop",
        ),
    ]
