"""A bundle's rows as statements that a planner can read, each with its citations and the numbers that it rests on."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from groundline_jurisdictions.bundle.citations import numbers_of
from groundline_jurisdictions.bundle.rule_set import Written
from groundline_jurisdictions.bundle.schema import (
    Cited,
    GeneralRow,
    Names,
    Omission,
    Requirement,
    StandardRow,
    UseRow,
    many,
)
from groundline_jurisdictions.bundle.yaml_reader import Reader
from groundline_jurisdictions.vocabulary import STANDARDS, nearest_standard

_EFFECTS = {"tighten": "Where it is stricter", "relax": "Where it is laxer", "replace": "Instead"}


class Statement(NamedTuple):
    kind: Literal["use", "standard", "omission"]
    text: str
    # Whom it is for, when it holds, and its note.
    details: tuple[str, ...]
    cites: tuple[str, ...]
    numbers: frozenset[float]
    # Its file and line.
    where: str


class Chapter(NamedTuple):
    """The statements of one district or overlay, or the general ones."""

    kind: Literal["district", "general", "overlay"]
    title: str
    # The section that establishes it.
    home: str
    statements: tuple[Statement, ...]


def chapters_of(folder: Written, reader: Reader, use_names: Mapping[str, str]) -> Iterator[Chapter]:
    wording = _Wording(reader, use_names)
    for code, district in folder.districts.items():
        statements = wording.rows(district.uses, district.standards, district.not_encoded)
        if district.uses_from:
            statements.insert(0, wording.plain("use", f"The uses of {district.uses_from}", district))
        yield Chapter("district", f"{code}: {district.name}", many(district.cite)[0], tuple(statements))

    general, statements = folder.general, []
    if general.unlisted_uses:
        status = general.unlisted_uses.status.replace("_", " ")
        statements.append(
            wording.plain("use", f"A use that a district does not list is {status}", general.unlisted_uses)
        )
    statements += [wording.requirement(row) for row in general.requires]
    statements += wording.rows((), general.standards, ())
    statements += [wording.plain("use", row.text, row) for row in general.nonconforming]
    statements += wording.rows((), (), general.not_encoded)
    if statements:
        yield Chapter("general", "Rules that reach across districts", "", tuple(statements))

    for code, overlay in folder.overlays.items():
        effect = wording.plain("use", overlay.note or f"Its effect is: {overlay.effect}", overlay)
        statements = [effect, *wording.rows(overlay.uses, overlay.standards, overlay.not_encoded)]
        yield Chapter("overlay", f"Overlay {code}: {overlay.name}", many(overlay.cite)[0], tuple(statements))


class _Wording(NamedTuple):
    reader: Reader
    use_names: Mapping[str, str]

    def rows(
        self, uses: Iterable[UseRow], standards: Iterable[StandardRow], omissions: Iterable[Omission]
    ) -> list[Statement]:
        left_out = (self.plain("omission", f"Not encoded: {row.text}", row) for row in omissions)
        return [*map(self.use, uses), *map(self.standard, standards), *left_out]

    def plain(self, kind: Literal["use", "omission"], text: str, row: Cited) -> Statement:
        return Statement(kind, text, (), many(row.cite), frozenset(), self.reader.at(row))

    def requirement(self, row: Requirement) -> Statement:
        text = f"Every use needs {row.text}"
        details = (f"Test: {row.test}",) if row.test else ()
        return Statement("use", text, details, many(row.cite), _numbers(row.test), self.reader.at(row))

    def use(self, row: UseRow) -> Statement:
        text = f"{row.status.value.replace('_', ' ').capitalize()}: {self._names(row.use)}"
        needs = [f"It needs {each.text}" + (f" ({each.test})" if each.test else "") for each in row.requires]
        cites = dict.fromkeys([*many(row.cite), *(cite for each in row.requires for cite in many(each.cite))])
        numbers = _numbers(*(each.test for each in row.requires))
        return Statement("use", text, (*needs, *many(row.note)), tuple(cites), numbers, self.reader.at(row))

    def standard(self, row: StandardRow) -> Statement:
        labels = " and ".join(_label(name) for name in many(row.standard)).capitalize()
        unit = "" if row.unit in (None, "ratio") else f" {row.unit}"
        bounds = {"at least": row.min, "at most": row.max}
        limits = [f"{words} {_written(value)}{unit}" for words, value in bounds.items() if value is not None]
        details = []
        if row.effect:
            details.append(f"{_EFFECTS[row.effect]}, this changes the rule before it")
        if isinstance(row, GeneralRow) and row.districts:
            details.append(f"In {', '.join(many(row.districts))}")
        if isinstance(row, GeneralRow) and row.excepted:
            details.append(f"Except in {', '.join(many(row.excepted))}")
        if row.uses:
            details.append(f"For: {self._names(row.uses)}")
        if row.when:
            details.append(f"When {row.when}")
        limit = f"as for {_label(row.same_as)}" if row.same_as else " and ".join(limits)
        text = f"{labels}: {limit}"
        numbers = _numbers(row.min, row.max, row.when)
        return Statement("standard", text, (*details, *many(row.note)), many(row.cite), numbers, self.reader.at(row))

    def _names(self, uses: Names) -> str:
        return "; ".join(self.use_names.get(use, use) for use in many(uses))


def _label(name: str) -> str:
    """A standard's label. Any other name, such as a district's code, stays as it is."""
    standard, exact = nearest_standard(name)
    if exact:
        return STANDARDS[standard].label
    return "every standard" if name == "all" else name


def _written(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:,.10g}"


def _numbers(*formulas: float | str | None) -> frozenset[float]:
    texts = (" ".join(str(formula).split()) for formula in formulas if formula is not None)
    return frozenset(round(number, 4) for text in texts for number in numbers_of(text))
