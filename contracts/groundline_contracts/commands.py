"""Find the contract of a command by the last word of its subject, such as "study"."""

import pkgutil
from functools import cache
from importlib import import_module

import groundline_contracts
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import Command


@cache
def command_types() -> dict[str, type[Command]]:
    for module in pkgutil.iter_modules(groundline_contracts.__path__):
        import_module(f"groundline_contracts.{module.name}")
    ours = [kind for kind in Command.__subclasses__() if kind.__module__.startswith("groundline_contracts.")]
    return {kind.subject.rpartition(".")[2]: kind for kind in ours}


def command_type(name: str) -> type[Command]:
    if name not in command_types():
        raise InputError("unknown_command", f"This version of Groundline has no {name!r} command: upgrade it.")
    return command_types()[name]
