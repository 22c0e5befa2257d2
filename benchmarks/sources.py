"""What search-sources costs a turn, and how fast it searches a full store.

Every call goes through the hooks that the plugin registers, in a process that has Hermes loaded.
"""

import argparse
import itertools
import json
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple, TypeVar

import search_sources
from search_sources import install, store, windows

R = TypeVar("R")
Hit = dict[str, str]

_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
_VOCABULARY = ["".join(parts) for parts in itertools.product(_SYLLABLES, repeat=3)][::11]
_HANZI = [chr(0x4E00 + 7 * n) for n in range(2_500)]
_CHINESE = [a + b for a, b in zip(_HANZI, _HANZI[1000:] + _HANZI[:1000], strict=True)]
_PAGES_PER_TURN = 10
_UNITS = {"µs": 1e6, "ms": 1e3, "s": 1, "times": 1}


class Writer:
    """Invented pages, whose words follow Zipf's law as real ones do."""

    def __init__(self) -> None:
        self._random = random.Random(0)
        self._weights = list(itertools.accumulate(1 / n for n in range(1, len(_VOCABULARY) + 1)))
        self._numbers = itertools.count()

    def text(self, words: int, chinese: bool = False) -> str:
        pool = _CHINESE if chinese else _VOCABULARY
        chosen = self._random.choices(pool, cum_weights=self._weights[: len(pool)], k=words)
        return ("" if chinese else " ").join(chosen)

    def hits(self, count: int, chinese: bool = False) -> list[Hit]:
        return [
            {
                "title": self.text(8, chinese),
                "url": f"https://site{n % 997}.example/articles/{n}",
                "description": self.text(30, chinese),
            }
            for n in itertools.islice(self._numbers, count)
        ]


def as_json(hits: list[Hit]) -> str:
    return json.dumps({"success": True, "data": {"web": hits}}, indent=2, ensure_ascii=False)


def as_blocks(hits: list[Hit]) -> str:
    blocks = (f"Title: {h['title']}\nURL: {h['url']}\nContent: {h['description']}" for h in hits)
    return json.dumps({"result": "\n\n".join(blocks)})


def as_markdown(hits: list[Hit]) -> str:
    items = (f"{n}. [{h['title']}]({h['url']})\n   {h['description']}" for n, h in enumerate(hits))
    return json.dumps({"result": "\n".join(items)})


def as_table(hits: list[Hit]) -> str:
    rows = (f"| [{h['title']}]({h['url']}) | {h['description']} |" for h in hits)
    return "\n".join(["| Title | Snippet |", "|---|---|", *rows])


class Agent:
    """Plays turns against the plugin's hooks."""

    def __init__(self, platform: str = "desktop") -> None:
        self._platform = platform
        self._hooks: dict[str, Callable[..., object]] = {}
        self._turns = itertools.count()
        self._ids: dict[str, str] = {}
        search_sources.register(
            SimpleNamespace(
                register_hook=self._hooks.__setitem__,
                register_middleware=self._hooks.__setitem__,
                register_command=lambda *_, **__: None,
                register_cli_command=lambda *_: None,
            )
        )

    @property
    def session_id(self) -> str:
        return self._ids["session_id"]

    def begin(self, new_chat: bool = False) -> None:
        number = next(self._turns)
        chat = f"own-{number}" if new_chat else f"chat-{number // 10}"
        self._ids = {"session_id": chat, "turn_id": f"turn-{number}"}
        hook = self._hooks["pre_llm_call"]
        hook(user_message="Look it up.", platform=self._platform, **self._ids)

    def call(self, tool: str, result: str, args: object = None) -> None:
        hook, args = self._hooks["post_tool_call"], args or {"query": "a query"}
        hook(tool_name=tool, args=args, result=result, status="ok", **self._ids)

    def finish(self, reply: str) -> str:
        hook = self._hooks["transform_llm_output"]
        edited = hook(response_text=reply, session_id=self.session_id, platform=self._platform)
        self._hooks["on_session_end"](**self._ids)
        return str(edited)


class Timing(NamedTuple):
    wall: float
    processor: float


def timed(work: Callable[..., R], *arguments: object) -> tuple[R, Timing]:
    wall, processor = time.perf_counter(), time.thread_time()
    result = work(*arguments)
    return result, Timing(time.perf_counter() - wall, time.thread_time() - processor)


def median(timings: Iterable[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*timings, strict=True)))


def row(what: str, timing: Timing, unit: str, target: str = "") -> None:
    wall, processor = (f"{value * _UNITS[unit]:.1f} {unit}" for value in timing)
    print(f"| {what} | {wall} | {processor} | {target} |", flush=True)


def uncounted(agent: Agent) -> None:
    agent.begin()
    result = json.dumps({"output": "origin https://git.example/app.git (fetch)", "exit_code": 0})
    timing = median(timed(agent.call, "terminal", result)[1] for _ in range(5_000))
    agent.finish("Done.")
    row("Short result of a tool that does not count", timing, "µs", "under 50 µs")


def capture(agent: Agent, writer: Writer) -> None:
    def measure(shape: Callable[[list[Hit]], str], count: int) -> Timing:
        agent.begin()
        _, timing = timed(agent.call, "web_search", shape(writer.hits(count)))
        assert f'n="{count}"' in agent.finish("Done.")
        return timing

    shapes = {
        "JSON": as_json,
        "labelled blocks": as_blocks,
        "Markdown list": as_markdown,
        "Markdown table": as_table,
    }
    for name, shape in shapes.items():
        count = 100_000 * 100 // len(shape(writer.hits(100)))
        small = median(measure(shape, count) for _ in range(21))
        large = median(measure(shape, count * 10) for _ in range(5))
        row(f"100 KB search result, {name} ({count} pages)", small, "ms", "under 10 ms")
        growth = Timing(large.wall / small.wall, large.processor / small.processor)
        row("The same at 1 MB", growth, "times", "about 10 times")


def padded(agent: Agent, writer: Writer) -> None:
    """Two pages, with 9 MB between them, and a reply whose link must be sought in all of it."""

    def turn(result: str) -> None:
        agent.begin()
        agent.call("web_search", result)
        assert 'n="2"' in agent.finish("See https://site1.example/invented")

    for name, line in (("blank lines", "\n"), ("short lines", "word\n")):
        first, second = (f"- [{hit['title']}]({hit['url']})\n" for hit in writer.hits(2))
        result = first + line * (9_000_000 // len(line)) + second
        timing = median(timed(turn, result)[1] for _ in range(3))
        row(f"A turn with a result of 9 MB of {name}", timing, "ms", "under 1 s")


def play(agent: Agent, writer: Writer, pages: int, chinese: bool = False) -> Timing:
    """One turn, whose reply cites three pages and invents a link. The time to finish it."""
    hits = writer.hits(pages, chinese)
    links = [hit["url"] for hit in hits[:3]] + ["https://site1.example/invented"]
    reply = "\n\n".join(f"{writer.text(60)} [source]({url})." for url in links)
    agent.begin()
    agent.call("web_search", as_json(hits))
    edited, timing = timed(agent.finish, reply)
    assert edited.endswith('c="3" u="1"}')
    return timing


def full_store(agent: Agent, writer: Writer, turns: int) -> None:
    for number in range(turns):
        if number % 500 == 0:
            windows.ping("benchmark", "")
        play(agent, writer, _PAGES_PER_TURN, chinese=number % 5 == 0)
    for pages, target in ((_PAGES_PER_TURN, "under 10 ms"), (50, "under 10 ms"), (250, "")):
        timing = median(play(agent, writer, pages) for _ in range(51))
        row(f"Finish a turn of {pages} pages, store full", timing, "ms", target)
    word, chinese = _VOCABULARY, _CHINESE
    queries = {
        "a rare word": word[9_000],
        "the commonest word": word[0],
        "three common words": " ".join(word[3:6]),
        "a question": f"which page said {word[1]} {word[40]} {word[700]} {word[5_000]} absent?",
        "the commonest word, today": f"{word[0]} today",
        "a Chinese word": chinese[0],
        "a Chinese question": f"哪个网页提到{chinese[300]}{chinese[2]}的{chinese[900]}",
    }
    for name, query in queries.items():
        assert store.search(query, 30), name
        timing = median(timed(store.search, query, 30)[1] for _ in range(21))
        row(f"Search {store.count():,} turns for {name}", timing, "ms", "under 20 ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000, help="how many fill the store")
    turns = parser.parse_args().turns
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["HERMES_HOME"] = folder
        plugins = {"enabled": ["search-sources"], "search-sources": {"max_turns": turns}}
        Path(folder, "config.yaml").write_text(json.dumps({"plugins": plugins}), encoding="utf-8")
        import hermes_constants  # noqa: F401  (makes the plugin ask Hermes for its home and config)

        list(install.set_up())
        windows.ping("benchmark", "")
        agent, writer = Agent(), Writer()
        print("| Measure | Median | Processor time | Target |\n|---|---|---|---|")
        uncounted(agent)
        capture(agent, writer)
        padded(agent, writer)
        full_store(agent, writer, turns)
        size = Path(folder, "plugin-data", "search-sources", "sources.db").stat().st_size
        print(f"| Database of these turns, most with 10 pages | {size / 1e6:.0f} MB | | |")
        row("Look for secrets in all of them", timed(store.with_secrets)[1], "s")
        row("Mask all of them", timed(store.mask_all)[1], "s")


if __name__ == "__main__":
    main()
