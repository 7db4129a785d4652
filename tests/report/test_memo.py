"""A memo and its drawings, for lots of the demo town and for invented ones."""

import base64
import json
import re
from collections import Counter
from io import BytesIO, StringIO

import ezdxf
import numpy as np
import pypdf
import pytest
import shapely
from pyproj import Geod
from shapely.geometry import shape

from groundline_contracts.base import decode
from groundline_contracts.evidence import Confidence, Engine, Evidence
from groundline_contracts.figures import format_value
from groundline_contracts.hints import to_set
from groundline_contracts.reports import StudyReport, file_name
from groundline_contracts.site import Flag
from groundline_report.drawings.massing import farthest_first
from groundline_report.drawings.solids import Solid
from groundline_report.outline.blocks import Outline, flagged
from groundline_report.render.files import render
from groundline_report.render.page import render_page
from groundline_report.render.pdf import render_pdf
from groundline_report.render.view import render_view
from tests.support.gateway import client_with, demo  # noqa: F401

FEET = 0.3048


@pytest.fixture(scope="module")
def studied(demo):  # noqa: F811
    """The JSON of a study of the demo's corner lot, at Cedar Street and Third Avenue."""
    digest = demo.json("study", "demo", "K-101")["report"]["sha256"]
    with demo.client() as client:
        return client.stores.objects.get(digest)


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(BytesIO(pdf)).pages]


def test_page_one_has_the_whole_answer_and_only_this_schemes_assumptions_follow(studied):
    report = decode(studied, StudyReport)
    first, *rest = pages(render(studied, "pdf"))
    runner_up, mover = report.finance.ranking[1], report.values[report.finance.movers[0].id]
    wanted = ("502 Cedar Street", "Third Avenue", report.finance.verdict[:30], runner_up.name, mover.label, "3. ")
    assert [words for words in wanted if words not in first] == []
    assert not re.search(r"and \d+ more", first) and "Sources and uses" in rest[0]
    assumptions = " ".join(rest).partition("Any that was not given")[2]
    assert report.values["apartment.hard_cost"].label in assumptions
    assert report.values["house.hard_cost"].label not in assumptions


def test_provisional_money_is_rounded_and_a_users_own_figure_is_not():
    evidence = Evidence(Engine("test", "1", "cost"))
    about = {"chosen_by": "user", "basis": "a test"}
    price = evidence.assumption("price", "Price", 3_982_012, "USD", Confidence.PROVISIONAL, **about)
    bid = evidence.assumption("bid", "Bid", 3_982_012, "USD", Confidence.ESTIMATED, **about)
    shown = [
        format_value(evidence.derive(f"{each.id}.total", "Total", "USD", "same", [each], float))
        for each in (price, bid)
    ]
    assert [format_value(price), *shown] == ["$3,982,012", "$3,980,000", "$3,982,012"]


def test_every_file_shows_the_same_scheme(studied):
    values = {id: value["value"] for id, value in json.loads(studied)["values"].items()}
    features = json.loads(render(studied, "geojson"))["features"]
    roles = Counter(feature["properties"]["role"] for feature in features)
    assert (roles["dwelling"], roles["stall"]) == (values["scheme.units"], values["scheme.parking_spaces"])
    buildings = [feature for feature in features if feature["properties"]["role"] == "building"]
    areas = [Geod(ellps="WGS84").geometry_area_perimeter(shape(each["geometry"]))[0] / FEET**2 for each in buildings]
    storeys = [each["properties"]["storeys"] for each in buildings]
    assert np.dot(areas, storeys) == pytest.approx(values["scheme.floor_area"], rel=2e-3)

    drawing = ezdxf.read(StringIO(render(studied, "dxf").decode()))
    drawn = drawing.modelspace().query('LWPOLYLINE[layer=="BUILDING"]')
    assert [shapely.Polygon(each.get_points("xy")).area for each in drawn] == pytest.approx(areas, rel=1e-3)
    assert len(drawing.modelspace().query('LWPOLYLINE[layer=="STALL"]')) == roles["stall"]
    assert {text.dxf.text for text in drawing.modelspace().query('TEXT[layer=="STREETS"]')} == {
        "Cedar Street",
        "Third Avenue",
    }
    assert not drawing.audit().errors

    heights = [each["properties"]["top_ft"] - each["properties"]["base_ft"] for each in buildings]
    assert volume_of(json.loads(render(studied, "gltf")), "building") == pytest.approx(
        np.dot(areas, heights) * FEET**3, rel=1e-3
    )


def volume_of(model, name):
    """By the divergence theorem, which gives the volume only where the surface is closed and faces outward."""
    data, volume = base64.b64decode(model["buffers"][0]["uri"].partition(",")[2]), 0
    for node in (node for node in model["nodes"] if node["name"] == name):
        accessor = model["accessors"][model["meshes"][node["mesh"]]["primitives"][0]["attributes"]["POSITION"]]
        triangles = np.frombuffer(data, "<f4", accessor["count"] * 3, accessor["byteOffset"]).reshape(-1, 3, 3)
        volume += np.linalg.det(triangles.astype(float) + 7).sum() / 6
    return volume


def test_the_workbench_shows_the_pages_own_drawings(demo, studied):  # noqa: F811
    digest = demo.json("study", "demo", "K-101")["report"]["sha256"]
    with client_with(demo, demo.endpoints["token"]) as http:
        view, page = http.get(f"/v1/views/{digest}").json(), http.get(f"/v1/reports/{digest}/html")
    drawings = re.findall(
        r"<figure>(<svg.*?</svg>)(?:<ul|<figcaption)", "".join(view["parts"][name] for name in ("overview", "scheme"))
    )
    assert len(drawings) == 4 and all(drawing in page.text for drawing in drawings)
    assert "502-cedar-street-demo-invented.html" in page.headers["content-disposition"]
    named = set(re.findall(r'data-evidence="([^"]+)"', "".join(view["parts"].values())))
    assert named <= view["figures"].keys() and {value["engine"] for value in view["details"].values()} == {"report"}


def test_a_study_is_stored_in_under_a_quarter_of_its_size(demo, studied):  # noqa: F811
    files = demo.json("study", "demo", "K-101")["report"]
    with demo.client() as client:
        objects = client.stores.objects
        assert objects.client.stat_object(objects.bucket, objects.key(files["sha256"])).size < len(studied) / 4


def test_a_long_wing_is_painted_before_a_short_one_that_stands_in_front_of_it():
    def solid(corners, base=0):
        return Solid("building", (*corners, corners[0]), base, base + 30)

    # Seen at an angle, the long wing has the nearest corner of all, and yet lies behind the hut.
    wing = solid([(0, 0), (200, 200), (190, 210), (-10, 10)])
    hut = solid([(150, 100), (170, 100), (170, 120), (150, 120)])
    penthouse = solid([(20, 22), (40, 42), (35, 47), (15, 27)], base=30)
    order = farthest_first([hut, penthouse, wing])
    assert order.index(wing) < min(order.index(hut), order.index(penthouse))


def test_each_front_end_words_a_hint_for_itself():
    blocks = [flagged([Flag(code="open", message="It needs a shop.", hints=(to_set("fact.shop", "yes", "no"),))])]
    outline = Outline("Test", "Title", "", [], "Notice", "0" * 64, False, blocks)
    assert "<code>fact.shop</code>" in render_page(outline, {}).decode()
    assert 'data-set="fact.shop" data-to="yes"' in render_view("Title", {"part": blocks}, {}).parts["part"]
    (printed,) = pages(render_pdf(outline))
    assert "It needs a shop." in printed and "fact.shop" not in printed


@pytest.mark.parametrize(
    ("title", "name"),
    [("12 Rue d'Été, Québec", "12-rue-d-ete-quebec.pdf"), ('../"a"\r\n', "a.pdf"), ("東京", "report.pdf")],
)
def test_a_files_name_is_safe_whatever_the_address(title, name):
    assert file_name(title, "pdf") == name
