"""Every figure opens its own evidence, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect

from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline_contracts.figures import rough_dollars

AT_PARCEL = f"land?in=demo&parcel={PARCEL}"


@pytest.fixture
def bench(bench):
    """The map is slow to draw, and has no figures."""
    bench.alter_session(maplibre=None)
    return bench


def test_every_figure_of_a_parcel_opens_its_evidence(bench):
    page = bench.page
    bench.open(AT_PARCEL)
    tabs = page.get_by_role("navigation", name="Topics").get_by_role("link")
    tabs.first.wait_for()
    for tab in tabs.all_inner_texts():
        bench.tab(tab)
        opened, faults = bench.audit(".panel")
        # The heading, the verdict and the cards have 11.
        assert opened > 15 and faults == [], tab

    page.locator(".panel").evaluate("panel => panel.append('It costs $12.')")
    page.locator(".cards .figure").first.evaluate("figure => figure.textContent = '9,999 units'")
    assert [fault.split(":")[0] for fault in bench.audit(".panel")[1]] == [
        "opens nothing",
        "9,999 units opens another figure",
    ]


def test_a_charts_marks_and_a_plans_lengths_open_by_mouse_and_keyboard(bench):
    page, drawer = bench.page, bench.page.get_by_role("dialog")
    with Client.local(bench.stack.home) as client:
        flows = client.study("demo", PARCEL)[1].finance.cash_flow
    bench.open(f"{AT_PARCEL}&tab=finance")
    page.get_by_role("button", name="To the equity, month 0:").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(drawer.locator(".big")).to_contain_text(rough_dollars(flows.equity[2]))
    expect(drawer).to_contain_text("weakest link")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="To the equity, month 2:")).to_be_focused()

    bench.tab("Scheme")
    page.get_by_role("button", name="Minimum interior side setback").click()
    expect(drawer).to_contain_text("§ 30-419.6")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Lot line, front").click()
    drawer.get_by_role("button", name="Lot boundary").first.click()
    expect(drawer).to_contain_text("Fact: read from a record")


def test_every_figure_of_a_market_and_of_an_answer_about_it_opens_its_evidence(bench):
    page = bench.page
    with bench.stack.http() as http:
        places = http.post("/v1/markets/demo/locations", json={"filters": {"category": "restaurant"}}).json()
    bench.open("market?in=demo&category=restaurant")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("group", name="Locations").get_by_role("cell").first).to_contain_text(places[15]["name"])
    opened, faults = bench.audit("main")
    assert opened > 8 and faults == []

    page.get_by_role("button", name="Ask").click()
    page.get_by_label("Question").fill("How many are there?")
    page.keyboard.press("Enter")
    expect(page.locator(".answer .figure").first).to_have_text(str(len(places)))
    assert bench.audit(".answer")[1] == []
    page.locator(".answer .figure").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("locations that pass the filters")
