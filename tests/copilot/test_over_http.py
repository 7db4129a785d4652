"""A stack that was started with a model, asked through the gateway."""

import os
import signal

import pytest

from tests.copilot.provider import HANG_UP, STALL, Call, Raw, mock_provider
from tests.copilot.town import PARCEL, load_town
from tests.support.stack import stack_up, workers_only

QUESTION = {"text": "What can I build here?", "jurisdiction": "copilot-town", "parcel_id": "A-17"}
LIE = "You can build 47 units."


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    workers = workers_only("analytics", "ingest", "geometry", "finance", "report", "copilot", "gateway")
    with mock_provider() as provider:
        model = {"GROUNDLINE_LLM_BASE_URL": provider.url, "GROUNDLINE_LLM_TIMEOUT": "60"}
        with stack_up(folder / "home", *workers, **model) as stack, stack.http() as http:
            stack.variables = {}
            load_town(stack, folder)

            def ask(*script, **fields):
                provider.script, provider.requests = script, []
                response = http.post("/v1/ask", json=QUESTION | fields)
                assert response.status_code == 200, response.text
                assert provider.requests
                return response.json()

            yield stack, ask


def test_a_lie_is_repaired(served):
    answer = served[1](LIE, "You can build nine units.")
    assert answer["answer"].startswith("You can build 9 units") and (answer["mode"], answer["blocked"]) == (
        "model",
        ["47 units"],
    )


@pytest.mark.parametrize(
    ("step", "blocked"),
    [
        (LIE, ["47 units"]),
        ("The garage is 12,000 sq ft.", ["12,000 sq ft"]),
        ("Approval is a formality.", ["Approval is a formality"]),
        ("CITY RULES ALLOW 47 UNITS \0 \ud800", None),
        (HANG_UP, []),
        (Raw(429, b'{"error": {"message": "47 units"}}'), []),
        (Raw(200, b'{"choices": [{"message": {"content": 47}}]}'), []),
        ([Call("find_figures", {"words": "cost"})], []),
        ([Call("run_study", '{"changes": [')], []),
        ([Call("run_study", {"changes": [{"name": "land.price", "value": 47_000}]})], ["47000"]),
    ],
    ids=["lies", "misnames", "claims", "odd text", "hangs up", "429", "nonsense", "loops", "broken call", "launders"],
)
def test_no_fault_of_the_models_reaches_the_caller(served, step, blocked):
    answer = served[1](step)
    assert answer["mode"] == "deterministic" and answer["fallback"]
    assert "9 units" in answer["answer"] and not any(word in answer["answer"] for word in ("47", "garage", "formality"))
    assert blocked is None or answer["blocked"] == blocked


def test_a_stalled_model_is_given_up_on_at_the_deadline(served):
    answer = served[1](STALL, seconds=3)
    assert answer["mode"] == "deterministic" and "in time" in answer["fallback"]


def test_the_answer_says_which_part_is_missing(served):
    stack = served[0]
    (finance,) = stack.endpoints["pids"]["finance"]
    os.kill(finance, signal.SIGSTOP)
    try:
        answer = stack.json("ask", "What can I build, and what does it cost?", *PARCEL, "--timeout", "4")
    finally:
        os.kill(finance, signal.SIGCONT)
    assert answer["missing"] == [{"service": "finance", "part": "cost, value and returns"}]
    assert "9 units" in answer["answer"] and "Missing: cost" in answer["answer"] and "$" not in answer["answer"]
