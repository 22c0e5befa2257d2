"""The demo's stand-ins for a model. Each calls real tools, and then words a reply."""

from typing import Any

from .harness import Prompt, ToolCall
from .sample import INVENTED_LINK, PAGES, READ_PAGE

_SPEAKERS = {"user": "You", "assistant": "I"}


def recall(prompt: Prompt) -> str | ToolCall:
    if not prompt.results:
        return ToolCall("snow_search", {"query": prompt.question})
    result = prompt.result
    if not result.get("success"):
        return f"The search failed: {result['error']}"
    if not result["hits"]:
        return "I found nothing about that in what I remember."
    # A question with no topic gives one hit for each conversation, and all of them answer it.
    is_overview = result.get("understood", {}).get("intent") == "overview"
    hits = result["hits"]
    outdated = [hit for hit in hits[1:] if hit.get("later", 0) == hits[0].get("message_id")]
    told = hits if is_overview else hits[:1] + outdated
    return "\n\n".join(_retell(hit, hits) for hit in told)


def forget(prompt: Prompt) -> str | ToolCall:
    if not prompt.results:
        return ToolCall("snow_search", {"query": prompt.question.rpartition(" about ")[2]})
    result = prompt.result
    if hits := result.get("hits"):
        return ToolCall("snow_search", {"action": "forget", "message_id": hits[0]["message_id"]})
    if "undo" not in result:
        return str(result.get("error", "I found nothing about that."))
    return f"Forgotten. {result['message'].partition('Tell the user: ')[2]}"


def search_x(prompt: Prompt) -> str | ToolCall:
    if not prompt.results:
        return ToolCall("grok_x_search", {"query": prompt.question})
    result = prompt.result
    if not result.get("success"):
        return f"The search failed: {result['error']}"
    lines = [result["answer"], "", "Validated citations:"]
    lines += [f"- {post['url']}, posted {post['posted_at'][:10]}" for post in result["citations"]]
    lines += [f"No citation backs {url}" for url in result["unverified_links"]]
    return "\n".join(lines)


def search_web(prompt: Prompt) -> str | ToolCall:
    if not prompt.results:
        return ToolCall("web_search", {"query": prompt.question})
    if len(prompt.results) == 1:
        return ToolCall("web_fetch", {"url": READ_PAGE})
    listed = PAGES[-1]
    # Models misquote figures and make up links, so this one does too.
    return (
        f"- In one load test, a pool of 20 connections served 4,800 requests a second "
        f"([source]({READ_PAGE})).\n"
        f"- {listed['content']} ([source]({listed['url']}))\n"
        f"- There is also [a calculator]({INVENTED_LINK})."
    )


def _retell(hit: dict[str, Any], hits: list[dict[str, Any]]) -> str:
    if "role" not in hit:
        date = f", {hit['date']}" if "date" in hit else ""
        return f"From {hit.get('title') or hit['source']}{date}:\n{hit['content']}"
    # A message that is a hit itself is only named in the context of another.
    whole = {each.get("message_id"): each for each in hits}
    messages = [whole.get(each["message_id"], each) for each in (hit, *hit.get("context", []))]
    messages.sort(key=lambda message: message["message_id"])
    other = hit.get("imported_from")
    whose, speakers = (
        (f"your {other}", _SPEAKERS | {"assistant": other}) if other else ("our", _SPEAKERS)
    )
    lines = [
        f"- {speakers.get(m['role'], m['role'])} {'ran' if 'tool' in m else 'said'}: {m['content']}"
        for m in messages
    ]
    how = ", found by meaning" * ("found_by" in hit)
    return "\n".join([f"From {whose} conversation of {hit['date']}{how}:", *lines])
