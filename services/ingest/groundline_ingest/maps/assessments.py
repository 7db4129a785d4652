"""Assessor's fields, from a parcel layer's own columns or a table joined by id, and how several rows make one lot."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel
from groundline_ingest.features.cells import Columns, number_of, text_of
from groundline_ingest.maps.opening import FILTERED_OUT
from groundline_ingest.maps.report import LayerReport
from groundline_ingest.source import OnProgress
from groundline_ingest.spool import Spool
from groundline_ingest.tables import Field, TableOptions, open_table, texts
from groundline_jurisdictions.layers import AssessorTable

Facts = dict[str, Scalar]

_ADDED_UP = ("assessed_land", "assessed_building", "assessed_total", "building_area")
_WHOLE_BUILDING = "whole_building"


def assessed(field: str, cell: Any) -> Scalar | None:
    if field == "land_use":
        return text_of(cell) or None
    number = number_of(cell)
    if field == "year_built":
        return int(number) if number and 1000 <= number <= 2200 else None
    return number if number is not None and number >= 0 else None


def combine(rows: Sequence[Facts]) -> Facts:
    """Values and floor areas add up, the building is as old as its oldest part, and other facts are the commonest."""
    if len(rows) == 1 and _WHOLE_BUILDING not in rows[0]:
        return rows[0]
    buildings = [row for row in rows if _WHOLE_BUILDING in row]
    facts: Facts = {}
    for name in sorted({name for row in rows for name in row} - {_WHOLE_BUILDING}):
        whole = [row[name] for row in buildings if row.get(name)] if name in ("building_area", "land_use") else []
        values = whole or [row[name] for row in rows if name in row]
        if name in _ADDED_UP:
            facts[name] = round(sum(sorted(map(float, values))), 2)
        else:
            facts[name] = min(values) if name == "year_built" else Counter(sorted(values, key=str)).most_common(1)[0][0]
    # A condominium's land is assessed within its units, so a land value of nothing is no value.
    if len(rows) > 1 and facts.get("assessed_land") == 0 and facts.get("assessed_total"):
        del facts["assessed_land"]
        facts.pop("assessed_building", None)
    return facts


def _loose(id: str) -> str:
    """A spreadsheet drops leading zeros, and offices differ on punctuation."""
    return re.sub(r"[\W_]", "", id.removesuffix(".0").casefold()).lstrip("0")


class Assessments:
    """A table's rows, on disk, by parcel id."""

    def __init__(
        self, path: Path, spec: AssessorTable, spool: Spool, report: LayerReport, progress: OnProgress
    ) -> None:
        self._spool, self.report = spool, report
        self._ids: list[str] = []
        self._lines: list[Any] = []
        named = [spec.id, *filter(None, [spec.address]), *spec.fields.values()]
        given = {"sheet": spec.layer, "decimal": spec.decimal, "encoding": spec.encoding}
        options = TableOptions.of({name: value for name, value in given.items() if value})
        table = open_table(path, [Field(f"column {n}", (column,)) for n, column in enumerate(named)], options)
        columns = Columns(report.name, table.headings)
        fields = columns.each(spec.fields)
        report.format = table.found.get("format", "table")
        report.columns = columns.each({"id": spec.id} | ({"address": spec.address} if spec.address else {})) | fields
        matched = map(columns.named, [*spec.only, *spec.skip, *spec.whole_building])
        for batch in table.batches([*report.columns.values(), *matched]):
            progress("reading assessments", report.rows, None)
            report.rows += len(batch)
            text = {heading: texts(batch[heading]).to_pylist() for heading in batch.columns.column_names}
            cells = {
                field: text[heading] if field == "land_use" else table.numbers(batch[heading], heading).tolist()
                for field, heading in fields.items()
            }
            unwanted = columns.filtered_out(spec, text.__getitem__, len(batch))
            whole = columns.matching(spec.whole_building, text.__getitem__, len(batch))
            addresses = text[report.columns["address"]] if spec.address else [None] * len(batch)
            for n, id in enumerate(map(text_of, text[report.columns["id"]])):
                if unwanted[n] or not id:
                    report.set_aside.add(FILTERED_OUT if unwanted[n] else "it has no id", batch.lines[n])
                    continue
                facts = {field: value for field in fields if (value := assessed(field, cells[field][n])) is not None}
                facts |= {_WHOLE_BUILDING: True} if whole[n] else {}
                spool.add(Parcel(parcel_id=id, wkb=b"", sides="", address=text_of(addresses[n]) or None, facts=facts))
                self._ids.append(id)
                self._lines.append(int(batch.lines[n]))
        for reason, lines in table.left_out.items():
            report.rows += len(lines)
            for line in lines:
                report.set_aside.add(f"it is {reason}".replace("is more", "has more"), line)

    def join(self, ids: Any, lot_of_id: Any, lots: int) -> None:
        """`ids` is an Arrow array of every id on the map. One that matches none exactly may match one loosely."""
        wanted = pa.array(self._ids, pa.string())
        place = pc.index_in(wanted, value_set=ids).fill_null(-1).to_numpy().copy()
        if len(missed := np.flatnonzero(place < 0)):
            keys = {_loose(self._ids[n]) for n in missed} - {""}
            loosely: dict[str, int] = {}
            for n, id in enumerate(ids):
                if (key := _loose(id.as_py())) in keys:
                    other = loosely.get(key, n)
                    loosely[key] = n if other >= 0 and lot_of_id[other] == lot_of_id[n] else -1
            place[missed] = [loosely.get(_loose(self._ids[n]), -1) for n in missed]
            # "1-23" and "12-3" are different lots, so loose matches count only where they are the table's habit.
            if (place[missed] >= 0).sum() < len(missed) / 2:
                place[missed] = -1
            for n in missed[place[missed] >= 0]:
                self.report.repaired.add("its id matches once zeros and punctuation are ignored", self._lines[n])
        if len(place) and (place < 0).all():
            examples = f"such as {self._ids[0]!r}, and the parcels' are such as {ids[0].as_py()!r}"
            raise InputError(
                "no_join", f"No row of {self.report.name} matches a parcel: its ids are {examples}. Check `id`."
            )
        lot = np.where(place >= 0, lot_of_id[place], -1)
        self._order = np.argsort(lot, kind="stable")
        self._starts = np.searchsorted(lot[self._order], np.arange(lots + 1))
        for n in self._order[: self._starts[0]]:
            self.report.set_aside.add("no parcel has its id", self._lines[n])
        joined = self._order[self._starts[0] :]
        for n in joined[1:][np.diff(lot[joined]) == 0]:
            self.report.merged.add("it is a further row of its lot", self._lines[n])
        self.report.kept = int((np.diff(self._starts) > 0).sum())
        self._ids, self._lines = [], []

    def rows_of(self, lot: int) -> list[Parcel]:
        return [self._spool[n] for n in self._order[self._starts[lot] : self._starts[lot + 1]].tolist()]
