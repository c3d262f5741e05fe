"""Latency, late frames, memory and the web server's delay, as more calls share one voice worker.

Remote speech is a stand-in for Deepgram, on loopback, with a real service's delays.
"""

import argparse
import itertools
import time
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import linear_regression
from typing import Any

from django.core.management import CommandError
from django.utils.module_loading import import_string

from calls.benchmarks.harness.booking import Outcome, book, callers, rehearse
from calls.benchmarks.harness.figures import machine, percentile, positive, summary
from calls.benchmarks.harness.gauges import cpu_seconds, watching
from calls.benchmarks.harness.hosted import Script, addresses, remote_speech
from calls.benchmarks.harness.people import Person, fictional_number
from calls.benchmarks.harness.scratch import Scratch, progress, scratch_ori

LEVELS = {"local": [1, 4, 8, 12, 16], "remote": [1, 12, 24]}
# A level's calls all ring within this time, and each lasts about a minute.
RING_IN_S = 8
SHOWN = ("p50_ms", "p95_ms", "calls", "completed", "turns", "unanswered", "cut_offs")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for speech, levels in LEVELS.items():
        parser.add_argument(
            f"--{speech}",
            nargs="*",
            type=positive(40),
            default=levels,
            metavar="CALLS",
            help=f"calls at once with {speech} speech ({' '.join(map(str, levels))})",
        )
    parser.add_argument("--calls", type=positive(40), default=3, help="the fewest for a level (3)")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw it, as a PNG or an SVG")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    if options.plot and not (find_spec("matplotlib") and options.plot.parent.is_dir()):
        raise CommandError("--plot needs matplotlib, and a file in a folder that exists.")
    script, numbers, everything = Script(), itertools.count(), []
    capacity = 2 * max([1, *options.local, *options.remote])
    with (
        remote_speech(script) as deepgram,
        scratch_ori(capacity=capacity, ORI_SPEECH_URLS=addresses(deepgram)) as ori,
    ):
        for speech in LEVELS:
            if speech == "remote":
                ori.call("calls.benchmarks.harness.business.use_hosted_speech", deepgram.api_key)
            levels: list[dict[str, Any]] = []
            for at_once in sorted(set(getattr(options, speech))):
                progress(f"{at_once} at once, with {speech} speech")
                people = [Person(next(numbers)) for _ in range(max(at_once, options.calls))]
                for person in people:
                    for answer in rehearse(person):
                        script.learn(answer)
                levels.append({"speech": speech, **_measure(ori, people, at_once)})
                deepgram.audio.clear()
                yield levels[-1]
            if len(levels) > 1:
                yield {"speech": speech, "mb_for_each_extra_call": _slope(levels), **machine()}
            everything += levels
    if options.plot:
        import_string("calls.benchmarks.harness.plot.draw")(everything, options.plot)


def _measure(ori: Scratch, people: Sequence[Person], at_once: int) -> dict[str, Any]:
    def call(position: int, person: Person) -> Outcome:
        time.sleep(RING_IN_S * position / at_once if position < at_once else 0)
        return book(person, ori.carrier.dial(fictional_number(person.number)), ori)

    with watching(ori) as readings, callers(at_once) as pool:
        began, cpu_before = time.monotonic(), cpu_seconds(ori)
        outcomes = list(pool.map(call, itertools.count(), people))
        cores = (cpu_seconds(ori) - cpu_before) / (time.monotonic() - began)
    figures = summary(outcomes)
    late, frames = sum(each.late_frames for each in outcomes), sum(each.frames for each in outcomes)
    return {
        "at_once": at_once,
        **{name: figures[name] for name in SHOWN},
        "late_frames_percent": round(100 * late / max(1, frames), 2),
        "proxy_round_trip_p95_ms": percentile(readings.round_trips_ms, 95, digits=1),
        "megabytes": percentile(readings.megabytes, 50),
        "cores_busy": round(cores, 2),
    }


def _slope(levels: Sequence[dict[str, Any]]) -> float:
    calls, megabytes = ([level[name] for level in levels] for name in ("at_once", "megabytes"))
    return round(linear_regression(calls, megabytes).slope, 1)
