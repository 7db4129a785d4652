"""The fields by which every report says what made it."""

from typing import Any

import msgspec

from groundline_contracts import PLATFORM_VERSION
from groundline_contracts.evidence import cover_of
from groundline_contracts.jobs import Command
from groundline_contracts.reports import request_of
from groundline_contracts.study import Findings
from groundline_report.engines import REPORT


def provenance_fields(request: Command, findings: Findings) -> dict[str, Any]:
    return {
        "platform_version": PLATFORM_VERSION,
        "engines": findings.engines | {REPORT.name: REPORT.version},
        "libraries": findings.libraries | {"msgspec": msgspec.__version__},
        "request": request_of(request),
        "datasets": findings.datasets,
        "cover": cover_of(findings.values),
        "values": findings.values,
    }
