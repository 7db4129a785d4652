"""The columns of a screen's rows, which its files, its queries and the buy list share."""

from typing import Literal, NamedTuple


class Column(NamedTuple):
    kind: Literal["text", "number", "whole", "truth"]
    meaning: str
    # The part of the request without which the files leave this column out.
    needs: Literal["plan", "reform", "assemblages"] | None = None


DEAL_COLUMNS = {
    "price": Column("number", "The price that was set, else the as-is value, else the adjusted assessment"),
    "price_basis": Column("text", "Which of those it is: given, as_is or assessment"),
    "price_year": Column("whole", "The year of the sales or the assessment that it rests on"),
    "surplus": Column("number", "best_land_value less the price"),
    "deal_verdict": Column("text", "A study's verdict: pencils, does_not_pencil or unknown"),
    "revenue_basis": Column("text", "Where the scheme's rents or prices come from: given, local or placeholder"),
    "scheme_type": Column("text", "The building type of the scheme that can pay most for the land"),
    "scheme_option": Column("text", "What it does with the lot: rebuild, accessory, add, convert or split"),
    "scheme_units": Column("whole", "Its dwellings"),
    "scheme_storeys": Column("whole", "Its storeys"),
    "scheme_footprint": Column("number", "Its footprint"),
    "scheme_width": Column("number", "Its narrowest building or wing"),
    "scheme_parking": Column("whole", "Its parking spaces"),
    "net_new_units": Column("whole", "Its dwellings, less those that it replaces"),
    "base_net_new_units": Column("whole", "Net new dwellings before the reform", "reform"),
}
# The columns that finance adds to geometry's.
MONEY_COLUMNS = (
    "residual_land_value",
    "best_use",
    "best_land_value",
    "pencils",
    "base_land_value",
    "gain",
    *DEAL_COLUMNS,
)

# A row's columns, in order. What is not known is null.
COLUMNS = {
    "parcel_id": Column("text", "The parcel"),
    "district": Column("text", "The district that covers most of the lot"),
    "lot_sqft": Column("number", "Lot area"),
    "buildable_sqft": Column("number", "The envelope under the strict setbacks"),
    "method": Column("text", "How the envelope was found"),
    "confidence": Column("text", "The weakest of the district, the envelope and the dwellings"),
    "max_units": Column("whole", "Dwellings, at the strict end of any undecided standard"),
    "binding_constraint": Column("text", "What stops there being more"),
    "verdict": Column("text", "Every check of the plan together", "plan"),
    "fit": Column("text", "Whether the plan fits within the setbacks", "plan"),
    "reasons": Column("text", "The checks that fail or, where none does, those that are undecided", "plan"),
    "use": Column("text", "The permitted use with the most dwellings, or the plan's"),
    "lenient_units": Column("whole", "Dwellings, at the lenient end"),
    "lenient_buildable_sqft": Column("number", "The envelope under the lenient setbacks"),
    "next_constraint": Column("text", "What would bind next"),
    "floor_area": Column("number", "Gross floor area"),
    "storeys": Column("whole", "Storeys"),
    "residual_land_value": Column("number", "The most that this row's scheme can pay for the land"),
    "best_use": Column("text", "The permitted use with the highest residual land value: a study's headline"),
    "best_land_value": Column("number", "That use's residual land value"),
    "assessed_value": Column("number", "The assessor's value of the parcel"),
    "pencils": Column("truth", "The surplus is zero or more, as in a study's verdict"),
    "base_units": Column("whole", "Dwellings before the reform", "reform"),
    "units_gained": Column("whole", "Dwellings that the reform adds", "reform"),
    "base_constraint": Column("text", "What bound before the reform", "reform"),
    "base_land_value": Column("number", "The residual land value before the reform", "reform"),
    "accessory_units": Column("whole", "Accessory dwellings that may be added, beside `max_units`"),
    "waits_on": Column("text", "The facts that would decide the dwellings, or allow more"),
    "presumes": Column("text", "The facts that the bundle presumes, and that the dwellings rest on"),
    "error": Column("text", "Why the parcel could not be screened"),
    "address": Column("text", "The parcel's address"),
    "land_use": Column("text", "Its present use, in the assessor's words"),
    "existing_use": Column("text", "Its present use, as one of a few kinds"),
    "existing_units": Column("whole", "The dwellings that stand on it"),
    "exempt": Column("truth", "It is recorded as exempt from property tax"),
    "owners": Column("whole", "Its separately owned units, such as condominiums"),
    "overlays": Column("text", "The overlay districts that it lies in"),
    "lots": Column("whole", "The adjoining lots that are joined", "assemblages"),
    "units_apart": Column("whole", "The sum of their dwellings, one by one", "assemblages"),
    "value_apart": Column(
        "number", "Their worth one by one: for each, the greater of its best land value and its price", "assemblages"
    ),
    "gain": Column("number", "The best land value together, less that sum", "assemblages"),
    **DEAL_COLUMNS,
}
