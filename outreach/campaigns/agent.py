"""Hosts the sales agent on a prospect's thread, and keeps each pitch's stage up to date."""

import re
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from knowledge.models import Collection
from knowledge.retrieval.postings import terms
from knowledge.retrieval.search import search_words
from ori.dialogue.readers.clauses import asks_for_a_person
from outreach.campaigns import styles
from outreach.campaigns.pacing import RESPONDER
from outreach.campaigns.sales import Brief, Decision, Move, decide
from outreach.campaigns.sorting import Sort
from outreach.compliance.consent import consent_for, end_consents, opted_out
from outreach.inbound import responders
from outreach.inbound.assistant import assist
from outreach.inbound.responders import Burst, Outcome, Then
from outreach.models import Campaign, Consent, Message, Pitch, Thread
from outreach.models.threads import ASSISTANT
from outreach.threads.handover import WANTS_A_PERSON
from tenants.business.chat import chat_for
from tenants.business.lessons import lessons_of
from tenants.events import outbox
from tenants.models import Appointment, Event, Tenant
from tenants.models.experiments import Metric
from tenants.scheduling import holds
from tenants.scheduling.booking import upcoming

Stage = Pitch.Stage

BEYOND_ME = "That's not something I can answer."
INVITES = re.compile(r"\b(?:call|chat|talk|meet|meeting|demo)\b[^.!?]*\?", re.I)
STAGES: dict[Sort | None, Pitch.Stage] = {
    **dict.fromkeys([Sort.WANTS_CALL, Sort.AGREES, Sort.CURIOUS, Sort.QUESTION], Stage.INTERESTED),
    **dict.fromkeys([Sort.OBJECTION, Sort.REFUSAL], Stage.OBJECTION),
    Sort.NOT_NOW: Stage.NOT_NOW,
}
THEN = {Move.OFFER_TIMES: Then.BOOK, Move.FETCH_PERSON: Then.PERSON}
WHY_TEXTED = {
    Consent.Basis.EXPRESS.value: "our records show you agreed to hear from us",
    Consent.Basis.PURCHASE.value: "you have been a customer of ours",
    Consent.Basis.INQUIRY.value: "you once sent us an inquiry",
    Consent.Basis.PUBLISHED.value: "your business publishes it",
}


def connect() -> None:
    responders.register(RESPONDER, respond)
    opted_out.connect(_opted_out)
    outbox.subscribe(holds.BOOKED, _booked)
    outbox.subscribe(holds.CANCELLED, _cancelled)


def brief_for(campaign: Campaign) -> Brief:
    look_up = partial(_best_fact, campaign.facts)
    return Brief(campaign.tenant.name, campaign.offer, look_up, keywords=campaign.keywords)


def respond(burst: Burst) -> Outcome:
    thread, now = burst.thread, burst.now
    tenant, number = thread.tenant, thread.address
    pitches = Pitch.objects.filter(tenant=tenant, prospect__number=number)
    pitch = pitches.exclude(contacted_at=None).order_by("contacted_at").last()
    # With a call in the diary they are a customer, who may want to move it.
    if pitch is None or upcoming(tenant, number, now):
        Thread.objects.filter(pk=thread.pk).update(responder=ASSISTANT)
        thread.responder = ASSISTANT
        return assist(burst)
    lessons = lessons_of(tenant)
    if asks_for_a_person(burst.text, lessons):
        return Outcome(rule="wants_person", then=Then.PERSON, reason=WANTS_A_PERSON)
    consent = consent_for(tenant, number, now)
    ours = thread.messages.filter(status__in=Message.GONE).last()
    brief = replace(
        brief_for(pitch.campaign),
        why_texted=WHY_TEXTED[consent.basis] if consent else "",
        lessons=lessons,
        invited=bool(ours and INVITES.search(ours.body)),
    )
    decision = decide(burst.text, brief, chat_for(tenant))
    return Outcome(
        text=BEYOND_ME if decision.move is Move.FETCH_PERSON else decision.text,
        rule=f"sales: {decision.sort or 'out of scope'}",
        trace={"steps": [f"{step}: {found}" for step, found in decision.trace]},
        then=THEN.get(decision.move, Then.STAY),
        reason=f"The sales agent could not answer ({': '.join(decision.trace[-1])})."[:200],
        commit=partial(_record, pitch, decision, burst.text, now),
    )


def _best_fact(facts: Collection | None, sentence: str) -> str:
    """A fact's topic and keywords say what it is for, so they outrank a word in passing."""
    passages = [hit.passage for hit in search_words(facts, sentence)] if facts else []
    asked = set(terms(sentence))
    best = max(passages, key=lambda each: len(asked & set(terms(each.section))), default=None)
    return best.text if best else ""


def _record(pitch: Pitch, decision: Decision, said: str, now: datetime) -> None:
    styles.count_outcome(pitch.tenant_id, pitch.prospect.number, Metric.REPLIED)
    row = Pitch.objects.filter(pk=pitch.pk).exclude(stage=Stage.BOOKED)
    if decision.sort in STAGES and decision.move is not Move.IGNORE:
        row.update(stage=STAGES[decision.sort], note=f"“{said[:200]}”")
    else:
        unsorted = row.filter(stage__in=[Stage.CONTACTED, Stage.NO_REPLY, Stage.REPLIED])
        unsorted.update(stage=Stage.REPLIED, note=f"“{said[:200]}”")
    if decision.sort is Sort.REFUSAL:
        # They were told that we would not follow up, and another campaign would be doing so.
        theirs = Consent.objects.filter(tenant=pitch.tenant_id, number=pitch.prospect.number)
        end_consents(theirs, now)


def _opted_out(tenant: Tenant, number: str, **_: Any) -> None:
    pitches = Pitch.objects.filter(tenant=tenant, prospect__number=number)
    # One that pacing holds is about to meet the send path, and waiting for it could deadlock.
    free = pitches.select_for_update(of=["self"], skip_locked=True)
    pitches.filter(pk__in=[pitch.pk for pitch in free]).update(stage=Stage.OPTED_OUT, note="")


def _booked(event: Event) -> None:
    numbers = Appointment.objects.filter(pk=event.payload["appointment"]).values("caller_number")
    pitches = Pitch.objects.filter(tenant=event.tenant_id, prospect__number__in=numbers)
    for number in numbers.values_list("caller_number", flat=True):
        styles.count_outcome(event.tenant_id, number, Metric.BOOKED)
    pitches.exclude(contacted_at=None).exclude(stage=Stage.OPTED_OUT).update(
        stage=Stage.BOOKED, note=""
    )


def _cancelled(event: Event) -> None:
    numbers = Appointment.objects.filter(pk=event.payload["appointment"]).values("caller_number")
    pitches = Pitch.objects.filter(tenant=event.tenant_id, prospect__number__in=numbers)
    for pitch in pitches.filter(stage=Stage.BOOKED).select_related("prospect"):
        if not upcoming(event.tenant, pitch.prospect.number, event.created_at):
            pitch.stage, pitch.note = Stage.INTERESTED, "Their call was cancelled."
            pitch.save(update_fields=["stage", "note"])
