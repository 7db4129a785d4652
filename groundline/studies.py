"""Run a study through the stack, and show it."""

import textwrap
from pathlib import Path
from typing import NamedTuple

import msgspec

from groundline.report_files import save_report
from groundline.stack_client import StackClient
from groundline.terminal import print_json, say, table
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.figures import format_value
from groundline_contracts.finance import CostFile
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.reports import StudyReport, study_document
from groundline_contracts.study import HEADLINE, StudyRequest

STUDY_SERVICES = ("geometry", "finance", "report")


class Study(NamedTuple):
    published: ReportPublished
    report: StudyReport
    files: dict[str, Path]


def read_cost_file(path: Path) -> CostFile:
    try:
        data = path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return msgspec.toml.decode(text, type=CostFile)
    except ValueError as error:
        raise InputError("bad_cost_file", f"{path} is not a cost file: {error}. See docs/finance.md.") from None


def run_study(client: StackClient, request: StudyRequest, folder: Path | None = None) -> Study:
    published = client.run(request, ReportPublished)
    report = decode(client.stores.objects.get(published.sha256), StudyReport)
    return Study(published, report, save_report(client, published, folder))


def show_study(study: Study, as_json: bool) -> None:
    if as_json:
        document = study_document(study.report, study.published.job_id, study.published.sha256)
        document["report"]["files"] = {extension: str(path) for extension, path in study.files.items()}
        print_json(document)
    else:
        say(*_summary(study))


def _summary(study: Study) -> list[str]:
    report, site, values = study.report, study.report.site, study.report.values
    use = next((use.name for use in site.uses if use.id == report.finance.headline_use), "none")
    shown = [values[id] for id in (*HEADLINE[:3], "yield.binding_constraint", *HEADLINE[3:]) if id in values]
    reasons = dict.fromkeys(value.reason for value in shown if value.reason and value.reason != report.finance.verdict)
    notes = [*(flag.message for flag in (*site.flags, *report.finance.flags)), *reasons]
    levels = ", ".join(f"{topic} {level}" for topic, level in report.cover.levels.items())
    return [
        f"{site.address or site.parcel_id}, {site.jurisdiction_name}: {site.district or 'no district'}",
        f"Headline use: {use}",
        "",
        *table([(value.label, format_value(value), value.confidence) for value in shown]),
        "",
        textwrap.fill(report.finance.verdict, 100),
        *(textwrap.fill(note, 100, initial_indent="  - ", subsequent_indent="    ") for note in notes),
        "",
        f"Confidence: {report.cover.confidence} ({levels})",
        "This is screening, and approves nothing.",
        f"Report:  {study.files['html']}",
        f"SHA-256: {study.published.sha256}",
    ]
