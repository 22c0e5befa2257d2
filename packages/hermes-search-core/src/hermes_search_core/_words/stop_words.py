"""Words that shape a question and say nothing of its topic."""

import re

from .stems import stem

_ENGLISH = """
    a about above after again against all also am an and another any anything are as at be because
    been before being below between both but by can cannot could did do does doing done down during
    each either else ever few for from further had has have having he her here hers herself him
    himself his how i if in into is it its itself just many may me might more most much must my
    myself no nor not of off on once only onto or other our ours ourselves out over own please same
    shall she should so some something such than that the their theirs them themselves then there
    these they this those through to too toward towards under until up upon us very was we were
    what whatever when where whether which while who whom whose why will with within would yet you
    your yours yourself yourselves
"""
ENGLISH = frozenset(_ENGLISH.split())

# Content words, but ones that a question often has and its answer does not.
_VAGUE = """
    activity consider describe enjoy favorite feel get give go good like likely make mention name
    new one plan recent say share take tell thing think time two use want way
"""
VAGUE_KEYS = frozenset(map(stem, _VAGUE.split()))

# Content words in phrases that only ask, and contractions.
ENGLISH_PHRASES = re.compile(
    r"\b(?:(?<=what )|(?<=which ))(?:kinds?|types?|sorts?) of\b"
    r"|\bhow (?:long|often|far along|far)\b"
    r"|\b(?:\w+n['’]t|let['’]s)\b|(?<=\w)['’](?:s|d|m|ll|re|ve)\b",
    re.IGNORECASE,
)
# "May" and "will" where they can be no verb: May's birthday, a gift for may, my will.
MODAL_AS_NOUN = re.compile(
    r"\b(?:may|will)(?=['’]s\b)|^may\b(?! (?:i|we|you|he|she|they|it|the|this|be|have)\b)"
    r"|\b(?:for|about|with|from|my|his|her|the) (?:may|will)\b",
    re.IGNORECASE,
)

_CHINESE_QUESTIONS = """
    什么时候 什么时间 什么地方 什么样 为什么 怎么样 怎么办 什么 怎么 怎样 如何 为何 哪一个 哪一年
    哪一 哪里 哪儿 哪些 哪个 哪位 哪家 哪本 哪种 哪年 哪天 多少 多久 何时 何处 谁 哪 啥
"""
_CHINESE = """
    是不是 有没有 是否 请问 我们 你们 他们 她们 它们 咱们 这个 那个 这些 那些 一下 关于 以及 或者
    还是 的 了 吗 呢 吧 啊 呀 是 我 你 您
"""
# "Has" and "at" go with the question word after them, unless they end a word of their own.
_BEFORE_QUESTION = "(?:(?<![所没拥具现存正实])[都还]?[有在叫])?"
# Words that hold one of those characters, and must stay whole.
_CHINESE_WORDS = """
    目的 的确 的士 标的 了解 了不起 了结 明了 酒吧 网吧 贴吧 吧台 吗啡 毛呢 哪吒
    自我 我国 迷你 是非
"""
CHINESE = re.compile(
    f"{'|'.join(_CHINESE_WORDS.split())}|(?P<stop>{'|'.join(_CHINESE.split())}"
    f"|{_BEFORE_QUESTION}(?:{'|'.join(_CHINESE_QUESTIONS.split())}))"
)
# Words of their own when nothing but stop words is beside them.
CHINESE_ALONE = frozenset("在有和与及或把被对从到为于给也都就还又过着这那他她它个几会要能说做用叫")
