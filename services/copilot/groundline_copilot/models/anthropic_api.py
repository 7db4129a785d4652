"""Anthropic's Messages API, through its own SDK."""

import json
from itertools import groupby
from typing import Any

from anthropic import AsyncAnthropic

from groundline_copilot.models.chat import MAX_TOKENS, Message, Request, ToolCall, check_ending, text_of
from groundline_copilot.models.settings import ModelSettings

TAKES_SCHEMA_WITH_TOOLS = True


async def complete(settings: ModelSettings, request: Request) -> Message:
    # Every result of one round of calls goes in a single message from the user.
    turns = groupby(request.messages, lambda message: "assistant" if message.role == "assistant" else "user")
    body: dict[str, Any] = {
        "messages": [{"role": role, "content": [b for m in turn for b in _blocks(m)]} for role, turn in turns]
    }
    if request.tools:
        body["tools"] = [
            {"name": t.name, "description": t.description, "input_schema": t.schema} for t in request.tools
        ]
    if request.schema:
        # In `extra_body`, which every version of the SDK has.
        body["extra_body"] = {"output_config": {"format": {"type": "json_schema", "schema": request.schema}}}
    url = settings.base_url.removesuffix("/v1")
    async with AsyncAnthropic(base_url=url, api_key=settings.api_key, max_retries=0, timeout=None) as client:
        reply = await client.messages.create(model=settings.model, system=request.system, max_tokens=MAX_TOKENS, **body)
    check_ending(reply.stop_reason)
    text = "".join(text_of(block.text) for block in reply.content if block.type == "text")
    uses = [block for block in reply.content if block.type == "tool_use"]
    calls = tuple(ToolCall(text_of(use.id), text_of(use.name), json.dumps(use.input)) for use in uses)
    return Message("assistant", text, calls, as_sent=[block.to_dict(warnings=False) for block in reply.content])


def _blocks(message: Message) -> list[dict[str, Any]]:
    if message.role == "tool":
        return [{"type": "tool_result", "tool_use_id": message.call_id, "content": message.text}]
    return list(message.as_sent) or [{"type": "text", "text": message.text}]
