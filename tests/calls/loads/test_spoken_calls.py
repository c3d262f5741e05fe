"""Freight calls on real-time audio through the running stack, and in a browser.

Ori's voice, turn-taking and hang-up are real. The words come from the Deepgram stand-in, as the
local recogniser cannot be relied on to hear synthetic Hindi.
"""

import json

import pytest
from playwright.sync_api import expect

from ori.embedded.daemon import wait_for
from tests.browser import page, sign_in  # noqa: F401
from tests.calls.live_calls import asking, deepgram, ended, turns, twilio  # noqa: F401
from tests.calls.loads.talking import Answers
from tests.stack import Stack
from tests.standins.carrier import PATIENCE_S, Carrier
from tests.standins.exotel import Exotel

pytestmark = pytest.mark.slow

# At the next opening, so that the test passes at any hour.
START_ROUND = """
from django.utils import timezone
from calls.loads import dialling, hours, importing, rounds
tenant = Tenant.objects.get(slug="demo-freight")
SpeechService.objects.get_or_create(
    tenant=tenant, job="hearing", language="hi", provider="deepgram",
    defaults={{"api_key": {key!r}}},
)
if {exotel!r}:
    ExotelAccount.objects.create(tenant=tenant, **{exotel!r})
now = hours.next_opening(hours.rules_of(tenant), timezone.now())
transporter = Transporter.objects.create(tenant=tenant, name="Arora", phone={phone!r})
importing.note_consent(transporter, "Vendor form.", now)
rounds.start_round(Load.objects.get(origin="Delhi"), [transporter], now=now)
dialling.dial_due(tenant, now)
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
    ) as stack:
        yield stack


@pytest.fixture
def ring(stack, deepgram):  # noqa: F811
    def ring(carrier, phone, exotel=None):
        stack.evaluate(START_ROUND.format(key=deepgram.api_key, phone=phone, exotel=exotel))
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
