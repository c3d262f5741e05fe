from datetime import timedelta
from itertools import pairwise

from django.test import override_settings

from outreach.campaigns import pacing
from outreach.campaigns.pitches import approve, draft_again, drafting_task
from outreach.hooks import demo
from outreach.models import Consent, Message, Pitch, Prospect
from outreach.sending import line_types
from tests.outreach.campaigns.launching import DANA, NOW, NUMBERS, approve_all, draft, launch, tick
from tests.outreach.phone import Phone, send_all
from tests.standins.twilio_lookup import TwilioLookup

DAY = timedelta(days=1)


def test_nothing_goes_before_approval_and_then_the_previewed_words_do(campaign, twilio):
    with TwilioLookup(npac_approved=True) as lookup, looking_up(lookup):
        draft(campaign, DANA)
    assert tick(campaign) is None

    approve_all(campaign)
    tick(campaign)

    (sent,) = twilio.messages
    assert sent["To"] == DANA and sent["Body"].startswith(campaign.pitches.get().opener)
    assert sent["Body"].endswith("Reply STOP to opt out.")


def looking_up(lookup):
    return override_settings(TWILIO_LOOKUP_URL=lookup.url)


def test_an_unknown_line_waits_for_approval_and_a_landline_never_goes(campaign, twilio):
    landline = "+12125550151"
    with TwilioLookup() as lookup, looking_up(lookup):
        lookup.types[landline] = "landline"
        draft(campaign, DANA, landline)
    approve_all(campaign)

    assert tick(campaign) is None
    unknown, fixed = (pitch.note for pitch in campaign.pitches.all())
    assert "waits for approval" in unknown and "cannot take texts" in fixed

    line_types.approve(campaign.tenant, DANA, by=None)
    for hours in (1, 2):
        tick(campaign, NOW + timedelta(hours=hours))
    assert [sent["To"] for sent in twilio.messages] == [DANA]


def test_approving_a_page_that_was_redrafted_meanwhile_approves_nothing(campaign):
    draft(campaign, DANA)
    shown = {campaign.pitches.get().pk: ""}
    draft_again(campaign.pitches.all())
    drafting_task(campaign.tenant_id, campaign.pk)

    assert approve(campaign, shown, by=None, now=NOW) == 0


def test_texts_keep_their_pace_through_the_night_and_the_daily_limit(campaign):
    campaign.per_hour, campaign.per_day = 1, 2
    campaign.save()
    launch(campaign, *NUMBERS, now=NOW.replace(hour=22))

    for half_hours in range(90):
        tick(campaign, NOW.replace(hour=22) + timedelta(minutes=30 * half_hours))

    times = [text.claimed_at.astimezone(NOW.tzinfo) for text in Message.objects.all()]
    assert [(each.day, each.hour) for each in times] == [(2, 9), (2, 10), (3, 9)]
    assert all(b - a >= timedelta(hours=1) for a, b in pairwise(times))


def test_a_follow_up_comes_on_its_day_and_then_ori_gives_up(campaign):
    launch(campaign, DANA)

    days = [day for day in range(15) if tick(campaign, NOW + day * DAY)]

    assert days == [0, 3]
    assert Phone(campaign.tenant, DANA).inbox[1].startswith("Hi Dana, worth a call?")
    assert campaign.pitches.get().stage == "no_reply"


def test_even_a_reply_that_the_agent_never_sees_ends_the_follow_ups(campaign):
    launch(campaign, DANA)
    tick(campaign)
    Phone(campaign.tenant, DANA, now=NOW).says("Can I speak to a person?")

    assert tick(campaign, NOW + 3 * DAY) is None
    assert campaign.pitches.get().stage == "replied"


def test_a_failed_text_is_not_followed_up(campaign):
    launch(campaign, DANA)
    tick(campaign)
    Message.objects.update(status="failed", reason="Unreachable.")

    assert tick(campaign, NOW + 3 * DAY) is None
    assert campaign.pitches.values_list("stage", "note").get() == ("stopped", "Unreachable.")


def test_a_pitch_with_no_consent_waits_with_its_reason_but_not_for_ever(campaign):
    launch(campaign, DANA)
    Consent.objects.all().delete()

    assert tick(campaign) is None
    assert campaign.pitches.get().note == "No consent is on record for this number."
    tick(campaign, NOW + 31 * DAY)
    assert campaign.pitches.get().stage == "stopped"


def test_a_paused_campaign_sends_nothing_until_it_is_resumed(campaign):
    launch(campaign, DANA)
    pacing.pause(campaign)
    assert tick(campaign) is None

    pacing.resume(campaign, now=NOW)
    assert Message.objects.get().to == DANA


def test_taking_someone_out_bins_their_queued_text(campaign):
    launch(campaign, DANA)
    pacing.step(campaign, now=NOW)
    pacing.discard(campaign.pitches.all())
    send_all(NOW)

    assert Message.objects.get().status == "blocked"


def test_deleting_and_importing_again_does_not_repeat_the_opener(campaign):
    launch(campaign, DANA)
    tick(campaign)
    Prospect.objects.all().delete()
    launch(campaign, DANA, now=NOW + 2 * DAY)
    tick(campaign, NOW + 2 * DAY)

    assert len(Phone(campaign.tenant, DANA).inbox) == 1


def test_the_demo_is_ready_to_approve_and_is_made_once(agency):
    demo.create_campaign(agency)
    demo.create_campaign(agency)

    assert [pitch.stage for pitch in Pitch.objects.all()] == ["ready"] * 5
    assert all(each.number[5:10] == "55501" for each in Prospect.objects.all())
    assert not Pitch.objects.filter(opener__contains="3.6").exists()
