"""Runs a call's dialogue against the database. Every channel goes through `advance`."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from calls.conversation import agreements, dangers, records
from calls.conversation.costs import price_call
from calls.conversation.dry_run import DryRunHost
from calls.conversation.freight import FreightHost
from calls.conversation.hosting import Host
from calls.conversation.reception import ReceptionHost
from calls.models import Call, Turn
from calls.signals import call_changed
from knowledge.answering.customers import replies
from ori.dialogue import effects, events
from ori.dialogue.effects import Step
from ori.dialogue.hinglish import classifier as hinglish
from ori.dialogue.outcomes import Next
from ori.dialogue.readers import classifier
from ori.dialogue.readers.services import service_odds
from ori.language import lexicon
from ori.language.names import respelling
from tenants.business.trades import TRADES
from tenants.events.outbox import publish

LONGEST_UTTERANCE = 2000
# What a step of the dialogue writes on its call.
_STEPPED = ["state", "result", "disposition", "agreed", "agreed_at"]


@dataclass(frozen=True)
class Reply:
    text: str
    next: Next
    rule: str
    turn_id: int | None
    asking: str
    transfer_to: str = ""
    briefing: str = ""


def advance(
    call: Call, event: records.Event | events.Connected, *, now: datetime | None = None
) -> Reply:
    """Feed the dialogue an event, and run its errands until it has something to say."""
    now = now or timezone.now()
    try:
        return _advance(call, event, now)
    except Exception:
        if isinstance(event, events.Said) and (turn := _keep_danger(call, event, now)):
            return Reply(turn.said, Next.HANG_UP, turn.rule, turn.pk, turn.asking)
        raise


def _advance(call: Call, event: records.Event | events.Connected, now: datetime) -> Reply:
    host = _host_of(call)
    if isinstance(event, events.Connected):
        *unheard, event = host.opening(call, event, now)
        for each in unheard:
            _record(call, each, now, aloud=False)
    elif isinstance(event, events.Said):
        event = replace(event, text=event.text.replace("\0", "")[:LONGEST_UTTERANCE])
    if isinstance(event, events.Said | events.Keyed):
        call.refresh_from_db(fields=["state"])
        event = host.read(call, _state_of(call), event, now)
    while True:
        taken, turn = _record(call, event, now)
        # Outside the transaction: no lock is held while a calendar or a model is asked.
        answer = host.run_errand(call, taken, now)
        if answer is None:
            return _reply(call, taken, turn)
        event = answer


def take_late_answer(
    call: Call, said: events.Said, *, to_turn: int, now: datetime | None = None
) -> None:
    """Words that Ori can no longer reply to. They count only if that turn is still unanswered."""
    now = now or timezone.now()
    call.refresh_from_db(fields=["state"])
    try:
        event = _host_of(call).read(call, _state_of(call), said, now)
        with transaction.atomic():
            _lock(call)
            if call.turns.filter(pk__gt=to_turn).exclude(heard="", said="").exists():
                return
            _record(call, event, now, aloud=False)
    except Exception:
        if not _keep_danger(call, said, now, aloud=False):
            raise
    honour_yes(call, now=now)


def honour_yes(call: Call, *, now: datetime | None = None) -> None:
    """Act on a yes that was stored and then left. Safe to repeat and to race; hold no lock."""
    now = now or timezone.now()
    call.refresh_from_db(fields=["agreed"])
    agreed = call.agreed
    if agreed and (answer := agreements.carry_out(call, now)):
        with transaction.atomic():
            _lock(call)
            if call.agreed == agreed:
                _record(call, answer, now, aloud=False)


@transaction.atomic
def close_call(call: Call, *, now: datetime | None = None) -> bool:
    """End the call's record. True for the one caller that did, however many race to."""
    now = now or timezone.now()
    if not Call.objects.filter(pk=call.pk, ended_at=None).update(ended_at=now):
        call.refresh_from_db(fields=["ended_at", "disposition", "result"])
        return False
    call.refresh_from_db(fields=["ended_at", "disposition", "result", "state"])
    host = _host_of(call)
    state = _state_of(call)
    if state:
        for event in host.overlooked(call, state):
            state = _record(call, event, now, aloud=False)[0].state
        if not host.has_ended(state):
            state = _record(call, events.HungUp(), now)[0].state
    host.conclude(call, state, now)
    price_call(call, now)
    call.refresh_from_db(fields=["cost"])
    publish(call.tenant, "call.finished", call=str(call.pk))
    _announce(call, None)
    return True


def warm_up() -> None:
    """Load the models now, so that the first caller does not wait for them."""
    classifier.warm_up()
    hinglish.warm_up()
    for trade in TRADES.values():
        service_odds("Hello", trade.starting_services)
    lexicon.load()
    respelling.load()
    replies.warm_up()


def replay(call: Call) -> list[Step[Any]]:
    """The call's steps worked out afresh from its stored events, with no model or calendar."""
    host = _host_of(call)
    steps: list[Step[Any]] = []
    for turn in call.turns.all():
        state = steps[-1].state if steps else None
        if not (call.is_freight or records.is_current(turn.event)):
            break
        steps.append(host.step(state, records.load(turn.event), turn.at))
    return steps


def _host_of(call: Call) -> Host[Any]:
    if call.is_freight:
        return FreightHost()
    return DryRunHost() if call.is_test else ReceptionHost()


def _state_of(call: Call) -> Any:
    return records.load_state(call.state, freight=call.is_freight) if call.state else None


def _lock(call: Call) -> None:
    call.refresh_from_db(fields=_STEPPED, from_queryset=Call.objects.select_for_update(no_key=True))


@transaction.atomic
def _record(
    call: Call, event: records.Event, now: datetime, *, aloud: bool = True
) -> tuple[Step[Any], Turn]:
    _lock(call)
    host = _host_of(call)
    taken, turn = host.take_turn(call, _state_of(call), event, now)
    news = host.forestall(call, taken, now)
    if news or not aloud:
        turn.said = ""
    call.save(update_fields=_STEPPED)
    host.act(call, taken, now)
    turn.save()
    _announce(call, turn)
    return _record(call, news, now, aloud=aloud) if news else (taken, turn)


def _keep_danger(
    call: Call, said: events.Said, now: datetime, *, aloud: bool = True
) -> Turn | None:
    text = said.text.replace("\0", "")[-LONGEST_UTTERANCE:]
    if not (alarm := dangers.alarm_on(call, text)):
        return None
    turn = dangers.sound(call, text, alarm, now, aloud=aloud)
    _announce(call, None)
    return turn


def _reply(call: Call, taken: Step[Any], turn: Turn) -> Reply:
    then = next((each.next for each in taken.effects if isinstance(each, effects.Speak)), None)
    transferring = then is Next.TRANSFER
    return Reply(
        text=turn.said,
        next=then or Next.HANG_UP,
        rule=taken.rule,
        turn_id=turn.pk,
        asking=turn.asking,
        transfer_to=_host_of(call).transfer_to(call, taken.state, turn.at) if transferring else "",
        briefing=_host_of(call).briefing(taken.state) if transferring else "",
    )


def _announce(call: Call, turn: Turn | None) -> None:
    transaction.on_commit(partial(call_changed.send_robust, Call, call=call, turn=turn))
