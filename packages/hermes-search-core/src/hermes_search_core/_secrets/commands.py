"""Passwords on a command line, behind a flag that means one only to certain programs."""

from collections.abc import Iterator

from .headers import cookies
from .names import Kind
from .patterns import Pattern, Span, any_of
from .values import Value, can_be, looks_random, read_value, whole_span

_REACH = 300


def _programs(names: str) -> Pattern:
    """Matches if one of these programs begins the command that the text ends in."""
    return Pattern(
        rf"(?<![\w-])(?<!--name ){any_of(names)}(?![\w:/=-])(?:[^\n|;&]|\n(?=[ \t-])|&(?!&))*+\Z"
    )


_FLAG = Pattern(
    r"""-(?<![^\s"']-)(?:(?P<long>-(?:proxy-)?user|-auth|-cookie|-creds)(?:=| +)"""
    r"""|(?:[sSkLfvi]{1,4}(?=u ))?(?P<short>[pPuUawbkN])(?P<space> +|", ?|=)?)"""
)
_JOINED = {"p": _programs(r"mysql\w* mariadb[\w-]* mycli 7z[az]? (?:un)?rar sshpass")}
_SEPARATE = {
    "p": _programs(
        r"(?:docker|podman|nerdctl|buildah|skopeo|oras|helm|registry|az|oc|cf|acr)\slogin"
        r" mongo(?:sh|dump|restore|export|import)? cqlsh cypher-shell twine rabbitmqadmin useradd"
        r" sshpass(?=\s+-p\Z) altool security\s(?:unlock|create)-keychain"
    ),
    "P": _programs(r"sqlcmd bcp osql mosquitto_[ps]ub (?:un)?zip ipmitool security\simport"),
    "a": _programs(r"(?:redis|valkey|keydb)-cli"),
    "w": _programs(r"ldap[a-z]+ add-(?:generic|internet)-password"),
    "k": _programs(r"openssl\s(?:enc|aes[\w-]*)"),
    "N": _programs(r"ssh-keygen"),
}
_HTTP_CLIENTS = _programs(r"curl https? xh skopeo podman etcdctl lftp smbclient rpcclient")
_USER = Pattern(r"""(["']?)[^\s:%,"']{0,100}+[:%,]""")
_PIPED = Pattern(
    r"""echo (?:-\w )?(?P<value>"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s|]{1,200}+) ?\| ?"""
    r"(?:(?P<pair>(?:sudo )?chpasswd)"
    r"|sudo -k?S|[^\n|;]{0,200}?--(?:password-stdin|with-token|passphrase-fd|stdin$))"
)
# Programs that take the password by its position. It stands where the pattern ends.
_POSITIONAL = {
    "htpasswd": Pattern(
        r"htpasswd -(?=\w{0,5}b)(?:\w{0,5}n\w{0,5}|\w{1,6} \S{1,200}+) \S{1,100}+ "
    ),
    "/user:": Pattern(r"/user:\S{1,100}+ (?!/)(?=\S{0,40}\d)"),
}
# Passwords that are a part of something else. Each group is one.
_EMBEDDED = {
    "sqlplus": Pattern(r"sqlplus(?: -\w)? \w{1,30}/([^\s@\"'$]{3,100})"),
    "qpdf": Pattern(r"""--encrypt ["']?((?!-)[^\s"']{0,100})["']? ["']?([^\s"']{0,100})["']? \d"""),
    ":5432:": Pattern(r"""(?<![\w.*-])[\w.*-]{1,253}+:5432(?::[\w*-]{1,63}+){2}:([^\s"]{3,100})"""),
    "WIFI:": Pattern(r"WIFI:(?:[^\n;]{0,100};){0,4}?P:((?:[^\n;\\]|\\.){3,100});"),
}


def secrets_in_commands(text: str) -> Iterator[Span]:
    for flag in _FLAG.finditer(text):
        name, at = flag["short"] or flag["long"], flag.end()
        command = text[max(0, flag.start() - _REACH) : flag.start() + 2]
        programs = _SEPARATE.get(name) if flag["space"] else _JOINED.get(name)
        if programs and programs.search(command):
            yield from _password(text, read_value(text, at))
        elif name in ("b", "-cookie"):
            if _HTTP_CLIENTS.search(command):
                yield from cookies(text, at)
        elif name not in "pPwkN" and _HTTP_CLIENTS.search(command):
            yield from _after_user(text, at)
    for piped in _PIPED.finditer(text) if "echo" in text else ():
        at = piped.start("value")
        yield from _after_user(text, at) if piped["pair"] else _password(text, read_value(text, at))
    for cue, pattern in _POSITIONAL.items():
        for lead in pattern.finditer(text) if cue in text else ():
            yield from _password(text, read_value(text, lead.end()))
    for cue, pattern in _EMBEDDED.items():
        for found in pattern.finditer(text) if cue in text else ():
            for group, value in enumerate(found.groups(), 1):
                yield from _password(text, Value(value, *found.span(group), is_quoted=True))


def _password(text: str, value: Value | None) -> Iterator[Span]:
    if value and can_be(Kind.PASSWORD, value):
        yield whole_span(text, value)


def _after_user(text: str, at: int) -> Iterator[Span]:
    """The password of `user:password`, or a key that stands as the user."""
    pair, user = read_value(text, at), _USER.match(text, at)
    if not (pair and user) or "://" in pair.text:
        return
    if user.end() < pair.end:
        password = text[user.end() : pair.end]
        yield from _password(text, pair._replace(text=password, start=user.end()))
    elif len(pair.text) > 16 and looks_random(pair.text):
        yield pair.start, pair.end - 1
