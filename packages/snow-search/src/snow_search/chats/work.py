"""The agent's work as it is shown: the call that matters, the page, the part of an output."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile

from hermes_search_core import Query, Term, mask_secrets, passage, terms_in

from ..types import Document, Wants
from .documents import as_call, as_said, message_document
from .hermes.calls import EDGE_BYTES, action_of, has_failed, pages_in
from .hermes.content import stored_text
from .hermes.view import View
from .tags import KINDS
from .values import Call, Message
from .writes import written_by

OUTPUT_CHARS = 400
"""An output is judged by this much of it: words that lie further apart are not about one thing."""
_LOOKED_AHEAD = 12
_LONGEST_EXCHANGE = 40
_OTHER_CALLS, _OTHER_CHARS = 4, 200
_ANYTHING = Wants()


def focused(view: View, message: Message, query: Query, wants: Wants = _ANYTHING) -> Document:
    """The message as a hit for the query."""
    session = view.session(message.session_id)
    if message.calls:
        terms = (*query.main_terms, *query.loose)
        best = _best_call(message.calls, terms, wants)
        said = _said(message)
        if said and len(terms_in(said, terms)) > len(terms_in(best.text, terms)):
            return as_said(message, session)._replace(text=said)
        return one_call(view, message, best)
    document = message_document(message, session)
    if message.role != "tool":
        return document
    is_page = action_of(message.tool) == "page" and not message.has_failed
    if is_page and (page := _best_page(view, message, query, document)):
        return page
    text = passage(message.text, query, OUTPUT_CHARS)
    cut = {"full_length": len(message.text)} if len(text) < len(message.text) else {}
    return document._replace(text=text, fields={**document.fields, **cut})


def one_call(view: View, message: Message, call: Call) -> Document:
    """A row is one hit, so its other calls of this sort are named beside the one that is shown."""
    said = as_said(message, view.session(message.session_id))
    document = as_call(said, call, failure_of(view, message, call))
    others = [c.subject for c in message.calls if c is not call and c.action == call.action]
    named = [subject[:_OTHER_CHARS] for subject in others if subject][:_OTHER_CALLS]
    return document._replace(fields={**document.fields, "sent_with": named}) if named else document


def _best_call(calls: Sequence[Call], terms: Sequence[Term], wants: Wants) -> Call:
    def fit(call: Call) -> tuple[int, ...]:
        held = terms_in(call.text, terms)
        return (
            wants.is_change and len(terms_in(written_by(call), terms)),
            len(held),
            call.action in KINDS.get(wants.kind, ()),
            len(held if not held or call.subject == call.text else terms_in(call.subject, held)),
        )

    # Of equals, the last: it is the likeliest to have worked.
    return max(reversed(calls), key=fit) if calls[1:] else calls[0]


def whole(view: View, message: Message) -> Document:
    """The message as it is read. Calls that went out together have failed if one has."""
    document = message_document(message, view.session(message.session_id))
    outcomes = {failure_of(view, message, call) for call in message.calls} - {None}
    fields = {**document.fields, "failed": any(outcomes)}
    return document._replace(fields=fields) if outcomes else document


def _best_page(view: View, message: Message, query: Query, document: Document) -> Document | None:
    rows = view.tables.messages.rows([message.id])
    pages = [page for row in rows for page in pages_in(stored_text(row.content))]
    if not pages:
        return None
    terms = (*query.main_terms, *query.loose)

    def matches(page: tuple[str, str, str]) -> int:
        url, title, text = page
        return len(terms_in(f"{url} {title}", terms)) + len(
            terms_in(f"{url} {title} {text}", terms)
        )

    url, title, text = max(pages, key=matches)
    if known := view.transcripts.secrets.of(view.tables, message.session_id):
        url, title, text = (mask_secrets(part, known) for part in (url, title, text))
    return document._replace(
        text=passage(text, query, OUTPUT_CHARS) or title,
        keywords=f"{title} {url}",
        kind="page",
        fields={"tool": message.tool, "title": title[:200], "url": url},
    )


def by_call(view: View, message: Message) -> Iterator[Document]:
    """What the message says, if anything, and then each of its calls."""
    said = _said(message) if message.calls else message.text
    document = message_document(
        message._replace(text=said, calls=()), view.session(message.session_id)
    )
    if said or not message.calls:
        yield document
    for call in message.calls:
        yield as_call(document, call, failure_of(view, message, call))


def _said(message: Message) -> str:
    return message.text.partition(message.calls[0].text)[0].strip()


def failure_of(view: View, message: Message, call: Call) -> bool | None:
    """None if it has no result."""
    edges = view.tables.messages.result_edges(message.session_id, message.id, call.id, EDGE_BYTES)
    return has_failed(*edges) if edges else None


def around(view: View, document: Document) -> list[Document]:
    """The request behind a piece of work and the reply; for an error, its cause and its cure."""
    name, number = document.thread, int(document.ref)
    session = view.session(name)
    request = next(view.walk(name, number, backwards=True, roles={"user"}), None)
    reply = next(view.walk(name, number + 1), None)
    said = [each for each in (request, reply and reply.role == "assistant" and reply) if each]
    found = [message_document(message, session) for message in said]
    if document.role == "tool" and (cause := _cause(view, name, number)):
        message, call = cause
        found.append(as_call(as_said(message, session), call, document.kind == "error"))
        if document.kind == "error":
            cures = _cures(view, name, number, call)
            found += [as_call(as_said(m, session), c, False) for m, c in cures]
    return sorted(found, key=lambda each: int(each.ref))


def _cause(view: View, name: str, number: int) -> tuple[Message, Call] | None:
    call_ids = {row.call_id for row in view.tables.messages.rows([number])}
    before = view.walk(name, number, backwards=True, roles={"assistant"}, calls=True)
    calls = ((message, call) for message in islice(before, _LOOKED_AHEAD) for call in message.calls)
    return next(((message, call) for message, call in calls if call.id in call_ids), None)


def _cures(view: View, name: str, number: int, failed: Call) -> list[tuple[Message, Call]]:
    """The next thing done that worked, and the next try of the same program that did."""
    after = islice(view.walk(name, number + 1, roles={"assistant"}, calls=True), _LOOKED_AHEAD)
    worked = [
        (message, call)
        for message in after
        for call in message.calls
        if call.action != "read" and failure_of(view, message, call) is False
    ]
    program = (failed.tool, failed.subject.split()[:1])
    retries = [pair for pair in worked if (pair[1].tool, pair[1].subject.split()[:1]) == program]
    return list(dict.fromkeys(worked[:1] + retries[:1]))


def exchange(view: View, document: Document, *, outputs: bool) -> Iterator[Message]:
    """A user's request, and all up to the next one, around a message."""
    name = document.thread
    request = next(view.walk(name, int(document.ref), backwards=True, roles={"user"}), None)
    roles = {"user", "assistant", *["tool"] * outputs}
    following = view.walk(name, request.id + 1 if request else None, roles=roles, calls=True)
    own = takewhile(lambda message: message.role != "user", following)
    return chain(filter(None, [request]), islice(own, _LONGEST_EXCHANGE))
