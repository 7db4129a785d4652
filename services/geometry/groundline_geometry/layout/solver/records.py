"""What the kernels read and write. Each is a NumPy record, so that compiled code can name its fields.

Lengths are feet in the lot's frame, where x runs along the street and y runs back from it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

Record = Any
Records = Any
Kernel = TypeVar("Kernel", bound=Callable[..., Any])

# So that a building which exactly fills its room still fits.
SLACK = 1e-6
MOST_STRIPS = 64
# The most kinds of lot line that a limit has setbacks for.
MOST_SIDES = 8


def inner(kernel: Kernel) -> Kernel:
    """A kernel that only others call. It allocates nothing, and is cached as part of `search.lay_out`."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Kernel, numba.njit(error_model="numpy", **options)(kernel))


def _codes(count: int) -> list[np.int64]:
    """Numba compiles a function anew for each plain integer that it is called with, but once for all of these."""
    return list(np.arange(count, dtype=np.int64))


def _record(numbers: str = "", counts: str = "", truths: str = "", **others: Any) -> np.dtype[Any]:
    fields: list[tuple[str, Any]] = [(name, np.float64) for name in numbers.split()]
    fields += [(name, np.int64) for name in counts.split()]
    fields += [*others.items(), *((name, np.bool_) for name in truths.split())]
    return np.dtype(fields, align=True)


# What lies across a lot line. The edge of land that may not be built on is `BARRED_LAND`.
NEIGHBOUR, FRONT_STREET, OTHER_STREET, ALLEY, PARTY_WALL, BARRED_LAND = _codes(6)
# The side of the lot that a car comes in by.
FROM_FRONT, FROM_LEFT, FROM_REAR = _codes(3)
# A building's plan: dwellings side by side, one above another, about a stair, or along a corridor; or no dwellings.
# `STANDING` is a conversion, which builds nothing.
HOUSES, STACKED, BLOCK, CORRIDOR, OPEN_PLAN, STANDING = _codes(6)
# How cars are parked, in the order tried. The last four put some or all of them under the building.
UNPARKED, OFF_REAR, SIDE_PAD, FRONT_PAD, SIDE_COURT, REAR_COURT, FRONT_YARD = _codes(7)
SIDE_TUCKED, REAR_TUCKED, GARAGES, PODIUM = _codes(11)[7:]
# What a stall costs depends on which of these it is.
ON_SURFACE, TUCKED_UNDER, IN_PODIUM = _codes(3)
# A piece of a plan. A bay is a strip of floor along an outside wall, to be cut into dwellings.
BUILDING, BAY, CORE, HALL, STALLS, AISLE, DRIVE, DECK, LOBBY = _codes(9)
# What kept a scheme below the capacity. `THRESHOLD` is a size above which the rules ask more.
NOTHING, SHAPE, PARKING, PAVING, THRESHOLD = _codes(5)

# A lot line in the frame, with its outward normal. `side` is its column in a limit's setbacks.
EDGE = _record("x0 y0 x1 y1 nx ny", "faces side")

# Free land as strips across the lot: strip `i` runs from `y[i]` to `y[i + 1]`, and is free from `left[i]` to `right[i]`.
STRIPS = _record(
    counts="count", y=(np.float64, MOST_STRIPS + 1), left=(np.float64, MOST_STRIPS), right=(np.float64, MOST_STRIPS)
)

# A straight way in from a street, between `low` and `high` across it. Measured inward, it crosses the lot line between
# `near` and `far`, at `average` on the whole, and is clear as far as `reach`.
WAY_IN = _record("low high near far average reach", truths="found")

# One lot in one frame. (ax, ay) and (bx, by) are the frame's x and y axes, in feet east and north.
LOT = _record(
    "ax ay bx by x0 x1 y0 y1 front_x0 front_x1 front_y front_y1"
    # The box about the building that is kept, the ends of its rear wall, and how far an addition may reach past those.
    " kept_x0 kept_x1 kept_y0 kept_y1 wall_x0 wall_x1 past_x0 past_x1",
    truths="keeps rear_street rear_alley left_street left_alley party_wall drives_found",
    envelope=STRIPS,
    pavable=STRIPS,
    podium=STRIPS,
    narrow_drive=WAY_IN,
    wide_drive=WAY_IN,
    # The setbacks that those were cut to.
    envelope_cut=(np.float64, MOST_SIDES),
    pavable_cut=(np.float64, MOST_SIDES),
    # Scratch space.
    way=WAY_IN,
    gaps=(np.float64, (12, 2)),
)

# What the rules and the market ask of one use on one lot, at one number of storeys.
LIMIT = _record(
    "floor_area enclosed_area footprint cover least_footprint least_floor_area most_front_yard side_yard"
    # Net square feet a dwelling.
    " typical_size least_size most_size least_width"
    " stalls_per_unit covered_per_unit market_stalls_per_unit most_stalls"
    # Shops: a share of the ground floor, a share of all floor area, and whole storeys.
    " shop_ground_share shop_share",
    # `only_type` is the one `DESIGN.type` to try, or 0 for all. The market's stalls may be `waived` from the start.
    "least_units most_units shop_storeys only_type",
    truths="hugs_side_street waived",
    setbacks=(np.float64, MOST_SIDES),
)

# A building type as one use would build it, with the dimensions that all types share. `type` counts from 1, and is the
# same for designs that go by one name. An `exhaustive` search also lays out the storeys and stalls that cannot pay most.
DESIGN = _record(
    "least_width most_width least_depth most_depth aspect wing_depth corridor core_area stair lift"
    " least_dwelling_width usual_dwelling_width most_dwelling_width side_gap gap slenderness"
    " storey_height efficiency tolerance flight"
    " stall_width stall_depth aisle narrow_drive wide_drive walkway shop_stalls",
    "type form wings stairs least_storeys usual_storeys most_storeys least_dwellings most_dwellings most_a_floor"
    " narrow_drive_serves accessible_from unparked_up_to",
    truths="turned double_loaded several attached podium adjoins commercial may_go_unparked exhaustive",
    # The shares of studios, then with one-bedroom flats, then with two-bedroom flats.
    mix=(np.float64, 3),
    # The most storeys of each type of construction but the last.
    construction=(np.int64, 4),
)

# `count` is a building's dwellings, a bay's on each typical floor, or a row's stalls. `kind` is a row's or an aisle's
# ON_SURFACE and so on. `extra` is the floors of a building that have one more dwelling, 1 for the bay that takes it, or
# the accessible stalls of a row. `ground` is a bay's dwellings on a ground floor that it shares with shops or cars,
# `shop` the length of it that is shops, and `lower` the storeys of a building beneath its typical floors.
PIECE = _record("x0 y0 x1 y1 shop", "role kind count extra ground lower", truths="along_x")

# A scheme: what was tried, its tallies, and where the next piece goes.
PLAN = _record(
    "floor_area net_area shop_area footprint enclosed_parking paved_area width score scale"
    " ax ay bx by back band_front next_x drive_end room_x0 room_x1 room_y0 room_y1",
    "lot design storeys parking construction limited_by wanted pieces units buildings accessible parked",
    truths="waived drive_open full parks_far",
    drive=WAY_IN,
    stalls=(np.int64, 3),
    # Flats by bedrooms.
    flats=(np.int64, 4),
)


@inner
def add_piece(plan: Record, pieces: Records, role: np.int64, x0: float, y0: float, x1: float, y1: float) -> Record:
    """Callers stop well before `pieces` is full; were they not to, the last would be overwritten."""
    piece = pieces[plan.pieces]
    plan.pieces = min(plan.pieces + 1, len(pieces) - 1)
    piece.role, piece.x0, piece.y0, piece.x1, piece.y1 = role, x0, y0, x1, y1
    piece.kind = piece.count = piece.extra = piece.ground = piece.lower = 0
    piece.shop, piece.along_x = 0.0, True
    return piece


@inner
def area_of(piece: Record) -> float:
    return float((piece.x1 - piece.x0) * (piece.y1 - piece.y0))
