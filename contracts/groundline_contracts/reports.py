"""Stored reports. They hold no job id, clock time or path, so the same inputs give the same bytes."""

import re
import unicodedata
from typing import Any

import msgspec

from groundline_contracts.base import Contract
from groundline_contracts.datasets import Dataset
from groundline_contracts.evidence import Cover, Value
from groundline_contracts.finance import FinanceAnalysis
from groundline_contracts.jobs import Command
from groundline_contracts.site import SiteAnalysis

MEDIA_TYPES = {
    "json": "application/json",
    "html": "text/html; charset=utf-8",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "geojson": "application/geo+json",
    "dxf": "image/vnd.dxf",
    "gltf": "model/gltf+json",
    "parquet": "application/vnd.apache.parquet",
    "gpkg": "application/geopackage+sqlite3",
}


class Report(Contract, frozen=True, kw_only=True):
    """What every kind of report has: enough to show its evidence and to compute it again."""

    kind: str
    format_version: int = 1
    platform_version: str
    engines: dict[str, str]
    libraries: dict[str, str]
    # The command that made it (published on `cmd.<kind>`): see `request_of`.
    request: dict[str, Any]
    # By "kind/name".
    datasets: dict[str, Dataset]
    cover: Cover
    notice: str
    not_checked: tuple[str, ...]
    values: dict[str, Value]


class StudyReport(Report, frozen=True, kw_only=True):
    site: SiteAnalysis
    finance: FinanceAnalysis


def file_name(title: str, extension: str) -> str:
    """Such as `12-main-st-alexandria.pdf`. It is safe in a header and on any file system."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', plain))[:80].rstrip('-') or 'report'}.{extension}"


def request_of(command: Command) -> dict[str, Any]:
    """What was asked, less who asked it. The pins are left to `Report.datasets`."""
    fields: dict[str, Any] = msgspec.to_builtins(command)
    return {name: value for name, value in fields.items() if name not in ("request_id", "client", "pins")}


def study_document(report: StudyReport, job_id: str, sha256: str) -> dict[str, Any]:
    """A study as `groundline study --json` prints it."""
    return {
        "job_id": job_id,
        "confidence": report.cover.confidence,
        "platform_version": report.platform_version,
        "engines": report.engines,
        "report": {"sha256": sha256},
        "cover": report.cover,
        "datasets": report.datasets,
        "site": report.site,
        "finance": report.finance,
        "values": report.values,
    }
