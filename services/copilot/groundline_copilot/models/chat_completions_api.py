"""Any endpoint that speaks OpenAI's chat completions, through the official SDK."""

import json
import re
from typing import Any

from openai import AsyncOpenAI

from groundline_copilot.models.chat import Message, Request, ToolCall, check_ending, text_of
from groundline_copilot.models.settings import ModelSettings

# On a local server, the grammar that a schema makes leaves the model no way to write a call.
TAKES_SCHEMA_WITH_TOOLS = False


async def complete(settings: ModelSettings, request: Request) -> Message:
    # No token limit or temperature is sent: endpoints disagree on their names, and refuse those they do not know.
    body: dict[str, Any] = {
        "messages": [{"role": "system", "content": request.system}, *map(_written, request.messages)]
    }
    if request.tools:
        functions = [{"name": t.name, "description": t.description, "parameters": t.schema} for t in request.tools]
        body["tools"] = [{"type": "function", "function": function} for function in functions]
    if request.schema:
        schema = {"name": "reply", "strict": True, "schema": request.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    async with AsyncOpenAI(base_url=settings.base_url, api_key=settings.api_key, max_retries=0, timeout=None) as client:
        choice = (await client.chat.completions.create(model=settings.model, **body)).choices[0]
    check_ending("refusal" if choice.message.refusal else choice.finish_reason)
    calls = tuple(_call(index, call) for index, call in enumerate(choice.message.tool_calls or ()))
    text = text_of(choice.message.content)
    if not calls and (left_in := _calls_in(text)):
        return Message("assistant", "", left_in)
    if not calls:
        return Message("assistant", text)
    # Gemini's thought signatures ride on the calls, in fields that the SDK does not know.
    as_sent = choice.message.to_dict(warnings=False)
    for sent, call in zip(as_sent["tool_calls"], calls, strict=True):
        sent["id"] = call.id
    return Message("assistant", text, calls, as_sent=[as_sent])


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
    if message.as_sent:
        return message.as_sent[0]
    written: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.role == "tool":
        written["tool_call_id"] = message.call_id
    if message.calls:
        written["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in message.calls
        ]
    return written
