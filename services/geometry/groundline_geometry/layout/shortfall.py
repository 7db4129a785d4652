"""Where the rules allow a use and no building of it fits: what is short, and by how much.

Each cause is found by running the solver again with that one thing lifted.
"""

import math

import numpy as np

from groundline_geometry.layout.request import Request
from groundline_geometry.layout.solver import records
from groundline_geometry.layout.solver.records import Record, Records
from groundline_geometry.layout.solving import faces_of, solve

_UNLIMITED = 1e9
_LARGEST_BOX = 1e5
_WAYS_IN = (records.FRONT_STREET, records.OTHER_STREET, records.ALLEY)


@np.errstate(divide="ignore", invalid="ignore")
def shortfall(request: Request) -> str:
    """For a request on one lot."""
    designs, brief = request.designs, request.brief
    if not designs.wanted.any():
        wanted = brief.fixed("type")
        if wanted and wanted in brief.types:
            return f"The type asked for, {_lower(brief.types[str(wanted)].name)}, is not a building of this use."
        return "None of the building types is a building of this use."
    limits = request.limits()
    if request.storeys:
        limits["most_units"][:, np.arange(1, limits.shape[1] + 1) != request.storeys] = 0
    storeys = np.flatnonzero(limits["most_units"][0] >= limits["least_units"][0]) + 1
    table = designs.table
    suited = [
        row
        for row in np.flatnonzero(designs.wanted).tolist()
        if ((table["least_storeys"][row] <= storeys) & (storeys <= table["most_storeys"][row])).any()
    ]
    if not suited:
        return _storeys(request, limits.shape[1])
    attached = table["attached"] & (limits["side_yard"].min() > 0) & (not request.shares_walls)
    row = min(suited, key=lambda row: (attached[row], table["least_width"][row] * table["least_depth"][row]))
    if table["least_dwellings"][suited].min() > limits["most_units"].max():
        fewest = table["least_dwellings"][row]
        return f"{_a(designs.named(row).name)} has {fewest} dwellings or more, and the rules allow {limits['most_units'].max()}."
    storeys = storeys[(table["least_storeys"][row] <= storeys) & (storeys <= table["most_storeys"][row])]
    return _parking(request, limits) or _room(request, limits, row, int(storeys[0]), int(storeys[-1]))


def _lower(name: str) -> str:
    return name if name[1:2] == "-" else name[0].lower() + name[1:]


def _a(name: str) -> str:
    return f"The smallest type that could serve, {_lower(name)},"


def _storeys(request: Request, allowed: int) -> str:
    table, fixed = request.designs.table[request.designs.wanted], request.brief.fixed("storeys")
    fewest, most = table["least_storeys"].min(), table["most_storeys"].max()
    if fixed and not fewest <= int(fixed) <= most:
        return f"The building types for this use have {fewest} to {most} storeys, and {fixed} was asked for."
    if fixed and int(fixed) > allowed:
        return f"{fixed} storeys were asked for, which is {int(fixed) - allowed} more than the {allowed} allowed."
    if fewest > allowed:
        return (
            f"The building types for this use need {fewest} storeys, which is {fewest - allowed} more than are allowed."
        )
    return "The rules allow this use at no height that its building types have."


def _plans(request: Request, limits: Records, fewest: int | None = None) -> Records:
    designs = request.designs.table[request.designs.wanted]
    designs["may_go_unparked"], designs["unparked_up_to"] = True, _UNLIMITED
    designs["least_dwellings"] = fewest or designs["least_dwellings"]
    plans = solve(request, request.rows, limits, designs=designs)
    return plans[request.has_stalls_asked_for(plans)]


def _best(request: Request, limits: Records) -> Record | None:
    plans = _plans(request, limits)
    return plans[np.argmin(plans["footprint"] + plans["paved_area"])] if len(plans) else None


def _parking(request: Request, limits: Records) -> str | None:
    """Only the smallest scheme is tried, since it is the nearest miss."""
    table, lifted = request.designs.table[request.designs.wanted], limits.copy()
    fewest = max(table["least_dwellings"].min(), lifted["least_units"].max())
    lifted["most_units"], lifted["waived"] = np.minimum(lifted["most_units"], fewest), True
    unparked = lifted.copy()
    unparked["stalls_per_unit"] = unparked["covered_per_unit"] = 0
    if (smallest := _best(request, unparked)) is None:
        return None
    # If the stalls that the rules require have room, it is those beyond them that are short.
    for_market = not request.may_waive or _best(request, lifted) is not None
    if for_market:
        lifted["stalls_per_unit"] = np.maximum(lifted["stalls_per_unit"], lifted["market_stalls_per_unit"])
    limit, units = lifted[0, smallest["storeys"] - 1].copy(), int(smallest["units"])
    lifted["cover"] = _UNLIMITED
    if (plan := _best(request, lifted)) is not None and plan["footprint"] + plan["paved_area"] > limit["cover"]:
        taken, cover = plan["footprint"] + plan["paved_area"], limit["cover"]
        return (
            f"The smallest building and its paving take {taken:,.0f} sq ft, which is {taken - cover:,.0f} more than the "
            f"{cover:,.0f} that the rules let be built on or paved."
        )
    needed, room = math.ceil(limit["stalls_per_unit"] * units - records.SLACK), 0
    if plan is not None or not needed:
        return "The building fits, but not with the parking asked for and every standard that applies at its size."
    for stalls in range(min(needed - 1, 12), 0, -1):
        unparked["stalls_per_unit"] = stalls / units
        if _best(request, unparked) is not None:
            room = stalls
            break
    if not np.isin(faces_of(request), _WAYS_IN).any():
        return f"The smallest building fits, but no street or alley meets the lot, so its parking is {needed} short."
    return (
        f"The smallest building fits, but its parking does not: it needs {needed} stall{'s' if needed > 1 else ''} that a "
        f"car can reach, and there is room for {room or 'none'}, which is {needed - room} short."
    )


def _room(request: Request, limits: Records, row: int, lowest: int, highest: int) -> str:
    design, subject = request.designs.table[row], _a(request.designs.named(row).name)
    storeys = min(highest, int(design["most_storeys"]))
    limit = limits[0, max(lowest, int(design["least_storeys"])) - 1]
    width = design["least_width"]
    if design["form"] == records.HOUSES:
        width = max(width, limit["least_width"] * design["least_dwellings"])
    depth = design["least_depth"]
    widest = _largest_footprint(request, limit, design, (1, _UNLIMITED), (depth, depth)) / depth
    if 0 < widest < width:
        return f"{subject} is {width:g} ft wide, and the yards leave {widest:.1f} ft, which is {width - widest:.1f} ft short."
    if not widest:
        deepest = _largest_footprint(request, limit, design, (width, width), (1, _UNLIMITED)) / width
        if not deepest:
            return (
                f"{subject} is {width:g} by {depth:g} ft, and the yards leave room for neither its width nor its depth."
            )
        return f"{subject} is {depth:g} ft deep, and the yards leave {deepest:.1f} ft, which is {depth - deepest:.1f} ft short."
    fewest = max(limit["least_units"], design["least_dwellings"])
    floor = (
        fewest * limit["least_size"] / design["efficiency"] / min(storeys, fewest if design["core_area"] else storeys)
    )
    needed = max(floor + design["core_area"], width * depth)
    shape = _largest_footprint(request, limit, design, (width, design["most_width"]), (depth, design["most_depth"]))
    for room, what in (
        (min(limit["footprint"], limit["cover"]), "the rules on coverage allow"),
        (limit["floor_area"] / design["least_storeys"], "the floor area allowed gives"),
        (shape, "the largest rectangle within the yards is"),
    ):
        if room < needed:
            short = f"{what} {room:,.0f}, which is {needed - room:,.0f} short"
            return f"{subject} needs a footprint of {needed:,.0f} sq ft, and {short}."
    return f"{subject} {_floor_area(request, limits, int(fewest))}."


def _floor_area(request: Request, limits: Records, fewest: int) -> str:
    """The building has room to stand, so what is short is within it."""
    lifted, limit = limits.copy(), limits[0, np.argmax(limits["most_units"][0])]
    lifted["most_units"], lifted["waived"] = np.minimum(lifted["most_units"], fewest), True
    for name in ("stalls_per_unit", "covered_per_unit", "least_footprint", "least_floor_area"):
        lifted[name] = 0
    lifted["least_size"] = 1
    plans, needed = _plans(request, lifted), fewest * limit["least_size"]
    for figure, least, what in (
        ("net_area", needed, "net area"),
        ("footprint", limit["least_footprint"], "footprint"),
        ("floor_area", limit["least_floor_area"], "floor area"),
    ):
        if len(plans) and (room := plans[figure].max()) < least:
            return (
                f"needs {least:,.0f} sq ft of {what}, and has room for {room:,.0f}, which is {least - room:,.0f} short"
            )
    if not request.sizing.use.product.residential:
        return "cannot be placed here so that it meets every minimum in the rules"
    for units in range(min(fewest - 1, 12), 0, -1):
        lifted["least_size"], lifted["least_units"], lifted["most_units"] = (
            limits["least_size"],
            1,
            np.minimum(lifted["most_units"], units),
        )
        if len(_plans(request, lifted, fewest=1)):
            return f"needs {fewest} dwellings, and its floors divide into {units}, which is {fewest - units} short"
    return f"has no plan here that holds its stairs and {needed:,.0f} sq ft of dwellings, and meets every minimum in the rules"


def _largest_footprint(
    request: Request, limit: Record, design: Record, width: tuple[float, float], depth: tuple[float, float]
) -> float:
    """Of a plain box of these dimensions within the yards, with nothing else to limit it."""
    box, free = np.zeros(1, records.DESIGN), np.zeros((1, 1), records.LIMIT)
    box["least_width"], box["most_width"] = width
    box["least_depth"], box["most_depth"] = depth
    box["form"], box["side_gap"], box["commercial"] = records.OPEN_PLAN, design["side_gap"], True
    for name in (
        "type",
        "aspect",
        "efficiency",
        "slenderness",
        "least_storeys",
        "usual_storeys",
        "most_storeys",
        "least_dwellings",
    ):
        box[name] = 1
    box["most_dwellings"] = free["least_units"] = free["most_units"] = 1
    for name in ("floor_area", "enclosed_area", "footprint", "cover", "most_stalls"):
        free[name] = _UNLIMITED
    free["least_size"], free["typical_size"] = 1, _LARGEST_BOX
    for name in ("setbacks", "side_yard", "most_front_yard"):
        free[name] = limit[name]
    plans = solve(request, request.rows, free, designs=box)
    return float(plans["footprint"].max(initial=0))
