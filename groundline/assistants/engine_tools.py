"""The tools that ask the engines, through the public client. Each docstring is what an assistant reads of its tool."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from groundline.client import Client
from groundline_contracts.base import Scalar
from groundline_contracts.buy_list import RankLots
from groundline_contracts.errors import InputError, did_you_mean
from groundline_contracts.evidence import Value
from groundline_contracts.figures import format_value
from groundline_contracts.market import MarketFilters
from groundline_contracts.reports import Report
from groundline_contracts.research import MARKET_HEADLINE
from groundline_contracts.study import HEADLINE

Result = dict[str, Any]

_STUDY_FIGURES = (
    *HEADLINE,
    *("zoning.district", "yield.binding_constraint", "scheme.type", "scheme.units", "scheme.storeys"),
    *("scheme.parking_spaces", "cost.per_unit", "land.price", "deal.surplus", "deal.verdict"),
)
_LOT_COLUMNS = (
    "parcel_id",
    "address",
    "district",
    "max_units",
    "scheme_units",
    "price",
    "surplus",
    "confidence",
    "doubts",
)
_MOST_ROWS = 100
_MOST_FOUND = 20


def _figure(value: Value) -> Result:
    shown = {"id": value.id, "label": value.label, "text": format_value(value), "value": value.value}
    return shown | {"confidence": value.confidence} | ({"reason": value.reason} if value.reason else {})


def _figures(values: Mapping[str, Value], ids: Iterable[str]) -> list[Result]:
    return [_figure(values[id]) for id in ids if id in values]


def _within_limit(limit: int) -> int:
    if not 0 <= limit <= _MOST_ROWS:
        raise InputError("bad_option", f"limit must be from 0 to {_MOST_ROWS}.")
    return limit


class EngineTools:
    def __init__(self, client: Callable[[str | None], Client]) -> None:
        """`client` connects when it is first called. It is told which jurisdiction is about to be asked about."""
        self._client = client

    def list_datasets(self) -> Result:
        """List what is loaded: jurisdictions, businesses, sales and rents."""
        entries = self._client(None).datasets()
        return {
            "datasets": [
                {"kind": e.dataset.kind, "name": e.name, "rows": e.rows, "invented": e.dataset.invented}
                for e in entries
            ]
        }

    def find_parcel(self, jurisdiction: str, text: str) -> Result:
        """Find a parcel by its id, its address, or "latitude, longitude". A match marked "similar" is only a guess."""
        matches = self._client(jurisdiction).parcels(jurisdiction, text)
        return {"matches": [{"parcel_id": m.parcel_id, "address": m.address, "matched": m.matched} for m in matches]}

    def study_parcel(
        self, jurisdiction: str, parcel_id: str, assumptions: dict[str, Scalar] | None = None, use: str | None = None
    ) -> Result:
        """Study what may be built on a parcel, what it costs and whether it pays.

        `assumptions` override defaults, as {"land.price": 400000, "loan.rate": 0.07}. `use` is the id of a use to
        study in place of the one that pays most. Give the `report` to explain_figure, find_figures and check_answer.
        """
        sha256, report = self._client(jurisdiction).study(jurisdiction, parcel_id, assumptions, use=use)
        flags = [flag for flag in (*report.site.flags, *report.finance.flags) if flag.code != "not_encoded"]
        return {
            "report": sha256,
            "address": report.site.address,
            "confidence": report.cover.confidence,
            "verdict": report.finance.verdict,
            "headline_use": report.finance.headline_use,
            "figures": _figures(report.values, _STUDY_FIGURES),
            "uses": {use.id: use.status for use in report.site.uses},
            "cautions": [flag.message for flag in flags],
            "rules_not_encoded": sum(flag.code == "not_encoded" for flag in report.site.flags),
            "notice": report.notice,
        }

    def find_figures(self, report: str, words: str) -> Result:
        """Find a report's figures, rules and assumptions whose id or label holds all of these words, as "rear setback"."""
        values = self._client(None).report(report, Report).values
        wanted = words.lower().split()
        found = [id for id, value in values.items() if all(word in f"{id} {value.label}".lower() for word in wanted)]
        # Each use has its own copy of most figures. The headline's comes first.
        found.sort(key=lambda id: id.count("."))
        return {"matched": len(found), "figures": _figures(values, found[:_MOST_FOUND])}

    def explain_figure(self, report: str, id: str) -> Result:
        """Say where one figure of a report comes from: its formula and inputs, or its citation, source or basis."""
        values = self._client(None).report(report, Report).values
        if id not in values:
            raise InputError("unknown_figure", f"That report has no figure {id!r}.{did_you_mean(id, values)}")
        value = values[id]
        # A headline figure only restates its use's.
        while len(value.inputs) == 1 and value.inputs[0].startswith("use.") and not value.id.startswith("use."):
            value = values[value.inputs[0]]
        fields = ("kind", "formula", "citation", "url", "effective", "source", "collected", "basis", "note")
        origin = {name: said for name in fields if (said := getattr(value, name))}
        return _figure(values[id]) | origin | {"inputs": _figures(values, value.inputs)}

    def query_screen(
        self,
        screen: str,
        where: str | None = None,
        sort: str = "surplus",
        columns: list[str] | None = None,
        limit: int = 10,
    ) -> Result:
        """Filter and rank the lots of a finished screen, the largest first. Exempt and public land is left out.

        `screen` is a jurisdiction, for its newest screen, or a report. `where` is a condition such as
        "max_units >= 10 and district == 'R-63'", and `sort` a column or a formula such as "surplus / price".
        """
        fields = {"screen": screen, "where": where, "sort": sort, "columns": columns or _LOT_COLUMNS}
        found = self._client(None).buy_list(msgspec.convert(fields | {"limit": _within_limit(limit)}, RankLots))
        return {"report": found.sha256, "matched": found.matched, "rows": found.rows, "notes": found.notes}

    def research_market(
        self,
        dataset: str,
        category: str | None = None,
        name: str | None = None,
        city: str | None = None,
        state: str | None = None,
        zip: str | None = None,
        min_rating: float | None = None,
        limit: int = 10,
    ) -> Result:
        """Count and name the open businesses of a kind in a place. `name` is words in a name or a label, as "pizza"."""
        given = {"category": category, "name": name, "city": city, "state": state, "zip": zip, "min_rating": min_rating}
        filters, client = msgspec.convert(given, MarketFilters), self._client(None)
        analysis = client.market(dataset, filters)
        locations = client.locations(dataset, filters, limit) if _within_limit(limit) else ()
        return {
            "dataset_sha256": analysis.metrics.dataset_sha256,
            "filters": analysis.metrics.filters,
            "figures": _figures(analysis.values, MARKET_HEADLINE),
            "locations": [
                {"name": e.name, "address": e.address, "city": e.city, "rating": e.rating} for e in locations
            ],
            "warnings": analysis.metrics.warnings,
        }

    def list_requirements(self, answers: dict[str, Scalar], bundle: str = "savannah-ga") -> Result:
        """List the licences and permits that a new business needs, in order, and the questions that can change the list.

        Begin with {"category": "restaurant", "inside_city_limits": "yes"}. Any question may be answered "unknown".
        """
        found = self._client(None).requirements(bundle, answers)
        fields = ("id", "title", "level", "status", "agency", "source_url")
        return {
            "place": found.name,
            "notices": found.notices,
            "items": [{name: getattr(item, name) for name in fields} for item in found.items if item.basis != "advice"],
            "questions": {question.id: question.text for question in found.questions},
        }

    def check_answer(self, report: str, text: str) -> Result:
        """Check a text against a study before showing it: each figure must be the study's, and nothing promised."""
        verdict = self._client(None).check_answer(text, report)
        return {
            "ok": verdict.ok,
            "refused": [{"text": finding.text, "reason": finding.reason} for finding in verdict.findings],
            "figures": [{"text": f.text, "id": f.evidence_id, "confidence": f.confidence} for f in verdict.figures],
        }
