"""A jurisdiction's rules, zones and parcels as one hashed dataset."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from psycopg.types.json import Jsonb

from groundline_contracts.base import encode
from groundline_contracts.datasets import Dataset
from groundline_contracts.parcels import Parcel, Zone
from groundline_ingest.publishing import publish
from groundline_jurisdictions.model import RuleSet
from groundline_runtime.database import Connection, Pool

KIND = "jurisdiction"


@dataclass(frozen=True)
class Jurisdiction:
    rules: RuleSet
    zones: Sequence[Zone]
    parcels: Sequence[Parcel]
    source: str
    collected: str | None
    invented: bool = False


def publish_jurisdiction(pool: Pool, name: str, jurisdiction: Jurisdiction) -> Dataset:
    """The hash is of the content alone: neither the name nor the order of the input's features changes it."""
    zones = sorted(jurisdiction.zones, key=lambda zone: (zone.layer, zone.code, zone.wkb))
    parcels = sorted(jurisdiction.parcels, key=lambda parcel: parcel.parcel_id)
    content = encode(jurisdiction.rules)
    digest = hashlib.sha256(
        encode([KIND, jurisdiction.source, jurisdiction.collected, jurisdiction.invented]) + content
    )
    for zone in zones:
        digest.update(encode([zone.layer, zone.code, zone.wkb]))
    for parcel in parcels:
        digest.update(encode([parcel.parcel_id, parcel.wkb, parcel.sides, parcel.address, parcel.facts]))
    dataset = Dataset(
        kind=KIND,
        sha256=digest.hexdigest(),
        source=jurisdiction.source,
        collected=jurisdiction.collected,
        invented=jurisdiction.invented,
    )

    def write_rows(connection: Connection, dataset_id: int) -> None:
        # A geometry column's binary form is WKB, so it travels as plain bytes.
        with connection.cursor().copy(
            "COPY zones (dataset_id, position, layer, code, shape) FROM STDIN BINARY"
        ) as copy:
            copy.set_types(["int4", "int4", "text", "text", "bytea"])
            for position, zone in enumerate(zones):
                copy.write_row([dataset_id, position, zone.layer, zone.code, zone.wkb])
        columns = "dataset_id, position, parcel_id, shape, sides, address, facts"
        with connection.cursor().copy(f"COPY parcels ({columns}) FROM STDIN BINARY") as copy:
            copy.set_types(["int4", "int4", "text", "bytea", "text", "text", "jsonb"])
            for position, p in enumerate(parcels):
                copy.write_row([dataset_id, position, p.parcel_id, p.wkb, p.sides, p.address, Jsonb(p.facts)])

    publish(pool, name, dataset, content, len(parcels), write_rows)
    return dataset
