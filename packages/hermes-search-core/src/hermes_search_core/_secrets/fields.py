"""A secret as the value of a name: in the environment, a configuration file, code or a flag."""

from collections.abc import Iterator

from .headers import COOKIE, SCHEME, cookies, credential
from .names import Kind, Name
from .patterns import Pattern, Span
from .values import Value, can_be, is_identifier, is_jargon, is_mixed, read_value, whole_span
from .vocabulary import describes_a_password

_SEPARATOR = Pattern(
    # A name and its value as two fields, as in Kubernetes, XML and `gh secret set`.
    r"""(?P<pair>["']?,?\s{1,40}(?:"?(?:\w{1,20}:)?value"?(?:: ?|=)|--(?:body|value)[ =])"""
    r"|</key>\s{0,40}+<string>)"
    r"""|(?:["'`]\]?|\*\*)?[ \t]{0,40}+(?:"""
    r"(?P<equals>(?:: ?[\w\[\]|.& ]{1,30}? )?(?:=>|:=|\?=|=(?![=~])))"
    r"|(?P<colon>:-(?=\S)|:(?!:)|：)(?:\*\*(?= ))?"
    r"|(?P<cell>\|(?= ))"
    r")[ \t]{0,40}+(?:[|>]-?\r?\n +)?"
    r"""|(?P<argument>["']?\]?["'](?:,\s{0,40}+|\) (?:or|\|\||\?\?) )(?=["'])"""
    r"""| (?:\|\||\?\?) (?=["']))"""
    r"|(?P<tag>[\"']?>(?=[^<\s]{1,200}</))"
    r"|(?P<space> {1,40}+)"
)
_CALL = Pattern(
    r"""(?i)(?:env|get|define|set\w*|put|header|property)\(["']$|["']--$"""
    r"""|(?:fill|type)\(["'][\w#.=\["'-]{0,24}$"""  # a browser's form field, by its selector
)
_LINE_END = Pattern(r"""[ \t]*+(?:$|[\r\n]|#|["'`](?!\w))""")
_ARGUMENT_END = Pattern(r"[,)]|;\s*?(?:\n|$)")
_VARIABLE = Pattern(r"(?i)(?:new|old|user|raw|plain)?(?:pass|pwd?|secret|token|key)[a-z]{0,6}\d?")
_USER = Pattern(r"[a-z][a-z0-9_.@-]{1,30}:(?=[^/]{4})")
# In a `.env` file this is a literal, though in a program it could be an attribute or a call.
_SHELL_WORD = Pattern(r"[a-z]+\.[a-z]+|\w+\(\w+\)\w+")
_DIRECTIVES = ("requirepass", "masterauth", "bindpw", "rootpw", "AUTH")
_SETTING = Pattern(r"(?:\bset|\badd-|\blogin \S+) ?$")


def secrets_in_field(text: str, name: Name) -> Iterator[Span]:
    separator = _SEPARATOR.match(text, name.end)
    if separator is None:
        return
    form, at = separator.lastgroup, separator.end()
    if form == "space" and not _takes_next_word(text, name):
        return
    if form == "argument" and not ("," not in separator[0] or _is_argument(text, name)):
        return
    lowered = name.text.lower()
    if lowered.endswith(("cookie", "cookies")) and COOKIE.match(text, at):
        yield from cookies(text, at)
    elif "auth" in lowered and (scheme := SCHEME.match(text, at)):
        yield from credential(text, scheme.end(), Kind.SECRET)
    elif value := read_value(text, at, in_prose=form == "colon"):
        if lowered.endswith(("creds", "credentials")) and (user := _USER.match(value.text)):
            value = value._replace(text=value.text[user.end() :], start=value.start + user.end())
        is_variable = name.text.isupper() and separator[0] == "="
        if is_variable and _SHELL_WORD.fullmatch(value.text) and _LINE_END.match(text, value.end):
            value = value._replace(is_quoted=True)
        kind = name.kind
        if value.is_quoted and (lowered == "secret" or name.text.endswith("_SECRET")):
            kind = Kind.PASSWORD if len(value.text) >= 8 else kind
        if can_be(kind, value) and _is_literal(text, name, separator[0], value):
            yield whole_span(text, value)


def _is_argument(text: str, name: Name) -> bool:
    """Whether the name is the first argument of a call such as `getenv`, and no item of a list."""
    return bool(_CALL.search(text, max(0, name.start - 32), name.start))


def _is_flag(text: str, name: Name) -> bool:
    return text.endswith("-", 0, name.start)


def _takes_next_word(text: str, name: Name) -> bool:
    if _is_flag(text, name) or name.text in _DIRECTIVES:
        return True
    return bool(_SETTING.search(text, max(0, name.start - 40), name.start))


def _is_literal(text: str, name: Name, separator: str, value: Value) -> bool:
    """Whether the value is the secret itself, and not a variable or the start of a sentence."""
    word = value.text
    if value.is_quoted:
        return word.isascii() or is_mixed(word) or "密" not in word
    if is_jargon(word) or _VARIABLE.fullmatch(word):
        return False
    if is_mixed(word) or name.kind not in (Kind.PASSWORD, Kind.SECRET):
        return True
    if not any(map(str.isalpha, word)):
        return len(word) >= 4
    if separator == "=" and (name.text.isupper() or _is_flag(text, name)):
        return not word.isupper()
    if is_identifier(word) or word.isupper() or _ARGUMENT_END.match(text, value.end):
        return False
    if separator == "=":
        return True
    if describes_a_password(word):
        return False
    if separator.isspace():
        return name.kind is Kind.PASSWORD
    is_attribute = "=" in separator and text.endswith(".", 0, name.start)
    return not is_attribute and bool(_LINE_END.match(text, value.end))
