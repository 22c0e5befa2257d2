"""The `/recall` command, which answers in a chat without a model."""

from hermes_search_core import SearchError, command_caller, inert_text, printable

from ..types import Answer
from . import wording
from .fitting import excerpt
from .homes import current_recall
from .result import few_warnings
from .tool import STATUS_PATIENCE_SECONDS

USAGE = "Usage: /recall <question>, such as /recall what did we do yesterday? Or /recall status."
REFUSAL = "/recall is refused: this gateway did not say who is asking. Ask in a message instead."

# Five short hits fit the 2,000 characters of one Discord message.
_HITS = 5
_PASSAGE_CHARS = 200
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
        answer = asked.search(text)
    except SearchError as error:
        return f"Recall failed: {printable(error.message)}"
    return _with_warnings(_answer_lines(answer), few_warnings(answer.warnings))


def _answer_lines(answer: Answer) -> list[str]:
    lines = [printable(wording.summary(answer)[: _PASSAGE_CHARS * 2])]
    hits = answer.hits[:_HITS]
    for hit in hits[::-1] if answer.question.intent == "resume" else hits:
        title = hit.document.title[:_TITLE_CHARS]
        lines += [
            "",
            wording.origin(hit, answer) + (f", {inert_text(title, as_code=True)}" if title else ""),
        ]
        lines.append(inert_text(excerpt(hit, answer.terms, _PASSAGE_CHARS), as_code=True))
    return lines


def _with_warnings(lines: list[str], warnings: list[str]) -> str:
    return "\n".join([*lines, *(f"\nWarning: {printable(warning)}" for warning in warnings)])
