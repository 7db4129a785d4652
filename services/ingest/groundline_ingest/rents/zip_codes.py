"""Every ZIP's centre, county and town, from the `zipcodes` package, whose coordinates are GeoNames' (CC BY 4.0)."""

import re
from typing import NamedTuple

import zipcodes

from groundline_ingest.tables.headings import words


class Zip(NamedTuple):
    code: str
    longitude: float
    latitude: float
    state: str
    county: str
    # Its post office's name, and then the other names that mail may use.
    towns: tuple[str, ...]


def delivery_zips() -> dict[str, Zip]:
    """Those that cover land, and not those of post office boxes or of single firms."""
    return {
        each["zip_code"]: Zip(
            each["zip_code"],
            float(each["long"]),
            float(each["lat"]),
            each["state"],
            each["county"],
            (each["city"], *each["acceptable_cities"]),
        )
        for each in zipcodes.filter_by(zip_code_type="STANDARD", active=True)  # type: ignore[no-untyped-call]
        if float(each["lat"] or 0)
    }


def county_key(name: str) -> str:
    """ "City" stays, since Virginia has both a Richmond city and a Richmond County."""
    return re.sub("(county|parish|municipio)$", "", _bare(name))


def town_key(name: str) -> str:
    return _bare(re.sub(r"( Town)? (town|city|plantation)$", "", name))


def _bare(name: str) -> str:
    return "".join("st" if word == "saint" else word for word in words(name))
