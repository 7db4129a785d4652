"""A CSV file or workbook with a column of shapes: WKT, or else hexadecimal WKB or GeoJSON."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from groundline_ingest.features.batches import Contents, Row, Unreadable, batches_of
from groundline_ingest.features.json_shapes import geojson_shape, shape_or_problem
from groundline_ingest.features.wkb import shapes_from_wkb
from groundline_ingest.tables import Field, Table, open_table, words
from groundline_jurisdictions.text import decoded

_HEADINGS = ("wkt", "geometry", "geom", "the_geom", "shape", "wkb_geometry", "geometry_wkt")
_SHAPE = re.compile(
    r'(SRID=\d+;\s*)?(MULTI|GEOMETRY|POLYGON|LINESTRING)\w*[\sZM]*\(|0[01][0-9A-F]{40}|\{.*"coordinates"', re.IGNORECASE
)
_SRID = re.compile(r"SRID=(\d+);", re.IGNORECASE)
_MOST_COLLECTIONS = 50


def read_wkt_table(path: Path, projection: Path | None) -> Contents:
    table = open_table(path, [Field("wkt", _HEADINGS), Field("id", ("parcel_id", "name"))])
    cells = {heading: table.sample[heading][:200].drop_null().to_pylist() for heading in table.headings}
    with_shapes = [heading for heading in cells if any(_SHAPE.match(cell) for cell in cells[heading])]
    named = [heading for heading in cells if "_".join(words(heading)) in _HEADINGS]
    if not (found := [heading for heading in named if heading in with_shapes] or with_shapes or named):
        raise Unreadable(f"no column holds shapes as WKT. Its columns are: {', '.join(table.headings[:30])[:500]}")
    srid = next(filter(None, map(_srid, cells[found[0]])), None)
    crs = decoded(projection.read_bytes()[:20_000]) if projection else srid and f"EPSG:{srid}"
    return Contents("table with WKT", crs or None, batches_of(_rows(table, found[0])))


def _srid(cell: str) -> int:
    if found := _SRID.match(cell):
        return int(found[1])
    shape = shape_from_text(cell) if cell.startswith("0") else None
    return int(shapely.get_srid(shape)) if isinstance(shape, shapely.Geometry) else 0


def _rows(table: Table, heading: str) -> Iterator[Row]:
    """A row that the table's reader passed over is still a feature, so that later ones keep their places."""
    given: set[int] = set()

    def broken_before(line: float) -> Iterator[Row]:
        for reason, lines in table.left_out.items():
            if reason.startswith("more cells") and len(lines) > len(given):
                for broken in sorted(n for n in set(lines) - given if n < line):
                    given.add(broken)
                    yield f"line {broken} has {reason}: put its WKT in quotation marks", {}

    for batch in table.batches():
        for line, cells in zip(batch.lines.tolist(), batch.columns.to_pylist(), strict=True):
            yield from broken_before(line)
            yield shape_from_text(cells.pop(heading)), cells
    yield from broken_before(np.inf)


def shape_from_text(text: str | None) -> Any:
    """The shape, None for an empty cell, or a sentence that says why it cannot be read."""
    if text and text.startswith("{"):
        return shape_or_problem(lambda cell: geojson_shape(json.loads(cell)), text)
    return shape_or_problem(_parse, text)


def _parse(text: str) -> Any:
    # GEOS follows nested collections by recursion, without a limit.
    if text.upper().count("COLLECTION") > _MOST_COLLECTIONS:
        return "its geometry is nested too deeply"
    if text.startswith("0"):
        return shapes_from_wkb([bytes.fromhex(text)])[0][0] or "its geometry is malformed"
    try:
        shape = shapely.from_wkt(_SRID.sub("", text, count=1), on_invalid="fix")
    except NotImplementedError:
        shape = None
    if "CURVE" in text[:40].upper() or "SURFACE" in text[:40].upper():
        return "it has true curves: export it again with the curves densified"
    return "its WKT is malformed" if shape is None else shape
