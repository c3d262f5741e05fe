import socket
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import transaction
from django.utils import timezone

from ori.net import twilio as twilio_sdk
from outreach.models import Message, Suppression
from outreach.notices.roles import Role, can_text, notify
from outreach.sending import send as sending
from tenants.business.spend import reserve, spent_today
from tenants.customers.contacts import remember_contact
from tenants.scope import tenant_scope
from tests.tenants.diary import CALLER, race


def text(tenant, role=Role.CALLER, **changes):
    usual = {"key": "k", "body": "Hello", "caller_number": CALLER}
    return notify(tenant, role, **usual | changes)[0]


def send(message, *, after=timedelta()):
    sending.send(message.pk, now=timezone.now() + after)
    message.refresh_from_db()
    return message.status


@pytest.mark.django_db(transaction=True)
def test_texts_leave_on_commit_once_per_key(plumbing, twilio, eager_tasks):
    plumbing.dispatch_numbers = ["+14165550111", "+14165550112"]
    with transaction.atomic():
        text(plumbing, Role.BOTH)
        assert twilio.messages == []
    text(plumbing, Role.BOTH)
    assert [(sent["From"], sent["To"], sent["Body"]) for sent in twilio.messages] == [
        ("+14165550100", to, "Hello") for to in (CALLER, *plumbing.dispatch_numbers)
    ]
    assert list(Message.objects.values_list("status", "carrier_sid")) == [
        ("sent", sent["sid"]) for sent in twilio.messages
    ]


@pytest.mark.django_db(transaction=True)
def test_parallel_copies_of_a_task_send_once(plumbing, twilio):
    message = text(plumbing)
    assert (
        race(plumbing, 10, lambda n: sending.send_message(plumbing.pk, message.pk)) == [None] * 10
    )
    assert len(twilio.messages) == 1


def test_texts_from_before_there_was_an_account_stay_unsent(plumbing, request):
    message = text(plumbing)
    twilio = request.getfixturevalue("twilio")
    assert send(message) == "unsent"
    assert "no Twilio account" in message.reason
    assert twilio.requests == []


@pytest.mark.parametrize("number", ["", "anonymous", "+18005550123", "+442079460123"])
def test_a_caller_who_cannot_get_texts_gets_none(plumbing, number):
    assert not can_text(plumbing, number)
    assert [
        each.to for each in notify(plumbing, Role.BOTH, key="k", body="Hi", caller_number=number)
    ] == [plumbing.owner_number]


def test_suppression_is_checked_at_sending_and_outlives_the_contact(plumbing, rival, twilio):
    contact = remember_contact(plumbing, caller_number=CALLER, name="", phone="", address="")
    message = text(plumbing)
    Suppression.objects.create(tenant=plumbing, number=CALLER)
    contact.delete()
    assert send(message) == "blocked" and "opted out" in message.reason
    assert twilio.requests == []
    with tenant_scope(rival):
        assert can_text(rival, CALLER)


def test_an_opt_out_that_twilio_knows_of_is_learned(plumbing, twilio):
    twilio.opted_out.add(CALLER)
    assert send(text(plumbing)) == "failed"
    assert not can_text(plumbing, CALLER)
    assert send(text(plumbing, key="next")) == "blocked"
    assert len(twilio.requests) == 1 and spent_today(plumbing) == 0


def test_a_landline_is_remembered(plumbing, twilio):
    twilio.fail_next(400, 21614)
    assert send(text(plumbing)) == "failed"
    assert not can_text(plumbing, CALLER)


def test_too_many_requests_is_retried_after_a_pause(plumbing, twilio):
    twilio.fail_next(429, 20429)
    message = text(plumbing)
    assert send(message) == "queued"
    assert send(message, after=-timedelta(seconds=1)) == "queued"
    assert send(message, after=timedelta(minutes=1)) == "sent"
    assert len(twilio.messages) == 1 and message.reason == ""


def test_a_refused_connection_is_retried_but_not_for_ever(plumbing, twilio, settings):
    message = text(plumbing)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.TWILIO_API_URL = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        statuses = [send(message, after=timedelta(hours=n)) for n in range(sending.MAX_ATTEMPTS)]
    assert statuses == ["queued"] * (sending.MAX_ATTEMPTS - 1) + ["failed"]


@pytest.mark.parametrize("fault", ["timeout", "server error"])
def test_an_unanswered_send_is_uncertain_and_never_repeated(plumbing, twilio, monkeypatch, fault):
    if fault == "timeout":
        monkeypatch.setattr(twilio_sdk, "TIMEOUT_S", 1)
        twilio.hang_next()
    else:
        twilio.fail_next(500, 20500)
    message = text(plumbing)
    assert send(message) == send(message, after=timedelta(hours=1)) == "uncertain"
    assert len(twilio.requests) == 1


def test_a_crash_mid_send_is_shown_to_a_person(plumbing, twilio, monkeypatch, client, member):
    def die(*args, **kwargs):
        raise SystemExit

    message = text(plumbing)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sending, "record", die)
        send(message)
    assert send(message) == "sending"
    sending.sweep(timezone.now() + timedelta(minutes=3))
    assert send(message) == "uncertain" and len(twilio.messages) == 1

    client.force_login(member)
    assert "did not arrive, or may not have: 1" in client.get("/admin/").text
    checked = {"action": "mark_checked", "_selected_action": message.pk}
    client.post("/admin/outreach/message/", checked)
    assert "did not arrive" not in client.get("/admin/").text


def test_the_sweep_sends_what_lost_its_task(
    plumbing, twilio, eager_tasks, django_capture_on_commit_callbacks
):
    text(plumbing)
    with django_capture_on_commit_callbacks(execute=True):
        sending.sweep()
    assert len(twilio.messages) == 1


def test_a_text_that_waited_half_a_day_is_not_sent(plumbing, twilio):
    assert send(text(plumbing), after=timedelta(hours=13)) == "blocked"


def test_a_spent_budget_stops_customers_texts_but_not_the_owner_s(plumbing, twilio):
    reserve(plumbing, Decimal(25), purpose="chat")
    routine = text(plumbing)
    assert send(routine) == "blocked" and "budget" in routine.reason
    assert send(text(plumbing, Role.DISPATCH, emergency=True)) == "sent"


def test_an_overlong_text_is_cut_to_fit(plumbing, twilio):
    assert send(text(plumbing, body="word " * 500)) == "sent"
