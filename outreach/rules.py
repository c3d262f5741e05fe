"""What can stop a text at the moment of sending, and which kinds of text each rule covers."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from ori.language.phones import can_receive_texts
from outreach.consent import consent_for, has_opted_out
from outreach.models import Channel, Consent, Line, Message, Thread
from outreach.quiet_hours import is_night, next_opening
from outreach.setup import setup_for
from outreach.wording import footer
from tenants.models import Appointment, Tenant

Kind, Status = Message.Kind, Message.Status

STALE_AFTER = timedelta(hours=12)
FAREWELL_WITHIN = timedelta(minutes=5)
# Short of WhatsApp's 24 hours, so that a text does not cross the line in Twilio's queue.
WHATSAPP_WINDOW = timedelta(hours=23, minutes=55)
IN_FLIGHT = timedelta(seconds=25)
NOT_MOBILE_ERRORS = (21614, 30006)


@dataclass(frozen=True)
class Verdict:
    reason: str
    status: Message.Status = Status.BLOCKED
    until: datetime | None = None
    # An outcome that Ori intends, such as a binned draft, needs nobody to look at it.
    routine: bool = False


Rule = Callable[[Message, datetime], Verdict | None]


def judge(message: Message, now: datetime) -> Verdict | None:
    """The first objection, or None. Call it with the message's thread locked."""
    verdicts = (rule(message, now) for rule, kinds in RULES if message.kind in kinds)
    return next(filter(None, verdicts), None)


def preview(tenant: Tenant, number: str, now: datetime) -> str:
    """What would stop or hold a campaign text to this number, or "". Waiting is not stopping."""
    thread = Thread.objects.filter(tenant=tenant, address=number).first()
    trial = Message(tenant=tenant, kind=Kind.CAMPAIGN, to=number, thread=thread, created_at=now)
    trial.body = footer(tenant, Kind.CAMPAIGN)
    verdict = judge(trial, now)
    return verdict.reason if verdict and verdict.status != Status.QUEUED else ""


def is_landline(tenant: Tenant, number: str) -> bool:
    known = Line.objects.filter(tenant=tenant, number=number, kind=Line.Kind.LANDLINE)
    bounced = Message.objects.filter(tenant=tenant, to=number, error_code__in=NOT_MOBILE_ERRORS)
    return not can_receive_texts(number) or known.exists() or bounced.exists()


def in_whatsapp_window(thread: Thread | None, now: datetime) -> bool:
    heard_at = thread.whatsapp_heard_at if thread else None
    return heard_at is not None and now - heard_at < WHATSAPP_WINDOW


def _opted_out(message: Message, now: datetime) -> Verdict | None:
    if has_opted_out(message.tenant, message.to):
        return Verdict("This number has opted out of texts.", routine=message.thread is not None)
    return None


def _may_have_opted_out(message: Message, now: datetime) -> Verdict | None:
    if message.thread and message.thread.paused:
        return Verdict("They may have opted out, and a person has yet to decide.", routine=True)
    return None


def _overtaken(message: Message, now: datetime) -> Verdict | None:
    if message.thread and message.thread.epoch != message.epoch:
        return Verdict("Binned: a person stepped in while Ori was writing.", routine=True)
    return None


def _with_a_person(message: Message, now: datetime) -> Verdict | None:
    if message.thread and message.thread.is_silent(now):
        return Verdict("A person has this thread.", routine=True)
    return None


def _answered_since(message: Message, now: datetime) -> Verdict | None:
    heard_at = message.thread.last_heard_at if message.thread else None
    if heard_at and heard_at > message.created_at:
        return Verdict("They have written since this was drafted.", routine=True)
    return None


def _no_sender(message: Message, now: datetime) -> Verdict | None:
    if message.tenant.line or (message.thread and message.thread.in_studio):
        return None
    return Verdict("The business has no phone number to send from.")


def _stale(message: Message, now: datetime) -> Verdict | None:
    limit = FAREWELL_WITHIN if message.kind == Kind.FAREWELL else STALE_AFTER
    return Verdict("It waited too long to be sent.") if now - message.created_at > limit else None


def _wrong_reminder(message: Message, now: datetime) -> Verdict | None:
    appointment = message.appointment
    if (
        appointment is None
        or appointment.status != Appointment.Status.BOOKED
        or appointment.reminded_at is None
        or appointment.starts_at <= now
    ):
        return Verdict("The appointment has changed or passed.")
    if is_night(now, message.tenant.zone):
        return Verdict("Reminders are not sent at night.")
    return None


def _no_consent(message: Message, now: datetime) -> Verdict | None:
    if consent_for(message.tenant, message.to, now):
        return None
    records = Consent.objects.filter(
        tenant=message.tenant, number=message.to, medium=Consent.Medium.TEXTS
    )
    if not records.exists():
        return Verdict("No consent is on record for this number.")
    if records.exclude(expires_at__lte=now).exists():
        return Verdict("Outside Canada, only express consent will do.")
    return Verdict("Their consent has expired or was withdrawn.")


def _unidentified(message: Message, now: datetime) -> Verdict | None:
    if not setup_for(message.tenant).mailing_address:
        return Verdict("A campaign must carry a mailing address. Add one under Texting set-up.")
    if not message.body.endswith(footer(message.tenant, Kind.CAMPAIGN)):
        return Verdict("It lacks the business's current name, address and opt-out line.")
    return None


def _too_often(message: Message, now: datetime) -> Verdict | None:
    if message.thread is None:
        return None
    gone = message.thread.messages.filter(kind=Kind.CAMPAIGN, status__in=Message.GONE)
    this_week = gone.exclude(pk=message.pk).filter(claimed_at__gt=now - timedelta(days=7))
    if this_week.count() >= setup_for(message.tenant).weekly_cap:
        return Verdict("They have had this week's limit of campaign texts.")
    if this_week.filter(claimed_at__gt=now - timedelta(days=1)).exists():
        return Verdict("They had a campaign text less than a day ago.")
    return None


def _line_type(message: Message, now: datetime) -> Verdict | None:
    tenant, thread = message.tenant, message.thread
    if is_landline(tenant, message.to):
        return Verdict("That line cannot take texts.")
    line = Line.objects.filter(tenant=tenant, number=message.to).first()
    has_texted = thread and thread.messages.filter(kind=Kind.INBOUND, channel=Channel.SMS).exists()
    if (line is None or line.awaits_approval) and not has_texted:
        Line.objects.get_or_create(tenant=tenant, number=message.to)  # Lists it for approval.
        return Verdict("The line type is unknown, so it waits for approval.", Status.HELD)
    return None


def _quiet_hours(message: Message, now: datetime) -> Verdict | None:
    if message.thread and message.thread.in_studio:
        return None  # It reaches no phone.
    opening = next_opening(message.to, now, message.tenant.zone)
    if opening > now:
        return Verdict("Waiting for the end of their quiet hours.", Status.QUEUED, opening)
    return None


def _whatsapp_window(message: Message, now: datetime) -> Verdict | None:
    if message.channel != Channel.WHATSAPP or in_whatsapp_window(message.thread, now):
        return None
    if setup_for(message.tenant).late_template:
        return None
    return Verdict("WhatsApp allows only a template 24 hours after their last message.")


def _behind_another(message: Message, now: datetime) -> Verdict | None:
    """One at a time, so that nothing of Ori's can land after a colleague's words."""
    if message.thread is None:
        return None
    in_flight = message.thread.messages.filter(
        status=Status.SENDING, claimed_at__gt=now - IN_FLIGHT
    )
    if in_flight.exclude(pk=message.pk).exists():
        return Verdict("Waiting for the text before it.", Status.QUEUED, now + timedelta(seconds=1))
    return None


EVERY = frozenset(Kind)
CAMPAIGNS = frozenset({Kind.CAMPAIGN})
RULES: tuple[tuple[Rule, frozenset[Message.Kind]], ...] = (
    (_opted_out, EVERY - {Kind.FAREWELL}),
    (_may_have_opted_out, CAMPAIGNS | {Kind.REPLY, Kind.HANDOVER, Kind.REMINDER}),
    (_overtaken, frozenset({Kind.REPLY, Kind.HANDOVER})),
    (_with_a_person, CAMPAIGNS | {Kind.REPLY}),
    (_answered_since, CAMPAIGNS),
    (_no_sender, EVERY),
    (_stale, EVERY - CAMPAIGNS),
    (_wrong_reminder, frozenset({Kind.REMINDER})),
    (_no_consent, CAMPAIGNS),
    (_unidentified, CAMPAIGNS),
    (_too_often, CAMPAIGNS),
    (_line_type, CAMPAIGNS),
    (_quiet_hours, CAMPAIGNS),
    (_whatsapp_window, EVERY),
    (_behind_another, EVERY),
)
