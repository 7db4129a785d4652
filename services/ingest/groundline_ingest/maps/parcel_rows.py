"""Read a parcel layer's rows into a spool, setting aside those that are no lots."""

import hashlib
import re
from array import array
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import shapely

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Parcel
from groundline_ingest.features import limits
from groundline_ingest.features.batches import Batch
from groundline_ingest.features.cells import number_of, text_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.assessed_facts import assessed
from groundline_ingest.maps.opening import OpenLayer
from groundline_ingest.maps.rights_of_way import Centrelines
from groundline_ingest.maps.spool import Spool
from groundline_jurisdictions.layers import ParcelLayer
from groundline_parcels.plane import feet_per_degree

_IDS = ("parcel_id", "pin", "apn", "gpin", "parcel_number", "parcelno", "prop_id", "pid", "parid", "map_par_id", "id")
_ADDRESSES = ("address", "site_address", "situs_address", "situs_addr", "site_addr", "full_address", "prop_addr")
_RIGHT_OF_WAY = re.compile(
    r"roads?|streets?|r[./ ]?o[./ ]?w\.?|r/w|right.of.way|alley|rr|rail(road|way)?|water", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"[\W_]*|n/?a|none|null|<null>|unknown|unk", re.IGNORECASE)
_SQFT = {"sq ft": 1.0, "acres": 43_560.0, "sq m": 1 / 0.3048**2, "hectares": 10_000 / 0.3048**2}
_YES_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
# Shapes that are the same to about a centimetre are stacked.
_STACK_DEGREES = 1e-7


@dataclass
class ParcelRows:
    """What is held in memory of each row in the spool."""

    ids: Any
    rows: Any
    bounds: Any
    # Equal for equal shapes.
    fingerprints: Any
    # Measured area over stated area, for the rows that state one.
    area_ratios: Any


def read_rows(
    layer: OpenLayer, spec: ParcelLayer, streets: Centrelines, spool: Spool, progress: OnProgress
) -> ParcelRows:
    report = layer.report
    # These grow in place: joining a piece from each batch would need the memory twice.
    ids, rows, bounds, fingerprints, ratios = [], array("q"), array("d"), array("Q"), array("d")
    for first, batch, usable in layer.batches(limits.LOT_VERTICES, progress):
        if not usable:
            continue
        columns = report.columns = _columns(layer, spec)
        names = list(map(text_of, batch.cells(columns["id"])))
        addresses = batch.cells(columns["address"]) if "address" in columns else [None] * len(batch)
        facts = _facts(batch, spec, columns)
        ways = layer.columns.matching(spec.rights_of_way, batch.cells, len(batch))
        shapes = shapely.normalize(shapely.remove_repeated_points(batch.shapes))
        wkb, box = shapely.to_wkb(shapes), shapely.bounds(shapes)
        prints, paved = _fingerprints(shapes), streets.run_down(shapes)
        kept = []
        for n in usable:
            if ways[n] or _RIGHT_OF_WAY.fullmatch(names[n]):
                report.set_aside.add("it is a right of way or water", first + n)
                continue
            if paved[n]:
                report.set_aside.add("it is a right of way: a street's centreline runs down it", first + n)
                continue
            if _PLACEHOLDER.fullmatch(names[n]):
                names[n] = ""
            own = {name: fact for name, cells in facts.items() if (fact := cells[n]) is not None}
            spool.add(
                Parcel(parcel_id=names[n], wkb=wkb[n], sides="", address=text_of(addresses[n]) or None, facts=own)
            )
            kept.append(n)
        ids.append(pa.array([names[n] for n in kept], pa.string()))
        rows.extend(first + n for n in kept)
        bounds.frombytes(box[kept].tobytes())
        fingerprints.frombytes(prints[kept].tobytes())
        if "stated_sqft" in facts:
            measured = shapely.area(shapes[kept]) * feet_per_degree((box[kept, 1] + box[kept, 3]) / 2).prod(axis=1)
            ratios.extend(measured / np.array(facts["stated_sqft"], np.float64)[kept])
    if not rows:
        why = "; ".join(f"{n:,} because {reason}" for reason, n in report.set_aside.counts.most_common(3))
        raise InputError("no_parcels", f"{report.name} holds no lot." + f" Rows set aside: {why}." * bool(why))
    stated = np.asarray(ratios)
    return ParcelRows(
        pa.concat_arrays(ids),
        np.asarray(rows),
        np.asarray(bounds).reshape(-1, 4),
        np.asarray(fingerprints),
        stated[stated > 0],
    )


def _columns(layer: OpenLayer, spec: ParcelLayer) -> dict[str, str]:
    columns = layer.columns
    named = {"id": spec.id or columns.guess(_IDS), "address": spec.address or columns.guess(_ADDRESSES)}
    if not named["id"]:
        listed = ", ".join(columns.columns[:60]) or "none"
        message = (
            f"No column of {columns.name} seems to hold the parcel id. Name it with `id:`. Its columns are: {listed}."
        )
        raise InputError("missing_column", message)
    named |= {"stated_area": spec.stated_area}
    return (
        columns.each({field: column for field, column in named.items() if isinstance(column, str)})
        | columns.each(spec.fields)
        | columns.each(spec.facts)
    )


def _facts(batch: Batch, spec: ParcelLayer, columns: dict[str, str]) -> dict[str, list[Scalar | None]]:
    facts: dict[str, list[Scalar | None]] = {}
    for field in spec.fields:
        facts[field] = [assessed(field, cell) for cell in batch.cells(columns[field])]
    for name in spec.facts:
        facts[name] = list(map(_fact, batch.cells(columns[name])))
    if spec.stated_area:
        # Publishers write 0 or 1 for an area that they do not know.
        areas = ((number_of(cell) or 0) * _SQFT[spec.stated_area_unit] for cell in batch.cells(columns["stated_area"]))
        facts["stated_sqft"] = [round(area, 1) if 1 < area < 1e15 else None for area in areas]
    return facts


def _fact(cell: Any) -> Scalar | None:
    """The same whether the format has types, as a GeoPackage does, or only text."""
    text = text_of(cell)
    if re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return _YES_NO.get(text.casefold(), text or None)


def _fingerprints(shapes: Any) -> Any:
    rounded = shapely.to_wkb(
        shapely.normalize(shapely.transform(shapes, lambda xy: np.round(xy / _STACK_DEGREES) + 0.0))
    )
    return np.frombuffer(b"".join(hashlib.blake2b(wkb or b"", digest_size=8).digest() for wkb in rounded), np.uint64)
