"""How the demo prints."""

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from hermes_search_core import printable

console = Console(highlight=False, markup=False, emoji=False)


def begin(title: str, question: str = "") -> None:
    console.print()
    console.rule(title, align="left")
    if question:
        show("You", question)


def show(speaker: str, text: str) -> None:
    console.print(speaker, style="bold")
    console.print(Padding(Text(printable(text), overflow="fold"), (0, 0, 0, 2), expand=False))
