"""Districts, overlays, exclusions and street centrelines."""

import re

import shapely

from groundline_contracts.parcels import Street, Zone
from groundline_ingest.features import limits
from groundline_ingest.features.cells import pattern_of, text_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.opening import OpenLayer
from groundline_jurisdictions.layers import StreetLayer, ZoneLayer
from groundline_parcels.addresses import is_alley_name

_STREET_NAMES = (
    "fullname",
    "full_name",
    "street_name",
    "st_name",
    "street",
    "name",
    "road_name",
    "label",
    "full_street_name",
)
# Columns that may hold a line's class, and what the classes of the Census Bureau, OpenStreetMap and cities are called.
_CLASS_COLUMN = re.compile(r"mtfcc|highway|service|.*(type?|class|cls|category)", re.IGNORECASE)
_ALLEYS = ("S1730", "*alley*", "al", "aly")
_NO_FRONTAGE = (
    *("S1100", "S1630", "S1710", "S1720", "S1780", "S1820", "S1830"),
    *("motorway*", "*_link", "freeway", "interstate", "*ramp", "footway", "cycleway", "steps", "driveway", "parking*"),
)
_PRINCIPAL = ("S1200", "trunk", "primary", "secondary", "*arterial*")


def read_zones(layer: OpenLayer, spec: ZoneLayer, kind: str, progress: OnProgress) -> list[Zone]:
    zones, report = [], layer.report
    for first, batch, usable in layer.batches(limits.ZONE_VERTICES, progress):
        if spec.code:
            report.columns["code"] = layer.columns.named(spec.code)
        codes = batch.cells(report.columns["code"]) if spec.code else [spec.value] * len(batch)
        shapes = shapely.to_wkb(shapely.normalize(batch.shapes))
        for n in usable:
            if code := renamed(text_of(codes[n]), spec.rename):
                zones.append(Zone(layer=kind, code=code, wkb=shapes[n]))
            else:
                report.set_aside.add("it has no code", first + n)
    report.kept = len(zones)
    return zones


def renamed(code: str, rename: dict[str, str]) -> str:
    if code in rename:
        return rename[code]
    return next((new for old, new in rename.items() if code and pattern_of((old,)).fullmatch(code)), code)


def read_streets(layer: OpenLayer, spec: StreetLayer, progress: OnProgress) -> list[Street]:
    found, report, columns = [], layer.report, layer.columns
    classes = [column for column in columns.columns if _CLASS_COLUMN.fullmatch(column)]
    given = ((spec.alleys, _ALLEYS), (spec.no_frontage, _NO_FRONTAGE), (spec.principal, _PRINCIPAL))
    matches = [match or dict.fromkeys(classes, usual) for match, usual in given]
    for first, batch, usable in layer.batches(limits.ZONE_VERTICES, progress):
        if column := columns.named(spec.name) if spec.name else columns.guess(_STREET_NAMES):
            report.columns["name"] = column
        names = batch.cells(column) if column else [None] * len(batch)
        alleys, no_frontage, principal = (columns.matching(m, batch.cells, len(batch)).tolist() for m in matches)
        shapes = shapely.to_wkb(shapely.normalize(batch.shapes))
        for n in usable:
            if no_frontage[n]:
                report.set_aside.add("it is a motorway, ramp, path or car park", first + n)
            else:
                name = text_of(names[n])
                found.append((name, alleys[n] or is_alley_name(name), shapes[n], principal[n]))
    report.kept = len(found)
    # Where most lines have no name, its lack says nothing.
    unnamed_are_alleys = spec.unnamed_are_alleys and sum(bool(name) for name, *_ in found) >= len(found) / 5
    return [
        Street(name=name, alley=alley or (unnamed_are_alleys and not name), wkb=wkb, principal=principal)
        for name, alley, wkb, principal in sorted(found)
    ]
