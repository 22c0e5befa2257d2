"""Turns for tests and pictures. The sites are real; the searches and summaries are invented."""

from .turns import Result, Script

WAL = Script(
    "Can several processes write to one SQLite database safely?",
    {
        "sqlite wal concurrent writers": [
            Result(
                "https://www.sqlite.org/wal.html",
                "Write-Ahead Logging",
                "Readers and a writer can work at once, since changes go to a separate log. "
                "There is still only one writer at a time.",
                fetched=True,
            ),
            Result(
                "https://en.wikipedia.org/wiki/Write-ahead_logging",
                "Write-ahead logging - Wikipedia",
                "A family of techniques that give a database atomicity and durability.",
            ),
            Result(
                "https://github.com/benbjohnson/litestream",
                "Litestream: streaming replication for SQLite, run as a background process that "
                "copies each change to another file or to object storage",
                "Follows the write-ahead log and takes over checkpoints.",
            ),
            Result(
                "https://www.sqlite.org/lockingv3.html",
                "File Locking And Concurrency In SQLite Version 3",
                "The five lock states of the rollback journal, and how a writer avoids starving.",
            ),
        ],
        "database is locked busy timeout": [
            Result(
                "https://docs.python.org/3/library/sqlite3.html",
                "sqlite3 — DB-API 2.0 interface for SQLite databases",
                "The timeout says how long a connection waits for a lock before it raises "
                "OperationalError. The default is five seconds.",
                fetched=True,
            ),
            Result(
                "https://docs.djangoproject.com/en/stable/ref/databases/",
                "Databases | Django documentation",
                "To avoid “database is locked”, make transactions IMMEDIATE and keep them short.",
            ),
            Result(
                "https://stackoverflow.com/questions/tagged/sqlite",
                "Newest ‘sqlite’ questions",
                "Questions on locking, journals and sharing a database between processes.",
            ),
        ],
    },
    "Yes, provided that they are on one machine and take turns. Three settings make it dependable:"
    "\n\n"
    "1. **Turn on WAL mode.** Readers no longer block the writer, though there is still "
    "[one writer at a time](https://www.sqlite.org/wal.html).\n"
    "2. **Set a busy timeout**, so that a second writer waits instead of failing. Python "
    "[waits five seconds](https://docs.python.org/3/library/sqlite3.html) by default.\n"
    "3. **Start writes with `BEGIN IMMEDIATE`.** A read that later becomes a write can fail at "
    "once, whatever the timeout. Django "
    "[gives the same advice](https://docs.djangoproject.com/en/stable/ref/databases/).\n\n"
    "Keep the file off network drives: WAL needs shared memory, and "
    "[remote locks are unreliable](https://www.sqlite.org/useovernet.html).",
)

BACKUP = Script(
    "And how do I back it up while it is in use?",
    {
        "sqlite online backup": [
            Result(
                "https://www.sqlite.org/backup.html",
                "SQLite Backup API",
                "Copies a live database a few pages at a time, locking it only briefly.",
                fetched=True,
            ),
            Result(
                "https://github.com/benbjohnson/litestream",
                "Litestream",
                "Follows the write-ahead log and takes over checkpoints.",
            ),
        ]
    },
    "Use the [backup API](https://www.sqlite.org/backup.html), which gives a consistent snapshot "
    "while others write. Copying the file alone can miss what is still in the log.",
)

CHINESE = Script(
    "SQLite 的全文搜索怎么支持中文？",
    {
        "SQLite FTS5 中文分词": [
            Result(
                "https://github.com/wangfenjin/simple",
                "simple：支持中文和拼音的 SQLite FTS5 全文搜索扩展，可选结巴分词，"
                "适用于桌面端与移动端的本地搜索场景",
                "按字切分中文并建立拼音索引，查询时可以按词组匹配，也提供高亮函数。",
                fetched=True,
            ),
            Result(
                "https://zh.wikipedia.org/wiki/全文检索",
                "全文检索 - 维基百科，自由的百科全书",
                "从文本或数据库中查找任意字词的技术，通常依靠倒排索引。",
            ),
        ],
        "trigram 分词器": [
            Result(
                "https://www.sqlite.org/fts5.html",
                "SQLite FTS5 Extension",
                "The trigram tokenizer matches any substring of three or more characters.",
                fetched=True,
            ),
            Result(
                "https://www.zhihu.com/search?q=中文分词",
                "中文分词有哪些常用方法？",
                "基于词典、基于统计与二元切分各有取舍：二元切分不需要词典，召回率高。",
            ),
        ],
    },
    "默认的分词器不切分中文。可以加载 [simple 扩展](https://github.com/wangfenjin/simple)，"
    "或者改用内置的 [trigram 分词器](https://www.sqlite.org/fts5.html)。"
    "也可以先用[结巴分词](https://github.com/fxsjy/jieba)切好再写入。",
    session="chat-2",
)

# A link in each state, and a figure that its page does not have.
LIMITS = Script(
    "How big can one SQLite database get? I have read https://sqlite.org/about.html",
    {
        "sqlite maximum database size": [
            Result(
                "https://www.sqlite.org/limits.html",
                "Implementation Limits For SQLite",
                "The largest database, row, string and number of columns.",
                fetched=True,
                text="The layout of a page is described at https://www.sqlite.org/fileformat.html, "
                "which this list takes for granted. Every limit here can be lowered at run time, "
                "and most can be raised when the library is compiled. By default a table can have "
                "at most 2,000 columns, a join at most 64 tables, and a string a billion bytes."
                "\n\nWith the largest page size, a database file can grow to about 281 terabytes. "
                "The file system usually gives out first.",
            ),
            Result(
                "https://www.sqlite.org/whentouse.html",
                "Appropriate Uses For SQLite",
                "Where one file serves well, and where a server serves better.",
                fetched=True,
                text="SQLite suits devices, application files and most websites.\n\nWhen the data "
                "nears a terabyte, a client/server database is the better choice, since it can "
                "spread its content over many files and disks.",
            ),
            Result(
                "https://en.wikipedia.org/wiki/SQLite",
                "SQLite - Wikipedia",
                "SQLite keeps a whole database in a single file on the host machine.",
            ),
            Result(
                "https://stackoverflow.com/questions/tagged/sqlite",
                "Newest ‘sqlite’ questions",
                "Questions on large files, vacuuming and slow inserts.",
            ),
        ]
    },
    "With the largest page size, a database file can grow to about 140 terabytes "
    "([limits](https://www.sqlite.org/limits.html)). "
    "Once the data nears a terabyte, a client/server database is the better choice "
    "([advice](https://www.sqlite.org/whentouse.html)). "
    "The whole database is kept in a single file "
    "([Wikipedia](https://en.wikipedia.org/wiki/SQLite))."
    "\n\nOne team reports no slowdown at 6 terabytes "
    "([their notes](https://blog.example.com/sqlite-at-scale)).\n\n"
    "Page sizes are set out in [the file format](https://www.sqlite.org/fileformat.html).\n\n"
    "[Your page](https://sqlite.org/about.html) is a good overview.\n\n"
    "You can also try [a size calculator](https://tools.example.org/sqlite-size).",
    session="chat-3",
    failures=["https://blog.example.com/sqlite-at-scale"],
)


def many_pages(count: int, query: str = "many pages", session: str = "chat-1") -> Script:
    """A turn of `count` pages on 50 sites. The reply cites the last page."""
    results = [
        Result(
            f"https://site-{n % 50}.example.com/page/{n}",
            f"Page {n}: a title of about the length that a search engine returns",
            "A summary that is long enough to fill both of its lines in the pane. " * 4,
        )
        for n in range(1, count + 1)
    ]
    batches = {f"{query} {n // 100 + 1}": results[n : n + 100] for n in range(0, count, 100)}
    searches = batches if count > 100 else {query: results}
    return Script(f"Find {count} pages.", searches, f"See {results[-1].url}", session)
