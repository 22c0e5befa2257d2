"""Which files a call writes to."""

import re

from .values import Call

_WORD = r"""(?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>'"]+)"""
_FILE = r"""(?!/dev/)(?:['"][^'"\n]+\.\w+['"]|[\w~./$-]+[./][^\W\d][\w.-]*)"""
# Each begins with a literal, which is many times quicker than one pattern for all.
_WRITES = [
    re.compile(pattern)
    for pattern in (
        rf"""sed(?<!\wsed) +-\w*i\S*(?: +(?:-\w+|''|""))* +{_WORD}((?: +{_WORD})+)""",
        rf"perl(?<!\wperl) +-\w*i\S*(?: +-\w+)* +{_WORD}((?: +{_WORD})+)",
        rf"tee(?<!\wtee)((?: +{_WORD})+)",
        # A comparison or a tag goes on where a command would end.
        rf""">(?<![\w&=-]>)(?<!>>)>? *({_FILE})(?= *(?:$|[\n;&|<#'"]|2>))""",
        rf"Path\(({_FILE})\)\.write_",
        rf"""open\(({_FILE}), ?['"][wa]""",
        rf"write_file\((?:path=)?({_FILE})",
    )
]


def written_by(call: Call) -> str:
    """The paths that a call writes to, as far as its text tells."""
    if call.action != "command":
        return call.subject * (call.action == "write")
    operands = " ".join(found for each in _WRITES for found in each.findall(call.subject))
    words = (word.strip("'\"") for word in re.findall(_WORD, operands))
    return " ".join(dict.fromkeys(word for word in words if not word.startswith("-")))
