"""Freight calls on real-time audio through the running stack, and in a browser.

Ori's voice, turn-taking and hang-up are real. The words come from the Deepgram stand-in, as the
local recogniser cannot be relied on to hear synthetic Hindi.
"""

import json

import pytest
from playwright.sync_api import expect

from calls.simulation.phone import PATIENCE_S
from ori.ops.embedded.daemon import wait_for
from tests.browser import page, sign_in  # noqa: F401
from tests.calls.live_calls import asking, deepgram, ended, turns, twilio  # noqa: F401
from tests.calls.loads.talking import Answers
from tests.microphone import ORI_HAS_SPOKEN, Microphone
from tests.stack import Stack
from tests.standins.carrier import Carrier
from tests.standins.exotel import Exotel

pytestmark = pytest.mark.slow

HEAR_WITH_DEEPGRAM = """
tenant = Tenant.objects.get(slug="demo-freight")
SpeechService.objects.create(
    tenant=tenant, job="hearing", language="hi", provider="deepgram", api_key={key!r}
)
"""
# At the next opening, so that the test passes at any hour.
START_ROUND = """
from django.utils import timezone
from calls.loads import hours, importing, rounds
from calls.telephony import dialling
tenant = Tenant.objects.get(slug="demo-freight")
if {exotel!r}:
    ExotelAccount.objects.create(tenant=tenant, **{exotel!r})
now = hours.next_opening(hours.rules_of(tenant), timezone.now())
transporter = Transporter.objects.create(tenant=tenant, name="Arora", phone={phone!r})
importing.note_consent(transporter, "Vendor form.", now)
rounds.start_round(Load.objects.get(origin="Delhi"), [transporter], now=now)
dialling.dial_due(tenant, now)
"""
LAST_QUESTION_IN_A_BROWSER = """
SELECT asking FROM calls_turn JOIN calls_call ON calls_call.id = call_id
WHERE channel = 'browser' AND said <> '' ORDER BY calls_turn.id DESC
"""


@pytest.fixture(scope="module")
def exotel():
    with Exotel() as server:
        yield server


@pytest.fixture(scope="module")
def stack(twilio, deepgram, exotel):  # noqa: F811
    with Stack(
        **twilio.environ,
        EXOTEL_API_URL=exotel.url,
        ORI_SPEECH_URLS=json.dumps({"deepgram_hearing_hi": deepgram.url}),
        ORI_HINDI_WHISPER_MODEL="absent",
        ORI_WEBRTC_ADDRESSES="127.0.0.1",
    ) as stack:
        stack.evaluate(HEAR_WITH_DEEPGRAM.format(key=deepgram.api_key))
        yield stack


@pytest.fixture
def ring(stack):
    def ring(carrier, phone, exotel=None):
        stack.evaluate(START_ROUND.format(phone=phone, exotel=exotel))
        assert wait_for(lambda: carrier.calls, PATIENCE_S)
        return carrier.calls.pop()

    return ring


@pytest.fixture
def converse(stack, deepgram):  # noqa: F811
    """Answer whatever Ori asks, however often it asks. Only Ori hangs up."""

    def converse(call, **own):
        answers = Answers(**own)
        while call.await_line() and (question := asking(stack, call)) != "other":
            deepgram.transcripts[:] = [answers.to(question)]
            call.say(deepgram.transcripts[0])
        call.wait(lambda: call.ended)
        spoken = [turn for turn in turns(stack, call) if turn["said"]]
        print(*turns(stack, call), sep="\n")
        assert spoken[-1]["said"].endswith("नमस्ते।") and not spoken[-1]["interrupted"]
        assert not call.is_playing and call.lines_heard >= 2 and len(set(call.audio)) > 100
        return ended(stack, call)

    return converse


@pytest.mark.smoke
def test_a_rate_is_agreed_aloud_through_twilio(stack, twilio, deepgram, ring, converse):  # noqa: F811
    with Carrier(stack.url, twilio).pick_up(ring(twilio, "+919876543210")) as call:
        record = converse(call, offer="Theek hai chalega")
    assert (record["disposition"], record["result"]["rate"]) == ("agreed", "₹40,500")
    assert deepgram.requests[0][1]["language"] == "hi"


def test_exotel_hangs_up_after_the_goodbye_and_takes_a_ring_back(stack, exotel, ring, converse):
    placed = ring(exotel, "+919876543211", {**exotel.account, "exophone": exotel.exophone})
    with exotel.pick_up(placed) as call:
        assert converse(call, truck="Main pooch ke batata hoon")["disposition"] == "deferred"
    with exotel.ring(placed["StreamUrl"].rpartition("/")[0], placed["From"]) as back:
        assert converse(back, truck="Gaadi nahi hai")["disposition"] == "no_truck"
    assert call.closed_by_ori and back.closed_by_ori


def test_a_new_user_plays_the_transporter_aloud(stack, deepgram, tmp_path):  # noqa: F811
    microphone, answers = Microphone(tmp_path), Answers(offer="Theek hai chalega")
    with microphone.plugged_in() as tab:
        sign_in(tab, stack, "/studio/freight/")
        tab.get_by_role("button", name="Call", exact=True).click()
        expect(tab.get_by_role("status")).to_contain_text("Connected")
        for _ in range(15):
            assert tab.evaluate(ORI_HAS_SPOKEN), tab.inner_text(".transcript")
            question = stack.rows(LAST_QUESTION_IN_A_BROWSER)[0]["asking"]
            if question == "other":
                break
            deepgram.transcripts[:] = [answers.to(question)]
            microphone.say(tab, deepgram.transcripts[0])
        expect(tab.get_by_role("status")).to_contain_text("Call ended")
        expect(tab.locator("[data-key=rate]")).to_contain_text("₹40,500")
        expect(tab.locator("[data-key=confirmed]")).to_contain_text("Yes")
        expect(tab.locator(".line.agent").last).to_contain_text(" ms")


def test_a_new_user_plays_the_transporter_and_awards_the_load(stack, page):  # noqa: F811
    sign_in(page, stack, "/studio/freight/")
    with page.expect_navigation():
        page.select_option("#load", index=1)
    page.select_option("#transporter", label="Gill Carriers (demo)")
    for line in ["Haan ji, gaadi hai", "32 hazaar lagega", "Theek hai, chalega", "Haan, sahi hai"]:
        page.get_by_role("button", name=line, exact=True).click()
    expect(page.locator("[data-key=rate]")).to_contain_text("₹24,000")
    expect(page.locator("[data-key=confirmed]")).to_contain_text("Yes")
    page.get_by_role("link", name="Compare quotes").click()
    page.get_by_role("link", name="Award to Gill Carriers").click()
    page.get_by_role("button", name="Award and tell them").click()
    expect(page.locator(".round header")).to_contain_text("Awarded to Gill Carriers")
