import json
import os
import re
import subprocess
import sys
from io import BytesIO, StringIO

import ezdxf
import openpyxl
import pypdf
import pytest
import shapely
from pyproj import Geod
from shapely.geometry import shape

from groundline_contracts.base import encode
from groundline_contracts.figures import rough
from groundline_contracts.jobs import Job
from groundline_contracts.study import FinanceAnalysed, Findings, StudyRequest
from groundline_report.render.files import render
from groundline_report.render.written_hints import without_hints
from groundline_report.study import study_report
from tests.support.feeds import at_least, at_most, box, degrees, district, study_feed, write_feed

MARKUP = '=HYPERLINK("x") #import *a* <b>'
RULES = {"height": at_most(35), "total_units": at_most(20), "setback_front": at_least(25), "parking": at_least(8)}
CASES = {
    "rental": {"land.price": 400_000, "affordable.share": 0.1, "commercial.ground_share": 0.3},
    "held on the construction loan": {"land.price": 1_200_000, "permanent.refinance": False, "loan.to_cost": 0.9},
    "for sale": {"land.price": 400_000, "apartment.tenure": "for_sale", "affordable.share": 0.1},
    "no loan, no price, no profit": {"loan.to_cost": 0, "apartment.rent": 1.5},
}


def report_json(folder, assumptions, rules=RULES, **feed):
    site, finance, values = study_feed(
        write_feed(folder, [district(rules, MARKUP)], parcel_id=MARKUP, **feed), assumptions
    )
    request = StudyRequest(request_id="r", jurisdiction="test", parcel_id=MARKUP, assumptions=assumptions)
    findings = Findings(values=values, datasets={}, engines={}, libraries={})
    step = FinanceAnalysed(
        job=Job(job_id="j", request_id="r"), request=request, site=site, finance=finance, findings=findings
    )
    return encode(study_report(step))


def test_a_users_text_is_never_a_formula_or_markup(tmp_path):
    report = report_json(tmp_path, {}, muni_name=MARKUP)
    cells = [
        cell for sheet in openpyxl.load_workbook(BytesIO(render(report, "xlsx"))) for row in sheet.rows for cell in row
    ]
    assert {cell.data_type for cell in cells if "HYPERLINK" in str(cell.value)} == {"s"}
    assert any(cell.value == MARKUP for cell in cells)
    assert MARKUP in pypdf.PdfReader(BytesIO(render(report, "pdf"))).pages[0].extract_text()


@pytest.mark.parametrize("rules", [RULES, {"setback_front": at_least(500)}], ids=["a scheme", "nothing fits"])
def test_page_one_has_the_answer_its_confidence_and_three_risks(tmp_path, rules):
    report = report_json(tmp_path, {}, rules)
    first, *rest = pdf_text(render(report, "pdf"))
    assert json.loads(report)["finance"]["verdict"][:40] in first
    assert all(words in first for words in ("Confidence is provisional", "main risks", "3. ", "approves nothing"))
    assert all(words in " ".join(rest) for words in ("OZFS feed for Testville", "Assumptions", "soils", "hashes"))
    assert all(render(report, extension) for extension in ("xlsx", "geojson", "dxf"))


def pdf_text(data):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(BytesIO(data)).pages]


def test_the_memo_keeps_a_lenders_order_and_its_cash_flow_adds_up_to_the_profit(tmp_path):
    report = report_json(tmp_path, CASES["rental"])
    data = render(report, "pdf")
    headings = [
        each.title.lstrip("0123456789 ") for each in pypdf.PdfReader(BytesIO(data)).outline if isinstance(each, dict)
    ]
    wanted = ["Sources and uses", "Rent roll", "Operating statement", "Debt", "Sensitivity", "Site plan", "Assumptions"]
    assert [heading for heading in headings if heading in wanted] == wanted
    text, profit = " ".join(pdf_text(data)), json.loads(report)["values"]["returns.profit"]["value"]
    assert re.search(rf"In all (\S+ ){{4}}\S?\${abs(rough(profit)):,.0f} ", text)
    assert "No sales are loaded." in text and "groundline ingest" not in text and "--set" not in text


@pytest.mark.parametrize(
    ("said", "printed"),
    [
        ("It is not priced: set site.demolition_area to price it. Ask.", "It is not priced. Ask."),
        ("It needs a shop (§ 3.1). To decide it: --set fact.a=yes|no --set fact.b=NUMBER.", "It needs a shop (§ 3.1)."),
        ("A placeholder: set your own", "A placeholder: set your own"),
    ],
)
def test_a_hint_for_the_command_line_leaves_a_whole_sentence(said, printed):
    assert without_hints(said) == printed


def test_the_pdf_keeps_a_users_words_that_look_like_a_hint(tmp_path):
    name = "Testville. Set a.b aside."
    assert name in " ".join(pdf_text(render(report_json(tmp_path, {}, muni_name=name), "pdf")))


def test_the_drawings_put_the_envelope_where_it_is(tmp_path):
    report = report_json(tmp_path, {})
    features = {
        f["properties"]["role"]: shape(f["geometry"]) for f in json.loads(render(report, "geojson"))["features"]
    }
    assert features["envelope"].hausdorff_distance(shapely.Polygon(degrees(*box(0, 25, 100, 200)))) < 1e-7
    assert Geod(ellps="WGS84").geometry_area_perimeter(features["envelope"])[0] / 0.3048**2 == pytest.approx(
        17_500, rel=1e-4
    )
    drawing = ezdxf.read(StringIO(render(report, "dxf").decode()))
    (outline,) = drawing.modelspace().query('LWPOLYLINE[layer=="ENVELOPE"]')
    assert shapely.Polygon(outline.get_points("xy")).area == pytest.approx(17_500)
    assert drawing.units == ezdxf.units.FT and not drawing.audit().errors


def test_another_process_renders_the_same_bytes(tmp_path):
    report, extensions = report_json(tmp_path, CASES["rental"]), ("pdf", "xlsx", "geojson", "dxf", "gltf")
    program = f"""import sys; from groundline_report.render.files import render
report = sys.stdin.buffer.read(); sys.stdout.buffer.write(b"".join(render(report, e) for e in {extensions}))"""
    environment = os.environ | {"PYTHONHASHSEED": "1", "TZ": "Asia/Tokyo"}
    other = subprocess.run(
        [sys.executable, "-c", program], input=report, capture_output=True, env=environment, check=True
    )
    assert other.stdout == b"".join(render(report, extension) for extension in extensions)


def test_renderings_are_made_on_demand_and_verified_with_the_report(stack, tmp_path):
    stack.run("ingest", "ozfs", "rendered", *write_feed(tmp_path, [district(RULES)]))
    report = stack.json("study", "rendered", "1")["report"]
    assert sorted(report["files"]) == ["html", "json"]
    assert report["sha256"][:16] in stack.run("report", "list").stdout
    files = stack.json("report", "export", report["sha256"][:16], "--out", tmp_path / "out")
    assert sorted(files) == ["dxf", "geojson", "gltf", "html", "json", "pdf", "xlsx"]
    assert stack.json("report", "verify", tmp_path / "out")["sha256"] == report["sha256"]


def test_the_demo_and_its_market_render_in_every_form(stack, tmp_path):
    stack.run("demo", "--out", tmp_path)
    sheets = openpyxl.load_workbook(tmp_path / "report.xlsx", read_only=True).sheetnames
    assert {"Zoning", "Uses", "Valuation", "Comparable sales"} <= set(sheets)
    assert "Richmond City Code" in " ".join(pdf_text((tmp_path / "report.pdf").read_bytes()))
    assert (tmp_path / "502-cedar-street-demo-invented.pdf").read_bytes() == (tmp_path / "report.pdf").read_bytes()
    first = pdf_text((tmp_path / "market/report.pdf").read_bytes())[0]
    assert all(words in first for words in ("invented data", "n = ", "Confidence is", "main risks", "3. "))
