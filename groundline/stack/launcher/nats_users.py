"""A NATS user for each service, one for outside clients and one for the operator, each with its subjects."""

from collections.abc import Callable
from typing import Any

from groundline.stack.launcher.routes import SERVICES, routes_of
from groundline_contracts import subjects
from groundline_contracts.commands import command_types
from groundline_runtime.bus.streams import COMMANDS, OUTCOMES, STEP_SUBJECTS, STEPS, durable_of, inbox_of, stream_of

OPERATOR, CLIENT = "operator", "client"

_API = "$JS.API"


def nats_users(password_of: Callable[[str], str]) -> list[dict[str, Any]]:
    """The `authorization.users` of a server's configuration."""
    permissions = {CLIENT: _client(), **{service: _service(service) for service in SERVICES}}
    users = [
        {"user": name, "password": password_of(name), "permissions": rights} for name, rights in permissions.items()
    ]
    return [{"user": OPERATOR, "password": password_of(OPERATOR)}, *users]


def _client() -> dict[str, Any]:
    """Send commands, hear outcomes, and keep a consumer of its own on the outcomes so as to catch up."""
    commands = sorted(kind.subject for kind in command_types().values())
    finding = [f"{_API}.INFO", f"{_API}.STREAM.NAMES", f"{_API}.STREAM.INFO.{OUTCOMES}"]
    verbs = ("CREATE", "DURABLE.CREATE", "INFO", "DELETE", "MSG.NEXT")
    consuming = [f"{_API}.CONSUMER.CREATE.{OUTCOMES}", *(f"{_API}.CONSUMER.{verb}.{OUTCOMES}.>" for verb in verbs)]
    acknowledging = [f"$JS.{kind}.{middle}{OUTCOMES}.>" for kind in ("ACK", "FC") for middle in ("", "*.*.")]
    return {
        "publish": [*commands, *finding, *consuming, *acknowledging],
        # A wildcard subscription is let through, and the server leaves the steps out of it.
        "subscribe": {"allow": [subjects.PREFIX + "evt.>", "_INBOX.>"], "deny": STEP_SUBJECTS},
    }


def _service(service: str) -> dict[str, Any]:
    routes = routes_of(service)
    publish = {subjects.PREFIX + "cmd.*", subjects.query(">"), subjects.JOB_ACCEPTED, subjects.JOB_FAILED}
    if routes.consumes:
        # The sweeper sends again what the service consumes.
        publish |= routes.makes | routes.consumes
    if any(stream_of(subject) == COMMANDS for subject in routes.consumes):
        # A repeated command is answered with its outcome, whichever service made that.
        publish |= set(subjects.PUBLIC_EVENTS)
    # Any worker may be the first to find that the server has lost its storage.
    publish |= {
        f"{_API}.STREAM.{verb}.{stream}" for verb in ("INFO", "CREATE") for stream in (COMMANDS, STEPS, OUTCOMES)
    }
    for subject in routes.consumes:
        consumer = f"{stream_of(subject)}.{durable_of(subject)}"
        publish |= {f"{_API}.CONSUMER.{verb}.{consumer}" for verb in ("CREATE", "DURABLE.CREATE", "INFO", "MSG.NEXT")}
        publish |= {
            f"{_API}.CONSUMER.CREATE.{consumer}.{subject}",
            f"$JS.ACK.{consumer}.>",
            f"$JS.ACK.*.*.{consumer}.>",
        }
    return {
        "publish": sorted(publish),
        "subscribe": [f"{inbox_of(service)}.>", *subjects.PUBLIC_EVENTS, *sorted(routes.answers)],
        "allow_responses": {"max": 1, "expires": "15m"},
    }
