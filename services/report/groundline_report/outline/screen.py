"""What a screen's report says, in order."""

from collections import Counter
from collections.abc import Iterator, Mapping

from groundline_contracts.screen import DistrictTotals, ScreenReport
from groundline_report.drawings.drawing import Drawing
from groundline_report.outline import blocks, closing
from groundline_report.outline.blocks import Block, Outline, Row, Table, Words, amount

_PLAIN = {
    "units": "Dwellings",
    "lenient_units": "Lenient",
    "scheme_units": "In schemes",
    "net_new_units": "Net new",
    "units_that_pencil": "That pencil",
}
_REFORMED = {
    "base_units": "Before",
    "units": "After",
    "units_gained": "Gained",
    "gained_units_that_pencil": "Gained that pencil",
    "net_new_units_gained": "Net new gained",
}


def screen_outline(report: ScreenReport, sha256: str, title: str, city_map: Drawing | None) -> Outline:
    reformed = "units_gained" in report.columns
    rows = f"The rows are in the CSV whose SHA-256 is {report.rows_sha256}. Study a parcel to see its row's evidence."
    return Outline(
        kicker="What-if" if reformed else "Screen",
        title=title,
        subtitle="",
        warnings=blocks.warnings(report, (flag.message for flag in report.flags)),
        notice=report.notice,
        sha256=sha256,
        invented=blocks.is_invented(report),
        blocks=[
            blocks.cards(report.values, report.headline),
            blocks.confidence(report),
            *((Words("heading", "Map"), city_map) if city_map else ()),
            *breakdown_blocks(report),
            Words("small", rows),
            *closing.not_checked(report),
            *closing.sources(report, sha256, ()),
        ],
    )


def breakdown_blocks(report: ScreenReport) -> Iterator[Block]:
    reformed = "units_gained" in report.columns
    yield from _districts(report, reformed)
    yield from _binding(report, reformed)


def _binds(district: DistrictTotals, reformed: bool) -> Mapping[str, int]:
    return district.binds_next if reformed else district.binding


def _districts(report: ScreenReport, reformed: bool) -> Iterator[Block]:
    sums = _REFORMED if reformed else _PLAIN
    verdicts = ("TRUE", "MAYBE", "FALSE") if "verdict" in report.columns else ()

    def row(district: DistrictTotals) -> Row:
        counts = _binds(district, reformed)
        return (
            district.district or "In no district",
            amount(district.parcels),
            amount(district.unknown),
            *(amount(getattr(district, name)) for name in sums),
            *(amount(district.verdicts.get(verdict, 0)) for verdict in verdicts),
            max(sorted(counts), key=counts.__getitem__, default="–").replace("_", " "),
        )

    binds = "Binds next" if reformed else "Binds most often"
    headings = ("District", "Parcels", "Not known", *sums.values(), *verdicts, binds)
    yield Words("heading", "By district")
    yield Words("small", "Parcels whose dwellings are not known add nothing to the sums.")
    # Many districts of a city may have no encoded rules, and their empty rows would hide the others.
    blank = [district for district in report.districts if district.unknown == district.parcels]
    if rows := [row(district) for district in report.districts if district not in blank]:
        yield Table(headings, rows, (1,) * len(headings))
    if blank:
        names = ", ".join(f"{district.district or 'no district'} ({district.parcels:,})" for district in blank)
        yield Words("small", f"No parcel's dwellings are known in: {names}.")


def _binding(report: ScreenReport, reformed: bool) -> Iterator[Block]:
    binding: Counter[str] = Counter()
    for district in report.districts:
        binding.update(_binds(district, reformed))
    ranked = sorted(binding.items(), key=lambda item: (-item[1], item[0]))
    yield Words("heading", "What binds next, on the parcels that gain" if reformed else "What binds")
    yield Table(("Constraint", "Parcels"), [(name.replace("_", " "), amount(count)) for name, count in ranked])
