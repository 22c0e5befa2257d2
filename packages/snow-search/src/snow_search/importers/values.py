"""Take values out of JSON whose format drifts. A value of the wrong type reads as an empty one."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

Record = dict[str, Any]

_YEAR_3000 = 32_503_680_000


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[Record]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def record_in(text: str) -> Record:
    """The JSON object that a text is, if it is one."""
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            return record(json.loads(text, strict=False))
    return {}


def texts(content: object) -> list[str]:
    """Of a string, or of a list of strings and blocks. Images and thinking have no `text`."""
    parts = content if isinstance(content, list) else [content]
    found = (string(part) or string(record(part).get("text")) for part in parts)
    return [text for text in found if text.strip()]


def seconds(value: Any) -> float:
    """The Unix time of an ISO time, or of a number of seconds or milliseconds. Else 0."""
    try:
        try:
            number = float(value)
        except ValueError:
            moment = datetime.fromisoformat(value)
            number = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (TypeError, ValueError, OverflowError):
        return 0.0
    return next((each for each in (number, number / 1000) if 0 < each < _YEAR_3000), 0.0)
