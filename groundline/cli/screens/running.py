"""Run a screen through the stack, save its files, and show it."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from groundline.stack.client import StackClient
from groundline.terminal import print_json, say, table
from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.screen import Reform, ScreenReport

FILE_KINDS = ("csv", "parquet", "gpkg", "html", "json")
_MOST_DISTRICTS_SHOWN = 25


def read_reform(path: Path) -> Reform:
    from groundline_jurisdictions.bundle.files import read_text
    from groundline_jurisdictions.bundle.yaml_reader import Reader

    reader = Reader()
    if (reform := reader.read(str(path), read_text(path), Reform)) is None:
        raise InputError("bad_reform", "\n".join(reader.mistakes))
    if not (reform.changes or reform.assumptions):
        raise InputError("bad_reform", f"{path} changes nothing: give it `changes` or `assumptions`.")
    return reform


def kind_of(path: Path, kinds: Sequence[str] = FILE_KINDS) -> str:
    """What to write at a path, which is checked now so that a long screen does not end in a mistyped name."""
    kind = path.suffix.lower().removeprefix(".").replace("geoparquet", "parquet") or "csv"
    if path.is_dir():
        raise InputError("bad_path", f"{path} is a folder: give --out a file's name, such as {path / 'screen.csv'}.")
    if kind not in kinds:
        endings = ", ".join(f".{each}" for each in kinds)
        raise InputError("bad_path", f"Cannot tell what to write to {path}: end its name with one of {endings}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    return kind


def show_screen(client: StackClient, published: ReportPublished, outputs: dict[Path, str], as_json: bool) -> None:
    """Save each file that was asked for. The page goes to the home's reports, unless it is one of those."""
    if "html" not in outputs.values():
        page = client.home.root / "reports" / published.sha256[:16] / "report.html"
        outputs = outputs | {page: kind_of(page)}
    for path, kind in outputs.items():
        if kind not in published.artifacts:
            raise InputError("no_such_file", f"That screen made no .{kind} file: screen again with --out {path}.")
        client.stores.objects.get_file(published.artifacts[kind], path)
    report = decode(client.stores.objects.get(published.sha256), ScreenReport)
    if as_json:
        files = {kind: str(path) for path, kind in outputs.items()}
        saved = {"sha256": published.sha256, "artifacts": published.artifacts, "files": files}
        head = {"job_id": published.job_id, "confidence": published.confidence, "report": saved}
        print_json(head | {"totals": published.headline} | msgspec.structs.asdict(report))
        return
    totals = [(report.values[id].label, f"{report.values[id].number:,}") for id in report.headline]
    say(
        report.jurisdiction_name,
        *(flag.message for flag in report.flags),
        "",
        *table(totals),
        "",
        *_districts(report),
        "",
        f"Confidence: {report.values['screen.units'].confidence} for dwellings; {report.cover.confidence} with money",
        "This is screening, and approves nothing.",
        *(f"Saved:   {path}" for path in outputs),
        f"SHA-256: {published.sha256}",
    )


def _districts(report: ScreenReport) -> list[str]:
    reformed = "units_gained" in report.columns
    fields = {"PARCELS": "parcels", "NOT KNOWN": "unknown", "DWELLINGS": "units"}
    fields |= (
        {"GAINED": "units_gained", "THAT PENCIL": "gained_units_that_pencil"}
        if reformed
        else {"THAT PENCIL": "units_that_pencil"}
    )
    rows = [["DISTRICT", *fields, "BINDS NEXT" if reformed else "BINDS MOST"]]
    for district in sorted(report.districts, key=lambda each: -each.parcels)[:_MOST_DISTRICTS_SHOWN]:
        counts = district.binds_next if reformed else district.binding
        blank = district.unknown == district.parcels
        figures = ["-" if blank and "units" in name else f"{getattr(district, name):,}" for name in fields.values()]
        rows.append([district.district or "(none)", *figures, max(counts, key=counts.__getitem__, default="-")])
    more = len(report.districts) - _MOST_DISTRICTS_SHOWN
    return [*table(rows), f"  The report has {more} more districts."] if more > 0 else table(rows)
