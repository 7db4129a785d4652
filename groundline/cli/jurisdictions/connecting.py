"""Connect to the stack for a command that is about one jurisdiction."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from groundline.cli.jurisdictions.origins import has_changed
from groundline.stack.client import StackClient, connect
from groundline_contracts.errors import InputError
from groundline_contracts.zoning import JurisdictionsQuery, LoadedJurisdiction
from groundline_jurisdictions.shipped import MANIFEST, shipped_bundles
from groundline_runtime.outages import Unavailable


@contextmanager
def connect_for(jurisdiction: str | None, *services: str, needs_map: bool = True) -> Iterator[StackClient]:
    """The demo needs no files, so it is loaded when it is first asked for."""
    with connect(*services) as client:
        if jurisdiction and has_changed(client.home.root, jurisdiction):
            mend = f"`groundline jurisdiction check {jurisdiction}` loads it again"
            print(
                f"warning: the bundle has changed since it was loaded, and this uses the old one. {mend}.",
                file=sys.stderr,
            )
        if jurisdiction and _is_shipped_but_not_loaded(client, jurisdiction):
            if jurisdiction == "demo":
                from groundline.demo import loading

                with connect("ingest") as ingesting:
                    loading.load(ingesting)
            elif needs_map:
                raise InputError(
                    "unknown_dataset",
                    f"The rules of {jurisdiction} are shipped, but its map is not. Load the city's layers with "
                    f"`groundline ingest bundle {jurisdiction}{_data_option(jurisdiction)}`, or do without a map: "
                    f"`groundline study-lot --width FEET --depth FEET --district {jurisdiction} CODE`.",
                )
        yield client


def is_loaded(client: StackClient, jurisdiction: str, timeout: float = 30) -> bool:
    return bool(client.ask(JurisdictionsQuery(jurisdiction=jurisdiction), tuple[LoadedJurisdiction, ...], timeout))


def _is_shipped_but_not_loaded(client: StackClient, jurisdiction: str) -> bool:
    try:
        return jurisdiction in shipped_bundles() and not is_loaded(client, jurisdiction, timeout=10)
    except Unavailable:
        # The command may do without geometry, or leave a job that waits for it.
        return False


def _data_option(shipped: str) -> str:
    """A bundle that says where to fetch its parcels needs no folder."""
    from groundline_jurisdictions.bundle.loader import read_manifest

    parcels = read_manifest(shipped, (shipped_bundles()[shipped] / MANIFEST).read_text("utf-8")).layers.parcels
    return "" if parcels and parcels.url else " --data FOLDER"
