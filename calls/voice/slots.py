"""Which voice workers are alive, and how many more calls each can take. Kept in Redis.

Everything here expires unless a worker renews it, so a slot comes back whoever dies holding it.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Self, cast
from uuid import UUID, uuid4

from django.conf import settings
from django.core import signing
from redis import Redis
from redis.client import PubSub

HEARTBEAT_S = 2
WORKER_LEASE_S = 20
SALT = "calls.voice.slots"
SLOT_LEASE_S = 45

_WORKERS = "voice:workers"
_CAPACITY = "voice:capacity:"
_SLOTS = "voice:slots:"
_TAKE_OVER = "voice:take-over:"
# A channel on which nothing is sent. Its one subscriber goes the moment that its process does.
_PRESENT = "voice:present:"

_subscriptions: dict[str, PubSub] = {}

# Takes a slot on the least busy worker.
_RESERVE = f"""
local now, best, most = tonumber(redis.call('TIME')[1]), false, 0
for _, worker in ipairs(redis.call('SMEMBERS', '{_WORKERS}')) do
    local capacity, slots = redis.call('GET', '{_CAPACITY}' .. worker), '{_SLOTS}' .. worker
    if capacity then
        redis.call('ZREMRANGEBYSCORE', slots, '-inf', now)
        local free = capacity - redis.call('ZCARD', slots)
        if free > most then best, most = worker, free end
    else
        redis.call('SREM', '{_WORKERS}', worker)
        redis.call('DEL', slots)
    end
end
if best then redis.call('ZADD', '{_SLOTS}' .. best, now + ARGV[2], ARGV[1]) end
return best
"""


class NoFreeWorker(Exception):
    """Every voice worker is full, or none can be reached."""


@dataclass(frozen=True)
class Slot:
    """Room for one call on one worker. Its token opens that worker's socket, once."""

    worker: str  # host:port
    id: str
    carrier_sid: str = ""

    def token(self) -> str:
        return signing.dumps(asdict(self), salt=SALT)

    @classmethod
    def from_token(cls, token: str) -> Self:
        """Raises BadSignature for a token that is forged or stale."""
        return cls(**signing.loads(token, salt=SALT, max_age=SLOT_LEASE_S))


def queue_of(worker: str) -> str:
    return f"voice@{worker}"


def reserve(carrier_sid: str = "") -> Slot:
    slot_id = uuid4().hex
    worker = cast(str | None, _redis().eval(_RESERVE, 0, slot_id, SLOT_LEASE_S))
    if worker is None:
        raise NoFreeWorker
    return Slot(worker, slot_id, carrier_sid)


def release(worker: str, slot_id: str) -> None:
    _redis().zrem(_SLOTS + worker, slot_id)


def heartbeat(worker: str, *, capacity: int, in_use: Iterable[str]) -> None:
    """Says everything afresh, so an emptied Redis is right again within one beat."""
    now, _ = _redis().time()
    with _redis().pipeline() as beat:
        for slot_id in in_use:
            beat.zadd(_SLOTS + worker, {slot_id: now + SLOT_LEASE_S})
        beat.expire(_SLOTS + worker, SLOT_LEASE_S)
        beat.set(_CAPACITY + worker, capacity, ex=WORKER_LEASE_S)
        beat.sadd(_WORKERS, worker)
        beat.execute()
    if not _is_present(worker):
        _subscribe(worker)


def withdraw(worker: str) -> None:
    _redis().delete(_CAPACITY + worker)


def has_worker() -> bool:
    """A full worker counts: a web server that looked unhealthy could not offer voicemail."""
    workers = cast(set[str], _redis().smembers(_WORKERS))
    return any(_redis().exists(_CAPACITY + each) and _is_present(each) for each in workers)


def occupancy() -> dict[str, tuple[int, int]]:
    """Each live worker's slots in use, and its capacity."""
    now, _ = _redis().time()
    return {
        worker: (_redis().zcount(_SLOTS + worker, f"({now}", "+inf"), int(capacity))
        for worker in cast(set[str], _redis().smembers(_WORKERS))
        if (capacity := cast(str | None, _redis().get(_CAPACITY + worker)))
    }


def ask_to_hand_over(call_id: UUID, number: str) -> None:
    _redis().set(f"{_TAKE_OVER}{call_id}", number, ex=SLOT_LEASE_S)


def asked_to_hand_over(call_id: UUID) -> str:
    """The number of whoever wants the call, reported once."""
    return cast(str | None, _redis().getdel(f"{_TAKE_OVER}{call_id}")) or ""


def _is_present(worker: str) -> bool:
    [(_, subscribers)] = cast(list[tuple[str, int]], _redis().pubsub_numsub(_PRESENT + worker))
    return subscribers > 0


def _subscribe(worker: str) -> None:
    if dropped := _subscriptions.pop(worker, None):
        dropped.close()
    subscription = _subscriptions[worker] = _redis().pubsub()
    subscription.subscribe(_PRESENT + worker)
    subscription.get_message(timeout=HEARTBEAT_S)  # Redis's acknowledgement.


@cache
def _redis() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL, decode_responses=True, socket_timeout=3, socket_connect_timeout=3
    )
