"""Read the value at a place in a text, and judge whether it can be a secret."""

from typing import NamedTuple

from .._text import REDACTED
from .names import Kind, kind_of
from .patterns import Pattern, Span, any_of
from .vocabulary import NOT_PASSWORDS

# Only this much of a value is judged, which bounds the work that one name can cause.
_JUDGED_CHARS = 200

_QUOTED = Pattern(
    r"""(?:[bfru@](?=["']))?(["'`])(?:\1\1)?+(?P<plain>(?:(?!\1(?![A-Za-z0-9])).){0,200}+)\1"""
    r"|[“‘「『【《](?P<curly>[^”’」』】》\n]{0,200}+)[”’」』】》]"
    r"|\*\*(?P<bold>[^\s*`]{1,200}+)\*\*"
)
_OPENING = Pattern(r"""(?:\*\*(?=[`\w]))?["'`“‘「]?""")
# It ends at a space, a closing quote or tag, Chinese text, or the next field of a list.
_BARE = Pattern(
    r"""(?:[^\x00-\x20"'`;,&<\u2000-\U0010ffff]++|["'`](?=[A-Za-z0-9])|<(?!/|br)"""
    r"""|[;,&](?![;&"']|[A-Za-z_][\w.-]{0,30}(?: \w{1,12})?=))++"""
)
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}

_NOUN = any_of("pass(?:word|wd|phrase|code)? pwd? secret token key pin credentials?")
_PLACEHOLDER = Pattern(
    r"\$(?:[{(]|[A-Z_][A-Z0-9_]*(?![a-z])\b|[a-z][A-Za-z_]*(?:$|[-.\[:])|[a-z]+_|\d$)|[#%]\{"
    r"|%(?:\w+%|\(\w+\)|[sdrv]$)|\{(?:[{%]|[^{}]*\}|[\w.]*$)|<(?:.*>|[\w|%?-]*$)|\[(?:.*\]|\w*$)"
    r"|[^\w\u4e00-\u9fff０-９]*$|(.)\1*$(?<!\d)|.*(?:\.\.\.|…|\*\*\*|•••|\$\{|\{\w*\}$)|__\w+__$|![a-z]+$"
    r"|(?i:(?:\w{1,8}[-_]){0,3}(?:x{4,}(?:[-_]x+)*$|(?:your|insert|replace|enter|paste)[-_ ])"
    rf"|(?:your|my|the|some|an?|new|old|example)?[-_ ]?(?:(?:api|access|auth)[-_ ]?)?{_NOUN}$"
    r"|[a-z_ -]*(?:placeholder|redacted|[-_ ]here)$|你的|您的|请)"
)
_REFERENCE = Pattern(
    r"(?:~|\.\.?)[/\\]|/[a-z_.-]{2,}(?:/|$)|/(?:Users|Volumes)/|[A-Z]:[\\/]|[a-z][a-z0-9+]{1,15}://"
    r"|(?:arn|urn):|[\w.+-]+@[\w.-]+\.[a-z]{2,}$|0x[0-9a-fA-F]{40}$|[~^>=<v]*\d+\.\d+\.[\dx]+(?:-[\w.]+)?$"
    r"|[\w-]+/\d+\.\d[\d.]*$"
    r"|[\w./-]*\.(?:json|ya?ml|toml|txt|pem|key|pub|env|py|[jt]sx?|md|conf|ini|sh|kdbx|gpg)$"
    r"|--?[a-z]+(?:-[a-z]+)*(?:=|$)"
)
_EXPRESSION = Pattern(
    r"[*&!(\[@]*[A-Za-z_](?:[A-Za-z_.?:]|->|\d{2,3}(?=[a-z_.]{3})|(?<=[a-z])(?:32|64|256))++[(\[<]"
    r"|[*&!(]*(?:[A-Za-z_]+(?:\??\.|->|::))+[A-Za-z_]+!?$|[(\[{](?:[A-Za-z_.]*$|[\"'])"
    r"|(?:self|this|cls|args|os|process|config|settings|env|var|secrets|req|request)\.\w"
    rf"|(?i:[a-z_.]*[_.]{_NOUN}\d?(?:\.[a-z]+)*$)"
)
# Pieces of a program, a regular expression or Markdown, wherever they stand in a value.
_SYNTAX = Pattern(
    r"\]\(|\(\?[:i]|\[\^|\\[sSdwb][*+]|\\x[0-9a-f]{2}|===|=>|\(\)|[\]}]\)|\)[,:}]$|\)\.[a-z]{3}"
    r"|[(\[=?][\"'`]|`.*`|[a-z]\.[a-z][A-Za-z_]+[()\[=?]|\{[a-z_]\w*[(.\[}]|%s.*%s|^[=,)\]}]"
    r"|^\*+[a-z]+\*+$|^![01]\b|^\$\d+(?:[/.]|$)"
)
_IDENTIFIER = Pattern(r"_*[A-Za-z]+(?:_[A-Za-z]+)+|[a-z]+(?:[A-Z][a-z]+)+|_\w+")
_VARIABLE = Pattern(r"(?:[A-Za-z0-9]*_)+[A-Za-z]+\d?|[a-z]+(?:[A-Z][a-z]+)+")
# Words with digits that people use when they talk about passwords.
_JARGON = Pattern(
    "(?i)(?:"
    + any_of(
        r"sha md aes rsa des hs rs es base utf argon pbkdf bcrypt scrypt oauth ed x pkcs wpa tls"
        r" ssl ipv u?int float varchar char bip fido rfc iso gpio python v s ec win cve http"
    )
    + r"[-#]?\d+(?:id|i|d|url)?|1password|2fa|k8s|\d+(?:st|nd|rd|th|[kmg]b?|[smhd]|ms|[ap]m|x|\+)"
    r"|\d+-?(?:bits?|bytes?|char(?:acter)?s?|digits?|days?|hours?|words?|factor))(?:-[a-z0-9]+)*"
    r"|\d{4}-\d\d-\d\d(?:T.*)?|\d\d?[:/]\d\d?(?:[:/]\d+)?|\d+(?:\.\d+)+(?::\d+)?|\d\d?-\d\d?"
)
_UUID = Pattern(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_COMMIT = Pattern(r"[0-9a-f]{40}")
_CHUNKS = Pattern(r"[A-Za-z0-9]{3,}")
_GENERATED = Pattern(
    r"(?:[A-Za-z]*+\d++){3}|(?=.*[a-z][A-Z])(?:[A-Za-z]*+\d++){2}[A-Za-z]"
    r"|(?=\d*+[a-fA-F])[0-9a-fA-F]{12,}$"
)
_WORDS = Pattern(r"[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}(?![a-z])")
_PRONOUNCEABLE = Pattern(r"(?i)[^aeiouy]{0,3}(?:[aeiouy]{1,3}[^aeiouy]{0,4}+)++")
_MIXED = Pattern(r"(?=.*?[A-Za-z])(?=.*?(?:\d|[!@#$%^&*+=~?].))")
_JUMBLE = Pattern(
    r"(?=.*[A-Z])(?=.*[a-z])"
    r"(?!.*(?:[a-z]{2}\.[a-z]|\.\.|\*{3}|\$\{|\\|[(\[][\"'`]|\)\(|[a-z]{3}\([a-z_]{3}))[!-~]{10,64}"
)
_ALPHANUMERIC = Pattern(r"(?=.*?[A-Za-z])(?=.*?\d)")
_CODE = Pattern(
    r"[#*]?\d(?:[ -]?\d){3,11}[#*]?|[０-９]+|(?=.*\d)[A-Za-z0-9-]{6,}|(?:[a-z]+\d+){2}[a-z]*"
)
_GROUPS = Pattern(
    r"(?:\d{2,4}(?: \d{2,4}){1,3}|\d(?: \d){3,7}|[０-９]{4,20})(?![\w-])"
    r"|[a-z]{4}(?: [a-z]{4}){3}(?= *(?:$|[\r\n\"'.,\u3000-\uffff]))"
)


class Value(NamedTuple):
    text: str
    """Its start, if it is very long."""
    start: int
    end: int
    is_quoted: bool


def read_value(text: str, at: int, *, in_prose: bool = False) -> Value | None:
    """The quoted string or the word at `at`, without the punctuation around it."""
    if quoted := _QUOTED.match(text, at):
        part = quoted.lastgroup or 0
        return Value(quoted[part], *quoted.span(part), is_quoted=True) if quoted[part] else None
    # Google shows an app password in four groups, and people write long numbers so.
    if (groups := _GROUPS.match(text, at)) and NOT_PASSWORDS.isdisjoint(groups[0].split()):
        return Value(groups[0], *groups.span(), is_quoted=True)
    if opening := _OPENING.match(text, at):
        at = opening.end()
    bare = _BARE.match(text, at, at + _JUDGED_CHARS)
    word = bare and _trimmed(bare[0], ",;.:?" if in_prose else ",;")
    return Value(word, at, at + len(word), is_quoted=False) if word else None


def whole_span(text: str, value: Value) -> Span:
    """Where an accepted value lies, however long it is."""
    if len(value.text) > _JUDGED_CHARS - 10 and (bare := _BARE.match(text, value.start)):
        return value.start, max(value.end, value.start + len(_trimmed(bare[0], ",;.")))
    return value.start, value.end


def _trimmed(word: str, punctuation: str) -> str:
    if word[-1].isalnum():
        return word
    unopened = "".join(end for end, start in _BRACKETS.items() if start not in word)
    trimmed = word.rstrip(punctuation + unopened)
    # The end of a function's signature.
    return trimmed[:-2] if trimmed.endswith("):") and "(" not in trimmed else trimmed


def is_placeholder(value: str) -> bool:
    """Whether it stands for a secret: `$TOKEN`, `<your key>`, `****`."""
    return value.startswith(REDACTED[:-1]) or bool(_PLACEHOLDER.match(value[:_JUDGED_CHARS]))


def is_stand_in(value: str) -> bool:
    """Whether it is a placeholder, an ordinary word such as "none", or a piece of a program."""
    value = value[:_JUDGED_CHARS]
    if value.lower() in NOT_PASSWORDS or value.startswith(REDACTED[:-1]):
        return True
    return bool(_PLACEHOLDER.match(value) or _SYNTAX.search(value)) and not _is_jumble(value)


def is_identifier(value: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(value)) and not looks_random(value)


def is_variable(value: str) -> bool:
    """Whether it is the name of a secret, such as `OPENAI_API_KEY`."""
    return bool(_VARIABLE.fullmatch(value) and kind_of(value)) and not looks_random(value)


def is_jargon(value: str) -> bool:
    return bool(_JARGON.fullmatch(value))


def is_uuid(value: str) -> bool:
    return bool(_UUID.fullmatch(value))


def is_mixed(value: str) -> bool:
    """Whether it has letters, and also digits or symbols that no word has."""
    return bool(_MIXED.match(value))


def looks_random(value: str) -> bool:
    """Whether a machine made it up, unlike `how-to-reset-in-2024` or `useSyncExternalStore`."""
    chunks = [chunk for chunk in _CHUNKS.findall(value[:_JUDGED_CHARS]) if not chunk.isdigit()]
    if any(_GENERATED.match(chunk) for chunk in chunks):
        return True
    # A number at the end of a word is part of many names.
    letters = " ".join(chunk.rstrip("0123456789") for chunk in chunks)
    in_words = sum(len(word) for word in _WORDS.findall(letters) if _PRONOUNCEABLE.fullmatch(word))
    size = len(letters) - letters.count(" ")
    return size >= 6 and in_words < 0.7 * size


def can_be(kind: Kind, value: Value) -> bool:
    """Whether `value` suits a name of this kind. A plain word suits a password."""
    word = value.text
    if not _has_shape(kind, word) or is_stand_in(word) or _REFERENCE.match(word):
        return False
    if is_variable(word):
        return False
    return value.is_quoted or not _EXPRESSION.match(word) or _is_jumble(word)


def _is_jumble(word: str) -> bool:
    """Whether it is like a password manager's work, in which any two symbols may meet."""
    return bool(_JUMBLE.fullmatch(word)) and looks_random("".join(filter(str.isalnum, word)))


def _has_shape(kind: Kind, word: str) -> bool:
    if kind is Kind.PASSWORD:
        return len(word) >= 3 and not (" " in word and _is_message(word))
    if kind is Kind.CODE:
        return bool(_CODE.fullmatch(word)) and not is_jargon(word)
    if len(word) < 6 or " " in word or not word.isascii() or is_jargon(word):
        return False
    if kind is Kind.SECRET:
        return len(word) >= 8 or is_mixed(word)
    if kind is Kind.TOKEN:
        return bool(_ALPHANUMERIC.match(word)) or (len(word) >= 16 and looks_random(word))
    return len(word) >= 16 and looks_random(word) and not (is_uuid(word) or _COMMIT.fullmatch(word))


def _is_message(phrase: str) -> bool:
    """Whether it is a label or an error, such as "Enter your password", or a piece of code."""
    words = phrase.lower().split()
    ordinary = sum(word.strip(".:,!") in NOT_PASSWORDS for word in words)
    return phrase != phrase.strip() or "password" in phrase.lower() or ordinary * 2 >= len(words)
