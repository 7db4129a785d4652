"""Measures a scheme from its exported shapes alone, with Shapely. It imports nothing from `groundline_geometry.layout`.

The rules are resolved anew for the building as drawn: its height, dwellings, floor area and footprint.
"""

import functools
import itertools

import numpy as np
import shapely

from groundline_geometry.capacity.sizing import PERMITTED, size_use
from groundline_geometry.lots.segments import X0, X1, Y0, Y1
from groundline_geometry.zoning.batch import Batch
from groundline_geometry.zoning.jurisdiction import Terms
from groundline_geometry.zoning.setbacks import setbacks_of
from groundline_geometry.zoning.trial import Program, Trial
from groundline_jurisdictions.intervals import exactly

# Shapes are exported to a thousandth of a foot.
FEET, SQFT = 0.02, 2.0
NARROWEST = 12
# The ADA Standards' table 208.2: the most stalls that each number of accessible ones serves.
ACCESSIBLE = (25, 50, 75, 100, 150, 200, 300, 400, 500)


def violations(candidate, site, values, parcel, jurisdiction, assumptions=None):
    """Sentences about one of a study's candidates; none for a sound scheme."""
    if not candidate.placed or candidate.option == "keep":
        return []
    terms = Terms.of(jurisdiction.rules, assumptions or {})
    capacity = [values[f"use.{candidate.use}.{name}"].value for name in ("units", "floor_area")]
    drawn = Drawn(candidate, parcel, site.outline, site.sides, capacity, terms.choices)
    return violations_of([drawn], jurisdiction, terms)[0]


def violations_of(drawings, jurisdiction, terms):
    """A list of sentences for each."""
    found = {each: [*each.shapes(), *each.figures(), *each.dwellings(), *each.parking()] for each in drawings}
    for each in drawings:
        if each.candidate.option == "split":
            found[each] += each.split()
    for use in jurisdiction.rules.uses:
        if own := [each for each in drawings if each.candidate.use == use.id and each.candidate.option != "split"]:
            for each, breaches in zip(own, against_the_rules(own, use, jurisdiction, terms), strict=True):
                found[each] += breaches
    return list(found.values())


def against_the_rules(drawings, use, jurisdiction, terms):
    """On a lot in several districts, a scheme meets the rules of one part, or of all as if each covered the lot."""
    parcels = [each.parcel for each in drawings]
    batch = Batch(parcels, shapely.from_wkb([each.wkb for each in parcels]), jurisdiction)
    districts = {(lot, part.district) for lot, part in batch.parts}
    by_part = under_each(drawings, batch, batch.parts, use, terms)
    straddling = {lot for lot, found in enumerate(by_part) if len(found) > 1 and all(found)}
    whole = [(lot, part) for lot, part in batch.undivided if lot in straddling and (lot, part.district) in districts]
    for lot, found in enumerate(under_each(drawings, batch, whole, use, terms)):
        if lot in straddling:
            by_part[lot].append(list(itertools.chain(*found)))
    return [min(found, key=len) for found in by_part]


def under_each(drawings, batch, parts, use, terms):
    """For each drawing, a list of sentences for each of its lot's `parts`."""
    found = [[] for _ in drawings]
    program = Program.read(use.product, lambda name: float(terms.choices.peek(name) or 0))
    for group in batch.groups(parts, terms.rules, terms.stated):
        # No status is this good, so the use is ruled on and is not sized.
        ruling = size_use(group, use, terms, worst=PERMITTED - 1)
        rules = ruling and Resolved(group, use, program, [drawings[lot] for lot in group.lots])
        for row, lot in enumerate(group.lots):
            is_permitted = ruling and ruling.ranks[row] == PERMITTED
            found[lot].append(
                list(drawings[lot].standards(rules, row)) if is_permitted else ["the use is not permitted"]
            )
    return found


class Resolved:
    """The standards of a group of lots, each for the building that is drawn on it."""

    def __init__(self, group, use, program, drawings):
        site, self.envelopes, self.areas = group.site.for_use(use), group.envelopes, group.site.area[:, 0]
        height, storeys, units, footprint, floor_area = np.array([each.measures() for each in drawings]).T[..., None]
        measures = dict.fromkeys(("height", "height_top", "height_plate", "height_eave", "height_deck"), height)
        measures |= {"fl_area": floor_area, "far": floor_area / site.area}
        measures |= {"footprint": footprint, "lot_cov_bldg": 100 * footprint / site.area}
        supposed = {name: exactly(value) for name, value in measures.items() if name not in site.definitions}
        modules = np.where(units > 0, units, floor_area / 100)
        trial = Trial(site.supposing(supposed), use, program, "strict", storeys, modules)
        self.limits = functools.cache(lambda *key: np.broadcast_to(trial.limit(*key), units.shape)[:, 0].tolist())
        self.setbacks = self.envelopes.table(setbacks_of(trial, "strict"))


def united(shapes):
    """Closed over the slivers that rounding leaves between neighbours."""
    if len(shapes) == 1:
        return shapes[0]
    grown = shapely.union_all(shapely.buffer(list(shapes), FEET / 4, join_style="mitre"))
    return grown.buffer(-FEET / 4, join_style="mitre")


def sides_of(shape):
    corners = np.array(shapely.oriented_envelope(shape).exterior.coords)
    return sorted(np.hypot(*(corners[1:3] - corners[:2]).T))


def outside(shape, container):
    """Whether a shape, or each of several, leaves the container."""
    return ~shapely.covers(container.buffer(FEET, quad_segs=2), shape) & ~shapely.is_empty(shape)


def overlaps(shapes):
    if len(shapes) < 2:
        return False
    inset = shapely.buffer(list(shapes), -FEET)
    one, other = shapely.STRtree(inset).query(inset, "intersects")
    return bool((one < other).any())


class Drawn:
    def __init__(self, candidate, parcel, outline, sides, capacity, choices):
        """`capacity` is the dwellings and the floor area that the rules allow the candidate's use."""
        self.candidate, self.parcel, self.capacity, self.choices = candidate, parcel, capacity, choices
        self.lot = shapely.MultiPolygon([(part[0], part[1:]) for part in outline])
        self.lines = [line for part in outline for ring in part for line in itertools.pairwise(ring)]
        self.sides = sides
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
        if outside(self.of("building", "stall", "aisle", "new_lot"), self.lot).any():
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

    def figures(self):
        candidate, (most_units, most_floor_area) = self.candidate, self.capacity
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
        if candidate.units + kept > most_units:
            yield "it has more dwellings than the capacity"
        if candidate.floor_area > most_floor_area + 1e-6:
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
            if overlaps(rooms) or outside(rooms, floor).any():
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
        streets = shapely.MultiLineString(
            [
                line
                for line, side, across in zip(self.lines, self.sides, beyond, strict=True)
                if side in street_labels or across in "SA"
            ]
        )
        # The public way is drivable. A car is 8 ft wide, so only paving that is at least as wide joins up.
        public = shapely.line_merge(streets).buffer(2 * aisle, quad_segs=4).difference(self.lot.buffer(-FEET))
        lanes = [shape for each, shape in self.placed if each.role == "aisle" and each.kind != "access"]
        drivable = united([*lanes, public])
        centre = drivable.buffer(-3.9, join_style="mitre")
        joined = [part for part in shapely.get_parts(centre) if part.intersects(public)]
        reached = shapely.union_all(joined).buffer(3.9 + 2 * FEET, join_style="mitre")
        paved = drivable.buffer(2 * FEET)
        for _, stall in self.stalls:
            short, long = sides_of(stall)
            if short < width - FEET or long < depth - FEET:
                yield "a stall is too small"
            rooms = list(self._room_to_back_out(stall, long, aisle))
            # Shrinking the paving can erase a drive of a few inches, over which a car backs straight into the street.
            is_on_street = any(paved.covers(room) and room.intersects(public) for room in rooms)
            if not is_on_street and not any(reached.covers(room) for room in rooms):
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

    def measures(self):
        """The height and storeys of what is built; and the dwellings, footprint and floor area with what is kept."""
        candidate, buildings = self.candidate, [each for each, _ in self.placed if each.role == "building"]
        kept_area = 0 if candidate.option == "rebuild" else self.parcel.facts.get("building_area", 0)
        return (
            max((each.top for each in buildings), default=0.0),
            max((each.last_storey for each in buildings), default=1),
            candidate.units_kept + (0 if candidate.option == "accessory" else candidate.units),
            self.built.area + self.standing.area,
            candidate.floor_area + kept_area,
        )

    def standards(self, rules, row):
        candidate, area = self.candidate, rules.areas[row]
        keeps, builds = candidate.option != "rebuild", not self.built.is_empty
        height, storeys, units, footprint, floor_area = self.measures()

        def limit(name, bound):
            return rules.limits(name, bound)[row]

        envelope = rules.envelopes.envelope(row, rules.setbacks[row]).shape
        lines, kinds = rules.envelopes.lots.lines_of(row)
        yards = shapely.distance(self.built, shapely.linestrings(lines[:, [X0, Y0, X1, Y1]].reshape(-1, 2, 2)))
        if builds and (yards < rules.setbacks[row][kinds] - FEET).any():
            yield "a building stands in a yard"
        # The envelope also keeps off barred land. On a boundary of many vertices it is drawn some inches too small.
        if builds and not envelope.buffer(0.25).covers(self.built):
            yield "a building leaves the envelope"
        front = shapely.MultiLineString(
            [line for line, side in zip(self.lines, self.sides, strict=True) if side == "F"]
        )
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
