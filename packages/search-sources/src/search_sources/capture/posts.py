"""What an X search says of each post. It returns no post's text, only an answer that cites it."""

from collections import defaultdict
from collections.abc import Mapping

from hermes_search_core import XLink, cited_sentences, parse_x_url

from ..record.shapes import Post
from ..record.text import plain
from .payload import Found
from .request import as_mapping

_MAX_ANSWER_CHARS = 100_000
_MAX_FLAGS = 10
_MAX_PLACED = 200


def post_of(row: Found, is_x_search: bool) -> Post | None:
    """None unless the address is that of a post."""
    link = _post_link(row.url)
    if link is None:
        return None
    said = row.raw if is_x_search and isinstance(row.raw, Mapping) else {}
    author, time = said.get("author") or link.handle, link.posted_at
    return Post(
        author=plain(author, 40).removeprefix("@") if isinstance(author, str) else "",
        posted_at=f"{time:%Y-%m-%dT%H:%M:%SZ}" if time else "",
        flags=[plain(str(name), 40) for name, value in said.items() if value is True][:_MAX_FLAGS],
    )


def with_their_sentences(rows: list[Found], result: object) -> list[Found]:
    """A post's summary becomes what the answer says where it cites the post."""
    answer = as_mapping(result).get("answer")
    if not isinstance(answer, str):
        return rows
    citing: dict[str | None, dict[str, None]] = defaultdict(dict)
    for sentence in cited_sentences(_with_links(answer[:_MAX_ANSWER_CHARS], rows)):
        for link in filter(None, (_post_link(one.url) for one in sentence.links)):
            citing[link.post_id][sentence.text] = None

    def described(row: Found) -> Found:
        link = _post_link(row.url)
        said = " ".join(citing[link.post_id]).strip() if link else ""
        return row._replace(snippet=row.snippet or said)

    return [described(row) for row in rows]


def _with_links(answer: str, rows: list[Found]) -> str:
    """A citation may give only its place in the answer."""
    ends = [(row.raw.get("end_index"), row.url) for row in rows if isinstance(row.raw, Mapping)]
    placed = [(end, url) for end, url in ends[:_MAX_PLACED] if isinstance(end, int) and end > 0]
    for end, url in sorted((one for one in placed if one[1] not in answer), reverse=True):
        answer = f"{answer[:end]} [1]({url}){answer[end:]}"
    return answer


def _post_link(url: str) -> XLink | None:
    link = parse_x_url(url) if "/status" in url or "/article/" in url else None
    return link if link and link.post_id else None
