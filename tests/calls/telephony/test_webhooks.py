import itertools
import subprocess
import sys
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from calls.conversation.turns import advance
from calls.models import Call
from calls.telephony.outbound import end_hung_up_call
from calls.voice.slots import Slot
from calls.voice.watchdog import end_dead_calls, keep_open
from ori.dialogue.events import Connected, Said
from tenants.business.spend import spent_today
from tenants.models import TwilioAccount
from tenants.scope import across_tenants, tenant_scope
from tests.calls.telephony.conftest import dispatched, verbs

pytestmark = pytest.mark.usefixtures("worker")


def test_a_call_is_streamed_with_a_token_of_its_own(ring, plumbing, settings):
    settings.ORI_PUBLIC_URL = "https://ori.example"
    phone = ring()
    answer = phone.post()
    assert verbs(answer) == ["Connect", "Redirect"]
    assert answer.find("*/Stream").get("url") == "wss://ori.example/twilio/voice/media"
    assert (
        Slot.from_token(answer.find(".//Parameter").get("value")).carrier_sid
        == (phone.form["CallSid"])
    )
    assert (phone.call.tenant, phone.call.caller_number) == (plumbing, "+14165550142")


def test_a_repeated_webhook_gets_the_same_answer_and_reserves_nothing_more(ring, plumbing):
    phone = ring()
    first, spent = phone.send().content, spent_today(plumbing)
    assert phone.send().content == first
    assert (Call.objects.count(), spent_today(plumbing)) == (1, spent)


def test_only_what_twilio_signed_for_the_public_address_is_accepted(ring, client, twilio):
    form = ring().form
    for signed_url in (None, "http://testserver/twilio/voice/"):
        headers = {"X-Twilio-Signature": twilio.sign(signed_url, form)} if signed_url else {}
        assert client.post("/twilio/voice/", form, headers=headers).status_code == 403
    assert not Call.objects.exists()


def test_with_no_account_nothing_is_accepted(ring, twilio, settings):
    settings.TWILIO_AUTH_TOKEN = twilio.auth_token = ""
    assert ring().send().status_code == 403


def test_the_dialled_number_chooses_the_business_with_no_fallback(ring, rival):
    assert ring(To="+14165550199").send().status_code == 403
    ring(To="+16045550100").post()
    with across_tenants():
        assert Call.objects.get().tenant == rival


def test_a_business_with_its_own_account_takes_no_other_signature(ring, rival):
    with tenant_scope(rival):
        TwilioAccount.objects.create(tenant=rival, account_sid="AC" + "2" * 32, auth_token="own")
    assert ring(To="+16045550100").send().status_code == 403


@pytest.mark.parametrize("withheld", ["anonymous", "+266696687", "", "sip:someone@example.com"])
def test_a_withheld_number_is_answered_and_stored_as_none(ring, withheld):
    phone = ring(From=withheld)
    assert "Connect" in verbs(phone.post())
    assert phone.call.caller_number == ""


@pytest.mark.parametrize(
    "order", list(itertools.permutations(["incoming", "in-progress", "completed"])), ids=" ".join
)
def test_statuses_in_any_order_leave_one_ended_call(ring, order):
    phone = ring()
    for each in order * 2:
        phone.post() if each == "incoming" else phone.status(each)
    assert Call.objects.get().ended_at
    assert verbs(phone.post()) == ["Hangup"]


def test_the_last_status_leaves_the_worker_time_for_the_callers_last_words(
    ring, plumbing, django_capture_on_commit_callbacks
):
    phone = ring()
    phone.post()
    advance(phone.call, Connected())
    with django_capture_on_commit_callbacks() as enqueued:
        phone.status("completed")
    assert len(enqueued) == 1 and not phone.call.ended_at
    end_hung_up_call(plumbing.pk, phone.call.pk)
    assert phone.call.ended_at


def test_a_call_is_charged_for_the_minutes_it_took(ring, plumbing, settings):
    settings.ORI_CALL_PRICE_PER_MINUTE = Decimal("0.01")
    phone = ring()
    phone.post()
    assert spent_today(plumbing) == Decimal("0.01") * plumbing.max_call_minutes
    Call.objects.update(started_at=timezone.now() - timedelta(seconds=70))
    phone.status("completed")
    assert spent_today(plumbing) == Decimal("0.02")


def test_the_sweep_ends_a_call_whose_worker_died_and_keeps_its_lead(ring):
    phone = ring()
    phone.post()
    advance(phone.call, Connected())
    advance(phone.call, Said("My name is Dana Whitfield and my sink is leaking"))
    end_dead_calls(timezone.now() + timedelta(seconds=30))
    assert not phone.call.ended_at
    for _ in range(2):
        end_dead_calls(timezone.now() + timedelta(minutes=2))
    assert phone.call.ended_at
    assert phone.call.result["name"] == "Dana Whitfield"
    assert sum("Missed call from +14165550142" in text.body for text in dispatched()) == 1


def test_the_sweep_ends_even_a_call_whose_state_cannot_be_read(plumbing):
    call = Call.objects.create(tenant=plumbing, channel="phone", state={"phase": 7})
    end_dead_calls(timezone.now() + timedelta(days=1))
    call.refresh_from_db()
    assert call.ended_at


def test_the_sweep_spares_a_caller_who_is_talking_to_a_person(ring):
    phone = ring()
    phone.post()
    keep_open(phone.call, stage=Call.Stage.PERSON)
    end_dead_calls(timezone.now() + timedelta(hours=1))
    assert not phone.call.ended_at


def test_the_sweep_ends_a_typed_call_left_open(plumbing):
    call = Call.objects.create(tenant=plumbing, channel=Call.Channel.TYPED)
    end_dead_calls(timezone.now() + timedelta(minutes=plumbing.max_call_minutes, seconds=1))
    call.refresh_from_db()
    assert call.ended_at and not call.trouble


def test_the_web_server_never_imports_pipecat():
    script = "import sys, ori.asgi, ori.urls, calls.tasks; sys.exit('pipecat' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
