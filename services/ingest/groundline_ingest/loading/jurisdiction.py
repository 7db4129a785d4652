"""A jurisdiction's rules, zones, streets and parcels as one hashed dataset."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from groundline_contracts.base import encode
from groundline_contracts.datasets import Dataset
from groundline_contracts.parcels import Parcel, Street, Zone
from groundline_ingest.loading.source import OnProgress, unwatched
from groundline_ingest.loading.storing import store
from groundline_jurisdictions.model import RuleSet
from groundline_parcels.addresses import parse_address
from groundline_runtime.storage.database import Connection, Pool

KIND = "jurisdiction"

_BATCH = 5_000
# Each table's columns after `dataset_id`. A geometry column's binary form is WKB, so it travels as plain bytes.
_COLUMNS = {
    "zones": {"position": "int4", "layer": "text", "code": "text", "shape": "bytea"},
    "streets": {"position": "int4", "name": "text", "alley": "bool", "shape": "bytea"},
    "parcels": {
        "position": "int4",
        "parcel_id": "text",
        "shape": "bytea",
        "sides": "text",
        "address": "text",
        "facts": "bytea",
        "footprint": "bytea",
        "beyond": "text",
        "across": "bytea",
    },
    "parcel_aliases": {"alias": "text", "parcel_id": "text"},
    "parcel_addresses": {
        "low": "int4",
        "high": "int4",
        "letter": "text",
        "street": "text",
        "address": "text",
        "parcel_id": "text",
    },
}
# The binary form of jsonb is this version byte and then the JSON.
_JSONB = b"\x01"


@dataclass(frozen=True)
class Jurisdiction:
    rules: RuleSet
    zones: Sequence[Zone]
    # A list, in any order; or a sequence that reads from disk, in the order of the ids.
    parcels: Sequence[Parcel]
    source: str
    collected: str | None
    invented: bool = False
    streets: Sequence[Street] = ()


def store_jurisdiction(pool: Pool, jurisdiction: Jurisdiction, progress: OnProgress = unwatched) -> Dataset:
    """The hash is of the content alone: neither the name nor the order of the input's features changes it."""
    zones = sorted(jurisdiction.zones, key=lambda zone: (zone.layer, zone.code, zone.wkb))
    streets = sorted(jurisdiction.streets, key=lambda street: (street.name, street.alley, street.wkb))
    parcels = jurisdiction.parcels
    if isinstance(parcels, list | tuple):
        parcels = sorted(parcels, key=lambda parcel: parcel.parcel_id)
    content = encode(jurisdiction.rules)
    digest = hashlib.sha256(
        encode([KIND, jurisdiction.source, jurisdiction.collected, jurisdiction.invented]) + content
    )
    for zone in zones:
        digest.update(encode([zone.layer, zone.code, zone.wkb]))
    for street in streets:
        digest.update(encode([street.name, street.alley, street.wkb]))
    for batch in _batches(parcels, "hashing parcels", progress):
        for _, p in batch:
            other_names = [p.other_ids, p.other_addresses] if p.other_ids or p.other_addresses else []
            surroundings = [p.footprint, p.beyond, p.across] if p.footprint or p.beyond else []
            digest.update(encode([p.parcel_id, p.wkb, p.sides, p.address, p.facts, *other_names, *surroundings]))
    dataset = Dataset(
        kind=KIND,
        sha256=digest.hexdigest(),
        source=jurisdiction.source,
        collected=jurisdiction.collected,
        invented=jurisdiction.invented,
    )

    def write_rows(connection: Connection, dataset_id: int) -> None:
        def write(table: str, rows: Iterable[tuple[Any, ...]]) -> None:
            statement = f"COPY {table} (dataset_id, {', '.join(_COLUMNS[table])}) FROM STDIN BINARY"
            with connection.cursor().copy(statement) as copy:
                copy.set_types(["int4", *_COLUMNS[table].values()])
                for row in rows:
                    copy.write_row((dataset_id, *row))

        write("zones", ((n, zone.layer, zone.code, zone.wkb) for n, zone in enumerate(zones)))
        write("streets", ((n, street.name, street.alley, street.wkb) for n, street in enumerate(streets)))
        for batch in _batches(parcels, "storing parcels", progress):
            write("parcels", ((n, *_parcel_row(parcel)) for n, parcel in batch))
            write("parcel_aliases", ((alias, p.parcel_id) for _, p in batch for alias in p.other_ids))
            addresses = ((text[:200], p) for _, p in batch for text in (p.address, *p.other_addresses) if text)
            write("parcel_addresses", ((*parse_address(text), text, p.parcel_id) for text, p in addresses))

    store(pool, dataset, content, len(parcels), write_rows)
    return dataset


def _parcel_row(p: Parcel) -> tuple[Any, ...]:
    across = encode(p.across) if p.across else None
    return p.parcel_id, p.wkb, p.sides, p.address, _JSONB + encode(p.facts), p.footprint, p.beyond or None, across


def _batches(parcels: Sequence[Parcel], phase: str, progress: OnProgress) -> Iterator[list[tuple[int, Parcel]]]:
    numbered = enumerate(parcels)
    while batch := list(islice(numbered, _BATCH)):
        progress(phase, batch[0][0], len(parcels))
        yield batch
