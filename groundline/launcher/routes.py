"""Which subjects each service uses, read from its source: importing all seven would add seconds to every start."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from groundline_contracts.commands import command_types
from groundline_contracts.jobs import Command, Event, Query, Step

SERVICES = ("ingest", "geometry", "finance", "analytics", "copilot", "report", "gateway")


@dataclass(frozen=True)
class Routes:
    # The commands and steps of its `@stage` handlers.
    consumes: frozenset[str]
    # The queries of its `@answer` handlers.
    answers: frozenset[str]
    # The steps and events that its code names, which are all that it can make.
    makes: frozenset[str]


@cache
def message_types() -> list[Any]:
    """Every contract that has a subject."""
    command_types()  # imports every module of contracts
    found: list[Any] = [Command, Step, Event, Query]
    for kind in found:
        found += kind.__subclasses__()
    return [kind for kind in found if hasattr(kind, "subject") and kind.__module__.startswith("groundline_contracts.")]


@cache
def routes_of(service: str) -> Routes:
    spec = find_spec(f"groundline_{service}")
    assert spec and spec.origin
    source = "\n".join(path.read_text("utf-8") for path in Path(spec.origin).parent.rglob("*.py"))

    def subjects(pattern: str, *bases: type) -> frozenset[str]:
        names = set(re.findall(pattern, source))
        return frozenset(kind.subject for kind in message_types() if kind.__name__ in names and issubclass(kind, bases))

    return Routes(
        consumes=subjects(r"@stage\(\s*([A-Z]\w*)", Command, Step),
        answers=subjects(r"@answer\(\s*([A-Z]\w*)", Query),
        makes=subjects(r"\b[A-Z]\w*", Step, Event),
    )
