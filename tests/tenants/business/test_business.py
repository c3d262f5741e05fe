from io import StringIO

import icalendar
import pytest
from django.core.management import call_command
from django.db import connection

from tenants.business.readiness import setup_problems
from tenants.business.twilio_account import twilio_for
from tenants.models import Appointment, Service, Tenant, TwilioAccount
from tenants.scheduling import booking
from tenants.scheduling.feed import feed_url
from tenants.scope import tenant_scope
from tests.api_keys import issue_key
from tests.tenants.diary import NOW, at, book

SID = "AC" + "2" * 32


def test_the_demo_keeps_edits_when_run_again(plumbing):
    Tenant.objects.update(name="Mine now")
    Service.objects.all().delete()
    call_command("demo", stdout=StringIO())
    assert Tenant.objects.get().name == "Mine now"
    assert not Service.objects.exists()


def test_the_demo_is_valid_and_ready(plumbing):
    plumbing.full_clean()
    assert setup_problems(plumbing) == []
    assert plumbing.transfer_target == "+14165550101"


@pytest.mark.parametrize(
    "change", [{"forwarding_number": "+14165550101"}, {"transfer_number": "+14165550100"}]
)
def test_a_transfer_that_would_loop_is_noticed_and_not_made(plumbing, change):
    vars(plumbing).update(change)
    assert plumbing.transfer_target == ""
    assert "straight back to Ori" in setup_problems(plumbing)[0]


def test_credentials_are_encrypted_and_survive_a_key_rotation(plumbing, settings):
    TwilioAccount.objects.create(tenant=plumbing, account_sid=SID, auth_token="hunter2")
    with connection.cursor() as cursor:
        cursor.execute("SELECT auth_token FROM tenants_twilioaccount")
        assert "hunter2" not in cursor.fetchone()[0]
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new", [settings.SECRET_KEY]
    assert twilio_for(plumbing).auth_token == "hunter2"
    settings.SECRET_KEY_FALLBACKS = []
    assert twilio_for(plumbing) is None


def test_a_business_s_own_twilio_account_comes_first(plumbing, twilio):
    assert twilio_for(plumbing).account_sid == twilio.account_sid
    TwilioAccount.objects.create(tenant=plumbing, account_sid=SID, auth_token="hunter2")
    assert twilio_for(plumbing).account_sid == SID


def test_an_api_key_works_until_it_is_revoked(plumbing, client):
    def status(secret):
        bearer = {"Authorization": f"Bearer {secret}"}
        return client.get("/api/v1/collections", headers=bearer).status_code

    key, secret = issue_key(plumbing, "Website")
    assert (status(secret), status(secret + "x")) == (200, 401)
    key.revoked_at = NOW
    key.save()
    assert status(secret) == 401


def test_the_feed_lists_one_business_s_live_bookings(plumbing, rival, client, monkeypatch):
    monkeypatch.setattr("django.utils.timezone.now", lambda: NOW)
    book(plumbing, at(2, 10), job="Tap\nEND:VEVENT; and more, besides")
    booking.cancel(book(plumbing, at(2, 11)), now=NOW)
    with tenant_scope(rival):
        assert book(rival, at(2, 13)).status == Appointment.Status.BOOKED
    [event] = icalendar.Calendar.from_ical(client.get(feed_url(plumbing)).content).events
    assert (event.start, event.end) == (at(2, 10), at(2, 11))
    assert "Tap\nEND:VEVENT; and more, besides" in event["DESCRIPTION"]
    for wrong in ("wrong", "a%00b"):
        assert client.get(f"/calendar/{wrong}.ics").status_code == 404
