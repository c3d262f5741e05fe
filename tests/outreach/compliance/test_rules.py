import json
from datetime import timedelta

import pytest

from outreach.compliance.consent import consent_for, opt_out, record_consent, suppressed
from outreach.compliance.quiet_hours import next_opening
from outreach.compliance.rules import preview
from outreach.models import Channel, Consent, Line, Message, TextingSetup
from outreach.sending import line_types, send
from outreach.sending.queueing import queue_text
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tests.outreach.phone import Phone
from tests.standins.twilio_lookup import TwilioLookup
from tests.tenants.diary import CALLER, NOW, TORONTO, at

Kind, Basis = Message.Kind, Consent.Basis
TEMPLATE = "HX" + "a" * 32


def reachable(tenant, number=CALLER, basis=Basis.PUBLISHED):
    record_consent(tenant, number, basis, evidence="On their contact page", given_at=NOW)
    line_types.approve(tenant, number, by=None)


def queued(tenant, kind=Kind.CAMPAIGN, *, number=CALLER, now=NOW, body="Hello"):
    key = f"test:{Message.objects.count()}"
    return queue_text(thread_for(tenant, number), kind=kind, key=key, body=body, now=now)


def sent(message, now=None):
    send.send(message.pk, now=now or message.created_at)
    message.refresh_from_db()
    return message


def test_a_campaign_carries_who_sent_it_and_how_to_stop(agency, twilio):
    reachable(agency)
    assert sent(queued(agency, body="Hi François — it’s us. " + "x" * 2000)).status == "sent"
    (text,) = twilio.messages
    assert text["Body"].startswith("Hi François - it's us.") and len(text["Body"]) == 1600
    assert text["Body"].endswith(
        "\nDemo Web Agency, 1 Example St, Toronto ON, +14165550120. Reply STOP to opt out."
    )


def test_a_campaign_with_no_mailing_address_is_blocked(agency, twilio):
    reachable(agency)
    message = queued(agency)
    TextingSetup.objects.update(mailing_address="")
    assert "mailing address" in sent(message).reason and twilio.messages == []


def test_consent_must_be_recorded_and_current(agency, twilio):
    assert "No consent" in sent(queued(agency)).reason
    reachable(agency)
    assert "expired" in sent(queued(agency, now=NOW + timedelta(days=182))).reason
    assert twilio.messages == []


def test_implied_consent_counts_only_for_canadian_texts(agency):
    american = "+12125550142"
    reachable(agency)
    reachable(agency, american)
    assert consent_for(agency, CALLER, NOW, Consent.Medium.CALLS) is None
    assert "express" in preview(agency, american, NOW)
    reachable(agency, american, Basis.EXPRESS)
    assert preview(agency, american, NOW) == preview(agency, CALLER, NOW) == ""


def test_neither_start_nor_the_same_evidence_revives_a_consent(agency):
    reachable(agency, basis=Basis.EXPRESS)
    Phone(agency).says("STOP", "START")
    reachable(agency, basis=Basis.EXPRESS)
    assert not suppressed(agency, CALLER)
    assert "withdrawn" in preview(agency, CALLER, at(2, 10))


def test_campaign_rules_do_not_cover_replies_or_confirmations(agency, twilio):
    for kind in (Kind.REPLY, Kind.NOTICE, Kind.STAFF):
        assert sent(queued(agency, kind, now=at(7, 3))).status == "sent"
    assert [text["Body"] for text in twilio.messages] == ["Hello"] * 3


def test_a_campaign_waits_for_the_recipient_s_morning(agency, twilio):
    vancouver = "+16045550142"
    reachable(agency, vancouver)
    message = sent(queued(agency, number=vancouver))
    assert (message.status, message.due_at, twilio.messages) == ("queued", at(1, 12), [])
    assert sent(message, at(1, 23, 30)).status == "sent"
    assert twilio.messages[0]["ValidityPeriod"] == "1800"


@pytest.mark.parametrize(
    ("number", "now", "opening"),
    [
        (CALLER, at(1, 21), at(2, 9)),
        (CALLER, at(6, 18), at(7, 10)),
        (CALLER, at(13, 20), at(14, 10)),  # The clocks change that night.
        ("+12125550142", at(6, 20), at(8, 10)),
        ("+919876543210", at(1, 11), at(1, 23, 30)),
    ],
)
def test_quiet_hours(number, now, opening):
    assert next_opening(number, now, TORONTO) == opening


def test_the_frequency_cap(agency, twilio):
    reachable(agency)
    times = [at(1, 10), at(1, 15), at(2, 11), at(3, 12), at(4, 13), at(8, 11)]
    statuses = [sent(queued(agency, now=now)).status for now in times]
    assert statuses == ["sent", "blocked", "sent", "sent", "blocked", "sent"]


def test_an_unknown_line_waits_for_approval(agency, twilio, client, staff):
    record_consent(agency, CALLER, Basis.EXPRESS, evidence="Signed", given_at=NOW)
    message = sent(queued(agency))
    assert sent(message).status == "held" and twilio.messages == []
    client.force_login(staff)
    assert "held until a line type is approved" in client.get("/admin/").text
    approval = {"action": "approve", "_selected_action": Line.objects.get().pk}
    client.post("/admin/outreach/line/", approval)
    assert sent(message).status == "sent"


def test_line_types_are_looked_up(agency, twilio, settings):
    landline, mobile = "+12125550142", "+12125550143"
    with TwilioLookup() as lookup:
        settings.TWILIO_LOOKUP_URL = lookup.url
        lookup.types |= {landline: "landline", mobile: "mobile"}
        kinds = [line_types.look_up(agency, each).kind for each in (landline, mobile, CALLER)]
    assert kinds == ["landline", "mobile", "unknown"]
    reachable(agency, landline, Basis.EXPRESS)
    assert "cannot take texts" in preview(agency, landline, NOW)


def test_a_follow_up_does_not_go_once_they_have_written(agency):
    reachable(agency)
    message = queued(agency)
    Phone(agency).writes("Who is this?")
    assert "written since" in sent(message).reason


def test_an_opt_out_stops_every_kind_but_its_acknowledgement(agency, twilio):
    reachable(agency)
    messages = [queued(agency, kind) for kind in Kind if kind != Kind.INBOUND]
    opt_out(agency, CALLER, reason="Asked", now=NOW)
    assert [each.kind for each in messages if sent(each).status != "blocked"] == ["farewell"]


def test_a_colleague_s_text_waits_behind_one_in_flight(agency, twilio, staff):
    reply = queued(agency, Kind.REPLY)
    Message.objects.update(status="sending", claimed_at=NOW)
    theirs = handover.reply_as(staff, reply.thread, key="k", body="Alex here", now=NOW)
    assert sent(theirs).status == "queued"
    Message.objects.filter(pk=reply.pk).update(status="sent")
    assert sent(theirs, NOW + timedelta(seconds=1)).status == "sent"


def test_whatsapp_needs_a_template_after_a_day(agency, twilio):
    Phone(agency, channel=Channel.WHATSAPP).says("Hi")
    assert twilio.messages[0]["To"] == f"whatsapp:{CALLER}"
    late = {"now": NOW + timedelta(hours=25), "body": "Still\nthere?"}
    assert "template" in sent(queued(agency, Kind.STAFF, **late)).reason
    TextingSetup.objects.update(late_template=TEMPLATE)
    assert sent(queued(agency, Kind.STAFF, **late)).status == "sent"
    assert twilio.messages[1]["ContentSid"] == TEMPLATE
    assert json.loads(twilio.messages[1]["ContentVariables"]) == {"1": "Still there?"}


def test_whatsapp_replies_carry_the_button(agency, twilio):
    TextingSetup.objects.update(button_template=TEMPLATE)
    phone = Phone(agency, channel=Channel.WHATSAPP)
    phone.says("Hi")
    assert "in touch" in phone.says("Parler à quelqu'un", button="person")
    assert [text.get("ContentSid") for text in twilio.messages] == [TEMPLATE, None]
