"""Run a real Hermes offline, for the demo and the end-to-end tests.

Only the model, the search and fetch services and the X gateway are scripted.

    with Services(model) as services, Home(folder, services).serve() as backend:
        with backend.desktop() as desktop:
            reply = desktop.ask("What is new?")
"""

from .backend import Backend, Desktop
from .chat_app import Gateway, Sender
from .home import PLUGINS, Conversation, HermesError, Home
from .model import Model, Prompt, ToolCall, call_then_quote
from .services import Services, x_reply

__all__ = [
    "PLUGINS",
    "Backend",
    "Conversation",
    "Desktop",
    "Gateway",
    "HermesError",
    "Home",
    "Model",
    "Prompt",
    "Sender",
    "Services",
    "ToolCall",
    "call_then_quote",
    "x_reply",
]
