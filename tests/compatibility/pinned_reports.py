"""Digests of real studies and screens, by the versions of the engines that made them.

After raising a version, run `python -m tests.compatibility.pinned_reports`. It adds digests, and never replaces one.
"""

import json
import re
import tempfile
from pathlib import Path

from groundline.stack.client import connect, new_request_id
from groundline_contracts.base import decode, encode, sha256
from groundline_contracts.commands import command_type
from groundline_contracts.jobs import ReportPublished
from groundline_jurisdictions.shipped import bundle_folder, shipped_bundles
from groundline_runtime.settings import Settings
from tests import DATA
from tests.support.stack import Cli, load_cambridge, load_paradise

PINS = Path(__file__).with_suffix(".json")

_LOT = "Wise_County_combined_parcel_"
CASES = {
    "Paradise, a house lot": ("study", {"jurisdiction": "paradise", "parcel_id": f"{_LOT}29277"}),
    "Paradise, a business lot": ("study", {"jurisdiction": "paradise", "parcel_id": f"{_LOT}9384"}),
    "Paradise, two acres with a price and every extra": (
        "study",
        {
            "jurisdiction": "paradise",
            "parcel_id": f"{_LOT}10300",
            "assumptions": {"land.price": 60_000},
            "extras": ["decisions", "plans"],
        },
    ),
    "Paradise, screened": ("screen", {"jurisdiction": "paradise"}),
    "Cambridge, a residential lot": ("study", {"jurisdiction": "cambridge-ma", "parcel_id": "16 Chatham Street"}),
}


def fingerprint(client, case):
    """What made the case's report, and the digest of what it says."""
    kind, body = CASES[case]
    name = f"jurisdiction/{body['jurisdiction']}"
    # With pins the job reads nothing else that the home may hold, such as sales or rents.
    pins = {name: client.stores.datasets.names()[name]}
    command = decode(encode(body | {"request_id": new_request_id(), "pins": pins}), command_type(kind))
    published = client.run(command, ReportPublished)
    report = json.loads(client.stores.objects.get(published.sha256), parse_float=_to_six_digits)
    del report["libraries"]
    text = json.dumps(report)
    if rows := published.artifacts.get("csv"):
        text += re.sub(r"\d+\.\d+", lambda number: _to_six_digits(number[0]), client.stores.objects.get(rows).decode())
    made_by = [f"{engine} {version}" for engine, version in sorted(report["engines"].items())]
    if body["jurisdiction"] in shipped_bundles():
        rules = b"".join(path.read_bytes() for path in sorted(bundle_folder(body["jurisdiction"]).glob("*.yaml")))
        made_by.append(f"bundle {sha256(rules)[:8]}")
    return ", ".join(made_by), sha256(re.sub("[0-9a-f]{64}", "", text).encode())


def _to_six_digits(number):
    """Later digits differ between processors, and so do the hashes of what holds them."""
    return f"{round(float(number), 6) + 0:.6g}"


def main():
    pins = json.loads(PINS.read_text()) if PINS.exists() else {}
    services = ("ingest", "geometry", "finance", "report")
    with tempfile.TemporaryDirectory() as home, connect(*services, settings=Settings(home=Path(home))) as client:
        load_paradise(Cli(Path(home)), DATA)
        load_cambridge(Cli(Path(home)), DATA)
        for case in CASES:
            made_by, digest = fingerprint(client, case)
            if pins.setdefault(case, {}).setdefault(made_by, digest) != digest:
                print(f"{case}: the report has changed, and no engine's version has.")
    PINS.write_text(json.dumps(pins, indent=1) + "\n")


if __name__ == "__main__":
    main()
