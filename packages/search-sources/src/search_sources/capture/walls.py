"""Tell a page from what a site serves in its place: a bot check, an error page or nothing."""

import re

from .payload import Found
from .readable import readable

_TITLE = re.compile(
    r"\W*(?:just a moment|one moment,? please|please wait|attention required|security check\w*"
    r"|access (?:to this page has been )?denied|pardon our interruption|(?:robot|bot) check"
    r"|are you a (?:robot|human)|human verification|verif(?:y|ying) (?:that )?you are (?:a )?human"
    r"|checking your browser|making sure you.re not a bot|client challenge|captcha|ddos-guard"
    r"|(?:vercel )?security checkpoint|request rejected|too many requests|forbidden"
    r"|(?:(?:http )?(?:error )?[45]\d\d\W{0,3})?(?:page |file )?not found|(?:error )?404"
    r"|(?:error )?[45]\d\d\W{0,3}(?:forbidden|unauthorized|bad gateway|too many requests"
    r"|service (?:temporarily )?unavailable|internal server error)"
    r"|nur einen moment|un instant|un momento|um momento|один момент|しばらくお待ちください"
    r"|请稍候|(?:百度)?安全验证|人机验证|环境异常|访问被拒绝|页面不存在|页面未找到)"
    r"\W*(?:(?<=\s)[|·–—-] .{1,40}|(?<=[|·–—-] ).{1,40})?",
    re.I,
)
# Said to the visitor, as no article about such checks does in so few words.
_DEMAND = re.compile(
    r"(?:enable|turn on) (?:javascript|js|cookies)(?: and [\w ]{1,30}?)? to (?:continue|run)"
    r"|please (?:enable|turn on) (?:javascript|js|cookies)|(?:are you|you.re not) a (?:ro)?bot\b"
    r"|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|.re) (?:not )?(?:a )?(?:human|robot)"
    r"|checking (?:your browser|if the site connection is secure)|you(?: have|.ve) been blocked"
    r"|unusual (?:traffic|activity) from your|(?:complete|solve) the (?:captcha|security check)"
    r"|you don.t have permission to access|request unsuccessful\. incapsula|press (?:&|and) hold"
    r"|ray id: ?\W{0,3}[0-9a-f]{16}\b|performing security verification"
    r"|完成(?:安全|人机)?验证后|请完成(?:安全|人机)验证",
    re.I,
)
_FRAME = re.compile(r"(?:\s|https?://\S++|Contents? of |[A-Za-z ]{1,20}+:(?!//))*+")
"""What a tool writes around a page: labels, and the address."""
_LONGEST_WALL = 1_000
_LONGEST_TITLED_WALL = 3_000
_MOST_MARKUP = 300_000


def is_wall(row: Found) -> bool:
    """A page of some length never is, whatever its title."""
    if len(row.snippet) > _LONGEST_TITLED_WALL:
        return False
    text = readable(row.whole or row.raw, _MOST_MARKUP)
    if len(text) < _LONGEST_WALL and text.count("://") == 1 and _FRAME.fullmatch(text):
        return True
    if _TITLE.fullmatch((row.title or text.lstrip().partition("\n")[0])[:200].strip()):
        return len(text) < _LONGEST_TITLED_WALL
    return len(text) < _LONGEST_WALL and _DEMAND.search(text) is not None
