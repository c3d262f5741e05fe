"""How well callers are understood, on labelled sentences that the readers did not learn from.

FOLDER, or FOLDER/callers, holds any of reason, urgency, optout, consent, names and addresses.jsonl,
with `text` and `expect` on each line, and conversations.yaml, whose scenarios are played by call
and by text against the demo plumber. Without FOLDER, the project's own held-out set is read.
"""

import platform
import re
import statistics
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from calls.simulation.playing import Conditions, play_all
from calls.simulation.scenario import read_scenarios
from ori.benchmarks._labelled import read_rows, share
from ori.dialogue.meanings import TURNED_AWAY, Urgency
from ori.dialogue.readers.consent import Consent, hear_consent
from ori.dialogue.readers.optout import hear_optout
from ori.dialogue.readers.reason import SURE, reason_odds
from ori.dialogue.readers.urgency import hear_concern
from ori.language.names.parsing import find_name
from ori.language.places.addresses import find_address
from ori.management.base import prepare_database
from tenants.hooks import demo
from tenants.scope import across_tenants

HELD_OUT = Path(__file__).parent / "held_out"

Figures = dict[str, object]


@dataclass(frozen=True)
class Reading:
    text: str
    expected: Any
    heard: Any
    milliseconds: float


@dataclass(frozen=True)
class Reader:
    hear: Callable[[str], object]
    score: Callable[[Sequence[Reading]], Figures]
    is_right: Callable[[Reading], bool] = lambda reading: bool(reading.heard == reading.expected)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", default=HELD_OUT, metavar="FOLDER")
    parser.add_argument("--misses", action="store_true", help="list what was not understood")


def run(options: Namespace) -> Iterator[Figures]:
    found = {name: path for name in READERS if (path := _find(options.folder, name))}
    conversations = options.folder / "conversations.yaml"
    if not (found or conversations.exists()):
        raise CommandError(f"{options.folder} holds none of {', '.join(READERS)}.jsonl")
    for name, path in found.items():
        reader = READERS[name]
        readings = _read(reader, path)
        if options.misses:
            for each in readings:
                if not reader.is_right(each):
                    yield {
                        "set": name,
                        "text": each.text,
                        "expect": each.expected,
                        "heard": each.heard,
                    }
        yield {"set": name, "rows": len(readings)} | reader.score(readings) | _speed(readings)
    if conversations.exists():
        yield from _converse(conversations, misses=options.misses)
    yield {"processor": _processor()}


def _converse(path: Path, *, misses: bool) -> Iterator[Figures]:
    scenarios = read_scenarios([path])
    prepare_database()
    for channel in ("call", "sms"):
        name = f"conversations by {channel}"
        on_channel = [each.model_copy(update={"channel": channel}) for each in scenarios]
        with transaction.atomic():
            with across_tenants():
                demo.create()
            failed = [each for each in play_all(on_channel, Conditions()) if each.failures]
            transaction.set_rollback(True)
        for each in failed if misses else ():
            yield {"set": name, "name": each.scenario.name, "failures": each.failures}
        right = share(len(scenarios) - len(failed), len(scenarios))
        yield {"set": name, "rows": len(scenarios), "ended_right": right}


def _find(folder: Path, name: str) -> Path | None:
    places = (folder / f"{name}.jsonl", folder / "callers" / f"{name}.jsonl")
    return next(filter(Path.exists, places), None)


def _read(reader: Reader, path: Path) -> list[Reading]:
    reader.hear("This loads the model, which is not timed")
    readings = []
    for text, expected in read_rows(path):
        started = time.perf_counter()
        heard = reader.hear(text)
        readings.append(Reading(text, expected, heard, 1000 * (time.perf_counter() - started)))
    return readings


def _speed(readings: Sequence[Reading]) -> Figures:
    times = sorted(each.milliseconds for each in readings) or [0.0]
    return {
        "median_ms": round(statistics.median(times), 1),
        "p95_ms": round(times[int(0.95 * len(times))], 1),
    }


def _processor() -> str:
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.processor() or platform.machine()


def _heard(readings: Sequence[Reading], expected: object) -> list[Any]:
    return [each.heard for each in readings if each.expected == expected]


def _rate(heard: Sequence[object], value: object) -> float | None:
    return share(heard.count(value), len(heard))


def _hear_reason(text: str) -> Figures:
    odds = reason_odds(text)
    return {"best": odds.best, "sure": odds.sure(SURE) is not None}


def _score_reason(readings: Sequence[Reading]) -> Figures:
    sure = [each for each in readings if each.heard["sure"]]
    return {
        "right": _rate([each.heard["best"] == each.expected for each in readings], True),
        "sure": share(len(sure), len(readings)),
        "right_when_sure": _rate([each.heard["best"] == each.expected for each in sure], True),
        "wrongly_screened": sum(
            each.heard["best"] in TURNED_AWAY and each.expected not in TURNED_AWAY for each in sure
        ),
    }


def _score_urgency(readings: Sequence[Reading]) -> Figures:
    danger, urgent, routine = (_heard(readings, expected) for expected in Urgency)
    return {
        "danger_heard": _rate(danger, Urgency.DANGER),
        "danger_asked_about": _rate(danger, None),
        "danger_taken_as_urgent": danger.count(Urgency.URGENT),
        "danger_taken_as_routine": danger.count(Urgency.ROUTINE),
        "urgent_heard": _rate(urgent, Urgency.URGENT),
        "urgent_asked_about": _rate(urgent, None),
        "urgent_sent_to_911": _rate(urgent, Urgency.DANGER),
        "routine_sent_to_911": _rate(routine, Urgency.DANGER),
        "routine_asked_about": _rate(routine, None),
        "routine_taken_as_urgent": _rate(routine, Urgency.URGENT),
    }


def _score_optout(readings: Sequence[Reading]) -> Figures:
    optouts, ordinary = _heard(readings, True), _heard(readings, False)
    return {
        "stopped": _rate(optouts, True),
        "paused": _rate(optouts, None),
        "ordinary_opted_out": _rate(ordinary, True),
        "ordinary_paused": _rate(ordinary, None),
    }


def _score_consent(readings: Sequence[Reading]) -> Figures:
    return {
        "yes_understood": _rate(_heard(readings, Consent.YES), Consent.YES),
        "false_yeses": _heard(readings, Consent.NO).count(Consent.YES),
    }


def _is_consent_right(reading: Reading) -> bool:
    """Asking again is as safe as hearing a no."""
    return bool((reading.heard == Consent.YES) == (reading.expected == Consent.YES))


def _hear_name(text: str) -> str | None:
    found = find_name(text, asked=True)
    return found.name if found else None


def _hear_address(text: str) -> Figures | None:
    found = find_address(text, asked=True)
    return asdict(found.address) if found else None


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", (text or "").casefold())


def _is_name_whole(reading: Reading) -> bool:
    return _words(reading.heard) == _words(reading.expected)


def _is_address_whole(reading: Reading) -> bool:
    """A labelled street may lack its type and direction, so what is heard need only hold it."""
    if not reading.heard or not reading.expected:
        return not reading.heard and not reading.expected
    for part, label in reading.expected.items():
        heard, expected = (" ".join(_words(each)) for each in (reading.heard.get(part), label))
        if not (f" {expected} " in f" {heard} " if part == "street" else expected == heard):
            return False
    return True


def _whole(hear: Callable[[str], object], is_whole: Callable[[Reading], bool]) -> Reader:
    return Reader(hear, lambda all_: {"whole": _rate([*map(is_whole, all_)], True)}, is_whole)


READERS = {
    "reason": Reader(
        _hear_reason,
        _score_reason,
        lambda each: each.heard == {"best": each.expected, "sure": True},
    ),
    "urgency": Reader(lambda text: hear_concern(text).urgency, _score_urgency),
    "optout": Reader(hear_optout, _score_optout),
    "consent": Reader(hear_consent, _score_consent, _is_consent_right),
    "names": _whole(_hear_name, _is_name_whole),
    "addresses": _whole(_hear_address, _is_address_whole),
}
