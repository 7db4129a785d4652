"""One turn of a conversation, from the question to the recorded answer."""

import logging
import uuid

from msgspec.structs import replace

from groundline_contracts.copilot import Answer, AskQuery
from groundline_contracts.errors import InputError, Question
from groundline_contracts.evidence import weakest
from groundline_contracts.market import FacetsQuery, MarketFacets
from groundline_copilot import conversations
from groundline_copilot.answers.buy_list_turn import answer_buy_list
from groundline_copilot.answers.draft import LAND_EXAMPLES, MARKET_EXAMPLES, OPENING_EXAMPLES, Draft
from groundline_copilot.answers.land_turn import LandTurn
from groundline_copilot.answers.market_turn import answer_market
from groundline_copilot.answers.opening_turn import answer_opening
from groundline_copilot.client import ServiceClient
from groundline_copilot.engines import COPILOT
from groundline_copilot.memory import Memory
from groundline_copilot.models.chat import Chat
from groundline_copilot.models.settings import model_settings
from groundline_copilot.questions.buy_list import ListQuestion, read_list_question
from groundline_copilot.questions.land import BUY_LIST, LandQuestion, is_about_money, read_land_question
from groundline_copilot.questions.market import is_about_businesses, read_market_question
from groundline_copilot.questions.opening import is_about_opening
from groundline_copilot.wording.dialogue import reword
from groundline_runtime.stores import Stores
from groundline_runtime.telemetry import metrics

log = logging.getLogger("groundline.copilot")

_EXAMPLES = (LAND_EXAMPLES[0], MARKET_EXAMPLES[0], *OPENING_EXAMPLES)


def take_turn(query: AskQuery, stores: Stores) -> Answer:
    """The model, if there is one, is the one that this process's environment names."""
    if not query.text.strip():
        raise InputError("empty_question", 'The question is empty. Try "What can be built here?"')
    client = ServiceClient(stores, query)
    conversation = conversations.recall(stores.pool, query)
    question = read_land_question(query.text)
    draft = Draft(_remember(conversation.memory, query))

    def open_chat() -> Chat | None:
        settings = model_settings()
        return Chat(settings, client.deadline) if settings else None

    if is_about_opening(query.text, has_parcel=bool(draft.memory.parcel_id or question.parcel)):
        answer_opening(query.text, draft, client)
    elif listing := _about_many_lots(query.text, question, draft.memory):
        answer_buy_list(listing, _jurisdiction(draft, client), draft, client)
    elif _is_about_market(query, question, draft.memory):
        if facets := _facets(query, draft, client):
            asked = read_market_question(query.text, facets, draft.memory.filters, query.filters)
            answer_market(asked, facets, draft, client, open_chat)
    elif _has_parcel(query, draft, client, question):
        turn = LandTurn(question, draft, client)
        turn.answer()
        reword(turn, query.text, conversation.history, open_chat)
        turn.finish()
    answer = _finish(draft, client, query.conversation_id or uuid.uuid4().hex)
    if answer.blocked:
        metrics.BLOCKED_ANSWERS.inc()
        log.info(
            "the grounding check refused %s", "; ".join(f"{each.text!r}: {each.reason}" for each in answer.findings)
        )
    conversations.record(stores.pool, query, answer, draft.memory)
    return answer


def _remember(memory: Memory, query: AskQuery) -> Memory:
    """What the query names replaces what was remembered, and another parcel starts with no what-ifs."""
    jurisdiction = query.jurisdiction or memory.jurisdiction
    parcel = query.parcel_id or (memory.parcel_id if jurisdiction == memory.jurisdiction else None)
    if (jurisdiction, parcel) != (memory.jurisdiction, memory.parcel_id):
        memory = replace(memory, jurisdiction=jurisdiction, parcel_id=parcel, assumptions={})
    if query.dataset and query.dataset != memory.dataset:
        memory = replace(memory, dataset=query.dataset, filters=None)
    return memory


def _about_many_lots(text: str, question: LandQuestion, memory: Memory) -> ListQuestion | None:
    """With a parcel at hand, "how many lots?" reads whole as a question about splitting it, and is left as that."""
    listing = read_list_question(text)
    if BUY_LIST in question.topics:
        return listing
    if not listing.is_about_many:
        return None
    if memory.parcel_id or (question.parcel and not question.may_be_a_district):
        is_about_the_parcel = (question.topics and not question.unread) or question.options or listing.unread
        return None if is_about_the_parcel else listing
    return None if listing.unread and (memory.dataset or is_about_businesses(text)) else listing


def _is_about_market(query: AskQuery, question: LandQuestion, memory: Memory) -> bool:
    """A question that reads whole as one about land is that, unless only businesses are under discussion."""
    is_land = bool(question.parcel or ((question.topics or question.trades) and not question.unread))
    names_businesses = is_about_businesses(query.text)
    if memory.dataset and not (memory.parcel_id or question.parcel):
        return names_businesses or not is_land or not memory.jurisdiction
    is_follow_up = memory.subject == "market" and not query.parcel_id
    if is_land:
        return is_follow_up and bool(question.trades) and question.follows_on
    # "What rate is used at the sale?" has a word of ratings, and is about the deal all the same.
    is_about_the_deal = question.changes or (memory.parcel_id and any(map(is_about_money, question.topics)))
    return is_follow_up or (names_businesses and not is_about_the_deal)


def _facets(query: AskQuery, draft: Draft, client: ServiceClient) -> MarketFacets | None:
    """Where only one dataset is loaded, or one has the jurisdiction's name, that is the one meant."""
    dataset = draft.memory.dataset
    if dataset is None:
        loaded = client.datasets("businesses")
        loaded = [name for name in loaded if name == draft.memory.jurisdiction] or loaded
        if len(loaded) != 1:
            choice = f"Loaded: {', '.join(loaded[:10])}." if loaded else "None is loaded."
            draft.decline([f"Say which dataset of businesses you mean. {choice}"], MARKET_EXAMPLES)
            return None
        dataset = loaded[0]
        draft.memory = replace(draft.memory, dataset=dataset)
    return client.ask("analytics", FacetsQuery(dataset=dataset, text=query.text), MarketFacets)


def _has_parcel(query: AskQuery, draft: Draft, client: ServiceClient, question: LandQuestion) -> bool:
    is_district = question.may_be_a_district and draft.memory.parcel_id
    if question.parcel not in (None, draft.memory.parcel_id) and not (query.parcel_id or is_district):
        draft.memory = replace(draft.memory, parcel_id=question.parcel, assumptions={})
    memory = draft.memory
    if memory.parcel_id is None:
        declined = question.declined
        if not (declined or question.topics or question.trades or memory.jurisdiction):
            draft.unread += question.unread
            draft.decline([], _EXAMPLES)
        else:
            draft.decline(declined or ["Say which parcel you mean, by its id or its address."], _EXAMPLES)
        return False
    _jurisdiction(draft, client)
    return True


def _jurisdiction(draft: Draft, client: ServiceClient) -> str:
    """Where only one is loaded, that is the one meant."""
    if draft.memory.jurisdiction is None:
        loaded = client.datasets("jurisdiction")
        if len(loaded) != 1:
            choice = f"Loaded: {', '.join(loaded[:10])}." if loaded else "Load one with `groundline ingest`."
            question = Question(option="jurisdiction") if loaded else None
            raise InputError("missing_jurisdiction", f"Say which jurisdiction you mean. {choice}", question)
        draft.memory = replace(draft.memory, jurisdiction=loaded[0])
    return str(draft.memory.jurisdiction)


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
        suggestions=tuple(draft.suggestions),
        hints=tuple(dict.fromkeys(passage.hints)),
    )
