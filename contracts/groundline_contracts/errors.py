"""Typed failures. The same code and message reach a terminal, an event and an HTTP response."""

from collections.abc import Iterable
from difflib import get_close_matches

from groundline_contracts.base import Contract


class Failure(Contract, frozen=True, kw_only=True):
    code: str
    message: str
    bad_input: bool = False

    def exception(self) -> "GroundlineError":
        return (InputError if self.bad_input else GroundlineError)(self.code, self.message)


class GroundlineError(Exception):
    """The work could not be done. The message names the cause and the mend."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    def failure(self) -> Failure:
        return Failure(code=self.code, message=self.message, bad_input=isinstance(self, InputError))


class InputError(GroundlineError):
    """The request is at fault, so trying again cannot help."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, naming the nearest valid name; empty when none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.6)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
