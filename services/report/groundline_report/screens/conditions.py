"""The condition language as SQL over a screen's rows. SQL's NULL is the language's undecided."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from psycopg import sql

from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.screen_columns import COLUMNS
from groundline_jurisdictions.conditions import parse

_TRUTHS = {"TRUE": True, "true": True, "FALSE": False, "false": False}
_SIGNS = {ast.Eq: "=", ast.NotEq: "<>", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_ARITHMETIC = {ast.Add: "{} + {}", ast.Sub: "{} - {}", ast.Mult: "{} * {}", ast.Div: "{} / nullif({}, 0)"}

# How to get a column that a screen lacks, by what it needs.
_MENDS = {
    "plan": " Screen again with a plan.",
    "reform": " Screen again with a reform.",
    "assemblages": " It belongs to lots that are ranked together.",
    None: " It was made before there was one: screen again.",
}


class _Term(NamedTuple):
    code: sql.Composable
    kind: str


def column(name: str, columns: Sequence[str]) -> sql.Identifier:
    if name not in columns:
        needs = COLUMNS[name].needs if name in COLUMNS else None
        mend = _MENDS[needs] if name in COLUMNS else did_you_mean(name, columns)
        raise InputError(
            "unknown_column", f"This screen has no column {name!r}.{mend or ' It has: ' + ', '.join(columns)}"
        )
    return sql.Identifier(name)


def condition(text: str, columns: Sequence[str]) -> sql.Composable:
    """Names become checked identifiers and values become literals, so none of the text itself reaches the database."""
    parse(text)
    return _Translator(text, columns).of(ast.parse(text.strip(), mode="eval").body, "truth")


def sort_key(text: str, columns: Sequence[str]) -> sql.Composable:
    """A column of any kind, or a formula."""
    if not parse(text).names - set(_TRUTHS):
        raise InputError("bad_expression", f"{text!r} names no column, so it cannot rank the lots.")
    return _Translator(text, columns).term(ast.parse(text.strip(), mode="eval").body).code


def _term(template: str, kind: str, *parts: sql.Composable) -> _Term:
    return _Term(sql.SQL(f"({template})").format(*parts), kind)


class _Translator(NamedTuple):
    text: str
    columns: Sequence[str]

    def of(self, node: ast.expr, kind: str) -> sql.Composable:
        term = self.term(node)
        if term.kind != kind:
            wanted = {"truth": "a comparison", "number": "a number", "text": "quoted text, such as 'TRUE',"}[kind]
            raise InputError(
                "bad_expression", f"In {self.text!r}, {wanted} is needed where it has {ast.unparse(node)}."
            )
        return term.code

    def term(self, node: ast.expr) -> _Term:
        match node:
            case ast.Constant(value=bool() as truth):
                return _Term(sql.Literal(truth), "truth")
            case ast.Constant(value=str() as words):
                return _Term(sql.Literal(words.encode(errors="replace").decode().replace("\0", "")), "text")
            case ast.Constant(value=number):
                return _term("{}::float8", "number", sql.Literal(number))
            case ast.Name(id=name) if name in _TRUTHS:
                return _Term(sql.Literal(_TRUTHS[name]), "truth")
            case ast.Name(id=name):
                named, kind = column(name, self.columns), COLUMNS[name].kind
                return _term("{}::float8", "number", named) if kind == "whole" else _Term(named, kind)
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return _term("NOT {}", "truth", self.of(inner, "truth"))
            case ast.UnaryOp(op=sign, operand=inner):
                return _term("- {}" if isinstance(sign, ast.USub) else "{}", "number", self.of(inner, "number"))
            case ast.BinOp(left=left, op=op, right=right):
                return _term(_ARITHMETIC[type(op)], "number", self.of(left, "number"), self.of(right, "number"))
            case ast.BoolOp(op=joint, values=values):
                word = " AND " if isinstance(joint, ast.And) else " OR "
                return _term(word.join(["{}"] * len(values)), "truth", *(self.of(value, "truth") for value in values))
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                parts = self.of(test, "truth"), self.of(body, "number"), self.of(otherwise, "number")
                return _term("CASE {} WHEN true THEN {} WHEN false THEN {} END", "number", *parts)
            case ast.Compare(left=left, ops=ops, comparators=others):
                links = [self.comparison(*link) for link in zip([left, *others], ops, others, strict=False)]
                return _term(" AND ".join(["{}"] * len(links)), "truth", *links)
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=arguments):
                # SQL's least and greatest would skip an unknown.
                numbers = sql.SQL("), (").join(self.of(argument, "number") for argument in arguments)
                query = f"SELECT {name}(n) FROM (VALUES ({{}})) given (n) HAVING count(n) = count(*)"
                return _term(query, "number", numbers)
            case ast.Call(func=ast.Name(id="floor" | "ceil" as name), args=[argument]):
                return _term(f"{name}({{}})", "number", self.of(argument, "number"))
        raise InputError("bad_expression", f"{ast.unparse(node)!r} cannot be asked of a screen.")

    def comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> sql.Composable:
        first = self.term(left)
        if isinstance(right, ast.Tuple | ast.List):
            members = sql.SQL(", ").join(self.of(member, first.kind) for member in right.elts)
            return _term(
                "{} IN ({})" if isinstance(op, ast.In) else "{} NOT IN ({})", "truth", first.code, members
            ).code
        return _term(f"{{}} {_SIGNS[type(op)]} {{}}", "truth", first.code, self.of(right, first.kind)).code
