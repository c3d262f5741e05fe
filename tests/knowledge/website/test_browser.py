"""A new owner turns their website into a business that books, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in
from tests.tenants.console.test_browser import using

pytestmark = [pytest.mark.slow, pytest.mark.smoke]


def test_a_website_becomes_a_business_that_books(start_stack, site, tmp_path):
    stack = start_stack(ORI_ALLOW_PRIVATE_URLS="1")
    with chromium(viewport={"width": 1360, "height": 860}) as page:
        they = using(page, stack, tmp_path)
        sign_in(page, stack, "/admin/businesses/new/")
        page.get_by_label("Website").fill(site.url)
        they.press("Read the website")
        they.sees("Mon–Fri 8am–5pm")
        page.get_by_label("Owner's mobile").fill("905 555 0188")
        they.look("review")
        they.press("Accept and set it up")
        they.sees("1 of 3 done")
        checklist = page.url
        they.follow("Make a test call")
        page.wait_for_load_state()
        for said, reply in [
            ("I'd like to have a new furnace put in", "name"),
            ("Dana Whitfield", "Dana"),
            ("Is your work guaranteed?", "two years"),
            ("42 Maple Avenue, Milton", "number"),
            ("416 555 0188", "Which would you like"),
            ("The first one", "to give an estimate"),
            ("Yes", "You're booked"),
        ]:
            page.get_by_label("Type what the caller says").fill(said)
            page.keyboard.press("Enter")
            expect(page.locator(".line.agent").last).to_contain_text(reply)
        page.goto(checklist)
        they.sees("2 of 3 done")
