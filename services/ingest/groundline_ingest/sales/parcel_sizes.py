"""A register of transfers gives a parcel and a price. What was sold is then taken from the parcel's own record."""

from collections.abc import Sequence

import numpy as np

from groundline_contracts.sales import PropertyKind
from groundline_ingest.sales.places import Facts
from groundline_ingest.sales.reading import Floats, Records
from groundline_parcels.property_kinds import kind_named

_OF_THE_BUILDING = ("building_area", "year_built", "assessed_total")


def describe_by_parcel(found: Records, parcels: Sequence[Facts], kinds_are_guessed: bool) -> list[str]:
    """Fills what the file leaves blank, and says how much that was."""
    built = _numbers(parcels, "year_built")
    # Whatever was sold, it was not a building that went up afterwards.
    stood = ~(built > found.days.astype("datetime64[Y]").astype(np.int64) + 1970)
    if kinds_are_guessed:
        for sale in np.flatnonzero(stood).tolist():
            found.kinds[sale] = _kind(parcels[sale]) or found.kinds[sale]
    # One of many owners sells a part of the lot.
    whole_lot = (found.kinds != PropertyKind.CONDO) & ~(_numbers(parcels, "owners") > 1)
    as_recorded = whole_lot & stood & ((found.kinds != PropertyKind.LAND) | ~(_numbers(parcels, "building_area") > 0))
    filled = {}
    for name in ("lot_area", *_OF_THE_BUILDING):
        recorded, own = _numbers(parcels, name), found.numbers.get(name, np.full(len(parcels), np.nan))
        taken = ~(own > 0) & (recorded > 0) & (whole_lot if name == "lot_area" else as_recorded)
        if taken.any():
            found.numbers[name], filled[name] = np.where(taken, recorded, own), int(taken.sum())
    counts = ", ".join(f"{name.replace('_', ' ')} for {count:,}" for name, count in filled.items())
    return [f"Taken from the parcels as they are recorded now: {counts}."] if filled else []


def _numbers(parcels: Sequence[Facts], name: str) -> Floats:
    return np.array([np.nan if isinstance(fact := facts.get(name, np.nan), str) else fact for facts in parcels], float)


def _kind(facts: Facts) -> PropertyKind | None:
    named, is_built = kind_named(str(facts.get("land_use", ""))), bool(facts.get("building_area"))
    return PropertyKind.BUILDING if is_built and named in (None, PropertyKind.LAND) else named
