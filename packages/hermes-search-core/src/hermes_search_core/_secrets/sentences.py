"""A secret that someone states in a sentence, before or after the word for it."""

from collections.abc import Iterator

from .names import Kind, Name
from .patterns import Pattern, Span, any_of
from .values import (
    Value,
    can_be,
    is_identifier,
    is_jargon,
    is_mixed,
    looks_random,
    read_value,
    whole_span,
)
from .vocabulary import describes_a_password

_ASIDE = r"(?: ?[(（][^()（）\n]{1,40}[)）]|, [a-z ']{1,30},| number)?"
# "for the staging database", "I gave you"
_WHICH = (
    rf"(?: {any_of('for of on to at in from that i we you he she they here there')}\b"
    r"(?: (?!(?:and|but|or|so|because|if|when|is|was)\b)[^\s,;:]{1,60}+(?<![.?!])){0,8}?)??"
)
_FILLER = any_of("now just still simply actually currently probably always literally either this")
_CHANGED = any_of("changed reset set updated rotated switched defaults")
_IS = (
    rf"(?:(?: (?:is|was|has been|got|gets|will be|should be))?(?: now)? {_CHANGED}(?: back)? "
    r"(?:to|as)\b|(?:['’]s| is| was| are| remains| stays| becomes| became| reads| says| used to be"
    r"| (?:will|would|should|must|might) be)\b| ?(?:[-=]+>|→|[—–=]|:(?!//))| -(?= ))"
)
_SPACE = r"[ \t]*+(?:[:：][ \t]*+)?(?:(?P<below>\r?\n)\s{0,8}+(?:```\w*\r?\n)?)?"
_STATED = Pattern(rf"(?i)(?:\*\*)?{_ASIDE}{_WHICH}{_IS}(?:,? {_FILLER}\b,?){{0,3}}{_SPACE}")
# "changed the password on the NAS from A to B"
_CHANGE = Pattern(rf"(?i){_WHICH} (?:from (?P<old>\S{{1,100}}+) )?(?:to|as) ")
_CHANGE_VERB = Pattern(r"(?i)\b(?:chang|(?:re)?set|updat|rotat|switch|mak|made)[\w' -]*$")
_ALONE = Pattern(r"(?![A-Z_]+=)\S{1,4096}+(?<!:)[ \r]*+(?:\n|$)")
_USED_WITH = Pattern(r"\b(?:with|using|use|and|try)(?: the)? $")
_ADJACENT = Pattern(r"[ \t]{1,8}+\(?|\? ")

_HAN = r"\u4e00-\u9fff"
_CHINESE_IS = "(?:[是为為成用叫从從:：=]|设置?|設置?|[改换]到?|填|输入|輸入)"
_CHINESE_STATED = Pattern(
    rf"{_ASIDE}[ \t]?(?:(?![学學]|长度|長度|文件|字段|算法|策略|规则)[{_HAN}，, ]{{0,16}}?"
    rf"{_CHINESE_IS}了?|[{_HAN}]{{0,3}}?(?:那个|这个|的)|码|碼|){_SPACE}"
    r"(?=[!-~０-９“‘「『【《])(?![:=])"
)
_CHINESE_MEASURE = Pattern(
    r" ?(?:[位个個次年月天秒条种里中]|分钟|小时|字[符节]|加密|算法|格式|文件)"
)

# "X is the wifi password", "用X作为密码"
_BEFORE_CUE = Pattern(
    r"(?i: (?:is|was|as|for) (?:the|my|your|our|his|her|their|a) (?:[\w-]+ ){0,2})$"
    rf"|(?:就?是|作为|作為|当作?|做|这个)[{_HAN}]{{0,6}}$"
)
# "enter X when it asks for the password"
_TYPED = Pattern(r"(?i)\b(?:enter|type|paste|use|try) (\S{8,64}) (?:when|if|at|in)\b[a-z' ]*$")
_LAST_WORD = Pattern(r"""(?<![!#-&(-_a-~])[!#-&(-_a-~]{4,}+(?=["'`]? ?$)""")
_NOUN_END = Pattern(r"[ \t]*+(?:$|[^\w ]|(?i:for|to|on|of|and|if|when|now|btw|there|i|we|you)\b)")

# What is left of the sentence, with a value that stands alone below it. Code ends it.
_REST = Pattern(
    r"(?:[^\n=;{}\[\]<>|。.?!]|[.?!](?![ \r\n])"
    r"|[.?!] (?=[a-z]|(?:It|Try|Use|Here|The new)\b)){0,120}+"
    r"(?:[.。]?\s{1,6}+(?:```\w*\s+)?[!-~]{8,100}+(?=[ \r]*+(?:\n|$)))?"
)
_CANDIDATE = Pattern(r"(?<![!-~])\(?(?=[!-/:-~]*+\d)([!-~]{8,})")
# After these words comes a place, a person or an identifier.
_INTRODUCES_OTHER = Pattern(
    "(?i)(?:\\b"
    + any_of(
        "for in on of at by via into from the a an my user username account host server name named"
        " called id commit hash fingerprint version error code model request ticket issue order"
    )
    + r"(?: is|:)? |(?:[账帐][号户]|用户名?|[在于给跟])[是为：]? ?)$"
)
_LIKE_A_PASSWORD = Pattern(r"(?=.*[a-z])(?=.*[A-Z!@#$%^&*])(?![A-Za-z]+\d$)[^/:(]{8,64}$")
_LIKE_A_WIFI_KEY = Pattern(r"(?=.*[a-z]{3})(?=.*\d\d)[A-Za-z0-9!@#$%&*]{8,30}")
_DIGIT_OR_LONG_WORD = Pattern(r"[A-Za-z0-9０-９](?:(?<![A-Za-z])|[A-Za-z]{15})")

_CLAUSE_END = Pattern(
    r"""[ \t]*+(?:$|[\r\n(—，。；！、（吧啊哦了呀]|[.,;)"'](?!\w)"""
    r"|- |(?:btw|lol|now|all lowercase)\b)"
)
# "kim / X", "admin:X", "kim and X"
_USER = Pattern(r"""[`"']?[\w.@+-]{2,60}+[`"']?(?: ?[/:] ?|,? and | ?和 ?|[，、])(?!/)""")
_PAIR_NAME = Pattern(r"(?i)(?:log ?in|auth|creds|credentials?)$")
_PAIR_LEAD = Pattern(
    r"(?i)(?:user(?:name)?|login|email|[账帐][号户]|用户名) ?(?:and|/|&|和|、)? ?$"
)
_PAIR_VERB = Pattern(r"(?: (?:to|on|at) \S{1,60})? (?:with|as|using) |(?<!auth) ")
# A keyword argument, or the name of a thing: `timeout=30`, `db-credentials-v2`.
_TECHNICAL = Pattern(r"[a-z_]{3,}=[^=]|(?:[a-z]{2,}[-_])+v\d$|(?i:test)(?:_|[A-Z][a-z]{2})")
_SEVERAL_WORDS = Pattern(
    r"[a-z]{3,12}(?: [a-z]{3,12}){2,23}"
    r"|(?=[A-Za-z ]{4,40}\d)[A-Z][a-z]+(?: (?:[A-Z][a-z]+|\d+)){1,5}"
)

# Of further languages only the word for a password is known, and the ways to say "is".
_TRANSLATED_STEMS = (
    "asswort",
    "ennwort",
    "ontrase",
    "senha",
    "Senha",
    "SENHA",
    "CONTRASE",
    "PASSWORT",
    "clave",
    "de passe",
    "ароль",
    "パスワード",
    "비밀번호",
)
_TRANSLATED_NAME = Pattern(
    r"[Pp]asswort\b|[Kk]ennwort\b|[Cc]ontrase[ñn]a\b|\b[Ss]enha\b|[Mm]ot de passe\b|[Пп]ароль"
    r"|パスワード|비밀번호|\bclave\b|(?<![A-Z])(?:SENHA|CONTRASE[NÑ]A|PASSWORT)(?![A-Z])"
)
_TRANSLATED_IS = Pattern(
    rf"(?:[ ']{any_of('ist lautet war es era est é это — -')}"
    rf"(?: {any_of('jetzt ahora maintenant agora')})?(?=[ :])|[:：=はを는은]"
    r"| a(?= \S{0,30}[A-Z!@#$%&*]))[ :]{0,4}+"
)
_TRANSLATED_CLAUSE = Pattern(r"(?:[^\n。.?!]|\.(?=\w)){0,60}")


def secrets_in_translation(text: str) -> Iterator[Span]:
    """A password that could be no word of the sentence, after the word for it."""
    if not any(stem in text for stem in _TRANSLATED_STEMS):
        return
    for found in _TRANSLATED_NAME.finditer(text):
        clause = _TRANSLATED_CLAUSE.match(text, found.end())
        verbs = _TRANSLATED_IS.finditer(text, *clause.span()) if clause else ()
        stated = [span for verb in verbs for span in _unmistakable(text, verb.end(), Kind.PASSWORD)]
        name = Name(found[0], *found.span(), Kind.PASSWORD)
        yield from stated or _later_in_sentence(text, name, is_stated=False)


def names_a_pair(text: str, name: Name) -> bool:
    """As "user and password" does, after which the secret is the second value."""
    return bool(_PAIR_LEAD.search(text, max(0, name.start - 20), name.start))


def secrets_in_sentence(text: str, name: Name) -> Iterator[Span]:
    # A quick look spares the grammar: all but a password has a digit, or is long.
    window = (max(0, name.start - 60), name.end + 120)
    if name.kind is not Kind.PASSWORD and not _DIGIT_OR_LONG_WORD.search(text, *window):
        return
    before = text[max(0, name.start - 40) : name.start]
    stated = _STATED.match(text, name.end)
    if stated is None and not text[name.start : name.end + 2].isascii():
        stated = _CHINESE_STATED.match(text, name.end)
    if _PAIR_NAME.search(name.text) or (stated and names_a_pair(text, name)):
        verb = stated or _PAIR_VERB.match(text, name.end)
        if verb and (user := _USER.match(text, verb.end())):
            yield from _unmistakable(text, user.end(), Kind.PASSWORD)
            return
    if stated and stated["below"] and not _ALONE.match(text, stated.end()):
        stated = None
    if stated:
        # After a bare `:` or `=`, or on the next line, a plain word is more often something else.
        is_field = stated["below"] or stated[0].strip("* \t") in (":", "=")
        yield from _stated(text, stated.end(), name, allows_words=not is_field)
    elif adjacent := _ADJACENT.match(text, name.end):
        if _USED_WITH.search(before) and text.startswith(("'", '"', "“"), adjacent.end()):
            yield from _stated(text, adjacent.end(), name, allows_words=True)
        else:
            yield from _unmistakable(text, adjacent.end(), name.kind, is_loose=True)
    if (change := _CHANGE.match(text, name.end)) and _CHANGE_VERB.search(before):
        if change["old"]:
            yield from _unmistakable(text, change.start("old"), name.kind)
        yield from _stated(text, change.end(), name, allows_words=True)
    if name.text.isalpha() or not stated:
        yield from _later_in_sentence(text, name, is_stated=bool(stated))
    if _NOUN_END.match(text, name.end):
        yield from _earlier_in_sentence(text, name)


def _earlier_in_sentence(text: str, name: Name) -> Iterator[Span]:
    window = (max(0, name.start - 100), name.start)
    if name.kind is Kind.PASSWORD and (typed := _TYPED.search(text, *window)):
        yield from _unmistakable(text, typed.start(1), Kind.TOKEN, is_loose=True)
    if cue := _BEFORE_CUE.search(text, *window):
        end = name.start - len(cue[0])
        if word := _LAST_WORD.search(text, max(0, end - 200), end):
            yield from _unmistakable(text, word.start(), name.kind, is_loose=True)


def _stated(text: str, at: int, name: Name, *, allows_words: bool) -> Iterator[Span]:
    """The value after "is" or its like."""
    value = read_value(text, at, in_prose=True)
    if value is None:
        return
    kind = name.kind
    if allows_words and name.text.lower() == "key" and _LIKE_A_WIFI_KEY.fullmatch(value.text):
        kind = Kind.TOKEN
    if can_be(kind, value) and _is_unmistakable(text, value, kind):
        yield whole_span(text, value)
    elif kind is Kind.PASSWORD and allows_words:
        if (words := _SEVERAL_WORDS.match(text, at)) and _is_phrase(text, words.span(), name):
            yield words.span()
        elif can_be(kind, value) and _is_plain_password(text, value):
            yield value.start, value.end


def _is_phrase(text: str, span: Span, name: Name) -> bool:
    """Whether the words are the secret, and do not say something about it."""
    words = text[slice(*span)].split()
    is_long_enough = name.text.lower() == "passphrase" or len(words) > 3 or words[0].istitle()
    is_odd = sum(map(describes_a_password, words)) * 4 <= len(words)
    return is_long_enough and is_odd and bool(_CLAUSE_END.match(text, span[1]))


def _later_in_sentence(text: str, name: Name, *, is_stated: bool) -> Iterator[Span]:
    """However the sentence is built, a word in it that looks just like such a secret is one."""
    rest = _REST.match(text, name.end) if name.kind is not Kind.CODE else None
    if rest is None or text.startswith(('"', "'", "`", "(", ")"), name.end):
        return
    for word in _CANDIDATE.finditer(text, name.end, rest.end()):
        value = read_value(text, word.start(1), in_prose=True)
        if value is None or _INTRODUCES_OTHER.search(text, max(0, word.start() - 20), word.start()):
            continue
        is_like_one = _LIKE_A_PASSWORD.match(value.text) or (is_stated and value.text.isdigit())
        if name.kind is Kind.PASSWORD and is_like_one:
            yield from _unmistakable(text, word.start(1), Kind.PASSWORD)
        elif "/" not in value.text and ":" not in value.text:
            yield from _unmistakable(text, word.start(1), Kind.KEY)


def _unmistakable(text: str, at: int, kind: Kind, *, is_loose: bool = False) -> Iterator[Span]:
    """`is_loose` says that no verb ties the value to its name, so it must look the part."""
    value = read_value(text, at, in_prose=True)
    if value is None:
        return
    if is_loose and kind is Kind.TOKEN and not _LIKE_A_PASSWORD.match(value.text):
        kind = Kind.KEY
    if can_be(kind, value) and _is_unmistakable(text, value, kind):
        yield whole_span(text, value)


def _is_unmistakable(text: str, value: Value, kind: Kind) -> bool:
    """Whether it could not be a word of the sentence."""
    word = value.text
    if is_jargon(word) or _TECHNICAL.match(word):
        return False
    if len(word) < 8 and _CHINESE_MEASURE.match(text, value.end):
        return False
    if kind is Kind.CODE:
        return True
    if kind is not Kind.PASSWORD:
        is_short_label = len(word) < 8 and word.isupper()  # a boarding pass
        return (is_mixed(word) and not is_short_label) or (len(word) >= 16 and looks_random(word))
    if word.strip("#*").replace(" ", "").isdigit():
        return len(word) >= 4
    return len(word) >= 5 and " " not in word and is_mixed(word)


def _is_plain_password(text: str, value: Value) -> bool:
    """Whether it is like the end of "the password is sunflower", and not "... is outdated"."""
    word = value.text
    if is_jargon(word) or is_identifier(word):
        return False
    if value.is_quoted:
        return True
    is_word = len(word) >= 4 and (word.count("-") > 1 or not describes_a_password(word))
    return is_word and bool(_CLAUSE_END.match(text, value.end))
