"""The `layers` section of a bundle's manifest: which files make the map, and what their columns mean."""

from typing import Literal
from urllib.parse import parse_qs

import msgspec

# Rows in which any of these columns holds one of its values. Case and outer spaces are ignored; `*` stands for any
# text, and "" for an empty cell.
Match = dict[str, tuple[str | int, ...]]

AssessorField = Literal[
    "assessed_land", "assessed_building", "assessed_total", "building_area", "year_built", "land_use"
]


class Layer(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One file, named from the data folder, or one ArcGIS FeatureServer layer."""

    file: str | None = None
    url: str | None = None
    # Which one, where the file holds several layers.
    layer: str | None = None
    # Such as "EPSG:2284". It overrides what the file says.
    crs: str | None = None
    # Keep these rows alone; leave these rows out.
    only: Match = {}
    skip: Match = {}
    # Go on without it where the file is absent.
    optional: bool = False

    def __post_init__(self) -> None:
        if (self.file is None) == (self.url is None):
            raise ValueError("give either `file` or `url`")
        if self.url is not None and not self.url.lower().startswith(("http://", "https://")):
            raise ValueError("`url` must begin with https:// or http://")

    @property
    def location(self) -> str:
        """A URL keeps its `where`, and loses the rest of its query, which may hold a token."""
        address, _, query = (self.url or "").partition("?")
        return self.file or " where ".join([address, *parse_qs(query).get("where", ())])


class ParcelLayer(Layer, frozen=True, kw_only=True):
    # Columns. `id` and `address` are guessed from their usual names where they are not given.
    id: str | None = None
    address: str | None = None
    fields: dict[AssessorField, str] = {}
    # Further columns, by the name that conditions know them by.
    facts: dict[str, str] = {}
    # The publisher's own area, which is compared with the measured one and never replaces it.
    stated_area: str | None = None
    stated_area_unit: Literal["sq ft", "acres", "sq m", "hectares"] = "sq ft"
    # Streets and railways that are drawn as parcels.
    rights_of_way: Match = {}
    # Which frontage of a corner lot is its front.
    corner_front: Literal["shortest", "address", "both"] = "shortest"


class AssessorTable(Layer, frozen=True, kw_only=True):
    """A table joined to the parcels by id. Where a lot has several rows, values and floor areas are added up."""

    id: str
    address: str | None = None
    fields: dict[AssessorField, str] = {}
    # Rows that describe a whole condominium building. Their floor area and use stand for those of its units.
    whole_building: Match = {}
    # For a file that leaves them in doubt. A workbook's sheet is its `layer`.
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None


class StreetLayer(Layer, frozen=True, kw_only=True):
    """Centrelines. A line is an alley where `alleys` matches it, or its name says so."""

    name: str | None = None
    alleys: Match = {}
    unnamed_are_alleys: bool = True


class ZoneLayer(Layer, frozen=True, kw_only=True):
    """Districts, overlays or exclusions. Each shape's code is in the column `code`, or is the one `value`."""

    code: str | None = None
    value: str | None = None
    # From the map's codes to the bundle's; `*` stands for any text, as in "UB-*": "UB".
    rename: dict[str, str] = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.code is None) == (self.value is None):
            raise ValueError("give either `code` (a column) or `value` (one code for every shape)")


class Layers(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    parcels: ParcelLayer
    districts: ZoneLayer
    streets: StreetLayer | None = None
    assessor: AssessorTable | None = None
    overlays: tuple[ZoneLayer, ...] = ()
    # Land that cannot be built on, such as floodways and easements.
    exclusions: tuple[ZoneLayer, ...] = ()

    def each(self) -> list[Layer]:
        layers = (self.parcels, self.districts, self.streets, self.assessor, *self.overlays, *self.exclusions)
        return [layer for layer in layers if layer is not None]
