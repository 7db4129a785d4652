"""Where each sale is: from degrees, projected coordinates, a point written as text, or its parcel."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from groundline_contracts.base import Scalar
from groundline_contracts.errors import InputError
from groundline_ingest.sales.fields import point_of
from groundline_ingest.sales.reading import Floats, Records, SalesReader

# Each parcel's id, longitude and latitude, and then its facts where they are known.
Centres = Iterable[tuple[Any, ...]]
Facts = Mapping[str, Scalar]


def locate(reader: SalesReader, found: Records, crs: str | None) -> None:
    """Leaves a longitude and latitude, else coordinates of an unknown system, else neither."""
    numbers = found.numbers
    pairs = {
        first: (numbers.pop(first, None), numbers.pop(second, None))
        for first, second in (("longitude", "latitude"), ("x", "y"))
    }
    (east, north), (x, y) = pairs["longitude"], pairs["x"]
    if crs and (x is None or y is None):
        raise InputError("missing_column", "--crs needs projected coordinates: give --map x=COLUMN --map y=COLUMN.")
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
        placed = (np.abs(east) <= 180) & (np.abs(north) <= 90) & ((east != 0) | (north != 0))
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


def locate_by_parcel(found: Records, centres: Centres) -> list[Facts]:
    """Place the sales that have no place yet, and return the facts of each one's parcel.

    An id matches as written, else without punctuation if only one does.
    """
    if "parcel_id" not in found.labels:
        raise InputError("missing_column", "--locate needs each sale's parcel: give --map parcel_id=COLUMN.")
    nowhere: tuple[Any, ...] = (np.nan, np.nan)
    exact = {id: tuple(lot) for id, *lot in centres}
    loose: dict[str, tuple[Any, ...]] = {}
    for id, lot in exact.items():
        loose[_bare(id)] = lot if loose.get(_bare(id), lot)[:2] == lot[:2] else nowhere
    ids = found.labels["parcel_id"]
    lots = [exact.get(id) or loose.get(_bare(id)) or loose.get(_as_bbl(id), nowhere) if id else nowhere for id in ids]
    points = np.array([lot[:2] for lot in lots]).round(7)
    if np.isnan(points).all():
        examples = f"The sales have ids like {next(filter(None, ids), '')!r}, and it like {next(iter(exact), '')!r}."
        raise InputError("unknown_parcel", f"No sale's parcel is in that jurisdiction. {examples}")
    for name, column in zip(("longitude", "latitude"), points.T, strict=True):
        own = found.numbers.get(name, column)
        found.numbers[name] = np.where(np.isnan(own), column, own)
    return [lot[2] if len(lot) > 2 else {} for lot in lots]


def _bare(id: str) -> str:
    return re.sub(r"[\W_]", "", id).casefold().lstrip("0")


def _as_bbl(id: str) -> str:
    """New York's map writes borough, block and lot as one number, of one, five and four digits."""
    parts = re.fullmatch(r"(\d)-(\d{1,5})-(\d{1,4})", id)
    return f"{parts[1]}{parts[2]:0>5}{parts[3]:0>4}" if parts else id
