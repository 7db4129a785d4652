"""Check a bundle's golden parcels, and turn each recorded answer into an assertion."""

import math
from collections.abc import Collection, Iterator

from groundline_jurisdictions import intervals
from groundline_jurisdictions.bundle.rows import Rows
from groundline_jurisdictions.bundle.schema import GoldenFile, GoldenParcel, GoldenUse, many
from groundline_jurisdictions.conditions import parse
from groundline_jurisdictions.model import Expected, Golden, RuleSet

_SETBACKS = ("front", "side", "street_side", "rear")
_FIGURES = (
    *_SETBACKS,
    "lesser_side",
    "buildable_sqft",
    "units",
    "storeys",
    "max_floor_area",
    "accessory_units",
    "units_by_permit",
)


def golden_parcels(rows: Rows, file: GoldenFile, rules: RuleSet, inherited: Collection[str] = ()) -> tuple[Golden, ...]:
    """A parcel may be silent on the `inherited` uses, since the bundle that they come from may gain more."""
    return tuple(
        Golden(
            name=entry.parcel or f"a drawn lot in {entry.district}",
            parcel_id=entry.parcel,
            lot=entry.lot,
            district=entry.district,
            overlays=many(entry.overlays),
            assumptions=entry.set,
            expected=(*_of_lot(rows, entry), *_of_uses(rows, entry, rules, inherited)),
            labelled_by=entry.labelled_by or file.labelled_by,
            where=rows.reader.at(entry),
        )
        for entry in file.parcels
    )


def gaps(golden: tuple[Golden, ...]) -> Iterator[str]:
    """What the golden parcels must hold between them to prove anything."""
    recorded = {expected.what for each in golden for expected in each.expected}
    if not golden:
        yield "There are no golden parcels: record some in golden.yaml."
    elif not ({"buildable_sqft", "units"} <= recorded and recorded.intersection(_SETBACKS)):
        yield "The golden parcels must record setbacks, `buildable_sqft` and `units`, and not statuses alone."


def _of_lot(rows: Rows, entry: GoldenParcel) -> Iterator[Expected]:
    """A drawn lot is put in its district and overlays, so they are no assertion."""
    if entry.parcel:
        yield Expected(what="district", value=entry.district, where=rows.reader.at(entry, "district"))
        yield Expected(what="also_in", value=many(entry.also_in), where=rows.reader.at(entry, "also_in"))
        overlays = tuple(sorted(many(entry.overlays)))
        yield Expected(what="overlays", value=overlays, where=rows.reader.at(entry, "overlays"))


def _of_uses(rows: Rows, entry: GoldenParcel, rules: RuleSet, inherited: Collection[str]) -> Iterator[Expected]:
    reader = rows.reader
    for use, recorded in entry.uses.items():
        if not rows.known(entry.uses, use, use, rows.uses, "use"):
            continue
        if not isinstance(recorded, GoldenUse):
            yield Expected(use=use, what="status", value=recorded.value, where=reader.at(entry.uses, use))
            continue
        yield Expected(use=use, what="status", value=recorded.status.value, where=reader.at(recorded, "status"))
        if recorded.reason:
            yield Expected(use=use, what="reason", value=recorded.reason, where=reader.at(recorded, "reason"))
        for what in _FIGURES:
            if working := rows.formula(recorded, what, getattr(recorded, what), ["pi"]):
                low, high = intervals.number(parse(working).evaluate({"pi": intervals.exactly(math.pi)}))
                if low != high or not math.isfinite(low):
                    reader.mistake(recorded, what, f"`{what}` must come to one number.")
                yield Expected(use=use, what=what, value=round(float(low), 6), where=reader.at(recorded, what))
    others = [use.id for use in rules.uses if use.id not in entry.uses]
    if entry.other_uses:
        where = reader.at(entry, "other_uses")
        yield from (Expected(use=use, what="status", value=entry.other_uses.value, where=where) for use in others)
    elif unrecorded := [use for use in others if use not in inherited]:
        reader.mistake(
            entry, "uses", f"give the status of {', '.join(unrecorded)} too, or one for them all as `other_uses`."
        )
