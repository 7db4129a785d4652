"""The share of a real model's replies that the copilot accepts, on the demo's lot.

GROUNDLINE_LLM_BASE_URL=http://127.0.0.1:8080/v1 GROUNDLINE_LLM_TOOLS=no python -m benchmarks.local_model
"""

import argparse
import os

from groundline.cli.jurisdictions.connecting import connect_for
from groundline_contracts.copilot import AskQuery
from groundline_copilot.models.settings import model_settings
from groundline_copilot.turn import take_turn

QUESTIONS = (
    "How big is the lot?",
    "What does it cost per unit?",
    "What is the land worth?",
    "What cap rate did you use?",
    "How much will it cost to build?",
    "What is it assessed at?",
    "How wide is the lot?",
    "What are the soft costs?",
    "How many units can I build?",
    "What is the IRR?",
    "What is the footprint?",
    "How long will construction take?",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=len(QUESTIONS), help="how many of them to ask")
    asked = QUESTIONS[: parser.parse_args().questions]
    os.environ.setdefault("GROUNDLINE_LLM_TIMEOUT", "900")
    if model_settings() is None:
        parser.error("set GROUNDLINE_LLM_BASE_URL to the model's server")
    accepted = unrepaired = 0
    with connect_for("demo", "geometry", "finance", "report") as client:
        for question in asked:
            query = AskQuery(text=question, jurisdiction="demo", parcel_id="K-101", seconds=1000)
            answer = take_turn(query, client.stores)
            accepted += answer.mode == "model"
            unrepaired += answer.mode == "model" and not answer.blocked
            shown = answer.answer.splitlines()[0] if answer.mode == "model" else answer.fallback
            print(f"{question}\n  {answer.mode}: {shown}\n  refused: {list(answer.blocked)}", flush=True)
    print(f"{accepted} of {len(asked)} replies were shown, {unrepaired} of them with nothing refused.")


if __name__ == "__main__":
    main()
