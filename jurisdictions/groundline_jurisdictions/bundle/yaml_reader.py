"""Read YAML into Structs, remembering each one's file and line so that a mistake can be pointed at.

A value is read as the type that its field wants, so the district `NO` and the section `4.10` stay as they are written.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

import yaml
from msgspec import inspect
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from groundline_contracts.errors import InputError, did_you_mean

T = TypeVar("T")

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d{0,14})(\.\d+)?|\.\d+")
# Aliases can make a small file expand without limit.
_MOST_VALUES = 200_000
_MOST_MISTAKES = 20
_COLLECTIONS: dict[type[Node], str] = {SequenceNode: "a list", MappingNode: "`name: value` pairs"}
_BAD = object()
_EMPTY: Any = yaml.compose("{}", yaml.SafeLoader)
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def one_of(name: str, known: Iterable[str]) -> str:
    """The nearest valid name; failing one, the valid names."""
    names = list(known)
    return did_you_mean(name, names) or (f" Use one of: {', '.join(names[:40])}." if names else "")


class Reader:
    def __init__(self) -> None:
        self.mistakes: list[str] = []
        # By `id`. The object is kept too, so that its id is not used again.
        self._places: dict[int, tuple[object, str, dict[object, int]]] = {}
        self._file, self._values = "", 0

    def read(self, file: str, text: str, kind: type[T]) -> T | None:
        """None where the file has a mistake. An empty file is an empty mapping."""
        self._file = file
        try:
            node = yaml.compose(text.replace("\N{NO-BREAK SPACE}", " "), yaml.SafeLoader)
            value = self._convert(node or _EMPTY, _type_info(kind), "the file")
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            tabbed = "\\t" in str(error.problem)
            mend = " Indent with spaces, not tabs." if tabbed else " Put text that holds `: ` in quotes."
            self.mistakes.append(f"{file}:{mark.line + 1 if mark else 1}: this is not YAML: {error.problem}.{mend}")
            return None
        except (yaml.YAMLError, RecursionError) as error:
            why = "it nests too deeply" if isinstance(error, RecursionError) else str(error).splitlines()[0]
            self.mistakes.append(f"{file}:1: this is not YAML: {why}.")
            return None
        result: T | None = None if value is _BAD else value
        return result

    def at(self, item: object, key: object = None) -> str:
        """The "file:line" of a Struct or mapping that was read, or of one of its fields or keys."""
        _, file, lines = self._places[id(item)]
        return f"{file}:{lines.get(key, lines[None])}"

    def mistake(self, item: object, key: object, message: str) -> None:
        self.mistakes.append(f"{self.at(item, key)}: {message}")

    def raise_mistakes(self) -> None:
        if found := list(dict.fromkeys(self.mistakes)):
            shown = found[:_MOST_MISTAKES]
            if len(found) > len(shown):
                shown.append(f"There are {len(found) - len(shown)} more.")
            raise InputError("bad_bundle", "\n".join(shown))

    def _bad(self, node: Node, message: str) -> object:
        self.mistakes.append(f"{self._file}:{node.start_mark.line + 1}: {message}")
        return _BAD

    def _convert(self, node: Node, kind: inspect.Type, name: str) -> Any:
        self._values += 1
        if self._values > _MOST_VALUES:
            raise InputError("bad_bundle", f"{self._file} holds more than {_MOST_VALUES:,} values.")
        options = [_bare(each) for each in (kind.types if isinstance(kind, inspect.UnionType) else (kind,))]
        empty = node.tag.endswith(":null")
        if empty and any(isinstance(option, inspect.NoneType) for option in options):
            return None
        if isinstance(node, ScalarNode) and not empty and (value := _scalar(node, options)) is not _BAD:
            return value
        for option in options:
            if isinstance(option, inspect.VarTupleType) and (empty or isinstance(node, SequenceNode)):
                items = [self._convert(item, option.item_type, name) for item in ([] if empty else node.value)]
                return _BAD if any(item is _BAD for item in items) else tuple(items)
            if isinstance(option, inspect.StructType | inspect.DictType) and isinstance(node, MappingNode):
                return self._mapping(node, option, name)
            if isinstance(option, inspect.DictType) and empty:
                return {}
        for option in options:
            # One value where a list is wanted is a list of one.
            if isinstance(option, inspect.VarTupleType):
                item = self._convert(node, option.item_type, name)
                return _BAD if item is _BAD else (item,)
        if empty:
            given = "empty"
        else:
            given = repr(node.value) if isinstance(node, ScalarNode) else _COLLECTIONS[type(node)]
        if names := [choice for option in options for choice in _choices(option)]:
            unquoted = given.strip("'")
            return self._bad(node, f"{name} cannot be {given}.{one_of(unquoted, names)}")
        wanted = " or ".join(dict.fromkeys(filter(None, map(_wanted, options))))
        return self._bad(node, f"{name} cannot be {given}: give {wanted}.")

    def _mapping(self, node: MappingNode, kind: inspect.StructType | inspect.DictType, name: str) -> Any:
        fields = {field.encode_name: field for field in kind.fields} if isinstance(kind, inspect.StructType) else {}
        before, values = len(self.mistakes), {}
        lines: dict[object, int] = {None: node.start_mark.line + 1}
        misspelt = False
        for key_node, value_node in node.value:
            if isinstance(kind, inspect.DictType):
                key = self._convert(key_node, kind.key_type, f"a name in {name}")
                value_type = kind.value_type
            elif field := fields.get(str(key_node.value)):
                key, value_type = field.name, field.type
            else:
                stray = str(key_node.value)
                split = value_node.tag.endswith(":null") and node.flow_style
                mend = " Within { }, put a value that holds a comma in quotes." if split else one_of(stray, fields)
                misspelt = bool(self._bad(key_node, f"there is no field {stray!r} in {name}.{mend}"))
                continue
            if key in lines:
                self._bad(key_node, f"{key_node.value!r} is given twice, here and on line {lines[key]}.")
            lines[key] = key_node.start_mark.line + 1
            values[key] = self._convert(value_node, value_type, f"`{key_node.value}`")
        for field in fields.values():
            if field.required and field.name not in values and not misspelt:
                self._bad(node, f"{name} needs `{field.encode_name}`.")
        if len(self.mistakes) > before:
            return _BAD
        try:
            made = kind.cls(**values) if isinstance(kind, inspect.StructType) else values
        except ValueError as error:
            return self._bad(node, f"{error}.")
        self._places[id(made)] = (made, self._file, lines)
        return made


def _bare(kind: inspect.Type) -> inspect.Type:
    return kind.type if isinstance(kind, inspect.Metadata) else kind


def _choices(kind: inspect.Type) -> list[str]:
    if isinstance(kind, inspect.EnumType):
        return [str(member.value) for member in kind.cls]
    return [str(value) for value in kind.values] if isinstance(kind, inspect.LiteralType) else []


def _scalar(node: ScalarNode, options: list[inspect.Type]) -> Any:
    text = str(node.value).strip()
    quoted_text = node.style is not None and any(isinstance(option, inspect.StrType) for option in options)
    number = float(text.replace(",", "")) if _NUMBER.fullmatch(text) and not quoted_text else None
    for option in options:
        if isinstance(option, inspect.BoolType) and text.lower() in _TRUTHS and not quoted_text:
            return _TRUTHS[text.lower()]
        if isinstance(option, inspect.IntType | inspect.FloatType) and number is not None:
            whole = isinstance(option, inspect.IntType)
            within = (option.ge is None or number >= option.ge) and (option.le is None or number <= option.le)
            if within and not (whole and "." in text):
                return int(number) if whole else number
        if text in _choices(option):
            return option.cls(text) if isinstance(option, inspect.EnumType) else text
    for option in options:
        if isinstance(option, inspect.StrType) and re.search(option.pattern or "", text):
            return text
    return _BAD


def _wanted(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        ends = "".join(f" {word} {end:,g}" for word, end in (("from", kind.ge), ("to", kind.le)) if end is not None)
        return f"a whole number{ends}" if isinstance(kind, inspect.IntType) else f"a number{ends}"
    if isinstance(kind, inspect.StrType):
        return f"text of the form {kind.pattern}" if kind.pattern else "text"
    if isinstance(kind, inspect.StructType | inspect.DictType):
        return "`name: value` pairs"
    return "yes or no" if isinstance(kind, inspect.BoolType) else ""
