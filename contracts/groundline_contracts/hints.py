"""What would settle an open point. It travels as data, since a terminal, a page and a PDF each say it their own way."""

from collections.abc import Iterable
from typing import Literal, Self

from groundline_contracts.base import Contract


class Hint(Contract, frozen=True, kw_only=True, omit_defaults=True):
    # Set an assumption, answer a question about a business, load a kind of dataset, give a load an option,
    # or read the check that a kind of dataset has failed.
    action: Literal["set", "answer", "load", "give", "check"]
    # Such as `land.price`, `inside_city_limits`, `sales` or `map.status`.
    name: str
    # The values that would help, where they can be listed.
    options: tuple[str, ...] = ()


def to_set(name: str, *options: str) -> Hint:
    return Hint(action="set", name=name, options=options)


def to_answer(question: str, *options: str) -> Hint:
    return Hint(action="answer", name=question, options=options)


def to_load(kind: str) -> Hint:
    return Hint(action="load", name=kind)


def to_check(kind: str) -> Hint:
    return Hint(action="check", name=kind)


def to_give(option: str, *values: str) -> Hint:
    return Hint(action="give", name=option, options=values)


class Hinted(str):
    """A warning with its hints, so that it can stand in a list of plain ones. `hints_of` takes them out to be sent."""

    hints: tuple[Hint, ...]

    def __new__(cls, text: str, *hints: Hint) -> Self:
        warning = super().__new__(cls, text)
        warning.hints = hints
        return warning


def hints_of(warnings: Iterable[str]) -> dict[str, tuple[Hint, ...]]:
    """By warning, for those that have any."""
    return {str(warning): warning.hints for warning in warnings if isinstance(warning, Hinted) and warning.hints}
