from outreach.campaigns import pacing
from outreach.models import Pitch
from outreach.models.prospects import Style
from tenants.events import outbox
from tenants.experiments import wording
from tenants.experiments.lifecycle import CHOICES
from tenants.models.experiments import Exposure
from tests.outreach.campaigns.launching import DANA, NOW, NUMBERS, draft, launch, tick
from tests.outreach.phone import Phone
from tests.tenants.diary import at, book
from tests.tenants.experiments.designs import outcomes, started


def style_sent(pitch):
    return next(each["style"] for each in pitch.drafts if each["text"] == pitch.opener)


def test_each_prospect_is_drafted_in_their_style_and_nobody_counts_yet(campaign):
    started(campaign.tenant, "outreach")

    draft(campaign, *NUMBERS)

    sent = {pitch.prospect.number: style_sent(pitch) for pitch in Pitch.objects.all()}
    assert sent == {each: wording(campaign.tenant, "outreach", each) for each in NUMBERS}
    assert len(set(sent.values())) > 1 and not Exposure.objects.exists()
    assert set(CHOICES["outreach"]) == set(Style)


def test_a_style_that_fails_its_checks_is_not_sent(campaign):
    started(campaign.tenant, "outreach")
    assigned = wording(campaign.tenant, "outreach", DANA)
    setattr(campaign, assigned, "I saw {fact}. Reply CANCEL to hear no more.")
    campaign.save()

    launch(campaign, DANA)

    assert "CANCEL" not in tick(campaign).body
    assert Exposure.objects.get().variant.value == assigned


def test_a_reply_and_a_booking_are_counted(campaign):
    started(campaign.tenant, "outreach")
    launch(campaign, DANA)
    tick(campaign)
    assert outcomes() == []

    Phone(campaign.tenant, DANA, now=NOW).says("Not right now")
    book(campaign.tenant, at(2, 13), caller_number=DANA)
    outbox.deliver_pending(campaign.tenant)

    assert outcomes() == ["booked", "replied"]


def test_a_text_played_in_the_studio_or_drafted_beforehand_does_not_count(campaign):
    launch(campaign, DANA)
    started(campaign.tenant, "outreach")
    launch(campaign, NUMBERS[1])

    assert tick(campaign).to == DANA
    pacing.play(Pitch.objects.get(prospect__number=NUMBERS[1]), now=NOW)

    assert {each.stage for each in Pitch.objects.all()} == {"contacted"}
    assert not Exposure.objects.exists()
