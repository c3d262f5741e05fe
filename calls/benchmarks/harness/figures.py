"""The figures that go into a benchmark's run of calls, and those that come out."""

import os
import platform
import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from calls.benchmarks.harness.booking import Outcome
from calls.voice.stopwatch import STAGES


def positive(most: int) -> Callable[[str], int]:
    """An argument's type: a count from one up to `most`."""

    def count(text: str) -> int:
        if not (text.isdecimal() and 0 < int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from 1 to {most}")
        return int(text)

    return count


def percentile(values: Sequence[float], rank: int, digits: int | None = None) -> float | None:
    return round(float(np.percentile(values, rank)), digits) if values else None


def summary(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    latencies = [ms for each in outcomes for ms in each.latencies_ms]
    stages = [turn["stage_ms"] for each in outcomes for turn in each.turns if turn["stage_ms"]]
    fields = [right for each in outcomes for right in each.fields_right]
    pauses = [cut for each in outcomes for cut in each.cut_off_in_pause]
    return {
        "p50_ms": percentile(latencies, 50),
        "p95_ms": percentile(latencies, 95),
        "calls": len(outcomes),
        "completed": sum(each.booked for each in outcomes),
        "turns": len(latencies),
        "unanswered": sum(each.unanswered for each in outcomes),
        "fields": len(fields),
        "fields_right": sum(fields),
        "mid_number_pauses": len(pauses),
        "mid_number_cut_offs": sum(pauses),
        "cut_offs": sum(each.cut_offs for each in outcomes),
        **{
            f"stage_p{rank}_ms": {
                stage: percentile([turn[stage] for turn in stages], rank) for stage in STAGES
            }
            for rank in (50, 95)
        },
    }


def transcript(outcome: Outcome) -> str:
    lines = [f"Timed by the caller, in ms: {[round(ms) for ms in outcome.latencies_ms]}"]
    for turn in outcome.turns:
        lines += [f"  > {turn['heard']}"] * bool(turn["heard"])
        lines += [f"  < {turn['said']} {turn['stage_ms'] or ''}"] * bool(turn["said"])
    return "\n".join(lines)


def machine() -> dict[str, object]:
    return {"cores": os.cpu_count(), "architecture": platform.machine(), "processor": _processor()}


def _processor() -> str:
    with suppress(OSError):
        if name := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            return name[1]
    return platform.processor()
