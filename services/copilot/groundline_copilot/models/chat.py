"""A chat with a model, the same for every provider, under one time limit."""

import asyncio
import logging
import time
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Literal, NamedTuple

from groundline_copilot.models.settings import ModelError, ModelSettings

log = logging.getLogger("groundline.copilot")

MAX_TOKENS = 1024


class Tool(NamedTuple):
    name: str
    description: str
    schema: dict[str, Any]


class ToolCall(NamedTuple):
    id: str
    name: str
    # JSON, or whatever the model sent in its place.
    arguments: str


class Message(NamedTuple):
    role: Literal["user", "assistant", "tool"]
    text: str
    calls: tuple[ToolCall, ...] = ()
    # The call that a tool's message answers.
    call_id: str = ""


class Chat:
    def __init__(self, settings: ModelSettings, deadline: float) -> None:
        self.settings = settings
        # Importing an SDK takes a second or two, which is not the model's time.
        self._provider = import_module(f"groundline_copilot.models.{settings.provider}_api")
        self.deadline = min(deadline, time.monotonic() + settings.seconds)

    def reply(self, system: str, messages: Sequence[Message], tools: Sequence[Tool] = ()) -> Message:
        """Raises `ModelError`, whatever goes wrong. The limit is on the whole reply, so a trickle of bytes cannot hold it open."""
        request = self._provider.complete(self.settings, system, messages, tools)
        try:
            reply: Message = asyncio.run(asyncio.wait_for(request, self.deadline - time.monotonic()))
        except ModelError:
            raise
        except TimeoutError:
            raise ModelError("The model did not answer in time (see GROUNDLINE_LLM_TIMEOUT).") from None
        except Exception as error:
            log.info("the model's provider failed: %s", type(error).__name__)
            raise ModelError(_explain(error)) from None
        return reply


def _explain(error: Exception) -> str:
    match getattr(error, "status_code", None):
        case 429:
            return "The model's provider is rate-limited (HTTP 429)."
        case 401 | 403 as status:
            return f"The model's provider refused the key (HTTP {status}): check GROUNDLINE_LLM_API_KEY."
        case 404:
            return "The model was not found (HTTP 404): check GROUNDLINE_LLM_BASE_URL and GROUNDLINE_LLM_MODEL."
        case int(status) if status >= 300:
            return f"The model's provider failed (HTTP {status})."
    if "Connection" in type(error).__name__:
        return "The model's provider could not be reached: check GROUNDLINE_LLM_BASE_URL."
    return "The model's reply could not be read."


def text_of(content: object) -> str:
    """A reply's text, fit to store and to send. The SDKs do not hold a provider to their own types."""
    if content is not None and not isinstance(content, str):
        raise ModelError("The model's reply could not be read.")
    return (content or "").replace("\0", "").encode("utf-8", "replace").decode()
