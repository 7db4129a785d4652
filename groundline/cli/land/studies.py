"""Run a study through the stack, and show it."""

import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from groundline.cli.hints import with_hints
from groundline.cli.land.plan_matches import match_lines
from groundline.cli.money.assumption_files import read_toml
from groundline.cli.reports.files import save_report
from groundline.stack.client import StackClient
from groundline.terminal import bullets, print_json, say, table
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.evidence import Kind, Value
from groundline_contracts.figures import format_value
from groundline_contracts.finance import CostFile
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.reports import StudyReport, study_document
from groundline_contracts.site import SiteAnalysis
from groundline_contracts.study import HEADLINE, StudyRequest
from groundline_report.uses import scheme_of

STUDY_SERVICES = ("geometry", "finance", "report")

_SCHEME = tuple(f"scheme.{name}" for name in ("units", "net_new_units", "floor_area", "storeys", "parking_spaces"))
_MOST_RUNNERS_UP = 5


class Study(NamedTuple):
    published: ReportPublished
    report: StudyReport
    files: dict[str, Path]


def read_cost_file(path: Path) -> CostFile:
    try:
        return msgspec.convert(read_toml(path), CostFile)
    except ValueError as error:
        raise InputError(
            "bad_cost_file", f"{path} is not a cost file: {error}. See docs/reference/finance.md."
        ) from None


def run_study(client: StackClient, request: StudyRequest, folder: Path | None = None) -> Study:
    published = client.run(request, ReportPublished)
    report = decode(client.stores.objects.get(published.sha256), StudyReport)
    return Study(published, report, save_report(client, published, folder))


def show_study(study: Study, as_json: bool) -> None:
    if as_json:
        print_json(study_json(study))
    else:
        say(*study_summary(study))


def study_json(study: Study) -> dict[str, Any]:
    document = study_document(study.report, study.published.job_id, study.published.sha256)
    document["report"]["files"] = {extension: str(path) for extension, path in study.files.items()}
    return document


def study_summary(study: Study) -> list[str]:
    report, site, values = study.report, study.report.site, study.report.values
    use = next((use.name for use in site.uses if use.id == report.finance.headline_use and use.buildable), "none")
    ids = (*HEADLINE[:3], "yield.binding_constraint", HEADLINE[3], *_SCHEME, *HEADLINE[4:], "value.as_is")
    shown = [values[id] for id in ids if id in values and (id in HEADLINE or values[id].value is not None)]
    verdict, valuation = report.finance.verdict, report.finance.valuation
    # Where the price is the as-is value, the verdict has compared the two already.
    basis = values.get("deal.price_basis")
    comparison = valuation.comparison if valuation and not (basis and basis.value == "as_is") else None
    hinted = with_hints(verdict, values["cost.total"].hints if values["cost.total"].reason == verdict else ())
    notes = [
        *(
            with_hints(flag.message, flag.hints)
            for flag in (*site.flags, *report.finance.flags)
            if flag.code != "not_encoded"
        ),
        *(with_hints(value.reason, value.hints) for value in shown if value.reason and value.reason != verdict),
        *(
            with_hints(f"{rule.label}: {format_value(rule)}. {rule.note}", rule.hints)
            for rule in _undecided_rules(shown, values)
        ),
        *(f"{use.name}: {site.shortfalls[use.id]}" for use in site.uses if use.id in site.shortfalls),
        *_left_to_the_report(site),
    ]
    levels = ", ".join(f"{topic} {level}" for topic, level in report.cover.levels.items())
    return [
        f"{site.address or site.parcel_id}, {site.jurisdiction_name}: {' and '.join(site.districts) or 'no district'}",
        f"Headline use: {use}",
        *_scheme_lines(report),
        "",
        *table([(value.label, format_value(value), value.confidence) for value in shown]),
        "",
        textwrap.fill(" ".join(filter(None, (hinted, comparison))), 100),
        *bullets(dict.fromkeys(notes)),
        *_runners_up(report),
        *(["", *match_lines(site.plans, values)] if site.plans else ()),
        "",
        f"Confidence: {report.cover.confidence} ({levels})",
        "This is screening, and approves nothing.",
        f"Report:  {study.files['html']}",
        f"SHA-256: {study.published.sha256}",
    ]


def _scheme_lines(report: StudyReport) -> list[str]:
    scheme = scheme_of(report)
    return [textwrap.fill(f"Scheme: {scheme.name}. {scheme.why or ''}", 100)] if scheme else []


def _runners_up(report: StudyReport) -> list[str]:
    rows = [
        (each.name, each.use, f"{each.units:,}", str(each.storeys or "-"), format_value(report.values[each.land_value]))
        for each in report.finance.ranking[1 : 1 + _MOST_RUNNERS_UP]
    ]
    return ["", *table([("RUNNER-UP", "USE", "DWELLINGS", "STOREYS", "CAN PAY"), *rows])] if rows else []


def _undecided_rules(figures: list[Value], values: dict[str, Value]) -> list[Value]:
    """The standards whose ranges give these figures theirs."""
    behind: dict[str, Value] = {}
    waiting = [figure for figure in figures if figure.lenient is not None]
    while waiting:
        for id in waiting.pop().inputs:
            if id not in behind:
                behind[id] = values[id]
                waiting.append(values[id])
    return [value for value in behind.values() if value.kind is Kind.RULE and value.lenient is not None]


def _left_to_the_report(site: SiteAnalysis) -> list[str]:
    counts = {
        "Uses that wait on a fact or a permit": sum(use.buildable and use.status != "permitted" for use in site.uses),
        "Rules that apply and are not encoded": sum(flag.code == "not_encoded" for flag in site.flags),
    }
    listed = [f"{what}: {count}." for what, count in counts.items() if count]
    return [" ".join([*listed, "See the report."])] if listed else []
