"""Where each sale is: from degrees, projected coordinates, a point written as text, or its parcel."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError, Question
from groundline_ingest.sales.fields import point_of
from groundline_ingest.sales.reading import Floats, Labels, Records, SalesReader
from groundline_ingest.tables import id_texts
from groundline_parcels.sphere import on_earth

# Each parcel's id, longitude and latitude, and then its facts where they are known.
Centres = Iterable[tuple[Any, ...]]
Facts = Mapping[str, Scalar]

_NOWHERE: tuple[Any, ...] = (np.nan, np.nan)


def locate(reader: SalesReader, found: Records, crs: str | None) -> None:
    """Leaves a longitude and latitude, else coordinates of an unknown system, else neither."""
    numbers = found.numbers
    pairs = {
        first: (numbers.pop(first, None), numbers.pop(second, None))
        for first, second in (("longitude", "latitude"), ("x", "y"))
    }
    (east, north), (x, y) = pairs["longitude"], pairs["x"]
    if crs and (x is None or y is None):
        axis = "x" if x is None else "y"
        message = f"A coordinate system needs projected coordinates, and no column seems to hold {axis}."
        raise InputError("missing_column", message, Question.of(f"map.{axis}", reader.table.headings))
    if crs and x is not None and y is not None:
        east, north = _degrees(x, y, crs)
    elif (east is None or north is None) and "point" in reader.columns:
        points = [(cell and point_of(cell)) or (np.nan, np.nan) for cell in reader.labels(reader.columns["point"])]
        east, north = np.array(points).T
    if east is not None and north is not None:
        # Nobody sells houses in Antarctica.
        if ((north < -60) | (north > 90)).sum() > np.isfinite(north).sum() / 2:
            reader.warnings.append("Latitude and longitude are in each other's columns, and were swapped.")
            east, north = north, east
        placed = on_earth(east, north)
        numbers["longitude"], numbers["latitude"] = np.where(placed, [east, north], np.nan).round(7)
    elif x is not None and y is not None:
        numbers["x"], numbers["y"] = np.where(np.isfinite(x + y) & ((x != 0) | (y != 0)), [x, y], np.nan)


def _degrees(x: Floats, y: Floats, crs: str) -> tuple[Floats, Floats]:
    import pyproj

    try:
        east, north = pyproj.Transformer.from_crs(crs, "EPSG:4326", always_xy=True).transform(x, y)
    except pyproj.exceptions.ProjError:
        raise InputError("bad_option", f"{crs!r} is not a coordinate system: give one such as EPSG:2834.") from None
    return east, north


def locate_by_parcel(reader: SalesReader, found: Records, centres: Centres) -> list[Facts]:
    """Place the sales that have no place yet, and return the facts of each one's parcel."""
    if "parcel_id" not in found.labels:
        message = "Sales are placed by their parcels' ids, and no column seems to hold those."
        raise InputError("missing_column", message, Question.of("map.parcel_id", reader.table.headings))
    parcels = _Parcels(centres)
    ids = _ids_on_the_map(reader, found, parcels)
    lots = [parcels.find(id) for id in ids]
    points = np.array([lot[:2] for lot in lots]).round(7)
    if np.isnan(points).all():
        examples = f"The sales have ids like {next(filter(None, ids), '')!r}, and it like {parcels.example!r}."
        raise InputError("unknown_parcel", f"No sale's parcel is in that jurisdiction. {examples}")
    for name, column in zip(("longitude", "latitude"), points.T, strict=True):
        own = found.numbers.get(name, column)
        found.numbers[name] = np.where(np.isnan(own), column, own)
    return [lot[2] if len(lot) > 2 else {} for lot in lots]


class _Parcels:
    """An id matches as written, else without punctuation if only one does."""

    def __init__(self, centres: Centres) -> None:
        self._exact = {id: tuple(lot) for id, *lot in centres}
        self._loose: dict[str, tuple[Any, ...]] = {}
        for id, lot in self._exact.items():
            self._loose[_bare(id)] = lot if self._loose.get(_bare(id), lot)[:2] == lot[:2] else _NOWHERE
        self.example = next(iter(self._exact), "")

    def find(self, id: str | None) -> tuple[Any, ...]:
        if not id:
            return _NOWHERE
        return self._exact.get(id) or self._loose.get(_bare(id)) or self._loose.get(_as_bbl(id), _NOWHERE)

    def count_found(self, ids: Iterable[str | None]) -> int:
        return sum(self.find(id) is not _NOWHERE for id in set(ids))


def _ids_on_the_map(reader: SalesReader, found: Records, parcels: _Parcels) -> Labels:
    """An assessor's table often has an account number, which reads as the id, beside the number that the map uses."""
    ids = found.labels["parcel_id"]
    most, chosen = parcels.count_found(ids), None
    if most >= len(set(ids)) / 2:
        return ids
    for heading in reader.unused():
        if pa.types.is_nested(reader.rows[heading].type):
            continue
        other = reader.labels(heading, id_texts)
        count = parcels.count_found(other)
        # A column of small numbers, such as bedrooms, can match by chance. It has few distinct ones.
        if count > most and count >= max(len(set(other)) / 2, len(other) / 10):
            ids, most, chosen = other, count, heading
    if chosen:
        reader.warnings.append(f"The parcels were found by column {chosen!r}, whose ids are those of the map.")
    return ids


def _bare(id: str) -> str:
    return re.sub(r"[\W_]", "", id).casefold().lstrip("0")


def _as_bbl(id: str) -> str:
    """New York's map writes borough, block and lot as one number, of one, five and four digits."""
    parts = re.fullmatch(r"(\d)-(\d{1,5})-(\d{1,4})", id)
    return f"{parts[1]}{parts[2]:0>5}{parts[3]:0>4}" if parts else id
