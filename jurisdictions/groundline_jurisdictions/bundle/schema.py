"""The files of a bundle, as they are written. `python -m groundline_jurisdictions.bundle.schema` renews the JSON Schema."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from groundline_contracts.base import Scalar
from groundline_contracts.evidence import Confidence
from groundline_contracts.finance import LocalFigure
from groundline_contracts.products import Product
from groundline_contracts.site import UseStatus
from groundline_contracts.zoning import Rectangle
from groundline_jurisdictions.layers import Layers
from groundline_jurisdictions.model import Effect, Right

SCHEMA_FILE = Path(__file__).with_name("bundle.schema.json")

Id = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$")]
Identifier = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]*$")]
Url = Annotated[str, msgspec.Meta(pattern=r"^https?://\S+$")]
Names = str | tuple[str, ...]
Formula = float | str


def many(names: Names | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names or ()


def _check_date(text: str | None) -> None:
    try:
        if text is not None and date.fromisoformat(text).isoformat() != text:
            raise ValueError
    except ValueError:
        raise ValueError(f"{text!r} is not a date: write it as 2025-09-22") from None


class Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Ordinance(Entry, frozen=True, kw_only=True):
    """The law that the rules are read from. Its date and confidence are those of every rule that gives none."""

    title: str
    # Null where the rules come from a table that gives no date.
    effective: str | None
    cite_as: str = "§"
    confidence: Confidence = Confidence.PROVISIONAL
    text: str | None = None

    def __post_init__(self) -> None:
        _check_date(self.effective)


class Source(Entry, frozen=True, kw_only=True):
    """Something other than the ordinance. A rule that cites it is provisional, and keeps the bundle a draft."""

    title: str
    url: Url | None = None


class MapEntry(Entry, frozen=True, kw_only=True):
    """Who published the layers, and the date of the zoning map."""

    source: str
    date: str | None = None

    def __post_init__(self) -> None:
        _check_date(self.date)


class Manifest(Entry, frozen=True, kw_only=True):
    """jurisdiction.yaml"""

    id: Id
    name: str
    ordinance: Ordinance
    map: MapEntry = MapEntry(source="Source not given")
    layers: Layers = Layers()
    sources: dict[str, Source] = {}
    rules_from: Id | None = None
    invented: bool = False
    draft: str | None = None
    money: dict[str, LocalFigure] = {}


class UseEntry(Entry, frozen=True, kw_only=True):
    """A use with a `product` is sized and priced. Any other has only a status."""

    name: str
    product: Product | None = None
    min_units: Annotated[int, msgspec.Meta(ge=1)] = 1
    max_units: Annotated[int, msgspec.Meta(ge=1)] | None = None
    needs_subdivision: bool = False
    party_walls: Annotated[int, msgspec.Meta(ge=0, le=2)] = 0
    exception: bool = False

    def __post_init__(self) -> None:
        if self.max_units is not None and self.max_units < self.min_units:
            raise ValueError("`max_units` is less than `min_units`")
        if self.party_walls and (self.needs_subdivision or not self.product):
            raise ValueError(
                "`party_walls` is for one building on its own lot: give `product`, and no `needs_subdivision`"
            )


class Adjoins(Entry, frozen=True, kw_only=True):
    """A fact that the zoning map decides: whether one of these districts lies just beyond the lot's side or rear."""

    districts: Names
    line: Literal["side", "rear", "front", "any"]
    across_alley: bool = False


class FactEntry(Entry, frozen=True, kw_only=True):
    """Something that rules depend on. It is yes or no, unless it has a `unit` or `options`."""

    label: Annotated[str, msgspec.Meta(pattern=r"\S")]
    unit: str | None = None
    low: float = 0
    high: float = 1e9
    default: bool | float | str | None = None
    exempts: bool = False
    adjoins: Adjoins | None = None
    options: tuple[str, ...] = ()


class PresumptionRow(Entry, frozen=True, kw_only=True):
    """A fact that is very likely where no record gives it. Of the rows for one fact, the first that holds governs."""

    fact: str
    value: bool | Formula
    when: str | None = None
    basis: Annotated[str, msgspec.Meta(pattern=r"\S")]


class UsesFile(Entry, frozen=True, kw_only=True):
    """uses.yaml"""

    uses: dict[Identifier, UseEntry] = {}
    facts: dict[Identifier, FactEntry] = {}
    presumptions: tuple[PresumptionRow, ...] = ()


class Cited(Entry, frozen=True, kw_only=True):
    cite: Names
    effective: str | None = None
    confidence: Confidence | None = None

    def __post_init__(self) -> None:
        _check_date(self.effective)
        if not self.cite:
            raise ValueError("`cite` is empty")


class Requirement(Entry, frozen=True, kw_only=True):
    """A qualifier on a use. `text` finishes the sentence "It needs ...". With no `test` it is never decided."""

    text: str
    test: str | None = None
    cite: Names = ()


class UseRow(Cited, frozen=True, kw_only=True):
    use: Names
    status: UseStatus = UseStatus.PERMITTED
    requires: tuple[Requirement, ...] = ()
    note: str | None = None


class StandardRow(Cited, frozen=True, kw_only=True):
    """Of the rows for one standard, the first that holds governs. A row with an `effect` then changes the result."""

    standard: Names
    min: Formula | None = None
    max: Formula | None = None
    unit: str | None = None
    same_as: str | None = None
    uses: Names = msgspec.field(default=(), name="for")
    when: str | None = None
    effect: Effect | None = None
    note: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.min is None and self.max is None) == (self.same_as is None):
            raise ValueError("give `min` or `max`, or else `same_as`")


class GeneralRow(StandardRow, frozen=True, kw_only=True):
    """A row for several districts: all of them, unless `districts` or `except` says otherwise."""

    districts: Names = ()
    excepted: Names = msgspec.field(default=(), name="except")


class Omission(Cited, frozen=True, kw_only=True):
    """A rule that is known to apply and is not encoded."""

    text: str


class GeneralOmission(Omission, frozen=True, kw_only=True):
    districts: Names = ()


class NonconformingRow(Cited, frozen=True, kw_only=True):
    """What may be done with a lawful building that the rules no longer allow. The first row that holds governs."""

    may: Right
    text: str
    when: str | None = None
    districts: Names = ()


class Unlisted(Cited, frozen=True, kw_only=True):
    status: Literal["prohibited", "not_encoded"]


class DistrictEntry(Cited, frozen=True, kw_only=True):
    name: str
    uses_from: str | None = None
    uses: tuple[UseRow, ...] = ()
    standards: tuple[StandardRow, ...] = ()
    not_encoded: tuple[Omission, ...] = ()


class GeneralFile(Entry, frozen=True, kw_only=True):
    """general.yaml: rules that reach across districts."""

    unlisted_uses: Unlisted | None = None
    requires: tuple[Requirement, ...] = ()
    standards: tuple[GeneralRow, ...] = ()
    not_encoded: tuple[GeneralOmission, ...] = ()
    nonconforming: tuple[NonconformingRow, ...] = ()


class OverlayEntry(Cited, frozen=True, kw_only=True):
    """Overlays apply in the order in which they are written."""

    name: str
    effect: Literal["tighten", "relax", "replace", "flag", "exclude", "unstated"]
    note: str | None = None
    uses: tuple[UseRow, ...] = ()
    standards: tuple[StandardRow, ...] = ()
    not_encoded: tuple[Omission, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.uses or self.standards) and self.effect not in ("tighten", "relax", "replace"):
            raise ValueError(f"an overlay with the effect `{self.effect}` takes no `uses` or `standards`")


class GoldenUse(Entry, frozen=True, kw_only=True):
    """Each figure may be written as the arithmetic that gives it."""

    status: UseStatus
    front: Formula | None = None
    side: Formula | None = None
    street_side: Formula | None = None
    rear: Formula | None = None
    buildable_sqft: Formula | None = None
    units: Formula | None = None
    lesser_side: Formula | None = None
    storeys: Formula | None = None
    max_floor_area: Formula | None = None
    accessory_units: Formula | None = None
    units_by_permit: Formula | None = None
    reason: str | None = None


class GoldenParcel(Entry, frozen=True, kw_only=True):
    parcel: str | None = None
    lot: Rectangle | None = None
    district: str
    also_in: Names = ()
    overlays: Names = ()
    set: dict[str, Scalar] = {}
    working: str
    uses: dict[str, UseStatus | GoldenUse]
    other_uses: UseStatus | None = None
    labelled_by: str | None = None

    def __post_init__(self) -> None:
        if (self.parcel is None) == (self.lot is None):
            raise ValueError("give either `parcel` (an id on the map) or `lot` (a width and depth)")


class GoldenFile(Entry, frozen=True, kw_only=True):
    """golden.yaml"""

    labelled_by: str
    parcels: tuple[GoldenParcel, ...] = ()


class SignOff(Entry, frozen=True, kw_only=True):
    """sign-off.yaml, which `groundline jurisdiction sign-off` writes."""

    by: Annotated[str, msgspec.Meta(pattern=r"\S")]
    version: str


FILES: dict[str, Any] = {
    "jurisdiction.yaml": Manifest,
    "uses.yaml": UsesFile,
    "districts.yaml": dict[str, DistrictEntry],
    "general.yaml": GeneralFile,
    "overlays.yaml": dict[str, OverlayEntry],
    "golden.yaml": GoldenFile,
}


def json_schema() -> str:
    """One document. Each file's schema is under `$defs`, by the file's name."""
    roots, parts = msgspec.json.schema_components(FILES.values())
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A file of a Groundline jurisdiction bundle",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in FILES],
        "$defs": dict(zip(FILES, roots, strict=True)) | parts,
    }
    return json.dumps(document, indent=1) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(json_schema(), encoding="utf-8")
