"""An import hook that gives an old path the very module, or name, that is at the new one."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

from groundline_contracts.moved.table import MOVED


def _former_submodules() -> dict[str, str]:
    """`from old_package import module` asks the package that stands for the old one, by its present name."""
    paths = ((*old.rsplit(".", 1), new) for old, new in MOVED.items() if ":" not in old)
    return {f"{MOVED[package]}:{module}": new for package, module, new in paths if MOVED.get(package)}


_FORMER_SUBMODULES = _former_submodules()
_LOST_NAMES = {old.partition(":")[0] for old in (*MOVED, *_FORMER_SUBMODULES)}


class MovedFinder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("groundline") or path is None:
            return None
        # Beneath an old path, `path` is the new package's folder, and a file found there would be loaded twice.
        parent = name.rpartition(".")[0]
        present_parent = sys.modules[parent].__name__
        spec = PathFinder.find_spec(name, path) if present_parent == parent else None
        # A checkout keeps a moved package's `__pycache__`, and Python takes a bare folder for a package.
        if spec and spec.origin:
            if name in _LOST_NAMES:
                spec.loader = _WithMovedNames(name, spec.origin)
            return spec
        if MOVED.get(name) == "":
            return ModuleSpec(name, None, is_package=True)
        if name in MOVED:
            return ModuleSpec(name, _Alias(name, MOVED[name]))
        if present_parent != parent:
            present = present_parent + name.removeprefix(parent)
            return ModuleSpec(name, _Alias(name, present))
        return None


class _Alias(SourceFileLoader):
    """Its `path` is the name of the module that it stands for."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(self.path)

    def get_code(self, fullname: str) -> CodeType:
        """What `python -m OLD_PATH` runs."""
        return compile(f"import runpy; runpy.run_module({self.path!r}, run_name='__main__')", self.name, "exec")


class _WithMovedNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_moved_name, module)


def _moved_name(module: ModuleType, name: str) -> object:
    here = module.__name__
    if new := MOVED.get(f"{here}:{name}"):
        new_module, _, new_name = new.partition(":")
        return getattr(import_module(new_module), new_name)
    # `from package import submodule` asks here first, and imports the submodule only when refused.
    is_submodule = PathFinder.find_spec(f"{here}.{name}", vars(module).get("__path__", [])) is not None
    if not is_submodule and (former := _FORMER_SUBMODULES.get(f"{here}:{name}")):
        return import_module(former)
    if here in MOVED and not is_submodule and not name.startswith("__"):
        return getattr(import_module(MOVED[here]), name)
    raise AttributeError(f"module {here!r} has no attribute {name!r}")


def install() -> None:
    sys.meta_path.insert(0, MovedFinder())
