"""The scripted model: a function from the prompt that Hermes sent to a reply or tool calls."""

import json
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    """One chat-completions request."""

    body: dict[str, Any]

    @property
    def messages(self) -> list[dict[str, Any]]:
        return list(self.body["messages"])

    @property
    def tools(self) -> list[str]:
        return [tool["function"]["name"] for tool in self.body.get("tools") or []]

    @property
    def question(self) -> str:
        """The latest user message."""
        return _text(self.messages[self._turn_start])

    @property
    def results(self) -> list[str]:
        """The tool results of this turn so far, as the model sees them."""
        return [_text(m) for m in self.messages[self._turn_start :] if m["role"] == "tool"]

    @property
    def result(self) -> Any:
        """The JSON object in the latest tool result, without Hermes's wrapper."""
        text = self.results[-1]
        return json.JSONDecoder().raw_decode(text, text.index("{"))[0]

    @property
    def _turn_start(self) -> int:
        return max(n for n, message in enumerate(self.messages) if message["role"] == "user")


Model = Callable[[Prompt], str | ToolCall | list[ToolCall]]


def call_then_quote(name: str, /, **arguments: Any) -> Model:
    """A model that calls one tool, then replies with the result that it received."""
    return lambda prompt: prompt.results[-1] if prompt.results else ToolCall(name, arguments)


def completion(model: Model, prompt: Prompt) -> tuple[str, str]:
    """The content type and body that answer `prompt`."""
    answer = model(prompt)
    message: dict[str, Any] = {"role": "assistant", "content": answer}
    if not isinstance(answer, str):
        calls = [answer] if isinstance(answer, ToolCall) else answer
        tool_calls = [_wire_call(n, call, prompt.tools) for n, call in enumerate(calls)]
        message |= {"content": None, "tool_calls": tool_calls}
    end = {"index": 0, "finish_reason": "stop" if isinstance(answer, str) else "tool_calls"}
    head = {"id": uuid.uuid4().hex, "created": 0, "model": prompt.body["model"]}
    usage = {"usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}}
    if not prompt.body.get("stream"):
        whole = {"object": "chat.completion", "choices": [end | {"message": message}]}
        return "application/json", json.dumps(head | whole | usage)
    head["object"] = "chat.completion.chunk"
    events = [
        json.dumps(head | {"choices": [{"index": 0, "delta": message}]}),
        json.dumps(head | {"choices": [end | {"delta": {}}]} | usage),
        "[DONE]",
    ]
    return "text/event-stream", "".join(f"data: {event}\n\n" for event in events)


def _wire_call(index: int, call: ToolCall, offered: list[str]) -> dict[str, Any]:
    # Newer Hermes offers plugin tools only through tool_call.
    if call.name not in offered and "tool_call" in offered:
        call = ToolCall("tool_call", {"name": call.name, "arguments": call.arguments})
    function = {"name": call.name, "arguments": json.dumps(call.arguments)}
    call_id = f"call_{uuid.uuid4().hex[:12]}"
    return {"index": index, "id": call_id, "type": "function", "function": function}


def _text(message: dict[str, Any]) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)
