"""The parts of an address that grant access: its password, and some paths and parameters."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from .escapes import through_percents
from .names import Kind, kind_of
from .patterns import Pattern, Span, any_of
from .values import is_stand_in, is_uuid, looks_random
from .vendors import vendor_keys

# Matched against a parameter's name in lower case, without punctuation.
_SECRET_PARAMETER = Pattern(
    r"(?:signature|sessionid|sessid|jwt|accesscode|oobcode"
    r"|(?:api|app|access|auth|secret|private|subscription|license|session|resource|service|user"
    r"|consumer|client|developer|dev|share|invite|reset|login)key(?:id)?)(?:v[0-9])?$"
    r"|^(?:sig|sign|hmac|tempauth|authcode|bearer|otp|rlkey|keypairid|samlresponse|clientassertion"
    r"|passticket|exportkey|codeverifier|devicecode|wskey|torrentpass|tokenhash)$"
)
# The date, the algorithm and the like of a signed address: no secret, and no use without one.
_SIGNING_PARAMETER = Pattern(r"xamz|xgoog|xoss|qsign|oauth")
# These also name ordinary things (`?key=Enter`, `?code=404`), so the value decides.
_AMBIGUOUS_PARAMETER = Pattern(
    any_of("key code session sid ticket appid policy ak sk tk invite invitation magic reset")
)
_OPAQUE = Pattern(r"(?=.*\d)(?=.*[A-Za-z])[\w.~+/=-]{12,}|[\w-]{32,}")
_PUNCTUATION = Pattern(r"[^a-z0-9]")

_WEBHOOK_HOST = Pattern(r"(?://)?(?:web)?hooks?\.[\w.:-]+")
_LONG_SEGMENT = Pattern(r"/([\w-]{16,})")
_GRANTING = "(?i:{})".format(
    any_of(
        r"(?:[a-z]{1,12}[-_]?)?web[-_]?hooks?(?:b2|-test)? hooks? magic(?:[-_]?(?:link|login))?"
        r" (?:reset|forgot|set|change|recover)[-_]?password password[-_]?(?:resets?|recovery)"
        r" reset recover(?:y)? (?:accept[-_]?)?invit(?:es?|ations?) shared_invite join"
        r" (?:verify|confirm|activate)(?:[-_]?(?:email|account))? (?:email[-_]?)?verification"
        r" confirmation activation unsubscribe passwordless log[-_]?in sign[-_]?in auth sso otp"
        r" (?:api[-_]?)?key (?:access|auth|login)[-_]?token secret private i(?:cal|cs) webcal"
    )
)
# Between that word and the secret: a user's number or code, a version, or a word such as "accept".
_STEP = any_of(
    r"\d+ [A-Z][A-Za-z0-9]{1,10} v\d accept confirm token code link email user incoming catch"
    r" callback calendar feed trigger"
)
_GRANTED = Pattern(rf"/{_GRANTING}(?=(?:/{_STEP}){{0,3}}/([\w%+=~-][\w%+=~:.-]{{11,}}))")
_ENDS_GRANTING = Pattern(rf"/{_GRANTING}(?:\.\w{{3,4}})?/?$")
_EXTENSION = Pattern(r"\.[a-z]{2,4}$")
# Each has one group: the secret.
_SECRET_PATHS = (
    r"(?:services|workflows|triggers|commands)/[TE][A-Z0-9]+/(?:[A-Z0-9]+/){1,2}(\w{8,})",
    r"IncomingWebhook/(\w+(?:/[\w-]+){0,2})",
    r"bot/v2/hook/([\w-]+)",
    r"with/key/([\w-]+)",
    r"api/(?:push|v1/heartbeat)/(?=[a-z]*+[A-Z0-9])(\w{10,})",
    r"shared_invite/([\w~-]+)",
    r"ical/[^/]{1,200}/private-(\w+)",
    r"owa/calendar/[^/]{1,200}/([\w-]{16,})",
    r"bot([0-9]++:[\w-]{30,})",
    r"[^/;]*+;(?i:jsessionid)=([^/;?#]+)",
)
_SECRET_ON_HOSTS = (
    r"discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d+/([\w-]+)",
    r"(?:discord\.gg|discord(?:app)?\.com/invite)/(?=[a-z-]*+[A-Z0-9])([\w-]{6,})",
    r"hooks\.zapier\.com/hooks/\w+/\d+/(\w+)",
    r"hook\.(?:\w+\.)?(?:make|integromat)\.com/(\w{16,})",
    r"(?:hc-ping\.com|webhook\.site|api\.day\.app|chat\.whatsapp\.com)/([\w-]{16,})",
    r"ftqq\.com/(\w+)\.send",
    r"t(?:elegram)?\.me/(?:\+|joinchat/)([\w-]{10,})",
    r"signal\.group/#([\w-]+)",
    r"icloud\.com/published/\d/([\w-]+)",
    r"(?:infura\.io/(?:ws/)?v3|alchemy(?:api)?\.(?:com|io)/v2|quiknode\.pro)/([\w-]{20,})",
    r"(?:onetimesecret\.com/secret|pwpush\.com/p|send\.bitwarden\.com)/#?([\w/-]{10,})",
)
# Beginning with a slash lets the search skip ahead.
_SERVICES = Pattern(
    rf"/(?:{'|'.join(_SECRET_PATHS)}|(?:[\w-]++\.){{0,3}}?(?:{'|'.join(_SECRET_ON_HOSTS)}))"
)

_ADDRESS_CHARS = r"""[^\x00-\x20"'`<>|\\\u2000-\U0010ffff]*+"""
_FROM_SLASH = Pattern(f"/(?=[^ ]{{6}}){_ADDRESS_CHARS}")
_FROM_QUERY = Pattern(rf"\?[\w.-]{{1,60}}+={_ADDRESS_CHARS}")
_REVERSED_HOST = Pattern(r"(?:\d{1,5}:)?(?:[a-z]{2,}\.[\w.-]+|tsohlacol|\d+\.[\d.]+)")
_PARAMETER = Pattern(r"[?&#;~](?:amp;)?([\w.\[\]-]{1,60}+)=")
_PARAMETER_VALUE = Pattern(r"[^&#;)\]]*+")
_USERINFO = Pattern(
    r"://(?:[^\s/:\"'<>`\[]{0,100}+:(?!\d{1,5}(?:[/?#,]|$))(?P<password>(?:(?!://)[^\s\"<>`]){1,200}?)"
    r"|(?P<token>[\w.~-]{16,200}+)(?::x-oauth-basic|:)?)@(?=[\w\[$<{.-]*+(?![^\s/\"',]{0,40}@))"
)
_GO_DSN = Pattern(r"\w:([^\s\"']{1,100})@(?:tcp|unix)\($")
_GO_DSN_CUE = Pattern(r"@(?:tcp|unix)\(")

Verdict = Literal["secret", "signing", "ambiguous", "random", "plain"]


def secrets_in_path(address: str) -> Iterator[Span]:
    """`address` is a host and its path."""
    for service in _SERVICES.finditer(f"/{address}"):
        start, end = service.span(service.lastindex or 0)
        yield start - 1, end - 1
    if host := _WEBHOOK_HOST.match(address):
        segments = _LONG_SEGMENT.finditer(address, host.end())
        yield from (segment.span(1) for segment in segments if looks_random(segment[1]))
    for granted in _GRANTED.finditer(address):
        segment = _EXTENSION.split(granted[1])[0].rstrip(".:")
        shortest = 12 if "invit" in granted[0].lower() else 16
        if len(segment) >= shortest and looks_random(segment):
            yield granted.start(1), granted.start(1) + len(segment)


def grants_access(path: str) -> bool:
    """Whether this is a page such as `/reset`, where any random parameter is the key."""
    return bool(_ENDS_GRANTING.search(path[-60:]))


def is_secret_parameter(name: str, value: str, *, on_granting_page: bool = False) -> bool:
    verdict = _judge(name)
    if verdict == "secret":
        return bool(value)
    if verdict == "ambiguous" and _OPAQUE.fullmatch(value):
        return True
    if len(value) < 16:
        return kind_of(name) is Kind.CODE and len(value) >= 4 and not value.isalpha()
    if verdict == "random" and is_uuid(value):
        return kind_of(name) is Kind.CODE
    is_suspect = verdict == "random" or (on_granting_page and not name.lower().endswith("id"))
    return is_suspect and "/" not in value and looks_random(value)


def is_signing_parameter(name: str) -> bool:
    return _judge(name) == "signing"


@lru_cache(maxsize=1024)
def _judge(name: str) -> Verdict:
    joined, kind = "".join(_PUNCTUATION.split(name.lower())), kind_of(name[-100:])
    if _AMBIGUOUS_PARAMETER.fullmatch(joined):
        return "ambiguous"
    if kind in (Kind.PASSWORD, Kind.SECRET, Kind.TOKEN) or _SECRET_PARAMETER.search(joined):
        return "secret"
    if _SIGNING_PARAMETER.match(joined):
        return "signing"
    return "random" if kind else "plain"


def secrets_in_addresses(text: str) -> Iterator[Span]:
    """In running text, where an address may lack its scheme."""
    if "@" in text:
        yield from _passwords(text)
    for found in _FROM_SLASH.finditer(text):
        start, end = found.span()
        if not found[0].startswith("//"):
            host = _REVERSED_HOST.match(text[max(0, start - 60) : start][::-1].lower())
            if not (host or "?" in found[0] or text.endswith(("GET ", "POST "), 0, start)):
                continue
            start -= host.end() if host else 0
        yield from _placed(text, start, end)
    for found in _FROM_QUERY.finditer(text):
        yield from _placed(text, *found.span())


def _placed(text: str, start: int, end: int) -> Iterator[Span]:
    address = text[start:end].rstrip(".,:!?*")
    spans = _in_address(address)
    if "%" in address:
        spans += through_percents(address, _in_nested_address)
    for first, last in spans:
        if not is_stand_in(address[first:last]):
            yield start + first, start + last


def _in_nested_address(address: str) -> list[Span]:
    return [*_in_address(address), *_passwords(address), *vendor_keys(address)]


def _in_address(address: str) -> list[Span]:
    spans = list(secrets_in_path(address))
    if "=" not in address:
        return spans
    on_granting_page = grants_access(address.partition("?")[0])
    position = 0
    while name := _PARAMETER.search(address, position):
        position = name.end()
        value = _PARAMETER_VALUE.match(address, position, position + 200)
        if value and is_secret_parameter(
            name[1], unquote(value[0]), on_granting_page=on_granting_page
        ):
            whole = _PARAMETER_VALUE.match(address, position) or value
            spans.append(whole.span())
            position = whole.end()
    return spans


def _passwords(text: str) -> Iterator[Span]:
    for found in _USERINFO.finditer(text):
        part = found.lastgroup or 0
        if not is_stand_in(found[part]) and (part == "password" or looks_random(found[part])):
            yield found.span(part)
    for cue in _GO_DSN_CUE.finditer(text):
        dsn = _GO_DSN.search(text, max(0, cue.start() - 100), cue.end())
        if dsn and not is_stand_in(dsn[1]):
            yield dsn.span(1)
