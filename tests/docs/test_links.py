"""Every link between the pages leads somewhere, and the README leads to every page."""

import re
from itertools import pairwise

import pytest

from .pages import PAGES, ROOT, name_of, parse, tokens


def links(page):
    written = [t.attrs.get("href") or t.attrs["src"] for t in tokens(page, "link_open", "image")]
    for html in tokens(page, "html_block", "html_inline"):
        written += re.findall(r'src="([^"]+)"', html.content)
    for link in written:
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    return {
        re.sub(r"[^\w -]", "", text.content.lower()).replace(" ", "-")
        for opening, text in pairwise(parse(page))
        if opening.type == "heading_open"
    }


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        f"{name_of(target)}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    listed = {target for target, _ in links(ROOT / "README.md")}
    assert set((ROOT / "docs").rglob("*.md")) <= listed
