"""`groundline assemble`: adjoining parcels studied as one lot, beside each of them alone."""

import argparse
from typing import TYPE_CHECKING

from groundline.cli import Commands
from groundline.cli.land.study_options import add_request_options, study_fields
from groundline.terminal import PARCEL_FORMS, add_jurisdiction, print_json, say, table

if TYPE_CHECKING:
    from groundline_contracts.evidence import Value

_COMPARED = {
    "site.lot_area": "LOT",
    "envelope.area": "ENVELOPE",
    "yield.units": "DWELLINGS",
    "yield.floor_area": "FLOOR AREA",
    "land.residual_value": "LAND VALUE",
}


def register(commands: Commands) -> None:
    parser = commands.add("assemble", "study adjoining parcels as one, against the sum of the parts", run)
    add_jurisdiction(parser)
    parser.add_argument("first", metavar="PARCEL", help=PARCEL_FORMS)
    parser.add_argument("others", nargs="+", metavar="PARCEL", help=PARCEL_FORMS)
    add_request_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from groundline.cli.jurisdictions.connecting import connect_for
    from groundline.cli.land.studies import STUDY_SERVICES, Study, run_study
    from groundline_contracts.reports import study_document
    from groundline_contracts.study import StudyRequest

    first, *others = (parcel.strip() for parcel in (arguments.first, *arguments.others))
    with connect_for(arguments.jurisdiction, *STUDY_SERVICES) as client:

        def study(parcel: str, *more: str) -> Study:
            fields = study_fields(arguments)
            request = StudyRequest(jurisdiction=arguments.jurisdiction, parcel_id=parcel, with_parcels=more, **fields)
            return run_study(client, request, arguments.out if more else None)

        whole, parts = study(first, *others), [study(parcel) for parcel in (first, *others)]

    def figures(each: Study) -> dict[str, float | None]:
        """A lot where nothing can be built adds no land value; one whose yield is not known leaves the sum unknown."""
        values = each.report.values
        found = {id: None if values[id].value is None else values[id].number for id in _COMPARED}
        if found["yield.floor_area"] == 0:
            found["land.residual_value"] = 0.0
        return found

    together, apart = figures(whole), list(map(figures, parts))
    total = {id: _sum_if_known([each[id] for each in apart]) for id in _COMPARED}
    gain = {id: _gain(together[id], total[id]) for id in _COMPARED}
    if arguments.json:
        listed = [
            {"parcel_id": part.report.site.parcel_id, "sha256": part.published.sha256, **found}
            for part, found in zip(parts, apart, strict=True)
        ]
        document = study_document(whole.report, whole.published.job_id, whole.published.sha256)
        print_json({"assembled": together, "sum_of_parts": total, "gain": gain, "parts": listed, "study": document})
        return
    named = [(part.report.site.parcel_id, found) for part, found in zip(parts, apart, strict=True)]
    columns = {id: _least_sure([each.report.values[id] for each in (whole, *parts)]) for id in _COMPARED}
    rows = [
        (name, *(_written_like(columns[id], figure) for id, figure in found.items()))
        for name, found in (*named, ("Sum of the parts", total), ("Assembled", together), ("Gain", gain))
    ]
    rows.append(("Confidence", *(column.confidence for column in columns.values())))
    say(*table([("", *_COMPARED.values()), *rows]), "", "Each row is for its use with the highest residual land value.")
    say("Figures are rounded after they are added, so a column may not add up exactly.")
    say(*(flag.message for flag in whole.report.site.flags if flag.code == "assemblage"))
    say(f"Confidence: {whole.report.cover.confidence}. This is screening, and approves nothing.")
    say(f"Report:  {whole.files['html']}")


def _least_sure(values: list["Value"]) -> "Value":
    """A sum or a difference is no surer than the weakest figure in it."""
    from groundline_contracts.evidence import weakest

    confidence = weakest(value.confidence for value in values)
    return next(value for value in values if value.confidence is confidence)


def _written_like(value: "Value", figure: float | None) -> str:
    """The figure in the value's unit, rounded as a study rounds that value."""
    from groundline_contracts.figures import as_shown, format_scalar

    return "unknown" if figure is None else format_scalar(as_shown(value, figure), value.unit)


def _sum_if_known(figures: list[float | None]) -> float | None:
    return None if None in figures else sum(figure or 0 for figure in figures)


def _gain(together: float | None, apart: float | None) -> float | None:
    if together is None or apart is None:
        return None
    return round(together - apart, 2) + 0  # adding zero turns -0.0 into 0.0
