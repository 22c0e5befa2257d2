"""What each of snow-search's ranking signals is worth: the scores when it is taken away."""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import fields, replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from snow_search.history import history_for, plan, ranking, search
from snow_search.tool import handle

from .snow_homes import Place, conversations, options, scratch, wait_for_index, write_conversation

# The weights were fitted on the first group alone.
GROUPS = {
    "LoCoMo, tuning": ("locomo", (0, 2, 4)),
    "LoCoMo, rest": ("locomo", (1, 3)),
    "CMRC": ("cmrc", (0,)),
}


class Question(NamedTuple):
    home: Path
    text: str
    evidence: set[Place]


def removals() -> Iterator[tuple[str, AbstractContextManager[object]]]:
    yield "nothing", nullcontext()
    for signal in fields(ranking.Weights):
        without = replace(ranking.WEIGHTS, **{signal.name: 0.0})
        yield signal.name.replace("_", " "), patch.object(ranking, "WEIGHTS", without)
    yield "second look", patch.object(search, "LEADING_CONVERSATIONS", 0)
    yield "vague words", patch.object(plan, "VAGUE_WEIGHT", 1.0)
    yield "single characters", patch.object(plan, "_characters", lambda query: ())
    yield "near spellings", patch.object(plan, "_MOST_RESPELLED", 0)


def score(question: Question) -> tuple[float, bool]:
    os.environ["HERMES_HOME"] = str(question.home)
    hits = json.loads(handle({"query": question.text}, ""))["hits"]
    first = {(hit.get("session_id"), hit.get("timestamp")) for hit in hits[:10]}
    sessions = list(dict.fromkeys(hit["session_id"] for hit in hits if "session_id" in hit))[:5]
    in_sessions = any(session in sessions for session, _ in question.evidence)
    return len(first & question.evidence) / len(question.evidence), in_sessions


def prepare(stack: ExitStack, name: str, numbers: tuple[int, ...]) -> Iterator[Question]:
    for conversation in map(conversations(name).__getitem__, numbers):
        home = stack.enter_context(scratch())
        os.environ["HERMES_HOME"] = str(home)
        places = write_conversation(home, conversation)
        wait_for_index(stack.enter_context(closing(history_for(home))))
        for asked in conversation["questions"]:
            yield Question(home, asked["question"], {places[label] for label in asked["evidence"]})


def main() -> None:
    options(__doc__).parse_args()
    with ExitStack() as stack:
        groups = [list(prepare(stack, *group)) for group in GROUPS.values()]
        print("| Without |", " | ".join(f"{title}: recall@10, session@5" for title in GROUPS), "|")
        print("|---|" + "--:|" * len(GROUPS))
        for name, removal in removals():
            with removal:
                scores = [zip(*map(score, group), strict=True) for group in groups]
            cells = (", ".join(f"{fmean(column):.3f}" for column in each) for each in scores)
            print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
