"""`snow-search forget`: hide messages or a conversation, list them, or bring them back."""

import json
import shlex
import sys
from argparse import Namespace
from datetime import tzinfo

from hermes_search_core import ArgumentError, SearchError, passage, printable, valid_unicode

from ...dates import readable
from ...recall import Recall
from ...types import Hidden, Ref
from ..forgetting import entry, still_kept, undo_commands

_EXCERPT_CHARS = 100
_LONGEST_ID = 19
_USAGE = "forget needs message ids or --session ID. Every hit shows its id. See also --list."


def run(options: Namespace, recall: Recall) -> int | None:
    words = [each for word in options.words[1:] for each in word.replace(",", " ").split()]
    if not all(word.isdecimal() and len(word) <= _LONGEST_ID for word in words):
        if options.undo or options.list:
            raise ArgumentError(_USAGE)
        _explain_search(words, recall)
        return None
    # With both, as with `read`, the messages are meant and not all of their conversation.
    refs: list[Ref] = [*map(int, words)] or [*map(valid_unicode, filter(None, [options.session]))]
    if options.list and (refs or options.undo):
        raise ArgumentError("forget --list takes nothing else.")
    if not (refs or options.list):
        if options.undo:
            raise ArgumentError(_USAGE)
        _explain_search(words, recall)
        return None
    zone = recall.now().tzinfo
    if options.list:
        name, hidden = "forgotten", recall.forgotten()
        lines = [
            f"{_described(each, zone)}; forgotten {readable(each.forgotten_at, zone)}"
            for each in hidden
        ] or ["Nothing is forgotten."]
    elif options.undo:
        name, hidden = "brought_back", recall.unforget(*refs)
        lines = [f"Brought back: {_described(each, zone)}" for each in hidden]
    else:
        name, hidden = "forgotten", recall.forget(*refs)
        lines = [line for each in hidden for line in _told(each, zone)]
        lines += ["", *(f"To undo: {each}" for each in undo_commands(hidden)), *still_kept(hidden)]
    if options.json:
        values = {"success": True, name: [entry(each, zone) for each in hidden]}
        print(json.dumps(values, indent=2), flush=True)
    else:
        print(printable("\n".join(lines)), flush=True)
    return 0


def _explain_search(words: list[str], recall: Recall) -> None:
    """Someone who meant the command must not take the search for it."""
    advice = f"As a command, {_USAGE}"
    if len(words) == 1 and _is_conversation(name := valid_unicode(words[0]), recall):
        advice = f"To forget that conversation: snow-search forget --session {shlex.quote(name)}"
    print(printable(f"Nothing was forgotten: this is a search. {advice}"), file=sys.stderr)


def _is_conversation(name: str, recall: Recall) -> bool:
    try:
        return any(hit.document.thread == name for hit in recall.read(name, limit=1).hits)
    except SearchError:
        return False


def _told(hidden: Hidden, zone: tzinfo | None) -> list[str]:
    excerpt = " ".join(passage(hidden.text, None, _EXCERPT_CHARS).split())
    return [
        f"Forgot: {_described(hidden, zone)}",
        *[f"  {excerpt}"] * bool(excerpt),
        *["  Its conversation's title is hidden too."] * hidden.hides_title,
    ]


def _described(hidden: Hidden, zone: tzinfo | None) -> str:
    what = f"conversation {hidden.session_id}"
    if isinstance(hidden.ref, int):
        what = f"message {hidden.ref} in {what}"
    if hidden.time is None:
        return f"{what}, which is no longer stored"
    return ", ".join(filter(None, [readable(hidden.time, zone), hidden.role, what]))
