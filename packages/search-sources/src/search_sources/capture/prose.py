"""The pages that plain text or Markdown lists: blocks, tables, lists, or an answer's links."""

import re

from hermes_search_core import Link, find_links

from .blocks import address_in, as_title, labelled_pages
from .payload import Found, is_html, says_failure

_FRONT_MATTER = re.compile(r"\s*---\n(?:[\w -]+:.*\n|[ \t].*\n)+---\n")
_IMAGES = re.compile(
    r"^(?:#+ )?(?:Images|Image Results|Related Searches|Pagination):?[ \t]*$", re.M | re.I
)
_NEXT_SECTION = re.compile(r"^(?:#+ |Title:)", re.M)
_SOURCES = re.compile(
    r"^[#* ]*(?:sources|citations|references|来源|参考\w{0,2})[*:： ]*$", re.M | re.I
)
_ITEM = re.compile(r"([ \t]*+)(?:#{1,6} |(?:\*\*)?[0-9]{1,4}[.):] |\[\^?[0-9]{1,4}\]:? |[-*+•] )")
_TABLE_RULE = re.compile(r"[ \t]*+\|?[ \t:]*+-[-:| \t]*+")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_URL_COLUMNS = ("url", "link", "链接", "title", "name", "标题", "website", "source")
_TITLE_COLUMNS = ("title", "name", "标题")
_TEXT_COLUMNS = ("snippet", "description", "summary", "摘要")
_MEDIA_COLUMN = re.compile("thumb|image|icon|logo|serpapi")
_MAX_LINE = 4_000
_MAX_TITLE_LINE = 200


def listed_in_text(text: str, is_answer: bool) -> list[Found]:
    if is_html(text) or says_failure(text):
        return []
    text = _without_extras(text.replace("\r\n", "\n"))
    sources = _SOURCES.search(text)
    blocks = labelled_pages(text)
    if blocks and not is_answer and (sources is None or blocks[0].title):
        return blocks
    lines = text.split("\n")
    if not is_answer and sources is None:
        return _table_rows(lines) or _list_entries(lines) or _links(text)
    if sources is None:
        return blocks if blocks and blocks[0].title else _titled(_links(text), _list_entries(lines))
    answer, rest = text[: sources.start()], text[sources.end() :]
    listed = labelled_pages(rest) or _list_entries(rest.split("\n")) or _links(rest)
    return _titled(_links(answer), listed) + listed


def _without_extras(text: str) -> str:
    if front := _FRONT_MATTER.match(text):
        # A block between two rules looks the same, but names a page.
        text = text if re.search(r"^title:", front[0], re.M | re.I) else text[front.end() :]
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
    for above, line in zip(["", *lines], lines, strict=False):
        if "|" not in line:
            header = []
        elif _TABLE_RULE.fullmatch(line):
            header = [as_title(cell).lower() for cell in _cells(above)]
        elif header and "://" in line:
            pages += _table_row(dict(zip(header, _cells(line), strict=False)))
    return pages


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _CELL_EDGE.split(line.strip().removeprefix("|"))]


def _table_row(cells: dict[str, str]) -> list[Found]:
    title = next((cells[name] for name in _TITLE_COLUMNS if name in cells), "")
    snippet = next((cells[name] for name in _TEXT_COLUMNS if name in cells), "")
    others = [
        name for name in cells if name not in _TEXT_COLUMNS and not _MEDIA_COLUMN.search(name)
    ]
    for name in (*_URL_COLUMNS, *others):
        if links := find_links(cells.get(name, "")):
            named = find_links(title)
            title = named[0].label if named else title or links[0].label
            return [Found(links[0].url, as_title(title), snippet)]
    return []


def _list_entries(lines: list[str]) -> list[Found]:
    """One page for each entry of a list. Nothing if its items are sentences with links."""
    pages: list[Found] = []
    depth: int | None = None
    awaited = ""  # the title of an item whose address has not come yet
    in_entry = False
    for above, line in zip(["", *lines], lines, strict=False):
        line = line[:_MAX_LINE]
        item = _ITEM.match(line)
        if item and (depth is None or len(item[1]) <= depth + 1):
            links = find_links(line[item.end() :].lstrip())
            awaited, in_entry = "" if links else as_title(line), bool(links)
            if links:
                page = _entry(line[item.end() :].lstrip(), links)
                if page is None:
                    return []
                pages.append(page)
                depth = len(item[1])
        elif (not in_entry or not above.strip()) and (url := _lone_address(line)):
            link = find_links(line.strip()) if line.lstrip().startswith("[") else []
            title = link[0].label if link else awaited or above
            pages.append(Found(url, as_title(title) if len(title) < _MAX_TITLE_LINE else ""))
            awaited, in_entry = "", True
        elif not line.strip():
            in_entry = in_entry and not pages[-1].snippet
        elif in_entry and not pages[-1].snippet:
            pages[-1] = pages[-1]._replace(snippet=line)
    return pages


def _lone_address(line: str) -> str | None:
    line = line.strip().removeprefix("- ")
    is_lone = line.endswith(")") if line.startswith("[") else " " not in line and line.isascii()
    return (
        address_in(line) if "://" in line and (is_lone or re.fullmatch(r"http\S+", line)) else None
    )


def _entry(item: str, links: list[Link]) -> Found | None:
    """An item that starts with its link, or is a title and then an address."""
    link = links[0]
    before, after = item[: link.start], item[link.end :].strip(" *)）")
    after = after.lstrip("-–—:：| ")
    if not as_title(before):
        is_named = link.kind == "inline"
        return Found(
            link.url, as_title(link.label if is_named else after), after if is_named else ""
        )
    set_off = before.rstrip(" *").endswith(("-", "–", "—", ":", "：", "(", "（", "|"))
    if len(before) < _MAX_TITLE_LINE and (set_off or (link.kind != "inline" and not after)):
        return Found(link.url, as_title(before), after)
    return None
