"""A screen's money: each lot's price, the scheme that can pay most for it, and the verdict, as a study finds them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args

import numpy as np

from groundline_contracts.assumptions import Choices
from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Evidence, Value
from groundline_contracts.parcels import Parcel
from groundline_contracts.products import Product
from groundline_contracts.schemes import CANDIDATE_FIGURES, Option
from groundline_contracts.screen import SCHEME_FIGURES, Assemblage
from groundline_finance.comps.sales import Places, day_text
from groundline_finance.deal.price import Prices, prices_of
from groundline_finance.deal.schemes import Columns, Priced, price_schemes
from groundline_finance.deal.verdict import PENCILS, UNKNOWN, verdicts_of
from groundline_finance.engines import PRO_FORMA
from groundline_finance.estimates.deal_choices import DealChoices
from groundline_finance.estimates.recipe import Recipe, Rise
from groundline_finance.irr.roots import Floats
from groundline_finance.local.market import LOCAL_FIGURES, LocalMarket, zip_of
from groundline_finance.pro_forma.batch import leaves_of
from groundline_finance.valuation.many_lots import value_lots

# The winning scheme's columns, and the figure of a candidate that each is.
_SCHEME_COLUMNS = {
    "best_use": "use",
    "scheme_type": "type",
    "scheme_option": "option",
    "scheme_units": "units",
    "scheme_storeys": "storeys",
    "scheme_footprint": "footprint",
    "scheme_width": "width",
    "scheme_parking": "parking_spaces",
}
_WORDS = ("use", "type", "option")


class Lots(NamedTuple):
    """What is on record for each lot."""

    # Longitudes and latitudes.
    points: Floats
    areas: Floats
    facts: Sequence[Mapping[str, Scalar]]
    # Of lots that are joined: each costs what its parts cost, and is not valued afresh.
    prices: Prices | None = None

    @classmethod
    def of(cls, parcels: Sequence[Parcel], areas: Floats) -> "Lots":
        """The area is NaN for a parcel that could not be measured."""
        import shapely

        from groundline_parcels.plane import centroids_of

        points = np.full((len(parcels), 2), np.nan)
        measured = np.flatnonzero(np.isfinite(areas))
        if len(measured):
            points[measured] = centroids_of(shapely.from_wkb([parcels[n].wkb for n in measured.tolist()])).round(9)
        return cls(points, areas, [parcel.facts for parcel in parcels])

    def priced_by_parts(self, sites: Sequence[Assemblage]) -> "Lots":
        price = np.array([site.price for site in sites], dtype=np.float64)
        return self._replace(prices=Prices(price, np.array([site.price_basis for site in sites], dtype=object), price))

    @classmethod
    def assessed_at(cls, assessed: Floats) -> "Lots":
        """Enough where there are no sales or rents to look up."""
        unknown = np.full((len(assessed), 2), np.nan)
        return cls(unknown, unknown[:, 0], [{"assessed_total": total} for total in assessed.tolist()])


class Valued(NamedTuple):
    # NaN and None are not known.
    columns: dict[str, Any]
    # The assumptions that they rest on, as evidence.
    assumptions: dict[str, Value]


class _Candidates(NamedTuple):
    """The schemes under one set of rules: those of the request, or those before its reform."""

    schemes: Columns
    priced: Priced
    prices: Prices

    def best(self, among: Any = True) -> tuple[Places, Places]:
        """The lots that have a scheme, and the one that each keeps."""
        order = self.priced.best_first(self.schemes["row"])
        eligible = np.isfinite(self.priced.added_value) & among
        order = order[eligible[order]]
        # Each lot's schemes are together, so its best is where the row changes.
        first = order[np.diff(self.schemes["row"][order], prepend=-1) > 0]
        return self.schemes["row"][first], first

    def column(self, values: Any, chosen: tuple[Places, Places]) -> Any:
        """For each lot, the value of its chosen scheme."""
        lots, schemes = chosen
        column = np.full(len(self.prices.price), np.nan if values.dtype.kind in "fi" else None)
        column[lots] = values[schemes]
        return column

    @property
    def net_new_units(self) -> Floats:
        # A given plan is tested on the bare lot, so what it would replace is not known.
        return np.asarray(self.schemes["units"] - self.schemes.get("units_removed", np.nan))


def value_rows(schemes: Columns, assessed: Floats, choices: Choices, base_choices: Choices | None) -> dict[str, Any]:
    """The money columns, for as many parcels as `assessed` has, where nothing else is known of them."""
    return value_screen(schemes, Lots.assessed_at(assessed), LocalMarket(), choices, base_choices).columns


def value_screen(
    schemes: Columns, lots: Lots, market: LocalMarket, choices: Choices, base_choices: Choices | None
) -> Valued:
    """A scheme has its lot's `row`, a `use`, whether that is the use `shown` in the row, and whether it is under the
    `base` rules that a reform changes.
    """
    terms = DealChoices.of(choices)
    as_they_stand = value_lots(lots.points, lots.areas, lots.facts, None if lots.prices else market.sales, terms)

    def priced_under(rows: Any, own_terms: DealChoices) -> _Candidates:
        prices = lots.prices or prices_of(*as_they_stand, own_terms)
        own = {name: values[rows] for name, values in schemes.items()}
        zips = [zip_of(own_terms, facts.get("zip")) for facts in lots.facts] if market.rents else []
        of_lots = market.figures(lots.points, zips, own_terms) | {"deal.standing_value": prices.standing}
        own |= {name: values[own["row"]] for name, values in of_lots.items()}
        return _Candidates(own, price_schemes(own, own_terms), prices)

    now = priced_under(~schemes["base"], terms)
    columns = _columns(now) | {"price_year": _price_years(now.prices, market, terms)}
    if base_choices:
        before = priced_under(schemes["base"], DealChoices.of(base_choices))
        columns["base_land_value"] = before.column(
            _cents(before.priced.land_value), before.best(before.schemes["shown"])
        )
        columns["base_net_new_units"] = before.column(before.net_new_units, before.best())
    read = _read_by_any_scheme(terms) | {"land.assessment_ratio"}
    if terms.peek("land.assessment_year"):
        read.add("land.assessment_year")
    return Valued(columns, _as_evidence(read, terms))


def _read_by_any_scheme(terms: DealChoices) -> set[str]:
    """Not only by those of this chunk, since a screen's report must not depend on how its lots were divided."""
    laid_out = frozenset({*SCHEME_FIGURES, *CANDIDATE_FIGURES})
    forms = [(Option.REBUILD, rise, laid_out) for rise in get_args(Rise)]
    forms += [(option, "low_rise", laid_out) for option in (Option.ACCESSORY, Option.ADD, Option.CONVERT)]
    forms += [(Option.REBUILD, "low_rise", has) for has in (frozenset(SCHEME_FIGURES), laid_out | set(LOCAL_FIGURES))]
    recipes = (Recipe.of(product, *form, terms) for product in Product for form in forms)
    return {name for recipe in recipes for name in (*leaves_of(recipe, terms), f"{recipe.product}.tenure")}


def _columns(candidates: _Candidates) -> dict[str, Any]:
    best, land_value = candidates.best(), candidates.priced.land_value
    surplus, verdicts = verdicts_of(candidates.column(land_value, best), candidates.prices.price)
    columns = {
        "residual_land_value": candidates.column(_cents(land_value), candidates.best(candidates.schemes["shown"])),
        "best_land_value": candidates.column(_cents(land_value), best),
        "price": candidates.prices.price,
        "price_basis": candidates.prices.basis,
        "surplus": surplus,
        "deal_verdict": verdicts,
        "pencils": np.where(verdicts == UNKNOWN, np.array(None), verdicts == PENCILS),
        "revenue_basis": candidates.column(candidates.priced.revenue_basis, best),
        "net_new_units": candidates.column(candidates.net_new_units, best),
    }
    for column, figure in _SCHEME_COLUMNS.items():
        unknown = np.full(len(land_value), None if figure in _WORDS else np.nan)
        columns[column] = candidates.column(candidates.schemes.get(figure, unknown), best)
    for column in ("scheme_footprint", "scheme_width"):
        columns[column] = columns[column].round(4)
    return columns


def _price_years(prices: Prices, market: LocalMarket, choices: DealChoices) -> Floats:
    years = np.full(len(prices.price), np.nan)
    if "existing.assessed_total" not in choices.given:
        years[prices.basis == "assessment"] = choices.number("land.assessment_year") or np.nan
    if valued_on := choices.peek("valuation.date") or (market.sales and day_text(market.sales.last_day)):
        years[prices.basis == "as_is"] = int(str(valued_on)[:4])
    return years


def _cents(dollars: Floats) -> Floats:
    return dollars.round(2) + 0.0


def _as_evidence(names: Iterable[str], choices: Choices) -> dict[str, Value]:
    evidence = Evidence(PRO_FORMA)
    return {name: choices.read(name, evidence) for name in sorted(names) if name in choices.catalogue}
