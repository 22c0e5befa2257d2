"""Print. What strangers wrote is never read as markup, or sent as a control character."""

import json
import sys

from rich.console import Console
from rich.text import Text

from hermes_search_core import printable

from ..names import PLUGIN_ID


def say(text: str = "", style: str = "") -> None:
    Console(soft_wrap=True).print(Text(printable(text), style))


def warn(message: str) -> None:
    print(f"{PLUGIN_ID}: {printable(message)}", file=sys.stderr)


def print_json(text: str) -> None:
    # Escapes survive any encoding, and cannot steer a terminal.
    print(json.dumps(json.loads(text), indent=2), flush=True)
