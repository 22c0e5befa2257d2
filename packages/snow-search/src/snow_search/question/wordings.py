"""How questions are framed in the further languages. The phrases are data, in `wordings.toml`."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hermes_search_core import fold, fold_in_place

from .frames import Frame, Signal, frame

_SIGNALS: dict[str, Signal | None] = {
    "resume": "resume",
    "activity": "activity",
    "count": "count",
    "oldest": "oldest",
    "newest": "newest",
    "profile": "profile",
    "framing": None,
}
_WHOLE_WORDS = r"(?<![\w/\\@#=])(?<!\w\.)(?:{})(?![\w/\\@(]|\.\w)"
# Japanese has no spaces, and a Korean phrase takes its particle or ending with it.
_BY_LANGUAGE = {"ja": "{}", "ko": r"(?<!\w)(?:{})\w*"}


class Wordings(NamedTuple):
    frames: tuple[Frame, ...]
    """They see text that is folded in place."""
    outcome_frames: tuple[Frame, ...]
    vague: frozenset[str]
    planning: frozenset[str]


@cache
def wordings(code: str) -> Wordings:
    table = _tables().get(code, {})
    frames = tuple(
        frame(_pattern(table[name], code), signal, cue="")
        for name, signal in _SIGNALS.items()
        if name in table
    )
    outcome = table.get("outcome")
    outcome_frames = (frame(f"(?P<hint>{_pattern(outcome, code)})", cue=""),) if outcome else ()
    return Wordings(frames, outcome_frames, _words(table, "vague"), _words(table, "planning"))


def _words(table: dict[str, str], name: str) -> frozenset[str]:
    return frozenset(map(fold, _listed(table.get(name, ""))))


def _listed(phrases: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in phrases.split(",") if phrase.strip()]


def _pattern(listed: str, code: str) -> str:
    longest_first = sorted(_listed(fold_in_place(listed)), key=len, reverse=True)
    choices = "|".join(map(re.escape, longest_first))
    return _BY_LANGUAGE.get(code, _WHOLE_WORDS).format(choices.replace(r"\ ", " ?"))


@cache
def _tables() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
