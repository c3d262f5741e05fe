"""A text has arrived. Keywords, opt-outs and danger are settled here, before any dialogue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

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
from outreach.compliance.consent import has_opted_out, opt_in
from outreach.compliance.wording import MAX_BODY
from outreach.inbound import dangers
from outreach.inbound.keyword_replies import acknowledge_opt_out, service_line
from outreach.inbound.replying import answer_soon
from outreach.models import Attachment, Channel, Message, Suppression, Thread
from outreach.models.setup import setup_for
from outreach.notices.roles import notify_dispatch
from outreach.sending.queueing import queue_text
from outreach.threads import attachments, handover
from outreach.threads.attachments import Media, Pin
from outreach.threads.lookup import locked, thread_for
from tenants.business.lessons import lessons_of
from tenants.models import Tenant
from tenants.scheduling.booking import upcoming

PERSON_BUTTON = "person"
TO_ANSWER = "to_answer"
LISTENING, UNHEARD, ANSWERED_BEFORE = "listening", "unheard", "answered_before"
# An opt-out may be acknowledged only this soon, and a text is answered by Ori only this soon.
ACKNOWLEDGED_WITHIN, ANSWERED_WITHIN = timedelta(minutes=5), timedelta(hours=12)

PLEASE_TYPE = (
    "I couldn't make out your voice note, so I've asked the team to listen. You can also type it "
    "here. If anyone is in danger, call 911."
)

_COMMAND = re.compile(r"\s*(mute|unmute)\b(.*)", re.I | re.S)


@dataclass(frozen=True)
class Inbound:
    sid: str
    sender: str
    to: str
    body: str
    channel: Channel = Channel.SMS
    attached: Sequence[Media | Pin] = ()
    # Given for one that Ori missed, and has fetched from Twilio's log.
    sent_at: datetime | None = None
    # The log shows a reply that Ori has no record of, as it does after a backup is restored.
    was_answered: bool = False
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
                "body": attachments.body_of(inbound.body, inbound.attached)[:MAX_BODY],
                "carrier_sid": inbound.sid,
                "created_at": inbound.sent_at or now,
                "is_test": inbound.is_test,
            },
        )
        if created:
            _note_arrival(thread, inbound, message.created_at)
            attachments.note(message, inbound.attached, now)
            is_only_spoken = message.body == attachments.STAND_INS[Attachment.Kind.VOICE]
            if is_only_spoken and inbound.attached and not inbound.was_answered:
                message.trace = {"rule": LISTENING}
                message.save(update_fields=["trace"])
            else:
                _settle(thread, message, inbound, now)
    return message


def take_voice_note(note: Attachment, words: str, problem: str, now: datetime) -> None:
    """Its words count as though they had been typed. What Ori did not hear, a person must."""
    message, thread = note.message, note.message.thread
    assert thread
    with locked(thread):
        unfinished = Attachment.objects.filter(pk=note.pk, due_at__isnull=False)
        if not unfinished.update(due_at=None, problem=problem):
            return
        message.refresh_from_db()
        if words:
            message.body = f"{attachments.words_in(message.body)}\n{words}".strip()[:MAX_BODY]
            message.save(update_fields=["body"])
            heard = Inbound(
                sid=message.carrier_sid,
                sender=thread.address,
                to=message.to,
                body=message.body,
                was_answered=message.trace.get("rule") == ANSWERED_BEFORE,
            )
            _settle(thread, message, heard, now)
        if problem or len(words) > MAX_BODY:
            report_unheard(message, now)
        if waiting := thread.messages.filter(status=Message.Status.WAITING).last():
            answer_soon(waiting)


def report_unheard(message: Message, now: datetime) -> None:
    """Once for a text, tell the team to listen, and the sender that Ori could not."""
    thread = message.thread
    assert thread
    with locked(thread):
        message.refresh_from_db()
        if message.trace.get(UNHEARD) or thread.address in thread.tenant.blocklist:
            return
        if message.trace.get("rule") == LISTENING:
            message.trace["rule"] = UNHEARD
            if not thread.is_silent(now):
                key = f"unheard:{message.pk}"
                queue_text(thread, kind=Message.Kind.SERVICE, key=key, body=PLEASE_TYPE, now=now)
        message.trace[UNHEARD] = True
        message.save(update_fields=["trace"])
        _leave_to_a_person(thread, "Listen to their voice note: Ori could not.", now)


def _settle(thread: Thread, message: Message, inbound: Inbound, now: datetime) -> None:
    message.trace |= {"rule": _act_or_keep_danger(thread, message, inbound, now)}
    if message.trace["rule"] == TO_ANSWER:
        message.status = Message.Status.WAITING
        answer_soon(message)
    message.save(update_fields=["trace", "status"])


def _note_arrival(thread: Thread, inbound: Inbound, at: datetime) -> None:
    if thread.is_test != inbound.is_test:  # A yes to a test's read-back must book nothing real.
        thread.is_test, thread.state, thread.attention = inbound.is_test, {}, ""
    if not (inbound.sent_at and thread.last_heard_at and at < thread.last_heard_at):
        thread.channel, thread.in_studio = inbound.channel, inbound.in_studio
        thread.active_at = thread.last_heard_at = at
    if inbound.channel == Channel.WHATSAPP:
        thread.whatsapp_heard_at = max(at, thread.whatsapp_heard_at or at)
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
    text, word = attachments.words_in(message.body), keyword(message.body)
    key, french = f"re:{message.pk}", is_french(text)
    is_answered = bool(inbound.answered_by_twilio) or inbound.was_answered

    def serve(body: str) -> None:
        if not is_answered:
            queue_text(thread, kind=Message.Kind.SERVICE, key=key, body=body, now=now)

    if (command := _COMMAND.match(text)) and _is_admin(thread):
        serve(_obey(thread.tenant, command[1].lower(), command[2]))
        return "admin_command"
    if reaction(text):
        return "reaction"  # It quotes Ori's own words, and says nothing of theirs.
    lessons = lessons_of(thread.tenant)
    may_warn = dangers.is_a_householder(thread) and text and not (word or inbound.was_answered)
    concern = hear_concern(text, lessons) if may_warn else Concern()
    # Twilio has opt-in words of its own. One is YES, which from anyone else is an ordinary yes.
    if inbound.answered_by_twilio == "START" and has_opted_out(thread.tenant, thread.address):
        word = Keyword.START
    asks_to_stop = word is not Keyword.START and hear_optout(text, lessons)
    opts_out = inbound.answered_by_twilio == "STOP" or asks_to_stop
    is_unanswered = opts_out is not False or thread.is_silent(now)
    if opts_out:
        advice = lines.advice(concern.hazard) if concern.hazard else ""
        said_at, has_come_back = message.created_at, _wrote_since(message, "start")
        is_late = has_come_back or now - said_at > ACKNOWLEDGED_WITHIN
        quietly = is_answered or is_late
        acknowledge_opt_out(thread, key=key, said=text, now=said_at, quietly=quietly, advice=advice)
        if has_come_back:  # The consents that it ended stay ended.
            opt_in(thread.tenant, thread.address)
        if word is Keyword.CANCEL or re.search(r"(?i)\bcancel", text):
            _warn_of_appointment(thread, message, now)
        dangers.alert(thread, message.pk, text, concern)
        return "opt_out"
    if word is Keyword.START:
        if _has_opted_out_since(thread, message):
            return "overtaken"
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
    if text and concern == Concern() and _is_automatic(thread, message, lessons):
        return "auto_reply"
    if thread.is_silent(now):
        handover.flag(thread, "They are waiting for a reply.")
        return "with_a_person"
    if inbound.was_answered:
        handover.flag(thread, "Ori lost its answer to this. Twilio's log has it.")
        return ANSWERED_BEFORE
    if _is_too_late(message, inbound, now):
        _leave_to_a_person(thread, "A text of theirs reached Ori late. Read it.", now)
        return "late"
    if inbound.button == PERSON_BUTTON:
        reason, trace = handover.WANTS_A_PERSON, {"rule": "wants_person"}
        handover.hand_over(thread, key=key, reason=reason, now=now, trace=trace)
        return "wants_person"
    return TO_ANSWER if message.body else "empty"


def _since(message: Message) -> QuerySet[Message]:
    """There are some only if this one was missed, or is a voice note that took time to hear."""
    theirs = Message.objects.filter(thread=message.thread, kind=Message.Kind.INBOUND)
    return theirs.filter(created_at__gt=message.created_at)


def _wrote_since(message: Message, rule: str) -> bool:
    return _since(message).filter(trace__rule=rule).exists()


def _has_opted_out_since(thread: Thread, message: Message) -> bool:
    theirs = Suppression.objects.filter(tenant=thread.tenant, number=thread.address)
    return (
        theirs.filter(created_at__gt=message.created_at).exists()
        or _wrote_since(message, "opt_out")
        or _wrote_since(message, "maybe_opt_out")
    )


def _is_too_late(message: Message, inbound: Inbound, now: datetime) -> bool:
    """The dialogue would take it for the answer to a question that was asked after it."""
    if now - message.created_at > ANSWERED_WITHIN:
        return True
    if inbound.sent_at:  # The log keeps nothing of a pin.
        return not message.body or _since(message).exists()
    if "rule" not in message.trace:
        return False
    # It is a voice note, which has just been heard.
    answered = _since(message).filter(trace__rule=TO_ANSWER, status=Message.Status.RECEIVED)
    return UNHEARD in message.trace or answered.exists()


def _leave_to_a_person(thread: Thread, reason: str, now: datetime) -> None:
    """However many there are, dispatch is texted once an hour."""
    if not thread.attention:
        handover.call_for_a_person(thread, reason, now)
    body = f"{thread.tenant.name}, about {thread.address}: {reason}"
    notify_dispatch(thread, key=f"unread:{now:%Y%m%d%H}", body=body)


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
