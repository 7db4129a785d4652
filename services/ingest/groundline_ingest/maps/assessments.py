"""An assessor's table, joined to the lots by id."""

from array import array
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel
from groundline_ingest.features.cells import Columns, text_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.opening import FILTERED_OUT
from groundline_ingest.maps.report import LayerReport
from groundline_ingest.maps.spool import Spool
from groundline_ingest.maps.standing import TEXT_FIELDS, StandingReader
from groundline_ingest.tables import Batch, Field, Table, TableOptions, open_table, texts
from groundline_ingest.tables.cells import id_texts
from groundline_ingest.tables.columns import match_columns
from groundline_ingest.tables.common_fields import ADDRESS, PARCEL_ID
from groundline_jurisdictions.bundle.schema import many
from groundline_jurisdictions.layers import AssessorTable


class Assessments:
    """A table's rows, on disk. `read` them, `join` them to the map's ids, and then ask for the `rows_of` each lot."""

    def __init__(self, spec: AssessorTable, spool: Spool) -> None:
        self.report = LayerReport("assessor", spec.location)
        self._spec, self._spool = spec, spool
        # For each row in the spool: its id, in Arrow arrays, and its line in the file.
        self._ids: list[Any] = []
        self._lines = array("q")

    def read(self, path: Path, progress: OnProgress) -> None:
        spec, report = self._spec, self.report
        every = [("id", spec.id), ("address", spec.address), *spec.fields.items()]
        given = {"sheet": spec.layer, "decimal": spec.decimal, "encoding": spec.encoding}
        options = TableOptions.of({name: value for name, value in given.items() if value})
        named = {field: many(columns) for field, columns in every if columns}
        table = open_table(path, [Field(column, (column,)) for some in named.values() for column in some], options)
        columns = Columns(report.name, table.headings)
        report.format = table.found.get("format", "table")
        report.columns = {field: columns.spanning(some) for field, some in named.items()}
        keys = {"parcel_id": report.columns["id"], "address": report.columns.get("address", "")}
        table.matching = match_columns(table.sample, [PARCEL_ID, ADDRESS], keys)
        standing = StandingReader(spec, columns)
        for batch in table.batches([*report.columns.values(), *standing.matched_columns()]):
            progress("reading assessments", report.rows, None)
            self._add(batch, table, columns, standing)
        report.notes += standing.notes()
        for reason, lines in table.left_out.items():
            report.rows += len(lines)
            for line in lines:
                report.set_aside.add(reason, line)

    def _add(self, batch: Batch, table: Table, columns: Columns, standing: StandingReader) -> None:
        spec, report, headings = self._spec, self.report, self.report.columns
        report.rows += len(batch)
        text = {heading: texts(batch[heading]).to_pylist() for heading in batch.columns.column_names}
        cells: dict[str, list[Any]] = {
            field: text[heading] if field in TEXT_FIELDS else table.numbers(batch[heading], heading).tolist()
            for field, heading in headings.items()
            if field in spec.fields
        }
        unwanted = columns.filtered_out(spec, text.__getitem__, len(batch))
        facts = standing.read(cells, text.__getitem__, len(batch))
        addresses = text[headings["address"]] if spec.address else [None] * len(batch)
        ids = []
        for n, id in enumerate(map(text_of, id_texts(batch[headings["id"]]).to_pylist())):
            if unwanted[n] or not id:
                report.set_aside.add(FILTERED_OUT if unwanted[n] else "it has no id", batch.lines[n])
                continue
            self._spool.add(
                Parcel(parcel_id=id, wkb=b"", sides="", address=text_of(addresses[n]) or None, facts=facts[n])
            )
            self._lines.append(int(batch.lines[n]))
            ids.append(id)
        self._ids.append(pa.array(ids, pa.string()))

    def lists(self, parcel_id: str) -> bool:
        return any(pc.index(ids, parcel_id).as_py() >= 0 for ids in self._ids)

    def join(self, ids: Any, lot_of_id: Any, lots: int) -> None:
        """`ids` is an Arrow array of every id on the map."""
        wanted, report = pa.concat_arrays(self._ids), self.report
        place = pc.index_in(wanted, value_set=ids).fill_null(-1).to_numpy()
        lot = np.where(place >= 0, lot_of_id[place], -1)
        if len(missed := np.flatnonzero(lot < 0)):
            unclaimed = np.setdiff1d(np.arange(len(ids)), place)
            lot[missed] = _match_loosely(wanted.take(missed), ids.take(unclaimed), lot_of_id[unclaimed])
            for n in missed[lot[missed] >= 0]:
                report.repaired.add("its id matches once zeros and punctuation are ignored", self._lines[n])
        if len(lot) and (lot < 0).all():
            examples = f"its ids are such as {wanted[0].as_py()!r}, and the parcels' such as {ids[0].as_py()!r}"
            raise InputError("no_join", f"No row of {report.name} matches a parcel: {examples}. Check `id`.")
        self._order = np.argsort(lot, kind="stable")
        self._starts = np.searchsorted(lot[self._order], np.arange(lots + 1))
        unjoined, joined = np.split(self._order, [self._starts[0]])
        for n in unjoined:
            report.set_aside.add("no parcel has its id", self._lines[n])
        for n in joined[1:][np.diff(lot[joined]) == 0]:
            report.merged.add("it is a further row of its lot", self._lines[n])
        report.kept = int((np.diff(self._starts) > 0).sum())
        self._ids.clear()

    def rows_of(self, lot: int) -> list[Parcel]:
        return [self._spool[n] for n in self._order[self._starts[lot] : self._starts[lot + 1]].tolist()]


def _match_loosely(wanted: Any, ids: Any, lot_of_id: Any) -> Any:
    """The lot of each wanted id, or -1. A spreadsheet drops leading zeros, and offices differ on punctuation."""

    def loose(some: Any) -> Any:
        plain = pc.replace_substring_regex(pc.utf8_lower(some), r"\.0$|[^\pL\pN]", "")
        return pc.utf8_ltrim(plain, "0")

    table = pa.table({"key": loose(ids), "lot": lot_of_id})
    keys = table.group_by("key", use_threads=False).aggregate([("lot", "min"), ("lot", "max")])
    keys = keys.filter(pc.equal(keys["lot_min"], keys["lot_max"]))
    lots = keys["lot_min"].take(pc.index_in(loose(wanted), value_set=keys["key"])).fill_null(-1).to_numpy()
    # "1-23" and "12-3" are different lots, so loose matches count only where they are the table's habit.
    return lots if (lots >= 0).mean() >= 0.5 else -1
