import json
import sys
from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from calls.evaluation.runs import scenarios_for
from calls.simulation.fitting import suite_for, suite_for_trade
from calls.simulation.impairments import LINES
from calls.simulation.playing import VOICES, Conditions, Played, play_all
from calls.simulation.runner import Trial
from calls.simulation.scenario import BUILT_IN, Scenario, ScenarioError, read_scenarios
from tenants.business.trades import TRADES
from tenants.management.base import tenant_called
from tenants.scope import tenant_scope

DEMO = "demo-plumbing"
A_MONDAY = datetime.fromisoformat("2027-03-01T09:30:00-05:00")


class Command(BaseCommand):
    help = "Play scripted callers against the receptionist. Nothing is booked or sent."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", type=Path, help="default: the built-in suite")
        add("--tenant", help="play callers fitted to this business, and its saved scenarios")
        add("--trade", choices=TRADES, help="alone: a made-up business of this trade")
        add("--greeting", default="", help="try this in place of the business's own")
        add("--audio", action="store_true", help="speak the caller's lines")
        add("--voice", action="append", choices=VOICES, help="default: each in turn")
        add("--noise", type=int, choices=range(61), metavar="DB", help="below the voice; try 15")
        add("--line", choices=LINES, help="speak them on this kind of phone line")
        add("--repeat", type=int, choices=range(1, 101), default=1, metavar="N")
        add("--inattentive", action="store_true", help="spoken callers never notice a mishearing")
        add("--lying-model", action="store_true", help="try the gate")
        add("--transcripts", action="store_true", help="print every call")
        add("--json", action="store_true", help="one JSON object a call")

    def handle(self, *args: str, **options: Any) -> None:
        spoken = any(options[x] for x in ("audio", "voice", "line")) or options["noise"] is not None
        conditions = Conditions(
            voices=(options["voice"] or VOICES) if spoken else (),
            noise_db=options["noise"],
            line=options["line"] or "",
            repeats=options["repeat"],
            attentive=not options["inattentive"],
            lying_model=options["lying_model"],
            trial=Trial(greeting=options["greeting"]),
        )
        calls = []
        try:
            scenarios = _chosen(options["files"], options["tenant"], options["trade"] or "")
            for slug in {scenario.tenant for scenario in scenarios}:
                tenant_called(slug)
            for played in play_all(scenarios, conditions):
                calls.append(played)
                self._show(played, options)
        except ScenarioError as error:
            raise CommandError(error, returncode=2) from error
        passed = sum(not played.failures for played in calls)
        if not options["json"]:
            disclosed = sum(bool(played.outcome.disclosures) for played in calls)
            self.stdout.write(f"Disclosures: {disclosed} of {len(calls)} calls.")
            self.stdout.write(f"{passed} of {len(calls)} scenarios passed.")
        if passed < len(calls):
            sys.exit(1)

    def _show(self, played: Played, options: dict[str, Any]) -> None:
        outcome, faults = played.outcome, played.failures
        if options["json"]:
            self.stdout.write(json.dumps(_report(played)))
            return
        mark = self.style.ERROR("FAIL") if faults else self.style.SUCCESS("ok  ")
        name = played.scenario.name + (f" ({played.voice})" if played.voice else "")
        self.stdout.write(f"{mark} {name}: {'; '.join(faults) or outcome.disposition}")
        if faults or options["transcripts"]:
            for line in outcome.transcript:
                meant = f"  (said: {line['meant']})" if "meant" in line else ""
                self.stdout.write(f"     {line['speaker']:>6}: {line['text']}{meant}")
            for text in outcome.texts:
                self.stdout.write(f"       text: to {text['to']}: {text['body']}")


def _chosen(files: list[Path], slug: str | None, trade: str) -> list[Scenario]:
    if files:
        instead = {key: value for key, value in (("tenant", slug), ("trade", trade)) if value}
        return [each.model_copy(update=instead) for each in read_scenarios(files)]
    tenant = tenant_called(slug or DEMO)
    with tenant_scope(tenant):
        if slug:
            return scenarios_for(tenant, trade)
        if trade:
            return suite_for_trade(tenant, trade, A_MONDAY, whole=True)
        others = [each for each in TRADES if each != "plumbing"]
        return [
            *read_scenarios([BUILT_IN]),
            *suite_for(tenant, trade="plumbing", now=A_MONDAY),
            *(x for each in others for x in suite_for_trade(tenant, each, A_MONDAY, whole=False)),
        ]


def _report(played: Played) -> dict[str, Any]:
    outcome = played.outcome
    return {
        "name": played.scenario.name,
        "passed": not played.failures,
        "disposition": outcome.disposition,
        "reason": outcome.result.get("reason"),
        "appointment": next(iter(outcome.appointments), None),
        "appointments": outcome.appointments[: outcome.own_appointments],
        "texts": outcome.texts,
        "transcript": outcome.transcript,
        "result": outcome.result,
        "refusals": outcome.refusals,
        "disclosures": outcome.disclosures,
        "voice": played.voice,
        "failures": played.failures,
    }
