"""The web server's side of a spoken call: finding it a worker, and reaching that worker."""

import asyncio
import json
from functools import partial

from django.db import transaction
from redis import RedisError
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from calls.models import Call
from calls.voice import slots, unanswered
from calls.voice.slots import NoFreeWorker, Slot
from calls.voice.tasks import hear_taped_answer, run_call
from calls.voice.threads import with_database
from calls.voice.unanswered import TapedAnswer
from calls.voice.watchdog import keep_open
from tenants.scope import across_tenants

__all__ = [
    "CannotTakeOver",
    "NoFreeWorker",
    "assign_worker",
    "have_heard",
    "start_browser_call",
    "take_over",
    "worker_socket",
]

SIGNALLING_DEADLINE_S = 30
# After a hang-up, the call's own worker has this long to deal with the last words.
OWN_WORKER_FIRST_S = 10


class CannotTakeOver(Exception):
    """Says why, in words for whoever asked."""


def assign_worker(call: Call, *, resuming: bool = False) -> Slot:
    """Reserve a slot, and have its worker expect the call."""
    try:
        slot = slots.reserve(call.carrier_sid)
    except RedisError as error:
        raise NoFreeWorker from error
    keep_open(call)
    enqueue = partial(
        run_call.apply_async,
        (call.tenant_id, str(call.pk), slot.id, resuming),
        queue=slots.queue_of(slot.worker),
        expires=slots.SLOT_LEASE_S,
    )
    # Should this fail, the worker turns the socket away and the caller is offered a person.
    transaction.on_commit(lambda: enqueue(), robust=True)
    return slot


def worker_socket(slot: Slot) -> connect:
    """The pings are what notice a worker that has frozen."""
    return connect(
        f"ws://{slot.worker}",
        additional_headers={"Authorization": f"Bearer {slot.token()}"},
        proxy=None,
        compression=None,
        open_timeout=8,
        ping_interval=3,
        ping_timeout=10,
        close_timeout=1,
    )


def have_heard(answer: TapedAnswer, carrier_sid: str) -> None:
    """Queue an answer that got no reply, for the next voice worker that can hear it."""
    with across_tenants():
        call = Call.objects.filter(turns=answer.turn_id, carrier_sid=carrier_sid).first()
    if call and unanswered.leave(answer):
        hear_taped_answer.apply_async(
            (call.tenant_id, str(call.pk), answer.turn_id),
            queue="voice",
            countdown=OWN_WORKER_FIRST_S if answer.hung_up else 0,
            expires=unanswered.KEPT_S,
        )


async def start_browser_call(call: Call, offer: dict[str, str]) -> dict[str, str]:
    """Trade a WebRTC offer for its answer. The audio then goes straight to the worker."""
    slot = await with_database(assign_worker, call)
    try:
        async with asyncio.timeout(SIGNALLING_DEADLINE_S), worker_socket(slot) as worker:
            await worker.send(json.dumps(offer))
            answer: dict[str, str] = json.loads(await worker.recv())
    except (OSError, WebSocketException) as error:
        raise NoFreeWorker from error
    return answer


def take_over(call: Call, *, number: str = "") -> str:
    """Have Ori tell the caller, then ring `number` or the transfer number. Returns the one rung."""
    call.refresh_from_db()
    number = number or call.tenant.transfer_target
    if call.ended_at:
        raise CannotTakeOver("This call has ended.")
    if call.channel != Call.Channel.PHONE:
        raise CannotTakeOver("Only a phone call can be taken over, as it is put through by phone.")
    if call.is_freight:
        raise CannotTakeOver("A freight call cannot be taken over. Ring the transporter after it.")
    if call.stage != Call.Stage.ORI:
        raise CannotTakeOver("This caller is no longer with Ori.")
    if not call.may_ring(number):
        raise CannotTakeOver("That number forwards to Ori. Use one that reaches a person.")
    try:
        slots.ask_to_hand_over(call.pk, number)
    except RedisError as error:
        raise CannotTakeOver("The call's worker cannot be reached just now. Try again.") from error
    return number
