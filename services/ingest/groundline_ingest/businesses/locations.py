"""Collapse records to locations. Nothing here depends on the order of the rows.

Records are one location when they share a name and a street address, unless their towns differ or, outside a
register, their coordinates do. Without a numbered address it takes the same name and the same id or coordinates.
"""

from hashlib import blake2b
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from groundline_contracts.businesses import CATEGORY_SEPARATOR, NUMBER_COLUMNS, TEXT_COLUMNS, Status
from groundline_contracts.units import METRES_PER_FOOT
from groundline_ingest.businesses.columns import each_distinct
from groundline_ingest.tables.cells import Column
from groundline_parcels.sphere import feet_from

Codes = NDArray[np.int64]

# Two shops of one chain in an airport share an address. Geocoders disagree about one shop by less than this.
_APART_FEET = 150 / METRES_PER_FOOT
_SHORT = {
    "street": "st",
    "avenue": "ave",
    "av": "ave",
    "road": "rd",
    "drive": "dr",
    "boulevard": "blvd",
    "lane": "ln",
    "highway": "hwy",
    "parkway": "pkwy",
    "court": "ct",
    "place": "pl",
    "square": "sq",
    "suite": "ste",
    "&": "and",
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
}
# Where the newest record leaves one of these blank, an older record of the location serves.
_LASTING = ("city", "state", "zip", "country", "longitude", "latitude")


def _comparable(column: Column) -> Column:
    words = pc.utf8_split_whitespace(pc.replace_substring_regex(pc.utf8_lower(column), "[.,'’#]", ""))
    short = pa.array(_SHORT.values()).take(pc.index_in(words.values, pa.array(_SHORT.keys())))
    spelt = pa.ListArray.from_arrays(words.offsets, pc.coalesce(short, words.values), mask=pc.is_null(column))
    return pc.binary_join(spelt, " ")


def location_keys(records: pa.Table) -> Column:
    """A hash, which takes a sixth of the text's memory. Null for a record that nothing ties to any other."""
    name, address, id, x, y = (records[c].combine_chunks() for c in ("name", "address", "id", "longitude", "latitude"))
    numbered = pc.and_(pc.fill_null(pc.match_substring_regex(address, r"\d"), False), pc.is_valid(name))
    spot = pc.binary_join_element_wise(*(pc.if_else(numbered, None, axis).cast(pa.string()) for axis in (x, y)), ",")
    # A register that gives only the street lists it again each year.
    dates = pc.coalesce(records["issued"], records["expires"])
    dated = pc.or_(pc.is_valid(records["year"]), pc.is_valid(dates)).combine_chunks()
    street = pc.if_else(pc.or_(numbered, pc.and_(dated, pc.is_valid(name))), _comparable(address), None)
    where = pc.coalesce(street, id, pc.if_else(pc.is_valid(name), spot, None))
    keys = pc.binary_join_element_wise(pc.fill_null(_comparable(name), ""), where, "\n").cast(pa.binary())
    digests = b"".join([blake2b(key or b"", digest_size=8).digest() for key in keys.to_pylist()])
    return pa.array(np.frombuffer(digests, np.int64), mask=np.asarray(pc.is_null(keys)))


def _codes(column: Column) -> Codes:
    """A number for each distinct text, in the texts' own order; -1 for null."""
    distinct = pc.unique(column).drop_null().sort()
    return np.asarray(pc.fill_null(pc.index_in(column, distinct), -1), dtype=np.int64)


def _regroup(groups: Codes, codes: Codes) -> Codes:
    return np.unique(groups * (codes.max() + 2) + codes + 1, return_inverse=True)[1]


def _greatest(groups: Codes, values: NDArray[Any]) -> NDArray[Any]:
    """For each row, the greatest value in its group."""
    most = np.full(groups.max() + 1, -np.inf if values.dtype.kind == "f" else -1, dtype=values.dtype)
    np.fmax.at(most, groups, values)
    return most[groups]


def _split(groups: Codes, codes: Codes) -> Codes:
    """Part the rows whose codes differ. A row without one stays with the others."""
    return _regroup(groups, np.where(codes < 0, _greatest(groups, codes), codes))


def _split_by_distance(groups: Codes, x: NDArray[np.float64], y: NDArray[np.float64]) -> Codes:
    east, north = feet_from((0.0, _greatest(groups, y).clip(-90, 90)), x, y)
    spread = np.hypot(*(_greatest(groups, axis) + _greatest(groups, -axis) for axis in (east, north)))
    rows = np.flatnonzero((spread > _APART_FEET) & ~np.isnan(x))
    spots = np.full(len(groups), -1, dtype=np.int64)
    rows = rows[np.lexsort((north[rows], east[rows], groups[rows]))]
    # Each round, the westernmost record left in a group claims those near it.
    spot = 0
    while len(rows):
        first = np.r_[True, np.diff(groups[rows]) != 0]
        anchor = rows[first][np.cumsum(first) - 1]
        near = np.hypot(east[rows] - east[anchor], north[rows] - north[anchor]) <= _APART_FEET
        spots[rows[near]], rows, spot = spot, rows[~near], spot + 1
    return _split(groups, spots)


def _groups(records: pa.Table) -> Codes:
    groups = np.unique(pc.fill_null(records["key"], 0).to_numpy(), return_inverse=True)[1]
    alone = np.asarray(pc.is_null(records["key"]))
    groups[alone] = groups.max() + 1 + np.arange(np.count_nonzero(alone))
    city, zips = _codes(records["city"]), _codes(records["zip"])
    # Records with one ZIP are in one town, however they spell it. A ZIP stands in for a town that nobody names.
    town = np.where(zips < 0, city, _greatest(_regroup(groups, zips), city))
    town = np.where((town < 0) & (zips >= 0), city.max() + 1 + zips, town)
    groups = _split(_split(groups, town), _codes(records["state"]))
    if records["year"].null_count == records["issued"].null_count == len(records):
        return _split_by_distance(groups, *(records[axis].to_numpy() for axis in ("longitude", "latitude")))
    return groups


def _best_first(records: pa.Table, groups: Codes) -> tuple[Codes, Codes]:
    """The rows in a canonical order; and by location, the newest first, an open one ahead of a closed one of its date."""
    keys = [(name, "ascending") for name in (*TEXT_COLUMNS, *NUMBER_COLUMNS)]
    canonical = np.asarray(pc.sort_indices(records, keys), dtype=np.int64)
    status = np.asarray(pc.index_in(records["status"], pa.array([status.value for status in Status])))
    newest = [-_codes(records[name]) for name in ("collected", "issued", "year")]
    reviews = -np.nan_to_num(records["reviews"].to_numpy(), nan=-1)
    ranks = (reviews, status, *newest, groups)
    return canonical, canonical[np.lexsort([rank[canonical] for rank in ranks])]


def _distinct_ids(ids: str) -> str | None:
    return CATEGORY_SEPARATOR.join(sorted(set(ids.split(CATEGORY_SEPARATOR)) - {""})) or None


def _all_categories(records: pa.Table, groups: Codes, chosen: Codes) -> Column:
    """A hotel with a restaurant holds two licences in its latest year, and is both."""
    year, status, category = (_codes(records[name]) for name in ("year", "status", "categories"))
    chosen_by_group = np.empty(groups.max() + 1, dtype=np.int64)
    chosen_by_group[groups[chosen]] = chosen
    newest = chosen_by_group[groups]
    as_current = (year == year[newest]) & (status == status[newest])
    others = np.flatnonzero(as_current & (category >= 0) & (category != category[newest]))
    own = records["categories"].take(chosen).combine_chunks()
    if not len(others):
        return own
    extra = pa.table({"group": groups[others], "ids": records["categories"].take(others)})
    extra = extra.group_by("group", use_threads=False).aggregate([("ids", "distinct")]).combine_chunks()
    more = pc.binary_join(extra["ids_distinct"], CATEGORY_SEPARATOR).take(pc.index_in(groups[chosen], extra["group"]))
    joined = pc.binary_join_element_wise(own, more.combine_chunks(), CATEGORY_SEPARATOR, null_handling="replace")
    return each_distinct(joined, _distinct_ids)


def collapse(records: dict[str, Column]) -> pa.Table:
    """One row a location, in a canonical order, with the latest licence `year` beside the stored columns.

    Columns are taken out of `records` as they are used, so that memory never holds two whole tables.
    """
    groups = _groups(pa.table(records))
    canonical, ranked = _best_first(pa.table(records), groups)

    def best(among: Codes) -> Codes:
        """For each group, the first of its rows among these; -1 where it has none."""
        found = np.full(groups.max() + 1, -1, dtype=np.int64)
        first = np.r_[True, np.diff(groups[among]) != 0][: len(among)]
        found[groups[among][first]] = among[first]
        return found

    chosen = canonical[best(ranked)[groups[canonical]] == canonical]
    columns = {"categories": _all_categories(pa.table(records), groups, chosen)}
    names = [*TEXT_COLUMNS, *NUMBER_COLUMNS, "year"]
    for name in (name for name in names if name not in columns):
        pa.default_memory_pool().release_unused()
        column = records.pop(name)
        rows = best(ranked[np.asarray(pc.is_valid(column))[ranked]])[groups[chosen]] if name in _LASTING else chosen
        columns[name] = column.take(pa.array(rows, mask=rows < 0))
    return pa.table(columns).select(names)
