"""How English questions are framed."""

import re

from .frames import Frame, Signal, frame

_ADVERBS = (
    r"(?:(?:ever|once|first|last|already|just|recently|previously|originally|actually|even|not"
    r"|never|also|really|exactly|earlier|initially|most recently) ){0,3}"
)
_SPEAK = (
    r"(?:say|mention|tell(?: you| me)?|ask(?: you| me)?|bring (?:it |this |that )?up|talk|speak"
    r"|raise|describe|explain|complain|note|type|answer|reply|respond|put it|refer to"
    r"|(?:give|show|send) (?:me|you))"
)
_SPOKE = (
    r"(?:said|mentioned|told(?: you| me)?|asked(?: you| me)?|brought (?:it |this |that )?up|talked"
    r"|spoken?|raised|described|explained|complained|noted|typed|answered|replied|referred to"
    r"|(?:gave|given|showed|shown|sent) (?:me|you)"
    r"|(?:was|were|been) (?:saying|telling (?:you|me)|talking|asking|explaining))"
)
_CHAT = r"(?:conversation|chat|discussion|session|talk)s?"
_WE = r"(?:we|i|you|things|it)"
_DETERMINERS = ("the", "a", "my", "our", "his", "her", "their", "your", "ted", "tech", "group")
_NOT_A_NOUN = "".join(rf"(?<!\b{word} )" for word in _DETERMINERS)
_NO_OBJECT = r"(?= *[^\w ]| *$| +(?:on|with|in|at|about|last|earlier|before|again|from)\b)"


def _frame(pattern: str, signal: Signal | None = None, *, cue: str, hints: str = "") -> Frame:
    # "first-class" and "talk.py" are names, not framing.
    alone = rf"(?<![\w/.@#-])(?:{pattern})(?![\w/@(]|[.-]\w)"
    return frame(alone, signal, cue=cue, hints=hints)


def _speaker(role: Signal, who: str, whose: str, verbs: str, past: str, nouns: str) -> Frame:
    """Only the past names a speaker: "can you explain" is a request."""
    return _frame(
        rf"(?:did|didn't) {who} {_ADVERBS}(?:{_SPEAK}|(?P<hint>{verbs}))"
        rf"|(?:(?:have|had|haven't) )?{who}(?:'ve|'d| have| had)? {_ADVERBS}(?:{_SPOKE}|{past})"
        rf"|(?:was|were) {who} (?:saying|asking|telling (?:you|me)|explaining)"
        rf"|{whose} (?:own |last |first |earlier |previous )?(?:{nouns})s?"
        r"(?= (?:about|on|for|regarding|to|of|was)\b|\W*$)",
        role,
        cue=f"{who} |{who}'|{whose} ",
    )


FRAMES = (
    _frame(
        rf"where(?:'d)? (?:(?:did|had|have|do|were) )?{_WE}(?:'d| had)? (?:last )?"
        r"(?:(?:leave|left) (?:(?:it|things) )?off|(?:leave|left) (?:it|things)"
        rf"|(?:stop(?:ped)?|end(?:ed)?(?: up)?|finish(?:ed)?|paused?|g[eo]t (?:up )?to)"
        rf"{_NO_OBJECT})"
        rf"|where (?:were we|was i|we were|are we(?: at| up to)?){_NO_OBJECT}"
        r"|(?:we|i) left off|how far (?:did|had|have) we (?:get|got|gotten)",
        "resume",
        cue="where|left off|how far",
    ),
    _frame(
        r"catch me up|what (?:were we|was i|we were|i was) (?:just |last )?"
        r"(?:in the middle of|doing|working on|talking about|discussing|saying|up to)"
        r"|what (?:did we|have we) just (?:do|done|discuss(?:ed)?|talk(?:ed)? about)",
        "activity",
        cue="catch me|were|was|just",
    ),
    _frame(
        r"(?:^|(?<=[,.!?] )|(?<=let's )|(?<=please )|(?<=can we )|(?<=shall we )|(?<=can you ))"
        r"(?:carry on|continue|resume|pick (?:it |this |things )?(?:back )?up|keep going)"
        r"(?= ?[^\w ]| ?$| (?:from|where|our|what|on|with|please|the (?:last|previous))\b)",
        "resume",
        cue="carry on|continue|resume|pick |keep going",
    ),
    _speaker("user", "i", "my", "request", "requested", "message|question"),
    _speaker(
        "assistant",
        "you",
        "your",
        "suggest|recommend|advise|propose|warn",
        "suggested|recommended|advised|proposed|warned",
        "answer|reply|response|explanation|suggestion|recommendation|advice",
    ),
    _frame(
        r"how (?:many (?:times|mentions(?: of)?|messages(?: (?:mention|contain))?)|often"
        r"|frequently)|(?:the )?number of (?:times|mentions)"
        r"|count (?:the )?(?:times|mentions)|count(?= how)",
        "count",
        cue="how many|how often|how freq|number of|count ",
    ),
    _frame(
        rf"(?:very )?(?:first|earliest) (?:time|mention(?:ed)?|reference|message|{_CHAT})"
        r"|earliest|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))(?:first|originally|initially)"
        r"|first(?= (?:c[ao]me|appear|show|br|discuss|talk|happen|occur|start|beg[aiu]n|s[ea]))"
        r"|(?<!at )(?P<hint>first|oldest)(?! (?:names?|aid|class|half|place|of all)\b)",
        "oldest",
        cue="first|earliest|oldest|originally|initially",
    ),
    _frame(
        rf"(?:last|latest|previous|most recent) (?:time|mention(?:ed)?|message|thing|{_CHAT})"
        r"|(?:latest|newest)(?: (?:news|update|word|status))?(?= (?:on|about|with)\b)"
        r"|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))last|(?<=[a-z] )last(?=\W*$)(?<!it last)"
        r"|last(?= (?:c[ao]me|appear|show|br|discuss|talk|happen|occur))"
        r"|(?P<hint>latest|newest|most recent(?:ly)?)",
        "newest",
        cue="last|latest|previous|most recent|newest",
    ),
    _frame(
        r"(?P<hint>start(?:ed)?|begin|began|begun|kick(?:ed)? off)(?: work(?:ing)? on)?",
        "origin",
        cue="start|beg|kick",
    ),
    _frame(
        r"how far along|how(?:'s| is| are)(?= .{1,60} (?:going|coming along|progressing)\W*$)"
        r"|(?:going|coming along|progressing)(?=\W*$)"
        r"|(?<=the )(?:current )?(?:status|progress|state)(?= (?:of|on)\b)"
        r"|any (?:updates?|news|progress)(?= (?:on|about|with)\b)",
        cue="how far|going|coming along|progress|status|state|any ",
        hints="progress status complete finished milestone",
    ),
    _frame(
        r"remind me|refresh my memory|(?:do|did|can|don't) you (?:still )?(?:remember|recall|know)"
        r"|i (?:forg[eo]t|(?:can't|cannot|don't|do not) (?:remember|recall))"
        r"|i (?:wonder|think|believe)|i'm (?:pretty )?sure"
        r"|(?:can|could|would|will) you(?: please)?"
        r"(?: (?:find|check|search(?: for)?|look (?:up|for)|list|explain|pull up|dig up))?"
        r"|(?:tell|show|give|find) me|help me (?:find|remember|recall)|please"
        r"|i (?:want|need|would like) to (?:know|find|see)|i'm looking for"
        rf"|^(?:search (?:(?:my|our) (?:{_CHAT}|history|memory|messages) )?for"
        r"|look (?:up|for)|(?:find|recall|remember|list)"
        r"(?= (?:the|that|our|my|all|when|what|where|how|every\w*|any\w*)\b))"
        r"|how (?:do|can|should) (?:i|we|you) (?:use|run|invoke)(?= .{0,60}\bskill)"
        r"|(?:is there|do (?:i|we|you) have)(?= an?y? )"
        rf"|(?:our|(?:past|earlier|old)) (?:{_CHAT}|(?:chat )?history)"
        rf"|(?:the|that) {_CHAT}(?= (?:about|where|when)\b)|any mentions? of|mentions? of",
        cue="me|you|i |i'm|please|search |look |find |recall |list |how |is there|do we|our |past "
        "|earlier |old |conversation|chat|discussion|session|talk",
    ),
    _frame(
        r"(?:come|comes|came|coming|crop(?:ped)?|pop(?:ped)?) up(?! with)"
        r"|(?:bring|brings|brought) up|(?<=we )(?:go|went|gone) over"
        r"|(?:talk|chat|speak|spoke|chatt)(?:ed|ing|n)? about|(?<=we )(?:discussed|mentioned|said)",
        cue=" up| over| about|we ",
    ),
)

QUESTION_FRAMES = (
    _frame(
        r"(?:things?|stuff)(?= (?:about|with|we|i|you)\b)|"
        rf"{_NOT_A_NOUN}(?:discuss(?:ed|ing)?|mention(?:s|ed|ing)?|say|says|said|talked|told|ever"
        r"|again|recently|lately|previously|earlier|a while (?:ago|back)|so far)",
        cue="thing|stuff|discuss|mention|say|said|talked|told|ever|again|ly|earlier|a while|so far",
    ),
)
"""Framing only in a whole question: among keywords, any word may be the one that is wanted."""

COUNT_FRAMES = (
    _frame(
        r"happen(?:ed)?|occur(?:red)?|appear(?:ed)?|show(?:ed|n)? up|(?:in )?total|altogether"
        r"|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))(?:see|seen|saw|hit|get|got|(?:run|ran) into)",
        cue="",
    ),
)
"""Framing only in a question that asks how often."""

OUTCOME_FRAMES = (
    _frame(
        r"(?:(?<=\bi )|(?<=\bwe )|(?<=you ))(?:(?:finally|eventually|end(?:ed)? up) )?"
        r"(?P<hint>fix(?:ed|ing)?|(?:re)?solv(?:ed?|ing)|decid(?:ed?|ing)|agreed?|concluded?"
        r"|settled?|figured? out)",
        cue="fix|solv|decid|agree|conclude|settle|figure",
    ),
    _frame(
        r"(?<=the )(?P<hint>fix|solution|decision|outcome|conclusion)(?= (?:for|to|on|about)\b)",
        cue="fix|solution|decision|outcome|conclusion",
    ),
)
"""A report and its fix are two messages, and only the report is sure to name the topic."""

ORIGIN_FRAMES = (_frame(r"(?<=\w )(?<!the )(?P<hint>project)", cue="project"),)
"""A project's first mention seldom calls it one."""

QUESTION = re.compile(
    r"\?|^(?:wh(?:at|en|ere|ich|o|y)|how|did|do|does|have|has|had|was|were|is|are|can|could)\b"
)
REQUEST = re.compile(r"^(?:recent|list|recap|summari[sz]e) |\b(?:we|our|my|what|everything)\b")
ASKS_WHEN = re.compile(r"\b(?:when|how long ago|(?:what|which) (?:day|date|month|year))\b")

FILLER = frozenset(
    """
    a about again all am an and any anything are around at be been before between both but by can
    could d did do does doing done during each earlier else ever everything for from get give go
    going got gotten had has have hello here hey hi how i in into is it just kind kinds let lets ll
    m main many me mostly much my now of off ok okay on or other our out over please quick re s
    shall so some something sort t that the then there these this those through to together up us ve
    was we well were what whats when where which while who with would you your
    """.split()  # noqa: SIM905
)
VAGUE = FILLER | frozenset(
    """
    accomplish accomplished achieve achieved activities activity ask asked brief briefly busy catch
    chat chats chatted chatting conversation conversations cover covered day digest discuss
    discussed discussing discussion discussions focus focused focusing happen happened happening
    help helped highlights history key last lately latest list message messages miss missed new
    overview past previous projects questions recall recap recent recently remember review rundown
    said say session sessions show speak spend spent spoke stuff subjects sum summarise summarize
    summary tackle tackled talk talked talking talks tasks tell thing things time topic topics
    touch touched went work worked working big chatter important interesting mind notable progress
    """.split()  # noqa: SIM905
)
"""A question made of these words alone has no topic."""

VAGUE_AS_TOPIC = re.compile(
    r"\b(?:about|regarding|mention(?:ed)?|discuss(?:ed)?|(?:bring|brought) up|the|my|that"
    r"|times did) "
    r"(?:key|review|summary|list|history|work|tasks|projects|message|session|digest|focus|help"
    r"|time|questions|activity|overview|highlights)\b"
    r"(?! (?:of|for|from|things|topics|we|i|you|did|have)\b)"
)
"""In "what did I say about work?", one of those words is the topic after all."""
ABOUT_US = re.compile(r"\b(?:we|i|you|our|my|me|recent|recently|lately|conversations|chats)\b")

DEVICES = frozenset(
    """
    app back cli computer desktop device discord home ipad iphone laptop mac machine mobile office
    pc phone signal slack switched tablet telegram terminal web whatsapp
    """.split()  # noqa: SIM905
)
ABOUT = re.compile(r" ?(?:about|regarding|re|as for|for|with)\b")
"""Opens a clause that names the topic."""

RULES = frozenset(
    """
    boundaries constraints directives guidelines instructions preference preferences principles
    restrictions rule rules persona personality soul myself memories memory
    """.split()  # noqa: SIM905
)
AROUND_RULES = FILLER | frozenset(
    """
    agreed defined down established firm follow gave given ground hard house keep know laid list
    made must obey personal remember saved set should standing stored strict
    """.split()  # noqa: SIM905
)
ABOUT_ME = re.compile(r"\b(?:know|remember|learn(?:ed|t)|saved|stored) about me\W*$|^who am i\W*$")
RULE_HINTS = "never always must"
