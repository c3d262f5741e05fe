"""A text has arrived. Keywords, opt-outs and danger are settled here, before any dialogue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from ori.booking.written import write_slot
from ori.dialogue import lines
from ori.dialogue.readers.classifier import Lesson
from ori.dialogue.readers.optout import (
    Keyword,
    hear_optout,
    is_auto_reply,
    is_french,
    keyword,
    reaction,
)
from ori.dialogue.readers.urgency import Concern, hear_concern
from ori.language.phones import hear_phone
from outreach import dangers, handover
from outreach.answering import answer_soon
from outreach.consent import has_opted_out, opt_in
from outreach.farewells import acknowledge_opt_out, service_line
from outreach.models import Channel, Message, Thread
from outreach.notices import notify_dispatch
from outreach.queueing import queue_text
from outreach.setup import setup_for
from outreach.threads import locked, thread_for
from outreach.wording import MAX_BODY
from tenants.lessons import lessons_of
from tenants.models import Tenant
from tenants.scheduling import upcoming

PERSON_BUTTON = "person"
TO_ANSWER = "to_answer"

_COMMAND = re.compile(r"\s*(mute|unmute)\b(.*)", re.I | re.S)


@dataclass(frozen=True)
class Inbound:
    sid: str
    sender: str
    to: str
    body: str
    channel: Channel = Channel.SMS
    button: str = ""
    # STOP, START or HELP when Twilio has already answered the keyword itself.
    answered_by_twilio: str = ""
    in_studio: bool = False
    is_test: bool = False


def receive(tenant: Tenant, inbound: Inbound, now: datetime) -> Message:
    """Store it and act on it, once however many copies of it come."""
    thread = thread_for(tenant, inbound.sender, is_simulated=inbound.is_test)
    with locked(thread):
        message, created = Message.objects.get_or_create(
            tenant=tenant,
            key=f"inbound:{inbound.sid}",
            recipient=Message.Recipient.BUSINESS,
            to=inbound.to,
            defaults={
                "thread": thread,
                "kind": Message.Kind.INBOUND,
                "status": Message.Status.RECEIVED,
                "channel": inbound.channel,
                "body": inbound.body.replace("\0", "").strip()[:MAX_BODY],
                "carrier_sid": inbound.sid,
                "created_at": now,
                "is_test": inbound.is_test,
            },
        )
        if created:
            _note_arrival(thread, inbound, now)
            message.trace = {"rule": _act_or_keep_danger(thread, message, inbound, now)}
            if message.trace["rule"] == TO_ANSWER:
                message.status = Message.Status.WAITING
                answer_soon(message)
            message.save(update_fields=["trace", "status"])
    return message


def _note_arrival(thread: Thread, inbound: Inbound, now: datetime) -> None:
    if thread.is_test != inbound.is_test:  # A yes to a test's read-back must book nothing real.
        thread.is_test, thread.state, thread.attention = inbound.is_test, {}, ""
    thread.channel, thread.in_studio = inbound.channel, inbound.in_studio
    thread.active_at = thread.last_heard_at = now
    if inbound.channel == Channel.WHATSAPP:
        thread.whatsapp_heard_at = now
    thread.save()


def _act_or_keep_danger(thread: Thread, message: Message, inbound: Inbound, now: datetime) -> str:
    try:
        with transaction.atomic():
            return _act(thread, message, inbound, now)
    except Exception:
        if dangers.keep_despite_fault(thread, message.pk, message.body, now):
            return "danger"
        raise


def _act(thread: Thread, message: Message, inbound: Inbound, now: datetime) -> str:
    """Returns the name of the rule that decided."""
    text, word = message.body, keyword(message.body)
    key, french = f"re:{message.pk}", is_french(text)

    def serve(body: str) -> None:
        if not inbound.answered_by_twilio:
            queue_text(thread, kind=Message.Kind.SERVICE, key=key, body=body, now=now)

    if (command := _COMMAND.match(text)) and _is_admin(thread):
        serve(_obey(thread.tenant, command[1].lower(), command[2]))
        return "admin_command"
    if reaction(text):
        return "reaction"  # It quotes Ori's own words, and says nothing of theirs.
    lessons = lessons_of(thread.tenant)
    may_warn = dangers.is_a_householder(thread) and not word
    concern = hear_concern(text, lessons) if may_warn else Concern()
    opts_out = inbound.answered_by_twilio == "STOP" or hear_optout(text, lessons)
    is_unanswered = opts_out is not False or thread.is_silent(now)
    if opts_out:
        advice = lines.advice(concern.hazard) if concern.hazard else ""
        quietly = bool(inbound.answered_by_twilio)
        acknowledge_opt_out(thread, key=key, said=text, now=now, quietly=quietly, advice=advice)
        if word is Keyword.CANCEL or re.search(r"(?i)\bcancel", text):
            _warn_of_appointment(thread, message, now)
        dangers.alert(thread, message.pk, text, concern)
        return "opt_out"
    if word is Keyword.START:
        if (thread.may_change_customer and opt_in(thread.tenant, thread.address)) or thread.paused:
            handover.lift_pause(thread)
        serve(service_line(thread.tenant, word, french=french))
        return "start"
    if word is Keyword.HELP:
        serve(service_line(thread.tenant, word, french=french))
        return "help"
    # The dialogue can ask a safety question, but only of someone whom it will be answering.
    if is_unanswered or has_opted_out(thread.tenant, thread.address) or _is_danger(concern):
        dangers.alert(thread, message.pk, text, concern)
        if concern.hazard:
            if opts_out is None:
                handover.pause(thread, now)
            dangers.advise(thread, message.pk, concern.hazard, now)
            return "danger"
    if thread.address in thread.tenant.blocklist:
        return "blocked"
    if has_opted_out(thread.tenant, thread.address):
        handover.flag(thread, "They wrote after opting out. Only their START lets you reply.")
        return "opted_out"
    if opts_out is None:
        handover.pause(thread, now)
        return "maybe_opt_out"
    if word is Keyword.BOT and not (thread.muted or thread.paused):
        handover.hand_back(thread)
    if concern == Concern() and _is_automatic(thread, message, lessons):
        return "auto_reply"
    if thread.is_silent(now):
        handover.flag(thread, "They are waiting for a reply.")
        return "with_a_person"
    if inbound.button == PERSON_BUTTON:
        reason, trace = handover.WANTS_A_PERSON, {"rule": "wants_person"}
        handover.hand_over(thread, key=key, reason=reason, now=now, trace=trace)
        return "wants_person"
    return TO_ANSWER if text else "empty"


def _is_automatic(thread: Thread, message: Message, lessons: Sequence[Lesson]) -> bool:
    """Only what follows a text of ours can be an automatic reply to it."""
    earlier = thread.messages.filter(pk__lt=message.pk)
    if not earlier.exclude(kind=Message.Kind.INBOUND).exists():
        return False
    return is_auto_reply(message.body, lessons)


def _is_danger(concern: Concern) -> bool:
    return concern.hazard is not None and concern.is_sure


def _is_admin(thread: Thread) -> bool:
    tenant = thread.tenant
    admins = [tenant.owner_number, *setup_for(tenant).admin_numbers]
    return thread.address in admins and not thread.is_test


def _obey(tenant: Tenant, verb: str, rest: str) -> str:
    number = hear_phone(rest, tenant.region)
    if number is None:
        return f"Give the whole number, as in: {verb} 416 555 0142"
    if verb == "mute":
        handover.mute(thread_for(tenant, number))
        return f"Muted {number}. Ori will not answer them until you unmute it."
    handover.unmute(thread_for(tenant, number))
    return f"Unmuted {number}."


def _warn_of_appointment(thread: Thread, message: Message, now: datetime) -> None:
    """Carriers take CANCEL as an opt-out, but its sender may have meant their appointment."""
    tenant = thread.tenant
    for appointment in upcoming(tenant, thread.number, now)[:1]:
        warning = (
            f"{appointment.name} ({thread.number}) texted CANCEL, which stops all texts. They are "
            f"still booked for {write_slot(appointment.starts_at.astimezone(tenant.zone))}."
        )
        body = f"{tenant.name}: {warning} Ask them which they meant."
        notify_dispatch(thread, key=f"re:{message.pk}", body=body)
        handover.call_for_a_person(thread, warning, now)
