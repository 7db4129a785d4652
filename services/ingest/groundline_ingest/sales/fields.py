"""The fields of a sale, and the headings and values by which each is known."""

import re
from collections.abc import Callable

from groundline_ingest.tables import Field
from groundline_ingest.tables.columns import Check
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.tables.numbers import parse_number
from groundline_parcels.property_kinds import kind_named

YES = frozenset(("y", "yes", "true", "t", "1", "q", "qualified", "valid", "arms length", "arm's length"))
NO = frozenset(("n", "no", "false", "f", "0", "u", "unqualified", "disqualified", "invalid", "not qualified"))


def _most(test: Callable[[str], object], share: float = 0.6) -> Check:
    return lambda cells: sum(bool(test(cell)) for cell in cells) >= share * len(cells)


def _between(low: float, high: float, share: float = 0.6) -> Check:
    def inside(cell: str) -> bool:
        return any(n is not None and low <= n <= high for n in (parse_number(cell, "."), parse_number(cell, ",")))

    return _most(inside, share)


def _field(name: str, aliases: str, unless: str = "", accepts: Check | None = None, like: Check | None = None) -> Field:
    """The aliases after a semicolon are the vague ones."""
    plain, _, vague = (tuple(filter(None, part.split(", "))) for part in aliases.partition("; "))
    return Field(name, plain, name == "price", tuple(unless.split()), accepts, like, vague)


def _county(low: float, high: float) -> Check:
    """Degrees as a US county's would be: given to four places or more, and all close together."""

    def check(cells: list[str]) -> bool:
        degrees = [parse_number(cell) or 0 for cell in cells]
        precise = _most(re.compile(r"[.,]\d{4}").search)(cells)
        return precise and low < min(degrees) < max(degrees) < min(high, min(degrees) + 3)

    return check


def _written_date(cell: str) -> bool:
    return parse_number(cell) is None and bool(readings_of(cell))


def _large_money(cell: str) -> bool:
    return bool(re.search("[$€£]", cell)) and (parse_number(cell) or 0) > 5000


_AMOUNT = _between(0, 1e12)
_MEASURE = _most(lambda cell: re.match(r"[\d.,]", cell))
_RATE = "per psf ppsf ratio price value val tax 15"

FIELDS = (
    _field(
        "price",
        "sale price, sales price, sold price, close price, closing price, selling price, purchase price, sale amount, "
        "sale amt, sales amount, sale prc, sprice, saleprc1, consideration, price paid, transfer amount, sold for, "
        "sale value, prix, precio, preis, kaufpreis, valeur fonciere; amount",
        "per psf sqft sf ft acre list listing asking original log ln prior previous tax loan mortgage assessed rent",
        _AMOUNT,
        _most(_large_money, 0.8),
    ),
    _field(
        "date",
        "sale date, date of sale, sold date, date sold, close date, closing date, sales date, sdate, sale dt, saledt1, "
        "transfer date, date of transfer, transaction date, deed date, document date, recording date, recorded date, "
        "date recorded, sold on, sold, closed, recorded, datum, fecha",
        "list listing built update updated modified created birth assessment prior previous entry export",
        _most(lambda cell: readings_of(cell) or readings_of(cell, True), 0.5),
        _most(_written_date, 0.8),
    ),
    _field("sale_year", "year sold, yr sold, sale yr, syear, year of sale; year", "built", _between(1800, 2200)),
    _field("sale_month", "month sold, mo sold, sale mo, month of sale; month"),
    _field("latitude", "lat, lattitude, y, point y, y coord, y coordinate", "", _between(-180, 180), _county(17, 72)),
    _field(
        "longitude",
        "lon, long, lng, longtitude, x, point x, x coord, x coordinate",
        "",
        _between(-180, 180),
        _county(-170, -64),
    ),
    _field(
        "point",
        "location, coordinates, geometry, the geom, geom, wkt, lat long, lat lon",
        "",
        _most(lambda c: point_of(c)),
    ),
    _field("x", "x coord, x coordinate, point x, easting", "", _between(-1e9, 1e9)),
    _field("y", "y coord, y coordinate, point y, northing", "", _between(-1e9, 1e9)),
    _field(
        "parcel_id",
        "parcel number, parcel no, parcel, apn, pin, parid, pid, map lot, folio, account number, account, property id; id",
        "area size value val acres sqft count type class use sale deed",
    ),
    _field(
        "address",
        "property address, site address, situs address, situs, street address; location, street",
        "mail mailing owner buyer seller",
        lambda cells: len(set(cells)) > len(cells) / 10,
    ),
    _field(
        "deed",
        "deed number, deed no, legal reference, document number, doc number, doc no, instrument number, instrument no, book page, "
        "deed book page, excise tax nbr, recording number, sale id, transaction id",
        "date type book",
    ),
    _field("deed_type", "instrument type, document type, sale type; deed, instrument", "date number no book page"),
    _field("parcel_count", "number of parcels, num parcels, no of parcels, parcels", "", _between(0, 1000)),
    _field("multi_parcel", "is multisale, multi sale, multiple parcels", "", _most(lambda c: c.casefold() in YES | NO)),
    _field(
        "qualified",
        "arms length, arm s length, valid sale, sale validity, validity, valid, qualification",
        "non not",
        _most(lambda cell: cell.casefold() in YES | NO),
    ),
    _field(
        "kind",
        "property type, prop type, home type, use description, land use, property class, property use, "
        "building class category, bldg type, class description; class, type, use",
        "deed sale roof garage heat wall foundation",
        _most(kind_named, 0.3),
    ),
    _field(
        "building_area",
        "living area, sqft living, living sqft, gr liv area, gross living area, gla, tla, sfla, finished area, "
        "finished sqft, fin sqft, heated area, heated sqft, building sqft, bldg sqft, building sf, bldg sf, bldg area, "
        "building size, floor area, total living area, tot lvg area, living space, house size, gross area, "
        "gross square feet, square feet, square footage, sqft, total livable area; sf, size, area",
        f"lot land site parcel garage basement bsmt porch deck pool above acres {_RATE}",
        _MEASURE,
    ),
    _field(
        "lot_area",
        "lot size, sqft lot, lot sqft, lot sf, lot square feet, land area, land sqft, lnd sqfoot, land sf, land size, "
        "land square feet, site area, parcel area, parcel size, lot acres, land acres, acres, acreage; lot, total area",
        _RATE,
        _MEASURE,
    ),
    _field(
        "year_built",
        "yr built, yr blt, year blt, built, ayb, construction year, build year",
        "eff effective garage",
        _between(0, 2200),
    ),
    _field("year_renovated", "yr renovated, year remodeled, year remod, renovated", "", _between(0, 2200)),
    _field("bedrooms", "beds, bed, bedroom, bdrms, br", "", _between(0, 1000)),
    _field("bathrooms", "baths, bathroom, bath, full baths, full bath, ba", "half bsmt basement", _between(0, 1000)),
    _field("storeys", "stories, floors, levels"),
    _field("units", "dwelling units, living units, number of units", "price area", _between(0, 10_000)),
    _field("grade", "quality, building grade, overall qual, construction quality", "school above below"),
    _field("condition", "overall cond, cond, cdu", "sale"),
    _field("zip", "zip code, postal code, postcode", "mail mailing owner"),
    _field("neighbourhood", "neighborhood, nbhd, neighborhood code, subdivision, suburb, market area"),
    _field(
        "assessed_total",
        "assessed value, total assessed value, total assessed, total assessment, assessment, avalue, total value, "
        "total appraised parcel value, appraised value, total appraised, assessed, just value, market value, av total",
        "land building bldg improvement improvements year date ratio",
        _AMOUNT,
    ),
    _field("noi", "net operating income", "per", _AMOUNT),
)

_DEGREES = r"(-?\d{1,3}\.\d+)"


def point_of(cell: str) -> tuple[float, float] | None:
    """Longitude and latitude from `POINT (lon lat)` or `(lat, lon)`."""
    if found := re.fullmatch(rf"POINT ?\({_DEGREES} {_DEGREES}\)", cell, re.IGNORECASE):
        return float(found[1]), float(found[2])
    if found := re.search(rf"(?:^|\(){_DEGREES}, ?{_DEGREES}\)?$", cell):
        return float(found[2]), float(found[1])
    return None
