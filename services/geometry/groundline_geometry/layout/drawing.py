"""The solver's rectangles as shapes on the lot: buildings cut into dwellings, and rows cut into stalls."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import shapely

from groundline_contracts.assumptions.layout import STALL_KINDS
from groundline_contracts.schemes import FLAT_KINDS, Placed, Ring, Role
from groundline_geometry.layout.figures import flats_by_kind
from groundline_geometry.layout.fitting import Fit
from groundline_geometry.layout.solver import records
from groundline_geometry.lots.shapes import polygons_of
from groundline_parcels.plane import Shape

# A van's stall takes this share of the two stalls' width that it is given. The rest is its access aisle.
_VAN_SHARE = 11 / 18
_FAR = 1e5
# A new lot reaches at most this far behind its house, and beside the end of a row. What is left is common land.
_DEEPEST_YARD, _WIDEST_YARD = 80.0, 40.0


class Piece(NamedTuple):
    """A row of `records.PIECE`."""

    x0: float
    y0: float
    x1: float
    y1: float
    shop: float
    role: int
    kind: int
    number: int
    extra: int
    ground: int
    lower: int
    along_x: bool

    @property
    def length(self) -> float:
        return self.x1 - self.x0 if self.along_x else self.y1 - self.y0

    @property
    def depth(self) -> float:
        return self.y1 - self.y0 if self.along_x else self.x1 - self.x0

    def between(self, start: float, end: float) -> "Piece":
        """The part that lies so far along it."""
        if self.along_x:
            return self._replace(x0=self.x0 + start, x1=self.x0 + end)
        return self._replace(y0=self.y0 + start, y1=self.y0 + end)


def rings_of(shape: Shape) -> list[Ring]:
    """The outer ring of each part."""
    return [
        tuple((x, y) for x, y in (shapely.get_coordinates(part.exterior).round(3) + 0.0).tolist())
        for part in polygons_of(shapely.orient_polygons(shape))
        if isinstance(part, shapely.Polygon) and part.area > 0.01
    ]


class Drawing:
    """One plan of a fit."""

    def __init__(
        self,
        fit: Fit,
        number: int,
        pieces: records.Records,
        lot: Shape,
        relative_sizes: Sequence[float],
        origin: tuple[float, float],
    ) -> None:
        """`relative_sizes` are those of the `FLAT_KINDS`, and `origin` is the point that the plan was laid out about."""
        self.origin = origin
        plan, self.lot, self.relative_sizes = fit.plans[number], lot, relative_sizes
        self.pieces = [Piece(*row) for row in pieces.tolist()]
        self.design, self.limit = fit.designs.table[plan["design"]], fit.limits[number]
        self.type = fit.designs.named(int(plan["design"])).id
        self.storeys, self.use, self.added_height = int(plan["storeys"]), fit.sizing.use, fit.request.rules.added_height
        self.storey_height = fit.sizing.program.storey_height
        self.axes = [float(plan[name]) for name in ("ax", "ay", "bx", "by")]
        self.deck = next((piece for piece in self.pieces if piece.role == records.DECK), None)

    def shapes(self) -> Iterator[Placed]:
        starts = [place for place, piece in enumerate(self.pieces) if piece.role == records.BUILDING]
        for start, end in pairwise([*starts, len(self.pieces)]):
            yield from self._building(self.pieces[start], self.pieces[start + 1 : end])
        for piece in self.pieces:
            if piece.role == records.STALLS:
                yield from self._stalls(piece)
            elif piece.role == records.AISLE:
                yield Placed(role=Role.AISLE, ring=self._ring(piece), kind="podium" if piece.kind else "aisle")
            elif piece.role == records.DRIVE:
                yield from (Placed(role=Role.AISLE, ring=ring, kind="drive") for ring in self._within_lot(piece))
            elif piece.role == records.LOBBY:
                yield self._room(Role.CORE, self._ring(piece), 1, 1, kind="lobby")
        if self.use.needs_subdivision:
            yield from self._new_lots([self.pieces[start] for start in starts])

    def _turned(self, corners: Sequence[tuple[float, float]]) -> Ring:
        """From the frame to the lot's plane, anticlockwise."""
        ax, ay, bx, by = self.axes
        east, north = self.origin
        # To a thousandth of a foot. This is several times quicker than `round` with digits.
        ring = [
            (round((east + x * ax + y * bx) * 1000) / 1000, round((north + x * ay + y * by) * 1000) / 1000)
            for x, y in corners
        ]
        if ax * by < ay * bx:
            ring.reverse()
        return (*ring, ring[0])

    def _ring(self, piece: Piece) -> Ring:
        return self._turned(((piece.x0, piece.y0), (piece.x1, piece.y0), (piece.x1, piece.y1), (piece.x0, piece.y1)))

    def _within_lot(self, piece: Piece) -> list[Ring]:
        return rings_of(shapely.intersection(shapely.Polygon(self._ring(piece)), self.lot))

    def _room(self, role: Role, ring: Ring, first: int, last: int, **more: Any) -> Placed:
        base = (first - 1) * self.storey_height + (self.added_height if first > 1 else 0)
        top = last * self.storey_height + self.added_height
        return Placed(role=role, ring=ring, first_storey=first, last_storey=last, base=base, top=top, **more)

    def _outline(self, building: Piece) -> Ring:
        x0, y0, x1, y1 = building[:4]
        wing = float(self.design["wing_depth"])
        if not self.design["wings"]:
            return self._ring(building)
        right = [(x1, y1), (x1 - wing, y1), (x1 - wing, y0 + wing)] if self.design["wings"] == 2 else [(x1, y0 + wing)]
        return self._turned([(x0, y0), (x1, y0), *right, (x0 + wing, y0 + wing), (x0 + wing, y1), (x0, y1)])

    def _building(self, building: Piece, parts: Sequence[Piece]) -> Iterator[Placed]:
        outline, form, product = self._outline(building), self.design["form"], self.use.product.value
        lowest = 2 if self.deck else 1
        if self.deck:
            yield self._room(Role.BUILDING, self._ring(self.deck), 1, 1, kind=self.type)
        yield self._room(Role.BUILDING, outline, lowest, self.storeys, kind=self.type)
        if form == records.HOUSES:
            width = building.length / building.number
            for number in range(building.number):
                ring = self._ring(building.between(number * width, (number + 1) * width))
                yield self._room(Role.DWELLING, ring, 1, self.storeys, kind=product, dwellings=1)
        elif form == records.STACKED:
            yield self._room(Role.DWELLING, outline, 1, 1, kind=product, dwellings=1)
            yield self._room(Role.DWELLING, outline, 2, self.storeys, kind=product, dwellings=1)
        elif form == records.OPEN_PLAN:
            yield self._room(Role.SHOP, outline, 1, self.storeys, kind=product)
        else:
            for part in parts:
                if part.role in (records.CORE, records.HALL):
                    role = Role.CORE if part.role == records.CORE else Role.CORRIDOR
                    yield self._room(role, self._ring(part), lowest, self.storeys)
            yield from self._floors(building, [part for part in parts if part.role == records.BAY])

    def _floors(self, building: Piece, bays: Sequence[Piece]) -> Iterator[Placed]:
        for bay in bays:
            if bay.shop:
                yield self._room(Role.SHOP, self._ring(bay.between(0, bay.shop)), 1, building.lower, kind="retail")
        ground = [bay.between(bay.shop, bay.length)._replace(number=bay.ground) for bay in bays if bay.ground]
        fuller = [bay._replace(number=bay.number + bay.extra) for bay in bays]
        last_fuller = building.lower + building.extra
        for plan, first, last in (
            (ground, 1, 1),
            (fuller, building.lower + 1, last_fuller),
            (bays, last_fuller + 1, self.storeys),
        ):
            if plan and first <= last:
                yield from self._flats(plan, first, last)

    def _flats(self, bays: Sequence[Piece], first: int, last: int) -> Iterator[Placed]:
        """Deal the floor's flats to its bays, the largest kinds to the roomiest, and cut each bay among its own."""
        flats, net = sum(bay.number for bay in bays), sum(bay.length * bay.depth for bay in bays)
        mix, tolerance = tuple(self.design["mix"].tolist()), float(self.design["tolerance"])
        counts = flats_by_kind(mix, tolerance, flats, net / flats / float(self.limit["typical_size"]))
        dealt: list[list[int]] = [[] for _ in bays]

        def room_for_next(place: int) -> float:
            bay, taken = bays[place], sum(self.relative_sizes[kind] for kind in dealt[place])
            left = bay.number - len(dealt[place])
            return (bay.length * bay.depth * flats / net - taken) / left if left else -_FAR

        for kind in reversed(range(len(FLAT_KINDS))):
            for _ in range(counts[kind]):
                dealt[max(range(len(bays)), key=room_for_next)].append(kind)
        for bay, kinds in zip(bays, dealt, strict=True):
            # The largest go at the ends, where a bay has windows on two sides.
            kinds = kinds[::2] + kinds[1::2][::-1]
            start = 0.0
            for kind, width in zip(kinds, self._widths(bay, kinds), strict=True):
                ring = self._ring(bay.between(start, start + width))
                yield self._room(Role.DWELLING, ring, first, last, kind=FLAT_KINDS[kind], dwellings=last - first + 1)
                start += width

    def _widths(self, bay: Piece, kinds: Sequence[int]) -> list[float]:
        """In proportion to the kinds' sizes, as far as the least and the greatest size of a dwelling allow."""
        limit, even = self.limit, bay.length / len(kinds)
        least = max(self.design["least_dwelling_width"], limit["least_width"], limit["least_size"] / bay.depth)
        total = sum(self.relative_sizes[kind] for kind in kinds)
        offsets = [bay.length * self.relative_sizes[kind] / total - even for kind in kinds]
        room_below, room_above = even - least, limit["most_size"] / bay.depth - even
        share = min(1.0, room_below / max(-min(offsets), 1e-9), room_above / max(max(offsets), 1e-9))
        return [even + float(max(share, 0.0)) * offset for offset in offsets]

    def _stalls(self, row: Piece) -> Iterator[Placed]:
        width, kind = row.length / (row.number + row.extra), STALL_KINDS[row.kind]
        for number in range(row.extra):
            start, split = 2 * number * width, (2 * number + 2 * _VAN_SHARE) * width
            yield Placed(role=Role.STALL, ring=self._ring(row.between(start, split)), kind=kind, accessible=True)
            beside = self._ring(row.between(split, start + 2 * width))
            yield Placed(role=Role.AISLE, ring=beside, kind="access", accessible=True)
        for number in range(2 * row.extra, row.number + row.extra):
            yield Placed(role=Role.STALL, ring=self._ring(row.between(number * width, (number + 1) * width)), kind=kind)

    def _new_lots(self, buildings: Sequence[Piece]) -> Iterator[Placed]:
        """A lot for each house. End lots take the land beside them, and each band's the land behind it."""
        bands: list[list[Piece]] = []
        for building in sorted(buildings, key=lambda each: each.y0):
            if not bands or building.y0 > max(each.y1 for each in bands[-1]):
                bands.append([])
            bands[-1].append(building)
        front_yard = float(self.design["gap"]) / 4
        fronts = [-_FAR, *(band[0].y0 - front_yard for band in bands[1:]), _FAR]
        for band, (front, back) in zip(bands, pairwise(fronts), strict=True):
            houses = sorted(
                (row.x0 + row.length * n / row.number, row.x0 + row.length * (n + 1) / row.number)
                for row in band
                for n in range(row.number)
            )
            between = ((left[1] + right[0]) / 2 for left, right in pairwise(houses))
            lines = [houses[0][0] - _WIDEST_YARD, *between, houses[-1][1] + _WIDEST_YARD]
            front = max(front, band[0].y0 - _DEEPEST_YARD)
            back = min(back, max(row.y1 for row in band) + _DEEPEST_YARD)
            for left, right in pairwise(lines):
                strip = band[0]._replace(x0=left, x1=right, y0=front, y1=back)
                if rings := self._within_lot(strip):
                    yield Placed(role=Role.NEW_LOT, ring=max(rings, key=lambda ring: shapely.Polygon(ring).area))
