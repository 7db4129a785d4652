"""What the gateway and the browser add to a study, and how the map fares on Cambridge beside the demo's few lots.

python -m benchmarks.workbench [--repeats N]

Needs Chromium, and `groundline workbench fetch`. Without a graphics card Chromium draws the map on the processor, and
most of a zoom's time is that drawing: the demo's figure is the floor that it sets.
"""

import argparse
import math
import os
import shutil
import statistics
import tempfile
import time
import uuid
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness import DATA, machine
from groundline.client import Client
from groundline.demo.loading import PARCEL
from groundline_contracts.jobs import ReportPublished
from groundline_contracts.study import StudyRequest
from groundline_gateway.security.sign_in import sign_in_link
from tests.support.stack import stack_up

CITY, LARGE_CITY = "cambridge-ma", "alexandria-va"
CENTRAL_SQUARE = (-71.105, 42.372)
ZOOM_STEPS = 4

# Milliseconds from a changed rent until the frame with the new land value has been drawn.
WHAT_IF = """async (rent) => {
  const shown = () => document.querySelector('.cards [data-evidence="land.residual_value"]').textContent;
  const input = document.querySelector('[data-key="set.apartment.rent"]'), before = shown(), began = performance.now();
  input.value = rent;
  input.dispatchEvent(new Event("change"));
  while (shown() === before) await new Promise(requestAnimationFrame);
  await new Promise(setTimeout);
  return performance.now() - began;
}"""
# Milliseconds from an action until the map has loaded and drawn all that is in view.
UNTIL_IDLE = """async (action) => {
  const map = document.querySelector(".map"), began = performance.now();
  const pause = () => new Promise((wake) => setTimeout(wake, 10));
  if (action.startsWith("#")) location.hash = action;
  else document.querySelector(action).click();
  while (map.ariaBusy !== "true") await pause();
  while (document.querySelector(".map-side [aria-busy=true]")) await pause();
  return performance.now() - began;
}"""
# Milliseconds from a changed sort or filter until the frame with the new list has been drawn.
RELIST = """async (changes) => {
  const shown = () => document.querySelector(".buy-list"), before = shown(), began = performance.now();
  location.hash = `#/land?${new URLSearchParams(changes)}`;
  while (!shown() || shown() === before) await new Promise(requestAnimationFrame);
  await new Promise(setTimeout);
  return performance.now() - began;
}"""
RENDERER = """() => {
  const gl = document.createElement("canvas").getContext("webgl2");
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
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
        timings = {
            "over NATS": [milliseconds(bus.run, request(rent + 0.001), ReportPublished) for rent in rents],
            "over HTTP": [milliseconds(http.run, request(rent + 0.002), ReportPublished) for rent in rents],
            "in the workbench, to the drawn result": (drawn := [page.evaluate(WHAT_IF, rent) for rent in rents]),
        }
    show("A study with a changed rent", timings)
    print(f"  {sum(each <= 1000 for each in drawn)} of {repeats} were drawn within a second")


def buy_list(page):
    changes = [{"sort": column} for column in ("lot_sqft", "net_new_units", "price", "surplus / price", "address")]
    changes += [{"where": condition} for condition in ("lot_sqft > 5000", "max_units >= 2", "net_new_units >= 1")]
    timings = {}
    for place in ("demo", LARGE_CITY):
        page.evaluate(RELIST, {"in": place, "sort": "max_units"})
        page.locator(".map[aria-busy=false]").wait_for()
        timings[place] = [page.evaluate(RELIST, {"in": place} | change) for change in changes]
    show("Sorting or filtering the buy list, to the drawn table", timings)


def tiles(http):
    print("The tile of Cambridge's Central Square at each zoom, with a screen's figures")
    template, (longitude, latitude) = http.get(f"/v1/jurisdictions/{CITY}/map").json()["tiles"], CENTRAL_SQUARE
    across, down = longitude / 360 + 0.5, 0.5 - math.asinh(math.tan(math.radians(latitude))) / math.tau
    for z in range(11, 17):
        path = template.format(z=z, x=int(across * 2**z), y=int(down * 2**z))
        first, again, tile = milliseconds(http.get, path), milliseconds(http.get, path), http.get(path)
        sizes = f"{len(tile.content) / 1000:5.0f} kB, {tile.num_bytes_downloaded / 1000:4.0f} kB as sent"
        print(f"  zoom {z}: first {first:5.0f} ms, again {again:4.0f} ms, {sizes}")


def maps(page):
    """Each view is opened whole, then zoomed into. By district its tiles are cut afresh; by capacity they are cached."""
    devtools = page.context.browser.new_browser_cdp_session()
    whole, zoomed, drawing, scripts = (defaultdict(list) for _ in range(4))

    def processor(kind):
        processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        return 1000 * sum(process["cpuTime"] for process in processes if process["type"] == kind)

    for colour, cache in (("district", "cold"), ("capacity", "warm")):
        for place in (CITY, "demo"):
            name = f"{place}, by {colour} ({cache})"
            whole[name].append(page.evaluate(UNTIL_IDLE, f"#/land?in={place}&colour={colour}"))
            for _ in range(ZOOM_STEPS if place == CITY else 2):
                before = processor("GPU"), processor("renderer")
                zoomed[name].append(page.evaluate(UNTIL_IDLE, ".maplibregl-ctrl-zoom-in"))
                drawing[name].append(processor("GPU") - before[0])
                scripts[name].append(processor("renderer") - before[1])
    for title, timings in (
        ("Opening the whole jurisdiction, until the map is idle", whole),
        ("Zooming in a level, until the map is idle", zoomed),
        ("Processor time of a zoom: drawing, which a graphics card would take over", drawing),
        ("Processor time of a zoom: the page and its workers", scripts),
    ):
        show(
            title, dict(sorted(timings.items(), key=lambda item: (item[0].startswith(CITY), "district" not in item[0])))
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=30)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as home, stack_up(Path(home)) as stack, sync_playwright() as playwright:
        stack.run("demo")
        stack.run("ingest", "bundle", CITY, "--data", DATA / "cambridge_ma")
        stack.run("ingest", "bundle", LARGE_CITY, "--data", DATA / "alexandria_va")
        for place in ("demo", CITY, LARGE_CITY):
            stack.run("screen", place, "--out", Path(home, "screen.csv"))
        program = os.environ.get("GROUNDLINE_TEST_CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(sign_in_link(stack.endpoints["http"], stack.endpoints["token"]))
        page.locator(".map-key select").wait_for()
        print(f"{machine()}; {page.evaluate(RENDERER)}")
        what_if(stack, page, repeats)
        maps(page)
        buy_list(page)
        # Another screen makes other tiles, which the gateway has not kept.
        stack.run("screen", CITY, "--set", "apartment.rent=3", "--out", Path(home, "screen.csv"))
        with stack.http() as http:
            tiles(http)


if __name__ == "__main__":
    main()
