"""Assumptions about what a finished building earns, and what it costs to run."""

from collections.abc import Iterator

from groundline_contracts.assumptions.choices import PLACEHOLDER, Assumption
from groundline_contracts.assumptions.market import market, market_share
from groundline_contracts.products import Product

_NAA = "Not a local figure: the National Apartment Association's average for 2024"
_METHOD = "Groundline's default"

# Dollars a net sq ft (rent a month, and sale price), and the usual tenure.
_PRICES = {
    Product.HOUSE: (2.2, 420, "for_sale"),
    Product.TOWNHOUSE: (2.4, 440, "for_sale"),
    Product.APARTMENT: (3.4, 500, "rental"),
    Product.RETAIL: (2.9, 420, "rental"),
    Product.OFFICE: (3.9, 560, "rental"),
}

# The last type takes the dwellings that the others' shares leave.
UNIT_TYPES = {
    "studio": "Studios",
    "one_bed": "One-bedroom apartments",
    "three_bed": "Three-bedroom apartments",
    "two_bed": "Two-bedroom apartments",
}
# Shares, relative sizes and relative rents.
_MIX = ((0.1, 0.3, 0.1, None), (0.55, 0.75, 1.3, 1.0), (1.15, 1.05, 0.92, 0.98))
# Dwellings that are not flats. A scheme has one kind of them.
OTHER_TYPES = {"house": "Houses", "townhouse": "Townhouses", "accessory": "Accessory dwellings"}

# Dollars a dwelling a year.
OPERATING_COSTS = {
    "insurance": ("Insurance", 777, _NAA),
    "payroll": ("Administration and payroll", 2323, _NAA),
    "utilities": ("Utilities", 1304, _NAA),
    "repairs": ("Repairs and maintenance", 1098, _NAA),
    "leasing": ("Leasing", 292, _NAA),
    "reserves": ("Replacement reserves", 250, "The low end of the $250 to $300 that Fannie Mae's lenders deduct"),
}


def _by_product() -> Iterator[Assumption]:
    tenures = ("rental", "for_sale")
    for p, (rent, price, tenure) in _PRICES.items():
        yield market(f"{p}.rent", f"Rent, {p}", rent, "USD/sq ft/month", PLACEHOLDER, 0, 100)
        yield market(f"{p}.sale_price", f"Sale price, {p}", price, "USD/sq ft", PLACEHOLDER, 0, 20_000)
        usual = "The usual tenure of this product"
        yield Assumption(f"{p}.tenure", f"Tenure, {p}", tenure, "", usual, form="text", options=tenures, topic="market")


def _unit_mix() -> Iterator[Assumption]:
    for (kind, label), share, size, rent in zip(UNIT_TYPES.items(), *_MIX, strict=True):
        if share is not None:
            yield market(f"mix.{kind}.share", f"{label}, share of dwellings", share, "fraction", PLACEHOLDER, 0, 1)
        yield market(f"mix.{kind}.size", f"{label}, relative size", size, "ratio", PLACEHOLDER, 0.1, 10)
        either = f"{label}, relative rent a sq ft (or dollars a month)"
        yield market(f"mix.{kind}.rent", either, rent, "ratio", PLACEHOLDER, 0.1, 1e5)
    for kind, label in OTHER_TYPES.items():
        yield market(f"mix.{kind}.rent", f"{label}, rent", None, "USD/month", "From local rents, or by area", 100, 1e5)


ASSUMPTIONS = (
    *_by_product(),
    *_unit_mix(),
    market(
        "market.year",
        "The year that money is stated in",
        2026,
        "year",
        "That of the shipped costs",
        1900,
        2200,
        "whole",
    ),
    market("site.zip", "ZIP code", None, "", "The parcel's, else the one whose centre is nearest", form="text"),
    market_share(
        "rent.new_premium",
        "Premium of a new building's rents over the area's",
        0.10,
        "Not a local figure: Redfin's median asking rents of 2024 were $1,802 for new apartments and $1,645 for all",
        -0.5,
        3,
    ),
    market_share(
        "rent.comparables_premium", "Premium over your comparables' rents", 0, "They are taken to be alike", -0.5, 3
    ),
    market("rent.typical_area", "Typical local two-bedroom flat, net area", 900, "sq ft", PLACEHOLDER, 100, 5000),
    market("rent.radius", "Farthest rent comparable", 3, "miles", _METHOD, 0.01, 500),
    market_share("sale.new_premium", "Premium of a new home's price over older homes'", 0.10, PLACEHOLDER, -0.5, 3),
    market_share("affordable.share", "Dwellings set aside as affordable", 0, "None beyond what the rules demand"),
    market("affordable.rent", "Restricted rent of a dwelling", 1400, "USD/month", PLACEHOLDER, 0, 1e5),
    market("affordable.sale_price", "Restricted price of a dwelling", 275_000, "USD", PLACEHOLDER, 0, 1e8),
    market_share(
        "commercial.ground_share", "Ground floor given to shops (check that zoning allows it)", 0, "None is assumed"
    ),
    market("rental.other_income", "Other income from a dwelling", 0, "USD/month", "None is assumed", 0, 1e4),
    market("rental.parking_rent", "Rent of a parking space", None, "USD/month", "Parking comes with the rent", 0, 1e4),
    market_share("rental.vacancy", "Vacancy and credit loss", 0.05, PLACEHOLDER),
    market_share("rental.expense_share", "Operating costs, on market rent collected", 0.30, PLACEHOLDER),
    *(
        market(f"operating.{name}", f"{label}, a dwelling", dollars, "USD/year", basis, 0, 1e5)
        for name, (label, dollars, basis) in OPERATING_COSTS.items()
    ),
    market_share("operating.management", "Management, on income collected", 0.03, "3 to 8%: a rule of thumb", 0, 0.5),
    market_share("tax.rate", "Property tax, on the assessed value", 0.01, PLACEHOLDER, 0, 0.3),
    market_share(
        "tax.assessed_share", "Assessed share of the finished value", 1, "It is taken to be assessed in full", 0, 2
    ),
    market_share("rental.exit_cap", "Exit capitalisation rate", 0.055, PLACEHOLDER, 0.005, 0.5),
    market_share("rental.selling_share", "Cost of selling a let building", 0.02, PLACEHOLDER),
    market_share("sale.selling_share", "Cost of selling homes or space", 0.05, PLACEHOLDER),
)
