import csv
import re
from zipfile import ZipFile

from playwright.sync_api import expect

from groundline.client import Client
from groundline.demo.loading import PARCEL
from tests.support.bundles import copy_bundles, edit
from tests.support.gateway import client_with


def test_a_project_is_saved_shared_and_opened_by_a_read_key_that_is_offered_nothing_else(bench):
    page = bench.page
    bench.alter_session(maplibre=None)
    bench.open(f"land?in=demo&parcel={PARCEL}&tab=compare")
    page.get_by_label("Its name").fill("The <b>corner</b> deal")
    page.get_by_role("button", name="Save this scenario").click()
    page.get_by_role("link", name="Open The").wait_for()
    bench.tab("What if")
    page.get_by_role("textbox", name="Land price").fill("135,791")
    bench.tab("Compare")
    page.get_by_role("textbox", name="Scenario").fill("Their asking price")
    page.get_by_role("button", name="Save this scenario").click()
    expect(page.get_by_role("columnheader")).to_have_text(["Figure", "Base case", "Their asking price", "Now"])
    page.get_by_role("link", name="Open The").click()
    page.get_by_label("Notes").fill("Call the owner")
    page.get_by_label("Share it").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    archive = ZipFile(download.value.path())
    assert archive.read("notes.txt") == b"Call the owner"
    assert archive.read("2-Their-asking-price.pdf").startswith(b"%PDF")
    bench.check()

    project = page.url
    page.unroute("**/v1/session")
    page.goto(f"{bench.origin}/#key={bench.stack.json('key', 'create', 'a lender')['token']}")
    page.get_by_label("Jurisdiction").wait_for()
    page.goto(project)
    expect(page.get_by_role("heading", level=1)).to_have_text("The <b>corner</b> deal")
    expect(page.get_by_role("row", name="Land price").get_by_role("button").last).to_have_text("$135,791")
    expect(page.get_by_text("Call the owner")).to_be_visible()
    for address in (project.partition("#/")[2], "data", f"land?in=demo&parcel={PARCEL}"):
        bench.open(address)
        page.locator("main h2").first.wait_for()
        bench.settle()
        assert not set(page.get_by_role("button").all_inner_texts()) & {"Remove", "Drop", "Upload", "Ask", "Verify"}
    expect(page.get_by_role("group", name="Reports")).to_contain_text("Residual land value")

    bench.open("reports")
    page.get_by_label("Search").fill(f"{PARCEL.lower()} demo")
    page.get_by_role("link", name="Studies").click()
    expect(page.get_by_role("row", name="Land price: $135,791")).to_have_count(1)
    page.get_by_label("Search").fill("no such street")
    page.get_by_role("link", name="All", exact=True).click()
    expect(page.get_by_text("No report matches")).to_be_visible()


def test_the_buy_list_sorts_filters_exports_and_leads_to_a_study_and_a_reform(bench):
    page = bench.page
    bench.alter_session(maplibre=None)
    bench.stack.run("screen", "demo")
    bench.open("land?in=demo")
    lots = page.get_by_role("group", name="Lots").get_by_role("link")
    lots.first.wait_for()
    bench.check()
    page.get_by_label("Only lots where").fill("max_units >= 2")
    page.get_by_role("button", name="Sq ft").click()
    expect(page.get_by_role("columnheader", name="Sq ft")).to_have_attribute("aria-sort", "descending")
    page.get_by_label("Only lots where").fill("max_units >= 3")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    areas = [float(row["lot_sqft"]) for row in rows]
    assert rows and areas == sorted(areas, reverse=True) and min(int(row["max_units"]) for row in rows) >= 3
    expect(lots.first).to_have_text(rows[0]["address"])
    lots.first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(rows[0]["address"])

    page.get_by_role("link", name="All lots").click()
    page.get_by_role("link", name="Try a reform").click()
    page.get_by_label("Lot area a dwelling").fill("500")
    page.get_by_label("Stalls a dwelling").fill("0.5")
    with page.expect_request("**/v1/screens") as asked:
        page.get_by_role("button", name="Screen every lot").click()
    assert asked.value.post_data_json["reform"]["changes"][0]["set"]["min_parking"] == "0.5 * total_units"
    expect(page.get_by_role("group", name="Lots that gain").get_by_role("row")).not_to_have_count(0)
    expect(page.get_by_role("heading", name="By district")).to_be_visible()
    page.get_by_role("link", name="Rules").click()
    with Client.local(bench.stack.home) as client:
        parcels = next(entry.rows for entry in client.datasets("jurisdiction") if entry.name == "demo")
    expect(page.get_by_text(re.compile(f"of {parcels} lots"))).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the review").click()
    assert "Review of the rules of Demo" in download.value.path().read_text()
    bench.check()


def test_a_list_screened_on_ones_own_figures_leads_to_a_study_on_them(bench, tmp_path):
    page = bench.page
    bench.alter_session(maplibre=None)
    # Under a name of its own, so that the demo's newest screen stays on the defaults.
    bundle = copy_bundles(tmp_path, "demo")[0].rename(tmp_path / "own-figures")
    edit(bundle / "jurisdiction.yaml", "id: demo", "id: own-figures")
    edit(bundle / "jurisdiction.yaml", "Demo (invented)", "Own figures (invented)")
    bench.stack.run("ingest", "bundle", bundle)
    bench.open("land?in=own-figures")
    expect(page.get_by_role("heading", level=1)).to_have_text("Own figures (invented)")
    page.get_by_role("button", name="Screen them now").click()
    page.get_by_text("Screen again, on").click()
    page.get_by_label("Target return").fill("9")
    page.get_by_role("button", name="Screen again").click()
    expect(page.get_by_text("Target return on equity, a year: 9%")).to_be_visible()
    expect(page).to_have_url(re.compile("returns.target"))

    bench.open("land?in=own-figures")
    page.reload()
    surplus = page.locator("td[data-heading=Surplus]").first.inner_text()
    page.get_by_role("group", name="Lots").get_by_role("link").first.click()
    expect(bench.card("deal.surplus")).to_have_text(surplus)
    expect(page.locator(".verdict")).to_contain_text("9%")


def test_the_map_recovers_gives_each_district_its_own_colour_and_takes_a_drawn_lot(bench):
    page = bench.page
    page.route("**/v1/jurisdictions/*/map", lambda route: route.abort())
    bench.open("land?in=demo&view=own")
    page.locator(".map-key").get_by_role("button", name="Try again").wait_for()
    page.unroute("**/v1/jurisdictions/*/map")
    bench.errors.clear()
    for place in (".map-key", ".panel"):
        page.locator(place).get_by_role("button", name="Try again").click()
    swatches = page.get_by_role("group", name="Legend").locator("i")
    swatches.first.wait_for()
    colours = swatches.evaluate_all("all => all.map(each => each.style.background)")
    assert len(set(colours)) == len(colours) > 8

    page.get_by_role("button", name="Draw on the map").click()
    page.get_by_text("Click each corner").wait_for()
    for x, y in ((200, 350), (220, 350), (220, 380), (200, 380)):
        page.locator("canvas").click(position={"x": x, "y": y})
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A drawn lot")


def test_an_empty_installation_loads_the_demo_in_one_click(bench):
    page = bench.page
    bench.alter_session(maplibre=None)
    page.route("**/v1/datasets?*", lambda route: route.fulfill(json={"items": [], "next": None}), times=1)
    bench.open("land")
    expect(page.get_by_role("button", name="Load Alexandria")).to_be_visible()
    page.get_by_role("button", name="Load the demo").click()
    expect(page.get_by_role("group", name="Lots")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Demo (invented)")


def test_a_market_project_shows_its_owners_ticks_to_another_key(bench):
    page = bench.page
    bench.alter_session(maplibre=None)
    bench.open("market?in=demo&category=bakery&answer.inside_city_limits=yes&tab=save")
    page.get_by_role("button", name="Save this scenario").click()
    page.get_by_role("link", name="Open bakery in demo").click()
    page.locator(".checklist").get_by_role("checkbox").first.check()
    expect(page.get_by_text(re.compile(r"^1 of \d+ done"))).to_be_visible()
    page.get_by_label("Share it").check()
    page.get_by_text("Saved.", exact=True).wait_for()
    project = page.url.partition("project=")[2]
    with client_with(bench.stack, bench.stack.json("key", "create", "a partner", "--scope", "write")["token"]) as other:
        report = other.get(f"/v1/projects/{project}").json()["scenarios"][0]["report"]
        theirs, mine = (other.get(f"/v1/{of}checklists/{report}").json() for of in (f"projects/{project}/", ""))
        assert [sum(item["done"] for item in each["items"]) for each in (theirs, mine)] == [1, 0]
        assert other.post(f"/v1/projects/{project}/checklists/{report}", json={}).status_code == 403
