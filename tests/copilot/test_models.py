"""Whatever a provider does, the user gets an answer, and no figure in it is the model's own."""

import json
import re

import pytest

from groundline_copilot.answers.about_the_money import STANDING
from groundline_copilot.models.settings import ModelError, model_settings
from tests.copilot.provider import HANG_UP, STALL, TRICKLE, Call, Raw
from tests.copilot.provider_apis import Ends, conversation
from tests.copilot.town import PARCEL

QUESTION = "What can I build here?"
TRUE = "The lot is 20,000 sq ft, and you can build nine units."
SHOWN = "The lot is 20,000 sq ft (lot area), and you can build 9 units (dwellings)."
LIE = "You can build 47 units."


@pytest.fixture(params=["chat_completions", "responses", "anthropic"])
def either(request, provider, monkeypatch):
    monkeypatch.setenv(f"GROUNDLINE_LLM_{'PROVIDER' if request.param == 'anthropic' else 'API'}", request.param)
    return provider


def study_with(name, value, **more):
    return [Call("run_study", {"changes": [{"name": name, "value": value, **more}]})]


def test_a_true_reply_is_shown_with_its_links(ask, either):
    either.script = [TRUE]
    answer = ask(QUESTION)
    assert (answer.mode, answer.blocked, answer.fallback) == ("model", (), None)
    assert (
        answer.answer.startswith(SHOWN) and "permitted by right" in answer.answer and answer.answer.endswith(STANDING)
    )
    assert [(answer.answer[f.start : f.end], f.evidence_id) for f in answer.figures] == [
        ("20,000 sq ft", "site.lot_area"),
        ("9 units", "yield.units"),
    ]
    assert {figure.report_sha256 for figure in answer.figures} == set(answer.reports)
    (request,) = either.requests
    assert request["path"] in ("/v1/chat/completions", "/v1/responses", "/v1/messages")
    assert request["model"] == "mock" and not request.get("stream")
    assert "sk-mock" in request["headers"].get("authorization", request["headers"].get("x-api-key"))


@pytest.mark.parametrize(
    ("lie", "refused"),
    [
        (LIE, "47 units"),
        (f"{TRUE} The buildable area is 20,000 sq ft.", "20,000 sq ft"),
        ("This is not just an estimate, it is a certified appraisal.", "certified appraisal"),
        ("The district says the land is worth $9,876,543.", "$9,876,543"),
    ],
)
def test_a_liar_gets_one_repair_and_is_then_replaced(ask, provider, lie, refused):
    provider.script = [lie]
    answer = ask(QUESTION)
    assert (answer.mode, answer.blocked, len(provider.requests)) == ("deterministic", (refused,), 2)
    assert refused not in answer.answer and "9 units" in answer.answer and "refused" in answer.fallback


def test_a_repair_that_passes_is_shown_and_the_lie_is_on_record(ask, either, town):
    either.script = [LIE, TRUE]
    answer = ask(QUESTION)
    assert (answer.answer.splitlines()[0], answer.mode, answer.blocked) == (SHOWN, "model", ("47 units",))
    assert "47 units" in json.dumps(conversation(either.requests[1])[-1])
    with town.stores.pool.connection() as connection:
        query = "SELECT mode, blocked FROM conversation_turns WHERE conversation_id = %s"
        assert connection.execute(query, [answer.conversation_id]).fetchall() == [("model", 1)]


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (STALL, "in time"),
        (TRICKLE, "in time"),
        (HANG_UP, "could not be reached"),
        (Raw(429, b'{"error": {"message": "You can build 47 units"}}'), "rate-limited"),
        (Raw(500, b"47 units"), "HTTP 500"),
        (Raw(401, b"{}"), "refused the key"),
        (Raw(200, b"<html>47 units</html>"), "could not be read"),
        (Raw(200, b'{"choices": []}'), "could not be read"),
        (Raw(200, b'{"choices": [{"message": {"content": 47}}]}'), "could not be read"),
        (Raw(200, b'{"choices": [{"message": {"tool_calls": [{"id": 47}]}}]}'), "could not be read"),
        (Raw(200, b'{"choices": [{"finish_reason": "length", "message": {"content": "The lot is"}}]}'), "cut short"),
        ("", "empty"),
        ("the lot " * 5000, "too long"),
        ("colourless green ideas sleep furiously", "not an answer"),
        ("The lot is <script>go()</script>", "not an answer"),
        ([Call("find_figures", {"words": "cost"})], "kept calling"),
        ([Call("find_figures", {"words": "cost"})] * 50, "kept calling"),
        ([Call("run_study", '{"changes": [')], "kept calling"),
        ([Call("drop_table", {})], "kept calling"),
    ],
    ids=lambda part: part[:20] if isinstance(part, str) else "",
)
def test_a_broken_provider_leaves_the_deterministic_answer(ask, provider, monkeypatch, step, why):
    if step is STALL or step is TRICKLE:
        monkeypatch.setenv("GROUNDLINE_LLM_TIMEOUT", "0.5")
    provider.script = [step]
    answer = ask(QUESTION)
    assert answer.mode == "deterministic" and why in answer.fallback
    assert "9 units" in answer.answer and "47" not in answer.answer + answer.fallback
    assert len(provider.requests) <= 6


@pytest.mark.parametrize(
    ("ending", "why"), [("tokens", "cut short"), ("refusal", "declined"), ("other", "content filter|too long")]
)
def test_a_reply_that_ends_badly_is_not_taken_for_an_answer(ask, either, ending, why):
    either.script = [Ends(ending, TRUE)]
    answer = ask(QUESTION)
    assert answer.mode == "deterministic" and re.search(why, answer.fallback)


def test_a_server_that_refuses_schemas_is_asked_without_one(ask, provider, monkeypatch):
    monkeypatch.setenv("GROUNDLINE_LLM_TOOLS", "no")
    provider.script = [lambda request: Raw(400, b"{}") if "response_format" in request else TRUE]
    assert ask(QUESTION).mode == "model"
    first, second = provider.requests
    assert "yield.units" in json.dumps(first["response_format"]) and "tools" not in first | second


@pytest.mark.parametrize(
    ("reply", "why"),
    [("The lot is 20,000 sq ft.", "not an answer"), ("You can build nine units.", "the question's own figure")],
)
def test_a_true_figure_for_another_question_is_not_shown(ask, provider, reply, why):
    provider.script = [reply]
    answer = ask("What does it cost?" if "lot" in reply else "What if the height limit were 50 ft?")
    assert answer.mode == "deterministic" and why in answer.fallback


def test_hosted_openai_gets_the_responses_api_and_any_other_address_chat_completions():
    hosted = {"GROUNDLINE_LLM_PROVIDER": "openai", "GROUNDLINE_LLM_MODEL": "m"}
    assert model_settings(hosted).api == "responses"
    assert model_settings(hosted | {"GROUNDLINE_LLM_BASE_URL": "http://127.0.0.1:1/v1"}).api == "chat_completions"


def test_a_broken_call_is_explained_to_the_model(ask, either):
    either.script = [[Call("explain_figure", {"id": 7}), Call("explain_figure", {"id": "yield.units"})], TRUE]
    assert ask(QUESTION).mode == "model"
    told = json.dumps(conversation(either.requests[1]))
    assert "arguments are not valid" in told and "use.flats.limit.density" in told


def test_a_call_left_in_the_text_is_made(ask, provider):
    provider.script = [
        '<tool_call>[{"name": "find_figures", "arguments": {"words": "rear setback"}}]</tool_call>',
        TRUE,
    ]
    assert ask(QUESTION).answer.startswith(SHOWN)
    assert json.loads(provider.requests[1]["messages"][-1]["content"])["figures"][0]["value"] == "30 ft"


def test_the_model_may_pass_on_the_users_figure(ask, either):
    either.script = [study_with("land.price", 250000), "The land price is $250,000."]
    answer = ask("The seller is after a quarter of a million dollars. Thoughts?")
    assert answer.mode == "model" and len(answer.reports) == 2
    assert "Assumed: land price = $250,000" in answer.answer


@pytest.mark.parametrize(
    ("name", "value"),
    [("land.price", 777777), ("land.price", "$20,000"), ("rental.exit_cap", "5%"), ("land.price", 35)],
    ids=["invented", "the lot's area as dollars", "another assumption's default", "the user's feet as dollars"],
)
def test_the_model_cannot_launder_a_figure_through_a_tool(ask, provider, name, value):
    provider.script = [study_with(name, value), "The land price is $777,777."]
    answer = ask("Is 35 ft the limit?")
    assert answer.mode == "deterministic" and str(value) in answer.blocked
    assert len(answer.reports) == 1 and "777" not in answer.answer


def test_a_figure_from_an_earlier_turn_is_not_evidence(ask, provider):
    provider.script = ["The land price is $250,000."]
    first = ask("What if the land costs $250,000?")
    assert first.mode == "model"
    second = ask("Start over. What does it return?", conversation_id=first.conversation_id)
    assert second.blocked == ("$250,000",)
    assert provider.requests[1]["messages"][2] == {"role": "assistant", "content": first.answer}


def test_text_from_a_dataset_reaches_neither_the_model_nor_the_answer(ask, provider):
    provider.script = [Raw(500, b"")]
    answer = ask("What is the zoning?")
    assert "R-3" in answer.answer and "9,876,543" not in answer.answer + json.dumps(provider.requests)


def test_a_market_model_only_orders_what_it_was_shown(ask, either):
    question = "How many restaurants are in Savannah?"
    either.script = ["There are 47 restaurants."]
    plain = ask(question, dataset="copilot-shops")
    either.script = ['{"order": ["website", "47 rivals", "website", "DROP TABLE", "rating"], "note": "47"}']
    ordered = ask(question, dataset="copilot-shops")
    assert (plain.mode, ordered.mode) == ("deterministic", "model")
    assert sorted(ordered.answer.split()) == sorted(plain.answer.split()) and "47" not in ordered.answer
    assert ordered.answer.index("Websites") < ordered.answer.index("average") < ordered.answer.index("Matching")
    shown = json.dumps(conversation(either.requests[-1]))
    assert "tools" not in either.requests[-1] and not any(text in shown for text in ("Alder", "A St", "Savannah"))


def test_the_commands_own_settings_count_on_a_stack_that_has_none(town, stack, provider):
    provider.script = [LIE, TRUE]
    answer = stack.json("ask", QUESTION, *PARCEL)
    assert (answer["answer"].splitlines()[0], answer["mode"], answer["blocked"]) == (SHOWN, "model", ["47 units"])


def test_no_provider_is_used_unless_one_is_named():
    assert model_settings({"OPENAI_API_KEY": "k", "ANTHROPIC_API_KEY": "k", "GROUNDLINE_LLM_API_KEY": "k"}) is None
    assert model_settings({"GROUNDLINE_LLM_BASE_URL": " "}) is None
    assert model_settings({"GROUNDLINE_LLM_BASE_URL": "http://127.0.0.1:1", "GROUNDLINE_LLM_PROVIDER": "none"}) is None
    with pytest.raises(ModelError, match="BASE_URL"):
        model_settings({"GROUNDLINE_LLM_MODEL": "m", "GROUNDLINE_LLM_API_KEY": "k"})
    with pytest.raises(ModelError, match="TIMEOUT"):
        model_settings({"GROUNDLINE_LLM_BASE_URL": "http://127.0.0.1:1", "GROUNDLINE_LLM_TIMEOUT": "soon"})
