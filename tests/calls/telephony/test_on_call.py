from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.test import override_settings
from django.utils import timezone
from werkzeug import Response

from calls.conversation.emergencies import TIME_TO_ACKNOWLEDGE, acknowledge, raise_emergency
from calls.models import Call
from calls.telephony.on_call import ring_on_call
from tests.calls.telephony.conftest import dispatched
from tests.standins.loopback import Loopback

FIRST, SECOND = "+14165550111", "+14165550112"
NOW = timezone.now()


class ProxyPage(Loopback):
    def _serve(self, request):
        return Response("<h1>Please sign in</h1>")


@pytest.fixture
def emergency(plumbing, twilio):
    plumbing.on_call_numbers = [FIRST, SECOND]
    plumbing.save()
    call = Call.objects.create(tenant=plumbing, channel="phone")
    return raise_emergency(call, summary="Gas at 42 Maple <Avenue> & King", now=NOW)


def sweep(minutes):
    for minute in minutes:
        ring_on_call(NOW + timedelta(minutes=minute))


def rung(twilio):
    return [call["To"] for call in twilio.calls]


def test_with_no_on_call_list_the_owner_is_rung(plumbing, twilio, emergency):
    plumbing.on_call_numbers = []
    plumbing.save()
    sweep([3])
    assert rung(twilio) == [plumbing.owner_number]


def test_each_summary_is_texted_once_and_the_clock_keeps_running(emergency):
    later = NOW + timedelta(minutes=1)
    for summary in (emergency.summary, "Gas, unit 4", "Gas, unit 4"):
        again = raise_emergency(emergency.call, summary=summary, now=later)
    assert [text.body for text in dispatched()] == [emergency.summary, "Gas, unit 4"]
    assert again.next_ring_at == NOW + TIME_TO_ACKNOWLEDGE


def test_the_list_is_rung_in_turn_for_three_rounds(emergency, twilio):
    sweep([0, 1])
    assert not rung(twilio)
    sweep([2, 2, 3])
    assert rung(twilio) == [FIRST]
    sweep(range(4, 40))
    assert rung(twilio) == [FIRST, SECOND] * 3


def test_a_key_press_stops_the_ringing(emergency, twilio, ring):
    sweep([2])
    gather = ElementTree.fromstring(twilio.calls[0]["Twiml"]).find("Gather")
    assert emergency.summary in gather.find("Say").text
    ring(To=FIRST).post(gather.get("action"), Digits="1")
    sweep(range(3, 10))
    assert rung(twilio) == [FIRST]
    assert not acknowledge(emergency, by="someone later")
    assert emergency.acknowledged_by == FIRST


def test_acknowledging_in_the_console_stops_it_starting(emergency, twilio):
    assert acknowledge(emergency, by="member")
    raise_emergency(emergency.call, summary="More detail", now=NOW)
    sweep(range(10))
    assert not rung(twilio)


def test_a_ring_that_twilio_refuses_moves_on_without_the_wait(emergency, twilio):
    twilio.fail_next(500, 20500)
    sweep([2, 3])
    assert rung(twilio) == [SECOND]


def test_a_line_that_forwards_to_ori_is_left_out(emergency, twilio):
    Call.objects.update(forwarded_from=FIRST)
    sweep(range(6))
    assert rung(twilio) == [SECOND, SECOND]


def test_a_reply_that_is_not_twilios_holds_up_no_other_emergency(emergency, twilio):
    second = Call.objects.create(tenant=emergency.tenant, channel="phone")
    raise_emergency(second, summary="Smoke", now=NOW)

    with ProxyPage() as proxy, override_settings(TWILIO_API_URL=proxy.url):
        sweep([2])
    sweep([3])

    assert rung(twilio) == [SECOND, SECOND]
