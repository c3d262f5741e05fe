"""Memory, threads and connections over hundreds of short calls, a third of them aborted."""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from calls.benchmarks.harness.booking import callers
from calls.benchmarks.harness.figures import positive
from calls.benchmarks.harness.gauges import usage
from calls.benchmarks.harness.people import Person, fictional_number
from calls.benchmarks.harness.scratch import Scratch, scratch_ori
from calls.simulation.phone import Phone
from ori.ops.embedded.daemon import wait_for

BATCHES = 6
REPLY_PATIENCE_S = 40
# Long enough for a worker to give up on a stream that never opened.
SETTLE_PATIENCE_S = 30
COUNTS = """SELECT count(*) FILTER (WHERE ended_at IS NULL) AS calls_left_open,
    count(*) FILTER (WHERE trouble = 'no_worker') AS turned_away FROM calls_call"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--calls", type=positive(100_000), default=300, help="in all (300)")
    parser.add_argument("--at-once", type=positive(40), default=12, help="(12)")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    """Each reading is taken with no call in progress, so whatever has grown was left behind."""
    size, answered = -(-options.calls // BATCHES), 0
    with scratch_ori(capacity=2 * options.at_once) as ori, callers(options.at_once) as pool:
        yield {"calls": 0, "answered": 0, **usage(ori), **ori.rows(COUNTS)[0]}
        for first in range(0, options.calls, size):
            batch = range(first, min(first + size, options.calls))
            answered += sum(pool.map(lambda number: _short_call(ori, number), batch))
            wait_for(lambda: not ori.rows(COUNTS)[0]["calls_left_open"], SETTLE_PATIENCE_S)
            time.sleep(2)
            yield {"calls": batch.stop, "answered": answered, **usage(ori), **ori.rows(COUNTS)[0]}


def _short_call(ori: Scratch, number: int) -> bool:
    """True if the caller stayed for a reply, and got it. Two in three do stay."""
    person = Person(number)
    [job], [name] = person.answer("job").clips, person.answer("name").clips
    with ori.carrier.dial(fictional_number(number)) as phone, suppress(TimeoutError):
        if number % 3 == 2:
            ABORTS[number // 3 % len(ABORTS)](phone, job)
            return False
        phone.wait(lambda: phone.is_playing or phone.ended)
        phone.say(job, name)
        phone.wait(
            lambda: (phone.lines_heard and phone.is_playing) or phone.ended, REPLY_PATIENCE_S
        )
        return not phone.ended
    return False


def _before_the_greeting(phone: Phone, words: bytes) -> None:
    phone.wait(lambda: phone.start or phone.ended)


def _mid_sentence(phone: Phone, words: bytes) -> None:
    phone.wait(lambda: phone.is_playing or phone.ended)
    phone.say(words[: len(words) * 2 // 3])


def _by_a_lost_connection(phone: Phone, words: bytes) -> None:
    _mid_sentence(phone, words)
    phone.drop()


ABORTS: list[Callable[[Phone, bytes], None]] = [
    _before_the_greeting,
    _mid_sentence,
    _by_a_lost_connection,
]
