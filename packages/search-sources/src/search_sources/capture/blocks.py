"""Pages written as labelled lines: `Title:` and `URL:` blocks, YAML, and simple XML."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from hermes_search_core import find_links

from .identifiers import address_of_id
from .payload import Found

_ID_LABELS = ("entry id", "arxiv id", "arxiv", "paper id", "pmid", "doi", "pmcid")
# In order of preference: the page itself, then what stands for it.
_URL_LABELS = (
    *("url", "url source", "link", "href", "source url", "链接", "网址"),
    *(
        label.format(thing)
        for thing in ("paper", "article", "abstract", "arxiv", "pubmed", "page", "post", "dataset")
        for label in ("{} url", "{} link", "link to {}")
    ),
    *("permalink", "source", "来源", *_ID_LABELS, "pdf url", "pdf link", "pdf"),
)
_TITLE_LABELS = ("title", "name", "标题", "標題", "タイトル")
_TEXT_LABELS = (
    *("snippet", "description", "summary", "abstract", "content", "raw content", "text"),
    *("highlights", "markdown content", "摘要", "描述", "内容"),
)
_LABELS = frozenset(_URL_LABELS + _TITLE_LABELS + _TEXT_LABELS)
# Indentation, any list marker or emoji, a label that may be bold, and its value.
_FIELD = re.compile(
    r"\n([ \t]*+(?:- )?)(?:(?:[*+•]|\[?[0-9]{1,4}[.)\]]|#{1,6}) ++|[🔗📄📝🌐] ?)?\*{0,2}+"
    r"([^\n:：*]{2,16}+)\*{0,2}+[:：]\*{0,2}+(.*)"
)
_XML_ENTRY = re.compile(r"<(?:item|entry|result)[ >]")
_XML_FIELD = re.compile(
    r"<(url|link|source|id|title|text|snippet|description|summary)>([^<]*+)</\1>"
    r'| (url|title)="([^"<]*+)"'
)
_HEADING = re.compile(
    r"(?:#{1,6} ++)?(?:\*\*)?"
    r"(?:(?:(?:\[|Source |Result )?[0-9]{1,4}[.)\]:]|[-*+•]) ++|【?[0-9]{1,4}[、】])?"
)
_OTHER_FIELD = re.compile(r"\W{0,6}[A-Z][A-Za-z ]{1,20}\*{0,2}:(?:\s|\*|$)")
_SECTION = re.compile(r"^(#{1,6}) .+", re.M)
_PART_OF_ENTRY = re.compile(
    r"abstract|summary|description|overview|details|metadata|links?|authors?|tags|摘要", re.I
)
_OF_LIST = re.compile(r"\b(?:results?|search\w*|found|matching)\b|搜索结果", re.I)
_NO_SUMMARY = re.compile(rf"#|---|Published\b|{_OTHER_FIELD.pattern}")
_LONGEST_SECTION = 6_000
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_BLOCK_SCALAR = re.compile(r"[|>][-+0-9]{0,2}")
_WHOLE_URL = re.compile(r"https?://[^\s<>\"]+")
_NEARBY_CHARS = 1_200


@dataclass(slots=True)
class _Field:
    label: str
    indent: int
    start: int
    end: int
    value: str
    is_yaml: bool


def labelled_pages(text: str, every: bool = False) -> list[Found]:
    """With `every`, also the addresses that look like part of another page's text."""
    fields = [
        _Field(label, len(m[1]), m.start(), m.end() - 1, m[3].strip(), m[2].islower())
        for m in _FIELD.finditer(f"\n{text}")
        if (label := m[2].lower()) in _LABELS
    ]
    # In YAML, a deeper field belongs to a part of the page, such as its author.
    if depths := [one.indent for one in fields if one.is_yaml and one.label in ("url", "link")]:
        deepest = min(depths) + 1
        fields = [one for one in fields if not one.is_yaml or one.indent <= deepest]
    addresses = _addresses(text, _own_fields(text, fields))
    if not addresses:
        return []
    titles_lead = any(field.label in _TITLE_LABELS for field in fields[: min(addresses)])
    if titles_lead:
        addresses = _with_other_addresses(text, fields, addresses)
    order = sorted(addresses)
    blocks: list[tuple[int, Found]] = []
    for previous, index, following in zip(
        [-1, *order[:-1]], order, [*order[1:], None], strict=True
    ):
        field, after = fields[index], fields[index + 1 : following]
        before = fields[previous + 1 : index]
        earliest = fields[previous].end if previous >= 0 else 0
        title = _title(text, field, before[::-1] if titles_lead else after, earliest)
        is_titled = title.is_labelled or (title.text and not titles_lead)
        expects_title = titles_lead or (blocks and blocks[0][1].title)
        if expects_title and not (is_titled or every or _opens_block(text, field, after)):
            continue
        end = len(text) if following is None else fields[following].start
        if titles_lead:  # its fields stand between its title and the next
            own = [one for one in before if one.start > title.start]
            after = own + list(takewhile(lambda one: one.label not in _TITLE_LABELS, after))
        snippet = _snippet(text, field.end, end, after) if not title.is_far else ""
        snippet = snippet or _summary_above(text[title.start : field.start])
        blocks.append((min(title.start, field.start), Found(addresses[index], title.text, snippet)))
    ends = [*(start for start, _ in blocks[1:]), len(text)]
    return [
        row._replace(raw=text[start:end]) for (start, row), end in zip(blocks, ends, strict=False)
    ]


class _Title(NamedTuple):
    text: str
    start: int
    is_labelled: bool = False
    is_far: bool = False
    """It heads a section of several paragraphs, at whose end the address stands."""


def _title(text: str, field: _Field, near: list[_Field], earliest: int) -> _Title:
    named = next((one for one in near if one.label in _TITLE_LABELS), None)
    # After a blank line it is in the page's text, and not among its fields.
    if named and "\n\n" not in text[field.end : named.start]:
        return _Title(_value(text, named), named.start, is_labelled=True)
    heading = _heading_above(text, field.start)
    if heading and not _PART_OF_ENTRY.fullmatch(heading):
        start = text.rfind(heading, earliest, field.start)
        return _Title(heading, start if start >= 0 else field.start)
    return _section_title(text, earliest, field.start) or _Title("", field.start)


def _section_title(text: str, start: int, end: int) -> _Title | None:
    """The first of the highest headings, unless it heads the whole list."""
    found = _SECTION.finditer(text, max(start, end - _LONGEST_SECTION), end)
    headings = [one for one in found if not _PART_OF_ENTRY.fullmatch(as_title(one[0]))]
    if not start and len(headings) > 1 and _OF_LIST.search(headings[0][0]):
        del headings[0]
    best = min(headings, key=lambda one: len(one[1]), default=None)
    return best and _Title(as_title(best[0]), best.start(), is_far=True)


def _summary_above(section: str) -> str:
    """The first paragraph under a title that is no heading, date or field."""
    paragraphs = map(str.strip, section.split("\n\n")[1:])
    return next((p for p in paragraphs if p and not _NO_SUMMARY.match(p)), "")


def xml_pages(text: str) -> list[Found]:
    # A feed's own title and address come before its entries.
    start = entry.start() if (entry := _XML_ENTRY.search(text)) else 0
    text = text[start:].replace("<![CDATA[", "").replace("]]>", "")
    lines = []
    for tag, content, attribute, value in _XML_FIELD.findall(text):
        label = "source" if tag == "id" else tag or attribute
        lines.append(f"{label}: {' '.join((content or value).split()).replace('&amp;', '&')}")
    return labelled_pages("\n".join(lines))


def _opens_block(text: str, field: _Field, after: list[_Field]) -> bool:
    """Where blocks have titles, a lone `URL:` line is usually part of some page's text."""
    has_text = bool(after) and after[0].label in _TEXT_LABELS and after[0].start == field.end + 1
    starts_paragraph = text.endswith("\n\n", 0, field.start)
    return field.is_yaml or (starts_paragraph and has_text)


def as_title(line: str) -> str:
    """A heading or list item without its marks."""
    marks = _HEADING.match(line := line.strip())
    assert marks is not None  # every part is optional
    title = line[marks.end() :].replace("**", "").strip(" \t-–—:：|(（")
    return _ESCAPED.sub(r"\1", title) if "\\" in title else title


def address_in(value: str) -> str | None:
    """The address with which a field's value starts."""
    if _WHOLE_URL.fullmatch(value):
        return value
    if value.startswith("//") and "." in value.split("/")[2] and " " not in value:
        return f"https:{value}"
    links = find_links(value[:4_000])
    return links[0].url if links and links[0].start < 2 else None


def _own_fields(text: str, fields: list[_Field]) -> dict[int, _Field]:
    """Under headings, a tool's bold labels tell its fields from lines of a summary."""
    is_labelled = any(field.label in _TITLE_LABELS for field in fields)
    bold = {
        index: field
        for index, field in enumerate([] if is_labelled else fields)
        if field.label in _URL_LABELS and text.startswith("**", field.start)
    }
    return bold if bold and _SECTION.search(text) else dict(enumerate(fields))


def _addresses(text: str, fields: dict[int, _Field]) -> dict[int, str]:
    """The fields that name pages: those of one label, and no deeper than the first."""
    present = {field.label for field in fields.values()}
    for label in filter(present.__contains__, _URL_LABELS):
        found: dict[int, str] = {}
        indent = None
        for index, field in fields.items():
            # One more, because item 10 of a list is indented further than item 9.
            if field.label != label or (indent is not None and field.indent > indent + 1):
                continue
            if url := _address(text, field):
                found[index] = url
                indent = field.indent if indent is None else indent
        if found:
            return found
    return {}


def _with_other_addresses(text: str, fields: list[_Field], found: dict[int, str]) -> dict[int, str]:
    """A titled block without the usual field, such as a paper with no URL, gives its next best."""
    titles = [index for index, field in enumerate(fields) if field.label in _TITLE_LABELS]
    found, deepest = dict(found), fields[min(found)].indent + 1
    for first, last in pairwise([*titles, len(fields)]):
        block = range(first + 1, last)
        if fields[first].label != fields[titles[0]].label or any(n in found for n in block):
            continue
        end = text.find("\n\n", fields[first].end, fields[last - 1].end)
        others = [
            (_URL_LABELS.index(field.label), n, url)
            for n in block
            if (field := fields[n]).label in _URL_LABELS and (end < 0 or field.start < end)
            if field.indent <= deepest and (url := _address(text, field))
        ]
        if others:
            _, index, found[index] = min(others)
    return found


def _address(text: str, field: _Field) -> str | None:
    value = _value(text, field)
    if field.label in _ID_LABELS:
        return address_of_id(value, field.label) or address_in(value)
    return address_in(value)


def _value(text: str, field: _Field) -> str:
    value = field.value
    if len(value) < 4 and (not value or _BLOCK_SCALAR.fullmatch(value)):
        lines = text[field.end : field.end + _NEARBY_CHARS].lstrip("\n").split("\n")
        folded = _continuation(lines, field.indent)
        is_whole = value or folded or field.label in _TITLE_LABELS
        return " ".join(folded) if is_whole else lines[0]  # else it starts on the next line
    if field.is_yaml:  # which folds long lines, and quotes
        if text.startswith(" " * (field.indent + 1), field.end + 1):
            lines = text[field.end + 1 : field.end + _NEARBY_CHARS].split("\n")
            value = " ".join([value, *_continuation(lines, field.indent)])
        if len(value) > 1 and value[0] == value[-1] == "'":
            return value[1:-1].replace("''", "'")
        if value[0] == value[-1] == '"':
            with suppress(ValueError):
                return str(json.loads(value))
    return value.strip("*") if value.endswith("**") else value


def _continuation(lines: list[str], indent: int) -> list[str]:
    deeper = " " * (indent + 1)
    end = next((n for n, line in enumerate(lines) if not line.startswith(deeper)), len(lines))
    return [line.strip() for line in lines[:end]]


def _heading_above(text: str, position: int) -> str:
    """The heading or list item that opens the block, above any other fields."""
    above = text[max(0, position - _NEARBY_CHARS) : position].rstrip().rsplit("\n", 8)
    if text[position : position + 1] == "[":
        return ""  # the line carries its own number
    for line in reversed(above[-8:]):
        line = line.strip()
        marks = _HEADING.match(line)
        if marks and marks.end() and (line.startswith("#") or not _OTHER_FIELD.match(line)):
            return as_title(line)
        if line.startswith("URL:") or (not line and not text.startswith(" ", position)):
            break
    stands_alone = len(above) == 1 or not above[-2].strip()
    adjacent = not text.endswith("\n\n", 0, position)
    return as_title(above[-1]) if stands_alone and adjacent and ":" not in above[-1] else ""


def _snippet(text: str, start: int, end: int, fields: list[_Field]) -> str:
    for field in fields:
        if field.label in _TEXT_LABELS and field.value != "undefined":
            return _value(text, field)
    paragraph = text[start : min(end, start + _NEARBY_CHARS)].strip("\n").partition("\n\n")[0]
    lines = map(str.strip, paragraph.split("\n"))
    return " ".join([line for line in lines if line != "---" and not _OTHER_FIELD.match(line)])
