"""Schemes: what can really stand on a lot. Geometry lays out candidates, and finance keeps the one that pays most."""

from enum import StrEnum

from groundline_contracts.base import Contract, Name, Scalar
from groundline_contracts.evidence import Engine, Evidence, Value
from groundline_contracts.products import Product

# Points in feet east and north of the lot's centroid. The last repeats the first.
Ring = tuple[tuple[float, float], ...]


# Changes to the building types, by id: the fields to change, or those of a new type.
TypeChanges = dict[Name, dict[Name, Scalar | tuple[Scalar, ...]]]


class Option(StrEnum):
    """What a scheme does with the lot and with any building that stands on it."""

    # Clear whatever stands, and build anew. On a vacant lot there is nothing to clear.
    REBUILD = "rebuild"
    KEEP = "keep"
    ACCESSORY = "accessory"
    ADD = "add"
    CONVERT = "convert"
    SPLIT = "split"

    @property
    def label(self) -> str:
        return {
            "rebuild": "Build new",
            "keep": "Keep as it is",
            "accessory": "Add an accessory dwelling",
            "add": "Add to the building",
            "convert": "Convert the building",
            "split": "Split the lot",
        }[self.value]


class Construction(StrEnum):
    """The International Building Code's types of construction, from light wood frame to concrete."""

    VB = "VB"
    VA = "VA"
    IIIA = "IIIA"
    IB = "IB"
    IA = "IA"


class Role(StrEnum):
    BUILDING = "building"
    # These four divide a building's floor.
    DWELLING = "dwelling"
    CORE = "core"
    CORRIDOR = "corridor"
    SHOP = "shop"
    STALL = "stall"
    # Drives too.
    AISLE = "aisle"
    EXISTING = "existing"
    NEW_LOT = "new_lot"


class Placed(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """One shape of a scheme's drawing. Heights are feet above the ground."""

    role: Role
    ring: Ring
    # A dwelling's kind; a stall's ("surface", "tuck_under", "podium"); "drive" or "aisle"; or a building's type.
    kind: str = ""
    # The storeys that it is on, counted from 1. A flat repeats on each of them, and a house spans them all.
    first_storey: int = 1
    last_storey: int = 1
    base: float = 0
    top: float = 0
    # For a dwelling: how many dwellings the shape stands for, over all its storeys.
    dwellings: int = 0
    accessible: bool = False


class Candidate(Contract, frozen=True, kw_only=True, omit_defaults=True):
    """One scheme to price. Areas and counts are of what is newly built or converted, unless a name says otherwise."""

    id: str
    # A building type's id and name. To keep or convert a building, they are the option's.
    type: str
    name: str
    use: str
    product: Product
    option: Option = Option.REBUILD
    # Of the dwellings. The storeys of a podium are concrete whatever stands on them.
    construction: Construction = Construction.VB
    buildings: int = 0
    storeys: int = 0
    height: float = 0
    # Dwellings to sell or let: those built, and those that a converted building is divided into.
    units: int = 0
    # By kind: "studio", "one_bed", "two_bed" and "three_bed" for flats, and otherwise the product's name.
    dwellings: dict[str, int] = {}
    # Gross, with shops and without parking.
    floor_area: float = 0
    # What can be let or sold: the dwellings' net area or a commercial building's, and that of shops beneath flats.
    net_area: float = 0
    shop_area: float = 0
    footprint: float = 0
    # The shorter side of the narrowest building or wing.
    width: float = 0
    surface_stalls: int = 0
    tuck_under_stalls: int = 0
    podium_stalls: int = 0
    # Stalls, aisles and drives under the open sky.
    paved_area: float = 0
    # Floor area that stands now: pulled down, and refitted.
    demolition_area: float = 0
    converted_area: float = 0
    # Dwellings that stand now: lost by clearing or converting (None where they are not on record), and left as they are.
    units_removed: int | None = 0
    units_kept: int = 0
    new_lots: int = 0
    # It divides the lot, which the user has not said may be done: it is shown beside the others, and is never chosen.
    needs_subdivision: bool = False
    # Of its dwellings, the share that the rules require to be affordable.
    affordable_share: float = 0
    # False where the standing building has no footprint on record, so that the option was tested by area alone.
    placed: bool = True
    # Why it is smaller than the capacity, in a sentence: "The rules allow 10; 8 fit, because of parking."
    why: str | None = None
    shapes: tuple[Placed, ...] = ()

    @property
    def parking_spaces(self) -> int:
        return self.surface_stalls + self.tuck_under_stalls + self.podium_stalls

    @property
    def net_new_units(self) -> int | None:
        return None if self.units_removed is None else self.units - self.units_removed

    @property
    def value_id(self) -> str:
        """The calculation whose inputs are the rules and assumptions that this candidate was laid out under."""
        return f"candidate.{self.id}"


# A screen's table of schemes has a row a candidate, with these columns beside `screen.SCHEME_FIGURES`. Each is named
# for its field of `Candidate`; the dwellings by kind are `dwellings.studio` and so on, and are 0 but for flats.
CANDIDATE_WORDS = ("type", "option", "construction")
FLAT_KINDS = ("studio", "one_bed", "two_bed", "three_bed")
CANDIDATE_FIGURES = (
    *("net_area", "shop_area", "width", "surface_stalls", "tuck_under_stalls", "podium_stalls", "paved_area"),
    *("demolition_area", "converted_area", "units_removed", "units_kept", "new_lots", "affordable_share"),
    *(f"dwellings.{kind}" for kind in FLAT_KINDS),
)

# The figures that every scheme records, by field: a label and a unit.
_ALWAYS = {
    "type": ("Building type", ""),
    "option": ("What is done with the lot", ""),
    "construction": ("Type of construction", ""),
    "units": ("Dwellings in the scheme", "units"),
    "net_new_units": ("Net new dwellings", "units"),
    "floor_area": ("Floor area of the scheme", "sq ft"),
    "net_area": ("Net area to let or sell", "sq ft"),
    "footprint": ("Footprint of the scheme", "sq ft"),
    "storeys": ("Storeys in the scheme", "storeys"),
    "height": ("Height of the scheme", "ft"),
    "width": ("Narrowest building or wing", "ft"),
    "parking_spaces": ("Parking laid out", "spaces"),
}
_WHERE_ANY = {
    "buildings": ("New buildings", "buildings"),
    "shop_area": ("Shops, net area", "sq ft"),
    "surface_stalls": ("Surface stalls", "spaces"),
    "tuck_under_stalls": ("Stalls tucked under", "spaces"),
    "podium_stalls": ("Stalls in a podium", "spaces"),
    "paved_area": ("Paving", "sq ft"),
    "demolition_area": ("Floor area pulled down", "sq ft"),
    "converted_area": ("Floor area converted", "sq ft"),
    "units_removed": ("Standing dwellings replaced", "units"),
    "units_kept": ("Standing dwellings kept", "units"),
    "new_lots": ("New lots", "lots"),
    "affordable_share": ("Share that the rules require to be affordable", "fraction"),
}


def record_scheme(evidence: Evidence, candidate: Candidate, prefix: str = "scheme") -> dict[str, Value]:
    """Put a candidate's figures on record as `scheme.units` and so on, in the name of the engine that laid it out.

    Returns them by field. Those that most schemes lack, such as `shop_area`, are left out where they are 0, and
    so are the net new dwellings where the standing ones are not on record.
    """
    layout = evidence[candidate.value_id]
    evidence = evidence.of(Engine(str(layout.engine), str(layout.engine_version), layout.topic))
    wanted = _ALWAYS | {name: words for name, words in _WHERE_ANY.items() if getattr(candidate, name)}
    recorded = {}
    for name, (label, unit) in wanted.items():
        figure = getattr(candidate, name)
        if figure is None:
            continue
        recorded[name] = evidence.derive(
            f"{prefix}.{name}",
            label,
            unit,
            "measured from the layout" if candidate.placed else "worked out by area, with no footprint on record",
            [layout],
            figure.value if isinstance(figure, StrEnum) else figure,
            note=candidate.why if name == "units" else None,
        )
    return recorded
