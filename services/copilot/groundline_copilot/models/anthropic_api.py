"""Anthropic's Messages API, through its own SDK."""

import json
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from anthropic import AsyncAnthropic

from groundline_copilot.models.chat import MAX_TOKENS, Message, Tool, ToolCall, text_of
from groundline_copilot.models.settings import ModelError, ModelSettings


async def complete(settings: ModelSettings, system: str, messages: Sequence[Message], tools: Sequence[Tool]) -> Message:
    # Every result of one round of calls goes in a single message from the user.
    turns = groupby(messages, lambda message: "assistant" if message.role == "assistant" else "user")
    request: dict[str, Any] = {
        "messages": [{"role": role, "content": [b for m in turn for b in _blocks(m)]} for role, turn in turns]
    }
    if tools:
        request["tools"] = [{"name": t.name, "description": t.description, "input_schema": t.schema} for t in tools]
    url = settings.base_url.removesuffix("/v1")
    async with AsyncAnthropic(base_url=url, api_key=settings.api_key, max_retries=0, timeout=None) as client:
        reply = await client.messages.create(model=settings.model, system=system, max_tokens=MAX_TOKENS, **request)
    if reply.stop_reason == "max_tokens":
        raise ModelError("The model's reply was cut short.")
    text = "".join(text_of(block.text) for block in reply.content if block.type == "text")
    uses = [block for block in reply.content if block.type == "tool_use"]
    return Message(
        "assistant", text, tuple(ToolCall(text_of(u.id), text_of(u.name), json.dumps(u.input)) for u in uses)
    )


def _blocks(message: Message) -> list[dict[str, Any]]:
    if message.role == "tool":
        return [{"type": "tool_result", "tool_use_id": message.call_id, "content": message.text}]
    calls = [{"type": "tool_use", "id": c.id, "name": c.name, "input": json.loads(c.arguments)} for c in message.calls]
    return [{"type": "text", "text": message.text}, *calls] if message.text else calls
