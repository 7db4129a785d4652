"""The cost approach: the land as if vacant, and what the building would cost to replace, less its depreciation."""

from groundline_contracts.evidence import Confidence, Unknown, Value
from groundline_contracts.hints import to_set
from groundline_contracts.products import Product
from groundline_contracts.sales import PropertyKind
from groundline_finance.estimates.cost import CLASS_5_HIGH, CLASS_5_LOW
from groundline_finance.valuation.assessment import Ratio, at_market
from groundline_finance.valuation.property import Property
from groundline_finance.valuation.sales_comparison import compare
from groundline_finance.valuation.trust import Indication

_PRODUCTS: dict[object, Product] = {
    PropertyKind.TOWNHOUSE: Product.TOWNHOUSE,
    PropertyKind.CONDO: Product.APARTMENT,
    PropertyKind.MULTIFAMILY: Product.APARTMENT,
    PropertyKind.COMMERCIAL: Product.RETAIL,
}
_LAND = ("value.land", "Land, as if vacant")
# Depreciation by age alone is taken to be good to about half of itself.
_DEPRECIATION_ERROR = 0.5
_STATED_LAND_SPREAD = 0.25


def cost_approach(subject: Property, ratio: Ratio | Unknown) -> Indication | Unknown:
    area = subject.measure("building_area")
    if area is None and (subject.book is None or not subject.is_vacant):
        return Unknown("No building's floor area is on record.", (to_set("existing.building_area"),))
    if area is None or subject.choices.peek("existing.kind") == PropertyKind.LAND:
        return Unknown("The lot is valued as vacant, so there is no building to replace.")
    if not (subject.book or subject.given("existing.land_value") or isinstance(ratio, Ratio)):
        return Unknown("The land's value is not known, since no sales are loaded.", (to_set("existing.land_value"),))
    age = _age(subject)
    if isinstance(age, Unknown):
        return age
    land = _land(subject, ratio)
    if isinstance(land, Unknown):
        return land
    derive, unit_cost = subject.evidence.derive, _unit_cost(subject)
    new = derive(
        "existing.cost_new",
        "Replacement cost, new",
        "USD",
        "floor area × replacement cost × (1 + soft costs)",
        [area, unit_cost, subject.read("existing.soft_share")],
        lambda area, unit_cost, soft: float(round(area * unit_cost * (1 + soft))),
        at_most=Confidence.ESTIMATED,
    )
    worn = derive(
        "existing.depreciation",
        "Depreciation",
        "USD",
        "replacement cost new × age ÷ economic life, up to a limit",
        [new, age, subject.read("existing.economic_life"), subject.read("existing.most_depreciation")],
        lambda new, age, life, most: float(round(new * min(age / life, most))),
    )
    formula = "land + replacement cost new − depreciation"
    value = derive(
        "value.cost",
        "Value by cost",
        "USD",
        formula,
        [land.value, new, worn],
        lambda land, new, worn: land + new - worn,
    )
    band = (CLASS_5_HIGH - CLASS_5_LOW) / 2
    error = band * (new.number - worn.number) + _DEPRECIATION_ERROR * worn.number + land.spread * land.value.number
    return land._replace(value=value, spread=error / max(value.number, 1), rests_on=[unit_cost, *land.rests_on])


def _age(subject: Property) -> Value | Unknown:
    if given := subject.given("existing.effective_age"):
        return given
    built = subject.measure("year_built")
    if built is None:
        return Unknown(
            "The building's age is not known.",
            (
                to_set("existing.year_built"),
                to_set("existing.effective_age"),
            ),
        )
    if subject.date is None:
        return Unknown(
            "With no sales there is no valuation date to count the building's age to.", (to_set("valuation.date"),)
        )
    years = int(str(subject.date.value)[:4]) - built.number
    if years < 0:
        return Unknown(f"The building, of {built.number:.0f}, did not stand on the valuation date.")
    formula = "the valuation date's year − year built"
    return subject.evidence.derive(
        "existing.effective_age", "Age of the building", "years", formula, [subject.date, built], years
    )


def _land(subject: Property, ratio: Ratio | Unknown) -> Indication | Unknown:
    """The user's figure, else land sales, else the land's assessment at the local sales ratio."""
    if given := subject.given("existing.land_value"):
        value = subject.evidence.derive(*_LAND, "USD", "as given", [given], given.number)
        return Indication(value, 1, 0, _STATED_LAND_SPREAD, [given])
    compared = compare(subject, *_LAND, "land_comp", as_vacant=True)
    if not isinstance(compared, Unknown):
        return compared
    if (assessed := subject.measure("assessed_land")) and isinstance(ratio, Ratio):
        return at_market(subject, *_LAND, assessed, ratio)
    return Unknown(f"The land's value is not known. {compared.reason}", (to_set("existing.land_value"),))


def _unit_cost(subject: Property) -> Value:
    """The cost file's own figure, and not what the user set for the new scheme."""
    if given := subject.given("existing.replacement_cost"):
        return given
    listed = subject.choices.catalogue[f"{_PRODUCTS.get(subject.kind.value, Product.HOUSE)}.hard_cost"]
    cost = Unknown(listed.basis) if listed.default is None else listed.default
    return subject.evidence.assumption(
        "existing.replacement_cost",
        "Replacement cost",
        cost,
        listed.unit,
        listed.confidence,
        chosen_by="default",
        basis=listed.basis,
    )
