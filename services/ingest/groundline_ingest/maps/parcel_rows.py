"""Read a parcel layer's rows into a spool, setting aside those that are no lots."""

import hashlib
import re
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import shapely

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import LOT_LINES_DOUBT, Parcel
from groundline_contracts.units import SQFT_PER_ACRE, SQFT_PER_HECTARE, SQFT_PER_SQ_METRE
from groundline_ingest.features import limits
from groundline_ingest.features.cells import Cells, Columns, as_fact, number_of, text_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.land_uses import read_land_use
from groundline_ingest.maps.opening import OpenLayer
from groundline_ingest.maps.rights_of_way import Centrelines
from groundline_ingest.maps.spool import Spool
from groundline_ingest.maps.standing import UNIT, WHOLE_BUILDING, Facts, StandingReader
from groundline_ingest.maps.zones import renamed
from groundline_ingest.tables.cells import id_texts
from groundline_ingest.tables.columns import Matching, match_columns, sample_of
from groundline_ingest.tables.common_fields import ADDRESS, PARCEL_ID, PROPERTY_ZIP
from groundline_jurisdictions.layers import ParcelLayer
from groundline_parcels.addresses import parse_address
from groundline_parcels.places import normal_zip
from groundline_parcels.plane import feet_per_degree

_RIGHT_OF_WAY = re.compile(
    r"roads?|streets?|r[./ ]?o[./ ]?w\.?|r/w|right.of.way|alley|rr|rail(road|way)?|water", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"[\W_]*|n/?a|none|null|<null>|unknown|unk", re.IGNORECASE)
_SQFT = {"sq ft": 1.0, "acres": SQFT_PER_ACRE, "sq m": SQFT_PER_SQ_METRE, "hectares": SQFT_PER_HECTARE}
_KEYS = (PARCEL_ID, ADDRESS, PROPERTY_ZIP)
_SAMPLED = 1000
_USE_HEADING = re.compile(r"^(?!.*(future|plan|propos|zon)).*(use|land.?desc|class|prop.*type)", re.IGNORECASE)
_YEAR_HEADINGS = ("year_built", "yr_built", "yr_blt", "year_blt", "act_yr_blt", "ayb")
# Shapes that are the same to about a centimetre are stacked.
_STACK_DEGREES = 1e-7
# Until the lot is placed in it, a row's district travels among its facts.
DISTRICT = "recorded_district"
_CROSSED = "A centreline runs through the lot, so some of it may be a right of way."


@dataclass
class ParcelRows:
    """What is held in memory of each row in the spool."""

    ids: Any
    rows: Any
    bounds: Any
    # Equal for equal shapes.
    fingerprints: Any
    # Whether it is the record of one unit of a condominium, or of a whole one.
    is_unit: Any
    is_whole: Any
    # Measured area over stated area, for the rows that state one.
    area_ratios: Any


def read_rows(
    layer: OpenLayer,
    spec: ParcelLayer,
    streets: Centrelines,
    is_assessed: Callable[[str], bool] | None,
    spool: Spool,
    progress: OnProgress,
) -> ParcelRows:
    """`is_assessed` says whether an assessor's table lists an id, and is None where there is no such table."""
    report = layer.report
    standing = StandingReader(spec, layer.columns)
    keys = None
    crossed = []
    # These grow in place: joining a piece from each batch would need the memory twice.
    ids = []
    rows = array("q")
    bounds = array("d")
    fingerprints = array("Q")
    ratios = array("d")
    is_unit, is_whole = array("b"), array("b")
    for first, batch, usable in layer.batches(limits.LOT_VERTICES, progress):
        if not usable:
            continue
        cells = cache(batch.cells)
        keys = keys or _match_keys(layer, spec, cells, not (spec.id or spec.fields or is_assessed))
        names, addresses = (_key_cells(keys, field, cells, len(batch)) for field in ("parcel_id", "address"))
        facts = _facts(spec, report.columns, standing, cells, len(batch))
        for row, code in zip(facts, map(normal_zip, _key_cells(keys, "zip", cells, len(batch))), strict=True):
            row |= {"zip": code} if code else {}
        ways = layer.columns.matching(spec.rights_of_way, cells, len(batch))
        ways |= [bool(_RIGHT_OF_WAY.fullmatch(name)) for name in names]
        shapes = shapely.normalize(shapely.remove_repeated_points(batch.shapes))
        wkb = shapely.to_wkb(shapes)
        box = shapely.bounds(shapes)
        prints = _fingerprints(shapes)
        crossings = streets.crossings(np.where(ways, None, shapes))
        kept = []
        for n in usable:
            if ways[n]:
                report.set_aside.add("it is a right of way or water", first + n)
                continue
            if _PLACEHOLDER.fullmatch(names[n]):
                names[n] = ""
            if crossings.get(n) and not (
                names[n] and (_is_on_record(facts[n], addresses[n]) or (is_assessed and is_assessed(names[n])))
            ):
                report.set_aside.add("it is a right of way: a street's centreline runs down it", first + n)
                continue
            if n in crossings and names[n]:
                facts[n][LOT_LINES_DOUBT] = _CROSSED
                crossed.append(names[n])
            spool.add(Parcel(parcel_id=names[n], wkb=wkb[n], sides="", address=addresses[n] or None, facts=facts[n]))
            kept.append(n)
        ids.append(pa.array([names[n] for n in kept], pa.string()))
        rows.extend(first + n for n in kept)
        bounds.frombytes(box[kept].tobytes())
        fingerprints.frombytes(prints[kept].tobytes())
        is_unit.extend(UNIT in facts[n] for n in kept)
        is_whole.extend(WHOLE_BUILDING in facts[n] for n in kept)
        if stated := [n for n in kept if "stated_sqft" in facts[n]]:
            measured = shapely.area(shapes[stated]) * feet_per_degree(box[stated, 1::2].mean(axis=1)).prod(axis=1)
            ratios.extend(measured / [facts[n]["stated_sqft"] for n in stated])
    if not rows:
        why = "; ".join(f"{n:,} because {reason}" for reason, n in report.set_aside.counts.most_common(3))
        raise InputError("no_parcels", f"{report.name} holds no lot." + (f" Rows set aside: {why}." if why else ""))
    report.notes += standing.notes()
    if crossed:
        examples = ", ".join(sorted(set(crossed))[:3])
        report.notes.append(
            f"Lots that were kept though a centreline runs through them: {len(crossed):,}, such as {examples}."
        )
    return ParcelRows(
        pa.concat_arrays(ids),
        np.asarray(rows),
        np.asarray(bounds).reshape(-1, 4),
        np.asarray(fingerprints),
        np.asarray(is_unit, np.bool_),
        np.asarray(is_whole, np.bool_),
        np.asarray(ratios),
    )


def _is_on_record(facts: Facts, address: str) -> bool:
    """A street has no assessed value, no use but its own, and no house number."""
    has_use = facts.get("existing_use", "other") != "other"
    return bool(facts.get("assessed_total") or facts.get("assessed_land") or has_use or parse_address(address).low)


def _match_keys(layer: OpenLayer, spec: ParcelLayer, cells: Cells, is_only_named: bool) -> Matching:
    """Find the id and the address, and put every column that is read in the layer's report."""
    columns, report = layer.columns, layer.report
    given = {"parcel_id": spec.id, "address": spec.address}
    named = {field: columns.spanning(some) for field, some in given.items() if some}
    keys = match_columns(sample_of({name: cells(name)[:_SAMPLED] for name in columns.columns}), _KEYS, named)
    if "parcel_id" not in keys.columns:
        # A mere count of the rows is better than nothing, but it must be headed as an id.
        if (counter := columns.guess(("id", "parcel_id", "pin"))) is None:
            listed = ", ".join(columns.columns[:60]) or "none"
            mend = f"Name it with `id:`. Its columns are: {listed}."
            raise InputError("missing_column", f"No column of {columns.name} seems to hold the parcel id. {mend}")
        keys.columns["parcel_id"] = counter
    report.columns = {"id" if field == "parcel_id" else field: column for field, column in keys.columns.items()}
    if is_only_named:
        report.columns |= _described_in(columns, cells)
    others = [("stated_area", spec.stated_area), ("district", spec.district), *spec.fields.items(), *spec.facts.items()]
    report.columns |= columns.each({field: column for field, column in others if column})
    return keys


def _described_in(columns: Columns, cells: Cells) -> dict[str, str]:
    """The columns of what stands there. Values and floor areas go into a price, so they are never guessed."""

    def rows_understood(column: str) -> int:
        return sum(any(read_land_use(text_of(cell))) for cell in cells(column)[:_SAMPLED])

    found = {}
    use = max(filter(_USE_HEADING.search, columns.columns), key=rows_understood, default=None)
    if use and rows_understood(use):
        found["land_use"] = use
    if year := columns.guess(_YEAR_HEADINGS):
        found["year_built"] = year
    return found


def _key_cells(keys: Matching, field: str, cells: Cells, rows: int) -> list[str]:
    if field not in keys.columns:
        return [""] * rows
    column = keys.column(keys.columns[field], lambda name: pa.array(map(text_of, cells(name)), pa.string()))
    return [cell or "" for cell in (id_texts(column) if field == "parcel_id" else column).to_pylist()]


def _facts(
    spec: ParcelLayer, columns: dict[str, str], standing: StandingReader, cells: Cells, rows: int
) -> list[Facts]:
    read = spec.fields or [field for field in ("land_use", "year_built") if field in columns.keys() - spec.facts]
    facts = standing.read({field: cells(columns[field]) for field in read}, cells, rows)
    further = {name: list(map(as_fact, cells(columns[name]))) for name in spec.facts}
    if spec.district:
        further[DISTRICT] = [renamed(text_of(cell), spec.rename) or None for cell in cells(columns["district"])]
    if spec.stated_area:
        # Publishers write 0 or 1 for an area that they do not know.
        areas = ((number_of(cell) or 0) * _SQFT[spec.stated_area_unit] for cell in cells(columns["stated_area"]))
        further["stated_sqft"] = [round(area, 1) if 1 < area < 1e15 else None for area in areas]
    for name, values in further.items():
        for row, value in zip(facts, values, strict=True):
            if value is not None:
                row[name] = value
    return facts


def _fingerprints(shapes: Any) -> Any:
    rounded = shapely.to_wkb(
        shapely.normalize(shapely.transform(shapes, lambda xy: np.round(xy / _STACK_DEGREES) + 0.0))
    )
    return np.frombuffer(b"".join(hashlib.blake2b(wkb or b"", digest_size=8).digest() for wkb in rounded), np.uint64)
