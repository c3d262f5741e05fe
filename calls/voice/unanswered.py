"""Answers to read-backs that no worker replied to. Each waits in Redis for one to hear it."""

import re
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache
from redis import RedisError

KEPT_S = 300


@dataclass(frozen=True)
class TapedAnswer:
    turn_id: int  # of the read-back
    mulaw: bytes
    marked_at: int  # the sample at which the read-back ended
    hung_up: bool


def label_for(turn_id: int) -> str:
    """How the mark of a read-back begins."""
    return f"turn-{turn_id}-"


def turn_of_mark(mark: str) -> int | None:
    found = re.match(r"turn-(\d+)-", mark)
    return int(found[1]) if found else None


def leave(answer: TapedAnswer) -> bool:
    """False if the call's own worker has dealt with it."""
    return cache.add(_key(answer.turn_id), answer, KEPT_S)


def take(turn_id: int) -> TapedAnswer | None:
    answer: TapedAnswer | None = cache.get(_key(turn_id))
    discard(turn_id)
    return answer


def discard(turn_id: int) -> None:
    """Leaves a blank, in case the tape is still on its way."""
    with suppress(RedisError):
        cache.set(_key(turn_id), None, KEPT_S)


def _key(turn_id: int) -> str:
    return f"voice:answer:{turn_id}"
