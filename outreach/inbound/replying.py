"""One reply to each burst of texts: drafted with no lock held, then settled under one."""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ori.dialogue.readers.optout import Keyword, keyword
from outreach.compliance.consent import has_opted_out
from outreach.inbound import dangers
from outreach.inbound.assistant import assist
from outreach.inbound.keyword_replies import acknowledge_opt_out
from outreach.inbound.responders import RESPONDERS, Burst, Outcome, Then
from outreach.models import Message, Thread
from outreach.models.threads import ASSISTANT
from outreach.sending.queueing import queue_text
from outreach.threads import handover
from outreach.threads.attachments import is_listening
from outreach.threads.leads import note_lead
from outreach.threads.lookup import locked
from tenants.scope import across_tenants, tenant_scope

log = logging.getLogger(__name__)

Kind, Status = Message.Kind, Message.Status

PAUSE_S = 3
LONGEST_WAIT = timedelta(seconds=30)
LEASE = timedelta(minutes=2)
LONGEST_BURST = 2000
# More than this is two machines answering each other.
MOST_REPLIES_AN_HOUR = 40


def answer_soon(message: Message) -> None:
    ids = (message.tenant_id, message.thread_id, message.pk)
    transaction.on_commit(lambda: answer_thread.apply_async(ids, countdown=PAUSE_S), robust=True)


@shared_task(name="outreach.answering.answer_thread")
def answer_thread(tenant_id: int, thread_id: int, message_id: int | None = None) -> None:
    with tenant_scope(tenant_id):
        if thread := Thread.objects.filter(pk=thread_id).first():
            answer(thread, now=timezone.now(), prompted_by=message_id)


def answer(thread: Thread, *, now: datetime, prompted_by: int | None = None) -> None:
    """Reply to what is waiting, unless `prompted_by` has been followed by another message."""
    if not (messages := _claim(thread, now, prompted_by)):
        return
    text = "\n".join(each.body for each in messages)[-LONGEST_BURST:]
    burst = Burst(thread, text, messages[0].pk, now)
    try:
        _reply(burst, messages)
    except Exception:
        dangers.keep_despite_fault(thread, burst.first_id, text, now)
        raise


def _reply(burst: Burst, messages: list[Message]) -> None:
    thread, now = burst.thread, burst.now
    epoch, lease = thread.epoch, thread.drafting_until
    outcome = _draft(burst)
    with locked(thread):
        if thread.drafting_until != lease:
            return  # This took so long that another worker has started again.
        thread.drafting_until = None
        thread.save(update_fields=["drafting_until"])
        newer = _waiting(thread).filter(pk__gt=messages[-1].pk).last()
        is_patient = now - messages[0].created_at < LONGEST_WAIT
        if outcome.acted or not (newer and is_patient):
            answered = [each.pk for each in messages]
            _waiting(thread).filter(pk__in=answered).update(status=Status.RECEIVED)
            _settle(burst, outcome, epoch)
        if newer:
            answer_soon(newer)


def sweep(now: datetime | None = None) -> None:
    """Answer texts whose task was lost, or whose worker died while drafting."""
    with across_tenants():
        overdue = Message.objects.filter(
            status=Status.WAITING, created_at__lt=(now or timezone.now()) - LONGEST_WAIT
        )
        threads = set(overdue.values_list("tenant_id", "thread_id"))
    for ids in threads:
        answer_thread.delay(*ids)


def _waiting(thread: Thread) -> QuerySet[Message]:
    return thread.messages.filter(status=Status.WAITING)


def _claim(thread: Thread, now: datetime, prompted_by: int | None) -> list[Message]:
    with locked(thread):
        messages = list(_waiting(thread))
        if not messages or (thread.drafting_until and now < thread.drafting_until):
            return []
        if thread.is_silent(now) or has_opted_out(thread.tenant, thread.address):
            _waiting(thread).update(status=Status.RECEIVED)
            return []
        if is_listening(thread, now):
            return []
        still_typing = prompted_by not in (None, messages[-1].pk)
        if still_typing and now - messages[0].created_at < LONGEST_WAIT:
            return []
        thread.drafting_until = now + LEASE
        thread.save(update_fields=["drafting_until"])
        return messages


def _draft(burst: Burst) -> Outcome:
    thread = burst.thread
    lately = thread.messages.filter(kind=Kind.REPLY, created_at__gt=burst.now - timedelta(hours=1))
    if lately.count() >= MOST_REPLIES_AN_HOUR:
        return Outcome(rule="too_many", then=Then.PERSON, reason="It may be a machine answering.")
    responder = RESPONDERS.get(thread.responder, assist)
    if responder is not assist and keyword(burst.text) is Keyword.BOT:
        return Outcome("I'm back. What would you like to know?", rule="resumed")
    try:
        outcome = responder(burst)
        return _passed_on(burst, outcome) if outcome.then is Then.BOOK else outcome
    except Exception:  # Whatever went wrong, they must not be left unanswered.
        log.exception("Could not answer thread %s", thread.pk)
        if dangers.keep_despite_fault(thread, burst.first_id, burst.text, burst.now):
            return Outcome(rule="failed", then=Then.PERSON, reason=handover.IN_DANGER)
        return Outcome(rule="failed", then=Then.PERSON, reason="Ori could not work out a reply.")


def _passed_on(burst: Burst, first: Outcome) -> Outcome:
    """One reply from both: the responder's words, and then the start of a booking."""
    second = assist(burst, to_book=True)

    def commit() -> None:
        Thread.objects.filter(pk=burst.thread.pk).update(responder=ASSISTANT)
        for each in filter(None, [first.commit, second.commit]):
            each()

    return replace(
        second,
        text=f"{first.text} {second.text}".strip(),
        rule=f"{first.rule} → {second.rule}",
        trace=first.trace | second.trace,
        commit=commit,
    )


def _settle(burst: Burst, outcome: Outcome, epoch: int) -> None:
    thread, now, key = burst.thread, burst.now, f"re:{burst.first_id}"
    stands = thread.epoch == epoch and not has_opted_out(thread.tenant, thread.address)
    trace = {**outcome.trace, "rule": outcome.rule}
    if outcome.commit and (stands or outcome.acted):
        outcome.commit()
    if outcome.then is Then.OPT_OUT:
        acknowledge_opt_out(thread, key=key, said=burst.text, now=now)
    elif outcome.then is Then.PERSON and stands:
        reason = outcome.reason or "Ori could not help."
        handover.hand_over(
            thread, key=key, reason=reason, now=now, lead_in=outcome.text, trace=trace
        )
    elif outcome.text:
        # Even an overtaken draft is stored: the send path bins it, and the inbox shows why.
        queue_text(
            thread, kind=Kind.REPLY, key=key, body=outcome.text, now=now, trace=trace, epoch=epoch
        )
    elif outcome.rule:
        thread.messages.filter(pk=burst.first_id).update(trace=trace)
    if thread.responder == ASSISTANT:
        note_lead(thread, now)
