"""Assumptions about the building that a yield is worked out for."""

from collections.abc import Iterator

from groundline_contracts.assumptions.choices import Assumption
from groundline_contracts.products import Product

_OURS = "Groundline's default for a concept scheme, not a local figure"

# Net sq ft of a typical and of the smallest dwelling, and bedrooms.
_DWELLINGS = {Product.HOUSE: (2200, 800, 3), Product.TOWNHOUSE: (1600, 800, 3), Product.APARTMENT: (900, 450, 2)}
# Net share of gross floor area, feet a storey, and the most storeys that the product is built to.
_BUILDINGS = {
    Product.HOUSE: (1.0, 10.0, 3),
    Product.TOWNHOUSE: (1.0, 10.0, 4),
    Product.APARTMENT: (0.85, 10.5, 30),
    Product.RETAIL: (0.95, 16.0, 1),
    Product.OFFICE: (0.85, 13.0, 30),
}


def _by_product() -> Iterator[Assumption]:
    for p, (typical, least, bedrooms) in _DWELLINGS.items():
        yield Assumption(f"{p}.unit_size", f"Typical {p}, net area", typical, "sq ft", _OURS, 100, 50_000)
        yield Assumption(f"{p}.min_unit_size", f"Smallest {p} worth building", least, "sq ft", _OURS, 100, 50_000)
        yield Assumption(f"{p}.bedrooms", f"Bedrooms in each {p}", bedrooms, "bedrooms", _OURS, 0, 10, "whole")
    for p, (efficiency, height, storeys) in _BUILDINGS.items():
        yield Assumption(f"{p}.efficiency", f"Net share of floor area, {p}", efficiency, "fraction", _OURS, 0.3, 1)
        yield Assumption(f"{p}.storey_height", f"Height of a storey, {p}", height, "ft", _OURS, 7, 40)
        yield Assumption(f"{p}.max_storeys", f"Most storeys tried, {p}", storeys, "storeys", _OURS, 1, 100, "whole")


ASSUMPTIONS = (
    *_by_product(),
    Assumption(
        "parking.stall_area",
        "Land for a surface parking space, with its aisle",
        330,
        "sq ft",
        "A surface acre holds 110 to 145 cars (Parking Design Group), or 300 to 396 sq ft each",
        100,
        1000,
    ),
    Assumption(
        "envelope.method",
        "Envelope method",
        "auto",
        "",
        "Half-planes where they are exact, else exact offsetting",
        form="text",
        options=("auto", "half-plane", "exact", "grid"),
    ),
    Assumption("site.subdivide", "The lot may be subdivided", False, "", "No subdivision is assumed", form="truth"),
)
