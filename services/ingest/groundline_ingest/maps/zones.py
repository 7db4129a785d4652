"""Districts, overlays, exclusions and street centrelines."""

import re

import shapely

from groundline_contracts.parcels import Street, Zone
from groundline_ingest.features import limits
from groundline_ingest.features.cells import pattern_of, text_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.opening import OpenLayer
from groundline_jurisdictions.layers import StreetLayer, ZoneLayer

_STREET_NAMES = ("fullname", "full_name", "street_name", "st_name", "street", "name", "road_name", "label")
_ALLEY_NAME = re.compile(r"\b(alley|aly)\b\W*(\d+\w?)?$|^alley\b(?! (st|ave|rd|dr|ln|road|lane))", re.IGNORECASE)
# The Census Bureau's road classes: an alley; and motorways, ramps, paths and car parks, on which no lot fronts.
_TIGER_ALLEYS = {"MTFCC": ("S1730",)}
_TIGER_NO_ACCESS = {"MTFCC": ("S1100", "S1630", "S1710", "S1720", "S1780", "S1820", "S1830")}


def read_zones(layer: OpenLayer, spec: ZoneLayer, kind: str, progress: OnProgress) -> list[Zone]:
    zones, report = [], layer.report
    for first, batch, usable in layer.batches(limits.ZONE_VERTICES, progress):
        if spec.code:
            report.columns["code"] = layer.columns.named(spec.code)
        codes = batch.cells(report.columns["code"]) if spec.code else [spec.value] * len(batch)
        shapes = shapely.to_wkb(shapely.normalize(batch.shapes))
        for n in usable:
            if code := _renamed(text_of(codes[n]), spec.rename):
                zones.append(Zone(layer=kind, code=code, wkb=shapes[n]))
            else:
                report.set_aside.add("it has no code", first + n)
    report.kept = len(zones)
    return zones


def _renamed(code: str, rename: dict[str, str]) -> str:
    if code in rename:
        return rename[code]
    return next((new for old, new in rename.items() if code and pattern_of((old,)).fullmatch(code)), code)


def read_streets(layer: OpenLayer, spec: StreetLayer, progress: OnProgress) -> list[Street]:
    found, report, columns = [], layer.report, layer.columns
    is_tiger = columns.guess(["MTFCC"]) is not None
    for first, batch, usable in layer.batches(limits.ZONE_VERTICES, progress):
        if column := columns.named(spec.name) if spec.name else columns.guess(_STREET_NAMES):
            report.columns["name"] = column
        names = batch.cells(column) if column else [None] * len(batch)
        alleys = columns.matching(spec.alleys or (dict(_TIGER_ALLEYS) if is_tiger else {}), batch.cells, len(batch))
        no_access = columns.matching(dict(_TIGER_NO_ACCESS) if is_tiger else {}, batch.cells, len(batch))
        shapes = shapely.to_wkb(shapely.normalize(batch.shapes))
        for n in usable:
            if no_access[n]:
                report.set_aside.add("it is a motorway, ramp, path or car park", first + n)
            else:
                name = text_of(names[n])
                found.append((name, bool(alleys[n] or _ALLEY_NAME.search(name)), shapes[n]))
    report.kept = len(found)
    # Where most lines have no name, its lack says nothing.
    unnamed_are_alleys = spec.unnamed_are_alleys and sum(bool(name) for name, _, _ in found) >= len(found) / 5
    return [
        Street(name=name, alley=alley or (unnamed_are_alleys and not name), wkb=wkb)
        for name, alley, wkb in sorted(found)
    ]
