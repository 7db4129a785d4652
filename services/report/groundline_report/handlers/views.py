"""A stored report, laid out for the workbench."""

from groundline_contracts.base import decode
from groundline_contracts.errors import InputError
from groundline_contracts.reports import Report, StudyReport
from groundline_contracts.research import MARKET_HEADLINE
from groundline_contracts.screen import ScreenReport
from groundline_contracts.views import DrawSite, View, ViewReport
from groundline_report.drawings.boundary import between
from groundline_report.drawings.massing import massing
from groundline_report.drawings.site_plan import site_plan
from groundline_report.outline.blocks import Block, cards
from groundline_report.outline.screen import breakdown_blocks
from groundline_report.outline.study import study_parts, study_title
from groundline_report.render.view import render_view
from groundline_report.uses import headline_envelope
from groundline_runtime.stores import Stores
from groundline_runtime.worker.handlers import answer

# How far along a lot line its number stands, clear of the dimension at its middle.
_NUMBER_AT = 0.15


def _stored(stores: Stores, sha256: str) -> tuple[bytes, Report]:
    document = stores.report_document(sha256)
    return document, decode(document, Report)


@answer(ViewReport)
def view_report(query: ViewReport, stores: Stores) -> View:
    # Shapely is slow to import, and a worker that serves no workbench never needs it.
    from groundline_parcels.plane import TangentPlane
    from groundline_report.drawings.shapes import shape_of

    document, report = _stored(stores, query.sha256)
    if report.kind == "study":
        study = decode(document, StudyReport)
        lot = TangentPlane(*study.site.centroid).to_degrees(shape_of(study.site.outline)).boundary
        boundary = tuple(tuple(ring.coords) for ring in getattr(lot, "geoms", [lot]))
        parts = study_parts(study)
        parts["overview"] = [*parts.pop("cover"), *parts.pop("cautions")]
        return render_view(study_title(study), parts, study.values, boundary)
    if report.kind == "screen":
        screen = decode(document, ScreenReport)
        parts = {"summary": [cards(screen.values, screen.headline)], "breakdown": list(breakdown_blocks(screen))}
        return render_view(screen.jurisdiction_name, parts, screen.values)
    return render_view(report.request["dataset"], {"summary": [cards(report.values, MARKET_HEADLINE)]}, report.values)


@answer(DrawSite)
def draw_site(query: DrawSite, stores: Stores) -> View:
    import shapely

    from groundline_parcels.plane import TangentPlane

    document, report = _stored(stores, query.sha256)
    if report.kind != "study":
        raise InputError("no_rendering", f"A {report.kind} report has no site to draw. Give a study's hash.")
    study = decode(document, StudyReport)
    plane, numbers = TangentPlane(*study.site.centroid), {}
    for line in query.lot_lines:
        if len(line.points) > 1:
            start, end = plane.to_feet(shapely.LineString(line.points)).coords[(len(line.points) - 1) // 2 :][:2]
            numbers[line.number] = between(start, end, _NUMBER_AT)
    parts: dict[str, list[Block]] = {"plan": [site_plan(study, headline_envelope(study), numbers=numbers)]}
    if bulk := massing(study, query.turn):
        parts["massing"] = [bulk]
    return render_view(study_title(study), parts, study.values)
