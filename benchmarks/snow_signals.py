"""What each of snow-search's ranking signals is worth: the scores when it is taken away."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from snow_search import Recall
from snow_search.chats import gathering, terms
from snow_search.ranking.signals import BEFORE_READING, SIGNALS

from .snow_homes import Place, conversations, options, scratch, wait_for_index, write_conversation

# The weights were fitted on the first group alone.
GROUPS = {
    "LoCoMo, tuning": ("locomo", (0, 2, 4)),
    "LoCoMo, rest": ("locomo", (1, 3)),
    "CMRC": ("cmrc", (0,)),
}


class Question(NamedTuple):
    recall: Recall
    text: str
    evidence: set[Place]


def removals() -> Iterator[tuple[str, AbstractContextManager[object]]]:
    yield "nothing", nullcontext()
    for name in SIGNALS:
        yield name.replace("_", " "), patch.dict(SIGNALS, {name: lambda _, hits: [1] * len(hits)})
    for name in ("conversation", "neighbours"):
        yield name, patch.dict(BEFORE_READING, {name: lambda pool, _: [0] * len(pool.candidates)})
    yield "length", patch("snow_search.ranking.signals.words.LENGTH_WEIGHT", 0)
    yield "second look", patch.object(gathering, "LEADING_CONVERSATIONS", 0)
    yield "vague words", patch.object(terms, "VAGUE_WEIGHT", 1.0)
    yield "single characters", patch.object(terms, "_characters", lambda query: ())
    yield "near spellings", patch.object(terms, "_MOST_RESPELLED", 0)


def score(question: Question) -> tuple[float, bool]:
    found = [hit.document for hit in question.recall.search(question.text).hits]
    first = {(each.thread, each.time) for each in found[:10]}
    sessions = list(dict.fromkeys(each.thread for each in found if each.thread))[:5]
    in_sessions = any(session in sessions for session, _ in question.evidence)
    return len(first & question.evidence) / len(question.evidence), in_sessions


def prepare(stack: ExitStack, name: str, numbers: tuple[int, ...]) -> Iterator[Question]:
    for conversation in map(conversations(name).__getitem__, numbers):
        home = stack.enter_context(scratch())
        os.environ["HERMES_HOME"] = str(home)
        places = write_conversation(home, conversation)
        wait_for_index(recall := stack.enter_context(Recall(home, settings={"meaning": "off"})))
        for asked in conversation["questions"]:
            yield Question(
                recall, asked["question"], {places[label] for label in asked["evidence"]}
            )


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
