"""Questions in plain words, and the grounding check alone."""

from groundline_contracts.copilot import GRACE_SECONDS, Answer, AskQuery, CheckAnswerQuery, Missing, Verdict
from groundline_gateway.serving.routing import Call, Route, query_route
from groundline_gateway.serving.submitting import client_of
from groundline_runtime.outages import Unavailable


async def _ask(call: Call, question: AskQuery) -> Answer:
    """The copilot names the parts that other services left out, and this names the copilot's own absence."""
    try:
        return await call.gateway.bus.ask(question, Answer, question.seconds + GRACE_SECONDS)
    except Unavailable:
        return Answer(
            answer="The copilot service did not answer, so the question was not read. Ask again shortly.",
            mode="deterministic",
            missing=(Missing(service="copilot", part="the whole answer"),),
            conversation_id=question.conversation_id or "",
        )


ROUTES = (
    # A question about land starts studies, so it needs the write scope.
    Route("POST", "/v1/ask", "Ask a question", AskQuery, Answer, _ask, "write", supplied={"client": client_of}),
    query_route("POST", "/v1/check-answer", "Put a text through the grounding check", CheckAnswerQuery, Verdict),
)
