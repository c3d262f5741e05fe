"""The pause before each reply, through Ori's whole path and through stock Pipecat.

The same made-up callers book by voice, as 8 kHz mu-law in real time, against a scratch Ori.
"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, repeat
from typing import Any

from calls.benchmarks.harness.baseline_line import baseline_line
from calls.benchmarks.harness.booking import (
    UNANSWERED_S,
    Outcome,
    Turnstile,
    book,
    callers,
    rehearse,
)
from calls.benchmarks.harness.figures import machine, positive, summary, transcript
from calls.benchmarks.harness.people import Person, fictional_number
from calls.benchmarks.harness.scratch import Scratch, progress, scratch_ori
from calls.simulation.phone import Phone

# A caller falls silent about this often, and the others' replies must fit in between.
TURN_EVERY_S = 7.5
LEAST_GAP_S = 1.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--calls", type=positive(300), default=10, help="for each side (10)")
    parser.add_argument(
        "--at-once",
        type=positive(8),
        default=5,
        help="the most calls on the line together. A side that replies slowly gets fewer (5)",
    )
    parser.add_argument("--only", choices=["ori", "baseline"], help="leave the other side out")
    parser.add_argument("--transcripts", action="store_true", help="print them, on standard error")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    people, at_once = [Person(number) for number in range(options.calls)], options.at_once
    outcomes = {}
    with ExitStack() as running:
        rehearsals = running.enter_context(callers(1)).map(rehearse, people)
        ori = running.enter_context(scratch_ori(capacity=2 * at_once))
        list(rehearsals)
        if options.only != "baseline":
            progress(f"Making {len(people)} calls to Ori")
            outcomes["ori"] = _ring(ori, ori.carrier.dial, people, at_once, first_line=0)
        if options.only != "ori":
            progress(f"Making {len(people)} calls to the baseline")
            with baseline_line(ori, at_once) as dial:
                outcomes["baseline"] = _ring(ori, dial, people, at_once, first_line=len(people))
    if options.transcripts:
        progress("\n".join(transcript(each) for calls in outcomes.values() for each in calls))
    sides = {side: summary(calls) for side, calls in outcomes.items()}
    yield {**sides, **({} if options.only else _ratios(**sides)), **machine()}


def _ring(
    ori: Scratch,
    dial: Callable[[str], Phone],
    people: Sequence[Person],
    at_once: int,
    first_line: int,
) -> list[Outcome]:
    """The first call is made alone, and its slowest reply says how many can share the line."""

    def call(person: Person, turnstile: Turnstile | None = None, after_s: float = 0) -> Outcome:
        time.sleep(after_s)
        # From a line that has never rung, or Ori would know the caller and skip their name.
        phone = dial(fictional_number(first_line + person.number))
        return book(person, phone, ori, turnstile)

    first, *others = people
    alone = call(first)
    slowest_s = UNANSWERED_S if alone.unanswered else max(alone.latencies_ms, default=0) / 1000
    gap_s = max(LEAST_GAP_S, slowest_s)
    at_once = min(at_once, max(1, int(TURN_EVERY_S / gap_s)))
    progress(f"The rest go {at_once} at once, and fall silent {gap_s:.1f} s apart")
    starts_s = chain((gap_s * place for place in range(at_once)), repeat(0))
    with callers(at_once) as pool:
        return [alone, *pool.map(call, others, repeat(Turnstile(gap_s)), starts_s)]


def _ratios(ori: dict[str, Any], baseline: dict[str, Any]) -> dict[str, float]:
    return {
        f"{rank}_ratio": round(ori[f"{rank}_ms"] / baseline[f"{rank}_ms"], 2)
        for rank in ("p50", "p95")
        if ori["turns"] and baseline["turns"]
    }
