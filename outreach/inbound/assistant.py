"""Runs the dialogue on a thread: against the database, the diary and the documents."""

from dataclasses import asdict, replace
from datetime import datetime
from functools import partial

from pydantic import TypeAdapter

from knowledge.answering.customers.teaching import note_unanswered
from ori.dialogue import effects, events
from ori.dialogue.commands import Danger, Reader, Remark, Start
from ori.dialogue.effects import Step
from ori.dialogue.engine import resumed, step
from ori.dialogue.findings import Found
from ori.dialogue.meanings import Cue, Hazard, Reason
from ori.dialogue.outcomes import Next
from ori.dialogue.readers.optout import Keyword, keyword
from ori.dialogue.readers.reading import Sources, read
from ori.dialogue.state import Line, State
from ori.language.names.likeness import is_one_name, is_respelt, may_be_misheard
from ori.language.phones import can_receive_texts
from outreach.inbound import dangers
from outreach.inbound.dry_run import rehearse, still_to_come
from outreach.inbound.questions import Answer, look_up
from outreach.inbound.responders import Burst, Outcome, Then
from outreach.models import Message, TextingSetup, Thread
from outreach.models.setup import setup_for
from outreach.notices.roles import notify_dispatch
from outreach.threads import handover
from outreach.threads.attachments import remarks_on, was_only_spoken, words_in
from outreach.threads.leads import note_lead
from tenants.business.chat import chat_for
from tenants.business.lessons import lessons_of
from tenants.business.profile import business_of
from tenants.customers.contacts import customer_named
from tenants.events.outbox import deliver_pending
from tenants.models import Appointment, Contact
from tenants.scheduling.conversations import (
    DiaryRequest,
    caller_of,
    consult_diary,
    expected_visits,
    keep_choice,
)

Kind = Message.Kind

THREAD = Line(can_transfer=True, is_written=True, is_thread=True)

_STATE = TypeAdapter(State)
# Read afresh for each text, so that what a call or a colleague changed is known here too.
_NOT_STORED = {"business", "caller", "line"}


def assist(burst: Burst, *, to_book: bool = False) -> Outcome:
    """`to_book` says that another responder has found that they want to book."""
    thread, tenant, now = burst.thread, burst.thread.tenant, burst.now
    state = resumed(state_of(thread, now), now)
    if to_book:
        state.spoke_at = now  # They have had their introduction.
    answers: dict[str, Answer] = {}
    first = _event(burst, state, answers, to_book=to_book)
    steps = [step(state, first, now)]
    acted, chooser = False, f"thread:{thread.pk}"
    while True:
        if not thread.is_test and (
            lost := keep_choice(steps[-1], tenant, chooser=chooser, now=now)
        ):
            steps.append(step(steps[-1].state, lost, now))
        if not (request := _request(steps[-1])):
            break
        commits = not isinstance(request, effects.FindSlots)
        if commits and not Thread.objects.filter(pk=thread.pk, epoch=thread.epoch).exists():
            return Outcome(rule="overtaken")
        key = f"{chooser}:{burst.first_id}"
        if thread.is_test:
            event = rehearse(request, steps[-1].state, tenant, key=key, now=now)
        else:
            event = consult_diary(
                request, tenant, key=key, chooser=chooser, caller_number=thread.number, now=now
            )
        if isinstance(event, events.Booked | events.Cancelled):
            acted = True
            deliver_pending(tenant)
        steps.append(step(steps[-1].state, event, now))

    done = [effect for each in steps for effect in each.effects]
    reply = next(each for each in reversed(done) if isinstance(each, effects.Speak))
    headlines = [each.headline for each in done if isinstance(each, effects.TextDispatch)]
    is_in_danger = steps[0].rule == "danger"
    hazard = _hazard(first, state) if is_in_danger else None
    return Outcome(
        text=" ".join([*remarks_on(burst.text), reply.text]).strip(),
        rule=" → ".join(each.rule for each in steps),
        trace={"looked up": {q: asdict(a) for q, a in answers.items()}} if answers else {},
        then=Then.PERSON if reply.next is Next.TRANSFER or is_in_danger else Then.STAY,
        reason=handover.IN_DANGER if is_in_danger else " ".join(headlines),
        commit=partial(_remember, burst, steps[-1].state, done, hazard, state.given_name),
        acted=acted,
    )


def state_of(thread: Thread, now: datetime) -> State:
    tenant = thread.tenant
    books_calls = setup_for(tenant).books == TextingSetup.Books.CALL
    caller = caller_of(
        tenant,
        thread.number,
        thread.contact,
        _bookings(thread, now),
        can_be_texted=can_receive_texts(thread.number),
    )
    business = replace(business_of(tenant, now), books_calls=books_calls)
    afresh = {"business": business, "caller": caller, "line": THREAD}
    state = _STATE.validate_python(thread.state | afresh)
    if thread.is_test and "visits" in thread.state:  # What a test books or moves is only here.
        state.caller = replace(caller, visits=still_to_come(state.visits, tenant, now))
    return state


def keep_state(thread: Thread, state: State) -> None:
    thread.state = _STATE.dump_python(state, mode="json", exclude=_NOT_STORED)
    thread.save(update_fields=["state"])


def _event(
    burst: Burst, state: State, answers: dict[str, Answer], *, to_book: bool
) -> events.Event:
    tenant = burst.thread.tenant
    texts = [each.strip() for each in words_in(burst.text).splitlines()]
    written = [each for each in texts if keyword(each) is not Keyword.BOT]
    if texts and not written:
        return events.HandedBack()

    def answer(question: str, job: str) -> Found:
        found, answers[question] = look_up(tenant, question, job)
        return found

    said = events.Said("\n".join(written), heard_to_end=written == texts and _saw_last_reply(burst))
    if not to_book:
        return read(said, state, burst.now, Sources(lessons_of(tenant), answer, chat_for(tenant)))
    heard = read(said, state, burst.now, Sources(lessons_of(tenant))).commands
    asked_for = (
        Start(Reason.JOB, reader=Reader.LEARNED, words=said.text),
        Remark(Cue.BOOK, reader=Reader.LEARNED, words=said.text),
    )
    details = (each for each in heard if each.reader is Reader.PARSER)
    return replace(said, commands=(*asked_for, *details))


def _hazard(event: events.Event, before: State) -> Hazard | None:
    commands = event.commands if isinstance(event, events.Said) else ()
    heard = (each.hazard for each in commands if isinstance(each, Danger) and each.is_sure)
    return next(heard, before.suspected)


def _request(taken: Step[State]) -> DiaryRequest | None:
    return next((each for each in taken.effects if isinstance(each, DiaryRequest)), None)


def _bookings(thread: Thread, now: datetime) -> list[Appointment]:
    """Made from their number, by phone or text, or in this thread if they show no number."""
    if thread.number:
        return expected_visits(thread.tenant, thread.number, now)
    own = Appointment.objects.filter(tenant=thread.tenant, key__startswith=f"thread:{thread.pk}:")
    return list(own.filter(status=Appointment.Status.BOOKED, starts_at__gt=now))


def _is_open(thread: Thread, contact: Contact, field: str) -> bool:
    """Empty, in doubt, or only something that they typed here and may now be correcting."""
    value = getattr(contact, field)
    if not value or field in contact.unverified:
        return True
    typed = thread.messages.filter(kind=Kind.INBOUND, body__icontains=value)
    return not (contact.address or contact.appointments.exists()) and typed.exists()


def _saw_last_reply(burst: Burst) -> bool:
    messages = burst.thread.messages
    last = messages.filter(kind__in=[Kind.REPLY, Kind.HANDOVER, Kind.STAFF]).last()
    return (
        last is not None
        and last.kind == Kind.REPLY
        and last.status in Message.GONE
        and (last.claimed_at or last.created_at) <= messages.get(pk=burst.first_id).created_at
    )


def _is_theirs(thread: Thread, contact: Contact, name: str, named_before: str) -> bool:
    """Whether the thread's customer is who is writing, and not another person at the number."""
    if is_one_name(contact.name, name):
        return True
    if "name" in contact.unverified and may_be_misheard(contact.name, name):
        return True
    takes_it_back = named_before == contact.name and _is_open(thread, contact, "name")
    return takes_it_back and (is_respelt(contact.name, name) or not contact.email)


def _update_customer(thread: Thread, state: State, named_before: str, *, has_booked: bool) -> None:
    """What they typed is not misheard. A customer's own changes only with a booking."""
    contact, name, email = thread.contact, state.speaker[:200], state.details.email[:254]
    if not (contact and thread.may_change_customer):
        return
    if not _is_theirs(thread, contact, name, named_before):
        contact = customer_named(thread.tenant, thread.number, name)
        if not contact or thread.is_test or email == state.caller.email:
            return
    elif name not in ("", contact.name) and _is_open(thread, contact, "name"):
        contact.name = name
        contact.unverified = [each for each in contact.unverified if each != "name"]
        if was_only_spoken(thread, name):
            contact.unverified.append("name")
    if email and (has_booked or _is_open(thread, contact, "email")):
        contact.email = email
    contact.save(update_fields=["name", "unverified", "email"])


def _remember(
    burst: Burst, state: State, done: list[object], hazard: Hazard | None, named_before: str
) -> None:
    thread, tenant, details = burst.thread, burst.thread.tenant, state.details
    keep_state(thread, state)
    has_booked = any(isinstance(each, effects.Book) for each in done)
    _update_customer(thread, state, named_before, has_booked=has_booked)
    hands_over = any(
        isinstance(each, effects.Speak) and each.next is Next.TRANSFER for each in done
    )
    for number, effect in enumerate(done):
        key = f"{burst.first_id}:{number}"
        if isinstance(effect, effects.Alert):
            body = f"{tenant.name}, by text: {effect.summary}"
            if hazard:
                dangers.tell_dispatch(thread, burst.first_id, hazard, body)
            else:
                notify_dispatch(thread, key=key, body=body, emergency=True)
            handover.flag(thread, "It sounds urgent.")
        elif isinstance(effect, effects.Unanswered) and not thread.is_test:
            note_unanswered(thread, effect.question)
        elif isinstance(effect, effects.TextDispatch):
            notify_dispatch(thread, key=key, body=f"{tenant.name}, by text: {effect.body}")
            if not (hands_over or thread.attention):
                handover.call_for_a_person(thread, effect.body, burst.now)
    needs = details.job.description if details.job else ""
    job = [f"Needs: {needs.rstrip('.')}."] if needs else []
    notes = [each for each in state.notes if each not in needs]
    if thread.contact and not is_one_name(thread.contact.name, state.given_name):
        # A lead bears the name that its number is known by.
        job.insert(0, f"From {', '.join(filter(None, [state.given_name, details.email]))}.")
    booked_for = next((each.starts_at for each in state.visits), None)
    note_lead(thread, burst.now, summary=" ".join([*job, *notes]), booked_for=booked_for)
