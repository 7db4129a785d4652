"""What a user can do about a doubt. It travels as data, since a terminal, a page and a PDF each say it their own way."""

from typing import Literal

from groundline_contracts.base import Contract


class Hint(Contract, frozen=True, kw_only=True, omit_defaults=True):
    # Set an assumption, answer a question about a business, or load a kind of dataset.
    action: Literal["set", "answer", "load"]
    # Such as `land.price`, `inside_city_limits` or `sales`.
    name: str
    # The values that would help, where they can be listed.
    options: tuple[str, ...] = ()


def to_set(name: str, *options: str) -> Hint:
    return Hint(action="set", name=name, options=options)


def to_load(kind: str) -> Hint:
    return Hint(action="load", name=kind)
