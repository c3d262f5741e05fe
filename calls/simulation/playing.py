"""Plays a suite: every scenario, in turn through the voices, as many times as asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.module_loading import import_string

from calls.simulation.caller import Ear
from calls.simulation.outcome import Outcome
from calls.simulation.runner import Trial, simulate
from calls.simulation.scenario import Scenario
from calls.simulation.verdict import shortfalls
from tenants.models import Tenant

VOICES = tuple(Tenant.Voice.values)


@dataclass(frozen=True)
class Conditions:
    # With no voices, the callers type.
    voices: Sequence[str] = ()
    noise_db: int | None = None
    # One of the stand-in carrier's lines, to be carried through the whole voice pipeline.
    line: str = ""
    repeats: int = 1
    attentive: bool = True
    lying_model: bool = False
    trial: Trial = field(default_factory=Trial)


@dataclass(frozen=True)
class Played:
    scenario: Scenario
    voice: str
    outcome: Outcome
    failures: list[str]


def play_all(scenarios: Sequence[Scenario], conditions: Conditions) -> Iterator[Played]:
    for repeat in range(conditions.repeats):
        for position, scenario in enumerate(scenarios):
            try:
                yield play(scenario, conditions, position, repeat)
            except Exception as error:  # One broken scenario must not hide how the others went.
                cause = f"raised {type(error).__name__}: {error}"
                yield Played(scenario, "", Outcome(disposition=""), [cause])


def play(scenario: Scenario, conditions: Conditions, position: int = 0, repeat: int = 0) -> Played:
    """Each repeat is in the next voice, and once the voices run out, at another speed."""
    ear: Ear | None = None
    voice = ""
    if voices := conditions.voices:
        voice = voices[(position + repeat) % len(voices)]
        # The speech libraries take seconds to import, so a typed run goes without them.
        line = import_string("calls.simulation.audio.PhoneLine")
        ear = line(voice, conditions.noise_db, take=repeat // len(voices))
        if conditions.line:
            ear = import_string("calls.simulation.poor_line.PoorLine")(ear, conditions.line)
    outcome = simulate(
        scenario,
        ear=ear,
        lying_model=conditions.lying_model,
        attentive=conditions.attentive,
        trial=conditions.trial,
    )
    return Played(scenario, voice, outcome, list(shortfalls(scenario.expect, outcome, ear)))
