"""The names that rules may use: standards with their units, and variables.

They are OZFS 0.5.0's names, so that a feed's formulas carry over unchanged, with a few that it lacks.
"""

from difflib import get_close_matches
from typing import NamedTuple

from groundline_contracts.parcel_facts import STANDING, SURROUNDINGS
from groundline_contracts.units import SQFT_PER_ACRE


class Measure(NamedTuple):
    label: str
    unit: str


STANDARDS = {
    "accessory_size": Measure("size of an accessory dwelling", "sq ft"),
    "accessory_units": Measure("accessory dwellings", "units"),
    "affordable_income": Measure("income for an affordable dwelling, against the area's median", "percent"),
    "affordable_share": Measure("share of affordable dwellings", "percent"),
    "commercial_share": Measure("commercial share of the floor area", "percent"),
    "commercial_stories": Measure("commercial storeys", "storeys"),
    "far": Measure("floor area ratio", "ratio"),
    "fl_area": Measure("floor area", "sq ft"),
    "fl_area_first": Measure("ground floor area", "sq ft"),
    "fl_area_top": Measure("top floor area", "sq ft"),
    "footprint": Measure("footprint", "sq ft"),
    "height": Measure("height", "ft"),
    "height_eave": Measure("eave height", "ft"),
    "impervious_cover": Measure("impervious coverage", "percent"),
    "lot_cov_bldg": Measure("lot coverage", "percent"),
    "lot_size": Measure("lot area", "sq ft"),
    "lot_size_per_unit": Measure("lot area for each dwelling", "sq ft"),
    "lot_width": Measure("lot width", "ft"),
    "lot_depth": Measure("lot depth", "ft"),
    "lot_frontage": Measure("frontage", "ft"),
    "open_space": Measure("open space", "percent"),
    "parking": Measure("parking", "spaces"),
    "parking_covered": Measure("covered parking", "spaces"),
    "parking_enclosed": Measure("enclosed parking", "spaces"),
    "parking_uncovered": Measure("uncovered parking", "spaces"),
    "setback_front": Measure("front setback", "ft"),
    "setback_rear": Measure("rear setback", "ft"),
    "setback_side_int": Measure("interior side setback", "ft"),
    "setback_side_other": Measure("lesser side setback", "ft"),
    "setback_side_ext": Measure("street side setback", "ft"),
    "setback_front_sum": Measure("front and rear setbacks together", "ft"),
    "setback_side_sum": Measure("side setbacks together", "ft"),
    "setback_dist_boundary": Measure("setback from the district's edge", "ft"),
    "stories": Measure("storeys", "storeys"),
    "unit_qty": Measure("dwellings", "units"),
    **{f"unit_{n}bed_qty": Measure(f"{n}-bedroom dwellings", "units") for n in range(5)},
    **{f"unit_pct_{n}bed": Measure(f"share of {n}-bedroom dwellings", "percent") for n in range(5)},
    "unit_density": Measure("density", "units/acre"),
    "unit_size": Measure("dwelling size", "sq ft"),
    "unit_size_avg": Measure("average dwelling size", "sq ft"),
    "unit_width": Measure("dwelling width", "ft"),
}
# The side yard that may be smaller than the other. Where none of its cases holds, it is the same as the other.
LESSER_SIDE = "setback_side_other"
# What may be added to a building. Where none is stated, none is allowed.
ALLOWANCES = ("accessory_units",)

# What planners call them.
_ALSO_CALLED = {
    **{
        f"{side}_{word}": name
        for word in ("setback", "yard")
        for side, name in (
            ("front", "setback_front"),
            ("rear", "setback_rear"),
            ("side", "setback_side_int"),
            ("street_side", "setback_side_ext"),
        )
    },
    "setback_side": "setback_side_int",
    "coverage": "lot_cov_bldg",
    "lot_coverage": "lot_cov_bldg",
    "density": "unit_density",
    "dwelling_width": "unit_width",
    "frontage": "lot_frontage",
    "impervious_coverage": "impervious_cover",
    "floor_area": "fl_area",
    "floor_area_ratio": "far",
    "lot_area": "lot_size",
    "lot_area_per_unit": "lot_size_per_unit",
    "storeys": "stories",
    "units": "unit_qty",
}


def nearest_standard(name: str) -> tuple[str, bool]:
    """The standard that a name means, and True; or else the nearest, if any is near, and False."""
    names = {known: known for known in STANDARDS} | _ALSO_CALLED
    nearest = get_close_matches(name, names, n=1)
    return (names[nearest[0]] if nearest else ""), name in names


# A standard written in the first unit is multiplied by this to give the second.
CONVERSIONS = {("acres", "sq ft"): SQFT_PER_ACRE, ("fraction", "percent"): 100.0}

# What is true of the lot. `lot_area` is in acres, as OZFS has it.
LOT_MEASURES = {
    "dist_abbr": Measure("district", ""),
    "lot_area": Measure("lot area", "acres"),
    "lot_sqft": Measure("lot area", "sq ft"),
    "lot_width": Measure("lot width", "ft"),
    "lot_depth": Measure("lot depth", "ft"),
    "lot_frontage": Measure("frontage", "ft"),
    "lot_street_frontage": Measure("frontage on all streets", "ft"),
    "lot_type": Measure("lot type", ""),
    "abuts_alley": Measure("alley access", ""),
}
LOT_VARIABLES = frozenset(LOT_MEASURES)
LOT_TYPES = ("interior", "corner", "through", "flag", "landlocked")

# Whether a discretionary approval has been granted. It is false unless a user states it.
SPECIAL_PERMIT = "special_permit"
# What stands on the lot and what lies around it, where the map says.
MAP_FACTS = {name: Measure(*measure) for name, measure in (STANDING | SURROUNDINGS).items()}
# These came after bundles could name their own facts, so a bundle's fact of the same name takes the place of one.
BUILT_IN_FACTS = frozenset({*MAP_FACTS, SPECIAL_PERMIT})

# What changes with the number of dwellings in a building.
SIZE_VARIABLES = frozenset(
    {
        *("total_units", "total_bedrooms", "n_outside_entry", "n_ground_entry", "unit_density"),
        *("fl_area", "fl_area_first", "fl_area_top", "far", "footprint", "lot_cov_bldg"),
        *(f"units_{n}bed" for n in range(5)),
    }
)

# The rest of what is true of a building.
FORM_VARIABLES = frozenset(
    {
        *("use", "res_type", "floors", "stories", "bldg_width", "bldg_depth", "roof_type", "roof_pitch"),
        *("height", "height_top", "height_plate", "height_eave", "height_deck", "height_tower", "height_parapet"),
        *("bedrooms", "min_unit_size", "max_unit_size", "unit_size_avg", "parking_enclosed"),
        *("sep_platting", "sep_wall_length", "unit_separation"),
        *(f"unit_pct_{n}bed" for n in range(5)),
    }
)

VARIABLES = LOT_VARIABLES | BUILT_IN_FACTS | SIZE_VARIABLES | FORM_VARIABLES
