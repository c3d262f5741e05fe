"""The widget on another site, in Chromium against the real `ori up`."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in
from tests.calls.widget.visitors import ANSWERS
from tests.calls.widget.website import website
from tests.microphone import ORI_HAS_SPOKEN, Microphone
from tests.stack import Stack

pytestmark = pytest.mark.slow

NO_THIRD_PARTY_COOKIES = "--test-third-party-cookie-phaseout"


@pytest.fixture(scope="module")
def stack():
    with Stack(ORI_WEBRTC_ADDRESSES="127.0.0.1") as running:
        yield running


@pytest.fixture(scope="module")
def site(stack):
    with website() as server:
        [widget] = stack.rows("UPDATE calls_widget SET origins = %s RETURNING key", [server.origin])
        server.key = widget["key"]
        source = f"{stack.url}/static/embed/ori.js"
        server.markup = f'<script src="{source}" data-widget="{server.key}" async></script>'
        yield server


def open_chat(page, press="click"):
    getattr(page.get_by_role("button", name="Ask us"), press)()
    chat = page.frame_locator("ori-widget iframe")
    expect(chat.get_by_role("button", name="I'd like to book a visit")).to_be_visible()
    return chat


def say(chat, text):
    answers = chat.locator("#log .answer").count()
    chat.get_by_label("Type a message").fill(text)
    chat.get_by_label("Type a message").press("Enter")
    expect(chat.locator("#log .answer")).to_have_count(answers + 1)
    return chat.locator("#log .answer").last


def engagement(stack, means):
    query = "SELECT action FROM calls_engagement WHERE means = %s ORDER BY id"
    return [row["action"] for row in stack.eventually(query, means, count=2)]


def test_a_visitor_chats_uses_insights_and_carries_on_after_a_reload(stack, site):
    with chromium(NO_THIRD_PARTY_COOKIES) as page:
        page.goto(site.origin)
        launcher = page.get_by_role("button", name="Ask us")
        expect(launcher).to_be_in_viewport(ratio=1)
        expect(launcher).to_have_css("text-transform", "none")
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0
        chat = open_chat(page)

        say(chat, "Are you insured?")
        expect(chat.locator("#log .sources")).to_contain_text("Are you licensed and insured?")
        chat.get_by_role("button", name="Insights").hover()
        expect(chat.get_by_role("tooltip")).to_contain_text("Quoted word for word")
        stack.eventually("SELECT 1 FROM calls_engagement WHERE means = 'mouse'")
        chat.get_by_role("button", name="Insights").click()
        chat.get_by_role("button", name="How long do you keep my data?").click()
        expect(chat.locator("#insight-log")).to_contain_text("until you ask us to delete them")
        chat.get_by_role("button", name="Back to the chat").click()
        say(chat, "<img src=x onerror=alert(1)>")

        page.reload()
        chat = open_chat(page)
        expect(chat.locator("#log .asked").last).to_have_text("<img src=x onerror=alert(1)>")
        assert chat.locator("img").count() == 0 and page.context.cookies() == []
    assert engagement(stack, "mouse") == ["viewed", "opened"]


def test_by_keyboard_alone(stack, site):
    with chromium() as page:
        page.goto(site.origin)
        launcher, keys = page.get_by_role("button", name="Ask us"), page.keyboard
        chat = page.frame_locator("ori-widget iframe")
        expect(launcher).to_be_visible()
        keys.press("Tab")
        keys.press("Enter")
        expect(chat.get_by_label("Type a message")).to_be_focused()
        keys.type("Hello\n")
        control = chat.get_by_role("button", name="Insights")
        expect(control).to_be_visible()

        for _ in range(chat.locator("#chat .chip").count() + 1):
            keys.press("Shift+Tab")
        expect(chat.get_by_role("tooltip")).to_contain_text("Only this message")
        stack.eventually("SELECT 1 FROM calls_engagement WHERE means = 'keyboard'")
        keys.press("Enter")
        keys.type("What is the capital of Peru?\n")
        expect(chat.locator("#insight-log")).to_contain_text("Neither the record")
        keys.press("Escape")
        expect(control).to_be_focused()
        keys.press("Escape")
        expect(launcher).to_be_focused()
    assert engagement(stack, "keyboard") == ["viewed", "opened"]


def test_on_a_phone_in_the_dark_a_tap_shows_the_summary_and_another_opens_it(stack, site):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with chromium(color_scheme="dark", **phone) as page:
        page.goto(site.origin)
        chat = open_chat(page, "tap")
        expect(chat.locator("#chat")).to_have_css("background-color", "rgb(20, 24, 31)")
        expect(chat.locator("#chat")).to_have_css("width", "360px")
        say(chat, ANSWERS["job"])

        chat.get_by_role("button", name="Insights").tap()
        expect(chat.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
        expect(chat.get_by_role("dialog")).to_be_hidden()
        chat.get_by_role("tooltip").tap()
        expect(chat.get_by_role("dialog")).to_be_visible()
    assert sorted(engagement(stack, "touch")) == ["opened", "viewed"]


def test_a_visitor_calls_and_is_heard(stack, site, tmp_path):
    microphone = Microphone(tmp_path)
    with microphone.plugged_in() as page:
        page.goto(site.origin)
        chat = open_chat(page)
        chat.get_by_role("button", name="Call", exact=True).click()
        expect(chat.get_by_role("status")).to_have_text("Connected")
        frame = page.frames[1]
        assert frame.evaluate(ORI_HAS_SPOKEN)

        microphone.say(frame, ANSWERS["job"])

        expect(chat.locator("#log .asked").first).to_contain_text("sink")
        chat.get_by_role("button", name="Insights").last.hover()
        expect(chat.get_by_role("tooltip")).to_contain_text("said aloud")
        chat.get_by_role("button", name="Hang up").click()
        expect(chat.get_by_label("Type a message")).to_be_visible()
        [call] = stack.eventually(
            """SELECT caller_number FROM calls_call JOIN calls_visitcall ON call_id = calls_call.id
            WHERE channel = 'browser' AND ended_at IS NOT NULL"""
        )
    assert call["caller_number"] == ""


def test_a_site_that_is_not_listed_gets_neither_the_button_nor_the_frame(stack, site):
    framed = f'<iframe src="{stack.url}/embed/{site.key}/"></iframe>'
    with website(site.markup + framed) as stranger, chromium() as page:
        with page.expect_console_message(lambda message: "Ori is not shown" in message.text):
            page.goto(stranger.origin)

        assert page.locator("ori-widget").count() == 0
        assert page.frames[1].url.startswith("chrome-error:")


def test_the_console_gives_the_tag_and_a_working_preview(stack, site):
    [widget] = stack.rows("SELECT id FROM calls_widget")
    with chromium(permissions=["clipboard-read", "clipboard-write"]) as page:
        sign_in(page, stack, f"/admin/calls/widget/{widget['id']}/change/")
        page.get_by_role("button", name="Copy the tag").click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == site.markup

        page.get_by_title("Preview").scroll_into_view_if_needed()
        chat = open_chat(page.frame_locator("[title=Preview]"))
        expect(say(chat, "What are your hours?")).to_contain_text("Monday to Friday")
