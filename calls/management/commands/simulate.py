import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.module_loading import import_string

from calls.simulation.runner import Outcome, simulate
from calls.simulation.scenario import BUILT_IN, Scenario, ScenarioError, read_scenarios
from calls.simulation.verdict import shortfalls
from tenants.management.lookup import tenant_called


class Command(BaseCommand):
    help = "Play scripted callers against the receptionist. Nothing is booked or sent."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, help="default: the built-in suite")
        parser.add_argument("--audio", action="store_true", help="speak the caller's lines")
        parser.add_argument("--lying-model", action="store_true", help="try the gate")
        parser.add_argument("--transcripts", action="store_true", help="print every call")
        parser.add_argument("--json", action="store_true", help="one JSON object a scenario")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            scenarios = read_scenarios(options["files"] or [BUILT_IN])
            for slug in {scenario.tenant for scenario in scenarios}:
                tenant_called(slug)
            failed = sum(not self._play(scenario, options) for scenario in scenarios)
        except ScenarioError as error:
            raise CommandError(error, returncode=2) from error
        if not options["json"]:
            self.stdout.write(f"{len(scenarios) - failed} of {len(scenarios)} scenarios passed.")
        if failed:
            sys.exit(1)

    def _play(self, scenario: Scenario, options: dict[str, Any]) -> bool:
        # The speech libraries take seconds to import, so a typed run goes without them.
        ear = import_string("calls.simulation.audio.hear_spoken") if options["audio"] else None
        outcome = simulate(scenario, ear=ear, lying_model=options["lying_model"])
        faults = list(shortfalls(scenario.expect, outcome))
        if options["json"]:
            self.stdout.write(json.dumps(_report(scenario, outcome, faults)))
            return not faults
        mark = self.style.ERROR("FAIL") if faults else self.style.SUCCESS("ok  ")
        self.stdout.write(f"{mark} {scenario.name}: {'; '.join(faults) or outcome.disposition}")
        if faults or options["transcripts"]:
            for line in outcome.transcript:
                self.stdout.write(f"     {line['speaker']:>6}: {line['text']}")
            for text in outcome.texts:
                self.stdout.write(f"       text: to {text['to']}: {text['body']}")
        return not faults


def _report(scenario: Scenario, outcome: Outcome, faults: list[str]) -> dict[str, Any]:
    return {
        "name": scenario.name,
        "passed": not faults,
        "disposition": outcome.disposition,
        "appointment": next(iter(outcome.appointments), None),
        "texts": outcome.texts,
        "transcript": outcome.transcript,
        "result": outcome.result,
        "refusals": outcome.refusals,
        "failures": faults,
    }
