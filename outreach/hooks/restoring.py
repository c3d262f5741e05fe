"""What this app must not forget in a restore, and what it must not send twice."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from math import ceil

from django.db.models import Q
from django.utils import timezone

from outreach.compliance import consent
from outreach.models import Campaign, Consent, Email, Lead, Message, Pitch, Suppression, Thread
from outreach.models.setup import setup_for
from outreach.notices.reminders import reminder_time
from outreach.threads import handover
from outreach.threads.lookup import thread_for
from tenants.models import Appointment
from tenants.restoring import registry
from tenants.restoring.registry import MAY_HAVE_GONE, Restored

Stage, Status = Pitch.Stage, Message.Status

OPTED_OUT = "They opted out after the backup that was restored."
UNANSWERED = "A backup was restored, and this may or may not have been answered."
MOVED_ON = "A backup was restored, and they may have had this text or answered since."
UNDER_WAY = {*Pitch.UNSENT, *Pitch.RUNNING}


def _opt_outs() -> dict[str, datetime]:
    return dict(Suppression.objects.values_list("number", "created_at"))


def _facts() -> Iterator[str]:
    for address in Thread.objects.filter(paused=True).values_list("address", flat=True):
        yield f"paused {address}"
    ended = Consent.objects.filter(expires_at__lte=timezone.now())
    for number, medium, given_at in ended.values_list("number", "medium", "given_at"):
        yield f"ended {number} {medium} {given_at}"
    pitches = Pitch.objects.values_list("campaign", "prospect__number", "stage", "texts_queued")
    for campaign, number, stage, texts in pitches:
        yield from (f"pitched {campaign} {number} {turn}" for turn in range(texts))
        if stage not in UNDER_WAY:
            yield f"pitched {campaign} {number} enough"


def _honour_refusals(it: Restored) -> None:
    for number, at in it.standing.opt_outs.items():
        if not consent.has_opted_out(it.tenant, number):
            consent.opt_out(it.tenant, number, reason=OPTED_OUT, now=at)
    for address in it.addresses:
        if it.standing.has(f"paused {address}"):
            handover.pause(thread_for(it.tenant, address), it.now)
    ended = [
        each.pk
        for each in Consent.objects.all()
        if it.standing.has(f"ended {each.number} {each.medium} {each.given_at}")
    ]
    consent.end_consents(Consent.objects.filter(pk__in=ended), it.now)


def _settle_texts(it: Restored) -> None:
    unsent = Message.objects.filter(status__in=[Status.QUEUED, Status.HELD, Status.SENDING])
    unsent.filter(due_at__lte=timezone.now()).update(
        status=Status.UNCERTAIN, reason=f"{MAY_HAVE_GONE} Check with them.", claimed_at=it.now
    )
    unanswered = Message.objects.filter(status=Status.WAITING)
    Thread.objects.filter(messages__in=unanswered, attention="").update(attention=UNANSWERED)
    unanswered.update(status=Status.RECEIVED)


def _settle_reminders(it: Restored) -> None:
    lead = timedelta(hours=it.tenant.reminder_hours)
    coming = Appointment.objects.filter(reminded_at=None, starts_at__gt=it.now)
    due = [
        pk
        for pk, starts_at in coming.values_list("pk", "starts_at")
        if lead and reminder_time(starts_at, lead, it.tenant.zone) <= it.now
    ]
    coming.filter(pk__in=due).update(reminded_at=it.now)


def _settle_campaigns(it: Restored) -> None:
    under_way = Pitch.objects.filter(stage__in=UNDER_WAY)
    pitches = under_way.values_list("pk", "campaign", "prospect__number", "texts_queued")
    moved_on = [
        pk
        for pk, campaign, number, texts in pitches
        if any(it.standing.has(f"pitched {campaign} {number} {end}") for end in (texts, "enough"))
    ]
    if not it.is_whole:
        moved_on += [pk for each in Campaign.objects.all() for pk in _within_reach(each, it)]
    under_way.filter(pk__in=moved_on).update(stage=Stage.STOPPED, note=MOVED_ON)


def _within_reach(campaign: Campaign, it: Restored) -> Iterator[int]:
    """The pitches that it could have got to since the backup, at its pace and in its order."""
    hours = (it.now - it.made_at) / timedelta(hours=1)
    left = min(ceil(campaign.per_hour * hours), campaign.per_day * (ceil(hours / 24) + 1))
    due = campaign.pitches.filter(stage__in=Pitch.RUNNING, due_at__lte=it.now)
    for pk, note in due.order_by("due_at", "pk").values_list("pk", "note"):
        if left <= 0:
            return
        yield pk
        left -= not note  # One that was held up may have been passed over.


def _settle_the_team(it: Restored) -> None:
    unsent = Q(status__in=[Email.Status.QUEUED, Email.Status.SENDING])
    Email.objects.filter(unsent).update(status=Email.Status.FAILED, reason=MAY_HAVE_GONE)
    if setup_for(it.tenant).sheet_url:
        Lead.objects.filter(sheet=Lead.Sheet.PENDING).update(sheet=Lead.Sheet.UNCERTAIN)


registry.opt_outs.append(_opt_outs)
registry.facts.append(_facts)
registry.catching_up.append(_honour_refusals)
registry.settling += [_settle_texts, _settle_reminders, _settle_campaigns, _settle_the_team]
