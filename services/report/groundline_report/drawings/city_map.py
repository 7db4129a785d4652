"""A screen's map, as SVG: each parcel's own shape, or squares where there are too many to draw."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import shapely
from psycopg import sql

from groundline_contracts.screen import ScreenRequest
from groundline_parcels.plane import feet_per_degree
from groundline_report.drawings.drawing import Drawing
from groundline_runtime.storage.database import Pool

_MOST_DRAWN = 25_000
_SIZE, _SQUARE = 4000, 25
_UNKNOWN = ("#d9d9d9", "not known")
# From the viridis and Okabe-Ito palettes, which keep their order under colour blindness.
_RAMP = ("#f3ecc8", "#a0da39", "#35b779", "#26828e", "#3e4989", "#440154")


class _Theme(NamedTuple):
    caption: str
    measure: str
    # The least measure of each class after the first.
    breaks: tuple[float, ...]
    classes: tuple[tuple[str, str], ...]


_UNITS = _Theme(
    "Dwellings allowed",
    "max_units",
    (1, 2, 6, 20, 50),
    tuple(zip(_RAMP, ("none", "1", "2 to 5", "6 to 19", "20 to 49", "50 or more"), strict=True)),
)
_GAINS = _Theme(
    "Dwellings gained",
    "units_gained",
    (0, 1, 3, 6, 11, 26),
    (
        ("#d55e00", "a loss"),
        *zip(_RAMP, ("none", "1 or 2", "3 to 5", "6 to 10", "11 to 25", "26 or more"), strict=True),
    ),
)
_VERDICTS = _Theme(
    "The plan's verdict",
    "CASE verdict WHEN 'FALSE' THEN 0 WHEN 'MAYBE' THEN 1 WHEN 'TRUE' THEN 2 END",
    (1, 2),
    ((_RAMP[0], "FALSE"), ("#e69f00", "MAYBE"), ("#0072b2", "TRUE")),
)

# Not a join: the planner has no statistics yet for rows this new, and may pair every parcel with every row.
_MEASURE = "(SELECT {} FROM screen_rows r WHERE screen_id = %(screen)s AND r.position = p.position)"
_PARCELS = "FROM parcels p WHERE dataset_id = %(dataset)s"
_EXTENT = """
SELECT ST_XMin(box), ST_YMin(box), ST_XMax(box), ST_YMax(box)
FROM (SELECT ST_Extent(shape) AS box FROM parcels WHERE dataset_id = %(dataset)s) extent"""
_SHAPES = f"SELECT ST_AsBinary(shape), {_MEASURE} {_PARCELS} ORDER BY p.position"
_SQUARES = f"""
SELECT floor((ST_XMin(shape) - %(west)s) * %(across)s), floor((%(north)s - ST_YMax(shape)) * %(down)s),
    round(avg({_MEASURE}))
{_PARCELS} AND NOT ST_IsEmpty(shape) GROUP BY 1, 2 ORDER BY 1, 2"""


def city_map(pool: Pool, screen_id: int, dataset_id: int, parcels: int, request: ScreenRequest) -> Drawing | None:
    """Holds only numbers and fixed words, so no user's text reaches it."""
    theme = _VERDICTS if request.plan else _UNITS
    if request.reform:
        theme = _GAINS
    keys, measure = {"screen": screen_id, "dataset": dataset_id}, sql.SQL(theme.measure)
    with pool.connection() as connection:
        ((west, south, east, north),) = connection.execute(_EXTENT, keys)
        if west is None:
            return None
        feet_east, feet_north = feet_per_degree((south + north) / 2).tolist()
        squeeze = feet_east / feet_north
        down = _SIZE / max((east - west) * squeeze, north - south, 1e-9)
        if parcels <= _MOST_DRAWN:
            rows = connection.execute(sql.SQL(_SHAPES).format(measure), keys, binary=True).fetchall()
            drawn = _outlines([wkb for wkb, _ in rows], (west, north), (down * squeeze, -down))
        else:
            grid = {"west": west, "north": north, "across": down * squeeze / _SQUARE, "down": down / _SQUARE}
            rows = connection.execute(sql.SQL(_SQUARES).format(measure), keys | grid).fetchall()
            drawn = [f"M{x * _SQUARE:.0f} {y * _SQUARE:.0f}h{_SQUARE}v{_SQUARE}h-{_SQUARE}z" for x, y, _ in rows]
    paths: dict[str, list[str]] = defaultdict(list)
    for path, (*_, value) in zip(drawn, rows, strict=True):
        paths[(_UNKNOWN if value is None else theme.classes[bisect_right(theme.breaks, value)])[0]].append(path)
    box = f"0 0 {(east - west) * squeeze * down + _SQUARE:.0f} {(north - south) * down + _SQUARE:.0f}"
    shapes = "".join(f'<path fill="{colour}" d="{"".join(paths[colour])}"/>' for colour in sorted(paths))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Map" stroke="#fff" viewBox="{box}">{shapes}</svg>'
    caption = f"{theme.caption}, on average in each square." if parcels > _MOST_DRAWN else f"{theme.caption}."
    return Drawing(svg, caption, legend=(*theme.classes, _UNKNOWN))


def _outlines(wkb: list[bytes], origin: tuple[float, float], scale: tuple[float, float]) -> list[str]:
    shapes = shapely.transform(shapely.from_wkb(wkb, on_invalid="ignore"), lambda points: (points - origin) * scale)
    parts, owner = shapely.get_parts(shapely.simplify(shapes, 0.7), return_index=True)
    rings, part = shapely.get_rings(shapely.orient_polygons(parts), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    whole = points.round().astype(int)
    starts = np.searchsorted(ring, np.arange(len(rings) + 1))
    steps, paths = np.diff(whole, axis=0).ravel().tolist(), [""] * len(wkb)
    for parcel, start, end in zip(owner[part], starts, starts[1:], strict=False):
        onward = " ".join(map(str, steps[2 * start : 2 * end - 4]))
        paths[parcel] += f"M{whole[start, 0]} {whole[start, 1]}l{onward}z"
    return paths
