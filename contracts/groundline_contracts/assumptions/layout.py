"""Assumptions that a scheme is laid out under, and the choices that fix one. Building types have a file of their own."""

from groundline_contracts.assumptions.choices import Assumption
from groundline_contracts.products import Product

ANY = "any"
STALL_KINDS = ("surface", "tuck_under", "podium")

_OURS = "Groundline's default for a concept scheme, not a local figure"
_STALLS = "Right-angle parking as Portsmouth, Virginia, dimensions it: not this jurisdiction's rule"
_DRIVES = "Driveways as Madison, Illinois, dimensions them: not this jurisdiction's rule"
_CODE = "The International Building Code for sprinklered flats, as others report it: check the adopted code"
_SEARCHED = "The search tries every one"

# Stalls for each dwelling, or for each 1,000 sq ft.
_MARKET = {Product.HOUSE: 1, Product.TOWNHOUSE: 1, Product.APARTMENT: 0.75, Product.RETAIL: 3, Product.OFFICE: 2}


def _choice(name: str, label: str, *options: str) -> Assumption:
    return Assumption(f"design.{name}", label, ANY, "", _SEARCHED, form="text", options=options and (ANY, *options))


def _feet(name: str, label: str, default: float, basis: str, low: float, high: float) -> Assumption:
    return Assumption(name, label, default, "ft", basis, low, high)


ASSUMPTIONS = (
    _choice("type", "Building type"),
    _choice("parking", "Kind of parking", *STALL_KINDS),
    _choice("option", "What is done with a standing building", "rebuild", "accessory", "add", "convert", "split"),
    Assumption("design.storeys", "Storeys of the scheme", None, "storeys", _SEARCHED, 1, 100, "whole"),
    Assumption(
        "design.parking_per_unit",
        "Stalls for each dwelling, or each 1,000 sq ft of commercial space",
        None,
        "ratio",
        "The market's ratio is used",
        0,
        20,
    ),
    *(
        Assumption(
            f"{product}.market_parking",
            f"Stalls that the market wants, {product}",
            stalls,
            "spaces/unit" if product.residential else "spaces/1,000 sq ft",
            _OURS,
            0,
            20,
        )
        for product, stalls in _MARKET.items()
    ),
    Assumption("parking.shop_ratio", "Stalls for shops beneath flats", 1, "spaces/1,000 sq ft", _OURS, 0, 20),
    _feet("parking.stall_width", "Width of a stall", 9, _STALLS, 7, 12),
    _feet("parking.stall_depth", "Depth of a stall", 18, _STALLS, 15, 24),
    _feet("parking.aisle", "Width of a parking aisle", 24, _STALLS, 16, 40),
    _feet("parking.narrow_drive", "Width of a one-lane drive", 10, _DRIVES, 8, 20),
    _feet("parking.wide_drive", "Width of a two-lane drive", 20, _DRIVES, 8, 40),
    Assumption("parking.narrow_drive_serves", "Most dwellings or stalls on one lane", 4, "", _DRIVES, 1, 100, "whole"),
    Assumption(
        "parking.accessible_from", "Dwellings that need an accessible stall", 4, "units", _OURS, 1, 1e4, "whole"
    ),
    Assumption(
        "parking.unparked_up_to",
        "Most dwellings that may go without the market's stalls, where none fit",
        4,
        "units",
        _OURS,
        0,
        100_000,
        "whole",
    ),
    _feet("layout.walkway", "Between a building and its parking", 4, _OURS, 0, 50),
    _feet("layout.rear_light", "Least yard behind a dwelling's windows", 5, _OURS, 0, 50),
    Assumption("layout.size_tolerance", "Most that dwellings shrink to fit", 0.15, "fraction", _OURS, 0, 0.5),
    Assumption("accessory.unit_size", "Accessory dwelling, net area", 700, "sq ft", _OURS, 200, 5000),
    Assumption("accessory.min_unit_size", "Smallest accessory dwelling", 300, "sq ft", _OURS, 100, 5000),
    *(
        Assumption(
            f"code.{kind.lower()}_storeys", f"Most storeys in type {kind}", most, "storeys", _CODE, 1, 100, "whole"
        )
        for kind, most in (("VB", 3), ("VA", 4), ("IIIA", 5), ("IB", 12))
    ),
)
