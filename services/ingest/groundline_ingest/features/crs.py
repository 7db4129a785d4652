"""Which coordinate system a layer is really in. It is worked out where there is no doubt, and otherwise refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyproj
import shapely
from pyproj import CRS, Transformer
from pyproj.aoi import AreaOfInterest
from pyproj.database import query_crs_info
from pyproj.enums import PJType
from pyproj.exceptions import ProjError

from groundline_ingest.features.batches import Shapes, Unreadable

pyproj.network.set_network_enabled(False)  # type: ignore[attr-defined]

WGS84 = CRS.from_epsg(4326)
# West, south, east, north.
Box = tuple[float, float, float, float]

# Counties stretch a state plane or UTM zone a little past its edge.
_MARGIN_DEGREES = 3.0
# About 3 m. Systems that agree this closely differ only in their datum's realisation.
_SAME_PLACE_DEGREES = 3e-5
_NAMES_A_FILE = re.compile(r"grids|init=(?!epsg:)|file=|PARAMETERFILE|difference file", re.IGNORECASE)
_NAD83 = re.compile(r"NAD_?83|North.American.(Datum.)?(of.)?1983|NAD.1983", re.IGNORECASE)
_OLD_WEB_MERCATOR = re.compile(r"(.*:)?(102100|102113|900913)")


@dataclass(frozen=True)
class Placing:
    crs: CRS
    swapped: bool = False
    # How it was worked out, where the file did not say or was wrong.
    note: str | None = None

    @property
    def name(self) -> str:
        code = self.crs.to_authority(min_confidence=90)
        return ":".join(code) if code else self.crs.name

    @cached_property
    def _transformer(self) -> Transformer | None:
        if self.crs.equals(WGS84, ignore_axis_order=True):
            return None
        # PROJ shifts some realisations of NAD83 by about 4 ft and others not at all, though they agree to inches.
        own = self.crs.geodetic_crs
        in_nad83 = own is not None and own.datum is not None and _NAD83.search(own.datum.name)
        return Transformer.from_crs(self.crs, own if in_nad83 else WGS84, always_xy=True)

    def points(self, points: Any) -> Any:
        points = points[:, ::-1] if self.swapped else points
        if self._transformer is None:
            return points
        # pyproj takes an array of one for a scalar, which NumPy warns of.
        columns = points.T.tolist() if len(points) == 1 else points.T
        return np.column_stack(self._transformer.transform(*columns))

    def to_degrees(self, shapes: Shapes) -> Shapes:
        moved: Shapes = shapely.transform(shapes, self.points)
        return moved


@dataclass(frozen=True)
class Sample:
    """Where a layer's first shapes lie in its own coordinates, unmoved by a few strays."""

    middle: tuple[float, float]
    box: Box
    typical_size: float

    @staticmethod
    def of(shapes: Shapes) -> "Sample | None":
        bounds = shapely.bounds(shapes)
        bounds = bounds[(np.abs(bounds) < 1e12).all(axis=1)]
        # A lot across the antimeridian is not as wide as the world.
        straddles = (np.abs(bounds[:, ::2] - (-179.5, 179.5)) <= 0.5).all(axis=1)
        bounds[straddles, 0] = bounds[straddles, 2]
        if not len(bounds):
            return None
        in_degrees = (np.abs(bounds) <= (180.5, 90, 180.5, 90)).all(axis=1) & (bounds[:, 2] - bounds[:, 0] < 2)
        bounds = bounds[in_degrees] if in_degrees.mean() >= 0.5 else bounds
        centres = bounds[:, :2] / 2 + bounds[:, 2:] / 2
        x, y = centres[np.argsort(centres[:, 0])[len(centres) // 2]].tolist()
        west, south = np.percentile(bounds[:, :2], 2, axis=0).tolist()
        east, north = np.percentile(bounds[:, 2:], 98, axis=0).tolist()
        return Sample((x, y), (west, south, east, north), float(np.median((bounds[:, 2:] - bounds[:, :2]).max(axis=1))))

    def box_in_degrees(self, placing: Placing) -> Box:
        west, south, east, north = self.box
        corners = placing.points(np.array([[west, south], [west, north], [east, south], [east, north]]))
        return (*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())


def _wrong_crs(why: str) -> Unreadable:
    return Unreadable(f"{why}. The right system is needed, such as EPSG:2284", "crs")


def parse_crs(text: str) -> CRS:
    if _NAMES_A_FILE.search(text):
        raise _wrong_crs("its coordinate system names a grid file, which is not opened")
    try:
        crs = CRS.from_user_input("EPSG:3857" if _OLD_WEB_MERCATOR.fullmatch(text) else text.strip())
        if crs.is_geographic or crs.is_projected:
            return crs.to_2d()
    except (ProjError, ValueError):
        pass
    raise _wrong_crs(f"{text[:80]!r} is not a known coordinate system (CRS)")


def place(sample: Sample | None, declared: str | None, chosen: str | None = None) -> Placing:
    """From the layer alone. The user's `chosen` system is never overruled, but is refused where it cannot be right."""
    if chosen:
        placing = Placing(parse_crs(chosen))
        if sample and not _is_plausible(sample, placing):
            raise _wrong_crs(f"its coordinates, {_near(sample)}, cannot be in {placing.name}, the CRS given")
        return placing
    if sample is None:
        return Placing(WGS84)
    undefined = not declared or re.match(r'(LOCAL_CS|ENGCRS)|\w+\["(Undefined|unknown)[^"]*SRS', declared)
    stated = None if undefined else Placing(parse_crs(declared or ""))
    if (stated is None or stated.crs.is_geographic) and _is_swapped(sample):
        note = "it gives latitude before longitude, so they were swapped"
        return Placing(stated.crs if stated else WGS84, swapped=True, note=note)
    if stated and _is_plausible(sample, stated):
        return stated
    says = f"it declares the CRS {stated.name}" if stated else "it declares no CRS"
    if _is_degrees(sample):
        return Placing(WGS84, note=f"{says}, and its coordinates can only be longitude and latitude")
    x, y = sample.middle
    hint = " (they look like Web Mercator, EPSG:3857)" if -2.01e7 < x < -7e6 and 1.9e6 < y < 1.2e7 else ""
    wrong = (
        "lie outside the area that it covers"
        if stated and stated.crs.is_projected
        else "are not those of land in longitude and latitude"
    )
    raise _wrong_crs(f"{says}, and its coordinates, {_near(sample)}, {wrong}{hint}")


def place_beside(sample: Sample, box: Box, others: Sequence[Placing]) -> Placing | None:
    """The system that lays a layer over `box`, where the other layers lie: one of theirs, or else the only one."""

    def fitting(candidates: Sequence[Placing]) -> list[Placing]:
        return [one for one in candidates if _is_plausible(sample, one) and meets(sample.box_in_degrees(one), box)]

    found = fitting(others)
    if not found:
        known = query_crs_info("EPSG", [PJType.PROJECTED_CRS], AreaOfInterest(*box))
        local = [
            info
            for info in known
            if info.code == "3857" or (info.area_of_use and 0 < info.area_of_use.east - info.area_of_use.west < 15)
        ]
        found = fitting([Placing(CRS.from_epsg(info.code)) for info in sorted(local, key=lambda info: int(info.code))])
    if not found:
        return None
    places = np.concatenate([one.points(np.array([sample.middle])) for one in found])
    if np.ptp(places, axis=0).max() > _SAME_PLACE_DEGREES:
        names = ", ".join(f"{one.name} ({one.crs.name})" for one in found[:6])
        raise _wrong_crs(f"its CRS is missing or wrong, and several would lay it over the other layers: {names}")
    return Placing(found[0].crs, note=f"its CRS is missing or wrong, and {found[0].name} lays it over the other layers")


def meets(one: Box, other: Box, margin: float = 0.0) -> bool:
    return all(one[n] - margin <= other[n + 2] and other[n] - margin <= one[n + 2] for n in (0, 1))


def _near(sample: Sample) -> str:
    return "near ({:.8g}, {:.8g})".format(*sample.middle)


def _is_degrees(sample: Sample) -> bool:
    """A drawing in feet may also have small coordinates, but its lots are not fractions of a unit across."""
    return abs(sample.middle[0]) <= 180 and abs(sample.middle[1]) <= 90 and sample.typical_size < 2


def _is_swapped(sample: Sample) -> bool:
    """The second number is no latitude; or the layer is in Antarctica one way and the United States the other."""
    x, y = sample.middle
    return sample.typical_size < 2 and ((abs(x) <= 90 < abs(y) <= 180) or (24 < x < 50 and -90 <= y < -66.9))


def _is_plausible(sample: Sample, placing: Placing) -> bool:
    if placing.crs.is_geographic:
        return _is_degrees(sample)
    if _is_degrees(sample):
        return False
    try:
        longitude, latitude = placing.points(np.array([sample.middle]))[0]
    except ProjError:
        return False
    area = placing.crs.area_of_use
    if area is None or not np.isfinite(longitude + latitude):
        return bool(np.isfinite(longitude + latitude))
    across = (area.east - area.west) % 360 or 360
    eastward = (longitude - area.west + _MARGIN_DEGREES) % 360 <= across + 2 * _MARGIN_DEGREES
    return bool(eastward and area.south - _MARGIN_DEGREES <= latitude <= area.north + _MARGIN_DEGREES)
