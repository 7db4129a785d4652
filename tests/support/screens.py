"""Screens and studies of the same parcels, without a stack."""

import numpy as np

from groundline.cli.jurisdictions.bundles import LocalBundle
from groundline.cli.jurisdictions.map_files import gathered
from groundline_contracts.assumptions import Choices
from groundline_contracts.datasets import Dataset
from groundline_contracts.screen import ScreenRequest
from groundline_finance.estimates.cost_files import catalogue_with
from groundline_finance.local.market import LocalMarket
from groundline_finance.screening import Lots, value_screen
from groundline_finance.study.analysis import analyse_finance
from groundline_geometry.screening.screen import Screener, Terms
from groundline_geometry.study.analysis import Jurisdiction, analyse_site
from groundline_geometry.study.publication import as_judged, check_publication
from groundline_geometry.zoning.zoning_map import ZoningMap
from groundline_ingest.maps import read_map
from groundline_ingest.maps.mapped_bundle import MappedBundle
from groundline_ingest.ozfs import read_feed
from groundline_runtime.storage.screen_tables import rows_table

DATASET = Dataset(kind="jurisdiction", sha256="0" * 64, source="A test")
NO_MARKET = LocalMarket()


def load_feed(paths):
    """The jurisdiction and its parcels."""
    feed, _ = read_feed(*paths, [])
    return Jurisdiction(DATASET, feed.rules, ZoningMap(feed.zones)), list(feed.parcels)


def money_choices(assumptions, jurisdiction=None):
    catalogue = catalogue_with(local=jurisdiction and jurisdiction.rules.money)
    return Choices(catalogue, {name: value for name, value in assumptions.items() if name in catalogue})


def screen(jurisdiction, parcels, market=NO_MARKET, **fields):
    """A dict for each row."""
    request = ScreenRequest(request_id="test", jurisdiction="test", **fields)
    rows, schemes = Screener(jurisdiction, request).screen(parcels)
    base = money_choices(request.assumptions, jurisdiction) if request.reform else None
    lots = Lots.of(parcels, np.asarray(rows["lot_sqft"], float))
    money = value_screen(schemes, lots, market, money_choices(request.reformed_assumptions, jurisdiction), base)
    return rows_table(rows | money.columns).to_pylist()


def study(jurisdiction, parcel, assumptions=None, market=NO_MARKET):
    _, choices, stated = Terms.of(jurisdiction.rules, assumptions or {})
    site, values = analyse_site(parcel, jurisdiction, choices, stated)
    terms = money_choices(assumptions or {}, jurisdiction)
    return site, analyse_finance(site, values, terms, market.sales, market.rents), values


def deal_of(finance, values):
    """What a study says of the deal, by the names of a screen's columns."""
    ids = {
        "deal_verdict": "deal.verdict",
        "price": "land.price",
        "price_basis": "deal.price_basis",
        "surplus": "deal.surplus",
        "best_land_value": "land.residual_value",
        "revenue_basis": "deal.revenue_basis",
        **{f"scheme_{name}": f"scheme.{name}" for name in ("type", "option", "units")},
    }
    return {column: values[id].value if id in values else None for column, id in ids.items()}


def load_bundle(folder, data=None):
    """The jurisdiction as the gate leaves it, and its parcels."""
    bundle = LocalBundle(folder, folder, data or folder).read()
    with gathered(bundle.manifest.layers, data or folder) as files, read_map(bundle.manifest.layers, files) as found:
        mapped = MappedBundle(bundle, found)
        stored = Jurisdiction(DATASET, mapped.jurisdiction.rules, ZoningMap(mapped.jurisdiction.zones))
        return as_judged(stored, check_publication(stored, mapped.parcel)), list(mapped.jurisdiction.parcels)
