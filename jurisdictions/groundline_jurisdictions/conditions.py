"""The one condition language: a whitelisted subset of Python's expression syntax, interpreted and never executed.

It has numbers, quoted text, names, `+ - * /`, comparisons, `in (...)`, `and`, `or`, `not`, `a if c else b`, and the
functions `min`, `max`, `floor`, `ceil` and `round` (halves go up). A name with no value is unknown, and what depends
on it is undecided.
"""

import ast
import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_jurisdictions import intervals
from groundline_jurisdictions.intervals import Interval, Operand, number, truth

MAX_LENGTH = 2000
MAX_DEPTH = 40

# Feeds written with R spell truths in capitals.
_TRUTHS = {"TRUE": intervals.TRUE, "FALSE": intervals.FALSE, "true": intervals.TRUE, "false": intervals.FALSE}
_ARITHMETIC = {
    ast.Add: intervals.add,
    ast.Sub: intervals.subtract,
    ast.Mult: intervals.multiply,
    ast.Div: intervals.divide,
}
_FUNCTIONS: dict[str, tuple[Callable[..., Interval], range]] = {
    "min": (intervals.least, range(2, MAX_LENGTH)),
    "max": (intervals.most, range(2, MAX_LENGTH)),
    "floor": (intervals.floor, range(1, 2)),
    "ceil": (intervals.ceil, range(1, 2)),
    "round": (lambda a: intervals.floor(intervals.add(a, intervals.exactly(0.5))), range(1, 2)),
}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Operand, Operand], Interval]] = {
    ast.Eq: intervals.equal,
    ast.NotEq: lambda a, b: intervals.deny(intervals.equal(a, b)),
    ast.LtE: lambda a, b: intervals.at_most(number(a), number(b)),
    ast.GtE: lambda a, b: intervals.at_most(number(b), number(a)),
    ast.Lt: lambda a, b: intervals.deny(intervals.at_most(number(b), number(a))),
    ast.Gt: lambda a, b: intervals.deny(intervals.at_most(number(a), number(b))),
}


class Variables(Protocol):
    def get(self, name: str, /) -> Operand | None: ...


@dataclass(frozen=True)
class Supposing:
    """Some variables, with a few of them given other values."""

    variables: Variables
    supposed: Mapping[str, Operand]

    def get(self, name: str, /) -> Operand | None:
        return self.supposed.get(name) or self.variables.get(name)


_Node = Callable[[Variables], Operand]


class NotAnExpression(InputError):
    """The text does not parse at all. In an OZFS condition that means prose."""


@dataclass(frozen=True)
class Expression:
    text: str
    names: frozenset[str]
    _root: _Node

    def evaluate(self, variables: Variables) -> Operand:
        if not self.names:
            return self._constant
        with np.errstate(all="ignore"):
            return self._root(variables)

    @cached_property
    def _constant(self) -> Operand:
        with np.errstate(all="ignore"):
            return self._root({})

    def holds(self, variables: Variables) -> Interval:
        return truth(self.evaluate(variables))

    def decide(self, facts: Mapping[str, Scalar | None]) -> bool | None:
        """True, false, or None where the facts do not decide it."""
        low, high = self.holds({name: intervals.operand(facts.get(name)) for name in self.names})
        return bool(low) if low == high else None


@lru_cache(maxsize=8192)
def parse(text: str) -> Expression:
    """Check and compile an expression. Raises `InputError`, naming it, for anything outside the language."""
    if len(text) > MAX_LENGTH:
        raise InputError("bad_expression", f"The expression {text[:40]!r}... is over {MAX_LENGTH} characters long.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip(), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise NotAnExpression("bad_expression", f"{text!r} is not an expression: {cause}.") from None
    compiler = _Compiler(text)
    root = compiler.compile(tree.body, 0)
    return Expression(text, frozenset(compiler.names), root)


class _Compiler:
    def __init__(self, text: str) -> None:
        self.text = text
        self.names: set[str] = set()

    def refusal(self, why: str) -> InputError:
        mend = (
            "Use only numbers, quoted text, names, + - * /, comparisons, and, or, not, min, max, floor, ceil and round."
        )
        return InputError("bad_expression", f"The expression {self.text!r} is refused: {why}. {mend}")

    def compile(self, node: ast.expr, depth: int) -> _Node:
        if depth > MAX_DEPTH:
            raise self.refusal(f"it nests more than {MAX_DEPTH} deep")

        def child(inner: ast.expr) -> _Node:
            return self.compile(inner, depth + 1)

        match node:
            case ast.Constant(value=bool() | int() | float() | str() as literal):
                if not isinstance(literal, str) and not (abs(literal) < 1e300 and math.isfinite(literal)):
                    raise self.refusal("a number in it is too large")
                constant = intervals.operand(literal)
                return lambda _: constant
            case ast.Name(id=name) if name in _TRUTHS:
                return lambda _: _TRUTHS[name]
            case ast.Name(id=name):
                self.names.add(name)
                return lambda v: v.get(name) or intervals.UNKNOWN
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                denied = child(inner)
                return lambda v: intervals.deny(truth(denied(v)))
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                negated = child(inner)
                return lambda v: intervals.negate(number(negated(v)))
            case ast.UnaryOp(op=ast.UAdd(), operand=inner):
                return child(inner)
            case ast.BinOp(op=op) if type(op) in _ARITHMETIC:
                apply, left, right = _ARITHMETIC[type(op)], child(node.left), child(node.right)
                return lambda v: intervals.defined(apply(number(left(v)), number(right(v))))
            case ast.BoolOp(op=joint, values=values):
                join = intervals.least if isinstance(joint, ast.And) else intervals.most
                parts = [child(value) for value in values]
                return lambda v: join(*(truth(part(v)) for part in parts))
            case ast.IfExp():
                test, then, otherwise = child(node.test), child(node.body), child(node.orelse)
                return lambda v: intervals.choose(truth(test(v)), number(then(v)), number(otherwise(v)))
            case ast.Compare():
                return self.chain(node, child)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in _FUNCTIONS:
                function, arity = _FUNCTIONS[name]
                if len(args) not in arity:
                    raise self.refusal(f"{name} cannot take {len(args)} arguments")
                arguments = [child(argument) for argument in args]
                return lambda v: function(*(number(argument(v)) for argument in arguments))
        raise self.refusal(f"{ast.get_source_segment(self.text.strip(), node)!r} is not part of the language")

    def chain(self, node: ast.Compare, child: Callable[[ast.expr], _Node]) -> _Node:
        """Each operand is compiled and worked out once. Twice would double the work at every level of nesting."""
        first, links = child(node.left), []
        for op, other in zip(node.ops, node.comparators, strict=True):
            is_last = other is node.comparators[-1]
            if type(op) in _COMPARISONS:
                links.append((type(op), [child(other)]))
            elif (
                isinstance(op, ast.In | ast.NotIn)
                and isinstance(other, ast.Tuple | ast.List)
                and other.elts
                and is_last
            ):
                links.append((type(op), [child(member) for member in other.elts]))
            else:
                why = "`in` needs a list, and `is` is not allowed"
                raise NotAnExpression("bad_expression", self.refusal(why).message)

        def holds(v: Variables) -> Interval:
            left, truths = first(v), []
            for op, members in links:
                rights = [member(v) for member in members]
                found = intervals.most(*(_COMPARISONS.get(op, intervals.equal)(left, right) for right in rights))
                truths.append(intervals.deny(found) if op is ast.NotIn else found)
                left = rights[0]
            return intervals.least(*truths)

        return holds
