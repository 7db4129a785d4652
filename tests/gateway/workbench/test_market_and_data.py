import re

import pytest
from playwright.sync_api import expect

from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline_contracts.errors import GroundlineError
from groundline_gateway.serving.scripts import MAPLIBRE, Package
from groundline_jurisdictions.demo_data.sales import demo_sales
from groundline_jurisdictions.shipped import shipped_bundles
from tests.support.feeds import at_least, district, write_feed
from tests.support.stack import wait_for

MARKUP = "<img src=x onerror=console.error('ran')>"
SHOPS = f"""Shop,Type,Postcode,Stars given,Lat,Lon
"{MARKUP}",restaurant,31401,4,32.08,-81.09
Second,restaurant,31401,5,32.07,-81.10
Third,restaurant,31405,,32.04,-81.12
Fourth,bakery,31405,1,32.03,-81.11
"""


def test_from_an_upload_to_a_checklist_whose_ticks_persist(bench):
    page = bench.page
    bench.open("data")
    page.get_by_role("textbox", name="Name").fill("bench-shops")
    page.get_by_label("File (").set_input_files({"name": "shops.csv", "mimeType": "text/csv", "buffer": SHOPS.encode()})
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("select[data-field=zip]")).to_have_value("Postcode")
    page.get_by_text("fields were not found").click()
    page.locator("select[data-field=name]").select_option("Shop")
    page.locator("select[data-field=rating]").select_option("Stars given")
    bench.check()
    page.get_by_role("button", name="Load these columns").click()
    expect(page.get_by_text("Loaded 4 rows")).to_be_visible()
    bench.check()

    page.get_by_role("link", name="bench-shops").click()
    expect(bench.card("market.count")).to_have_text("4 locations")
    page.get_by_role("combobox", name="Category").select_option("restaurant")
    expect(bench.card("market.rating.mean")).to_have_text("4.5")
    expect(page.locator(".cards")).to_contain_text("from 2 with a rating")
    expect(page.get_by_role("group", name="Locations")).to_contain_text(MARKUP)
    expect(page.locator(".bars .figure")).to_have_text(["2", "1"])
    bench.check()

    page.get_by_label("Lowest rating").fill("4")
    page.keyboard.press("Enter")
    expect(bench.card("market.count")).to_have_text("2 locations")
    page.get_by_label("Words in the name").fill("fourth")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No business matches")).to_be_visible()
    bench.open("market?in=bench-shops&category=restaurant&zip=31405")
    expect(bench.card("market.count")).to_have_text("1 location")
    wait_for(lambda: page.locator("canvas").hover() or page.locator(".tip", has_text="Third").is_visible())
    expect(page.locator(".tip")).to_contain_text("A table supplied by the user")

    bench.tab("What it takes to open")
    expect(page.get_by_text("City of Savannah rules are not listed")).to_be_visible()
    page.get_by_role("group", name="inside the Savannah city limits").get_by_role("button", name="Yes").click()
    expect(page.get_by_text("City of Savannah rules are not listed")).to_have_count(0)
    bench.check()
    page.get_by_role("button", name="Save as a checklist").click()
    page.get_by_role("checkbox").first.wait_for()
    page.get_by_role("button", name=re.compile("^Required")).click()
    expect(page.locator(".checklist .chip:not(.required)")).to_have_count(0)
    page.get_by_role("checkbox").nth(1).check()
    expect(page.get_by_role("status")).to_contain_text("1 of")
    page.reload()
    expect(page.get_by_role("checkbox").nth(1)).to_be_checked()
    expect(page.get_by_role("checkbox").first).not_to_be_checked()
    bench.check()


def test_sales_a_feed_and_a_bundles_folder_are_uploaded(bench, tmp_path):
    page = bench.page
    bench.alter_session(maplibre=None)
    bench.open("data")

    def send(kind, name, files):
        page.get_by_label("Kind").select_option(kind)
        page.get_by_role("textbox", name="Name").fill(name)
        for label, file in files.items():
            page.get_by_label(label).set_input_files(file)
        page.get_by_role("button", name="Upload").click()

    (sales := tmp_path / "sales.csv").write_text(demo_sales(count=12))
    send("sales", "web-sales", {"File (": sales})
    expect(page.locator("select[data-field=price]")).to_have_value("Sale Price")
    page.get_by_role("button", name="Load these columns").click()
    expect(page.get_by_text("Loaded 12 rows as the sales dataset")).to_be_visible()

    send("folder", "web-town", {"Folder": shipped_bundles()["demo"]})
    expect(page.get_by_text("as the jurisdiction dataset web-town")).to_be_visible()
    with Client.local(bench.stack.home) as client:
        hashes = {entry.name: entry.dataset.sha256 for entry in client.datasets("jurisdiction")}
    assert hashes["web-town"] == hashes["demo"]

    zoning, parcels = write_feed(tmp_path, [district({"setback_front": at_least(20)})])
    send("ozfs", "web-feed", {".zoning": parcels, ".parcel": zoning})
    expect(page.get_by_role("alert")).to_contain_text(".zoning file first")
    send("ozfs", "web-feed", {".zoning": zoning, ".parcel": parcels})
    page.get_by_role("link", name="Open it").click()
    page.get_by_role("combobox", name="Address or parcel id").fill("1")
    page.keyboard.press("Enter")
    # The lot is 100 by 200 feet, and the front setback takes 20.
    expect(bench.card("envelope.area")).to_have_text("18,000 sq ft")


def test_past_reports_and_the_method(bench):
    page = bench.page
    page.set_viewport_size({"width": 375, "height": 720})
    with Client.local(bench.stack.home) as client:
        sha256, _ = client.study("demo", PARCEL, {"land.price": 222_222})
    bench.open("reports")
    bench.check()
    page.locator("tr", has_text=sha256[:12]).get_by_role("link").click()
    page.get_by_role("button", name="Verify").click()
    expect(page.get_by_role("status")).to_contain_text("Intact")
    bench.check()
    bench.open("method")
    with bench.stack.http() as http:
        engines = http.get("/v1/engines").json()["engines"]
    expect(page.locator(".method .chip")).to_have_count(len(engines))
    assert set(page.locator(".method .chip").all_inner_texts()) == {
        f"{name.replace('_', ' ')} {v}" for name, v in engines.items()
    }
    bench.check()


def test_a_shared_address_asks_for_a_key_and_then_opens(bench):
    page = bench.page
    page.goto(f"{bench.origin}/#/method")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    bench.check()
    page.get_by_label("API key").fill(bench.stack.endpoints["token"])
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Method")


def test_without_node_the_fetch_says_what_to_install(cli, tmp_path):
    cli.variables = {"PATH": str(tmp_path), "GROUNDLINE_CACHE": str(tmp_path / "cache")}
    assert "Install Node.js" in cli.run("workbench", "fetch", status=1).stderr


def test_a_package_that_is_not_the_pinned_one_is_refused(axe, tmp_path):
    other = Package(MAPLIBRE.name, MAPLIBRE.version, "another hash", MAPLIBRE.files)
    with pytest.raises(GroundlineError, match="not the pinned one"):
        other.fetch(tmp_path)
    assert not other.folder(tmp_path).exists()
