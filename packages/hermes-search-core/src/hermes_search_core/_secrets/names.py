"""What a name, such as `DB_PASSWORD`, `apiKey` or "door code", says about the value after it."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from .patterns import Pattern, word_set


class Kind(Enum):
    """From the name that says the most to the one that leaves the most to the value."""

    PASSWORD = auto()
    """Anything may be one, even a plain word."""
    SECRET = auto()
    """`api_key`, `client_secret`: anything but a short word."""
    TOKEN = auto()
    """Also a parser's word: the value must mix letters with digits."""
    CODE = auto()
    """A PIN or a one-time code: a few digits, perhaps with letters."""
    KEY = auto()
    """Mostly a dictionary's key: the value must look random."""


class Name(NamedTuple):
    """A name as it stands in a text."""

    text: str
    start: int
    end: int
    kind: Kind


_WORDS = Pattern(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
# They say which one is meant, or how it is written: PASSWORD_PROD, client-key-data.
_VARIANTS = word_set(
    "prod production dev staging test live old new value plain raw b base hex str string data v"
    " confirm confirmation"
)
# They name something about the secret: PASSWORD_FILE.
_ATTRIBUTES = word_set(
    "id ids name file path dir url uri endpoint env var arn ref type header prefix length len size"
    " limit count ttl expiry expires at timeout version algorithm alg method hash policy pattern re"
    " regex field param key label prompt address contract format mode error days seconds ms"
)
# These keys and tokens identify something, and open nothing.
_IDENTIFYING = word_set(
    "public pub publishable site primary foreign unique composite sort sorting order partition row"
    " range hash cache idempotency dedup dedupe lookup index routing object s bucket file doc"
    " document item product issue project space page next prev previous continuation pagination"
    " cursor sync resume cancel cancellation host gpg pgp translation message thread record entry"
    " article post content resource node group category report sheet form event job task query"
    " search filter meta video image asset listing book map lock storage state"
)
_PASS_OWNERS = word_set(
    "db sql mysql pg redis mongo smtp mail email imap ftp ssh vpn wifi admin root user proxy auth"
    " login require store key sudo become ldap mqtt rpc"
)
_SECRET_KEYS = word_set(
    "api access auth secret private priv encryption signing master admin account subscription"
    " license licence pass recovery activation"
)
_SECRET_TOKENS = word_set("api access auth refresh bearer bot private secret")
_SECRET_CODES = word_set(
    "pin door gate garage alarm safe lock lockbox keypad unlock entry building access security"
    " verification verify confirmation auth authorization authentication login otp sms fa mfa time"
    " backup recovery reset activation invite invitation oob magic"
)
# Each pair is one name, whether written as one word or as two.
_COMPOUNDS = {
    **{f"{word}pass": Kind.PASSWORD for word in _PASS_OWNERS},
    **{f"{word}key": Kind.SECRET for word in _SECRET_KEYS},
    **{f"{word}token": Kind.SECRET for word in _SECRET_TOKENS},
    **{f"{word}code": Kind.CODE for word in _SECRET_CODES},
    **{f"{word}key": Kind.PASSWORD for word in ("wifi", "wpa", "wlan", "shared", "preshared")},
    **dict.fromkeys(("password", "passphrase", "passcode", "masterauth"), Kind.PASSWORD),
    **dict.fromkeys(("apikeys", "apihash", "clientsecret", "appsecret", "apisecret"), Kind.SECRET),
    **dict.fromkeys(("pinnumber", "safecombination", "lockcombination"), Kind.CODE),
}
_NOUNS = {
    **dict.fromkeys(
        ("pw", "psw", "pswd", "passw", "passwrd", "psk", "bindpw", "rootpw"), Kind.PASSWORD
    ),
    **dict.fromkeys(("pass", "auth", "oauth", "authorization", "cookie", "cookies"), Kind.TOKEN),
    **dict.fromkeys(("credential", "credentials", "creds"), Kind.TOKEN),
    **dict.fromkeys(("pin", "otp", "totp"), Kind.CODE),
    "pat": Kind.KEY,
}
_NOT_KEYS = ("monkey", "donkey", "turkey", "hotkey")
_IN_VARIABLES = word_set("PASSWORD PASSWD SECRET TOKEN APIKEY KEY")

QUALIFIERS = (
    _IDENTIFYING | _PASS_OWNERS | _SECRET_KEYS | _SECRET_TOKENS | _SECRET_CODES
) | word_set("wpa wlan shared client app")
"""In a sentence, these belong to the name that follows: "API key", "door code", "primary key"."""


@lru_cache(maxsize=4096)
def kind_of(name: str) -> Kind | None:
    words = [word.lower() for word in _WORDS.findall(name)]
    while len(words) > 1 and words[-1] in _VARIANTS:
        words.pop()
    if not words or ("".join(words[-2:-1]) in _IDENTIFYING and words[-1] in ("key", "token")):
        return None
    if words[0] == "existing":
        return None  # Helm's name for a secret that is kept elsewhere
    kind = _COMPOUNDS.get("".join(words[-2:])) or _COMPOUNDS.get(words[-1]) or _by_last_word(words)
    if not name.isupper():
        return kind
    # An environment variable says more than a name in a program: NAS_PASS, TOKEN_GITHUB.
    if name.endswith("_PASS"):
        return Kind.PASSWORD
    if kind is None and _IN_VARIABLES & set(name.split("_")[:-1]) and words[-1] not in _ATTRIBUTES:
        return Kind.KEY if "KEY" in name and "API" not in name else Kind.TOKEN
    return kind


def _by_last_word(words: list[str]) -> Kind | None:
    last = words[-1]
    if last.endswith(("password", "passwords", "passwd", "passphrase", "pwd")):
        return Kind.PASSWORD
    if last.endswith("secret"):
        return Kind.TOKEN if words == ["secret"] else Kind.SECRET
    if last.endswith(("token", "sessid")):
        return Kind.TOKEN
    if last.endswith("key") and last not in _NOT_KEYS:
        return Kind.SECRET if last.endswith("apikey") else Kind.KEY
    return _NOUNS.get(last)
