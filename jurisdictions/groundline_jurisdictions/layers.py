"""The `layers` section of a bundle's manifest: which files make the map, and what their columns mean."""

from typing import Literal
from urllib.parse import parse_qs

import msgspec

from groundline_contracts.parcel_facts import ExistingUse

# Rows in which any of these columns holds one of its values. Case and outer spaces are ignored; `*` stands for any
# text, and "" for an empty cell.
Match = dict[str, tuple[str | int, ...]]

AssessorField = Literal[
    "assessed_land",
    "assessed_building",
    "assessed_total",
    "building_area",
    "year_built",
    "land_use",
    "land_use_detail",
    "existing_units",
    "existing_stories",
    "exempt",
]
# One column, or several that are read as one, such as a house number and a street.
ColumnNames = str | tuple[str, ...]


class Layer(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A file, named from the data folder; or the URL of a download or an ArcGIS layer; or both."""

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
        if self.file is None and self.url is None:
            raise ValueError("give `file`, `url` or both")
        if self.url is not None and not self.url.lower().startswith(("http://", "https://")):
            raise ValueError("`url` must begin with https:// or http://")

    @property
    def location(self) -> str:
        """A URL keeps its `where` and `geometry`, and loses the rest of its query, which may hold a token."""
        address, _, query = (self.url or "").partition("?")
        asked = parse_qs(query)
        return self.file or " where ".join([address, *asked.get("where", ()), *asked.get("geometry", ())])


class ParcelLayer(Layer, frozen=True, kw_only=True):
    # Columns. `id` and `address` are guessed from their names and cells where they are not given.
    id: ColumnNames | None = None
    address: ColumnNames | None = None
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
    # Districts in which a corner lot fronts on its principal street instead. `*` stands for any text.
    principal_street_in: tuple[str, ...] = ()
    # The column of each lot's district, which outranks the district layer, and the bundle's names for its codes.
    district: str | None = None
    rename: dict[str, str] = {}
    # As in `AssessorTable`.
    whole_building: Match = {}
    existing_use: dict[ExistingUse, Match] = {}
    dwellings: dict[int, Match] = {}
    dwellings_not_counted: Match = {}
    exempt: Match = {}


class AssessorTable(Layer, frozen=True, kw_only=True):
    """A table joined to the parcels by id. Where a lot has several rows, values and floor areas are added up."""

    id: ColumnNames
    address: ColumnNames | None = None
    fields: dict[AssessorField, str] = {}
    # Rows that describe a whole condominium building. Their floor area and use stand for those of its units.
    whole_building: Match = {}
    # For a file that leaves them in doubt. A workbook's sheet is its `layer`.
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None
    # The rows of each kind of use. A row that none matches is judged by the words of its `land_use`.
    existing_use: dict[ExistingUse, Match] = {}
    # The rows that stand for so many dwellings, whatever a column or their words say.
    dwellings: dict[int, Match] = {}
    # Rows in which the column of `existing_units` counts something else, such as tenants.
    dwellings_not_counted: Match = {}
    # Rows that pay no property tax.
    exempt: Match = {}


class StreetLayer(Layer, frozen=True, kw_only=True):
    """Centrelines. A line is an alley where `alleys` matches it, or its name says so."""

    name: str | None = None
    alleys: Match = {}
    unnamed_are_alleys: bool = True
    # Lines on which no lot fronts, such as motorways and paths; and the main streets.
    no_frontage: Match = {}
    principal: Match = {}


class ZoneLayer(Layer, frozen=True, kw_only=True):
    """Districts, overlays or exclusions. Each shape's code is in the column `code`, or is the one `value`."""

    # With neither, the districts' column is guessed.
    code: str | None = None
    value: str | None = None
    # From the map's codes to the bundle's; `*` stands for any text, as in "UB-*": "UB".
    rename: dict[str, str] = {}
    # For an overlay: the fact that each lot is given instead. It is the lot's `code`, or with `value`, yes or no.
    fact: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.code is not None and self.value is not None:
            raise ValueError("give either `code` (a column) or `value` (one code for every shape)")


class Layers(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    parcels: ParcelLayer | None = None
    districts: ZoneLayer | None = None
    streets: StreetLayer | None = None
    assessor: AssessorTable | None = None
    overlays: tuple[ZoneLayer, ...] = ()
    # Land that cannot be built on, such as floodways and easements.
    exclusions: tuple[ZoneLayer, ...] = ()
    # The outlines of buildings.
    footprints: Layer | None = None
    # Whether someone has loaded these layers from their URLs.
    urls_tested: bool = False
    # Columns that some editions of a map layer lack. What rests on an absent one is left unknown.
    optional_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.parcels and not (self.districts or self.parcels.district):
            raise ValueError("give a `districts` layer, or name the parcels' `district` column")
        if any(layer.code is None and layer.value is None for layer in (*self.overlays, *self.exclusions)):
            raise ValueError(
                "give each overlay and exclusion a `code` (a column) or a `value` (one code for every shape)"
            )

    def each(self) -> list[Layer]:
        single = (self.parcels, self.districts, self.streets, self.assessor, self.footprints)
        return [layer for layer in (*single, *self.overlays, *self.exclusions) if layer is not None]
