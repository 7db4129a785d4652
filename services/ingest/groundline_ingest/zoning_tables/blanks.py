"""A blank is not "no limit". Where an envelope cannot be drawn without the figure, a cautious one is presumed."""

from typing import Any, NamedTuple

_BASIS = "The table gives no figure. This is a cautious stand-in, and not the ordinance's rule"


class StandIn(NamedTuple):
    fact: str
    label: str
    # The range that the real rule lies in, in feet.
    low: float
    high: float
    presumed: str

    def entry(self) -> dict[str, Any]:
        return {
            "label": f"The {self.label} that the table does not give",
            "unit": "ft",
            "low": self.low,
            "high": self.high,
        }

    def presumption(self) -> dict[str, Any]:
        return {"fact": self.fact, "value": self.presumed, "basis": _BASIS}


# Yards grow with the lot, as ordinances' do, so that a stand-in alone never makes a lot unbuildable.
STAND_INS = {
    "setback_front": StandIn("blank_front_setback", "front setback", 0, 200, "min(lot_depth / 4, 50)"),
    "setback_side_int": StandIn("blank_side_setback", "side setback", 0, 200, "min(lot_width / 6, 25)"),
    "setback_side_ext": StandIn("blank_street_side_setback", "street side setback", 0, 200, "min(lot_width / 4, 50)"),
    "setback_rear": StandIn("blank_rear_setback", "rear setback", 0, 200, "min(lot_depth / 4, 50)"),
    "height": StandIn("blank_height", "height limit", 15, 1000, "30"),
}


class Need(NamedTuple):
    """A condition on a use, which becomes a fact that a user can state."""

    label: str
    # It finishes the sentence "It needs ...".
    text: str


USE_IS_ALLOWED = "use_is_allowed"
MEETS_LOT_AREA = "meets_blank_lot_area"
MEETS_DENSITY = "meets_blank_density"
# What the table does not settle.
NEEDS = {
    USE_IS_ALLOWED: Need(
        "The use is allowed in the district", "to be allowed in this district, which the table does not say"
    ),
    MEETS_LOT_AREA: Need(
        "The lot is large enough for the ordinance", "a lot of the least area, for which the table gives no figure"
    ),
    MEETS_DENSITY: Need(
        "The ordinance allows so many dwellings",
        "to keep within the limit on density, for which the table gives no figure",
    ),
}
ALLOWED_PRESUMPTION = {
    "fact": USE_IS_ALLOWED,
    "value": True,
    "basis": "A table that gives standards for a kind of dwelling in a district very likely allows it there",
}
