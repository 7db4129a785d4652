"""Standard Industrial Classification codes, which older registers and marketing lists give in place of NAICS."""

import re

# By category, the beginnings of its codes. The longest that matches wins.
_CODES = {
    "restaurant": "5812",
    "bar": "5813",
    "bakery": "546",
    "brewery": "2082 2084 2085",
    "grocery": "54",
    "liquor_store": "592",
    "tobacco_shop": "5993",
    "pharmacy": "591",
    "clothing_store": "56 5944",
    "hardware_store": "521 523 525 526",
    "florist": "5992",
    "auto_parts": "553",
    "gas_station": "554",
    "car_dealer": "55",
    "retail": "53 57 593 594 5999",
    "auto_repair": "753",
    "car_wash": "7542",
    "salon": "723 724",
    "fitness": "7991",
    "laundry": "721",
    "cleaning": "7217 7349",
    "landscaping": "078",
    "pest_control": "7342",
    "contractor": "15 16 17",
    "trades": "171 173",
    "child_care": "835",
    "lodging": "701",
    "campground": "703",
    "entertainment": "783 79 84",
    "medical": "801 802 803 804",
    "pet_services": "074 0752",
    "bank": "602 603 606",
    "real_estate": "65",
    "professional_services": "64 731 81 871 872 874",
    "printing": "275 7334",
    "funeral": "726",
}
_CATEGORIES = {start: category for category, starts in _CODES.items() for start in starts.split()}
# Four digits, less a leading zero that a spreadsheet dropped. Lists of businesses add two or four of their own.
SIC_CODE = re.compile(r"(\d{3,4})(?:-?\d\d){0,2}\b")


def category_of_sic(cell: str) -> str | None:
    code = match[1].zfill(4) if (match := SIC_CODE.match(cell)) else ""
    return next((_CATEGORIES[code[:size]] for size in (4, 3, 2) if code[:size] in _CATEGORIES), None)
