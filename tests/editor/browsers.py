"""The browsers of the system, driven by Playwright. Nothing is downloaded."""

import shutil

import pytest

from tests.reports.conftest import QUIET

BROWSERS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
_QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
}
_WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def launch(playwright, name):
    """None if the browser is not installed."""
    path = next(filter(None, map(shutil.which, BROWSERS[name])), None)
    if name == "chromium":
        return path and playwright.chromium.launch(executable_path=path, args=QUIET)
    # This channel speaks WebDriver BiDi, so it needs no Firefox of Playwright's own.
    return path and playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, firefox_user_prefs=_QUIET_FIREFOX
    )


def needs_chromium(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright cannot do this in the system's Firefox")


def assert_accessible(page):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    violations = axe.run(page, options={"runOnly": _WCAG_AA, "resultTypes": ["violations"]}).response["violations"]
    assert [(each["id"], node["html"], node["failureSummary"]) for each in violations for node in each["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def mark(page, words):
    return page.locator("#text mark", has_text=words).first


def press(page, name):
    page.get_by_role("button", name=name).first.click()
