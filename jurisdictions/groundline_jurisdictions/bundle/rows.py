"""Check a bundle's rows, and turn them into the rule model's cases and permissions."""

import ast
import dataclasses
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from groundline_contracts.errors import InputError
from groundline_contracts.evidence import weakest
from groundline_jurisdictions.bundle.citations import Citations
from groundline_jurisdictions.bundle.schema import Cited, Names, Omission, Requirement, StandardRow, UseRow, many
from groundline_jurisdictions.bundle.yaml_reader import Reader, one_of
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.model import Bound, Case, Citation, Permission, Precondition, Standard
from groundline_jurisdictions.vocabulary import (
    BUILT_IN_FACTS,
    CONVERSIONS,
    LOT_TYPES,
    LOT_VARIABLES,
    STANDARDS,
    VARIABLES,
    nearest_standard,
)

_SPELLINGS = {"feet": "ft", "sqft": "sq ft", "square feet": "sq ft", "stories": "storeys", "%": "percent"}


class Branch(NamedTuple):
    name: str
    bound: Bound
    case: Case


def joined(first: Citation, second: Citation) -> Citation:
    """A rule that one section takes from another."""
    confidence = weakest([first.confidence, second.confidence])
    return replace(second, text="; ".join(dict.fromkeys((first.text, second.text))), confidence=confidence)


def standards_of(branches: Iterable[Branch]) -> tuple[Standard, ...]:
    """A standard's own cases come first, then its amendments, each in the order written."""
    grouped: dict[tuple[str, Bound], list[Case]] = {}
    for name, bound, case in sorted(branches, key=lambda branch: branch.case.effect is not None):
        grouped.setdefault((name, bound), []).append(case)
    return tuple(
        Standard(name=name, bound=bound, unit=STANDARDS[name].unit, cases=tuple(cases), citation=citation)
        for (name, bound), cases in grouped.items()
        if (citation := cases[0].citation)
    )


@dataclass(frozen=True)
class Rows:
    reader: Reader
    citations: Citations
    uses: Collection[str]
    # The bundle's own facts, and columns of its parcels.
    facts: frozenset[str]
    # The words that each text fact may be.
    options: Mapping[str, Collection[str]] = dataclasses.field(default_factory=dict)

    def cite(self, row: Cited, formulas: Iterable[str | None] = ()) -> Citation:
        return self.citations.cite(row.cite, self.reader.at(row, "cite"), list(filter(None, formulas)), row)

    def known(self, item: object, field: str, names: Names, known: Collection[str], kind: str) -> list[str]:
        """Those of the names that exist. Each other is a mistake."""
        for name in many(names):
            if name not in known:
                self.reader.mistake(item, field, f"there is no {kind} {name!r}.{one_of(name, known)}")
        return [name for name in many(names) if name in known]

    def omission(self, row: Omission) -> str:
        return f"{row.text.removesuffix('.')} ({self.cite(row).text})."

    def permissions(self, rows: Iterable[UseRow]) -> dict[str, Permission]:
        found: dict[str, Permission] = {}
        for row in rows:
            requires = tuple(self.precondition(requirement, row) for requirement in row.requires)
            for use in self.known(row, "use", row.use, self.uses, "use"):
                if use in found:
                    self.reader.mistake(row, "use", f"{use} is listed twice.")
                found[use] = Permission(
                    use=use, status=row.status, citation=self.cite(row), note=row.note, requires=requires
                )
        return found

    def precondition(self, requirement: Requirement, row: UseRow | None) -> Precondition:
        test = self.formula(requirement, "test", requirement.test, LOT_VARIABLES | BUILT_IN_FACTS)
        cite = requirement.cite or (row.cite if row else ())
        if not cite:
            self.reader.mistake(requirement, None, "a general requirement needs `cite`.")
        citation = self.citations.cite(cite, self.reader.at(requirement, "test"), [test] if test else [], row)
        return Precondition(text=requirement.text, test=test, citation=citation)

    def branches(
        self, row: StandardRow, own: Iterable[Branch], others: Mapping[str, list[Branch]], amends: bool = False
    ) -> Iterator[Branch]:
        """`same_as` names one of the `others` (districts written earlier), or one of the district's `own` standards."""
        variables = VARIABLES | ({"base"} if row.effect or amends else set())
        uses = self.known(row, "uses", row.uses, self.uses, "use")
        when = self.formula(row, "when", row.when, variables)
        conditions = (*([f"use in {uses!r}"] if uses else []), *([when] if when else []))
        bounds: dict[Bound, float | str | None] = {"min": row.min, "max": row.max}
        values = {b: text for b, value in bounds.items() if (text := self.formula(row, b, value, variables))}
        citation = self.cite(row, [*values.values(), when])
        by = citation.text if row.effect else None
        for name in self._standard_names(row, others):
            for bound, value in values.items():
                scaled = (self._in_usual_unit(row, name, value),)
                case = Case(when=conditions, values=scaled, note=row.note, citation=citation, effect=row.effect, by=by)
                yield Branch(name, bound, case)
            for _, bound, case in self._copied(row, name, own, others):
                note, cited = row.note or case.note, joined(citation, case.citation or citation)
                copy = replace(case, when=conditions + case.when, note=note, citation=cited, effect=row.effect, by=by)
                yield Branch(name, bound, copy)

    def formula(self, item: object, field: str, value: float | str | None, variables: Collection[str]) -> str | None:
        if not isinstance(value, str):
            return None if value is None else f"{value:.12g}"
        try:
            names = parse(text := " ".join(value.split())).names
        except InputError as error:
            hint = (
                " Give the number alone, and its unit under `unit`."
                if field in ("min", "max") and value[:1].isdigit()
                else ""
            )
            self.reader.mistake(item, field, error.message + hint)
            return None
        self.known(item, field, tuple(sorted(names)), sorted({*variables, *self.facts}), "variable or fact")
        words: dict[str, Collection[str]] = {"lot_type": LOT_TYPES, "use": self.uses, **self.options}
        for node in ast.walk(ast.parse(text, mode="eval")):
            if isinstance(node, ast.Compare) and isinstance(node.left, ast.Name) and node.left.id in words:
                quoted = tuple(str(inner.value) for inner in ast.walk(node) if isinstance(inner, ast.Constant))
                self.known(item, field, quoted, words[node.left.id], node.left.id.replace("_", " "))
        return text

    def _standard_names(self, row: StandardRow, others: Mapping[str, list[Branch]]) -> Iterator[str]:
        """`all` stands for every standard of the district that `same_as` names."""
        if row.standard == "all" and row.same_as:
            for other in self.known(row, "same_as", row.same_as, others, "earlier district"):
                yield from dict.fromkeys(branch.name for branch in others[other] if branch.case.effect is None)
            return
        for written in many(row.standard):
            name, exact = nearest_standard(written)
            if exact:
                yield name
            else:
                mend = f" Did you mean {name!r}?" if name else one_of(written, STANDARDS)
                self.reader.mistake(row, "standard", f"there is no standard {written!r}.{mend}")

    def _in_usual_unit(self, row: StandardRow, name: str, value: str) -> str:
        usual, unit = STANDARDS[name].unit, _SPELLINGS.get(row.unit or "", row.unit)
        scales = {usual: 1.0} | {other: scale for (other, to), scale in CONVERSIONS.items() if to == usual}
        if unit not in scales:
            given = f"cannot be in {row.unit!r}" if row.unit else "needs a `unit`"
            self.reader.mistake(row, "unit", f"{name} {given}: write {' or '.join(map(repr, scales))}.")
        elif value.startswith("-"):
            self.reader.mistake(row, None, f"{name} cannot be negative.")
        return value if unit == usual or unit not in scales else f"({value}) * {scales[unit]:g}"

    def _copied(
        self, row: StandardRow, name: str, own: Iterable[Branch], others: Mapping[str, list[Branch]]
    ) -> list[Branch]:
        if row.same_as is None:
            return []
        other, is_standard = nearest_standard(row.same_as)
        if not is_standard and not self.known(
            row, "same_as", row.same_as, [*others, *STANDARDS], "earlier district or standard"
        ):
            return []
        source, wanted = (own, other) if is_standard else (others[row.same_as], name)
        copied = [branch for branch in source if branch.name == wanted and branch.case.effect is None]
        if not copied:
            self.reader.mistake(row, "same_as", f"there is no {wanted} to copy from {row.same_as}.")
        return copied
