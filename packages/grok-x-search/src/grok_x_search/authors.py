"""Hold the authors that a reply's URLs name against the call's handle filter."""

from collections.abc import Iterable

from hermes_search_core import XLink

from .arguments import Arguments
from .errors import FilterViolationError


def enforce_handle_filter(arguments: Arguments, links: Iterable[XLink | None]) -> None:
    """Raises FilterViolationError. `links` is not read unless the call has a handle filter."""
    allowed = {handle.lower() for handle in arguments.allowed_x_handles}
    excluded = {handle.lower() for handle in arguments.excluded_x_handles}
    if not allowed and not excluded:
        return
    for link in links:
        author = link.handle.lower() if link and link.handle else None
        if author and (author not in allowed if allowed else author in excluded):
            name = "allowed_x_handles" if allowed else "excluded_x_handles"
            raise FilterViolationError(
                f"The answer draws on an account that {name} rules out, so it is withheld. "
                "A reply or quote in a thread can cause this: reword the query or change the "
                "filter. If it always happens, the gateway may be dropping the filter."
            )
