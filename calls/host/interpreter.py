"""Reads what the rules could not: by the tenant's knowledge, the nearest example or a model."""

import re
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from calls.host.chat import chat_on
from calls.models import Call
from calls.reception import lines
from calls.reception.effects import Interpret
from calls.reception.events import Interpreted, Proposal
from calls.reception.reading import ABOUT_JOB, asks_for_work
from calls.reception.state import State
from knowledge.answering.spoken import spoken_answer
from ori.booking.business import Business
from ori.language.intents import EXAMPLES, NEUTRAL_EXAMPLES, Intent
from ori.language.jobs import OTHER_TRADE_EXAMPLES
from ori.language.numbers import digitise
from ori.nearest import nearest

DEADLINE_S = 2.5

BRIEF = """You read one sentence from a phone call to a business. The caller was asked: {question}
Copy out the caller's own words for their name, their street address and when they want a visit.
Use "" for anything they did not say. "asks_about" is what their question is about, or "nothing"."""


class Guess(BaseModel):
    asks_about: Literal["hours", "price", "area", "services", "duration", "nothing"]
    name: str
    address: str
    when: str


def interpret(request: Interpret, call: Call, state: State) -> Interpreted:
    tenant = call.tenant
    library = tenant.copy_of_id or tenant.pk
    if request.question and (answer := spoken_answer(request.question, tenant_id=library)):
        return Interpreted(request.said, answer=answer)
    text = request.question or request.said.text
    found = Interpreted(request.said, intent=nearest_intent(text))
    if found.intent is None and state.phase in ABOUT_JOB and asks_for_work(text):
        found = _with_trade(found, state.business)
    if found.intent or found.service or found.other_trade:
        return found
    return replace(found, proposal=_propose(text, call, state))


def nearest_intent(text: str) -> Intent | None:
    examples: dict[Intent | None, list[str]] = {None: NEUTRAL_EXAMPLES}
    return nearest(text, examples | EXAMPLES, floor=0.55, margin=0.05)


def _with_trade(found: Interpreted, business: Business) -> Interpreted:
    if not business.services:
        return found
    ours = {
        service.name: [f"I have a problem with my {keyword}." for keyword in service.keywords]
        + [service.name]
        for service in business.services
    }
    sides = {
        "ours": [example for examples in ours.values() for example in examples],
        "other": OTHER_TRADE_EXAMPLES,
        "neither": NEUTRAL_EXAMPLES,
    }
    side = nearest(found.said.text, sides, floor=0.4, margin=0.06)
    service = nearest(found.said.text, ours, floor=0, margin=0) if side == "ours" else None
    return replace(found, service=service or "", other_trade=side == "other")


def _propose(text: str, call: Call, state: State) -> Proposal:
    chat = chat_on(call)
    if chat is None:
        return Proposal()
    brief = BRIEF.format(question=lines.QUESTIONS[state.phase].asking)
    without_phones = re.sub(r"\d(?:[ ().,-]{0,2}\d){6,}", "[number]", digitise(text))
    guess = chat.structured(
        [{"role": "system", "content": brief}, {"role": "user", "content": without_phones}],
        Guess,
        deadline_s=DEADLINE_S,
        max_tokens=80,
    )
    if guess is None:
        return Proposal()
    intent = None if guess.asks_about == "nothing" else Intent(guess.asks_about)
    spans = (span.replace("\0", "") for span in (guess.name, guess.address, guess.when))
    return Proposal(intent, *spans)
