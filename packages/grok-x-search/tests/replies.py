"""Builders for invented gateway replies."""

import json
from datetime import UTC, datetime

KEY = "test-key-CANARY-7f3a"
BASE_URL = "https://gateway.test/v1"


def post_id(moment):
    milliseconds = round(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() * 1000)
    return (milliseconds - 1_288_834_974_657) << 22


def post(handle="tidelab_demo", number=0, at="2026-03-04T12:00:00"):
    return f"https://x.com/{handle}/status/{post_id(at) + number}"


def marker(url, number=1):
    return f"[[{number}]]({url})"


def annotation(url, **fields):
    return {"type": "url_citation", "url": url, **fields}


def part(*pieces, annotations=()):
    """A text part. A piece in a list, `[url]`, becomes a marker with a positioned annotation."""
    text, found, numbers = "", [], {}
    for piece in pieces:
        if isinstance(piece, list):
            (url,) = piece
            number = numbers.setdefault(url, len(numbers) + 1)
            piece = marker(url, number)
            span = {"start_index": len(text), "end_index": len(text) + len(piece)}
            found.append(annotation(url, title=str(number), **span))
        text += piece
    return {"type": "output_text", "text": text, "annotations": [*found, *annotations]}


def message(*parts, **fields):
    return {"type": "message", "role": "assistant", "content": list(parts), **fields}


def response(*pieces, annotations=(), **fields):
    output = [message(part(*pieces, annotations=annotations))]
    return {"object": "response", "status": "completed", "output": output, **fields}


def stream(*events, newline="\n"):
    lines = [f"event: {e['type']}\ndata: {json.dumps(e, ensure_ascii=False)}\n\n" for e in events]
    return "".join(lines).replace("\n", newline)


def spans(result):
    """The text that each inline citation points at."""
    return [
        None if c["start_index"] is None else result["answer"][c["start_index"] : c["end_index"]]
        for c in result["inline_citations"]
    ]


GOOD = response("The gauge is back.", [post()])
BILLED = GOOD | {
    "usage": {
        "input_tokens": 4200,
        "output_tokens": 310,
        "cost_in_usd_ticks": 502600000,
        "server_side_tool_usage_details": {"x_posts_fetched": 12, "x_users_fetched": 1},
    }
}
