"""Districts, overlays, exclusions and street centrelines."""

import re
from collections.abc import Sequence

import shapely

from groundline_contracts.errors import InputError
from groundline_contracts.parcels import Street, Zone
from groundline_ingest.features import limits
from groundline_ingest.features.cells import Cells, Columns, pattern_of, text_of
from groundline_ingest.loading.source import OnProgress
from groundline_ingest.maps.opening import OpenLayer
from groundline_jurisdictions.district_codes import as_the_rules_spell
from groundline_jurisdictions.layers import StreetLayer, ZoneLayer
from groundline_parcels.addresses import is_alley_name

NO_CODE_COLUMN = "no_code_column"

_CODE_NAMES = ("zoning", "zone", "zone_code", "zoning_code", "zonedist", "zone_class", "zoning_district", "district")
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


def read_zones(
    layer: OpenLayer, spec: ZoneLayer, kind: str, districts: Sequence[str], progress: OnProgress
) -> list[Zone]:
    zones, report = [], layer.report
    for first, batch, usable in layer.batches(limits.ZONE_VERTICES, progress):
        if spec.code:
            report.columns["code"] = layer.columns.named(spec.code)
        elif spec.value is None and "code" not in report.columns:
            report.columns["code"] = _code_column(layer.columns, batch.cells, spec, districts)
        codes = batch.cells(report.columns["code"]) if spec.value is None else [spec.value] * len(batch)
        shapes = shapely.to_wkb(shapely.normalize(batch.shapes))
        for n in usable:
            if code := renamed(text_of(codes[n]), spec.rename):
                zones.append(Zone(layer=kind, code=code, wkb=shapes[n]))
            else:
                report.set_aside.add("it has no code", first + n)
    report.kept = len(zones)
    return zones


def _code_column(columns: Columns, cells: Cells, spec: ZoneLayer, districts: Sequence[str]) -> str:
    """The column that holds the most of the bundle's districts, or else one with a usual heading."""

    def districts_in(column: str) -> int:
        codes = {renamed(text_of(cell), spec.rename) for cell in cells(column)}
        # A row's number may be a district's code by chance, so its other cells count against the column.
        found = len(codes & set(districts)) + len(as_the_rules_spell(codes, districts))
        return found if found >= len(codes) / 10 else 0

    usual = columns.guess(_CODE_NAMES)
    best = max(columns.columns, key=lambda column: (districts_in(column), column == usual), default=None)
    if best is None or not (districts_in(best) or usual):
        mend = f"Name it with `code:`. Its columns are: {', '.join(columns.columns[:60]) or 'none'}."
        raise InputError(NO_CODE_COLUMN, f"No column of {columns.name} seems to hold the district's code. {mend}")
    return best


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
