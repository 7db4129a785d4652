"""The layouts of well-known sources, recognised by their headings. Other fields are guessed, as for any table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SourceLayout:
    name: str
    # The file has one of the headings in each of these.
    signature: tuple[tuple[str, ...], ...] = ()
    # For each field, the columns to try in turn; none where the source lacks it. A dot reaches into a nested column,
    # where a list stands for its first item unless `[]` follows.
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The lowest and highest rating.
    scale: tuple[float, float] | None = None
    # The category of every record.
    category: str | None = None
    # The status column also holds things that are no status, such as a brewery's size.
    shares_status_column: bool = False


GUESSED = SourceLayout("A table supplied by the user")

OPENSTREETMAP = SourceLayout(
    "OpenStreetMap contributors (ODbL)",
    (("@id", "osm_id", "addr:street", "addr:postcode", "addr:city", "tags.name"),),
    {
        "id": ("@id", "osm_id", "id"),
        "name": ("name", "brand"),
        "category": ("amenity", "craft", "office", "tourism", "leisure", "healthcare"),
        "shop": ("shop",),
        "former_use": ("disused:amenity", "disused:shop", "was:amenity", "was:shop", "abandoned:amenity"),
        "house_number": ("addr:housenumber",),
        "address": ("addr:street",),
        "unit": ("addr:unit",),
        "city": ("addr:city",),
        "state": ("addr:state",),
        "zip": ("addr:postcode",),
        "country": ("addr:country",),
        "latitude": ("latitude", "lat", "@lat", "center.lat"),
        "longitude": ("longitude", "lon", "@lon", "center.lon"),
        "website": ("website", "contact:website", "url"),
        **dict.fromkeys(
            ("rating", "reviews", "source", "collected", "issued", "expires", "year", "open", "status"), ()
        ),
    },
)

LAYOUTS = (
    SourceLayout(
        "Overture Maps Foundation",
        (
            ("names", "names.primary"),
            (
                "addresses",
                "categories",
                "categories.primary",
                "basic_category",
                "sources",
                "taxonomy",
                "taxonomy.primary",
            ),
        ),
        {
            "name": ("names.primary",),
            "category": ("taxonomy.primary", "categories.primary", "basic_category"),
            "category_path": ("taxonomy.hierarchy[]",),
            "address": ("addresses.freeform",),
            "city": ("addresses.locality",),
            "state": ("addresses.region",),
            "zip": ("addresses.postcode",),
            "country": ("addresses.country",),
            "point": ("geometry",),
            "website": ("websites.",),
            "source": ("sources.dataset",),
            "collected": ("sources.update_time",),
        },
    ),
    SourceLayout(
        "Foursquare OS Places",
        (("fsq_place_id",),),
        {
            "id": ("fsq_place_id",),
            "category": ("fsq_category_labels",),
            "city": ("locality",),
            "flags": ("unresolved_flags",),
        },
    ),
    SourceLayout(
        "Yelp", (("business_id",), ("stars",), ("review_count",), ("is_open",)), {"id": ("business_id",)}, (1, 5)
    ),
    SourceLayout(
        "Google Maps, through Outscraper",
        (("business_status", "google_id"), ("site", "full_address", "subtypes"), ("name",)),
        {
            "category": ("type", "category", "subtypes"),
            "address": ("street", "full_address", "address"),
            "website": ("site", "website"),
        },
        (1, 5),
    ),
    SourceLayout(
        "Google Maps, through Apify",
        (("title",), ("totalScore", "reviewsCount"), ("placeId", "categoryName", "permanentlyClosed")),
        {
            "name": ("title",),
            "category": ("categoryName", "categories"),
            "address": ("street", "address"),
            "latitude": ("location.lat", "location/lat"),
            "longitude": ("location.lng", "location/lng"),
            "website": ("website",),
        },
        (1, 5),
    ),
    SourceLayout(
        "Open Brewery DB",
        (("brewery_type",),),
        {"status": ("brewery_type",), "category": ()},
        category="brewery",
        shares_status_column=True,
    ),
    OPENSTREETMAP,
)


def folded(heading: str) -> str:
    """A spreadsheet's user tidies `brewery_type` into `Brewery Type`."""
    return "_".join(heading.casefold().split())


def recognise(headings: Sequence[str]) -> SourceLayout:
    present = set(map(folded, headings))
    fitting = (x for x in LAYOUTS if all(present & set(map(folded, group)) for group in x.signature))
    return next(fitting, GUESSED)
