"""Fixtures for tests in a real browser, against the live server."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.chromium import DESKTOP, PHONE, chromium, give_session, wait_for_charts

PATIENCE_MILLISECONDS = 30_000
CONTRAST = "axe.run({runOnly: ['color-contrast'], resultTypes: ['violations']}).then(all => all.violations)"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def browser():
    """By module, so that Playwright's event loop is gone when other tests start their own."""
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser, live_server, transactional_db):
    """A tab on the live server. An error in its console, a breach of the CSP included, fails the test."""
    context = browser.new_context(base_url=live_server.url, viewport=DESKTOP, timezone_id="Asia/Bangkok")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    tab = context.new_page()
    tab.errors = []
    tab.on("console", lambda line: line.type == "error" and tab.errors.append(f"{line.text} {line.location}"))
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.keyboard.press = when_ready(tab, tab.keyboard.press)
    tab.keyboard.type = when_ready(tab, tab.keyboard.type)
    yield tab
    context.close()
    assert tab.errors == []


def when_ready(tab, send):
    """A test sees new content milliseconds before scripts have bound its keys, which no person could."""

    def send_when_ready(*keys, **options):
        tab.wait_for_load_state()
        expect(tab.locator(".htmx-settling")).to_have_count(0)
        send(*keys, **options)

    return send_when_ready


@pytest.fixture
def sign_in(page, live_server):
    return lambda user: give_session(page.context, user, live_server.url)


@pytest.fixture
def check_page(page):
    """Checks the page as it stands: no serious axe finding in light or dark, and no overflow on a phone."""

    def check():
        wait_for_charts(page)
        findings = serious(Axe().run(page).response["violations"])
        page.emulate_media(color_scheme="dark")
        findings += serious(page.evaluate(CONTRAST), "dark ")
        page.emulate_media(color_scheme="light")
        page.set_viewport_size(PHONE)
        if (overflow := page.evaluate(OVERFLOW)) > 0:
            findings.append(f"{overflow} pixels too wide on a phone")
        page.set_viewport_size(DESKTOP)
        assert findings + page.errors == [], page.url

    return check


def serious(violations, prefix=""):
    return [
        f"{prefix}{violation['id']}: {node['html'][:200]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
