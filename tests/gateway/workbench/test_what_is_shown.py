"""What is on the screen is what is used: each test types, and then clicks without pressing Enter."""

import json
import re
from io import BytesIO

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from playwright.sync_api import expect

from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline.stack.client import new_request_id
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.market import MarketFilters
from groundline_contracts.research import MarketRequest
from groundline_contracts.study import StudyRequest
from groundline_contracts.zoning import TypedLot
from groundline_gateway.security.sign_in import sign_in_link

AT_PARCEL = f"land?in=demo&parcel={PARCEL}"
NEIGHBOUR = "K-102"


@pytest.fixture
def bench(bench):
    """The map is slow to draw, and is tested apart."""
    bench.alter_session(maplibre=None)
    return bench


def shops(count, zip_of=lambda number: 31401):
    rows = "".join(f"Shop {n},{'bakery' if n % 2 else 'restaurant'},{zip_of(n)}\n" for n in range(count))
    return {"name": "shops.csv", "mimeType": "text/csv", "buffer": f"name,category,zip\n{rows}".encode()}


def test_a_typed_price_reaches_the_file_and_a_typed_rent_survives_a_tab_and_a_second_choice(bench):
    page = bench.page
    bench.open(f"{AT_PARCEL}&tab=what-if")
    page.get_by_role("textbox", name="Land price").fill("400k")
    with page.expect_download() as download, page.expect_request("**/v1/reports/*/pdf") as asked:
        page.get_by_role("button", name="PDF").click(delay=300)
    assert download.value.path().read_bytes().startswith(b"%PDF")
    with bench.stack.http() as http:
        assert http.get(asked.value.url.removesuffix("/pdf")).json()["values"]["land.price"]["value"] == 400_000

    # So low a rent changes the best use, and the field must stay what it was.
    rent = page.get_by_role("textbox", name="Rent, apartment")
    rent.fill("0.3")
    bench.tab("Scheme")
    assert "set.apartment.rent=0.3" in page.url
    expect(page.locator(".panel header")).not_to_contain_text("Best use: Multifamily")
    page.get_by_role("combobox", name="Use").select_option("multifamily")
    page.get_by_label("Storeys of the scheme").fill("2")
    bench.tab("What if")
    expect(page.locator(".panel header")).to_contain_text("Chosen use: Multifamily")
    expect(rent).to_have_value("0.3")

    address = page.url
    bench.search(PARCEL)
    page.get_by_role("link", name="Method").click()
    page.get_by_role("link", name="Land", exact=True).click()
    expect(page).to_have_url(address)
    assert "design.storeys=2" in address and "400k" in address


def test_lots_are_assembled_and_typed_and_each_report_reopens_as_it_was_asked(bench):
    page = bench.page
    bench.open(AT_PARCEL)
    alone = bench.figure("site.lot_area").inner_text()
    page.get_by_role("button", name="Add adjoining lots").click()
    bench.search(NEIGHBOUR)
    expect(bench.figure("site.lot_area")).not_to_have_text(alone)
    page.get_by_role("link", name="All lots").click()
    page.get_by_role("link", name="Your own lot").click()
    for label, text in {"Width": "50", "Depth": "100", "Front setback": "20", "Height": "35"}.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name="Study this lot").click()
    expect(bench.figure("envelope.area")).to_have_text("4,000 sq ft")

    typed = TypedLot(width=40, depth=90, standards={"height": 30})
    studies = [
        {"jurisdiction": "demo", "parcel_id": PARCEL, "with_parcels": (NEIGHBOUR,), "sales": "demo"},
        {"jurisdiction": "typed", "parcel_id": "mine", "typed": typed},
    ]
    with Client.local(bench.stack.home) as client:
        for fields in studies:
            request = StudyRequest(request_id=new_request_id(), assumptions={"loan.rate": "7%"}, **fields)
            stored = client.run(request, ReportPublished).sha256
            bench.open(f"reports?report={stored}")
            with page.expect_response(f"**/v1/views/{stored}"):
                bench.settle()
                page.get_by_role("link", name="Open on today's data").click()
            expect(page.get_by_role("button", name="Undo")).not_to_have_count(0)
        near = {"jurisdiction": "demo", "parcel_id": PARCEL, "radius": 1500}
        request = MarketRequest(request_id="near", dataset="demo", filters=MarketFilters(category="cafe"), **near)
        research = client.run(request, ReportPublished)
    bench.open(f"reports?report={research.sha256}")
    page.get_by_role("link", name="Open on today's data").click()
    expect(page.get_by_role("button", name="Within 1,500 ft")).to_be_visible()
    expect(bench.card("market.count")).to_contain_text(f"{research.headline['market.count']} location")


def test_an_upload_loads_what_the_form_now_holds_once_and_asks_before_it_replaces(bench):
    page, loads, asked = bench.page, [], []
    page.on("request", lambda request: request.url.endswith("/v1/ingests") and loads.append(request.post_data_json))
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    bench.open("data")
    page.get_by_role("textbox", name="Name").fill("demo")
    page.get_by_label("File (").set_input_files(shops(3))
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Load these columns").click()
    bench.settle()
    assert "Replace the businesses dataset “demo”" in asked[0] and loads == []

    page.get_by_label("File (").set_input_files(shops(620, lambda number: 10_001 + number))
    page.get_by_role("button", name="Upload").click()
    page.get_by_text("Confirm the columns").wait_for()
    page.get_by_role("textbox", name="Name").fill("many-zips")
    page.get_by_label("Collected on").fill("2026-03-04")
    with page.expect_response("**/v1/ingests"):
        page.get_by_role("button", name="Load these columns").dblclick()
    page.get_by_role("link", name="Method").click()
    page.get_by_role("link", name="Data").click()
    expect(page.get_by_text("Loaded 620 rows as the businesses dataset many-zips")).to_be_visible()
    expect(page.get_by_text("load the file again with the menu “Status” under Confirm the columns")).to_be_visible()
    assert [(load["name"], load["options"]) for load in loads] == [("many-zips", {"collected": "2026-03-04"})]

    page.get_by_role("link", name="Open it").click()
    zips, categories = page.get_by_role("combobox", name="ZIP"), page.get_by_role("combobox", name="Category")
    expect(zips.get_by_role("option")).to_have_count(621)
    zips.select_option("10620")
    expect(categories.get_by_role("option")).to_have_text(["Any", re.compile(r"\(1\)")])
    bench.open("market?in=many-zips&zip=99999")
    expect(zips).to_have_value("99999")


def test_a_question_that_a_file_raises_gets_a_control(bench):
    page = bench.page
    sales = "date,price,building_sqft\n" + "".join(
        f"0{1 + n % 9}/0{1 + n % 7}/2024,{200_000 + n},1500\n" for n in range(9)
    )
    bench.open("data")
    page.get_by_label("Kind").select_option("sales")
    page.get_by_role("textbox", name="Name").fill("either-way")
    page.get_by_label("File (").set_input_files({"name": "sales.csv", "mimeType": "text/csv", "buffer": sales.encode()})
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Load these columns").click()
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    page.get_by_label("Date order").select_option("dmy")
    page.get_by_role("button", name="Load these columns").click()
    expect(page.get_by_text("Loaded 9 rows")).to_be_visible()


def test_the_questionnaire_records_only_what_is_meant_and_says_beside_a_tick_why_it_failed(bench):
    page = bench.page
    bench.open("market?in=demo&category=cafe&tab=opening&answer.entity=llc&answer.inside_city_limits=yes")
    page.get_by_role("button", name="Yes", exact=True).first.press("ArrowDown")
    bench.settle()
    address, items = page.url, page.locator(".checklist > li")
    listed = items.count()
    employees = page.get_by_placeholder("A number, or unknown")
    employees.fill("a few")
    page.get_by_role("heading", name="Questionnaire").click()
    expect(page.locator(".asked").get_by_role("alert")).to_be_visible()
    assert (page.url, items.count()) == (address, listed)
    employees.fill("7")
    with page.expect_request("**/v1/research") as research:
        page.get_by_role("button", name="Save as a checklist").click()
    assert research.value.post_data_json["answers"]["employees"] == "7"

    page.get_by_role("checkbox").last.wait_for()
    page.route(
        "**/v1/checklists/*", lambda route: route.fulfill(status=503, body=json.dumps({"detail": "It is away."}))
    )
    page.get_by_role("checkbox").last.click()
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_role("checkbox").last).not_to_be_checked()
    bench.errors.clear()


def test_a_good_link_after_a_stale_one_signs_in(bench):
    page = bench.page
    page.unroute("**/v1/session")
    page.goto(sign_in_link(bench.origin, bench.stack.endpoints["token"]))
    page.get_by_label("Jurisdiction").wait_for()
    page.goto(f"{bench.origin}/#key=stale")
    expect(page.get_by_role("alert")).to_contain_text("not known")
    page.get_by_label("API key").fill(bench.stack.endpoints["token"])
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Jurisdiction")).to_be_visible()
    expect(page.get_by_text("not known here")).to_have_count(0)
    bench.errors.clear()


def test_the_columns_shown_for_an_overture_file_are_those_that_are_loaded(bench):
    page = bench.page
    places = [
        {"id": f"p{n}", "names": {"primary": f"Shop {n}"}, "brand": {"names": {"primary": "A chain"}}}
        | {"categories": {"primary": "bakery"}, "addresses": [{"freeform": f"{n} Elm St", "postcode": "31401"}]}
        for n in range(3)
    ]
    file = BytesIO()
    pq.write_table(pa.Table.from_pylist(places), file)
    bench.open("data")
    page.get_by_role("textbox", name="Name").fill("nested")
    page.get_by_label("File (").set_input_files({"name": "places.parquet", "mimeType": "", "buffer": file.getvalue()})
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("Shop 0 · Shop 1")).to_be_visible()
    menus = page.locator("select[data-field]").evaluate_all("all => all.map(menu => [menu.dataset.field, menu.value])")
    with page.expect_response("**/v1/ingests") as accepted:
        page.get_by_role("button", name="Load these columns").click()
    expect(page.get_by_text("Loaded 3 rows")).to_be_visible()
    with bench.stack.http() as http:
        loaded = http.get(f"/v1/jobs/{accepted.value.json()['job_id']}").json()["outcome"]["details"]["columns"]
    assert {field: column for field, column in menus if column} == loaded and loaded["name"] == "names.primary"


def test_a_rent_is_typed_in_dollars_and_a_bare_number_or_a_misspelt_street_is_found(bench):
    page = bench.page
    bench.open(f"{AT_PARCEL}&tab=what-if")
    page.get_by_role("textbox", name="Two-bedroom apartments, rent").fill("4,321")
    bench.tab("Finance")
    expect(page.get_by_role("group", name="Rent roll")).to_contain_text("$4,32")
    bench.tab("What if")
    page.get_by_role("textbox", name="Construction loan rate").fill("7")
    bench.tab("Overview")
    expect(page.get_by_role("button", name="Undo Construction loan rate: 7%")).to_be_visible()
    box, matches = page.get_by_role("combobox", name="Address or parcel id"), page.get_by_role("listbox")
    for text in ("502", "502 Ceder"):
        box.press("Escape")
        box.fill(text)
        expect(matches).to_contain_text(PARCEL)
