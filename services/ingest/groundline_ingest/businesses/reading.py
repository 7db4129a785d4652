"""Read a file of businesses into a table of locations, its content hash, and an account of every row."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from groundline_contracts.base import Scalar, encode
from groundline_contracts.businesses import NUMBER_COLUMNS, TEXT_COLUMNS
from groundline_contracts.datasets import Dataset
from groundline_contracts.errors import InputError, Question
from groundline_contracts.hints import Hinted, to_give
from groundline_ingest.businesses.account import account_of, caveats_of
from groundline_ingest.businesses.columns import places_of
from groundline_ingest.businesses.expiry import end_expired
from groundline_ingest.businesses.fields import FIELDS, YEAR, names_exactly
from groundline_ingest.businesses.layouts import OPENSTREETMAP, SourceLayout, recognise
from groundline_ingest.businesses.locations import collapse, location_keys
from groundline_ingest.businesses.provenance import Provenance
from groundline_ingest.businesses.ratings import Scale, declared_scale, detected_scale
from groundline_ingest.businesses.records import RecordReader
from groundline_ingest.tables import Table, TableOptions, field_of, guess_columns, open_table
from groundline_ingest.tables.cells import Column
from groundline_ingest.tables.columns import missing_column
from groundline_ingest.tables.dates import dates
from groundline_ingest.tables.text_files import open_bytes
from groundline_jurisdictions.trades.categories import require_category

KIND = "businesses"
_OF_PROPERTY = (field_of("sale_price", "sold price, assessed value, land value, year built, living area"),)


class Businesses(NamedTuple):
    dataset: Dataset
    locations: pa.Table
    rating_scale: float | None
    caveats: tuple[str, ...]
    details: dict[str, Any]
    warnings: list[str]
    unread_statuses: float = 0


def read_businesses(path: Path, options: Mapping[str, Scalar]) -> Businesses:
    """Beside a table's options and a `Provenance`'s, there are `category` and `rating_scale`."""
    provenance = Provenance.of(options)
    declared = declared_scale(str(options["rating_scale"])) if "rating_scale" in options else None
    table = open_table(path, FIELDS, TableOptions.of(options))
    layout = recognise(table.headings)
    category = require_category(str(options["category"])).id if "category" in options else layout.category
    reader = RecordReader(places_of(table, layout), category, layout.shares_status_column)
    records = _records(table, reader)
    warnings = table.warnings()
    if layout.shares_status_column:
        del reader.unread["status"]
    scale, how = _scale(records["rating"], declared, reader, layout)
    source = provenance.source or layout.name
    collected = provenance.collected or (_export_date(path) if layout is OPENSTREETMAP else None)
    records["rating"] = _on_scale(records["rating"], scale, warnings)
    for field in ("issued", "renewed", "expires", "collected"):
        records[field] = _days(table, reader, records[field], field, warnings)
    records["status"] = end_expired(records, provenance.collected, warnings)
    # The later that a licence ends, the newer it is.
    records["issued"] = pc.coalesce(records["issued"], records.pop("renewed"), records.pop("expires"))
    records["collected"] = pc.coalesce(records["collected"], pa.scalar(collected, pa.string()))
    rows, locations = len(records["name"]), collapse(records)
    locations = locations.set_column(TEXT_COLUMNS.index("source"), "source", pc.fill_null(locations["source"], source))
    details = {"layout": layout.name, **account_of(table, reader, rows, locations, warnings)}
    details["rating_scale"] = f"{scale}, {how}" if scale else None
    unread_statuses = reader.unread["status"] / rows
    hinted_caveats = caveats_of(locations, reader.unread["status"], rows)
    warnings += hinted_caveats
    caveats = tuple(map(str, hinted_caveats))
    days = pc.min_max(locations["collected"]).as_py()
    span = " to ".join(dict.fromkeys(day for day in (days["min"], days["max"]) if day)) or None
    top = float(scale.high) if scale else None
    digest = _content_hash(locations, [source, provenance.invented, top, caveats])
    dataset = Dataset(kind=KIND, sha256=digest, source=source, collected=span, invented=provenance.invented)
    return Businesses(dataset, locations.drop_columns("year"), top, caveats, details, warnings, unread_statuses)


def _check_is_of_businesses(table: Table, reader: RecordReader) -> None:
    """Nearly any table has a name or an address. A zoning map and a list of sales are not businesses."""
    places = reader.places
    if not places.keys() & {"name", "address"}:
        raise missing_column("name", table.headings)
    if reader.category or table.options.columns.keys() & {"name", "category"}:
        return
    is_named = any(place.path or names_exactly(place.heading, "name") for place in places.get("name", ()))
    has_trade = places.keys() & {"naics", "sic", "rating", "reviews", "website", "shop"} or reader.knows_a_category(
        table
    )
    has_address = places.keys() & {"address", "zip", "city"}
    is_of_areas = table.found.get("shapes") == "areas"
    # A property's use, such as "restaurant", reads like a trade.
    is_of_property = not is_named and bool(guess_columns(table.sample, _OF_PROPERTY, {}))
    if is_of_property or not (has_trade or ("name" in places and has_address) or (is_named and not is_of_areas)):
        what = "a map of areas" if is_of_areas else f"a table of {'properties' if is_of_property else 'something else'}"
        message = f"{table.name} seems to be {what}, and not of businesses: no column holds a business's name or trade."
        raise InputError("wrong_kind", message, Question.of("map.name", table.headings))


def _records(table: Table, reader: RecordReader) -> dict[str, Column]:
    _check_is_of_businesses(table, reader)
    parts = []
    for batch in table.batches(place.heading for places in reader.places.values() for place in places):
        if len(part := reader.read(batch)):
            parts.append(part.append_column("key", location_keys(part)).drop_columns("id"))
    if not parts:
        raise InputError("empty_table", f"No row of {table.name} describes a business. Check which columns are read.")
    records = pa.concat_tables(parts)
    return dict(zip(records.column_names, records.columns, strict=True))


def _scale(
    ratings: Column, declared: Scale | None, reader: RecordReader, layout: SourceLayout
) -> tuple[Scale | None, str]:
    if ratings.null_count == len(ratings):
        return None, ""
    if len(reader.scales_written) > 1:
        tops = " and ".join(f"{top:g}" for top in sorted(reader.scales_written))
        raise InputError(
            "mixed_scales", f"The ratings are out of {tops}, and cannot be averaged. Put them on one scale."
        )
    if declared:
        return declared, "declared"
    if reader.scales_written:
        return Scale(0, *reader.scales_written), "as written"
    if layout.scale:
        return Scale(*layout.scale), "the source's own"
    return detected_scale(ratings.drop_null().to_numpy()), "detected"


def _on_scale(ratings: Column, scale: Scale | None, warnings: list[str]) -> Column:
    if scale is None:
        return ratings
    off = pc.or_(pc.less(ratings, scale.low), pc.greater(ratings, scale.high))
    if count := pc.sum(off).as_py():
        examples = ", ".join(f"{rating:g}" for rating in pc.unique(ratings.filter(off)).sort()[:5].to_pylist())
        said = f"Off the scale of {scale}, so left without a rating: {count:,} rows ({examples})."
        warnings.append(Hinted(said, to_give("rating_scale")))
    return pc.if_else(off, None, ratings)


def _days(table: Table, reader: RecordReader, cells: Column, field: str, warnings: list[str]) -> Column:
    """As ISO text. These dates only order and label records, so a doubt about them does not stop the load."""
    if field not in reader.places:
        return cells
    if field == "expires":
        cells = pc.replace_substring_regex(cells, f"^{YEAR}$", r"\1-12-31")
    written, heading = pc.unique(cells), str(reader.places[field][0])
    try:
        days = table.dates(written, heading)
    except InputError as doubt:
        warnings.append(doubt.as_warning("The month was taken to come first."))
        days = dates(written, heading, "mdy")
    read = pa.array(days, mask=np.isnat(days)).cast(pa.string()).take(pc.index_in(cells, written))
    reader.note(field, cells, read)
    return read


def _export_date(path: Path) -> str | None:
    """Overpass writes the date of its data at the top of an export."""
    with open_bytes(path) as content:
        match = re.search(rb'"timestamp(?:_osm_base)?": *"(\d{4}-\d\d-\d\d)', content.read(1000).split(b"[")[0])
    return match[1].decode() if match else None


def _content_hash(locations: pa.Table, described: object) -> str:
    """Of the values alone, so that it is the same under any version of Arrow or Parquet."""
    digest = hashlib.sha256(encode([KIND, len(locations), described]))
    for name in TEXT_COLUMNS:
        for chunk in locations[name].chunks:
            for start in range(0, len(chunk), 50_000):
                cells = pc.fill_null(chunk.slice(start, 50_000), "").to_pylist()
                digest.update(("\n".join(cells) + "\n").encode())
    for name in NUMBER_COLUMNS:
        digest.update(np.nan_to_num(locations[name].to_numpy(), nan=np.inf).astype("<f8").tobytes())
    return digest.hexdigest()
