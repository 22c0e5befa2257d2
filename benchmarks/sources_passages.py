"""How well search-sources finds the passage behind a cited sentence, and what that costs.

Each claim of WiCE and CiteCheck is one turn: the agent reads the claim's page, and cites it.
"""

import gzip
import json
import os
import re
import tempfile
from statistics import fmean
from typing import Any

from search_sources import store
from search_sources.record.shapes import Claim

from .snow_homes import SHARED, require_data
from .sources import Agent, Timing, median, row, timed

Case = dict[str, Any]

_URL = "https://pages.example/article"
_LINKS, _PAGE_BYTES = 20, 50_000
_FIGURE = re.compile(r"(?<![\w.,])[0-9]{2,4}(?![\w.,]?[0-9])", re.ASCII)
_NOTHING = Claim(text="", passage="", match="none", missing=[], shown="", open="")


def read(agent: Agent, url: str, text: str) -> None:
    result = json.dumps({"results": [{"url": url, "content": text}]}, ensure_ascii=False)
    agent.call("web_extract", result, {"urls": [url]})


def citing(sentence: str, url: str) -> str:
    return f"{sentence.strip().rstrip('.。')} ([source]({url}))."


def checked(agent: Agent, sentence: str, page: list[str]) -> Claim:
    agent.begin(new_chat=True)
    read(agent, _URL, "\n".join(page))
    agent.finish(citing(sentence, _URL))
    (record,) = store.records(agent.session_id)
    return [_NOTHING, *(claim for link in record["links"] for claim in link["claims"])][-1]


def has_support(case: Case) -> bool:
    """Whether the passage has most of the words of a sentence that people marked."""
    shown = set(case["found"]["passage"].split())
    marked = (set(case["page"][number].split()) for number in case["supporting"])
    return any(len(words & shown) >= 0.7 * min(len(words), 50) > 0 for words in marked)


def told_apart(cases: list[Case], name: str) -> float:
    """The balanced accuracy of `close`, between supported and unsupported claims."""

    def close(label: str) -> float:
        chosen = (case for case in cases if (case["set"], case["label"]) == (name, label))
        return fmean(case["found"]["match"] == "close" for case in chosen)

    return (close("supported") + 1 - close("not_supported")) / 2


def catches_a_change(agent: Agent, case: Case) -> bool | None:
    """One of the claim's figures is replaced by one that the page lacks. None if it has none."""
    claim, page = case["claim"], " ".join(case["page"])
    for figure in _FIGURE.finditer(claim):
        wrong = str(int(figure[0]) + 7)
        if figure[0] in page and wrong not in page:
            changed = claim[: figure.start()] + wrong + claim[figure.end() :]
            return any(wrong in item for item in checked(agent, changed, case["page"])["missing"])
    return None


def quality(agent: Agent, cases: list[Case]) -> None:
    for case in cases:
        case["found"] = checked(agent, case["claim"], case["page"])
    supported = [case for case in cases if case["label"] == "supported"]
    marked = [case for case in cases if case["supporting"] and case["label"] != "not_supported"]
    caught = [one for case in supported if (one := catches_a_change(agent, case)) is not None]
    alarms = [bool(case["found"]["missing"]) for case in supported]
    print("| Measure | Share |\n|---|--:|")
    for name, share in (
        (
            f"A supporting sentence is shown, of {len(marked)}",
            fmean(map(has_support, marked)),
        ),
        ("Told apart, WiCE", told_apart(cases, "wice")),
        ("Told apart, CiteCheck", told_apart(cases, "citecheck")),
        (f"A changed figure is missing, of {len(caught)}", fmean(caught)),
        (f"False alarms, of {len(alarms)}", fmean(alarms)),
    ):
        print(f"| {name} | {share:.3f} |")


def long_turn(agent: Agent, cases: list[Case], number: int) -> tuple[Timing, Timing]:
    """The time to take in the pages, and to check and record the reply."""
    chosen = cases[number * _LINKS : (number + 1) * _LINKS]
    padding = "\n".join(line for case in cases[-200:] for line in case["page"])
    urls = [f"https://site{n}.example/article" for n in range(_LINKS)]
    texts = ("\n".join([*case["page"], padding]).encode()[:_PAGE_BYTES] for case in chosen)
    pages = [text.decode(errors="ignore") for text in texts]
    reply = " ".join(citing(case["claim"], url) for case, url in zip(chosen, urls, strict=True))
    agent.begin(new_chat=True)

    def read_all() -> None:
        for url, page in zip(urls, pages, strict=True):
            read(agent, url, page)

    return timed(read_all)[1], timed(agent.finish, reply)[1]


def speed(agent: Agent, cases: list[Case]) -> None:
    print("\n| Measure | Median | Processor time | Target |\n|---|---|---|---|")
    for name, language in (("wice", "English"), ("citecheck", "Chinese")):
        own = [case for case in cases if case["set"] == name]
        reading, checking = zip(*(long_turn(agent, own, n) for n in range(9)), strict=True)
        row(f"Take in 20 {language} pages of 50 KB", median(reading), "ms")
        row("Check and record a reply that cites each", median(checking), "ms", "under 100 ms")


def main() -> None:
    require_data()
    cases = json.loads(gzip.decompress((SHARED / "data" / "citations.json.gz").read_bytes()))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["HERMES_HOME"] = folder
        agent = Agent(platform="cli")
        quality(agent, cases)
        speed(agent, cases)


if __name__ == "__main__":
    main()
