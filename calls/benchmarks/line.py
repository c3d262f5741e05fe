"""How many spoken calls book through echo, a television, street noise and lost packets.

The same made-up callers ring a scratch Ori on each kind of line, as 8 kHz mu-law in real time.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from calls.benchmarks.harness.booking import Outcome, book, callers, rehearse
from calls.benchmarks.harness.figures import machine, positive, summary, transcript
from calls.benchmarks.harness.people import Person, fictional_number
from calls.benchmarks.harness.scratch import Scratch, progress, scratch_ori
from calls.simulation.impairments import LINES

STAGGER_S = 1.5
FIGURES = ("calls", "completed", "fields", "fields_right", "turns", "unanswered", "cut_offs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lines", nargs="+", choices=LINES, default=list(LINES), help="(all)")
    parser.add_argument("--calls", type=positive(50), default=10, help="on each line (10)")
    parser.add_argument("--at-once", type=positive(8), default=5, help="calls together (5)")
    parser.add_argument("--transcripts", action="store_true", help="print them, on standard error")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    people = [Person(number) for number in range(options.calls)]
    for person in people:
        rehearse(person)
    for line in options.lines:
        # An Ori for each line, or the first line's callers would have taken the others' slots.
        with scratch_ori(capacity=2 * options.at_once) as ori, callers(options.at_once) as pool:
            progress(f"Making {len(people)} calls: {line}")
            outcomes = list(pool.map(partial(_call, ori, line, options.at_once), people))
        if options.transcripts:
            progress("\n".join(map(transcript, outcomes)))
        figures = summary(outcomes)
        yield {"line": line, **{name: figures[name] for name in FIGURES}, **machine()}


def _call(ori: Scratch, line: str, at_once: int, person: Person) -> Outcome:
    time.sleep(STAGGER_S * person.number if person.number < at_once else 0)
    impairments = replace(LINES[line], seed=person.number)
    phone = ori.carrier.dial(fictional_number(person.number), impairments=impairments)
    return book(person, phone, ori)
