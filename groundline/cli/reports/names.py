"""Name a stored report by its hash, the start of its hash, or the file or folder that it was saved to."""

import argparse
import hashlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

from groundline_contracts.errors import InputError

if TYPE_CHECKING:
    from groundline.stack.client import StackClient


def add_report(parser: "argparse._ActionsContainer", name: str = "sha256", nargs: str | None = None) -> None:
    about = "a report's hash, its first 8 digits or more, or its report.json"
    parser.add_argument(name, type=_report_name, nargs=nargs, metavar=name.upper(), help=about)


def _report_name(text: str) -> str:
    if re.fullmatch("[0-9a-f]{8,64}", digits := text.strip().lower()):
        return digits
    path = Path(text).expanduser()
    try:
        return hashlib.sha256((path / "report.json" if path.is_dir() else path).read_bytes()).hexdigest()
    except OSError:
        mend = "give its SHA-256, or its report.json. `groundline report list` shows the hashes"
        raise argparse.ArgumentTypeError(f"{text!r} names no report: {mend}") from None


def full_hash(client: "StackClient", digits: str) -> str:
    from groundline_contracts.report_index import FindReports, IndexedReport

    found = client.ask(FindReports(starting=digits, limit=2), tuple[IndexedReport, ...])
    if len(found) > 1:
        raise InputError("ambiguous_report", f"More than one report's hash begins {digits}: give more digits.")
    if not found:
        mend = "`groundline report list` shows those in this GROUNDLINE_HOME. An edited report.json has another hash."
        raise InputError("unknown_report", f"No report has the hash {digits}. {mend}")
    return found[0].sha256
