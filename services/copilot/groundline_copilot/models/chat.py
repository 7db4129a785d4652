"""A chat with a model, the same for every provider, under one time limit."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from importlib import import_module
from typing import Any, Literal, NamedTuple

from groundline_copilot.models.settings import ModelError, ModelSettings

log = logging.getLogger("groundline.copilot")

# A model's thinking counts towards this.
MAX_TOKENS = 16_000
_CUT_SHORT = "The model's reply was cut short."
# The ways in which a reply may end unfinished, in each provider's words.
_BAD_ENDINGS = {
    **dict.fromkeys(("length", "max_tokens", "max_output_tokens", "pause_turn"), _CUT_SHORT),
    "schema_enforcement_failed": "The model's reply could not be read.",
    "refusal": "The model declined to answer.",
    "content_filter": "The provider's content filter stopped the model's reply.",
    "model_context_window_exceeded": "The conversation is too long for the model's context.",
}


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
    # A model's message in its provider's own form. It goes back as it came, since its thinking is signed.
    as_sent: Sequence[dict[str, Any]] = ()


class Request(NamedTuple):
    system: str
    messages: Sequence[Message]
    tools: Sequence[Tool]
    # What the reply's text must be, as JSON Schema.
    schema: dict[str, Any] | None


class Chat:
    def __init__(self, settings: ModelSettings, deadline: float) -> None:
        self.settings = settings
        # Importing an SDK takes a second or two, which is not the model's time.
        self._provider = import_module(f"groundline_copilot.models.{settings.api}_api")
        self.deadline = min(deadline, time.monotonic() + settings.seconds)
        self._takes_schemas = True

    def reply(
        self,
        system: str,
        messages: Sequence[Message],
        tools: Sequence[Tool] = (),
        schema: dict[str, Any] | None = None,
        prefers_schema: bool = False,
    ) -> Message:
        """Raises `ModelError`, whatever goes wrong.

        Where the provider takes tools or a schema but not both, it is sent the tools, unless `prefers_schema`.
        """
        tools = tools if self.settings.has_tools else ()
        if tools and schema and not self._provider.TAKES_SCHEMA_WITH_TOOLS:
            tools, schema = ((), schema) if prefers_schema else (tools, None)
        request = self._complete(Request(system, messages, tools, schema))
        try:
            # The limit is on the whole reply, so a trickle of bytes cannot hold it open.
            return asyncio.run(asyncio.wait_for(request, self.deadline - time.monotonic()))
        except ModelError:
            raise
        except TimeoutError:
            raise ModelError("The model did not answer in time (see GROUNDLINE_LLM_TIMEOUT).") from None
        except Exception as error:
            log.info("the model's provider failed: %s", type(error).__name__)
            raise ModelError(_explain(error)) from None

    async def _complete(self, request: Request) -> Message:
        """No provider says whether it follows schemas, except by refusing one."""
        complete: Callable[[ModelSettings, Request], Awaitable[Message]] = self._provider.complete
        if request.schema and self._takes_schemas:
            try:
                return await complete(self.settings, request)
            except Exception as error:
                if getattr(error, "status_code", None) not in (400, 422) or _is_too_long(error):
                    raise
                self._takes_schemas = False
        return await complete(self.settings, request._replace(schema=None))


def check_ending(reason: object) -> None:
    if message := _BAD_ENDINGS.get(str(reason)):
        raise ModelError(message)


def _is_too_long(error: Exception) -> bool:
    return bool(re.search("context.(?:length|size|window)|prompt is too long", str(error), re.I))


def _explain(error: Exception) -> str:
    match getattr(error, "status_code", None):
        case 400 | 413 if _is_too_long(error):
            return _BAD_ENDINGS["model_context_window_exceeded"]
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


def strict_object(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
