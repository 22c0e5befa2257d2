"""What a question's wording says of the answer: a command, a file, a page, or the present."""

import re

from hermes_search_core import Term

from ..types import Listing, Request, Wants


def _any_of(words: str) -> re.Pattern[str]:
    """Each pattern as a word of its own, and not as a part of a path."""
    return re.compile(rf"(?<![\w./-])(?:{'|'.join(words.split())})(?![\w/-]|\.\w)", re.I | re.A)


# A kind's name is rarely in the thing itself: no command holds the word "command".
_NAMES = {
    "command": _any_of(
        "commands? cmd one-?liners? commandes? comandos? befehle? 命令 指令 コマンド"
        " 명령어[가를는]? [Кк]оманд[аыуе]"
    ),
    "file": _any_of(
        "files? fichiers? archivos? arquivos? dateien datei 文件 ファイル"
        " 파일[이을은]? [Фф]айл(?:ы|а|ов|е)?"
    ),
    "page": _any_of(
        r"(?:web\s?)?pages? articles? links? urls? web\s?sites? blog\sposts? artikel liens?"
        " enlaces? p[áa]ginas? art[íi]culos? artigos? webseiten? (?<![ァ-ー])ページ"
        " 链接 网页 文章 网站 网址 記事 [Сс]тать[яюие] [Сс]сылк[ауие] 링크[가를는]?"
    ),
}
_HINTS = {
    "command": _any_of(
        r"(?:i|we|you|to)\sr[ua]n how\sdid\s(?:i|we|you) flags? terminal shell cli syntax 运行 执行"
    ),
    "file": _any_of(
        r"scripts? path saved? wrote config where(?:'s|\sis|\sare) 脚本 保存 路径 在哪"
    ),
    "page": _any_of(
        r"sources? site tutorial guide docs paper read come\sfrom where\sdid\s\w+\s(?:see|find)"
        " 来源 出处 教程"
    ),
    "error": _any_of(
        r"errors? fail\w* exception traceback crash\w* broke went\swrong 报错 错误 失败 fehler"
        " fehlgeschlagen erreurs? échouée?s? errores fall(?:ó|aron) erros? falh(?:ou|aram)"
        " [Оо]шибк[аиу] エラー 오류[가는를]?"
    ),
}
_CHANGE = _any_of(
    r"(?:(?:chat|conversation|session)s?\s)?(?:chang|edit|modif|touch|patch|updat|(?:re)?wr[io]t"
    r"|creat)(?:e|ed|es|ing|y|ied|ten)? 哪些?(?:对话|聊天) 修?改过? 编辑过?"
    " (?:ge|ver)ändert bearbeitet (?:modifi|chang)ée?s?"
    " (?:modific|cambi|edit|alter)(?:amos|ad[oa]s?|aste|ou)"
    " (?:из|по)?менял[аи]? изменил[аи]?"
    " (?:変更|編集)(?:しました|した)? (?:수정|변경)(?:했[가-힣]*|한)"
)
_READING = _any_of("read open(?:ed)? gelesen leíste leímos leu lemos 读过?")
_DOING = _any_of(
    "r[ua]n executed? (?:visit|look|fetch)(?:ed)? went wrong 运行 执行 ausgeführt exécutée?s?"
    " (?:e[jx]ecut|visit)(?:amos|aste|ados?|ou) 看过? 访问"
)
_PATH = re.compile(r"\w\.[a-z]\w{0,5}\b|\w/\w|\b(?!Profile)[A-Z][a-z]+file\b", re.A)
_NOW = _any_of(
    r"now(?:adays)? still current(?:ly)? these\sdays any\s?more jetzt aktuell\w* maintenant"
    r" actuel\w* ahora agora atual\w* сейчас теперь 现在 目前 如今 还在 現在 지금 현재"
    r" derzeit momentan immer\snoch actualmente todavía ainda désormais 今の 最终"
    r" in\sthe\send eventually letztlich finalement al\sfinal"
)
_PAST = _any_of(r"went came got made broke took gave sent wrote paid bought \w{2,}[^\We]ed")
_ASKS = re.compile(r"^\W*(?:wh(?:at|o|ere|en|ich)|how|is|are|am|do|does)\b", re.I)
_PRESENT = _any_of("is are am do does (?:what|who|where|when|how)['’]?s")
_DONE = _any_of(r"did was were had have has said told ago before first used\sto")
# In further languages a question is in the present if it has "is", and no sign of the past.
_ASKS_ELSEWHERE = re.compile(
    r"\?|^\W*(?:was|wer|wo|wie|wann|welche\w*|qu\w+|c'est|cu[áa]l)\b", re.I
)
_IS_ELSEWHERE = _any_of("ist sind lautet est sont es están? é são")
_PAST_ELSEWHERE = _any_of(
    r"war(?:en)? hatten? wurden? ge\w{3,}(?:t|en) était étaient avons avait eran? fue(?:ron)? foi"
)


def read_wants(asked: str, topic: str) -> tuple[Wants, str]:
    """What the whole question wants, and its topic without the words that only say so."""

    def without(*patterns: re.Pattern[str]) -> str:
        rest = topic
        for pattern in patterns if '"' not in topic else ():
            rest = pattern.sub(" ", rest)
        return rest

    if _PATH.search(topic) and _CHANGE.search(asked):
        return Wants("file", is_change=True), without(_CHANGE, _NAMES["file"])
    says_now = _NOW.search(asked) is not None
    for kind, name in _NAMES.items():
        if name.search(topic):
            return Wants(kind, is_about_now=says_now), without(name, _NOW)
    kind = next((kind for kind, hint in _HINTS.items() if hint.search(asked)), "")
    return Wants(kind, is_about_now=says_now or _is_in_present_tense(asked)), without(_NOW)


def work_to_list(request: Request) -> Listing | None:
    """For "which files did we change today?" or "the last command", which ask for any."""
    kind, asked = request.wants.kind, request.text
    if not (kind and (request.question.period or request.order == "newest")):
        return None
    if not all(map(_only_names_work, request.query.words)):
        return None
    if kind == "file":
        kind = "read" if _READING.search(asked) else "write"
    return Listing(kind, has_failed=_HINTS["error"].search(asked) is not None)


def _only_names_work(word: Term) -> bool:
    patterns = (*_NAMES.values(), _HINTS["error"], _CHANGE, _READING, _DOING)
    return word.is_vague or any(each.fullmatch(word.text) for each in patterns)


def _is_in_present_tense(asked: str) -> bool:
    """After "is" or "does", a word such as "serviced" is no past tense."""
    if _IS_ELSEWHERE.search(asked) and _ASKS_ELSEWHERE.search(asked) and not _ASKS.search(asked):
        return not _PAST_ELSEWHERE.search(asked)
    if _DONE.search(asked):
        return False
    if _PRESENT.search(asked):
        return bool(_ASKS.search(asked)) or "?" in asked
    return bool(_ASKS.search(asked)) and not _PAST.search(asked)
