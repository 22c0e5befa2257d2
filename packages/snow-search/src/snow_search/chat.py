"""The `/recall` command, which answers in a chat without a model."""

from hermes_search_core import SearchError, command_caller, parse_arguments, printable

from . import wording
from .answer import Answer
from .arguments import Arguments
from .call import Call
from .fitting import excerpt
from .result import few_warnings
from .search import search
from .status import status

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
        call = Call(caller=caller)
        if text.strip().lower() == "status":
            report = status(call)
            lines = [f"{name}: {value}" for name, value in wording.status_rows(report)]
            return _with_warnings(lines, report["warnings"])
        answer = search(call, parse_arguments(Arguments, {"query": text}))
    except SearchError as error:
        return f"Recall failed: {printable(error.message)}"
    return _with_warnings(_answer_lines(answer), few_warnings(answer.warnings))


def _answer_lines(answer: Answer) -> list[str]:
    lines = [printable(wording.summary(answer)[: _PASSAGE_CHARS * 2])]
    hits = answer.hits[:_HITS]
    for hit in hits[::-1] if answer.question.intent == "resume" else hits:
        title = hit.session.title[:_TITLE_CHARS] if hit.session else ""
        lines += ["", wording.origin(hit, answer) + (f", {_quoted(title)}" if title else "")]
        lines.append(_quoted(excerpt(hit, answer.terms, _PASSAGE_CHARS)))
    return lines


def _quoted(text: str) -> str:
    """As code, in which a stored mention pings nobody and a stored path attaches no file."""
    plain = " ".join(printable(text).replace("`", "'").split())
    return f"`{plain.replace('MEDIA:', 'MEDIA :')}`"


def _with_warnings(lines: list[str], warnings: list[str]) -> str:
    return "\n".join([*lines, *(f"\nWarning: {printable(warning)}" for warning in warnings)])
