"""What searches and fetches did with the pages that a reply links, in any turn so far."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from hermes_search_core import Retrieval, WebUrl, document_id, page_key, unwrap_tool_result

from ..capture import BETWEEN_TEXTS, Call, opened_in_browser, outcome_of, readable, secrets_sent
from ..record.pages import Page
from ..record.shapes import EarlierPage
from ..record.text import strings_in
from .evidence import Earlier, Turn

_MAX_REPLAYED = 100
_MAX_CLUES = 200
_PLAIN_RUN = re.compile(r"[a-z0-9][a-z0-9._/-]{2,}[a-z0-9]")
_NOT_IN_RAW_ADDRESS = re.compile("/(?:blob|tree)/")
# What Hermes leaves of a result that it cleared, or moved to a file.
_STAND_IN = re.compile(
    r"<persisted-output>|\[(?:Old|Duplicate) tool output|\[[\w.-]+\] .*\([\d,]+ chars[^\n]*\Z"
)
_CUT_NOTE = "[Truncated: tool response was"
_SAVED_FILE = re.compile(r"(?:saved|stored|written) (?:to|at|in|as):? ['\"`]?\S*[/\\]([\w.-]+\w)")
_LINE_NUMBER = re.compile(r"^ *[0-9]+\|", re.M)


class Retrieved(NamedTuple):
    retrievals: list[Retrieval]
    titles: dict[str, str]
    """Of the earlier pages, by address."""
    secrets: set[str]
    """Those that were sent for the earlier pages, which may repeat them."""


def retrievals_of(
    turn: Turn, earlier: Earlier, stored: Sequence[EarlierPage], links: Sequence[WebUrl]
) -> Retrieved:
    may_hold_a_link = _filter_for(links)
    before = [*earlier.remembered, *earlier.in_history]
    related = (call for call in reversed(before) if may_hold_a_link(_as_text(call)))
    replayed: list[Retrieval] = []
    pages: list[Page] = []
    secrets: set[str] = set()
    for call in islice(filter(_is_whole, related), _MAX_REPLAYED):
        outcome = outcome_of(call, turn.settings)
        replayed += outcome.retrievals if outcome else opened_in_browser(call)
        pages += outcome.pages if outcome else []
        secrets |= secrets_sent(call.args) if outcome else set()
    # The records know the states of pages whose text is gone.
    kept = [page for page in stored if may_hold_a_link(f"{page.url} {page.doi}")]
    replayed += map(_as_retrieval, kept)
    calls = [*before, *turn.evidence.calls]
    retrievals = [*turn.evidence.retrievals, *(one._replace(earlier=True) for one in replayed)]
    titles = {page.url: page.title for page in kept if page.title}
    titles |= {page.url: page.title for page in pages if page.title}
    return Retrieved([_with_saved_copy(one, calls) for one in retrievals], titles, secrets)


def _filter_for(links: Sequence[WebUrl]) -> Callable[[str], bool]:
    """Reading a result again is slow, so it must first hold a part of some link's address."""
    clues = set(map(_clue, links))

    def may_hold_a_link(text: str) -> bool:
        lowered = text.lower().replace("\\/", "/").replace("%2f", "/")
        return len(clues) > _MAX_CLUES or any(clue in lowered for clue in clues)

    return may_hold_a_link


def _clue(url: WebUrl) -> str:
    """A part that no spelling changes: the longest plain run of the id, the path or the site."""
    path = _NOT_IN_RAW_ADDRESS.sub(" ", unquote(url.path).lower())
    runs: list[str] = _PLAIN_RUN.findall(document_id(url) or path)
    return max(runs or [url.domain.removeprefix("m.")], key=len)


def _as_text(call: Call) -> str:
    return "\n".join(strings_in([call.args, call.result]))


def _is_whole(call: Call) -> bool:
    result = call.result if isinstance(call.result, str) else ""
    return not (_STAND_IN.match(result[:1_000]) or _CUT_NOTE in result[-300:])


def _as_retrieval(page: EarlierPage) -> Retrieval:
    text = readable([page.title, page.snippet]) if page.state == "listed" else ""
    aliases = tuple(filter(None, [page_key(page.doi)]))
    return Retrieval(page.url, page.state, text, aliases=aliases)


def _with_saved_copy(retrieval: Retrieval, calls: Iterable[Call]) -> Retrieval:
    if retrieval.state != "read" or isinstance(retrieval.text, str):
        return retrieval
    return retrieval._replace(text=partial(_text_and_saved_copy, retrieval.text, calls))


def _text_and_saved_copy(page: Callable[[], str], calls: Iterable[Call]) -> str:
    """A tool may cut a long page and name a file with all of it, which the agent then reads."""
    text = page()
    names = _SAVED_FILE.findall(text[:1_000] + "\n" + text[-2_000:])
    readings = (
        _LINE_NUMBER.sub("", readable(_unwrapped(call.result)))
        for call in (calls if names else ())
        if any(name in argument for name in names for argument in strings_in(call.args))
    )
    return BETWEEN_TEXTS.join([text, *dict.fromkeys(readings)])


def _unwrapped(result: object) -> object:
    return unwrap_tool_result(result) if isinstance(result, str) else result
