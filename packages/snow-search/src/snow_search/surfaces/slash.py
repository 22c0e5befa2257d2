"""The `/recall` command, which answers in a chat without a model."""

import re
from itertools import accumulate

from hermes_search_core import SearchError, command_caller, inert_text, printable

from ..types import Answer, Hit
from . import wording
from .fitting import excerpt
from .homes import current_recall
from .result import few_warnings
from .tool import STATUS_PATIENCE_SECONDS

USAGE = (
    "Usage: /recall <question>, such as /recall what did we do yesterday? "
    "Or /recall read <message>, or /recall status."
)
REFUSAL = "/recall is refused: this gateway did not say who is asking. Ask in a message instead."

# An answer fits the 2,000 characters of one Discord message.
_ANSWER_CHARS = 1800
_HITS = 5
_PASSAGE_CHARS = 200
_WHOLE_CHARS = 1200
_READ = re.compile(r"\s*read\s+#?([0-9]{1,18})\s*", re.IGNORECASE)
_TITLE_CHARS = 60


def recall(text: str) -> str:
    caller = command_caller()
    if caller is None:
        return REFUSAL
    if not text.strip():
        return USAGE
    try:
        asked = current_recall().asked_by(caller)
        if text.strip().lower() == "status":
            report = asked.status(patience=STATUS_PATIENCE_SECONDS)
            lines = [f"{name}: {value}" for name, value in wording.status_rows(report, asked.nouns)]
            return _with_warnings(lines, few_warnings(report["warnings"]))
        if reading := _READ.fullmatch(text):
            answer = asked.read(int(reading[1]), limit=_HITS)
            lines = _reading_lines(answer)
        else:
            answer = asked.search(text)
            lines = _answer_lines(answer)
    except SearchError as error:
        return f"Recall failed: {printable(error.message)}"
    return _with_warnings(lines, few_warnings(answer.warnings))


def _answer_lines(answer: Answer) -> list[str]:
    hits = answer.hits[:_HITS]
    shown = {hit.document.ref for hit in hits}
    blocks = []
    for hit in hits:
        lines = [_heading(hit, answer), *map(_quoted, wording.address(hit))]
        lines.append(_quoted(excerpt(hit, answer.terms, _PASSAGE_CHARS)))
        for label, each in wording.sequel(hit):
            if each.ref not in shown:
                lines.append(f"{label}: {_quoted(excerpt(Hit(each), None, _PASSAGE_CHARS))}")
        blocks.append("\n" + "\n".join(lines))
    blocks = _fitting(blocks)
    summary = printable(wording.summary(answer)[: _PASSAGE_CHARS * 2])
    return [summary, *(blocks[::-1] if answer.question.intent == "resume" else blocks)]


def _reading_lines(answer: Answer) -> list[str]:
    blocks = _fitting(
        [
            f"{_heading(hit, answer)}\n{_quoted(excerpt(hit, None, _WHOLE_CHARS))}\n"
            for hit in answer.hits
        ]
    )
    following = [*(hit.document.ref for hit in answer.hits[len(blocks) :]), answer.next_ref][0]
    return blocks + [f"More: /recall read {following}"] * (following is not None)


def _fitting(blocks: list[str]) -> list[str]:
    """The first, and as many more as there is room for."""
    sizes = accumulate(map(len, blocks))
    return blocks[: max(1, sum(size <= _ANSWER_CHARS for size in sizes))]


def _heading(hit: Hit, answer: Answer) -> str:
    title = hit.document.title[:_TITLE_CHARS]
    return wording.origin(hit, answer) + (f", {_quoted(title)}" if title else "")


def _quoted(text: str) -> str:
    return inert_text(text, as_code=True)


def _with_warnings(lines: list[str], warnings: list[str]) -> str:
    return "\n".join([*lines, *(f"\nWarning: {printable(warning)}" for warning in warnings)])
