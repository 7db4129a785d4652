"""Read the Open Zoning Feed Specification, version 0.5.0, into Groundline's own rule model."""

from pathlib import Path

from groundline_ingest.loading.jurisdiction import Jurisdiction
from groundline_ingest.ozfs.document import read_collection
from groundline_ingest.ozfs.parcels import read_parcels
from groundline_ingest.ozfs.zoning import read_zoning


def read_feed(zoning: Path, parcels: Path, warnings: list[str]) -> tuple[Jurisdiction, int]:
    """The jurisdiction, and how many lots were set aside. Each of those has a warning."""
    zoning_file = read_collection(zoning, warnings)
    rules, zones, citation = read_zoning(zoning_file, warnings)
    lots, set_aside = read_parcels(read_collection(parcels, warnings), warnings)
    invented = zoning_file.header.get("invented") is True
    source = f"Invented data: {citation.text}" if invented else citation.text
    return Jurisdiction(rules, zones, lots, source, citation.effective, invented), set_aside
