"""Headless Chromium from PATH, with its background networking off.

Import the `page` fixture for a blank tab, or use `chromium()` to pass flags. While either is open,
Playwright's event loop makes Django refuse queries on this thread: set rows up first, or use a
`tests.stack.Stack`.
"""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(*flags, **options):
    """A tab that fails the test if a page's script throws. Options are Playwright's for a page."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    assert program, "Browser tests need chromium on PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])
        tab = browser.new_context(**options).new_page()
        tab.set_default_timeout(PATIENCE_MS)
        errors = []
        tab.on("pageerror", lambda error: errors.append(error))
        try:
            yield tab
        finally:
            browser.close()
        assert errors == []


@pytest.fixture
def page():
    with chromium() as tab:
        yield tab


def sign_in(page, stack, path="/"):
    page.goto(stack.url + path)
    page.fill("[name=username]", stack.username)
    page.fill("[name=password]", stack.password)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
