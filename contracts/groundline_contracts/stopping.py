"""How long work learns that it should stop.

An engine calls `checkpoint()` in its loops, and knows no clock or ledger. Whoever runs the engine says what is checked.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


def checkpoint() -> None:
    """Raises a `GroundlineError` where the work has been cancelled, or is past its deadline."""
    _check.get()()


@contextmanager
def checked_by(check: Callable[[], None]) -> Iterator[None]:
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)
