"""What can stop a text at the moment of sending, and which kinds of text each rule covers."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from outreach.compliance.consent import is_enough
from outreach.compliance.on_file import OnFile
from outreach.compliance.quiet_hours import is_night, next_opening
from outreach.models import Channel, Message, Thread
from tenants.models import Appointment, Tenant

Kind, Status = Message.Kind, Message.Status

STALE_AFTER = timedelta(hours=12)
STALE_SOONER: dict[str, timedelta] = {
    Kind.FAREWELL: timedelta(minutes=5),
    Kind.ON_THE_WAY: timedelta(hours=1),
}
# Short of WhatsApp's 24 hours, so that a text does not cross the line in Twilio's queue.
WHATSAPP_WINDOW = timedelta(hours=23, minutes=55)


@dataclass(frozen=True)
class Verdict:
    reason: str
    status: Message.Status = Status.BLOCKED
    until: datetime | None = None
    # An outcome that Ori intends, such as a binned draft, needs nobody to look at it.
    routine: bool = False


Rule = Callable[[Message, OnFile], Verdict | None]


def judge(message: Message, now: datetime) -> Verdict | None:
    """The first objection, or None. Call it with the message's thread locked."""
    return _first_objection(message, OnFile(message.tenant, [message.to], now))


def preview(tenant: Tenant, number: str, now: datetime) -> str:
    return campaign_obstacle(number, OnFile(tenant, [number], now))


def campaign_obstacle(number: str, on_file: OnFile) -> str:
    """What would stop or hold a campaign text to this number, or "". Waiting is not stopping."""
    trial = Message(
        tenant=on_file.tenant,
        kind=Kind.CAMPAIGN,
        to=number,
        body=on_file.campaign_footer,
        thread=on_file.threads.get(number),
        created_at=on_file.now,
    )
    verdict = _first_objection(trial, on_file)
    return verdict.reason if verdict and verdict.status != Status.QUEUED else ""


def is_landline(tenant: Tenant, number: str) -> bool:
    return OnFile(tenant, [number], timezone.now()).is_landline(number)


def in_whatsapp_window(thread: Thread | None, now: datetime) -> bool:
    heard_at = thread.whatsapp_heard_at if thread else None
    return heard_at is not None and now - heard_at < WHATSAPP_WINDOW


def _first_objection(message: Message, on_file: OnFile) -> Verdict | None:
    verdicts = (rule(message, on_file) for rule, kinds in RULES if message.kind in kinds)
    return next(filter(None, verdicts), None)


def _others_on_its_thread(message: Message, texts: list[Message]) -> list[Message]:
    return [each for each in texts if each.thread_id == message.thread_id and each != message]


def _opted_out(message: Message, on_file: OnFile) -> Verdict | None:
    if message.to in on_file.opted_out:
        return Verdict("This number has opted out of texts.", routine=message.thread is not None)
    return None


def _may_have_opted_out(message: Message, on_file: OnFile) -> Verdict | None:
    if message.thread and message.thread.paused:
        return Verdict("They may have opted out, and a person has yet to decide.", routine=True)
    return None


def _on_hold(message: Message, on_file: OnFile) -> Verdict | None:
    if on_file.is_on_hold and not (message.thread and message.thread.in_studio):
        return Verdict("Sending is on hold after a restore.", routine=True)
    return None


def _overtaken(message: Message, on_file: OnFile) -> Verdict | None:
    if message.thread and message.thread.epoch != message.epoch:
        return Verdict("Binned: a person stepped in while Ori was writing.", routine=True)
    return None


def _with_a_person(message: Message, on_file: OnFile) -> Verdict | None:
    if message.thread and message.thread.is_silent(on_file.now):
        return Verdict("A person has this thread.", routine=True)
    return None


def _answered_since(message: Message, on_file: OnFile) -> Verdict | None:
    heard_at = message.thread.last_heard_at if message.thread else None
    if heard_at and heard_at > message.created_at:
        return Verdict("They have written since this was drafted.", routine=True)
    return None


def _booked_since(message: Message, on_file: OnFile) -> Verdict | None:
    theirs = Appointment.objects.filter(tenant=message.tenant, caller_number=message.to)
    if theirs.filter(booked_at__gt=message.created_at).exists():
        return Verdict("They have booked since.", routine=True)
    return None


def _blocked(message: Message, on_file: OnFile) -> Verdict | None:
    if message.to in message.tenant.blocklist:
        return Verdict("This number is blocked, so a reply would go unanswered.", routine=True)
    return None


def _long_overdue(message: Message, on_file: OnFile) -> Verdict | None:
    """Counted from the end of their quiet hours, which can last a weekend."""
    if on_file.now - message.due_at > STALE_AFTER:
        return Verdict("It waited too long to be sent.", routine=True)
    return None


def _no_sender(message: Message, on_file: OnFile) -> Verdict | None:
    if on_file.sender or (message.thread and message.thread.in_studio):
        return None
    return Verdict("The business has no phone number to send from.")


def _stale(message: Message, on_file: OnFile) -> Verdict | None:
    if on_file.now - message.created_at > STALE_SOONER.get(message.kind, STALE_AFTER):
        return Verdict("It waited too long to be sent.")
    return None


def _wrong_reminder(message: Message, on_file: OnFile) -> Verdict | None:
    appointment = message.appointment
    if (
        appointment is None
        or appointment.status != Appointment.Status.BOOKED
        or appointment.progress
        or appointment.reminded_at is None
        or appointment.starts_at <= on_file.now
    ):
        return Verdict("The appointment has changed or passed.")
    if is_night(on_file.now, message.tenant.zone):
        return Verdict("Reminders are not sent at night.")
    return None


def _not_on_the_way(message: Message, on_file: OnFile) -> Verdict | None:
    appointment = message.appointment
    if (
        appointment is None
        or appointment.status != Appointment.Status.BOOKED
        or appointment.progress != Appointment.Progress.ON_THE_WAY
    ):
        return Verdict("The technician is no longer on the way.", routine=True)
    return None


def _no_consent(message: Message, on_file: OnFile) -> Verdict | None:
    given = on_file.consents[message.to]
    in_force = [each for each in given if not each.has_ended(on_file.now)]
    if any(is_enough(each.basis, message.to) for each in in_force):
        return None
    if not given:
        return Verdict("No consent is on record for this number.")
    if in_force:
        return Verdict("Outside Canada, only express consent will do.")
    return Verdict("Their consent has expired or was withdrawn.")


def _unidentified(message: Message, on_file: OnFile) -> Verdict | None:
    if not on_file.setup.mailing_address:
        return Verdict("A campaign must carry a mailing address. Add one under Texting set-up.")
    if not message.body.endswith(on_file.campaign_footer):
        return Verdict("It lacks the business's current name, address and opt-out line.")
    return None


def _too_often(message: Message, on_file: OnFile) -> Verdict | None:
    if message.thread is None:
        return None
    this_week = _others_on_its_thread(message, on_file.campaigns_this_week)
    if len(this_week) >= on_file.setup.weekly_cap:
        return Verdict("They have had this week's limit of campaign texts.")
    yesterday = on_file.now - timedelta(days=1)
    if any(each.claimed_at and each.claimed_at > yesterday for each in this_week):
        return Verdict("They had a campaign text less than a day ago.")
    return None


def _line_type(message: Message, on_file: OnFile) -> Verdict | None:
    if on_file.is_landline(message.to):
        return Verdict("That line cannot take texts.")
    if on_file.line_awaits_approval(message.to) and message.to not in on_file.wrote_by_sms:
        return Verdict("The line type is unknown, so it waits for approval.", Status.HELD)
    return None


def _quiet_hours(message: Message, on_file: OnFile) -> Verdict | None:
    if message.thread and message.thread.in_studio:
        return None  # It reaches no phone.
    opening = next_opening(message.to, on_file.now, message.tenant.zone)
    if opening > on_file.now:
        return Verdict("Waiting for the end of their quiet hours.", Status.QUEUED, opening)
    return None


def _whatsapp_window(message: Message, on_file: OnFile) -> Verdict | None:
    if message.channel != Channel.WHATSAPP or in_whatsapp_window(message.thread, on_file.now):
        return None
    if on_file.setup.late_template:
        return None
    return Verdict("WhatsApp allows only a template 24 hours after their last message.")


def _behind_another(message: Message, on_file: OnFile) -> Verdict | None:
    """One at a time, so that nothing of Ori's can land after a colleague's words."""
    if message.thread and _others_on_its_thread(message, on_file.in_flight):
        soon = on_file.now + timedelta(seconds=1)
        return Verdict("Waiting for the text before it.", Status.QUEUED, soon)
    return None


EVERY = frozenset(Kind)
CAMPAIGNS = frozenset({Kind.CAMPAIGN})
# What Ori begins, where the others answer something.
UNASKED = CAMPAIGNS | {Kind.TEXT_BACK}
RULES: tuple[tuple[Rule, frozenset[Message.Kind]], ...] = (
    (_opted_out, EVERY - {Kind.FAREWELL}),
    (_may_have_opted_out, UNASKED | {Kind.REPLY, Kind.HANDOVER, Kind.REMINDER, Kind.ON_THE_WAY}),
    (_on_hold, UNASKED | {Kind.REMINDER}),
    (_overtaken, frozenset({Kind.REPLY, Kind.HANDOVER})),
    (_with_a_person, UNASKED | {Kind.REPLY}),
    (_answered_since, UNASKED),
    (_booked_since, frozenset({Kind.TEXT_BACK})),
    (_not_on_the_way, frozenset({Kind.ON_THE_WAY})),
    (_no_sender, EVERY),
    (_stale, EVERY - UNASKED),
    (_long_overdue, frozenset({Kind.TEXT_BACK})),
    (_blocked, UNASKED),
    (_wrong_reminder, frozenset({Kind.REMINDER})),
    (_no_consent, CAMPAIGNS),
    (_unidentified, CAMPAIGNS),
    (_too_often, CAMPAIGNS),
    (_line_type, CAMPAIGNS),
    (_quiet_hours, UNASKED),
    (_whatsapp_window, EVERY),
    (_behind_another, EVERY),
)
