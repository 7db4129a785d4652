"""Debian's Chromium on the real stack. A test fails on any console error, or any request to another host."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from groundline_contracts.errors import GroundlineError
from groundline_gateway.serving.scripts import MAPLIBRE, Package
from groundline_runtime.settings import load_settings
from tests.support.gateway import demo  # noqa: F401

AXE = Package(
    "axe-core",
    "4.14.1",
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
    ("axe.min.js",),
)
FIGURES = (Path(__file__).parent / "figures.js").read_text()
PATIENCE_MS = 1000 * int(os.environ.get("GROUNDLINE_TEST_PATIENCE", 90))


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def axe():
    try:
        MAPLIBRE.fetch(load_settings().cache)
        return (AXE.fetch(load_settings().cache) / "axe.min.js").read_text()
    except GroundlineError as error:
        lacking(error.message)


# Playwright holds an event loop open, which must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("GROUNDLINE_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        lacking("install Chromium, or set GROUNDLINE_TEST_CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Workbench:
    def __init__(self, page, stack, axe):
        self.page, self.stack, self.axe, self.errors = page, stack, axe, []
        self.origin = stack.endpoints["http"]
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", self._check_host)

    def _check_host(self, request):
        if not request.url.removeprefix("blob:").startswith((self.origin, "data:")):
            self.errors.append(f"requested {request.url}")

    def open(self, address):
        """Go to an address such as `land?in=demo`, signed in."""
        if self.page.url == "about:blank":
            self.page.add_init_script(f"localStorage.setItem('groundline.key', {self.stack.endpoints['token']!r})")
        self.page.goto(f"{self.origin}/#/{address}")
        # Until the page has begun to load there is nothing busy, and `settle` would pass too soon.
        self.page.locator(f'.masthead [data-page="{address.partition("?")[0]}"][aria-current]').wait_for()

    def alter_session(self, **changes):
        with self.stack.http() as http:
            session = http.get("/v1/session").json() | changes
        self.page.route("**/v1/session", lambda route: route.fulfill(json=session))

    def audit(self, selector):
        """Open every figure under an element. Gives how many there were, and what is wrong with any."""
        self.settle()
        found = self.page.locator(selector).evaluate(FIGURES)
        return found["opened"], found["faults"]

    def settle(self):
        expect(self.page.locator("[aria-busy=true], .loading, progress")).to_have_count(0)

    def check(self):
        """The view has loaded without a failure, fits the window's width, and has no serious axe finding."""
        self.settle()
        assert self.page.get_by_role("alert").all_inner_texts() == []
        assert self.page.locator("main").evaluate("main => main.scrollWidth - main.clientWidth") <= 0
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(self.axe)
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []

    def card(self, id):
        return self.page.locator(f'.cards dd > [data-evidence="{id}"]').first

    def figure(self, id):
        return self.page.locator(f'button[data-evidence="{id}"]').first

    def search(self, text):
        box = self.page.get_by_role("combobox", name="Address or parcel id")
        box.fill(text)
        self.page.get_by_role("listbox", name="Parcels").get_by_role("option").first.click()

    def tab(self, name):
        link = self.page.get_by_role("navigation", name="Topics").get_by_role("link", name=name)
        link.click()
        expect(link).to_have_attribute("aria-current", "true")


@pytest.fixture
def bench(browser, axe, demo):  # noqa: F811
    with browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as context:
        workbench = Workbench(context.new_page(), demo, axe)
        yield workbench
    assert workbench.errors == []
