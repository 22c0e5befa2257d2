"""The texts from which the model may have had a link."""

from collections.abc import Iterator, Mapping

from hermes_search_core import spoken_text

from ..record.text import strings_in


def given_texts(history: object) -> Iterator[str]:
    """What the model was given in earlier messages, as opposed to what it wrote itself."""
    for message in reversed(history) if isinstance(history, list) else ():
        if isinstance(message, Mapping):
            for text in strings_in([message.get("content"), message.get("api_content")]):
                if message.get("role") == "assistant":  # whose message may hold a summary
                    text = text.replace(spoken_text(text, "assistant"), "")
                yield text


def prompt_texts(request: object) -> Iterator[str]:
    """What a request gives the model, in any provider's format: notes and context files too."""
    if isinstance(request, Mapping):
        yield from strings_in([request.get("system"), request.get("instructions")])
        yield from given_texts(request.get("messages") or request.get("input"))
