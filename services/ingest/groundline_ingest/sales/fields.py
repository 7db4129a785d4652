"""The fields of a sale, and the headings and values by which each is known."""

import dataclasses
import re

from groundline_ingest.sales import validity
from groundline_ingest.sales.validity import Terms
from groundline_ingest.tables import Span, field_of
from groundline_ingest.tables.areas import are_area_units, are_land_units
from groundline_ingest.tables.checks import are_ids, between, has_letters, mostly, share
from groundline_ingest.tables.common_fields import ADDRESS, PARCEL_ID, PEOPLE, PROPERTY_ZIP
from groundline_ingest.tables.dates import readings_of
from groundline_ingest.tables.fields import Check, every_pair
from groundline_ingest.tables.numbers import parse_number
from groundline_parcels.property_kinds import kind_named


def _county(low: float, high: float) -> Check:
    """Degrees as a US county's would be: given to four places or more, and all close together."""

    def check(cells: list[str]) -> bool:
        degrees = [parse_number(cell) or 0 for cell in cells]
        precise = mostly(re.compile(r"[.,]\d{4}").search)(cells)
        return precise and low < min(degrees) < max(degrees) < min(high, min(degrees) + 3)

    return check


def _written_date(cell: str) -> bool:
    return parse_number(cell) is None and bool(readings_of(cell))


def _large_money(cell: str) -> bool:
    return bool(re.search("[$€£]", cell)) and (parse_number(cell) or 0) > 5000


def _area(least: float) -> Check:
    """Most figures are large enough, in some unit. Zeros stand for none."""

    def check(cells: list[str]) -> bool:
        figures = [re.sub(r" ?(?:[^\W\d]|[/+±]).*", "", cell) for cell in cells if cell.strip("0.,")]
        return not figures or between(least, 1e11)(figures)

    return check


def _are_no_lot_numbers(cells: list[str]) -> bool:
    """Under the bare heading "lot", whole numbers that are small, or that run in sequence, are the lots' numbers."""
    whole = {int(cell) for cell in cells if cell.isdecimal()}
    in_sequence = sum(number + 1 in whole for number in whole) > len(whole) / 2
    return not in_sequence and not mostly(re.compile(r"\d{1,2}|[1-4]\d\d").fullmatch)(cells)


def _names_an_area(heading: str) -> bool:
    return bool(re.search(r"\b(area|size|space|square feet)$", heading))


def _are_floor_areas(cells: list[str]) -> bool:
    """Under a heading that does not say of what, only figures of a building's size are its floor area. Codes repeat."""
    sizes = [cell for cell in cells if cell.strip("0.,")]
    are_codes = 1 < len(set(sizes)) < min(len(sizes) / 4, 30)
    return not are_codes and (not all(map(parse_number, sizes)) or between(400, 200_000)(sizes))


def _has_figures(cells: list[str]) -> bool:
    """Offices fill a column that they do not use with zeros."""
    return any(re.search("[1-9]", cell) for cell in cells)


def _names(cells: list[str]) -> bool:
    return mostly(has_letters)(cells) and 5 * len(set(cells)) > len(cells) > 0


def _are_deed_numbers(cells: list[str]) -> bool:
    numbered = [cell for cell in cells if cell.strip("0-/ .")]
    return (len(numbered) < 30 or are_ids(numbered)) and not validity.have_terms(numbered)


_AMOUNT = between(0, 1e12)
_RATE = "per psf ppsf ratio price value tax 15 rent cost percent pct"
# Other things are valid, qualified or excluded too.
_OTHER_SUBJECTS = (
    "address geocode zip phone email homestead exemption senior veteran flood zone permit appeal occupancy"
)
_NOT_OF_THE_SALE = (
    f"{PEOPLE} {_OTHER_SUBJECTS} name street road neighborhood subdivision legal school use class style zoning grade "
    "quality company lender builder"
)
_NOT_A_PARTY = "agent agency office broker address street city state zip country type id phone financing"
_AT_THE_SALE = "at sale, when sold"
_THE_BUILDING = "dwelling, house, home, improvement, structure, main, interior, conditioned, usable, rentable"
_THE_LOT = "lot, land, site, parcel, plot, tract, legal, deed, deeded, gis, calc"
_NOT_THE_BUILDING = (
    "lot land site parcel gis shape legal acres garage carport basement attic porch deck patio balcony pool shed barn "
    "outbuilding above below unfinished 1st 2nd first second upper half addition roof common plot tract wetland water "
    "market neighborhood code map planning parking yard frontage loan mortgage"
)
_IS_NUMBERED = mostly(re.compile(r"\d").search)

# What differs between two sales of one property.
TRANSFER_FIELDS = (
    field_of(
        "price",
        "sale price, sold price, close price, closing price, selling price, purchase price, sale amount, "
        "sprice, sale prc, consideration, price paid, amount paid, transfer amount, sold for, sale value, declared value, "
        "prix, precio, preis, kaufpreis, valeur fonciere; land sale price, amount, sp, prc",
        "per psf square feet acres list listing asking original log ln prior previous prev tax loan mortgage assessed "
        "rent ratio land range",
        required=True,
        accepts=_AMOUNT,
        prefers=_has_figures,
        recognises=mostly(_large_money, 0.8),
    ),
    field_of(
        "date",
        "sale date, sold date, close date, closing date, sdate, saledt1, transfer date, transaction date, deed date, "
        "document date, recording date, recorded date, record date, sold on, sold, closed, recorded, datum, fecha; "
        "land sale date",
        "list listing built update updated modified created birth assessment prior previous prev entry export land",
        accepts=mostly(lambda cell: readings_of(cell) or readings_of(cell, True), 0.5),
        recognises=mostly(_written_date, 0.8),
    ),
    field_of("sale_year", "year sold, syear; year", "built", accepts=between(1800, 2200)),
    field_of("sale_month", "month sold, mo sold, sale mo; month"),
    field_of(
        "deed",
        "deed number, legal reference, document number, instrument number, book page, deed book page, excise tax number, "
        "recording number, reception number, sale id, transaction id, liber page, crfn, afn, sale key, "
        + every_pair(
            "deed, document, instrument, conveyance, transfer, excise, affidavit, entry", "number, id, reference"
        )
        + "; deed, document, instrument, reception",
        "date type book page plat map",
        accepts=_are_deed_numbers,
        accepts_vague=_IS_NUMBERED,
        spans=(
            Span(
                (
                    field_of("book", "liber, volume", "plat map page", required=True, accepts=_IS_NUMBERED),
                    field_of("page", "", "plat map book", required=True, accepts=_IS_NUMBERED),
                ),
                "/",
            ),
        ),
    ),
    field_of("deed_type", "instrument type, document type, sale type; deed, instrument", "date number book page"),
    field_of("buyer", "grantee, purchaser", _NOT_A_PARTY, accepts=_names),
    field_of("seller", "grantor", _NOT_A_PARTY, accepts=_names),
    field_of(
        "parcel_count",
        "number of parcels, number of lots, nopar, parcels, lot count, lots in sale, lots sold, properties in sale",
        accepts=between(0, 1000),
    ),
    field_of(
        "multi_parcel",
        "is multisale, multiple sale, multiple parcels, other parcels, additional parcels",
        "family",
        accepts=lambda cells: validity.are_answers(cells) or not mostly(re.compile(r"\d\d?").fullmatch)(cells),
        is_named_by=validity.says(Terms.SEVERAL_PARCELS),
    ),
    field_of(
        "qualified",
        "arms length, arm s length, valid sale, sale validity, validity, valid, qualification, qualified sale, qual code, "
        "sale use; good sale, market sale, sale qualifier, qual, sale val, ratio study, in study, used in study",
        f"non not {_OTHER_SUBJECTS}",
        accepts=lambda cells: validity.are_answers(cells) or validity.have_terms(cells) or validity.are_codes(cells),
        accepts_vague=validity.are_answers,
        recognises=validity.are_q_and_u,
        is_named_by=validity.says(Terms.VALID),
    ),
    field_of(
        "sold_vacant",
        "sold as vacant, vacant at sale, vacant sale, vacant or improved, vacant improved, vi code, improved at sale; v i, vi",
        accepts=mostly(lambda cell: validity.answer_of(cell) is not None or kind_named(cell)),
    ),
    # Any entry but a no, such as the code of a reason, disqualifies the sale.
    field_of(
        "unqualified",
        "non arms length, not arms length, non use code, non usable code, nu code, sr1a nu, nal code, disqualified, "
        "foreclosure, distressed sale, short sale, family sale, "
        + every_pair("disqualification, reject, rejection, exclusion, invalid", "reason, code")
        + "; exclude, excluded, rejected, outlier",
        f"date year rate count {_OTHER_SUBJECTS}",
        accepts=lambda cells: not any(validity.terms_of(cell) is Terms.VALID for cell in cells),
        accepts_vague=validity.are_answers,
        is_named_by=validity.says(Terms.NOT_MARKET),
        has_spares=True,
    ),
    field_of(
        "sale_terms",
        "sale condition, sale description, sale code, sale reason, sale qualifier, sale verification, transfer type, "
        "transaction type, sale remarks, sale notes, sale class, transfer class, sale warning, terms; "
        "remarks, notes, note, comments, comment",
        _NOT_OF_THE_SALE,
        accepts=validity.have_terms,
        recognises=validity.state_terms,
        has_spares=True,
    ),
    # An office's own codes say nothing until the user tells which are valid.
    field_of("sale_code", "; sale reason, sale validity code, sale type code", accepts=validity.are_codes),
    field_of("listing_status", "status", accepts=validity.are_listing_statuses),
)

FIELDS = (
    *TRANSFER_FIELDS,
    field_of(
        "latitude",
        "lat, lattitude, y, point y, y coord, y coordinate",
        accepts=between(-180, 180),
        recognises=_county(17, 72),
    ),
    field_of(
        "longitude",
        "lon, long, lng, longtitude, x, point x, x coord, x coordinate",
        accepts=between(-180, 180),
        recognises=_county(-170, -64),
    ),
    field_of(
        "point",
        "coordinates, geometry, the geom, geom, wkt, lat long, lat lon, geolocation, location 1; location",
        accepts=mostly(lambda cell: point_of(cell)),
    ),
    field_of("x", "x coord, x coordinate, point x, easting", accepts=between(-1e9, 1e9)),
    field_of("y", "y coord, y coordinate, point y, northing", accepts=between(-1e9, 1e9)),
    # A map layer's own feature number says nothing of which property was sold.
    dataclasses.replace(PARCEL_ID, vague=("id", "ml"), is_named_by=None),
    ADDRESS,
    field_of(
        "apartment",
        "apartment number, unit number; unit",
        f"{PEOPLE} count total type",
        accepts=lambda cells: mostly(re.compile(r"[\w #/.-]{1,12}").fullmatch)(cells) and not are_area_units(cells),
    ),
    field_of(
        "kind",
        "property type, home type, residential type, use description, land use, property class, property use, "
        "building class category, building type, class description, use code, class code, luc, dor uc, "
        f"{every_pair('class, use, type', _AT_THE_SALE)}; class, type, use",
        "deed sale roof garage heat wall foundation",
        accepts=mostly(kind_named, 0.3),
        prefers=lambda cells: 1 + (share(kind_named, cells) >= 0.6),
        has_spares=True,
    ),
    field_of(
        "use_code",
        "land use, property use, property class, class code, luc, dor uc; class, use",
        "non deed sale",
        accepts=mostly(re.compile(r"[A-Za-z]{0,2}\d[\w.-]{0,5}").fullmatch, 0.9),
    ),
    field_of(
        "building_area",
        "living area, sqft living, gr liv area, gross living area, gla, tla, sfla, finished area, finished sqft, "
        "heated area, heated sqft, building sqft, building area, building size, floor area, total living area, "
        "gba, living space, house size, home size, interior area, residential area, gross area, gross square feet, "
        f"{every_pair(_THE_BUILDING, 'area, size, square feet')}, under air, square feet, gfa, rba, fla, tfla, hla, "
        "under roof, area m2, size m2, total living, finished living; size, area, mla, nra, "
        + every_pair("above grade living, above grade finished, above grade", "area, square feet"),
        f"{_NOT_THE_BUILDING} {_RATE}",
        accepts=_area(15),
        accepts_vague=_are_floor_areas,
        prefers=_has_figures,
        is_named_by=_names_an_area,
        unit_cells=lambda cells: are_area_units(cells) and not are_land_units(cells),
    ),
    field_of(
        "lot_area",
        "lot size, sqft lot, land area, land sqft, lnd sqfoot, land size, site area, parcel area, parcel size, "
        f"{every_pair(_THE_LOT, 'area, size, square feet, acres, m2')}, land units, acres, lot dimensions; lot, total area, "
        "land quantity, land measure",
        _RATE.replace("value", "assessed appraised market"),
        accepts=_area(0.001),
        accepts_vague=_are_no_lot_numbers,
        has_spares=True,
        unit_cells=are_area_units,
    ),
    field_of(
        "year_built",
        "built, ayb, construction year, build year, yoc, original year, building year, year completed, vintage",
        "eff effective garage area size feet",
        accepts=lambda cells: between(0, 2200)(cells) or mostly(_written_date)(cells),
    ),
    field_of("year_renovated", "year remodeled, year remod, renovated", accepts=between(0, 2200)),
    field_of("bedrooms", "br", accepts=between(0, 1000)),
    field_of("bathrooms", "full baths, fbath, bathrm, ba", "half 3qtr quarter bsmt basement", accepts=between(0, 1000)),
    field_of("storeys", "floors, levels"),
    field_of(
        "units",
        "dwelling units, living units, residential units, number of units",
        "price area commercial land",
        accepts=between(0, 10_000),
    ),
    field_of("grade", "quality, building grade, overall qual, construction quality", "school above below"),
    field_of("condition", "overall cond, cdu", "sale"),
    PROPERTY_ZIP,
    field_of("neighbourhood", "neighborhood code, subdivision, suburb, market area"),
    field_of(
        "assessed_total",
        "assessed value, total assessed value, total assessment, assessment, avalue, total value, "
        "total assessed, total appraised parcel value, appraised value, total appraised, assessed, just value, "
        "market value, av total, fair market total, jv",
        "land building improvement year date ratio",
        accepts=_AMOUNT,
    ),
    field_of("noi", "net operating income", "per", accepts=_AMOUNT),
)

_DEGREES = r"(-?\d{1,3}\.\d+)"


def point_of(cell: str) -> tuple[float, float] | None:
    """Longitude and latitude from `POINT (lon lat)` or `(lat, lon)`."""
    if found := re.fullmatch(rf"POINT ?\({_DEGREES} {_DEGREES}\)", cell, re.IGNORECASE):
        return float(found[1]), float(found[2])
    if found := re.search(rf"(?:^|\(){_DEGREES}, ?{_DEGREES}\)?$", cell):
        return float(found[2]), float(found[1])
    return None
