"""Record what v1 promises: `python -m tests.compatibility.record`.

It rewrites the schemas, the sample messages, the hashes of the migrations and the stored home. Once a version is
released, give `--schemas` to publish added fields, and leave the rest as that version wrote it.
"""

import argparse
import hashlib
import json
import tempfile
from pathlib import Path

from benchmarks.faults.traffic import MISSING_LOT, shops, town
from groundline.stack.client import connect
from groundline.stack.operations.backups import back_up
from groundline_contracts import subjects
from groundline_contracts.base import decode, encode
from groundline_contracts.commands import command_type
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import Event
from groundline_runtime.settings import Settings
from groundline_runtime.storage.database import migration_scripts
from tests import ROOT
from tests.compatibility.schemas import current_schemas
from tests.support.stack import wait_for

SCHEMAS = ROOT / "docs/schemas.json"
RECORDED = Path(__file__).parent / "v1"

_REQUESTS = (
    ("ingest", shops("shops")),
    ("ingest", town("town")),
    ("study", {"jurisdiction": "town", "parcel_id": "lot-1", "assumptions": {"land.price": 50_000}}),
    ("study", {"jurisdiction": "town", "parcel_id": MISSING_LOT}),
    ("screen", {"jurisdiction": "town"}),
    (
        "market",
        {"dataset": "shops", "filters": {"category": "coffee shop"}, "jurisdiction": "town", "parcel_id": "lot-1"},
    ),
)


def migration_hashes():
    return {name: hashlib.sha256(script.encode()).hexdigest() for name, script in migration_scripts().items()}


def _record_home():
    """The first message heard on each subject, while the home is filled."""
    heard = {}

    async def hear(message):
        if message.data:
            heard.setdefault(message.subject, message.data)

    services = ("ingest", "geometry", "finance", "analytics", "report")
    with tempfile.TemporaryDirectory() as home, connect(*services, settings=Settings(home=Path(home))) as client:
        client.stores.peers.on_bus(lambda bus: bus.client.subscribe(subjects.PREFIX + ">", cb=hear))
        for number, (name, body) in enumerate(_REQUESTS):
            command = decode(encode({"request_id": f"sample-{number}", "client": "example"} | body), command_type(name))
            try:
                client.run(command, Event)
            except InputError:
                if body.get("parcel_id") != MISSING_LOT:
                    raise
        client.stores.peers.on_bus(lambda bus: bus.client.publish(subjects.CMD_STUDY, b'{"request_id": "malformed"}'))
        wait_for(lambda: subjects.REQUEST_REJECTED in heard)
        back_up(client.stores, RECORDED / "home.zip")
    return heard


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--schemas", action="store_true", help="rewrite only docs/schemas.json")
    only_schemas = parser.parse_args().schemas
    SCHEMAS.write_text(json.dumps(current_schemas(), indent=1) + "\n")
    if only_schemas:
        return
    messages = _record_home()
    (RECORDED / "messages").mkdir(exist_ok=True)
    for old in (RECORDED / "messages").iterdir():
        old.unlink()
    for subject, payload in messages.items():
        (RECORDED / "messages" / f"{subject.removeprefix(subjects.PREFIX)}.json").write_bytes(payload + b"\n")
    (RECORDED / "migrations.json").write_text(json.dumps(migration_hashes(), indent=1) + "\n")
    print(f"Recorded {len(messages)} messages and a home in {RECORDED}.")


if __name__ == "__main__":
    main()
