"""Keys that are known by their own shape, whatever stands around them."""

import string
from collections.abc import Iterator

from .patterns import Pattern, Span, any_of
from .values import is_placeholder, looks_random

_PREFIXES = any_of(
    # Models and search
    r"sk[-_] xai- gsk_ hf_ r8_ pplx- tvly- nvapi- csk- fw_ fw- fpk_ fc- fal_ exa_ jina_ pcsk_"
    r" lsv2_ tgp_v1_ bb_live_ hsk- mem0_ m0- brv_ syt_ am_ retaindb_ e2b_ ark- bce-v3/"
    # Code and packages
    r" gh[pousr]_ github_pat_ gl(?:pat|dt|rt|ptt|cbt|oas)- npm_ pypi- dckr_pat_ rubygems_ sgp_"
    r" ATATT ATBB bkua_ CCIPAT_ sntry[su]_ PMAK- lin_api_ figd_"
    # Clouds
    r" AIza ya29\. GOCSPX- 1//0 do[opr]_v1_ hv[sbr]\. tskey- gl(?:sa|c)_ sbp_ sb_secret_ nfp_ fo1_"
    r" pscale_(?:tkn|pw|oauth)_ dp\.(?:pt|st|ct|sa)\. dapi NRAK- pul- rnd_ HRKU- ops_"
    r" AGE-SECRET-KEY-"
    # Messages, payments and shops
    r" xox[abcdeprs][-.] xapp- [sr]k_(?:live|test)_ whsec_ sq0(?:atp|csp)- shp(?:at|ca|pa|ss)_ SG\."
    r" re_ xkeysib- xsmtpsib- ntn_ secret_ pat-(?:na|eu)1- phx_ gAAAA"
)
_KEY = Pattern(
    r"(?<![A-Za-z0-9])(?:"
    rf"{_PREFIXES}(?P<random>[\w-]{{16,}}+(?:[./][\w-]{{12,}}+)*+=*+)"
    r"|(?:AKIA|ASIA(?=[A-Z]{0,15}\d))(?!X{16})[A-Z0-9]{16}\b"
    r"|(?:LTAI|AKID|AKLT)(?P<cloud>[A-Za-z0-9]{12,}+)"
    r"|(?<![\w-])[MNO][\w-]{22,27}\.[\w-]{6}\.(?P<discord>[\w-]{27,}+)"
    r"|[0-9a-f]{32}\.(?P<zhipu>[A-Za-z0-9]{16})\b"
    r"|\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$(?P<hash>[\w$./+=,]{20,}+)"
    r")"
    r"|(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{2,}+(?:\.[\w-]++){0,3}"  # a JSON Web Token
    r"|(?<![0-9])[0-9]{6,12}:A[\w-]{29,}+"  # a Telegram bot
)

_LONG_AND_MIXED = Pattern(r"(?<![A-Za-z0-9])(?=[A-Za-z]*+\d{4})[A-Za-z0-9]{16}")
# Most long words are names and paths, such as `self.read_next_line` or `news/2024/a-long-title`.
_PLAIN_WORDS = Pattern(r"[_.:/=,-]*+(?:(?:[A-Z]?[a-z]{1,11}+|\d{1,4}+)(?:[_.:/=,-]++|$))*+")
_KEY_CHARACTERS = (string.ascii_letters + string.digits + "_-.:$/+=,").encode()
_OUTLINE = bytes(ord("a" if byte in _KEY_CHARACTERS else " ") for byte in range(256))
_SHORTEST = b"a" * 19


def _is_generated(body: str) -> bool:
    """Unlike the end of `sk-learn-contrib-extras`, or a row of x's."""
    return bool(looks_random(body) or _LONG_AND_MIXED.search(body[:200])) and not is_placeholder(
        body
    )


def vendor_keys(text: str) -> Iterator[Span]:
    # Finding the few long words first is ten times as fast as trying each prefix everywhere.
    outline = text.encode("ascii", "replace").translate(_OUTLINE) + b" "
    end = 0
    while (start := outline.find(_SHORTEST, end)) >= 0:
        end = outline.find(b" ", start)
        if _PLAIN_WORDS.fullmatch(text, start, end):
            continue
        for key in _KEY.finditer(text, start, end):
            part = key.lastgroup
            if part is None or _is_generated(key[part]):
                yield key.span()
