"""What labelling found out about a lot, as the facts that rules read, with any doubt and the range that it gives."""

from typing import NamedTuple

from groundline_contracts.base import Scalar
from groundline_contracts.parcels import LOT_LINES_DOUBT
from groundline_parcels.lot_lines import frontage
from groundline_parcels.lot_lines.sides import LOT_TYPES

Facts = dict[str, Scalar]

# Every fact that follows from a lot's labels.
FACTS = frozenset(
    {"lot_type", "lot_street_frontage", LOT_LINES_DOUBT}
    | {name + end for name in ("lot_frontage", "lot_width", "lot_depth") for end in ("", "_low", "_high")}
)

LANDLOCKED: Facts = {
    "lot_type": "landlocked",
    "lot_frontage": 0.0,
    "lot_street_frontage": 0.0,
    LOT_LINES_DOUBT: "The lot touches no street, so which line is its front is not known.",
}
OFF_THE_STREET: Facts = LANDLOCKED | {
    LOT_LINES_DOUBT: "The lot touches no street, only an alley or common land, so either end may be its front."
}
ALONE: Facts = {LOT_LINES_DOUBT: "No street is mapped near the lot, so its lines are not labelled."}

_MOST_PLAIN_LINES = 16


class Finding(NamedTuple):
    """A row of the table that `sides.label` fills in."""

    found: float
    tied: float
    type: float
    frontage: float
    all_frontage: float
    width: float
    depth: float
    front_face: float

    def measures(self) -> Facts:
        return {
            "lot_type": LOT_TYPES[int(self.type)],
            "lot_frontage": self.frontage,
            "lot_street_frontage": self.all_frontage,
            "lot_width": self.width,
            "lot_depth": self.depth,
        }

    def doubts(self, parts: int, lines: int, beside_open_land: bool) -> Facts:
        if self.tied:
            why = "The lot is on a corner, and the map does not settle which frontage is its front."
        elif self.found == frontage.BY_NEAREST_STREET:
            why = "No centreline runs along the lot, so its front is the line nearest to a street."
        elif self.found != frontage.BY_STREET:
            why = "No centreline or address shows the lot's street, so its front is where it faces a gap between lots."
        elif parts > 1:
            why = "The lot is in several parts, so its width and depth are rough."
        elif lines > _MOST_PLAIN_LINES:
            why = "The lot has so many lines that its rear, width and depth are rough."
        elif beside_open_land:
            return {LOT_LINES_DOUBT: "A side or rear line faces open land, so it may be a frontage too."}
        else:
            return {}
        # With another line for the front, width and depth would change places. A guessed street may be none.
        only_front = self.found != frontage.BY_STREET and LOT_TYPES[int(self.type)] != "corner"
        ranges = {} if only_front else dict.fromkeys(("lot_width", "lot_depth"), (self.width, self.depth))
        if self.found != frontage.BY_STREET:
            ranges["lot_frontage"] = (0.0, self.frontage)
        elif self.tied:
            ranges["lot_frontage"] = (self.frontage, round(self.all_frontage - self.frontage, 1))
        facts: Facts = {LOT_LINES_DOUBT: why}
        for name, ends in ranges.items():
            facts |= {f"{name}_low": min(ends), f"{name}_high": max(ends)}
        return facts
