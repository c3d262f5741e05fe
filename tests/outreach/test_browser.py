"""A new user texts the demo agency, in Chromium against the real `ori up`."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in

pytestmark = pytest.mark.slow


def test_a_customer_is_answered_handed_over_and_booked(start_stack, tmp_path):
    stack = start_stack()
    with chromium(viewport={"width": 1360, "height": 860}) as page:
        sign_in(page, stack, "/studio/texts/")
        entries = page.locator("#entries")

        def text(body, reply):
            page.get_by_role("textbox", name="Your text").fill(body)
            page.get_by_role("button", name="Send").click()
            expect(entries).to_contain_text(reply)

        text("How much is a website?", "$2,400")
        text("Dana Whitfield", "best email")
        page.get_by_role("button", name="Talk to a person").click()
        expect(page.locator("#emails")).to_contain_text("Dana Whitfield")

        inbox = page.context.new_page()
        inbox.goto(f"{stack.url}/admin/outreach/thread/")
        inbox.screenshot(path=tmp_path / "threads.png")
        inbox.get_by_role("link", name="Dana Whitfield").click()
        inbox.get_by_role("textbox", name="Your reply").fill("Alex here, happy to help.")
        inbox.get_by_role("button", name="Send").click()
        expect(entries).to_contain_text("Alex here")
        inbox.screenshot(path=tmp_path / "inbox.png")
        inbox.get_by_role("button", name="Hand back").click()
        expect(inbox.locator("#standing")).to_contain_text("With Ori")

        text("Can I book a call in the morning?", "I have")
        text("The first one", "Shall I book that?")
        text("Yes", "you're booked")
        expect(inbox.locator("#entries")).to_contain_text("you're booked")
        page.screenshot(path=tmp_path / "studio.png")
        expect(page.locator("#dispatch")).to_contain_text("new booking")
    assert stack.rows("select name from tenants_appointment where not is_simulated") == []
