"""Find the words that announce a secret, and look for its value beside each."""

import string
from bisect import bisect, insort
from itertools import chain

from .fields import secrets_in_field
from .headers import credential
from .names import QUALIFIERS, Kind, Name, kind_of
from .patterns import Pattern, Span, word_set
from .sentences import names_a_pair, secrets_in_sentence
from .tables import secrets_in_column
from .values import can_be, read_value, whole_span

_LONGEST_NAME = 80
# Most of these words are variables in a program, and are passed over here, where it is cheap.
_NOT_CODE = (
    r"(?!(?<!login)(?<!auth)(?<!password)[(\[]|\.\w|\](?![\"'], )"
    r"|(?<=  pass)\s| (?:[=!]=|is (?:not )?none)"
    r"|(?<=key)(?<!the key)(?<!api key)(?:[,)]| in )"
    r"|(?: = |=)(?:none\b|self\.|[a-z_][a-z_.]{0,40}+[(\[](?:[\"')\n]|[a-z_.]{1,40}+[,)\]](?!\w))))"
)
# A pattern that begins with a fixed letter is searched for far faster than an alternation.
# Each takes in the rest of its word.
_CUES = [
    Pattern(rf"{cue}[\w-]{{0,{_LONGEST_NAME}}}+(?![\w-]){_NOT_CODE}")
    for cue in (
        r"k(?:ey|(?<=tok)en|(?<=cook)ie)",
        r"p(?:ass|s?w|sk|in(?![a-z]{2}(?<!co))|hrase|hpsessid|at\b|(?<=otp)|(?<=ap)i_hash)",
        r"c(?:red|(?<=sec)ret|ode(?<![ne]code)|ombination|(?<=mnemonic)|onvertto-securestring)",
        r"b(?:earer|(?<=identified b)y)",
        r"auth(?!or(?!iz))",
        r"log ?in",
    )
]
_CHINESE_NAMES = {
    **dict.fromkeys(word_set("密码 密碼 口令 授权码 授權碼"), Kind.PASSWORD),
    **dict.fromkeys(
        word_set("密钥 秘钥 私钥 密匙 密鑰 私鑰 金鑰 令牌 凭证 凭据 憑證"), Kind.SECRET
    ),
    **dict.fromkeys(
        word_set("验证码 驗證碼 安全码 门禁码 解锁码 激活码 恢复码 邀请码 提取码"), Kind.CODE
    ),
    **dict.fromkeys(word_set("助记词 助記詞"), Kind.KEY),
}
_CHINESE_NAME = Pattern("|".join(_CHINESE_NAMES))
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_-"

# Each has a grammar of its own.
_IDIOMS = ("bearer", "by", "login", "log in", "phrase", "mnemonic", "convertto-securestring")
# "The code for the front door", "the combination is"
_OF_A_LOCK = Pattern(
    r" (?:for|to|of|on) [\w' ]{0,30}?"
    r"\b(?:door|gate|safe|(?:pad)?lock(?:er|box)?|alarm|garage|keypad)\b|(?<=combination) is \d"
)

_SEED = Pattern(
    r"""[^\n]{0,30}?(?: is|[:=：是]):?\s{0,4}["'`]?([a-z]{3,8}(?:,? [a-z]{3,8}){11,23})\b"""
)
_NOT_IN_SEEDS = frozenset(("the", "and", "for", "with", "are", "not", "your"))
# `login("kim", "X")`, `auth=("kim", "X")`
_SECOND_ARGUMENT = Pattern(r"""(?: ?= ?)?[(\[](?:["'][^"'\n]{1,80}["']|[\w.]{1,40}), ?(?=["'])""")
_QUOTE = Pattern(r"""(?: -String)? (?=["'])""")


def secrets_beside_names(text: str) -> list[Span]:
    found: list[Span] = []
    for name in _names(text):
        # A word within a secret announces none. A column's values lie past other names.
        if not (at := bisect(found, (name.end,))) or found[at - 1][1] < name.end:
            for span in _secrets_beside(text, name):
                insort(found, span)
    return found


def _names(text: str) -> list[Name]:
    # Replacing other letters first keeps every position, which `lower` alone does not.
    is_ascii = text.isascii()
    lowered = (text if is_ascii else text.encode("ascii", "replace").decode()).lower()
    names: dict[int, Name] = {}
    for cue in _CUES:
        position = 0
        while found := cue.search(lowered, position):
            position = found.end()
            if position not in names and (name := _name_around(text, *found.span())):
                names[position] = name
    if not is_ascii:
        for found in _CHINESE_NAME.finditer(text):
            names[found.end()] = Name(found[0], *found.span(), _CHINESE_NAMES[found[0]])
    return [names[end] for end in sorted(names)] if names else []


def _name_around(text: str, start: int, end: int) -> Name | None:
    before = text[max(0, start - _LONGEST_NAME) : start]
    lead = before.rstrip(_NAME_CHARACTERS)
    written = text[start - len(before) + len(lead) : end].lstrip("-")
    start, word = end - len(written), written.rstrip("-")
    if len(word) > _LONGEST_NAME or written.endswith("---"):
        return None
    if word.lower() in _IDIOMS:
        return Name(word, start, start + len(word), Kind.KEY)
    if word in ("code", "combination") and _OF_A_LOCK.match(text, end):
        return Name(word, start, end, Kind.CODE)
    qualifier = ""
    if word.isalpha() and lead.endswith(" "):
        qualifier = lead[len(lead[:-1].rstrip(string.ascii_letters)) : -1].lower()
    kind = kind_of(f"{qualifier} {word}" if qualifier in QUALIFIERS else word)
    return Name(word, start, start + len(word), kind) if kind else None


def _secrets_beside(text: str, name: Name) -> list[Span]:
    word = name.text.lower()
    is_label = name.text == "PASS" or text.endswith("://", 0, name.start)
    if is_label and text.startswith(":", name.end):
        return []  # a test's verdict, or the user in an address
    if word == "bearer":
        return list(credential(text, name.end + 1, Kind.TOKEN))
    if word in ("phrase", "mnemonic") or word.startswith("助"):
        return _seed_phrase(text, name.end)
    if word.endswith(("login", "auth")) and (call := _SECOND_ARGUMENT.match(text, name.end)):
        return _password(text, call.end())
    # SQL's IDENTIFIED BY 'X' and WITH PASSWORD 'X', and PowerShell.
    takes_a_string = name.text == "PASSWORD" or word in ("by", "convertto-securestring")
    if takes_a_string and (quote := _QUOTE.match(text, name.end)):
        return _password(text, quote.end())
    if word == "pass" and text.endswith(("-passin ", "-passout ", "-pass "), 0, name.start):
        return _password(text, name.end + 1)  # OpenSSL
    readers = (secrets_in_column, secrets_in_field, secrets_in_sentence)
    found = filter(None, (list(read(text, name)) for read in readers))
    return list(chain(*found)) if names_a_pair(text, name) else next(found, [])


def _password(text: str, at: int) -> list[Span]:
    value = read_value(text, at)
    return [whole_span(text, value)] if value and can_be(Kind.PASSWORD, value) else []


def _seed_phrase(text: str, at: int) -> list[Span]:
    """The twelve or more words that restore a wallet."""
    seed = _SEED.match(text, at)
    return [seed.span(1)] if seed and _NOT_IN_SEEDS.isdisjoint(seed[1].split()) else []
