"""A column of secrets in a table: CSV, Markdown, or what a database's client prints."""

from collections.abc import Iterator

from .names import Kind, Name, kind_of
from .patterns import Pattern, Span
from .values import Value, can_be, is_identifier, is_jargon, is_mixed
from .vocabulary import describes_a_password

_LONGEST_HEADER = 400
_BESIDE_A_CELL = Pattern(r"""["*` ]{0,80}+(?:[,;\t|\r\n]|$)""")
# A space after a comma is a program's or a sentence's.
_HEADER = Pattern(r"""(?:[^,;()=:{}]|[,;](?! ))*+""")
_RULE = Pattern(r"(?:\d+\|)?[-+|: ]*---[-+|: ]*\r?\n")
# A table may be one string of a JSON object.
_ROW = Pattern(r'(?:[^\n"]|"(?!, "|\})){1,4000}+\n?')
_BEFORE_HEADER = ("\n", '": "')
_CELLS = {
    mark: Pattern(rf"""(?:^|(?<=[{mark}]))(?:"(?:[^"]|"")*+"(?=[{mark}\s]|$)|[^{mark}]*+)""")
    for mark in "\t,;|"
}
_PADDING = ' "`\r\n'


def secrets_in_column(text: str, name: Name) -> Iterator[Span]:
    """Nothing, unless the name heads a column in which some value could be no plain word."""
    if name.kind is not Kind.KEY and _BESIDE_A_CELL.match(text, name.end):
        values = [value for value in _column(text, name) if _is_secret(name.kind, value)]
        if any(is_mixed(value.text) or value.text.isdigit() for value in values):
            yield from ((value.start, value.end) for value in values)


def _column(text: str, name: Name) -> Iterator[Value]:
    start = max(0, name.start - _LONGEST_HEADER)
    for edge in _BEFORE_HEADER:
        start = name.start - len(text[start : name.start].rpartition(edge)[2])
    at = text.find("\n", name.end, start + _LONGEST_HEADER) + 1
    header = text[start:at]
    mark = next((mark for mark in _CELLS if mark in header.strip().rstrip(",;")), None)
    if mark is None or not _HEADER.fullmatch(header):
        return
    if rule := _RULE.match(text, at):
        at = rule.end()
    elif "| " in header:  # a row of a table, and not its head
        return
    heads = list(_CELLS[mark].finditer(header))
    column = sum(start + head.end() < name.end for head in heads)
    while (row := _ROW.match(text, at)) and len(cells := _cells(row[0], mark)) == len(heads):
        cell = row[0][slice(*cells[column])]
        if kind_of(cell) and not is_mixed(cell):  # another table begins
            return
        yield Value(cell, at + cells[column][0], at + cells[column][1], is_quoted=False)
        at = row.end()


def _cells(row: str, mark: str) -> list[Span]:
    return [
        (cell.end() - len(cell[0].lstrip(_PADDING)), cell.start() + len(cell[0].rstrip(_PADDING)))
        for cell in _CELLS[mark].finditer(row)
    ]


def _is_secret(kind: Kind, value: Value) -> bool:
    word = value.text
    if not word.isascii() or " " in word or is_jargon(word) or not can_be(kind, value):
        return False
    return is_mixed(word) or not (is_identifier(word) or describes_a_password(word))
