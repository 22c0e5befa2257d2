"""The pages that plain text or Markdown lists: blocks, tables, lists, or an answer's links."""

import re
from typing import Literal

from hermes_search_core import find_links

from ..record.text import clean_title
from .blocks import address_in, as_title, labelled_pages, xml_pages
from .failures import is_complaint, says_failure
from .payload import Found, is_html

Prose = Literal["hits", "answer", "page"]
"""What a tool's text is: a list of hits, an answer that links its sources, or a page's own."""

_FRONT_MATTER = re.compile(r"\s*---\n(?>[\w -]++:.*\n|[ \t].*\n)++---\n")
_IMAGES = re.compile(
    r"\n(?:#+ )?(?:Images|Image Results|Related Searches|Pagination):? *+(?![^\n])"
)
_XML = re.compile(r"\n[ \t]*+<[?\w]")
_NEXT_SECTION = re.compile(r"\n(?:#+ |Title:)")
_SOURCES = re.compile(
    r"\n[#* ]*+(?:sources|citations|references|来源|参考\w{0,2})[*:： ]*+(?![^\n])", re.I
)
_ITEM = re.compile(
    r"([ \t]*+)(?:(?P<heading>#{1,6} (?:[0-9]{1,4}[.)] )?)|(?P<bullet>[-*+•] )"
    r"|(?P<number>(?:\*\*)?[0-9]{1,4}[.):](?:\*\*)? |\[\^?[0-9]{1,4}\]:? )) *+"
)
_LEADING_LINK = re.compile(r"\[([^\[\]\\`]*+)\]\((https?://[^\s()\\&]++)\)")
_TABLE_RULE = re.compile(r"[ \t]*+\|?[ \t:]*+-[-:| \t]*+")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_URL_COLUMNS = ("url", "link", "链接", "title", "name", "标题", "website", "source")
_TITLE_COLUMNS = ("title", "name", "标题")
_TEXT_COLUMNS = ("snippet", "description", "summary", "摘要")
_MEDIA_COLUMN = re.compile("thumb|image|icon|logo|photo|review|serpapi")
_SEPARATORS = " *)）-–—:：|"
_MAX_LINE = 4_000
_MAX_TITLE_LINE = 200


def listed_in_text(text: str, prose: Prose) -> list[Found]:
    if is_html(text) or (says_failure(text) and not _SOURCES.search(text)):
        return []
    text = _without_extras("\n" + text)
    blocks = labelled_pages(text) or (xml_pages(text) if _XML.search(text, 0, _MAX_LINE) else [])
    if prose == "page":
        return blocks
    if blocks and (blocks[0].title or prose == "hits") and not _starts_with_answer(text, blocks):
        return blocks
    if sources := _SOURCES.search(text):
        answer, rest = text[: sources.start()], text[sources.end() :]
        if prose == "answer" or not _list_entries(answer.split("\n")):
            listed = labelled_pages(rest) or _list_entries(rest.split("\n")) or _links(rest)
            return _titled(_links(answer), listed) + listed
    lines = text.split("\n")
    if is_complaint(text):
        return _list_entries(lines)
    if prose == "answer":
        return _titled(_links(text), _list_entries(lines))
    outside_tables = (line for line in lines if not line.startswith("|"))
    rows = _table_rows(lines) if "|" in text else []
    return rows or _list_entries(lines) or _links("\n".join(outside_tables))


def _starts_with_answer(text: str, blocks: list[Found]) -> bool:
    """Whether the blocks are the list of sources under an answer."""
    first_line = text.rfind("\n", 0, max(0, text.find(blocks[0].url)))
    return _SOURCES.search(text, 0, max(0, first_line)) is not None


def _without_extras(text: str) -> str:
    if text.startswith("\n<think>"):
        text = text.partition("</think>")[2]
    if front := _FRONT_MATTER.match(text):
        # A block between two rules looks the same, but names a page.
        text = text if re.search(r"^title:", front[0], re.M | re.I) else text[front.end() - 1 :]
    kept, position = [], 0
    while images := _IMAGES.search(text, position):
        kept.append(text[position : images.start()])
        following = _NEXT_SECTION.search(text, images.end())
        position = following.start() if following else len(text)
    return "".join(kept) + text[position:]


def _links(text: str) -> list[Found]:
    links = find_links(text)
    # An address in an HTML attribute is part of a page, not a source.
    links = [link for link in links if not text.endswith(('="', "='"), 0, link.start)]
    return [
        Found(link.url, as_title(link.label) if link.kind == "inline" else "") for link in links
    ]


def _titled(links: list[Found], entries: list[Found]) -> list[Found]:
    """A list of sources has better titles than the words that link to them."""
    by_url = {entry.url: entry for entry in entries if entry.title}
    return [by_url.get(link.url, link) for link in links]


def _table_rows(lines: list[str]) -> list[Found]:
    pages: list[Found] = []
    header: list[str] = []
    linking: list[str] = []  # the columns that may hold the address, likeliest first
    for above, line in zip(["", *lines], lines, strict=False):
        if "|" not in line:
            header = []
        elif _TABLE_RULE.fullmatch(line):
            header = [as_title(cell).lower() for cell in _cells(above)]
            linking = [name for name in _URL_COLUMNS if name in header]
            linking += [n for n in header if n not in _TEXT_COLUMNS and not _MEDIA_COLUMN.search(n)]
        elif header and "://" in line:
            pages += _table_row(dict(zip(header, _cells(line), strict=False)), linking)
    return pages


def _cells(line: str) -> list[str]:
    line = line.strip().removeprefix("|")
    return [cell.strip() for cell in (_CELL_EDGE.split(line) if "\\" in line else line.split("|"))]


def _table_row(cells: dict[str, str], linking: list[str]) -> list[Found]:
    title = next((cells[name] for name in _TITLE_COLUMNS if name in cells), "")
    snippet = next((cells[name] for name in _TEXT_COLUMNS if name in cells), "")
    for name in linking:
        if link := _first_link(cells.get(name, "")):
            named = link if cells[name] == title else _first_link(title)
            title = named.title if named else title or link.title
            return [Found(link.url, as_title(title), snippet)]
    return []


def _first_link(cell: str) -> Found | None:
    if plain := _LEADING_LINK.match(cell):
        return Found(plain[2], plain[1])
    if url := address_in(cell) if cell.startswith("http") else None:
        return Found(url)
    return next((Found(link.url, link.label) for link in find_links(cell)), None)


def _list_entries(lines: list[str]) -> list[Found]:
    """One page for each entry of a list. Nothing if its items are sentences with links."""
    pages: list[Found] = []
    first: re.Match[str] | None = None  # the item that set the list's depth and kind
    awaited = ""  # the title of an item whose address has not come yet
    in_entry = False
    for above, line in zip(["", *lines], lines, strict=False):
        line = line[:_MAX_LINE]
        item = _ITEM.match(line)
        if item and (first is None or _is_sibling(item, first)):
            page = _entry(line[item.end() :])
            awaited, in_entry = "" if page else line, bool(page and page.url)
            if page and page.url:
                pages.append(page)
                first = first or item
            elif page and (first is None or item.lastgroup == first.lastgroup):
                return []
        elif "://" in line and (page := _lone_address(line)):
            # Under an entry, a lone address is its summary, unless the list has nothing else.
            only_addresses = in_entry and above.strip() == pages[-1].url and not pages[-1].title
            if not in_entry or not above.strip() or (only_addresses and not line[0].isspace()):
                title = awaited or (above if len(above) < _MAX_TITLE_LINE and not in_entry else "")
                label = page.title and clean_title(page.title)
                pages.append(Found(page.url, label or as_title(title)))
                awaited, in_entry = "", True
        elif not line.strip():
            in_entry = in_entry and not pages[-1].snippet
        elif in_entry and not pages[-1].snippet:
            pages[-1] = Found(pages[-1].url, pages[-1].title, line)
    return pages


def _is_sibling(item: re.Match[str], first: re.Match[str]) -> bool:
    if first.lastgroup == "heading":
        return item.lastgroup == "heading"
    return len(item[1]) <= len(first[1]) + 1


def _lone_address(line: str) -> Found | None:
    line = line.strip().removeprefix("- ").strip("*🔗 ")
    if line.startswith("["):
        links = find_links(line)
        is_lone = links and (links[0].start, links[0].end) == (0, len(line))
        return Found(links[0].url, as_title(links[0].label)) if is_lone else None
    url = None if " " in line else address_in(line)
    return Found(url) if url else None


def _entry(item: str) -> Found | None:
    """None for an item with no link, and a page with no address for a sentence with one."""
    if plain := _LEADING_LINK.match(item):  # the usual case, without the scanner's cost
        return Found(plain[2], as_title(plain[1]), item[plain.end() :].lstrip(_SEPARATORS))
    links = find_links(item)
    if not links:
        return None
    link = links[0]
    before, after = item[: link.start], item[link.end :].lstrip(_SEPARATORS)
    if not as_title(before):
        if link.kind == "inline":
            return Found(link.url, as_title(link.label), after)
        return Found(link.url, as_title(after))
    set_off = before.rstrip(" *").endswith(("-", "–", "—", ":", "：", "(", "（", "|"))
    if len(before) < _MAX_TITLE_LINE and (set_off or (link.kind != "inline" and not after)):
        return Found(link.url, as_title(before), after)
    return Found("")
