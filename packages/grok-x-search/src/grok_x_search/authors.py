"""Hold the authors that a reply's URLs name against the call's handle filter."""

from collections.abc import Iterable

from hermes_search_core import XLink, parse_x_url

from .arguments import Arguments
from .errors import FilterViolationError
from .links import find_post_addresses, plain_authors, possible_authors
from .reply import Reply


class HandleFilter:
    """Its checks raise FilterViolationError, and cost nothing in a call without handles."""

    def __init__(self, arguments: Arguments) -> None:
        self._is_allow_list = bool(arguments.allowed_x_handles)
        handles = arguments.allowed_x_handles or arguments.excluded_x_handles
        self._handles = {handle.lower() for handle in handles}

    def check_reply(self, reply: Reply) -> None:
        """Whatever the answer rests on, even if it is dropped or cut from the result."""
        if not self._handles:
            return
        urls = reply.urls
        authors = plain_authors(urls)
        if authors is None or self._rules_out(authors):
            self.check(map(parse_x_url, set(urls)))
        if self._rules_out(possible_authors(reply.answer)):
            self.check(parse_x_url(post.url) for post in find_post_addresses(reply.answer))

    def check(self, links: Iterable[XLink | None]) -> None:
        if self._handles and self._rules_out(link.handle for link in links if link and link.handle):
            name = "allowed_x_handles" if self._is_allow_list else "excluded_x_handles"
            raise FilterViolationError(
                f"The answer draws on an account that {name} rules out, so it is withheld. "
                "A reply or quote in a thread can cause this: reword the query or change the "
                "filter. If it always happens, the gateway may be dropping the filter."
            )

    def _rules_out(self, authors: Iterable[str]) -> bool:
        named = set(map(str.lower, authors))
        return bool(named - self._handles if self._is_allow_list else named & self._handles)
