"""Releases approved texts one at a time. The send path still judges each as it leaves."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from outreach.campaigns import styles
from outreach.campaigns.pitches import queue_drafting
from outreach.campaigns.profile import Profile
from outreach.compliance.quiet_hours import next_opening
from outreach.compliance.rules import preview
from outreach.models import Campaign, Message, Pitch, Thread
from outreach.sending.queueing import queue_text, withdraw
from outreach.threads.lookup import thread_for
from tenants.business.twilio_account import twilio_for
from tenants.models import Contact
from tenants.models.experiments import Metric
from tenants.scheduling.booking import upcoming
from tenants.scope import across_tenants, tenant_scope

Stage, Status = Pitch.Stage, Message.Status

RESPONDER = "sales"
NEEDS_AN_ACCOUNT = "Waiting for a Twilio account to send from."
HOUR = timedelta(hours=1)
# The sweep does not run on the second.
SLACK = timedelta(seconds=10)
ASK_AGAIN = timedelta(minutes=10)
LAST_WAIT = timedelta(days=7)
GIVE_UP_AFTER = timedelta(days=30)
CONVERSATION_LASTS = timedelta(days=1)
LOOKED_AT_A_STEP = 200


def sweep() -> None:
    with across_tenants():
        running = Campaign.objects.filter(pitches__stage__in=Pitch.RUNNING).distinct()
        campaigns = list(running.select_related("tenant"))
    for campaign in campaigns:
        with tenant_scope(campaign.tenant):
            step(campaign, now=timezone.now())


def resume_drafting() -> None:
    """For drafts whose task was lost."""
    with across_tenants():
        for campaign in Campaign.objects.filter(pitches__stage=Stage.DRAFTING).distinct():
            queue_drafting(campaign)


@transaction.atomic
def step(campaign: Campaign, *, now: datetime) -> Message | None:
    """Queue the campaign's next text, if its pace allows one."""
    unpaused = Campaign.objects.filter(pk=campaign.pk, is_paused=False)
    if (locked := unpaused.select_for_update(no_key=True).first()) is None:
        return None
    _note_endings(locked)
    if not _has_room(locked, now):
        return None
    due = locked.pitches.filter(stage__in=Pitch.RUNNING, due_at__lte=now).order_by("due_at", "pk")
    due = due.select_for_update(of=["self"], skip_locked=True)
    for pitch in due.select_related("prospect", "last_text")[:LOOKED_AT_A_STEP]:
        message = _advance(pitch, now)
        pitch.save()
        if message:
            return message
    return None


def hurry(campaign: Campaign, *, now: datetime) -> None:
    """Something has changed, so look again at the first texts that were waiting."""
    campaign.pitches.filter(stage=Stage.APPROVED, due_at__gt=now).update(due_at=now)
    step(campaign, now=now)


@transaction.atomic
def play(pitch: Pitch, *, now: datetime) -> None:
    """Move a fictional prospect to the studio, where their first text need not wait its turn."""
    waiting = Pitch.objects.filter(pk=pitch.pk, stage=Stage.APPROVED, campaign__is_paused=False)
    locked = waiting.select_for_update(of=["self"]).first()
    thread = thread_for(pitch.tenant, pitch.prospect.number)
    Thread.objects.filter(pk=thread.pk).update(in_studio=True)
    Contact.objects.filter(pk=thread.contact_id or 0).update(is_simulated=True)
    if locked:
        _advance(locked, now)
        locked.save()


@transaction.atomic
def pause(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(is_paused=True)
    withdraw(_texts_of(campaign), "The campaign was paused.")


def resume(campaign: Campaign, *, now: datetime) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(is_paused=False)
    hurry(campaign, now=now)


@transaction.atomic
def discard(pitches: QuerySet[Pitch]) -> None:
    """Delete them, with whatever of theirs has yet to leave."""
    locked = pitches.select_for_update(of=["self"])
    texts = [pitch.last_text_id for pitch in locked if pitch.last_text_id]
    withdraw(Message.objects.filter(pk__in=texts), "They were taken out of the campaign.")
    pitches.delete()


def _texts_of(campaign: Campaign) -> QuerySet[Message]:
    return Message.objects.filter(tenant=campaign.tenant_id, key__startswith=campaign.key)


def _note_endings(campaign: Campaign) -> None:
    contacted = campaign.pitches.filter(stage=Stage.CONTACTED)
    replied = contacted.filter(last_text__thread__last_heard_at__gte=F("contacted_at"))
    for number in replied.values_list("prospect__number", flat=True):
        styles.count_outcome(campaign.tenant_id, number, Metric.REPLIED)
    replied.update(stage=Stage.REPLIED, note="")
    stopped = Q(last_text__status__in=[Status.BLOCKED, Status.FAILED])
    no_carrier = Q(last_text__status=Status.UNSENT, last_text__thread__in_studio=False)
    for pitch in contacted.filter(stopped | no_carrier).select_related("last_text", "prospect"):
        texts = _texts_of(campaign).filter(to=pitch.prospect.number, status__in=Message.GONE)
        has_had_one = texts.exclude(status=Status.UNSENT, thread__in_studio=False).exists()
        contacted.filter(pk=pitch.pk).update(
            stage=Stage.STOPPED,
            note=pitch.last_text.reason if pitch.last_text else "",
            contacted_at=pitch.contacted_at if has_had_one else None,
        )


def _has_room(campaign: Campaign, now: datetime) -> bool:
    zone, texts = campaign.tenant.zone, _texts_of(campaign)
    midnight = datetime.combine(now.astimezone(zone), time(), zone)
    return not (
        texts.filter(created_at__gt=now - HOUR / campaign.per_hour + SLACK).exists()
        or texts.filter(created_at__gt=now - HOUR).count() >= campaign.per_hour
        or texts.filter(created_at__gte=midnight).count() >= campaign.per_day
        # Or an outage would end in a flood.
        or texts.filter(status=Status.QUEUED, due_at__lte=now).exists()
    )


def _advance(pitch: Pitch, now: datetime) -> Message | None:
    tenant, number = pitch.tenant, pitch.prospect.number
    thread = Thread.objects.filter(tenant=tenant, address=number).first()
    earliest = _earliest(pitch, now)
    is_played = thread is not None and thread.in_studio
    if pitch.texts_queued > len(pitch.follow_ups):
        pitch.stage, pitch.note = Stage.NO_REPLY, ""
    elif ending := _ending(pitch, thread, now):
        pitch.stage, pitch.note = Stage.STOPPED, ending
    elif earliest > now:
        pitch.due_at = earliest
    elif obstacle := _obstacle(pitch, thread, now):
        pitch.note, pitch.due_at = obstacle, now + ASK_AGAIN
        if now - earliest > GIVE_UP_AFTER:
            pitch.stage = Stage.STOPPED
    elif not is_played and (opening := next_opening(number, now, tenant.zone)) > now:
        pitch.note, pitch.due_at = "Waiting for the end of their quiet hours.", opening
    else:
        return _queue_next(pitch, now)
    return None


def _obstacle(pitch: Pitch, thread: Thread | None, now: datetime) -> str:
    """A text that is played in the studio needs no carrier."""
    can_leave = (thread and thread.in_studio) or twilio_for(pitch.tenant)
    return (
        preview(pitch.tenant, pitch.prospect.number, now)
        or _in_conversation(thread, now)
        or ("" if can_leave else NEEDS_AN_ACCOUNT)
    )


def _earliest(pitch: Pitch, now: datetime) -> datetime:
    """A follow-up's days count from when the text before it really left."""
    before = pitch.last_text
    if before is None or pitch.texts_queued > len(pitch.follow_ups):
        return min(now, pitch.approved_at or now)
    if before.status not in Message.GONE or before.claimed_at is None:
        return now + ASK_AGAIN
    return before.claimed_at + timedelta(days=pitch.follow_ups[pitch.texts_queued - 1][0])


def _ending(pitch: Pitch, thread: Thread | None, now: datetime) -> str:
    if upcoming(pitch.tenant, pitch.prospect.number, now):
        return "They have an appointment already."
    if not pitch.contacted_at:
        return ""
    if thread is None or pitch.last_text is None:
        return "Their thread was deleted."
    by_hand = thread.messages.filter(kind=Message.Kind.STAFF, created_at__gte=pitch.contacted_at)
    return "A colleague has written to them." if by_hand.exists() else ""


def _in_conversation(thread: Thread | None, now: datetime) -> str:
    heard_at = thread and thread.last_heard_at
    return (
        "They texted within the last day."
        if heard_at and now - heard_at < CONVERSATION_LASTS
        else ""
    )


def _queue_next(pitch: Pitch, now: datetime) -> Message:
    prospect, turn = pitch.prospect, pitch.texts_queued
    name = prospect.name if Profile.of(prospect).first_name else ""
    thread = thread_for(pitch.tenant, prospect.number, name=name, responder=RESPONDER)
    # The key holds no row's id, so deleting and importing them again repeats nothing.
    message = queue_text(
        thread,
        kind=Message.Kind.CAMPAIGN,
        key=f"{pitch.campaign.key}{turn}",
        body=pitch.follow_ups[turn - 1][1] if turn else pitch.opener,
        now=now,
        trace={
            "rule": f"follow-up {turn}" if turn else "opener",
            "campaign": pitch.campaign.name,
            "hook": pitch.hook["source"],
        },
    )
    if not turn:
        styles.count_contact(pitch, thread)
    wait = timedelta(days=pitch.follow_ups[turn][0]) if turn < len(pitch.follow_ups) else LAST_WAIT
    pitch.stage, pitch.note, pitch.due_at = Stage.CONTACTED, "", now + wait
    pitch.texts_queued, pitch.last_text = turn + 1, message
    pitch.contacted_at = pitch.contacted_at or message.created_at
    return message
