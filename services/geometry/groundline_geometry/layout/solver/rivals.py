"""Find the plans that cannot pay most for the land whatever the rents and costs, so that they need not be priced."""

from groundline_geometry.layout.solver.records import IN_PODIUM, ON_SURFACE, Record, Records, inner
from groundline_jurisdictions.intervals import Numbers
from groundline_parcels.compiled import compiled
from groundline_parcels.plane import Floats

# A square foot of floor is worth more than the site work under this many square feet of footprint.
_FOOTPRINT_A_SQFT = 10.0
# Areas that differ by less are the same.
_SQFT = 1e-3


@inner
def _is_as_good(one: Record, other: Record) -> bool:
    """It has the same dwellings and stalls, and no less to let, and costs no more to build."""
    if one.units != other.units or one.parked != other.parked or one.construction > other.construction:
        return False
    if one.stalls[IN_PODIUM] > other.stalls[IN_PODIUM] or one.stalls[ON_SURFACE] < other.stalls[ON_SURFACE]:
        return False
    for kind in range(4):
        if one.flats[kind] != other.flats[kind]:
            return False
    gained, saved = one.net_area - other.net_area, other.floor_area - one.floor_area
    spread = (one.footprint - other.footprint) / _FOOTPRINT_A_SQFT
    return bool(min(min(gained, saved), min(one.shop_area - other.shop_area, gained + saved - spread)) > -_SQFT)


@compiled
def mark_outdone(plans: Records, affordable_share: Floats, offered: Numbers) -> None:
    """Clear `offered` for each plan that another on its lot is as good as. Of equals, the first is kept."""
    first = 0
    for later in range(len(plans)):
        if plans[later].lot != plans[first].lot:
            first = later
        for earlier in range(first, later):
            if not (offered[earlier] and offered[later]):
                continue
            more_affordable = affordable_share[later] - affordable_share[earlier]
            if more_affordable >= 0 and _is_as_good(plans[earlier], plans[later]):
                offered[later] = False
            elif more_affordable <= 0 and _is_as_good(plans[later], plans[earlier]):
                offered[earlier] = False
