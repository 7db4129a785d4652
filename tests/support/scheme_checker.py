"""Measures a scheme from its exported shapes alone, with Shapely. It imports nothing from `groundline_geometry.layout`.

The rules are resolved anew for the building as drawn: its height, dwellings, floor area and footprint.
"""

import itertools

import numpy as np
import shapely

from groundline_contracts.assumptions import CATALOGUE, Choices
from groundline_geometry.capacity.sizing import PERMITTED, Sizing, size_use
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.setbacks import setbacks_of
from groundline_geometry.zoning.trial import Trial
from groundline_jurisdictions.intervals import exactly

# Shapes are exported to a thousandth of a foot.
FEET, SQFT = 0.02, 2.0
NARROWEST = 12
# The ADA Standards' table 208.2: the most stalls that each number of accessible ones serves.
ACCESSIBLE = (25, 50, 75, 100, 150, 200, 300, 400, 500)


def violations(candidate, site, values, parcel, jurisdiction, assumptions=None):
    """Sentences; none for a sound scheme."""
    if not candidate.placed or candidate.option == "keep":
        return []
    drawn = Drawn(candidate, site, parcel, assumptions or {})
    found = [*drawn.shapes(), *drawn.figures(values), *drawn.dwellings(), *drawn.parking()]
    if candidate.option == "split":
        return found + list(drawn.split())
    # On a lot in several districts, the scheme must meet the rules of one of them.
    terms = Terms.of(jurisdiction.rules, assumptions or {})
    batch = Batch.of(parcel, jurisdiction)
    use = next(use for use in jurisdiction.rules.uses if use.id == candidate.use)
    rulings = [size_use(group, use, terms) for group in batch.groups(batch.parts, terms.rules, terms.stated)]
    by_part = [
        list(drawn.standards(each)) for each in rulings if isinstance(each, Sizing) and each.ranks[0] == PERMITTED
    ]
    # Or else those of all of them, each as if it covered the whole lot.
    if len(batch.parts) > 1 and all(by_part):
        codes = {part.district for _, part in batch.parts}
        whole = [each for each in batch.undivided if each[1].district in codes]
        rulings = [size_use(group, use, terms) for group in batch.groups(whole, terms.rules, terms.stated)]
        if all(isinstance(each, Sizing) and each.ranks[0] == PERMITTED for each in rulings):
            by_part.append([violation for each in rulings for violation in drawn.standards(each)])
    return found + min(by_part, key=len, default=["the use is not permitted"])


def united(shapes):
    """Closed over the slivers that rounding leaves between neighbours."""
    grown = shapely.union_all(shapely.buffer(list(shapes), FEET / 4, join_style="mitre"))
    return grown.buffer(-FEET / 4, join_style="mitre")


def sides_of(shape):
    corners = np.array(shapely.oriented_envelope(shape).exterior.coords)
    return sorted(np.hypot(*(corners[1:3] - corners[:2]).T))


def outside(shape, container):
    return not container.buffer(FEET).covers(shape)


def overlaps(shapes):
    inset = shapely.buffer(list(shapes), -FEET)
    one, other = shapely.STRtree(inset).query(inset, "intersects")
    return bool((one < other).any())


class Drawn:
    def __init__(self, candidate, site, parcel, assumptions):
        self.candidate, self.parcel = candidate, parcel
        self.choices = Choices(CATALOGUE, assumptions)
        self.lot = shapely.MultiPolygon([(part[0], part[1:]) for part in site.outline])
        self.lines = [
            shapely.LineString(ring[i : i + 2]) for part in site.outline for ring in part for i in range(len(ring) - 1)
        ]
        self.sides = site.sides
        self.placed = [(each, shapely.Polygon(each.ring)) for each in candidate.shapes]
        self.built = united(self.of("building"))
        self.standing = united(self.of("existing")) if self.of("existing") else shapely.Polygon()
        self.paving = united([*self.of("stall"), *self.of("aisle")]).difference(self.built)
        self.stalls = [(each, shape) for each, shape in self.placed if each.role == "stall"]

    def of(self, *roles, storey=None):
        return [
            shape
            for each, shape in self.placed
            if each.role in roles and (storey is None or each.first_storey <= storey <= each.last_storey)
        ]

    def shapes(self):
        if any(not shape.is_valid or not shape.area for _, shape in self.placed):
            yield "a shape is not valid"
        if any(outside(shape, self.lot) for shape in self.of("building", "stall", "aisle", "new_lot")):
            yield "a shape leaves the lot"
        for building in self.of("building"):
            # A wing narrower than twice the inset vanishes, and does not grow back.
            inset = NARROWEST / 2 - FEET
            if (
                building.area - building.buffer(-inset, join_style="mitre").buffer(inset, join_style="mitre").area
                > SQFT
            ):
                yield "a wing is under 12 ft"
        open_air = [
            s
            for each, s in self.placed
            if each.role in ("stall", "aisle") and each.kind not in ("tuck_under", "podium")
        ]
        open_air = (
            [shape for shape in open_air if outside(shape, self.built)]
            if self.candidate.podium_stalls or self.candidate.tuck_under_stalls
            else open_air
        )
        if overlaps([*self.of("building", storey=1), *open_air, self.standing]):
            yield "buildings or paving overlap"
        if overlaps(self.of("stall", "aisle")) or overlaps(self.of("new_lot")):
            yield "stalls, aisles or new lots overlap"

    def figures(self, values):
        candidate, prefix = self.candidate, f"use.{self.candidate.use}"
        storeys = [
            (each.last_storey - each.first_storey + 1) * s.area for each, s in self.placed if each.role == "building"
        ]
        under = sum(shape.area for each, shape in self.stalls if each.kind != "surface")
        is_new = candidate.option != "convert"
        if is_new and abs(self.built.area - candidate.footprint) > SQFT + 1e-4 * candidate.footprint:
            yield "the footprint is not the drawing's"
        if abs(self.paving.area - candidate.paved_area) > 2 * SQFT + 0.002 * candidate.paved_area:
            yield f"the paving is {self.paving.area:.0f}, not {candidate.paved_area:.0f}"
        least = sum(storeys) - (candidate.footprint if under else 0)
        if is_new and not least - 5 * SQFT <= candidate.floor_area <= (sum(storeys) - under) * 1.0001 + 5 * SQFT:
            yield "the floor area is not the drawing's"
        for kind in ("surface", "tuck_under", "podium"):
            if sum(each.kind == kind for each, _ in self.stalls) != getattr(candidate, f"{kind}_stalls"):
                yield f"the {kind} stalls are not the drawing's"
        kept = 0 if candidate.option in ("accessory", "split") else candidate.units_kept
        if candidate.units + kept > values[f"{prefix}.units"].value:
            yield "it has more dwellings than the capacity"
        if candidate.floor_area > values[f"{prefix}.floor_area"].value + 1e-6:
            yield "it has more floor area than the capacity"

    def dwellings(self):
        candidate, counted = self.candidate, {}
        if candidate.option == "convert":
            return
        for each, shape in self.placed:
            if each.role == "dwelling":
                counted[each.kind] = counted.get(each.kind, 0) + each.dwellings
                if sides_of(shape)[0] < NARROWEST - FEET:
                    yield "a dwelling is under 12 ft wide"
        if counted != candidate.dwellings or sum(counted.values()) != candidate.units:
            yield f"the dwellings drawn are {counted}, not {candidate.dwellings}"
        for storey in sorted({each.first_storey for each, _ in self.placed}):
            floor = united(self.of("building", storey=storey))
            rooms, shared = (
                self.of("dwelling", "core", "corridor", "shop", storey=storey),
                self.of("core", "corridor", storey=storey),
            )
            if overlaps(rooms) or any(outside(room, floor) for room in rooms):
                yield "rooms overlap or leave the building"
            walls, halls = floor.boundary.buffer(FEET), united(shared).buffer(FEET) if shared else None
            for dwelling in self.of("dwelling", storey=storey):
                if dwelling.boundary.intersection(walls).length < 10:
                    yield "a dwelling has no outside wall"
                if halls and dwelling.boundary.intersection(halls).length < 3:
                    yield "a dwelling has no door on a stair or corridor"
            if storey == 1 and shared and overlaps([*rooms, *self.of("stall")]):
                yield "a stall is in a flat or a stair"

    def parking(self):
        if not self.stalls:
            return
        width, depth, aisle = (self.choices.peek(f"parking.{name}") for name in ("stall_width", "stall_depth", "aisle"))
        beyond = self.parcel.beyond if len(self.parcel.beyond) == len(self.sides) else " " * len(self.sides)
        street_labels = "FS" if "F" in self.sides else "SU"
        streets = shapely.union_all(
            [
                line
                for line, side, across in zip(self.lines, self.sides, beyond, strict=True)
                if side in street_labels or across in "SA"
            ]
        )
        # The public way is drivable. A car is 8 ft wide, so only paving that is at least as wide joins up.
        public = streets.buffer(2 * aisle).difference(self.lot.buffer(-FEET))
        lanes = [shape for each, shape in self.placed if each.role == "aisle" and each.kind != "access"]
        drivable = united([*lanes, public])
        centre = drivable.buffer(-3.9, join_style="mitre")
        joined = [part for part in shapely.get_parts(centre) if part.intersects(public)]
        reached = shapely.union_all(joined).buffer(3.9 + 2 * FEET, join_style="mitre")
        for _, stall in self.stalls:
            short, long = sides_of(stall)
            if short < width - FEET or long < depth - FEET:
                yield "a stall is too small"
            if not any(reached.covers(room) for room in self._room_to_back_out(stall, long, aisle)):
                yield "a stall cannot be reached"
        is_houses = not self.of("core") and self.candidate.units
        if (
            not is_houses
            and (self.candidate.units >= 4 or not self.candidate.units)
            and self.candidate.option != "convert"
        ):
            count = len(self.stalls)
            due = (
                1 + sum(count > most for most in ACCESSIBLE)
                if count <= 500
                else min(count / 50, 20 + (count - 1000) / 100 if count > 1000 else 20)
            )
            if sum(each.accessible for each, _ in self.stalls) < due:
                yield "there are too few accessible stalls"

    def _room_to_back_out(self, stall, long, aisle):
        """A car's width, for an aisle's depth beyond each end of a stall. A drive may run straight to the street."""
        corners = np.array(stall.exterior.coords)
        for start, end in itertools.pairwise(corners):
            if np.hypot(*(end - start)) < long - 1:
                middle = (start + end) / 2
                outward = (middle - corners[:-1].mean(axis=0)) * 2 / long
                room = shapely.LineString([middle, middle + outward * (aisle - 2 * FEET)]).buffer(3.9, cap_style="flat")
                yield room.intersection(self.lot.buffer(1))

    def split(self):
        lots = {each.kind: shape for each, shape in self.placed if each.role == "new_lot"}
        if (
            outside(self.built, lots["new"])
            or outside(self.paving, lots["new"])
            or self.standing.intersects(lots["new"])
        ):
            yield "a building is on the wrong lot"

    def standards(self, sizing):
        candidate, area = self.candidate, float(np.ravel(sizing.site.area)[0])
        keeps, builds = candidate.option != "rebuild", not self.built.is_empty
        height = max((each.top for each, _ in self.placed if each.role == "building"), default=0.0)
        storeys = max((each.last_storey for each, _ in self.placed if each.role == "building"), default=1)
        units = candidate.units_kept if candidate.option == "accessory" else candidate.units + candidate.units_kept
        footprint = self.built.area + self.standing.area
        floor_area = candidate.floor_area + (self.parcel.facts.get("building_area", 0) if keeps else 0)
        measures = dict.fromkeys(("height", "height_top", "height_plate", "height_eave", "height_deck"), height)
        measures |= {
            "fl_area": floor_area,
            "far": floor_area / area,
            "footprint": footprint,
            "lot_cov_bldg": 100 * footprint / area,
        }
        supposed = {name: exactly(value) for name, value in measures.items() if name not in sizing.site.definitions}
        trial = Trial(
            sizing.site.supposing(supposed),
            sizing.use,
            sizing.program,
            "strict",
            float(storeys),
            float(units or floor_area / 100),
        )

        def limit(name, bound):
            return float(np.ravel(trial.limit(name, bound))[0])

        envelopes = sizing.group.envelopes
        envelope = envelopes.envelope(0, envelopes.table(setbacks_of(trial, "strict"))[0]).shape
        # The envelope's arcs are drawn as chords, and so is a little generous; a twentieth of a foot is its own error.
        if builds and not envelope.buffer(0.05).covers(self.built):
            yield "a building leaves the envelope"
        front = shapely.union_all([line for line, side in zip(self.lines, self.sides, strict=True) if side == "F"])
        if (
            builds
            and not keeps
            and not front.is_empty
            and self.built.distance(front) > limit("setback_front", "max") + 0.5
        ):
            yield "it stands too far from the street"
        ground = footprint + self.paving.area
        added = bool(builds or self.stalls)
        for name, bound, actual, applies in (
            ("height", "max", height, builds),
            ("stories", "max", storeys, builds),
            ("stories", "min", storeys, not keeps),
            ("far", "max", (floor_area - SQFT) / area, builds),
            ("far", "min", (floor_area + SQFT) / area, not keeps),
            ("fl_area", "max", floor_area - SQFT, builds),
            ("footprint", "max", footprint - SQFT, builds),
            ("lot_cov_bldg", "max", 100 * (footprint - SQFT) / area, builds),
            ("impervious_cover", "max", 100 * (ground - 2 * SQFT) / area, added),
            ("open_space", "min", 100 * (1 - (ground - 2 * SQFT) / area), added),
            ("unit_qty", "max", units, True),
            ("unit_qty", "min", units, candidate.units),
            ("unit_density", "max", units * 43_560 / area, True),
            ("lot_size_per_unit", "min", area / max(units, 1), candidate.units),
            ("lot_size", "min", area, True),
            ("parking", "min", len(self.stalls), not keeps),
            ("parking", "max", len(self.stalls), True),
            ("commercial_share", "min", 100 * candidate.shop_area / max(floor_area, 1) + 0.01, candidate.units),
            ("accessory_size", "max", candidate.floor_area, candidate.option == "accessory"),
        ):
            excess = actual - limit(name, bound) if bound == "max" else limit(name, bound) - actual
            if applies and excess > 1e-6:
                yield f"{name} is {actual:.2f}, against a {bound} of {limit(name, bound):.2f}"
        narrowest = min((sides_of(shape)[0] for shape in self.of("dwelling")), default=np.inf)
        if not keeps and narrowest < limit("unit_width", "min") - FEET:
            yield "a dwelling is narrower than the rules allow"
