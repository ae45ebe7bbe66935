"""Fixtures for tests in a real Chromium. Import `chromium` and `page` into the test module."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"width": 360, "height": 720}
# Answered by a route, never the network. Between file: pages Chromium drops some storage writes.
REVIEWER_URL = "http://localhost/reviewer"


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        stop = pytest.fail if "ODDSMITH_REQUIRE_BROWSER" in os.environ else pytest.skip
        stop("The browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A phone-sized page, which fails its test if a script throws or the network is used."""
    page = chromium.new_page(viewport=PHONE, timezone_id="Europe/London", offline=True)
    page.set_default_timeout(10_000)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    own_pages = ("file:", REVIEWER_URL)
    page.on("request", lambda sent: sent.url.startswith(own_pages) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
