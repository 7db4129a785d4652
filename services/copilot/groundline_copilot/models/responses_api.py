"""OpenAI's Responses API, through the official SDK. Its newer reasoning models take tools only there."""

from typing import Any

from openai import AsyncOpenAI

from groundline_copilot.models.chat import MAX_TOKENS, Message, Request, ToolCall, check_ending, text_of
from groundline_copilot.models.settings import ModelError, ModelSettings

TAKES_SCHEMA_WITH_TOOLS = True


async def complete(settings: ModelSettings, request: Request) -> Message:
    body: dict[str, Any] = {
        "instructions": request.system,
        "input": [item for message in request.messages for item in _items(message)],
        "max_output_tokens": MAX_TOKENS,
        # Nothing is kept at the provider, so the model's reasoning must travel with each request.
        "store": False,
        "include": ["reasoning.encrypted_content"],
    }
    if request.tools:
        body["tools"] = [
            {"type": "function", "name": t.name, "description": t.description, "parameters": t.schema, "strict": False}
            for t in request.tools
        ]
    if request.schema:
        body["text"] = {"format": {"type": "json_schema", "name": "reply", "strict": True, "schema": request.schema}}
    async with AsyncOpenAI(base_url=settings.base_url, api_key=settings.api_key, max_retries=0, timeout=None) as client:
        response = await client.responses.create(model=settings.model, **body)
    check_ending(response.incomplete_details.reason if response.incomplete_details else None)
    if response.status not in ("completed", None):
        raise ModelError("The model's provider did not finish the reply.")
    parts = [part for item in response.output if item.type == "message" for part in item.content]
    check_ending("refusal" if any(part.type == "refusal" for part in parts) else None)
    calls = tuple(
        ToolCall(text_of(item.call_id), text_of(item.name), text_of(item.arguments))
        for item in response.output
        if item.type == "function_call"
    )
    text = "".join(text_of(part.text) for part in parts if part.type == "output_text")
    return Message("assistant", text, calls, as_sent=[item.to_dict() for item in response.output])


def _items(message: Message) -> list[dict[str, Any]]:
    if message.role == "tool":
        return [{"type": "function_call_output", "call_id": message.call_id, "output": message.text}]
    return list(message.as_sent) or [{"role": message.role, "content": message.text}]
