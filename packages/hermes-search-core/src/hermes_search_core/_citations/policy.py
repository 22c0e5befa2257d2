"""Which citations may be shown."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from .._urls import normalize_url, parse_url


@dataclass(frozen=True, slots=True)
class Citation:
    """A cited page, with the span of the answer that cites it where that is known."""

    url: str
    title: str = ""
    start_index: int | None = None
    end_index: int | None = None


@dataclass(frozen=True, slots=True)
class CitationPolicy:
    """Which URLs count as citations. One with a user name or password never does."""

    allowed_hosts: Collection[str] | None = None
    """Each with or without `www.`, on the default port; no other subdomain. None for any."""
    https_only: bool = True

    def __post_init__(self) -> None:
        if self.allowed_hosts is None:
            return
        if isinstance(self.allowed_hosts, str):
            raise TypeError("allowed_hosts takes a collection of hosts, not one string")
        hosts: set[str] = set()
        for host in self.allowed_hosts:
            url = parse_url(f"https://{host}")
            if url is None or url.port is not None or url.path != "/":
                raise ValueError(f"allowed_hosts: {host!r} is not a host name")
            hosts |= {url.domain, f"www.{url.domain}"}
        object.__setattr__(self, "allowed_hosts", frozenset(hosts))

    def allows(self, url: object) -> bool:
        parsed = parse_url(url)
        if parsed is None or parsed.has_userinfo:
            return False
        if self.https_only and parsed.scheme != "https":
            return False
        return self.allowed_hosts is None or (
            parsed.port is None and parsed.host in self.allowed_hosts
        )

    def filter(self, citations: Iterable[Citation]) -> list[Citation]:
        """The allowed citations, normalised so that every reader sees the host that we judged."""
        return [
            citation if url == citation.url else replace(citation, url=url)
            for citation in citations
            if self.allows(citation.url) and (url := normalize_url(citation.url))
        ]
