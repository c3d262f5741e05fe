"""From a spreadsheet to a booked call, in Chromium against the real `ori up` with no account."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in
from tests.ori.files.test_spreadsheets import workbook
from tests.stack import Stack

pytestmark = pytest.mark.slow

NUMBER = "+14165550177"
ROWS = [
    ["Leads from the spring show"],
    [],
    ["Company", "Owner", "Cell", "Rating", "Reviews", "Consent", "Evidence"],
    ["Quill Fencing", "Noor Haddad", 4165550177, 4.7, 64, "Express", "Signed our form"],
    ["Half a Number", "Lee Park", 5550178],
]


@pytest.fixture(scope="module")
def stack():
    with Stack() as running:
        yield running


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def text(phone, words):
    """Send it as the prospect, and return Ori's reply once it is on the page."""
    replies = phone.locator(".line.agent .bubble")
    before = replies.count()
    phone.get_by_label("Your text").fill(words)
    press(phone, "Send")
    expect(replies).to_have_count(before + 1)
    expect(phone.locator(".line.agent").last.locator(".tag.unsent")).to_be_visible()
    return replies.last.inner_text()


def test_a_prospect_goes_from_import_through_reply_and_takeover_to_a_booked_call(stack, tmp_path):
    (path := tmp_path / "leads.xlsx").write_bytes(workbook(Leads=ROWS))
    with chromium() as console:
        sign_in(console, stack, "/admin/outreach/prospect/")
        console.get_by_role("link", name="Import a spreadsheet").click()
        console.select_option("[name=tenant]", label="Demo Web Agency")
        console.set_input_files("[name=file]", path)
        console.select_option("[name=campaign]", label="Websites for trades (demo)")
        press(console, "Import")
        expect(console.get_by_role("status")).to_contain_text("1 added, 1 left out.")

        console.get_by_role("link", name="Review their texts").click()
        card = console.get_by_role("article", name="Quill Fencing")
        expect(card).to_contain_text("Hi Noor, it's great to see you have 4.7 stars from 64")
        expect(card).to_contain_text("waits for approval")
        previewed = card.locator(".bubble").inner_text()
        tick, other_draft = card.get_by_role("checkbox"), card.locator(".draft:not(.chosen) input")
        tick.uncheck()
        card.get_by_text("The hook, and why").click()
        other_draft.first.check()
        press(console, "Approve the ticked lines")
        expect(tick).not_to_be_checked()
        expect(other_draft.first).to_be_checked()
        card.locator(".draft.chosen input").check()
        tick.check()
        press(console, "Approve the ticked texts")
        review = console.url

        phone = console.context.new_page()
        phone.set_default_timeout(60_000)
        phone.goto(review)
        phone.get_by_role("article", name="Quill Fencing").get_by_text("Play them").click()
        expect(phone.locator(".line.agent .bubble")).to_have_text(previewed)
        expect(phone.locator(".line.agent .tag.unsent")).to_be_visible()
        with phone.expect_navigation():
            phone.get_by_role("switch", name="Real texts").click()
        assert "$2,400" in text(phone, "How much is it?")

        console.reload()
        expect(card.locator("h2")).to_contain_text("Interested")
        card.get_by_role("link", name="Open the thread").click()
        press(console, "Take over")
        phone.get_by_label("Your text").fill("Is there a contract?")
        press(phone, "Send")
        expect(console.locator("#entries")).to_contain_text("Is there a contract?")
        console.get_by_label("Your reply").fill("Alex here. No long one. Shall we have a call?")
        press(console, "Send")
        expect(phone.locator("#entries")).to_contain_text("Alex here.")
        stack.eventually(
            "SELECT * FROM outreach_message WHERE kind = 'staff' AND status = 'unsent'"
        )
        expect(console.get_by_label("Your reply")).to_be_empty()
        console.get_by_label("Your reply").fill("Half a th")
        press(console, "Hand back")
        expect(console.get_by_label("Your reply")).to_have_value("Half a th")
        replies = "SELECT * FROM outreach_message WHERE kind = 'reply' AND NOT trace ? 'simulated'"
        assert len(stack.rows(replies)) == 1

        assert "?" in text(phone, "Yes please")
        assert "email" in text(phone, "The first one")
        assert "Noor" in text(phone, "noor@quill.example")
        phone.get_by_label("Your text").fill("Yes")
        press(phone, "Send")
        (call,) = stack.eventually(
            "SELECT * FROM tenants_appointment WHERE caller_number = %s AND status = 'booked'",
            NUMBER,
        )
        assert call["name"] == "Noor Haddad"
        stack.eventually("SELECT * FROM outreach_pitch WHERE stage = 'booked'")
        console.goto(review)
        expect(card.locator("h2")).to_contain_text("Call booked")
