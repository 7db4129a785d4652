"""Every Python name of a release still imports, and still takes the arguments that it took."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from groundline_contracts.moved.table import MOVED

RELEASED = (Path(__file__).parent / "v1/names.txt").read_text().splitlines()


def imported(module, name):
    """What `from module import name` gives, be that an attribute or a submodule."""
    return getattr(__import__(module, fromlist=[name]), name)


@pytest.mark.parametrize("line", RELEASED)
def test_a_released_name_imports_and_keeps_its_parameters(line):
    module, name, parameters = re.fullmatch(r"([\w.]+):(\w+)(?:\((.*)\))?", line).groups()
    found = imported(module, name)
    if parameters is None:
        return
    released = re.findall(r"\w+", parameters)
    present = inspect.signature(found).parameters.values()
    assert [parameter.name for parameter in present][: len(released)] == released
    added = list(present)[len(released) :]
    collecting = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    assert [new.name for new in added if new.default is new.empty and new.kind not in collecting] == []


@pytest.mark.parametrize(("old", "new"), [(old, new) for old, new in MOVED.items() if new])
def test_an_old_path_gives_the_very_thing_that_is_at_the_new_one(old, new):
    if ":" in old:
        assert imported(*old.split(":")) is imported(*new.split(":"))
        return
    before, after = imported(*old.rsplit(".", 1)), import_module(new)
    defined = [name for name, value in vars(after).items() if getattr(value, "__module__", None) == new]
    assert before is after or all(getattr(before, name) is getattr(after, name) for name in defined)


def test_a_module_of_a_moved_package_is_not_loaded_twice():
    assert import_module("groundline.launcher.home") is import_module("groundline.stack.launcher.home")


def test_a_name_that_never_was_is_still_an_import_error():
    with pytest.raises(ImportError):
        from groundline_finance.irr import nothing  # noqa: F401
    with pytest.raises(ImportError):
        import groundline.launcher.nothing  # noqa: F401
