"""A prospect's stage says only what happened."""

from datetime import timedelta

from outreach.campaigns import pacing
from outreach.models import Message, Pitch
from tenants.events import outbox
from tenants.scheduling import booking
from tests.outreach.campaigns.launching import DANA, NOW, launch, tick
from tests.tenants.diary import at, book


def stage():
    return Pitch.objects.values_list("stage", "contacted_at").get()


def test_with_no_account_nobody_is_contacted_until_there_is_one(campaign, settings, client, staff):
    sid, settings.TWILIO_ACCOUNT_SID = settings.TWILIO_ACCOUNT_SID, ""
    launch(campaign, DANA)
    tick(campaign)
    assert stage() == ("approved", None) and not Message.objects.exists()
    client.force_login(staff)
    review = client.get(f"/admin/outreach/campaign/{campaign.pk}/review/").text
    assert "has no Twilio account" in review and "Next text from" not in review
    assert "Waiting for a Twilio account" in client.get("/admin/outreach/campaign/").text

    settings.TWILIO_ACCOUNT_SID = sid
    tick(campaign, NOW + pacing.ASK_AGAIN)
    assert stage()[0] == "contacted" and Message.objects.get().status == "sent"


def test_a_text_that_found_no_account_plans_no_follow_up(campaign, settings):
    launch(campaign, DANA)
    pacing.step(campaign, now=NOW)
    settings.TWILIO_ACCOUNT_SID = ""
    for days in (0, 4):
        tick(campaign, NOW + timedelta(days=days))
    assert stage() == ("stopped", None) and Message.objects.get().status == "unsent"
    assert "no Twilio account" in Pitch.objects.get().note


def test_a_cancelled_call_is_no_longer_counted_as_booked(campaign):
    launch(campaign, DANA)
    tick(campaign)
    call = book(campaign.tenant, at(2, 10), caller_number=DANA)
    outbox.deliver_pending(campaign.tenant)
    assert stage()[0] == "booked"
    booking.cancel(call, now=NOW)
    outbox.deliver_pending(campaign.tenant)
    assert stage()[0] == "interested"
