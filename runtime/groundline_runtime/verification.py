"""Check a stored report: rehash its files, and compute it again where the same versions are running."""

import uuid
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from groundline_contracts.base import decode
from groundline_contracts.commands import command_type
from groundline_contracts.errors import GroundlineError
from groundline_contracts.jobs import Command, ReportPublished
from groundline_contracts.report_index import FindReportRecord, ReportRecord
from groundline_contracts.reports import Report
from groundline_runtime.outages import Unavailable
from groundline_runtime.stores import Stores

# Recomputing is a job like any other, so subscribers hear it. They can tell it by this `client`.
CLIENT = "groundline:verify"


class Verification(NamedTuple):
    ok: bool
    recomputed: bool
    status: str
    detail: str


def verify(stores: Stores, sha256: str, run: Callable[[Command], ReportPublished]) -> Verification:
    def record(*datasets: str) -> ReportRecord:
        return stores.peers.ask(FindReportRecord(sha256=sha256, datasets=datasets), ReportRecord)

    artifacts = record().artifacts
    try:
        stored = decode(stores.objects.get(sha256), Report)
        for extension, digest in artifacts.items():
            if extension != "json":
                stores.objects.get(digest)
    except GroundlineError as error:
        return Verification(False, False, "not intact", f"{error} Restore it from a backup, or run its request again.")
    pins = {name: dataset.sha256 for name, dataset in stored.datasets.items()}
    gone = record(*pins.values()).removed_datasets
    if removed := [name for name, digest in pins.items() if digest in gone]:
        return Verification(True, False, "intact, not recomputed", f"Its data has been removed: {', '.join(removed)}.")
    command = msgspec.convert(
        stored.request | {"request_id": uuid.uuid4().hex, "client": CLIENT, "pins": pins}, command_type(stored.kind)
    )
    try:
        again = run(command)
    except Unavailable:
        raise  # which says nothing of the report
    except GroundlineError as error:
        return Verification(False, False, "intact, but its request now fails", str(error))
    if again.sha256 == sha256:
        return Verification(True, True, "intact, recomputed", "The same inputs gave the same bytes.")
    if changed := _changed_versions(stored, decode(stores.objects.get(again.sha256), Report)):
        return Verification(True, False, "intact, not recomputed", f"It was made by other versions of {changed}.")
    return Verification(
        False, True, "intact, but recomputed differently", f"The same versions now give {again.sha256}."
    )


def _changed_versions(old: Report, new: Report) -> str:
    before, after = ({"the platform": r.platform_version} | r.engines | r.libraries for r in (old, new))
    return ", ".join(sorted(name for name in before | after if before.get(name) != after.get(name)))
