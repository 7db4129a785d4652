"""The ingest report: what became of every row, and what could not be understood."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from groundline_contracts.businesses import COUNTED
from groundline_contracts.hints import Hinted, to_give
from groundline_ingest.businesses.records import RecordReader
from groundline_ingest.tables import Table
from groundline_ingest.tables.cells import Column
from groundline_ingest.tables.table import line_list

_MOST_LABELS = 1000
_SOCIAL = r"(?i)(^|[/.])(facebook|fb|instagram|yelp|twitter|x|tiktok|linkedin)\.com(/|$)"
_SAYS_STATUS = {"status", "open", "closed", "date_closed", "expires", "renewed", "flags", "former_use"}
_CONSEQUENCES = {
    "status": "these stay in as unknown. A column of yes and no can be read as open, or as closed",
    "coordinates": "give longitude and latitude in degrees",
}
_HINTS = {"status": (to_give("map.open"), to_give("map.closed"))}


def _tally(column: Column) -> dict[str, int]:
    """The commonest first."""
    counts = pa.Table.from_struct_array(pc.value_counts(column.drop_null()))
    top = counts.sort_by([("counts", "descending"), ("values", "ascending")]).slice(0, _MOST_LABELS)
    return {row["values"][:200]: row["counts"] for row in top.to_pylist()}


def _counted(locations: pa.Table) -> Column:
    return pc.is_in(locations["status"], pa.array([status.value for status in COUNTED]))


def account_of(
    table: Table, reader: RecordReader, records: int, locations: pa.Table, warnings: list[str]
) -> dict[str, Any]:
    """`rows_read` is `locations` + `merged` + `set_aside`, and `locations` is `counted` + `closed_or_inactive`."""
    set_aside = {reason: len(lines) for reason, lines in table.left_out.items()}
    if reader.empty_lines:
        set_aside["describing no business"] = len(reader.empty_lines)
        warnings.append(f"Left out of {table.name} as describing no business: {line_list(reader.empty_lines)}.")
    unread = {field: count for field, count in reader.unread.items() if count}
    for field, count in unread.items():
        examples = ", ".join(repr(text[:40]) for text, _ in reader.examples[field].most_common(5))
        consequence = _CONSEQUENCES.get(field, "these are left unknown")
        rows = f"{count:,} rows ({examples})" if examples else f"{count:,} rows"
        warnings.append(Hinted(f"Not understood as {field}: {rows}; {consequence}.", *_HINTS.get(field, ())))
    labels = locations["source_category"].filter(pc.is_null(locations["categories"]))
    if unmapped := _tally(labels):
        examples = ", ".join(map(repr, list(unmapped)[:5]))
        kept = "They are kept, and a filter by category takes those labels as written."
        warnings.append(
            f"In none of our categories: {len(labels) - labels.null_count:,} locations ({examples}). {kept}"
        )
    if labels.null_count == len(locations):
        warnings.append(Hinted("No column seems to hold a category.", to_give("map.category"), to_give("category")))
    if not reader.places.keys() & _SAYS_STATUS:
        said = "No column seems to say which businesses have closed, so all are counted."
        warnings.append(Hinted(said, to_give("map.status"), to_give("map.date_closed"), to_give("map.expires")))
    counted = pc.sum(_counted(locations)).as_py()
    return {
        "rows_read": records + sum(set_aside.values()),
        "locations": len(locations),
        "merged": records - len(locations),
        "set_aside": sum(set_aside.values()),
        "counted": counted,
        "closed_or_inactive": len(locations) - counted,
        "without_coordinates": locations["longitude"].null_count,
        "without_zip": locations["zip"].null_count,
        "without_category": len(labels),
        "columns": {field: " or ".join(map(str, places)) for field, places in reader.places.items()},
        "file": table.found,
        "by_status": _tally(locations["status"]),
        "set_aside_by_reason": set_aside,
        "not_understood": unread,
        "unmapped_categories": unmapped,
    }


def caveats_of(locations: pa.Table, unread_statuses: int, records: int) -> tuple[str, ...]:
    """What bears on every figure drawn from these locations."""
    counted = _counted(locations)
    caveats = []
    if unread_statuses:
        caveats.append(
            f"Of the dataset's {records:,} records, {unread_statuses:,} have a status that was not understood. "
            "They are counted, and may be closed."
        )
    latest = pc.max(locations["year"]).as_py()
    if latest and (stale := pc.sum(pc.and_(counted, pc.less(locations["year"], latest))).as_py()):
        caveats.append(
            f"Of the dataset's counted locations, {stale:,} have no record for {latest}, its latest year. "
            "They keep their last recorded status, and may have closed."
        )
    if social := pc.sum(pc.and_(counted, pc.match_substring_regex(locations["url"], _SOCIAL))).as_py():
        caveats.append(f"Of the dataset's counted locations, {social:,} give a social or review page as their website.")
    unrated = pc.and_(pc.equal(locations["rating"], 0), pc.equal(locations["reviews"], 0))
    if zeros := pc.sum(pc.and_(counted, unrated)).as_py():
        said = (
            f"Of the dataset's counted locations, {zeros:,} have a rating of 0 and no reviews, and that 0 is averaged in. "
            "If it means unrated, the scale begins at 1."
        )
        caveats.append(Hinted(said, to_give("rating_scale", "1-5")))
    return tuple(caveats)
