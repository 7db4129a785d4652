"""Buildable areas for the polygons of a map file, as a CSV file. It needs no stack."""

import csv
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import numpy as np
import shapely

from groundline.cli.jurisdictions.map_files import local_copy, show_progress
from groundline.terminal import printable
from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Side
from groundline_geometry.envelope.methods import Method, envelope_areas, envelope_of
from groundline_geometry.lots.shapes import SIDES, Lots
from groundline_ingest.features import limits, open_features
from groundline_ingest.features.batches import Batch
from groundline_ingest.features.cells import Columns, text_of

COLUMNS = ("lot_sqft", "buildable_sqft", "method", "error")
Row = tuple[str, str, str, str]

# No lot is this wide, and arithmetic on a larger setback could overflow.
_LARGEST_SETBACK_FEET = 1e8


@dataclass
class Summary:
    out: str
    format: str
    crs: str
    features: int = 0
    errors: int = 0
    repaired: int = 0


def write_envelopes(
    location: str, out: Path, setback: float, method: str | None, *, crs: str | None, layer: str | None, id: str | None
) -> Summary:
    """A row for each feature, in file order. One that cannot be measured has an error, and stops nothing."""
    with local_copy(location) as path, open_features(path, layer=layer) as features:
        if out.exists() and out.samefile(path):
            raise InputError("bad_path", f"--out would overwrite {path.name}, the file being read.")
        placing = features.placing(crs)
        if placing.note:
            print(f"warning: {printable(path.name)} was read as {placing.name}: {placing.note}.", file=sys.stderr)
        column = Columns(path.name, features.columns).named(id) if id else None
        summary = Summary(str(out), features.contents.format, placing.name)
        with _replacing(out) as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow([*COLUMNS, "id"] if column else COLUMNS)
            for batch in features.batches(placing, limits.LOT_VERTICES):
                if summary.features:
                    show_progress("measuring lots", summary.features, features.contents.count)
                rows = _rows(batch, min(setback, _LARGEST_SETBACK_FEET), Method(method) if method else None)
                ids = [[_as_text(text_of(cell))] for cell in batch.cells(column)] if column else [[]] * len(rows)
                writer.writerows([*row, *extra] for row, extra in zip(rows, ids, strict=True))
                summary.features += len(rows)
                summary.errors += sum(bool(row[-1]) for row in rows)
                summary.repaired += len(batch.repairs)
    return summary


def _rows(batch: Batch, setback: float, method: Method | None) -> list[Row]:
    rows: dict[int, Row] = {
        n: ("", "", "", f"The feature cannot be measured: {why}.") for n, why in batch.problems.items()
    }
    if usable := [n for n in range(len(batch)) if n not in rows]:
        shapes = batch.shapes[usable]
        parts, owner = shapely.get_parts(shapes, return_index=True)
        rings = np.bincount(owner, shapely.get_num_interior_rings(parts) + 1)
        lots = Lots.from_degrees(shapes, [Side.UNKNOWN * int(n) for n in shapely.get_num_coordinates(shapes) - rings])
        rows |= zip(usable, _measured(lots, setback, method), strict=True)
    return [rows[n] for n in range(len(batch))]


def _measured(lots: Lots, setback: float, method: Method | None) -> Iterator[Row]:
    if method in (None, Method.EXACT):
        setbacks = np.full((len(lots), len(SIDES)), setback)
        areas, clipped = envelope_areas(lots, np.arange(len(lots)), setbacks, clip=method is None)
        for whole, area, by_half_planes in zip(lots.area, areas, clipped, strict=True):
            yield f"{whole:.2f}", f"{area:.2f}", Method.HALF_PLANE if by_half_planes else Method.EXACT, ""
        return
    for n, whole in enumerate(lots.area):
        try:
            envelope = envelope_of(lots.lot(n), setback, method)
        except InputError as error:
            yield f"{whole:.2f}", "", "", error.message
        else:
            yield f"{whole:.2f}", f"{envelope.area:.2f}", envelope.method, ""


def _as_text(cell: str) -> str:
    """A spreadsheet would run it as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


@contextmanager
def _replacing(out: Path) -> Iterator[TextIO]:
    """A file that turns out to be broken leaves no half of a result behind."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as draft:
        yield draft
        draft.seek(0)
        out.parent.mkdir(parents=True, exist_ok=True)
        with out.open("w", encoding="utf-8", newline="") as file:
            file.writelines(draft)
