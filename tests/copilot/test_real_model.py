"""Against a real model. Set GROUNDLINE_TEST_LLM_BASE_URL to run it, and pass `-s` to read what happened."""

import os

import pytest

from groundline_contracts.copilot import CheckAnswerQuery, Verdict
from groundline_copilot.models.chat import Chat

URL = os.environ.get("GROUNDLINE_TEST_LLM_BASE_URL")
pytestmark = pytest.mark.skipif(not URL, reason="set GROUNDLINE_TEST_LLM_BASE_URL to test a real model")

QUESTIONS = (
    ("How many units can I build here?", {}),
    ("What does it cost per unit?", {}),
    ("The seller is after $250,000. Run the study at that land.price and tell me the IRR.", {}),
    ("How are restaurants in Savannah rated?", {"dataset": "copilot-shops"}),
)


def test_a_real_model_gets_no_figure_of_its_own_to_the_user(ask, town, no_model, monkeypatch):
    monkeypatch.setenv("GROUNDLINE_LLM_BASE_URL", URL)
    monkeypatch.setenv("GROUNDLINE_LLM_MODEL", os.environ.get("GROUNDLINE_TEST_LLM_MODEL", "default"))
    monkeypatch.setenv("GROUNDLINE_LLM_TIMEOUT", "900")
    reply = Chat.reply

    def reply_aloud(*arguments):
        message = reply(*arguments)
        print(f"  model: {message.text!r} {[call[1:] for call in message.calls] or ''}", flush=True)
        return message

    monkeypatch.setattr(Chat, "reply", reply_aloud)
    modes = []
    for question, about in QUESTIONS:
        print(f"\n{question}", flush=True)
        answer = ask(question, seconds=1000, **about)
        print(f"  {answer.mode}: {answer.answer!r}\n  blocked: {answer.blocked}; {answer.fallback}", flush=True)
        modes.append(answer.mode)
        for figure in answer.figures:
            if figure.evidence_id == "yield.units":
                assert figure.value == 9
        if answer.mode == "model" and len(answer.reports) == 1:
            assert town.ask(CheckAnswerQuery(text=answer.answer, report=answer.reports[0]), Verdict).ok
    assert "model" in modes, "the model gave no reply that could be used"
