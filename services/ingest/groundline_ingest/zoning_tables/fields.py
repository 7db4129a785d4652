"""The columns of a dimensional table, as they are headed once the name of a use is taken off."""

from typing import Literal, NamedTuple

from groundline_contracts.truths import TRUTHS
from groundline_contracts.units import FEET_PER_METRE
from groundline_ingest.tables import Field, field_of
from groundline_ingest.tables.areas import SQUARE_FEET
from groundline_ingest.tables.checks import has_letters, mostly, share
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.zoning_tables.blanks import Need
from groundline_ingest.zoning_tables.figures import figures_in, states_no_limit
from groundline_ingest.zoning_tables.uses import status_of, uses_in


class Dimension(NamedTuple):
    bound: Literal["min", "max"]
    # The unit that the bundle is given, and the size in it of each unit that a cell may state.
    unit: str
    scales: dict[str, float]
    # The greatest figure that can be believed.
    most: float
    aliases: str
    unless: str = ""


_LENGTH = {"ft": 1.0, "m": FEET_PER_METRE}
_PERCENT = {"percent": 1.0}
_NOT_A_YARD = "maximum parking total combined sum both aggregate height frontage width"

DIMENSIONS = {
    "lot_size_per_unit": Dimension(
        "min",
        "sq ft",
        SQUARE_FEET,
        1e8,
        "lot area per unit, area per unit, area per dwelling, area per du, size per unit, "
        "square feet per unit, square feet per dwelling, acres per unit",
        "floor open parking additional",
    ),
    "lot_size": Dimension(
        "min",
        "sq ft",
        SQUARE_FEET,
        1e8,
        "minimum lot, lot area, lot acres, lot square feet, minimum area, parcel size; lot, area",
        "per width depth frontage coverage maximum floor unit",
    ),
    "lot_width": Dimension("min", "ft", _LENGTH, 3000, "minimum width; width", "maximum building unit"),
    "lot_depth": Dimension("min", "ft", _LENGTH, 3000, "minimum depth; depth", "maximum yard setback"),
    "lot_frontage": Dimension("min", "ft", _LENGTH, 3000, "frontage", "maximum"),
    "setback_side_ext": Dimension(
        "min", "ft", _LENGTH, 1000, "street side, corner side, exterior side, corner setback, corner yard", _NOT_A_YARD
    ),
    "setback_side_sum": Dimension(
        "min", "ft", _LENGTH, 1000, "total side, combined side, both side, sum side, aggregate side"
    ),
    "setback_front": Dimension("min", "ft", _LENGTH, 1000, "front setback, front yard, front", _NOT_A_YARD),
    "setback_side_int": Dimension(
        "min", "ft", _LENGTH, 1000, "side setback, side yard, side", f"{_NOT_A_YARD} street corner exterior"
    ),
    "setback_rear": Dimension("min", "ft", _LENGTH, 1000, "rear setback, rear yard, rear, back yard", _NOT_A_YARD),
    "stories": Dimension("max", "storeys", {"storeys": 1.0}, 200, "maximum stories, floors", "minimum"),
    "height": Dimension("max", "ft", _LENGTH, 2000, "maximum height, ht", "minimum stories floors fence"),
    "impervious_cover": Dimension(
        "max", "percent", _PERCENT, 100, "impervious pavement, impervious surface, impervious, impermeable"
    ),
    "lot_cov_bldg": Dimension(
        "max", "percent", _PERCENT, 100, "building coverage, lot coverage, coverage", "impervious"
    ),
    "open_space": Dimension("min", "percent", _PERCENT, 100, "green space", "per"),
    "far": Dimension("max", "ratio", {}, 40, "floor area ratio, floor to area ratio", "minimum"),
    "unit_density": Dimension(
        "max",
        "units/acre",
        {"units/acre": 1.0},
        1000,
        "maximum density, density, units per acre, du acre",
        "minimum base",
    ),
    "unit_qty": Dimension(
        "max", "units", {}, 5000, "units per building, total units building, maximum units", "acres size"
    ),
    "unit_size": Dimension(
        "min",
        "sq ft",
        SQUARE_FEET,
        10_000,
        "minimum unit square feet, dwelling size, minimum floor area",
        "maximum ratio lot",
    ),
    "parking": Dimension("min", "spaces", {"spaces": 1.0}, 10, "minimum parking, spaces per unit", "maximum setback"),
}

# A yes in a column with one of these headings is a condition on the use.
CONDITIONS = {
    "elderly_only": (
        "elderly only, elderly district, age restricted",
        Need("The housing is for the elderly", "to be housing for the elderly"),
    ),
    "affordable_only": (
        "affordable only, affordable district",
        Need("The housing is affordable", "to be affordable housing"),
    ),
    "sewer_required": (
        "sewer required, sewage required, water required",
        Need("The lot has public water or sewer", "a connection to public water or sewer"),
    ),
    "transit_required": ("transit required", Need("The lot is near public transit", "to be near public transit")),
    "owner_occupied": (
        "owner occupancy required, owner required",
        Need("The owner lives on the lot", "the owner to live on the lot"),
    ),
}


def truth_of(cell: str) -> bool | None:
    return TRUTHS.get(cell.casefold())


def _is_limit(cell: str) -> bool:
    return bool(figures_in(cell)) or states_no_limit(cell)


def _are_limits(cells: list[str]) -> bool:
    """Prose about a limit has figures in it too."""
    return share(lambda cell: _is_limit(cell) or any(map(str.isdigit, cell)), cells) >= 0.4


_YES_OR_NO = mostly(lambda cell: truth_of(cell) is not None)

# What each use may have a column of its own for.
USE_FIELDS: tuple[Field, ...] = (
    *(field_of(name, d.aliases, d.unless, accepts=_are_limits, has_spares=True) for name, d in DIMENSIONS.items()),
    *(field_of(name, aliases, accepts=_YES_OR_NO) for name, (aliases, _) in CONDITIONS.items()),
)
STATUS = field_of("status", "allowance, treatment, permission; allowed, permitted, use", accepts=mostly(status_of, 0.2))

_ABOUT_IT = "type name mapped overlay extinct affordable elderly description id key"
DISTRICT_FIELDS: tuple[Field, ...] = (
    field_of(
        "district",
        "abbreviated district name, abbreviated district, abbreviated name, abbrv name, abbreviation, abbr, district code, "
        "zone code, zoning code, symbol, zoning district, zone, zoning; code",
        f"{_ABOUT_IT} pages",
        accepts=mostly(lambda cell: truth_of(cell) is None or len(cell) == 1),
    ),
    field_of(
        "name",
        "full district name, district name, zone name, description, title",
        "jurisdiction town county file",
        accepts=mostly(has_letters),
    ),
    field_of(
        "jurisdiction",
        "municipality, town, city, locality",
        "id key district area percent",
        accepts=mostly(has_letters),
    ),
    field_of("overlay", "overlay district, is overlay", accepts=_YES_OR_NO),
    field_of("extinct", "repealed", accepts=_YES_OR_NO),
    field_of(
        "uses",
        "permitted uses, allowed uses, use, land use, building type, housing type, dwelling type",
        "special conditional prohibited",
        accepts=mostly(uses_in, 0.2),
    ),
    field_of("section", "citation, cite, ordinance section, code section; source, reference"),
    field_of("effective", "effective date, bylaw date, ordinance date, adopted", accepts=mostly(readings_of)),
    field_of("notes", "note, special notes, comments, remarks, footnotes, other requirements", has_spares=True),
)
