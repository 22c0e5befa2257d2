"""Which stored text is Hermes's own markup, or ours, and was said by nobody."""

import re

RECALL_TAG = "recalled-history"
"""snow-search adds earlier chats to a user's message inside an element of this name."""

# To the last closing tag, since a recalled chat may hold one. Hermes may cut a long block short.
_RECALLED = re.compile(
    rf"<{RECALL_TAG}(?: [^<>]*+)?>.*</{RECALL_TAG}>|^<{RECALL_TAG}(?: [^<>]*+)?>.*", re.S | re.M
)
_SUMMARY = ("[CONTEXT COMPACTION", "[CONTEXT SUMMARY")
_SUMMARY_END = re.compile(r"--- END OF CONTEXT SUMMARY[^\n]*")
_MERGED = re.compile(r"\[PRIOR CONTEXT[^\n]*\n(.*?)\s*\[END OF PRIOR CONTEXT", re.DOTALL)
_SKILL = "[IMPORTANT: The user has invoked the "
_SKILL_INSTRUCTION = re.compile(
    r"(?:alongside the skill invocation: |\nUser instruction: )"
    r"(.*?)(?=\n\n\[(?:Runtime note:|Loaded as part of)|\Z)",
    re.DOTALL,
)
_DELEGATION = "[ASYNC DELEGATION"
# A gateway may put the time, the sender's name or a note in front.
_DELEGATION_REPORT = re.compile(rf"(?:\[[^\]]*+\]\s*+)*?{re.escape(_DELEGATION)}")
_REPORTS = (
    _DELEGATION,
    "[IMPORTANT: Background process",
    "[Your active task list",
    "[Planning state preserved",
    "[Continuing toward your standing goal",
    "[STILL IN PROGRESS",
    "[Cron delivery:",
    "Cronjob Response:",
)
_NOTE = re.compile(
    r"\[(?:IMPORTANT|SYSTEM|System|System note): .*?(?:\][ \t]*(?:\n\s*|\Z)|\Z)", re.DOTALL
)
_STEER_FRAME = re.compile(r"\[/?OUT-OF-BAND USER MESSAGE[^\]]{0,600}\]")
_DIRECTIVE = re.compile(r"^::search-sources\{[^{}\n]{0,1024}\}\s*\Z", re.MULTILINE)
_LINK_NOTE = re.compile(r"\n\n⚠️ (?:Link check: |链接核对：).*\s*\Z")
_WRAPPER = "<untrusted_tool_result"


def is_summary(text: str) -> bool:
    """Whether a stored message is what compaction wrote in place of earlier turns."""
    return text.startswith(_SUMMARY)


def is_delegation_report(text: str) -> bool:
    """Whether a user's message is really a background subagent's report."""
    return _DELEGATION_REPORT.match(text) is not None


def spoken_text(text: str, role: str) -> str:
    """What the user or the assistant said in a stored message. It may be nothing."""
    if is_summary(text):
        end = _SUMMARY_END.search(text)
        text = text[end.end() :].lstrip() if end else ""
    elif merged := _MERGED.match(text):
        text = merged[1]
    if role != "user":
        if (at := text.rfind("\n\n⚠️ ")) >= 0 and _LINK_NOTE.match(text, at):
            return text[:at]
        at = text.rfind("::search-sources{")
        return text[:at].rstrip() if at >= 0 and _DIRECTIVE.match(text, at) else text
    text = without_recalled_history(text)
    if text.startswith(_SKILL):
        instructions: list[str] = _SKILL_INSTRUCTION.findall(text)
        return instructions[-1].strip() if instructions else ""
    if text.startswith(_REPORTS):
        return ""
    while note := _NOTE.match(text):
        text = text[note.end() :]
    return _STEER_FRAME.sub("", text).strip() if "[OUT-OF-BAND" in text else text


def without_recalled_history(text: str) -> str:
    """A user's message without the earlier chats that were added to it."""
    found = _RECALLED.search(text) if f"<{RECALL_TAG}" in text else None
    if found is None:
        return text
    return "\n\n".join(filter(None, [text[: found.start()].rstrip(), text[found.end() :].lstrip()]))


def unwrap_tool_result(text: str) -> str:
    """A tool's result without the warning that Hermes puts around what came from outside."""
    if not text.startswith(_WRAPPER):
        return text
    return text.partition("\n\n")[2].rstrip().removesuffix("</untrusted_tool_result>")
