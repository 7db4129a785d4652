"""The options that `market`, `research` and the market datasets' `ingest` commands share."""

import argparse
import re

from groundline.terminal import dataset_name
from groundline_contracts.errors import InputError
from groundline_contracts.market import DEFAULT_CENSUS, DEFAULT_RADIUS, Circle, MarketFilters
from groundline_contracts.units import FEET_PER_METRE, FEET_PER_MILE, METRES_PER_FOOT

_FEET = {"": 1, "ft": 1, "mi": FEET_PER_MILE, "m": FEET_PER_METRE, "km": 1000 / METRES_PER_FOOT}


def _point(text: str) -> tuple[float, float]:
    match = re.fullmatch(r"\(?\s*(-?\d+(?:\.\d+)?)\s*[, ]\s*(-?\d+(?:\.\d+)?)\s*\)?", text.strip())
    if not match or abs(float(match[1])) > 90 or abs(float(match[2])) > 180:
        raise argparse.ArgumentTypeError(f"{text!r} is not a point: give latitude,longitude, such as 32.08,-81.09")
    return float(match[1]), float(match[2])


def _distance(text: str) -> float:
    match = re.fullmatch(r"(\d*\.?\d+) ?(ft|mi|km|m|)", text.strip().lower())
    if not match or not 0 < (feet := float(match[1]) * _FEET[match[2]]) <= 100 * _FEET["mi"]:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a distance up to 100 miles: give feet, or such as 0.5mi or 2km"
        )
    return feet


def _rating(text: str) -> float:
    if not re.fullmatch(r"\d{1,3}([.,]\d*)?", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a rating: give a number such as 4.5")
    return float(text.replace(",", "."))


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,12}|\d{1,3}(,\d{3}){1,3}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a count: give a whole number, 0 or more")
    return int(text.replace(",", ""))


def _text(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty: give a value, or leave the option out")
    return " ".join(text.split())


def add_market_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", type=dataset_name, metavar="NAME", help="a dataset from `ingest businesses`")
    group = parser.add_argument_group("filters")
    group.add_argument("--category", type=_text, metavar="C", help="see `groundline categories`")
    group.add_argument("--city", type=_text, metavar="C", help="the city in the postal address")
    group.add_argument("--state", type=_text, metavar="S", help="its name or postal code")
    group.add_argument(
        "--name", dest="name_words", type=_text, metavar="TEXT", help="words in the name, or in the source's own label"
    )
    group.add_argument("--zip", type=_text, metavar="Z", help="a ZIP, or unknown")
    group.add_argument("--website", type=str.lower, choices=("yes", "no", "unknown"), help="whether it has one")
    group.add_argument("--min-rating", type=_rating, metavar="R", help="on the dataset's own scale")
    group.add_argument("--min-reviews", type=_count, metavar="N", help="a record with no count fails")
    group.add_argument("--max-rating", type=_rating, metavar="R", help="a record with no rating fails")
    group.add_argument("--max-reviews", type=_count, metavar="N", help="a record with no count fails")
    group.add_argument("--near", type=_point, metavar="LAT,LON", help="the centre of a radius search")
    group.add_argument("--radius", type=_distance, metavar="FEET", help="or such as 0.5mi; one mile unless given")
    group.add_argument("--neighbourhood", "--neighborhood", type=_text, metavar="N", help="needs boundaries")
    group = parser.add_argument_group("other datasets")
    group.add_argument("--census", type=dataset_name, metavar="NAME", help=f"{DEFAULT_CENSUS} unless given")
    group.add_argument("--boundaries", type=dataset_name, metavar="NAME", help="neighbourhoods; NAME unless given")


def market_filters(arguments: argparse.Namespace) -> MarketFilters:
    near = None
    if arguments.near:
        near = Circle(
            latitude=arguments.near[0], longitude=arguments.near[1], radius=arguments.radius or DEFAULT_RADIUS
        )
    elif arguments.radius and not getattr(arguments, "parcel", None):
        raise InputError("bad_option", "--radius needs a centre: give --near LAT,LON.")
    names = ("category", "city", "state", "zip", "neighbourhood", "website")
    bounds = ("min_rating", "max_rating", "min_reviews", "max_reviews")
    # The dataset's name is `arguments.name`.
    given = {name: getattr(arguments, name, None) for name in (*names, *bounds)}
    return MarketFilters(near=near, name=getattr(arguments, "name_words", None), **given)
