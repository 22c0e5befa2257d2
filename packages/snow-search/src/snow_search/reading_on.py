"""Read a conversation on from one of its messages."""

from hermes_search_core import ArgumentError, ConfigurationError, parse_query, success, to_json

from .answer import Answer, message_hit
from .arguments import Arguments
from .call import Call
from .fitting import Entry, entry, leading_terms
from .history import SPOKEN
from .names import NOTE
from .question import Question
from .result import RESULT_CHARS, few_warnings
from .search import MESSAGES_OFF

_MESSAGES = 20
_LARGEST_ID = 2**63 - 1
_ENVELOPE_SLACK = 100


def read_on(call: Call, arguments: Arguments) -> tuple[Answer, int | None]:
    """The messages from `message_id` on, and the id of the one after them."""
    if arguments.message_id is None:
        raise ArgumentError("message_id: is needed to read. Every message hit has one.")
    if not call.reads_messages:
        raise ConfigurationError(MESSAGES_OFF)
    excerpt = abs(arguments.message_id) <= _LARGEST_ID and call.history.read(
        call.viewer,
        arguments.message_id,
        arguments.limit_or(_MESSAGES),
        frozenset(arguments.role_filter or SPOKEN),
        reveal=arguments.reveal and call.access.is_owner,
    )
    gaps = list(call.scope_warnings)
    if arguments.reveal and not call.access.is_owner:
        gaps.append("Only the owner can have a secret revealed.")
    if not excerpt:
        # A guest is not told whether the message exists.
        raise ArgumentError(" ".join(["message_id: no message with this id can be read.", *gaps]))
    hits = [message_hit(message, excerpt.session) for message in excerpt.messages]
    answer = Answer(
        "", Question("search", ""), call.now.tzinfo, hits, gaps=gaps, notices=call.notices
    )
    return answer, excerpt.next_id


def render_reading(call: Call, arguments: Arguments) -> str:
    """Whole messages while they fit. Of one that never would, the part that `query` points to."""
    answer, next_id = read_on(call, arguments)
    fields = {"note": NOTE, "action": "read", "warnings": few_warnings(answer.warnings)}
    room = RESULT_CHARS - len(to_json(fields)) - _ENVELOPE_SLACK
    terms = leading_terms(parse_query(arguments.query)) or None
    entries: list[Entry] = []
    for hit in answer.hits:
        width = RESULT_CHARS
        shown = entry(hit, None, answer.zone, width)
        while not entries and len(to_json(shown)) > room and width:
            width = width * 7 // 8
            shown = entry(hit, terms, answer.zone, width)
        room -= len(to_json(shown)) + 1
        if entries and room < 0:
            next_id = shown["message_id"]
            break
        entries.append(shown)
    return success({**fields, "hits": entries, "next_message_id": next_id}, max_chars=RESULT_CHARS)
