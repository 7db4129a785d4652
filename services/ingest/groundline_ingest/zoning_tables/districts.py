"""One district's entry in a bundle, from its rows of the table."""

import re
from collections import defaultdict
from typing import Any

from groundline_contracts.site import UseStatus
from groundline_ingest.zoning_tables.blanks import MEETS_DENSITY, MEETS_LOT_AREA, NEEDS, STAND_INS, USE_IS_ALLOWED
from groundline_ingest.zoning_tables.fields import CONDITIONS, DIMENSIONS, truth_of
from groundline_ingest.zoning_tables.layout import Row
from groundline_ingest.zoning_tables.standards import LimitReader, Limits
from groundline_ingest.zoning_tables.uses import USES, status_of, uses_in
from groundline_jurisdictions.vocabulary import STANDARDS

Entry = dict[str, Any]

SOURCE = "table"
_LONGEST_PROSE = 600
NEEDED = NEEDS | {name: need for name, (_, need) in CONDITIONS.items()}
_LIMITS_DWELLINGS = ("lot_size_per_unit", "unit_density", "unit_qty", "far")


class DistrictDraft:
    def __init__(self, reader: LimitReader, code: str, rows: list[Row]) -> None:
        self.table, self.rows = reader.table, rows
        self.name = self.table.cell(rows[0], "name") or code
        self.cite = list(filter(None, [self.table.cell(rows[0], "section")[:100], SOURCE]))
        self.allowed = self._allowed()
        self.limits = {
            use: reader.limits(row, use)
            for use, (row, status) in self.allowed.items()
            if status is not UseStatus.PROHIBITED and "product" in USES[use].entry
        }

    def _allowed(self) -> dict[str, tuple[Row, UseStatus | None]]:
        """Each use that the rows speak of, with its row. Its status is None where they only imply that it is allowed."""
        table, found = self.table, dict[str, tuple[Row, UseStatus | None]]()
        for row in self.rows:
            for use, columns in table.columns.items():
                if use and "status" in columns:
                    if status := status_of(table.cell(row, "status", use)):
                        found.setdefault(use, (row, status))
                elif use and any(table.cell(row, name, use) for name in DIMENSIONS):
                    found.setdefault(use, (row, None))
            said = table.cell(row, "status")
            for listed in re.split(r";|(?<!-),", table.cell(row, "uses")):
                if status := status_of(said) if said else _listed_status(listed):
                    found |= {use: (row, status) for use in uses_in(listed) if not found.get(use, (row, None))[1]}
        speaks_of_uses = "uses" in table.columns[None] or len(table.columns) > 1
        if not speaks_of_uses and not re.search(r"(?i)industr|manufactur", self.name):
            found = dict.fromkeys(uses_in(self.name) or ["single_family"], (self.rows[0], None))
        return found

    def entry(self) -> Entry:
        parts = {
            "uses": [self._use_row(use) for use in self.allowed],
            "standards": self._standards(),
            "not_encoded": [{"text": text, "cite": self.cite} for text in self.omissions()],
        }
        return {"name": self.name, "cite": self.cite} | {key: rows for key, rows in parts.items() if rows}

    def _use_row(self, use: str) -> Entry:
        entry: Entry = {"use": use, "status": (self.allowed[use][1] or UseStatus.PERMITTED).value, "cite": self.cite}
        requires = [{"text": NEEDED[fact].text, "test": fact} for fact in self.needs(use)]
        return entry | ({"requires": requires} if requires else {})

    def needs(self, use: str) -> list[str]:
        """The facts that must hold for the use."""
        row, status = self.allowed[use]
        if status is UseStatus.PROHIBITED:
            return []
        facts = [] if status else [USE_IS_ALLOWED]
        facts += [
            name for name in CONDITIONS if any(truth_of(self.table.cell(row, name, each)) for each in (use, None))
        ]
        if limits := self.limits.get(use):
            if not limits.stated.keys() & {"lot_size", "lot_size_per_unit", "unit_density"}:
                facts.append(MEETS_LOT_AREA)
            elif "max_units" not in USES[use].entry and not limits.stated.keys() & set(_LIMITS_DWELLINGS):
                facts.append(MEETS_DENSITY)
        return facts

    def stand_ins(self) -> set[str]:
        return {name for limits in self.limits.values() for name in _needing_stand_ins(limits)}

    def _standards(self) -> list[Entry]:
        """Uses that share a figure share a row."""
        rows = []
        for name, dimension in DIMENSIONS.items():
            uses_by_value: dict[float | str, list[str]] = defaultdict(list)
            for use, limits in self.limits.items():
                if (value := _value(name, limits)) is not None:
                    uses_by_value[value].append(use)
            for value, uses in uses_by_value.items():
                only = {"for": uses} if len(uses) < len(self.limits) else {}
                rows.append(
                    {"standard": name, **only, dimension.bound: value, "unit": dimension.unit, "cite": self.cite}
                )
        return rows

    def omissions(self) -> list[str]:
        """The prose as it stands, and then the blanks."""
        uses_by_prose: dict[tuple[str, str], list[str]] = defaultdict(list)
        for use, limits in self.limits.items():
            for prose in dict.fromkeys(limits.prose):
                uses_by_prose[prose].append(use)
        texts = [
            f"The {STANDARDS[name].label}{self._for(uses)}: {words}" for (name, words), uses in uses_by_prose.items()
        ]
        notes = (row.get(heading) for row in self.rows for heading in self.table.columns[None].get("notes", ()))
        texts += [f"A note in the table: {note}" for note in dict.fromkeys(notes) if note and note.casefold() != "none"]
        blank = {name for limits in self.limits.values() for name in limits.blank}
        if labels := [STANDARDS[name].label for name in DIMENSIONS if name in blank]:
            texts.append(f"The table leaves blank, for some or all uses, so a limit may apply: {', '.join(labels)}")
        return [text if len(text) <= _LONGEST_PROSE else f"{text[:_LONGEST_PROSE]}…" for text in texts]

    def _for(self, uses: list[str]) -> str:
        return "" if len(uses) == len(self.limits) else f" ({', '.join(uses).replace('_', '-')})"


def _listed_status(listed: str) -> UseStatus | None:
    """Of one item in a list of permitted uses. One with a negative in it is too subtle to read."""
    if re.search(r"(?i)\b(no|not|except|prohibited)\b", listed):
        return None
    return UseStatus.SPECIAL_PERMIT if re.search(r"(?i)special|conditional|hearing", listed) else UseStatus.PERMITTED


def _needing_stand_ins(limits: Limits) -> set[str]:
    """A limit on storeys bounds a building as well as one on height."""
    return STAND_INS.keys() - limits.stated.keys() - ({"height"} if "stories" in limits.stated else set())


def _value(name: str, limits: Limits) -> float | str | None:
    if name in _needing_stand_ins(limits):
        return STAND_INS[name].fact
    if name not in limits.stated:
        return None
    number = limits.stated[name]
    if number is None:
        return 0 if name.startswith("setback") else None
    if name == "lot_size_per_unit" and not number:
        return None
    if name == "parking":  # a table gives the spaces for each dwelling
        return f"{number:g} * total_units"
    return int(number) if number.is_integer() else number
