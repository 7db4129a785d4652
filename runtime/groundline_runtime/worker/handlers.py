"""How a service ties its engines to subjects. Handlers are plain blocking functions, and run in a thread."""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar, cast

from groundline_contracts.jobs import Command, Event, Job, Query, Step
from groundline_runtime.stores import Stores

Input = TypeVar("Input", bound=Command | Step)
Question = TypeVar("Question", bound=Query)
Results = Step | Event | Sequence[Step | Event]


@dataclass(frozen=True)
class Stage:
    kind: type[Command | Step]
    handle: Callable[[Any, Job, Stores], Results]
    concurrency: int
    deadline: bool = False


@dataclass(frozen=True)
class Answer:
    kind: type[Query]
    handle: Callable[[Any, Stores], object]


@dataclass(frozen=True)
class WarmUp:
    run: Callable[[], None]
    # For work that few requests need.
    optional: bool = False


Handler = Stage | Answer | WarmUp


def stage(
    kind: type[Input], concurrency: int = 1, deadline: bool = False
) -> Callable[[Callable[[Input, Job, Stores], Results]], Stage]:
    """Handle a command or step, and return the next steps or the job's outcome.

    It may run more than once for a message, so what it writes must bear repeating. A `GroundlineError` fails the job
    at once; any other exception is retried. An engine's checkpoint stops it once the job is cancelled or, with
    `deadline`, once it has used the setting's processor time.
    """
    return lambda handle: Stage(cast(type[Command | Step], kind), handle, concurrency, deadline)


def answer(kind: type[Question]) -> Callable[[Callable[[Question, Stores], object]], Answer]:
    """Answer a query with anything that msgspec can encode."""
    return lambda handle: Answer(kind, handle)


def warm_up(run: Callable[[], None]) -> WarmUp:
    """Run before the worker reports ready, as to compile its kernels."""
    return WarmUp(run)


def optional_warm_up(run: Callable[[], None]) -> WarmUp:
    """A worker that starts for one command skips it, and does the work only if that command needs it."""
    return WarmUp(run, optional=True)


def discover(package: str) -> list[Handler]:
    """Every handler defined in the modules of a package."""
    found: list[Handler] = []
    for info in pkgutil.iter_modules(import_module(package).__path__):
        module = import_module(f"{package}.{info.name}")
        found += [item for item in vars(module).values() if isinstance(item, Handler) and item not in found]
    return found
