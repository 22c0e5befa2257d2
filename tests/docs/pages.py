"""The project's Markdown pages, parsed."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted(
    page for pattern in ("*.md", "docs/**/*.md", "packages/*/*.md") for page in ROOT.glob(pattern)
)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def tokens(page, *kinds):
    everything = (each for block in parse(page) for each in (block, *(block.children or ())))
    return [token for token in everything if token.type in kinds]


def blocks(page, language):
    return [fence.content for fence in tokens(page, "fence") if fence.info == language]
