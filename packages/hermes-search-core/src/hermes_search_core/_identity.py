"""Decide when two spellings of a URL are one page."""

import re
from urllib.parse import quote, unquote, unquote_to_bytes

from ._redirects import redirect_target
from ._urls import WebUrl, normalize_url, parse_url, without_trackers
from ._x import x_link

_DOI = re.compile(
    r"(?:(?:urn:|info:)?doi[:：/\s]\s*+|(?:dx\.|www\.)?doi\.org/)?(10\.[0-9]{4,9}(?:\.[0-9]+)*/\S+)",
    re.IGNORECASE,
)
_DOI_HOSTS = frozenset({"doi.org", "dx.doi.org"})
SHORT_HOSTS = {"hf.co": "huggingface.co"}
_MOBILE_WIKI = re.compile(
    r"\bm\.(?=wi(?:ktionary|ki(?:pedia|media|data|books|quote|source|voyage))\.org$)"
)
_PLAIN = re.compile(r"[A-Za-z0-9_.~/-]*")
_PLAIN_QUERY = re.compile(r"[\w.~-]++=[\w.~-]*+(?:&[\w.~-]++=[\w.~-]*+)*+", re.ASCII)
# They show a post's preview in a chat, and send a browser on to X.
_X_MIRRORS = frozenset({"fxtwitter.com", "vxtwitter.com", "fixupx.com", "fixvx.com"})
_X_SHARE_PARAMETERS = ("s=", "t=", "lang=", "ref_src=")
_ARXIV_ID = re.compile(r"[0-9]{4}\.[0-9]{4,5}")
_VIDEO = re.compile(r"(?:youtu\.be/|(?:m\.)?youtube\.com/watch\?v=)([\w-]{11})")


def doi_url(text: object) -> str | None:
    """The doi.org URL of `10.1000/x`, `doi:10.1000/x` or a resolver's URL. Else None."""
    url = parse_url(text)
    if url is not None:
        doi = _resolved_doi(url)
    else:
        found = _DOI.fullmatch(text.strip()) if isinstance(text, str) else None
        doi = found[1] if found else None
    if doi is None:
        return None
    return normalize_url("https://doi.org/" + quote(doi, safe="/():;", errors="replace"))


def page_key(text: object) -> str | None:
    """A value that all spellings of one page share. None unless `text` is a URL or a DOI.

    Keys are for comparing within one process: later releases may join more spellings.
    """
    url = parse_url(text) or parse_url(doi_url(text))
    if url is None:
        return None
    url = parse_url(redirect_target(url)) or url
    domain = SHORT_HOSTS.get(url.domain) or _MOBILE_WIKI.sub("", url.domain)
    if domain in _DOI_HOSTS and (doi := _resolved_doi(url)):
        return f"doi:{doi.lower()}"
    site = domain if url.port is None else f"{domain}:{url.port}"
    path = _respell(url.path).rstrip("/")
    parameters = _parameters(without_trackers(url).query) if url.query else []
    if on_x := x_link(url._replace(host="x.com") if site in _X_MIRRORS else url):
        if on_x.post_id:
            return f"x-post:{on_x.post_id}"
        site, path = "x.com", path.lower().replace("/%40", "/", 1)
        parameters = [p for p in parameters if not p.startswith(_X_SHARE_PARAMETERS)]
    return f"//{site}{path}?{'&'.join(parameters)}"


def same_page(one: object, other: object) -> bool:
    key = page_key(one)
    return key is not None and key == page_key(other)


def document_id(text: object) -> str:
    """The id from which anyone can write this link: a DOI, or that of a paper, post or video."""
    url = parse_url(text)
    if url is None:
        return ""
    if doi := _resolved_doi(url):
        return doi.lower()
    last = url.path.rstrip("/").rpartition("/")[2]
    if (post := x_link(url)) and post.post_id:
        return post.post_id if len(post.post_id) > 8 else ""
    if url.domain == "arxiv.org" and (paper := _ARXIV_ID.match(last)):
        return paper[0]
    if video := _VIDEO.match(url.domain + url.path + "?" + url.query):
        return video[1].lower()
    is_pubmed = url.domain == "pubmed.ncbi.nlm.nih.gov" and last.isdigit() and len(last) > 5
    return last if is_pubmed else ""


def _resolved_doi(url: WebUrl) -> str | None:
    found = url.domain in _DOI_HOSTS and _DOI.fullmatch(unquote(url.path).strip("/"))
    return found[1] if found else None


def _parameters(query: str) -> list[str]:
    if _PLAIN_QUERY.fullmatch(query):
        return sorted(query.split("&"))
    pairs = (p.replace("+", " ").partition("=") for p in query.split("&") if p)
    return sorted(f"{_requote(name)}={_requote(value)}" for name, _, value in pairs)


def _respell(path: str) -> str:
    # Segment by segment, since an encoded slash is not a separator.
    return path if _PLAIN.fullmatch(path) else "/".join(map(_requote, path.split("/")))


def _requote(part: str) -> str:
    return quote(unquote_to_bytes(part), safe="")
