"""The boundary for market questions: a model sees aggregates, and gives back only an order."""

import json
import re
from collections.abc import Sequence

from groundline_copilot.answers.market_summary import Observation
from groundline_copilot.models.chat import Chat, Message, strict_object
from groundline_copilot.models.settings import ModelError

_SYSTEM = (
    "You order the observations in a report on a local market, the most useful first. Those marked asked_for come early. "
    "Reply with JSON alone, holding every id once, in this form: "
)


def order_of(chat: Chat, observations: Sequence[Observation], focus: Sequence[str]) -> list[str]:
    """Every observation's id, once. Those that the model left out follow in their own order."""
    allowed = list(dict.fromkeys(observation.id for observation in observations))
    shown = [{"id": o.id, "asked_for": o.id in focus, **o.aggregates} for o in observations]
    schema = strict_object(order={"type": "array", "items": {"type": "string", "enum": allowed}})
    messages = [Message("user", json.dumps({"observations": shown}))]
    reply = chat.reply(_SYSTEM + json.dumps({"order": allowed}), messages, schema=schema)
    listed = re.search(r"\[[^\[\]]*\]", reply.text[:20_000])
    chosen = [id for id in re.findall(r'"([^"]*)"', listed[0] if listed else "") if id in allowed]
    if not chosen:
        raise ModelError("The model gave no order of the observations.")
    return list(dict.fromkeys([*chosen, *allowed]))
