"""The names in `Parcel.facts` that say what stands on a lot and what lies around it, each with its label and unit.

A fact that is absent is not known. A number that is known only roughly comes as NAME_low and NAME_high.
"""

from typing import Literal

# `house` is one dwelling whose record does not say whether it is attached.
ExistingUse = Literal[
    "detached",
    "semi_detached",
    "row_house",
    "house",
    "two_family",
    "multifamily",
    "mixed_use",
    "commercial",
    "industrial",
    "institutional",
    "open_space",
    "parking",
    "vacant",
    "other",
]
# The uses that are dwellings and nothing else.
HOMES = ("detached", "semi_detached", "row_house", "house", "two_family", "multifamily")

STANDING = {
    "land_use": ("Present use", ""),
    "land_use_detail": ("Present use, in detail", ""),
    "existing_use": ("Kind of present use", ""),
    "existing_units": ("Existing dwellings", "units"),
    "building_area": ("Existing floor area", "sq ft"),
    "existing_stories": ("Existing storeys", "storeys"),
    "year_built": ("Year built", "year"),
    "exempt": ("Exempt from property tax", ""),
    "owners": ("Separately owned units", "owners"),
    "has_building": ("A building stands on the lot", ""),
    "existing_footprint": ("Existing footprint", "sq ft"),
    "existing_front_yard": ("Existing front yard", "ft"),
}

SURROUNDINGS = {
    # Its street side continues the front line of the lot behind it.
    "reversed_corner": ("Reversed corner", ""),
    "party_walls": ("Side lines with a party wall", "lines"),
    # "left" or "right", seen from the street, where there is one party wall.
    "party_side": ("Side of the party wall", ""),
    "on_common_land": ("Reached over common land", ""),
    "alley_at_rear": ("An alley runs behind the lot", ""),
    "alley_at_side": ("An alley runs beside the lot", ""),
    "alley_width": ("Width of the alley", "ft"),
    "front_street": ("Street in front", ""),
    "side_street": ("Street at the side", ""),
    "front_street_width": ("Width of the street in front", "ft"),
    "side_street_width": ("Width of the street at the side", "ft"),
    # The nearest building on each side, along the same street and within 100 ft.
    "neighbours_built": ("Neighbouring buildings on the same street", "buildings"),
    "neighbour_front_yard": ("Mean front yard of the neighbours", "ft"),
    "neighbour_front_yard_min": ("Smaller front yard of the neighbours", "ft"),
    "neighbour_front_yard_max": ("Larger front yard of the neighbours", "ft"),
    # The other buildings on the same side of the street, between two cross streets.
    "block_front_yard_mean": ("Mean front yard on the block", "ft"),
    "block_front_yard_min": ("Smallest front yard on the block", "ft"),
    "block_front_yard_max": ("Largest front yard on the block", "ft"),
    "side_street_front_yard": ("Yard of the next building on the side street", "ft"),
}
