"""How English questions are framed."""

import re

from .frames import Frame, Signal, frame

_ADVERBS = (
    r"(?:(?:ever|once|first|last|already|just|recently|previously|originally|actually|even|not"
    r"|never|also|really|exactly|earlier|initially|most recently|happen to"
    r"|1st|at (?:any|some|one) (?:point|time)|by any chance|myself|personally|specifically) ){0,3}"
)
_SPEAK = (
    r"(?:say|mention|tell(?: you| me)?|ask(?: you| me)?|bring (?:it |this |that )?up|talk|speak"
    r"|raise|describe|explain|complain|note|type|answer|reply|respond|put it|refer to"
    r"|(?:give|show|send) (?:me|you)|give(?= for)|discuss|comment|chat|write(?= about|\W*$)"
    r"|(?:walk|take) (?:me|you) through|use the (?:word|term|phrase)|bring(?= .{1,60} up\b))"
)
_SPOKE = (
    r"(?:said|mentioned|told(?: you| me)?|asked(?: you| me)?|brought (?:it |this |that )?up|talked"
    r"|spoken?|raised|described|explained|complained|noted|typed|answered|replied|referred to"
    r"|(?:gave|given|showed|shown|sent) (?:me|you)|discussed|commented|(?:wrote|written) about"
    r"|(?:walked|took) (?:me|you) through|used the (?:word|term|phrase)|brought(?= .{1,60} up\b)"
    r"|(?:was|were|been) (?:saying|telling (?:you|me)|talking|asking|explaining))"
)
_CHAT = r"(?:conversation|chat|discussion|session|talk)s?"
_WE = r"(?:we|i|you|things|it)"
_DETERMINERS = ("the", "a", "my", "our", "his", "her", "their", "your", "ted", "tech", "group")
_NOT_A_NOUN = "".join(rf"(?<!\b{word} )" for word in _DETERMINERS)
_ABOUT = "(?:about|on|regarding|concerning|(?:related|relating) to|to do with)"
_PROGRESS = "progress status complete finished milestone"
_NO_OBJECT = r"(?= *[^\w ]| *$| +(?:on|with|in|at|about|last|earlier|before|again|from)\b)"


def _frame(pattern: str, signal: Signal | None = None, *, cue: str, hints: str = "") -> Frame:
    # "first-class" and "talk.py" are names, not framing.
    alone = rf"(?<![\w/.@#-])(?:{pattern})(?![\w/@(]|[.-]\w)"
    return frame(alone, signal, cue=cue, hints=hints)


def _speaker(role: Signal, who: str, whom: str, whose: str, nouns: str) -> Frame:
    """Only the past or a habit names a speaker: "can you explain" is a request."""
    return _frame(
        rf"(?:did|didn't|(?:what|when|how)'d|(?<=often )do|(?<=times )do) {who} {_ADVERBS}"
        rf"(?:{_SPEAK}|(?P<hint>suggest|recommend|advise|propose|warn|request)"
        r"|(?:send|give|paste|link)(?= (?:about|for)\b|\W*$))"
        rf"|(?:(?:(?:have|had|haven't) )?{who}(?:'ve|'d| have| had)?|{whom} (?:who|that))"
        rf" {_ADVERBS}(?:{_SPOKE}|suggested|recommended|advised|proposed|warned|requested"
        r"|(?:sent|gave|pasted|linked)(?= (?:about|for)\b|\W*$))"
        rf"|(?:was|were) {who} (?:saying|asking|telling (?:you|me)|explaining)"
        rf"|{whose} (?:own |last |first |earlier |previous )?(?:{nouns})s?"
        r"(?= (?:about|on|for|regarding|to|of|was)\b|\W*$)",
        role,
        cue="i |i'|me |my |the user" if role == "user" else "you|the assistant|hermes",
    )


FRAMES = (
    _frame(
        rf"where(?:'d)? (?:(?:did|had|have|do|were) )?{_WE}(?:'d| had)? (?:last )?"
        r"(?:(?:leave|left) (?:(?:it|things) )?(?:off|of(?=\W*$))|(?:leave|left) (?:it|things)"
        rf"|(?:stop(?:ped)?|end(?:ed)?(?: up)?|finish(?:ed)?|paused?|g[eo]t (?:up )?to"
        r"|(?:break|broke|drop(?:ped)?) off|wrap(?:ped)? up)"
        rf"{_NO_OBJECT})"
        rf"|where (?:were we|was i|we were|are we(?: at| up to)?){_NO_OBJECT}"
        r"|(?:we|i) left off|how far (?:did|had|have) we (?:get|got|gotten)"
        rf"|(?:how|where) did (?:our|the|my) (?:last|previous|latest) {_CHAT} (?:end|finish|stop)"
        r"|(?<=let's )get back to (?:it|work)|finish what we (?:started|were doing)"
        r"|(?:^|(?<=let's )|(?<=can we ))pick up(?= *$)",
        "resume",
        cue="where|left off|how |get back|finish what|pick up",
    ),
    _frame(
        r"catch me up|what (?:were we|was i|we were|i was) (?:just |last )?"
        r"(?:in the middle of|doing|working on|talking about|discussing|saying|up to)"
        r"|what (?:did we|have we) just (?:do|done|discuss(?:ed)?|talk(?:ed)? about)"
        r"|just now|fill me in|(?:bring|get) me up to (?:speed|date)",
        "activity",
        cue=" me |were|was|just",
    ),
    _frame(
        r"(?:^|(?<=[,.!?] )|(?<=let's )|(?<=please )|(?<=can we )|(?<=shall we )|(?<=can you ))"
        r"(?:carry on|continue|resume|pick (?:it |this |things )?(?:back )?up|keep going)"
        r"(?= ?[^\w ]| ?$| (?:from|where|our|what|on(?! error)|with|please)\b"
        r"| the (?:last|previous)\b)",
        "resume",
        cue="carry on|continue|resume|pick |keep going",
    ),
    _speaker("user", "(?:i|the user)", "me", "my", "message|question"),
    _speaker(
        "assistant",
        "(?:you|the assistant|(?<=did )hermes)",
        "you",
        "your",
        "answer|reply|response|explanation|suggestion|recommendation|advice",
    ),
    _frame(
        rf"how (?:many (?:times|mentions|occurrences|(?:of (?:my|our) )?(?:messages|{_CHAT})"
        r"(?: (?:mention|contain|include))?)|often|frequently)"
        r"|(?:the )?number of (?:times|mentions|occurrences)"
        r"|count (?:the )?(?:times|mentions|occurrences|messages)|count(?= how)"
        r"|^count(?= (?:the|all|my)\b)|^(?:the )?number of(?= .{1,60}  )"
        r"|how many(?= .{1,60} (?:did|have) (?:we|i) (?:get|got|see|seen|hit|have|had)\W*$)",
        "count",
        cue="how many|how often|how freq|number of|count ",
    ),
    _frame(
        rf"(?:very )?(?:first|1st|earliest) (?:time|mention(?:ed)?|reference|message"
        rf"|{_CHAT})"
        r"|earliest|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))(?:first|1st|originally|initially)"
        r"|(?:first|1st)(?= (?:c[ao]me|appear|show|br|discuss|talk|happen|occur|start"
        r"|beg[aiu]n|s[ea]))"
        r"|(?<!at )(?P<hint>first|oldest)(?! (?:names?|aid|class|half|place|of all)\b)",
        "oldest",
        cue="first|1st|earliest|oldest|originally|initially",
    ),
    _frame(
        rf"(?:last|latest|previous|most recent) (?:time|mention(?:ed)?|message|thing|{_CHAT})"
        r"|(?:latest|newest)(?: (?:news|update|word|status))?(?= (?:on|about|with)\b)"
        r"|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))last|(?<=[a-z] )last(?=\W*$)(?<!it last)"
        r"|last(?= (?:c[ao]me|appear|show|br|discuss|talk|happen|occur))"
        r"|(?P<hint>latest|newest|most recent(?:ly)?"
        r"|(?:(?<=was the |was our )|(?<=was my )|(?<=was your ))last(?! name| \w+ of\b))",
        "newest",
        cue="last|latest|previous|most recent|newest",
    ),
    _frame(
        r"(?:g[eo]t )?(?P<hint>start(?:ed)?|begin|began|begun|kick(?:ed)? off)"
        r"(?: work(?:ing)? on)?",
        "origin",
        cue="start|beg|kick",
    ),
    _frame(
        r"how far along|(?<=the )(?:current )?(?:status|progress)(?= (?:of|on)\b)"
        r"|(?:(?<='s the )|(?<=is the ))(?:current )?state(?= of\b)"
        r"|any (?:updates?|news|progress)(?= (?:on|about|with)\b)",
        cue="how far|progress|status|state|any ",
        hints=_PROGRESS,
    ),
    _frame(
        r"(?:going|coming along|progressing)(?=\W*$)",
        cue="how's |how is |how are ",
        hints=_PROGRESS,
    ),
    _frame(r"stand(?=\W*$| (?:on|with)\b)", cue="where do", hints=_PROGRESS),
    _frame(
        r"remind me|(?:refresh|jog) my memory|i(?:'ve| have) forgotten|tl;?dr"
        r"|(?:do|did|can|don't) you (?:still )?(?:remember|recall|know)"
        r"|i (?:forg[eo]t|(?:can't|cannot|don't|do not) (?:remember|recall))"
        r"|i (?:wonder|think|believe|(?:vaguely |seem to )?(?:recall|remember))"
        r"|i'm (?:pretty )?sure|do (?:we|i) know(?= about)|(?:walk|take|talk) me through"
        r"|i (?:need|want|would like)(?= an? (?:summary|recap|overview|rundown)\b)"
        r"|(?:can|could|would|will) you(?: please)?"
        r"(?: (?:find|check|search(?: for)?|look (?:up|for)|list|explain|pull up|dig up))?"
        r"|(?:tell|show|give|find) me|help me (?:find|remember|recall)|please"
        r"|i (?:want|need|would like) to (?:know|find|see)|i'm looking for"
        rf"|^(?:search (?:(?:my|our) (?:{_CHAT}|history|memory|messages) )?for"
        r"|look (?:up|for|through|in)|(?:find|recall|remember|list)"
        r"(?= (?:the|that|our|my|all|when|what|where|how|every\w*|any\w*)\b))"
        r"|how (?:do|can|should) (?:i|we|you) (?:use|run|invoke)(?= .{0,60}\bskill)"
        r"|(?:is there|do (?:i|we|you) have)(?= an?y? )"
        rf"|(?:our|(?:past|earlier|old)) (?:{_CHAT}|(?:chat )?history)"
        r"(?= *[^\w ]| *$| +(?:about|on|for|with|from|in|of|where|when|regarding|did|have)\b)"
        rf"|(?:the|that) {_CHAT}(?= (?:about|where|when)\b)|any mentions? of|mentions? of"
        r"|how long ago|(?<=skill )(?:handles|covers|helps|deals|works?)",
        cue="me|you|i |i'|tl|please|search |look |find |recall |list |how |is there|do we|our "
        "|past |earlier |old |conversation|chat|discussion|session|talk|skill ",
    ),
    _frame(
        r"(?:(?:pull|dig) up |summari[sz]e |recap )?(?:everything|anything"
        r"|^stuff|the (?:whole|full) (?:story|picture)"
        r"|(?:^|(?<=me )|(?<=have )|(?<=there )|(?:all|any|more|some)(?: the| my| our)? )"
        r"(?:info(?:rmation)?|details|(?P<hint>notes|summary|overview)))"
        r"(?: (?:that )?(?:you|we|i)(?:'ve)? (?:know|have|got|remember|can find))?"
        rf"(?: {_ABOUT}|(?<=summary) of|(?= (?:i|we|you)\b))|regarding|^i (?:need|want)(?= the\b)",
        cue="thing|stuff|story|picture|info|details|notes|summary|overview|regarding|i need|i want",
    ),
    _frame(
        r"(?:^|(?<=[,.!?] ))(?:(?:hey|hi|hello|ok|okay)(?: hermes| there)?|hermes|sorry|roughly"
        r"|good (?:morning|afternoon|evening)|thanks?(?: you)?|(?:a |one )?quick (?:question|one)"
        r"|i'm back|by the way|btw|briefly|in short)(?= ?[,.!?:]| *$)|any (?:idea|clue)",
        cue=",|.|!|?|:|any ",
    ),
    _frame(
        r"(?:come|comes|came|coming|crop(?:ped)?|pop(?:ped)?) up(?! with)"
        r"|(?:bring|brings|brought) up|(?<=we )(?:go|went|gone) over"
        r"|(?:talk|chat|speak|spoke|chatt)(?:ed|ing|n)? about|(?<=we )(?:discussed|mentioned|said)",
        cue=" up| over| about|we ",
    ),
)

QUESTION_FRAMES = (
    frame(r"(?<=how many [45]\d\d)s\b", cue="how many"),  # 502s
    _frame(
        r"(?:things?|stuff)(?= (?:about|with|we|i|you)\b)|"
        rf"{_NOT_A_NOUN}(?:discuss(?:ed|ing)?|mention(?:s|ed|ing)?|say|says|said|talked|told|ever"
        r"|(?<!\bis )(?<!was )right(?= ?\?)"
        r"|again|recently|lately|previously|earlier|a while (?:ago|back)|so far|exactly|actually"
        r"|at (?:any|some) point|by any chance)",
        cue="thing|stuff|discuss|mention|say|said|talked|told|ever|again|ly|earlier|a while|so far"
        "|point|chance|right",
    ),
    _frame(
        r"(?<=first )(?:hear|learn)(?= (?:about|of)\b)|the (?:word|term|phrase)(?= \S)"
        r"|the (?:topic|subject) of|g[eo]t(?= (?:mentioned|discussed|brought)\b)|^since(?= when)",
        cue="first |the word|the term|the phrase|the topic|the subject|get |got |since ",
    ),
)
"""Framing only in a whole question: among keywords, any word may be the one that is wanted."""

COUNT_FRAMES = (
    _frame(
        r"happen(?:ed)?|occur(?:red)?|appear(?:ed)?|show(?:ed|n)? up|(?:in )?total|altogether"
        rf"|turn(?:ed)? up|featured?|ar[io]sen?|g[eo]t(?= \w+ed\b| brought)|raised|in {_CHAT}"
        r"|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))"
        r"(?:see|seen|saw|hit|get|got|gotten|(?:run|ran) into|encounter(?:ed)?|hear|heard)",
        cue="",
    ),
)
"""Framing only in a question that asks how often."""

OUTCOME_FRAMES = (
    _frame(
        r"(?:(?<=\bi )|(?<=\bwe )|(?<=you ))(?:(?:finally|eventually|ever|end(?:ed)? up) )?"
        r"(?P<hint>fix(?:ed|ing)?|(?:re)?solv(?:ed?|ing)|decid(?:ed?|ing)|agreed?|concluded?"
        r"|settled?|(?:figure|sort|sorte)d? out|(?:g[eo]t|work(?:ed)?) around|handled?"
        r"|dealt? with)",
        cue="fix|solv|decid|agree|conclude|settle|figure|sort|around|handle|deal",
    ),
    _frame(
        r"(?:get |got )?(?P<hint>fixed|(?:re)?solved)(?=\W*$)|(?<=what )(?:fixed|(?:re)?solved)",
        cue="fixed|solved",
    ),
    _frame(
        r"(?<=the )(?P<hint>fix|solution|decision|outcome|conclusion)(?= (?:for|to|on|about)\b)",
        cue="fix|solution|decision|outcome|conclusion",
    ),
)
"""A report and its fix are two messages, and only the report is sure to name the topic."""

PLACE_FRAMES = (
    _frame(
        r"(?P<hint>located|kept|stored|saved)(?=\W*$)|(?:(?<=file )|(?<=config ))live(?=\W*$)"
        r"|(?:(?<=\bi )|(?<=\bwe )|(?<=you ))(?:put|keep|store|save|find)",
        cue="",
    ),
)
"""Framing only in a question that asks where: an answer seldom has the same verb."""

ORIGIN_FRAMES = (_frame(r"(?<=\w )(?<!the )(?P<hint>project)", cue="project"),)
"""A project's first mention seldom calls it one."""

QUESTION = re.compile(
    r"\?|^(?:wh(?:at|en|ere|ich|o|y)|how|did|do|does|have|has|had|was|were|is|are|can|could)\b"
)
REQUEST = re.compile(r"^(?:recent|list|recap|summari[sz]e) |\b(?:we|our|my|what|everything)\b")
ASKS_WHEN = re.compile(r"\b(?:when|how long ago|(?:what|which) (?:day|date|month|year))\b")
ASKS_WHERE = re.compile(r"\bwhere\b")
WHAT_WAS_DONE = re.compile(
    r"\bwhat (?:(?:did|have|were|was) (?:we|i)(?: been)? (?:look(?:ed|ing)?(?: at| into)?"
    r"|deal(?:t|ing)? with|(?:finish|complet|explor)(?:e|ed|ing)?|need help with)"
    r"|kept (?:me|us) busy|was on the agenda)\W*$"
)
"""These verbs are a topic anywhere else."""
OPEN = re.compile(
    r"\bwhat (?:(?:problems|issues|else|all|stuff|things) )?(?:(?:did|have|were|was) )?(?:we|i)"
    r"(?: been)? \w+(?: (?:on|about|at|up|out|with|into|through|over|done))? *(?:[,.!?;]|$)"
    r"|^(?:summari[sz]e|recap|sum up) (?:\w+ ){0,3}(?:we|i) "
)
"""Whatever its verb, this asks about a whole period."""
PAST = re.compile(r"\b(?:did|was|were|had|said|told|last|since|ago|what'd|\w{3,}ed)\b")
ORDINAL_NAME = re.compile(
    r"(?:first|oldest|last|(?<!is the )(?<!'s the )(?<!is my )(?:latest|newest)) (?P<noun>[a-z]+)\b"
)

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
    exactly generally mainly overall quickly roughly short themes theme plate basically gist points
    question
    """.split()  # noqa: SIM905
)
"""A question made of these words alone has no topic."""

VAGUE_AS_TOPIC = re.compile(
    r"\b(?:about|regarding|mention(?:ed)?|discuss(?:ed)?|(?:bring|brought) up|the|my|that"
    r"|times did) "
    r"(?:key|review|summary|list|history|work|tasks|projects|message|session|digest|focus|help"
    r"|time|theme|plate|gist|points|questions|activity|overview|highlights)\b"
    r"(?! (?:of|for|from|things|topics|we|i|you|did|have)\b)"
)
"""In "what did I say about work?", one of those words is the topic after all."""
ABOUT_US = re.compile(r"\b(?:we|i|you|our|my|me|recent|recently|lately|conversations|chats)\b")

PLANNING = frozenset(
    """
    agenda ahead booked calendar coming due lined need plan planned planning plans schedule
    scheduled supposed upcoming
    """.split()  # noqa: SIM905
)
"""Beside "next week", these are no topic either."""

SMALL_TALK_BEFORE = re.compile(r"\b(?:i|we|it|let|pick|now)\b")
SMALL_TALK_AFTER = re.compile(r"\b(?:before|when|now|since|because|after|so|as)\b")
DEVICES = frozenset(
    """
    app back cli computer desktop device discord home ipad iphone laptop mac machine mobile office
    pc phone signal slack switched tablet telegram terminal web whatsapp
    """.split()  # noqa: SIM905
)
ABOUT = re.compile(
    r" ?(?:about|regarding|re|as for|for|with|(?:(?:so|now|ok|okay) )?back to(?= (?:the|that) )"
    r"|we(?: were|'ve been| have been) (?:working on|discussing|talking about))\b"
)
"""Opens a clause that names the topic."""

RULES = frozenset(
    """
    boundaries constraints directives guidelines instructions preference preferences principles
    restrictions rule rules persona personality soul myself memories memory
    """.split()  # noqa: SIM905
)
AROUND_RULES = (FILLER - {"much"}) | frozenset(
    """
    abide agreed always break create created define defined down establish established firm follow
    gave given ground hard house important keep know laid lay list made make must never not obey
    personal place put remember respect saved set should standing stick stored strict
    """.split()  # noqa: SIM905
)
RULES_IN_OTHER_WORDS = re.compile(
    r"\b(?:(?:hard|standing) (?:limits|lines|orders|requirements)|red lines|dos and don'ts"
    r"|(?:never|not|always) (?:to )?do|to (?:never|not|always) do)\b"
)
ABOUT_ME = re.compile(r"\b(?:know|remember|learn(?:ed|t)|saved|stored) about me\W*$|^who am i\W*$")
RULE_HINTS = "never always must"
