"""The three APIs as the mock speaks them: how each writes a reply, and which requests it answers with HTTP 400."""

import json
from typing import NamedTuple

SIGNATURE = "c2lnbmVk"
THINKING = {"type": "thinking", "thinking": "Let me look.", "signature": SIGNATURE}
REASONING = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE}
# What the mock's model spends on thinking, before it writes anything.
THINKING_TOKENS = 4000


class Ends(NamedTuple):
    """A reply that stops for want of "tokens", by "refusal", or for the API's "other" reason."""

    reason: str
    text: str


def conversation(request):
    return request.get("messages") or request["input"]


def _arguments(call):
    return call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)


def _schema_faults(node):
    """Strict schemas close every object, and require every property."""
    if isinstance(node, dict):
        is_object = node.get("type") == "object"
        if is_object and (
            node.get("additionalProperties") is not False or set(node["required"]) != set(node["properties"])
        ):
            yield "An object of the schema is open, or has an optional property."
        for part in node.values():
            yield from _schema_faults(part)


class ChatCompletions:
    """With the thought signatures of Gemini's endpoint, and a local server's refusal of tools beside a schema."""

    def reply(self, step):
        if isinstance(step, Ends):
            message = {
                "role": "assistant",
                "content": step.text,
                "refusal": "No." if step.reason == "refusal" else None,
            }
            reason = {"tokens": "length", "refusal": "stop", "other": "content_filter"}[step.reason]
            return {"choices": [{"index": 0, "message": message, "finish_reason": reason}]}
        calls = [
            {
                "id": f"signed_{n}",
                "type": "function",
                "function": {"name": call.name, "arguments": _arguments(call)},
                "extra_content": {"google": {"thought_signature": SIGNATURE}},
            }
            for n, call in enumerate(step if isinstance(step, list) else ())
        ]
        message = {"role": "assistant", "content": None if calls else step, "tool_calls": calls or None}
        return {"choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}]}

    def faults(self, request):
        calls = [call for message in request["messages"] for call in message.get("tool_calls") or ()]
        if any(call["id"].startswith("signed") and SIGNATURE not in json.dumps(call) for call in calls):
            yield "Function call is missing a thought_signature."
        if [call["id"] for call in calls] != [m["tool_call_id"] for m in request["messages"] if m["role"] == "tool"]:
            yield "Each tool call must be followed by its result."
        if "tools" in request and "response_format" in request:
            yield "A schema cannot be used with tools."
        yield from _schema_faults(request.get("response_format"))


class Responses:
    def reply(self, step):
        text = step.text if isinstance(step, Ends) else step
        part = {"type": "output_text", "text": text, "annotations": []}
        reason = step.reason if isinstance(step, Ends) else None
        content = [{"type": "refusal", "refusal": "No."} if reason == "refusal" else part]
        output = [{"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}]
        if isinstance(step, list):
            output = [
                {
                    "type": "function_call",
                    "id": f"fc_{n}",
                    "call_id": f"call_{n}",
                    "name": c.name,
                    "arguments": _arguments(c),
                }
                for n, c in enumerate(step)
            ]
        why = {"tokens": "max_output_tokens", "other": "content_filter"}.get(reason)
        state = {"status": "incomplete", "incomplete_details": {"reason": why}} if why else {"status": "completed"}
        return {"object": "response", "output": [REASONING, *output], **state}

    def faults(self, request):
        items = request["input"]
        for before, item in zip([None, *items], items, strict=False):
            if item.get("id") in ("fc_0", "msg_1") and before != REASONING:
                yield "An item was provided without its required reasoning item."
        calls, results = (
            [i["call_id"] for i in items if i.get("type") == kind] for kind in ("function_call", "function_call_output")
        )
        if calls != results:
            yield "No tool output found for a function call."
        if any("name" not in tool for tool in request.get("tools", ())):
            yield "A tool has no name."
        if request["max_output_tokens"] <= THINKING_TOKENS:
            yield "The model's reasoning would use every token."
        yield from _schema_faults(request.get("text"))


class Messages:
    def reply(self, step):
        blocks, reason = [{"type": "text", "text": step.text if isinstance(step, Ends) else step}], "end_turn"
        if isinstance(step, Ends):
            reason = {"tokens": "max_tokens", "refusal": "refusal", "other": "model_context_window_exceeded"}[
                step.reason
            ]
        if isinstance(step, list):
            blocks = [
                {"type": "tool_use", "id": f"use_{n}", "name": c.name, "input": c.arguments} for n, c in enumerate(step)
            ]
            reason = "tool_use"
        return {"type": "message", "role": "assistant", "content": [THINKING, *blocks], "stop_reason": reason}

    def faults(self, request):
        messages = request["messages"]
        for message, following in zip(messages, [*messages[1:], {"content": []}], strict=True):
            uses = [block["id"] for block in message["content"] if block["type"] == "tool_use"]
            if uses and message["content"][0] != THINKING:
                yield "Thinking blocks must be passed back unmodified."
            if uses != [block["tool_use_id"] for block in following["content"] if block["type"] == "tool_result"]:
                yield "Each tool_use must have its tool_result in the next message."
        if request["max_tokens"] <= THINKING_TOKENS:
            yield "The model's thinking would use every token."
        yield from _schema_faults(request.get("output_config"))


APIS = {"/v1/chat/completions": ChatCompletions(), "/v1/responses": Responses(), "/v1/messages": Messages()}
