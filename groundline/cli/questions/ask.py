"""`groundline ask`."""

import argparse
import textwrap
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.cli.hints import with_hints
from groundline.terminal import PARCEL_FORMS, dataset_name, pairs, print_json, say, table
from groundline_contracts.errors import GroundlineError, InputError

if TYPE_CHECKING:
    from groundline_contracts.copilot import Answer, AskQuery

_LAND_SERVICES = ("geometry", "finance", "report")
_ENGINE_SECONDS = 60


def register(commands: Commands) -> None:
    parser = commands.add("ask", "ask about a parcel or a market in plain words", run)
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the question")
    parser.add_argument(
        "--jurisdiction", type=dataset_name, metavar="ID", help="the parcel's, where several are loaded"
    )
    parser.add_argument("--parcel", metavar="PARCEL", help=PARCEL_FORMS)
    parser.add_argument("--dataset", type=dataset_name, metavar="NAME", help="a dataset of businesses")
    parser.add_argument(
        "--conversation", type=dataset_name, metavar="NAME", help="go on with a conversation, or name a new one"
    )
    parser.add_argument("--set", action="append", metavar="NAME=VALUE", help="override an assumption, as in a study")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="the deadline for the whole answer")
    parser.add_argument("--sources", action="store_true", help="list the evidence for each figure")


def run(arguments: argparse.Namespace) -> None:
    from groundline.stack.client import checked
    from groundline_contracts.copilot import MAX_QUESTION, AskQuery

    text = " ".join(arguments.text).strip()
    if not 0 < len(text) <= MAX_QUESTION:
        raise InputError(
            "bad_question", f'Give a question of up to {MAX_QUESTION:,} characters, such as "What can be built?"'
        )
    query = AskQuery(
        text=text,
        jurisdiction=arguments.jurisdiction,
        parcel_id=arguments.parcel.strip() if arguments.parcel is not None else None,
        dataset=arguments.dataset,
        assumptions=pairs(arguments.set, "--set"),
        conversation_id=arguments.conversation,
        seconds=_default_seconds() if arguments.timeout is None else arguments.timeout,
    )
    answer = _ask(checked(query))
    if arguments.json:
        print_json(answer)
    else:
        say(*_shown(answer, arguments.sources))


def _default_seconds() -> float:
    """Leave a slow local model all the time that it is allowed."""
    from groundline_copilot.models.settings import ModelError, model_settings

    try:
        settings = model_settings()
    except ModelError:
        settings = None
    return min(3600, _ENGINE_SECONDS + (settings.seconds if settings else 0))


def _ask(query: "AskQuery") -> "Answer":
    """With a model named in this command's environment, the turn is taken here.

    So the settings count whatever stack is running, and the key never crosses the bus.
    """
    from contextlib import ExitStack

    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.stack.client import connect
    from groundline_contracts.copilot import GRACE_SECONDS, Answer
    from groundline_copilot.models.settings import mentions_a_model

    here = mentions_a_model()
    own = () if here else ("copilot",)
    only_market = query.dataset and not (query.parcel_id or query.jurisdiction or query.conversation_id)
    engines = ("analytics", *(() if only_market else _LAND_SERVICES))
    with ExitStack() as stack:
        try:
            client = stack.enter_context(connect_for(query.jurisdiction, *own, *engines))
        except GroundlineError as error:
            if error.code != "service_unavailable":
                raise
            # A stack that was started without some service can still give the rest of the answer.
            client = stack.enter_context(connect(*own))
        if not here:
            return client.ask(query, Answer, query.seconds + GRACE_SECONDS)
        from groundline_copilot.turn import take_turn

        return take_turn(query, client.stores)


def _shown(answer: "Answer", sources: bool) -> list[str]:
    lines = [
        textwrap.fill(line, 100, subsequent_indent="  " if line.startswith("- ") else "")
        for line in answer.answer.splitlines()
    ]
    written = (
        "with a language model; every figure is from the engines"
        if answer.mode == "model"
        else "by rule (deterministic)"
    )
    notes = {
        "Note": " ".join(answer.notices),
        "Read as": "; ".join(answer.reading),
        "Not read": "; ".join(answer.unread),
        "Not known": with_hints("See above", answer.hints) if answer.hints else "",
        "Written": f"{written}. {answer.fallback or ''}",
        "Refused": f"{len(answer.blocked)} from the model (--json lists them)" if answer.blocked else "",
        "Confidence": answer.confidence or "",
        "Report": answer.reports[-1] if answer.reports else "",
        "Go on with": f"--conversation {answer.conversation_id}",
    }
    rows = [(figure.text, figure.evidence_id, figure.confidence.value) for figure in answer.figures if sources]
    lines += ["", *table([(f"{name}:", text) for name, text in notes.items() if text], "")]
    if rows:
        lines += ["", *table(rows)]
    return lines
