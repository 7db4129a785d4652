"""A register of transfers gives a parcel and a price. What was sold is then taken from the parcel's own record."""

from collections.abc import Iterator, Sequence

import numpy as np

from groundline_contracts.sales import AREA_AS_SOLD, PropertyKind
from groundline_ingest.sales.deeds import Mask
from groundline_ingest.sales.places import Facts
from groundline_ingest.sales.reading import Floats, Records
from groundline_parcels.property_kinds import kind_named

_OF_THE_BUILDING = ("building_area", "year_built", "assessed_total")
# The file and the parcels measure differently where the median ratio over this many sales is further from one than this.
_FEWEST_COMPARED, _TOLERANCE = 20, 1.1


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
    warnings = list(_measure_as_the_parcels_do(found, parcels, as_recorded))
    filled = {}
    for name in ("lot_area", *_OF_THE_BUILDING):
        recorded = _numbers(parcels, name)
        own = found.numbers.get(name, np.full(len(parcels), np.nan))
        taken = ~(own > 0) & (recorded > 0) & (whole_lot if name == "lot_area" else as_recorded)
        if taken.any():
            found.numbers[name], filled[name] = np.where(taken, recorded, own), int(taken.sum())
    counts = ", ".join(f"{name.replace('_', ' ')} for {count:,}" for name, count in filled.items())
    return warnings + ([f"Taken from the parcels as they are recorded now: {counts}."] if filled else [])


def _measure_as_the_parcels_do(found: Records, parcels: Sequence[Facts], as_recorded: Mask) -> Iterator[str]:
    """A lot is valued by comparing its record with the sales, so both must have the same roll and the same kind of area."""
    if ratio := _disagreement(found, parcels, as_recorded, "assessed_total"):
        del found.numbers["assessed_total"]
        yield f"The parcels' assessments are {ratio:.2f} times the file's, so of another roll. Theirs are used."
    if ratio := _disagreement(found, parcels, as_recorded, "building_area"):
        own, recorded = found.numbers["building_area"], _numbers(parcels, "building_area")
        scaled = np.where(found.kinds == PropertyKind.CONDO, own, (own * ratio).round())
        found.numbers[AREA_AS_SOLD] = own
        found.numbers["building_area"] = np.where(as_recorded & (recorded > 0), recorded, scaled)
        yield (
            f"The parcels' floor areas are {ratio:.2f} times the file's, so they are measured another way. "
            "Theirs are used to compare properties, and the file's for prices a square foot."
        )


def _disagreement(found: Records, parcels: Sequence[Facts], as_recorded: Mask, name: str) -> float | None:
    """The median of the parcel's figure over the file's, where that is far from one."""
    own = found.numbers.get(name, np.zeros(len(parcels)))
    recorded = _numbers(parcels, name)
    both = as_recorded & (own > 0) & (recorded > 0)
    if both.sum() < _FEWEST_COMPARED:
        return None
    ratio = float(np.median(recorded[both] / own[both]))
    return None if 1 / _TOLERANCE <= ratio <= _TOLERANCE else ratio


def _numbers(parcels: Sequence[Facts], name: str) -> Floats:
    return np.array([np.nan if isinstance(fact := facts.get(name, np.nan), str) else fact for facts in parcels], float)


def _kind(facts: Facts) -> PropertyKind | None:
    named = kind_named(str(facts.get("land_use", "")))
    is_built = bool(facts.get("building_area"))
    return PropertyKind.BUILDING if is_built and named in (None, PropertyKind.LAND) else named
