"""The command line's options. Hermes builds them at every start, so this imports nothing heavy."""

from argparse import Action, ArgumentParser, Namespace

SUMMARY = "Search past chats, commands, files, facts, memory and skills"


class _FlagBeforeWords(Action):
    """Hermes's parser refuses words after an option, so `forget --undo 7` needs it to take them."""

    def __call__(
        self, parser: object, namespace: Namespace, values: object, option_string: object = None
    ) -> None:
        setattr(namespace, self.dest, True)
        namespace.later_words = values


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.set_defaults(later_words=(), undo=False, remove=False)
    add(
        "words",
        nargs="*",
        metavar="QUESTION",
        help="a question or keywords; or `doctor`, `setup`, `status`, `reload`, `read ID`, "
        "`import PATH` or `forget ID`. To search for one of those words, put `search` before it",
    )
    add("--since", metavar="WHEN", help="from this date or phrase on, such as 2026-03-01")
    add("--until", metavar="WHEN", help="up to and including this date or phrase")
    add("--role", help="user, assistant or tool; several with commas")
    add(
        "--sort", choices=("relevance", "newest", "oldest"), help="default: as the question implies"
    )
    add("--limit", type=int, metavar="N", help="hits per store, at most 50 (default 10)")
    add("--reveal", action="store_true", help="with read: unmask the secrets of that message")
    add("--session", metavar="ID", help="search, read or forget this conversation")
    add("--list", action="store_true", help="with import or forget: show what is there")
    add(
        "--undo",
        action=_FlagBeforeWords,
        nargs="*",
        metavar="ID",
        help="with forget: bring it back; with setup: remove the pane",
    )
    add(
        "--remove",
        action=_FlagBeforeWords,
        nargs="*",
        metavar="NAME",
        help="with import: remove what was imported",
    )
    add("--no-models", action="store_true", help="with setup: download no models")
    add("--json", action="store_true", help="print the result as the model gets it")
