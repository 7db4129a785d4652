"""Any endpoint that speaks OpenAI's chat completions, through the official SDK."""

import json
import re
from collections.abc import Sequence
from typing import Any

from openai import AsyncOpenAI

from groundline_copilot.models.chat import Message, Tool, ToolCall, text_of
from groundline_copilot.models.settings import ModelError, ModelSettings


async def complete(settings: ModelSettings, system: str, messages: Sequence[Message], tools: Sequence[Tool]) -> Message:
    # No token limit or temperature is sent: endpoints disagree on their names, and refuse those they do not know.
    request: dict[str, Any] = {"messages": [{"role": "system", "content": system}, *map(_written, messages)]}
    if tools:
        functions = [{"name": t.name, "description": t.description, "parameters": t.schema} for t in tools]
        request["tools"] = [{"type": "function", "function": function} for function in functions]
    async with AsyncOpenAI(base_url=settings.base_url, api_key=settings.api_key, max_retries=0, timeout=None) as client:
        choice = (await client.chat.completions.create(model=settings.model, **request)).choices[0]
    if choice.finish_reason == "length":
        raise ModelError("The model's reply was cut short.")
    calls = tuple(_call(index, call) for index, call in enumerate(choice.message.tool_calls or ()))
    text = text_of(choice.message.content)
    if not calls and (left_in := _calls_in(text)):
        return Message("assistant", "", left_in)
    return Message("assistant", text, calls)


def _calls_in(text: str) -> tuple[ToolCall, ...]:
    """A local server whose template does not match its model leaves calls in the text, between `<tool_call>` tags."""
    try:
        blocks = [json.loads(block) for block in re.findall(r"<tool_call>(.*?)</tool_call>", text[:20_000], re.S)]
        calls = [call for block in blocks for call in (block if isinstance(block, list) else [block])]
        return tuple(ToolCall(f"call_{n}", str(c["name"]), json.dumps(c["arguments"])) for n, c in enumerate(calls))
    except (ValueError, KeyError, TypeError):
        return ()


def _call(index: int, call: Any) -> ToolCall:
    arguments = call.function.arguments
    written = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    return ToolCall(text_of(call.id) or f"call_{index}", text_of(call.function.name), text_of(written))


def _written(message: Message) -> dict[str, Any]:
    written: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.role == "tool":
        written["tool_call_id"] = message.call_id
    if message.calls:
        written["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in message.calls
        ]
    return written
