"""A new user's first calls, in Chromium against the real `ori up`."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in
from tests.microphone import ORI_HAS_SPOKEN, Microphone
from tests.stack import Stack

pytestmark = pytest.mark.slow

ANSWERS = {
    "job": "The pipe under my kitchen sink is leaking.",
    "name": "My name is Alan Porter.",
    "phone": "This number is fine.",
    "address": "The address is seventy King Street, Toronto.",
    "time": "I will take the first one, please.",
    "confirm": "Yes, that is right.",
    "check": "Yes, that is right.",
    "other": "No thank you, that is all.",
}
MOST_TURNS = 16


@pytest.fixture(scope="module")
def stack():
    with Stack(ORI_WEBRTC_ADDRESSES="127.0.0.1") as running:
        yield running


@pytest.fixture
def studio(stack):
    with chromium("--use-fake-device-for-media-stream", "--deny-permission-prompts") as page:
        sign_in(page, stack, "/studio/")
        yield page


def last_question(stack, caller):
    """What Ori has just asked this caller, and how the call stands."""
    return stack.eventually(
        """SELECT asking, disposition FROM calls_turn JOIN calls_call ON calls_call.id = call_id
        WHERE caller_number = %s AND said <> '' ORDER BY calls_turn.id DESC""",
        caller,
    )[0]


def type_line(page, text):
    said = page.locator(".line.caller").count()
    page.get_by_label("Type what the caller says").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".line.caller")).to_have_count(said + 1)
    expect(page.locator(".line").last).to_have_class("line agent")


def assert_booked(stack, page, caller, *, is_real=False):
    booked = stack.rows("SELECT * FROM tenants_appointment WHERE caller_number = %s", caller)
    assert ["King Street" in each["address"] for each in booked] == ([True] if is_real else [])
    expect(page.locator("[data-panel=fields]")).to_contain_text("King Street")
    expect(page.locator(".text .tag")).to_have_text(["Unsent", "Unsent"])
    expect(page.locator(".line.agent").last).to_contain_text(re.compile(r"\d+ ms"))


def test_a_real_typed_call_books_a_job(stack, studio):
    caller = "+14165550142"
    expect(studio.get_by_text("No Twilio account is set")).to_be_visible()
    studio.get_by_role("switch", name="Real call").check()

    type_line(studio, ANSWERS["job"])
    for _ in range(MOST_TURNS):
        if (now := last_question(stack, caller))["disposition"] == "booked":
            break
        type_line(studio, ANSWERS[now["asking"]])

    assert_booked(stack, studio, caller, is_real=True)


@pytest.mark.smoke
def test_a_spoken_test_call_shows_its_booking(stack, tmp_path):
    caller, microphone = "+14165550143", Microphone(tmp_path)

    with microphone.plugged_in() as page:
        sign_in(page, stack, "/studio/")
        page.get_by_label("Calling from").fill(caller)
        page.get_by_role("button", name="Call", exact=True).click()
        expect(page.get_by_role("status")).to_contain_text("Connected")

        # The caller answers what was asked, when it was asked, however slow the machine.
        for _ in range(MOST_TURNS):
            assert page.evaluate(ORI_HAS_SPOKEN), page.inner_text(".transcript")
            if (now := last_question(stack, caller))["disposition"] == "booked":
                break
            microphone.say(page, ANSWERS[now["asking"]])

        print(page.inner_text(".transcript"))
        assert_booked(stack, page, caller)
        page.get_by_role("button", name="Hang up").click()
        expect(page.get_by_role("status")).to_have_text("Call ended: booked")


@pytest.mark.smoke
def test_the_console_follows_a_call_and_closing_the_tab_keeps_its_lead(stack, studio):
    studio.get_by_label("Calling from").fill("416-555-0144")
    type_line(studio, "My toilet is blocked <img src=x onerror=alert(1)>")
    console = studio.context.new_page()
    console.goto(stack.url + studio.get_by_text("Open in the console").get_attribute("href"))

    type_line(studio, "My name is Maria Santos")
    expect(console.locator("[data-panel=fields]")).to_contain_text("Maria Santos")
    assert console.locator(".ori img").count() == studio.locator("main img").count() == 0

    studio.close()
    expect(console.locator(".ending")).to_contain_text("Call ended")
    [call] = stack.rows("SELECT * FROM calls_call WHERE caller_number = '+14165550144'")
    assert call["result"]["name"] == "Maria Santos"


def test_the_lying_model_is_seen_to_be_refused(studio):
    studio.get_by_label("Calling from").fill("")
    studio.get_by_role("switch", name="Lying model").check()

    type_line(studio, ANSWERS["job"])
    type_line(studio, "How much will it cost?")

    expect(studio.locator(".refused del").first).to_be_visible()


def test_a_denied_microphone_or_a_bad_number_is_explained(studio):
    studio.get_by_role("button", name="Call", exact=True).click()
    expect(studio.get_by_role("alert")).to_contain_text("The microphone is blocked")

    studio.get_by_label("Calling from").fill("555")
    studio.get_by_role("button", name="What are your hours?").click()
    expect(studio.get_by_role("alert")).to_contain_text("Enter a full number")
