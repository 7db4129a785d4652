"""One turn of a conversation, from the question to the recorded answer."""

import logging
import re
import uuid

from msgspec.structs import replace

from groundline_contracts.copilot import Answer, AskQuery
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import weakest
from groundline_copilot import conversations
from groundline_copilot.answers.draft import LAND_HELP, MARKET_HELP, Draft
from groundline_copilot.answers.land_turn import LandTurn
from groundline_copilot.answers.market_turn import answer_market
from groundline_copilot.client import ServiceClient
from groundline_copilot.engines import COPILOT
from groundline_copilot.memory import Memory
from groundline_copilot.models.chat import Chat
from groundline_copilot.models.settings import model_settings
from groundline_copilot.questions import land, market
from groundline_jurisdictions.trades.categories import categories_in
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics

log = logging.getLogger("groundline.copilot")

_OPENING = re.compile(
    r"\b(?:licen[cs]es?|permits?|requirements?|register|need)\b.*\b(?:open|start|run|operate)\b|\blicen[cs]es?\b", re.I
)
_REQUIREMENTS_HELP = "What you must obtain to open a business is decided by cited rules: run `groundline requirements`."


def take_turn(query: AskQuery, stores: Stores) -> Answer:
    """The model, if there is one, is the one that this process's environment names."""
    if not query.text.strip():
        raise InputError("empty_question", 'The question is empty. Try "What can be built here?"')
    client = ServiceClient(stores, query)
    conversation = conversations.recall(stores.pool, query)
    question = land.read_land_question(query.text)
    draft = Draft(_remember(conversation.memory, query, question.parcel))

    def open_chat() -> Chat | None:
        settings = model_settings()
        return Chat(settings, client.deadline) if settings else None

    if _OPENING.search(query.text) and not land.CUES.search(query.text):
        draft.unread.append(query.text)
        draft.passage.say(f"{_REQUIREMENTS_HELP} {MARKET_HELP}")
    elif _is_about_market(query, question, draft.memory):
        if _has_dataset(draft, client):
            answer_market(query, draft, client, open_chat)
    elif _has_parcel(draft, client, question):
        LandTurn(question, draft, client).answer(query.text, conversation.history, open_chat)
    answer = _finish(draft, client, query.conversation_id or uuid.uuid4().hex)
    if answer.blocked:
        metrics.BLOCKED_ANSWERS.inc()
        log.info(
            "the grounding check refused %s",
            "; ".join(f"{finding.text!r}: {finding.reason}" for finding in answer.findings),
        )
    conversations.record(stores.pool, query, answer, draft.memory)
    return answer


def _remember(memory: Memory, query: AskQuery, parcel_in_text: str | None) -> Memory:
    """What the query names replaces what was remembered, and another parcel starts with no what-ifs."""
    jurisdiction = query.jurisdiction or memory.jurisdiction
    parcel = query.parcel_id or parcel_in_text or (memory.parcel_id if jurisdiction == memory.jurisdiction else None)
    if (jurisdiction, parcel) != (memory.jurisdiction, memory.parcel_id):
        memory = replace(memory, jurisdiction=jurisdiction, parcel_id=parcel, assumptions={})
    if query.dataset and query.dataset != memory.dataset:
        memory = replace(memory, dataset=query.dataset, filters=None)
    return memory


def _is_about_market(query: AskQuery, question: land.LandQuestion, memory: Memory) -> bool:
    if query.dataset and not memory.parcel_id:
        return True
    if query.parcel_id and not memory.dataset:
        return False
    about_land = bool(question.changes or question.parcel or land.CUES.search(query.text))
    about_market = bool(market.CUES.search(query.text) or (categories_in(query.text) and not about_land))
    return about_market or (not about_land and memory.subject == "market")


def _has_dataset(draft: Draft, client: ServiceClient) -> bool:
    """Where only one is loaded, that is the one meant."""
    if draft.memory.dataset is None:
        loaded = client.datasets("businesses")
        if len(loaded) != 1:
            choice = f"Loaded: {', '.join(loaded[:10])}." if loaded else "Load one with `groundline ingest businesses`."
            draft.passage.say(f"Say which dataset of businesses you mean, with --dataset. {choice} {MARKET_HELP}")
            return False
        draft.memory = replace(draft.memory, dataset=loaded[0])
    return True


def _has_parcel(draft: Draft, client: ServiceClient, question: land.LandQuestion) -> bool:
    memory = draft.memory
    if memory.parcel_id is None:
        draft.unread += question.unread
        if question.topics or memory.jurisdiction:
            draft.passage.say("Say which parcel you mean, with --jurisdiction and --parcel.")
        else:
            draft.passage.say("I cannot answer that.")
        draft.passage.say(f"{LAND_HELP} {MARKET_HELP}")
        return False
    if memory.jurisdiction is None:
        loaded = client.datasets("jurisdiction")
        if len(loaded) != 1:
            choice = f"Loaded: {', '.join(loaded[:10])}." if loaded else "Load one with `groundline ingest`."
            raise InputError(
                "missing_jurisdiction", f"Say which jurisdiction the parcel is in, with --jurisdiction. {choice}"
            )
        draft.memory = replace(memory, jurisdiction=loaded[0])
    return True


def _finish(draft: Draft, client: ServiceClient, conversation_id: str) -> Answer:
    passage = draft.passage
    for missing in client.missing:
        passage.paragraph()
        passage.say(f"Missing: {missing.part}, because the {missing.service} service did not answer in time.")
    return Answer(
        answer=passage.text.rstrip(),
        mode="model" if draft.by_model else "deterministic",
        blocked=tuple(dict.fromkeys(finding.text for finding in draft.refused)),
        findings=tuple(draft.refused),
        fallback=draft.fallback,
        reading=tuple(draft.reading),
        unread=tuple(draft.unread),
        notices=tuple(draft.notices),
        figures=tuple(passage.figures),
        confidence=weakest(figure.confidence for figure in passage.figures) if passage.figures else None,
        reports=tuple(dict.fromkeys(client.reports)),
        missing=tuple(client.missing),
        conversation_id=conversation_id,
        engines={COPILOT.name: COPILOT.version},
    )
