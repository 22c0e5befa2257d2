"""The values of `Authorization` and `Cookie` headers."""

from collections.abc import Iterator

from .names import Kind, kind_of
from .patterns import Pattern, Span
from .values import Value, can_be, read_value, whole_span

SCHEME = Pattern(r"""(?i)["'`]?(?:bearer|basic|token|bot|api-?key|key|ssws|ntlm|negotiate) +""")

COOKIE = Pattern(r"""["']?(?:; ?)?([\w.%-]{1,80}+)=([^\s;"'`\u2000-\U0010ffff]{0,200}+)""")
_ATTRIBUTES = ("path", "domain", "expires", "max-age", "samesite")
_SESSION = Pattern(r"(?i)sess|sid")
_WORD = Pattern(r"[A-Z]?[a-z]{1,14}")
_MOST_COOKIES = 100


def credential(text: str, at: int, kind: Kind) -> Iterator[Span]:
    """What follows a scheme such as `Bearer`."""
    value = read_value(text, at, in_prose=True)
    if value and can_be(kind, value) and not _WORD.fullmatch(value.text):
        yield whole_span(text, value)


def cookies(text: str, at: int) -> Iterator[Span]:
    """The values in `a=1; b=2` that are more than a preference."""
    for _ in range(_MOST_COOKIES):
        cookie = COOKIE.match(text, at)
        if cookie is None:
            return
        name, value = cookie[1], Value(cookie[2], *cookie.span(2), is_quoted=True)
        at = value.end
        kind = Kind.SECRET if _SESSION.search(name) else kind_of(name) or Kind.TOKEN
        if name.lower() not in _ATTRIBUTES and can_be(kind, value):
            at = whole_span(text, value)[1]
            yield value.start, at
