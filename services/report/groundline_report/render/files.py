"""A report's PDF, workbook and drawings. Each is made from the report's JSON alone, so its bytes repeat."""

from groundline_contracts.base import decode, sha256
from groundline_contracts.errors import InputError
from groundline_contracts.renderings import RENDERINGS, Extension
from groundline_contracts.reports import Report, StudyReport
from groundline_contracts.research import MarketReport
from groundline_report.outline.market import market_outline
from groundline_report.outline.study import study_outline
from groundline_report.render.gis import envelope_dxf, envelope_geojson
from groundline_report.render.gltf import massing_gltf
from groundline_report.render.pdf import render_pdf
from groundline_report.render.workbook import market_workbook, study_workbook


def render(document: bytes, extension: Extension) -> bytes:
    kind, digest = decode(document, Report).kind, sha256(document)
    if extension not in RENDERINGS.get(kind, ()):
        raise InputError("no_rendering", f"A {kind} report has no {extension} form.")
    if kind == "market":
        market = decode(document, MarketReport)
        return render_pdf(market_outline(market, digest)) if extension == "pdf" else market_workbook(market, digest)
    study = decode(document, StudyReport)
    if extension == "pdf":
        return render_pdf(study_outline(study, digest))
    return {"xlsx": study_workbook, "geojson": envelope_geojson, "dxf": envelope_dxf, "gltf": massing_gltf}[extension](
        study, digest
    )
