import re
from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline_contracts.figures import format_figure
from groundline_gateway.security.guard import content_security_policy
from groundline_gateway.security.sign_in import sign_in_link

AT_PARCEL = f"land?in=demo&parcel={PARCEL}"


def study(bench, assumptions=None, extras=()):
    with Client.local(bench.stack.home) as client:
        return client.study("demo", PARCEL, assumptions, extras)[1]


def written(report, id):
    return format_figure(report.values[id])


def test_from_an_address_to_the_evidence_and_a_workbook(bench):
    page, report = bench.page, study(bench)
    page.goto(sign_in_link(bench.origin, bench.stack.endpoints["token"]))
    page.get_by_label("Jurisdiction").select_option("demo")
    assert "key=" not in page.url
    search = page.get_by_role("combobox", name="Address or parcel id")
    search.fill(report.site.address.lower())
    search.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(report.site.address)
    expect(bench.card("land.residual_value")).to_have_text(written(report, "land.residual_value"))
    expect(page.locator(".bars .marked")).to_contain_text(written(report, "yield.binding_constraint"), ignore_case=True)
    bench.tab("Scheme")
    # The demo's generator makes this lot 100 by 152 feet.
    expect(page.get_by_role("group", name="Site plan:")).to_have_accessible_name(
        re.compile("street side 152 ft.*front 100 ft")
    )
    bench.check()

    bench.card("cost.total").press("Enter")
    drawer = page.get_by_role("dialog")
    expect(drawer).to_contain_text("Why it is provisional")
    bench.check()
    drawer.get_by_role("button", name="weakest link").first.click()
    expect(drawer).to_contain_text("This is the weakest link")
    expect(drawer).to_contain_text("Assumption: chosen")
    page.keyboard.press("Escape")
    expect(bench.card("cost.total")).to_be_focused()

    with page.expect_download() as download:
        page.get_by_role("button", name="Excel").first.click()
    assert "xl/workbook.xml" in ZipFile(BytesIO(download.value.path().read_bytes())).namelist()

    bench.tab("Zoning")
    page.get_by_role("group", name="Zoning").locator(".figure").first.click()
    expect(drawer).to_contain_text(re.compile(r"Citation.*§ 30-"))
    page.keyboard.press("Escape")
    bench.check()
    for tab, heading in (
        ("Plans", "Catalogue plans that fit"),
        ("Finance", "Sensitivity"),
        ("Value", "Valuation"),
    ):
        bench.tab(tab)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        bench.check()


def test_a_changed_assumption_or_lot_line_changes_the_result_and_the_address(bench):
    page, before, after = bench.page, study(bench), study(bench, {"apartment.rent": "3.5"})
    bench.alter_session(maplibre=None)
    bench.open(f"{AT_PARCEL}&tab=what-if")
    rent = page.get_by_role("textbox", name="Rent, apartment")
    rent.fill("lots")
    rent.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“Rent, apartment” cannot be 'lots'")
    rent.fill("3.5")
    rent.press("Enter")
    expect(bench.card("land.residual_value")).to_have_text(written(after, "land.residual_value"))
    expect(rent).to_be_focused()
    bench.check()

    bench.tab("Compare")
    page.reload()
    cells = page.get_by_role("row", name="Residual land value").get_by_role("button")
    expect(cells).to_have_text([written(each, "land.residual_value") for each in (before, after)])
    bench.check()

    bench.tab("What if")
    page.get_by_text("Loans and partners").click()
    page.get_by_label("Loan to cost").fill("50%")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="yours").last).to_be_focused()
    page.get_by_label("facing west").select_option("interior side")
    # No longer on a corner, the lot needs two 5 ft side yards and a 15 ft rear yard: 90 by 137 ft is left.
    expect(bench.card("envelope.area")).to_have_text("12,330 sq ft")


def test_a_click_on_the_map_opens_the_parcel_under_it_and_a_screen_colours_it(bench):
    page = bench.page
    bench.open("land?in=demo&colour=capacity")
    expect(page.get_by_label("Colour by")).to_have_value("capacity")
    if (offer := page.get_by_role("button", name="Screen them now")).count():
        offer.first.click()
    expect(page.get_by_role("group", name="Legend")).to_contain_text("25 or more")
    bench.settle()
    canvas, tip = page.locator("canvas"), page.locator(".tip")
    # Some of these points are in a street.
    for step in range(8):
        canvas.hover(position=(spot := {"x": 200 + 9 * step, "y": 300 + 9 * step}))
        if tip.is_visible():
            break
    address, *_, capacity = tip.inner_text().splitlines()
    canvas.click(position=spot)
    expect(page.get_by_role("heading", level=1)).to_have_text(address)
    with Client.local(bench.stack.home) as client:
        parcel = re.search("parcel=([^&]+)", page.url)[1]
        (row,) = client.screen_rows("demo", f"parcel_id == '{parcel}'").rows
    assert capacity == f"Dwellings: {row['max_units']}"
    for colouring, entry in (("constraint", "Unknown"), ("value", "$0 or less"), ("district", "R-63")):
        page.get_by_label("Colour by").select_option(colouring)
        expect(page.get_by_role("group", name="Legend")).to_contain_text(entry)


def test_the_copilots_figures_open_their_evidence(bench):
    page = bench.page
    bench.alter_session(maplibre=None)
    bench.open(f"{AT_PARCEL}&set.apartment.hard_cost=150")
    page.get_by_role("button", name="Ask").click()
    page.get_by_role("button", name="What does it cost?").click()
    page.locator(".answer").wait_for()
    assert bench.audit(".answer")[1] == []
    page.get_by_role("log").get_by_role(
        "button", name=written(study(bench, {"apartment.hard_cost": 150}), "cost.total")
    ).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Formula")
    page.keyboard.press("Escape")
    bench.check()


def test_the_page_writes_a_year_as_a_year_and_turns_the_massing(bench):
    page = bench.page
    bench.alter_session(maplibre=None)
    bench.open(f"{AT_PARCEL}&set.existing.year_built=1925&tab=compare")
    expect(page.get_by_role("row", name="Year built").get_by_role("button").last).to_have_text("1925")
    bench.tab("Scheme")
    massing = page.get_by_role("group", name="Massing of")
    before = massing.inner_html()
    page.get_by_label("Turn the massing").press("ArrowRight")
    page.wait_for_function(
        "old => document.querySelector('[aria-label^=\"Massing of\"]').innerHTML !== old", arg=before
    )


def test_on_a_phone_and_without_the_map_the_rest_works(bench):
    page = bench.page
    page.set_viewport_size({"width": 375, "height": 720})
    bench.alter_session(maplibre=None)
    bench.open(f"{AT_PARCEL}&tab=finance")
    expect(page.locator(".map")).to_contain_text("groundline workbench fetch")
    expect(page.get_by_role("group", name="Cash flow by month")).to_be_visible()
    bench.check()


def test_a_basemap_is_drawn_and_is_not_sent_the_key(bench):
    page, headers = bench.page, []
    bench.alter_session(basemap_url=bench.origin + "/basemap/{z}/{x}/{y}.png")
    tile = page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})
    page.route("**/basemap/**", lambda route: (headers.extend(route.request.headers), route.fulfill(body=tile)))
    bench.open("land?in=demo")
    expect(page.get_by_label("Colour by")).to_be_visible()
    bench.settle()
    assert headers
    assert "authorization" not in headers
    assert "connect-src 'self' https://tiles.example;" in content_security_policy(
        "https://tiles.example/{z}/{x}/{y}.png"
    )


def test_the_map_draws_and_picks_among_cambridges_parcels(bench, cambridge):
    page = bench.page
    bench.open("land?in=cambridge-ma")
    search = page.get_by_role("combobox", name="Address or parcel id")
    # There is no number 15, and its neighbour is offered but not taken for it.
    # In one step, since an Enter that came after the offer had been shown would rightly take it.
    search.focus()
    search.evaluate(
        "(box, text) => { box.value = text; box.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'})) }",
        "15 Chatham Street",
    )
    expect(page.get_by_role("listbox", name="Parcels").get_by_role("option").first).to_contain_text("similar")
    assert "parcel=" not in page.url
    search.fill("16 Chatham Street")
    search.press("Enter")
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_have_text("16 CHATHAM ST")
    bench.settle()
    page.locator("canvas").hover()
    expect(page.locator(".tip b")).to_have_text(heading.inner_text())
