"""What the gateway and the browser add to a study, and how the map fares on Cambridge beside the demo's few lots.

python -m benchmarks.workbench [--repeats N]

Needs Chromium, and `groundline workbench fetch`. Without a graphics card, Chromium draws the map on the processor.
"""

import argparse
import os
import shutil
import statistics
import tempfile
import time
import uuid
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import DATA, machine
from groundline.client import Client
from groundline.demo import PARCEL
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.study import StudyRequest
from groundline_gateway.sign_in import sign_in_link
from tests.support.stack import stack_up

# Milliseconds from a changed rent to the frame after the new land value is on the page.
WHAT_IF = """async (rent) => {
  const shown = () => document.querySelector('.cards [data-evidence="land.residual_value"]').textContent;
  const input = document.querySelector('[data-key="set.apartment.rent"]'), before = shown(), began = performance.now();
  input.value = rent;
  input.dispatchEvent(new Event("change"));
  while (shown() === before) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""
# Milliseconds from an action until the map has loaded and drawn all that is in view.
UNTIL_DRAWN = """async (action) => {
  const map = document.querySelector(".map"), began = performance.now();
  map.ariaBusy = "true";
  if (action.startsWith("#")) location.hash = action;
  else document.querySelector(action).click();
  while (map.ariaBusy === "true") await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""


def milliseconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - began)


def show(title, timings):
    """The first timing is the baseline."""
    print(title)
    baseline = statistics.median(next(iter(timings.values())))
    for name, times in timings.items():
        median = statistics.median(times)
        print(f"  {name:42} median {median:6.0f} ms, worst {max(times):6.0f} ms, {median / baseline:5.2f} x")


def what_if(stack, page, repeats):
    def request(rent):
        assumptions = {"apartment.rent": rent}
        return StudyRequest(request_id=uuid.uuid4().hex, jurisdiction="demo", parcel_id=PARCEL, assumptions=assumptions)

    rents = [3 + n / 100 for n in range(repeats)]
    page.evaluate("to => location.hash = to", f"#/land?in=demo&parcel={PARCEL}&tab=what-if")
    page.get_by_label("Rent, apartment").wait_for()
    page.locator(".map[aria-busy=false]").wait_for()
    with stack.client() as bus, Client.local(stack.home) as http:
        return {
            "over NATS": [milliseconds(bus.run, request(rent + 0.001), ReportPublished) for rent in rents],
            "over HTTP": [milliseconds(http.run, request(rent + 0.002), ReportPublished) for rent in rents],
            "in the workbench, to the drawn result": [page.evaluate(WHAT_IF, rent) for rent in rents],
        }


def maps(page):
    """The page is on the demo when this begins."""
    whole, zoomed = {"demo": []}, {"demo": []}
    for name in ("cambridge-ma", "demo"):
        whole[name] = [page.evaluate(UNTIL_DRAWN, f"#/land?in={name}")]
        zoomed[name] = [page.evaluate(UNTIL_DRAWN, ".maplibregl-ctrl-zoom-in") for _ in range(3)]
    return whole, zoomed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=30)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as home, stack_up(Path(home)) as stack, sync_playwright() as playwright:
        stack.run("demo")
        stack.run("ingest", "bundle", "cambridge-ma", "--data", DATA / "cambridge_ma")
        program = os.environ.get("GROUNDLINE_TEST_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(sign_in_link(stack.endpoints["http"], stack.endpoints["token"]))
        page.locator(".map-key select").wait_for()
        # Routing a request turns the browser's cache off, so each view's tiles are cut afresh.
        page.route("**/v1/tiles/**", lambda route: route.continue_())
        print(machine())
        show("A study with a changed rent", what_if(stack, page, repeats))
        whole, zoomed = maps(page)
        show("Drawing the whole jurisdiction", whole)
        show("Zooming in a level, with its animation", zoomed)


if __name__ == "__main__":
    main()
