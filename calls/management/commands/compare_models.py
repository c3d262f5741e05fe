import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from calls.evaluation.comparison import carry_out
from calls.models import Comparison
from calls.simulation.scenario import ScenarioError
from tenants.management.base import tenant_called
from tenants.models import ChatModel
from tenants.scope import tenant_scope

ROW = "{model:<28} {quality:>7} {refused:>7} {unanswered:>10} {median_ms:>9} {dollars_a_call:>14}"


class Command(BaseCommand):
    help = "Replay a business's latest calls through each of its chat models, and rank them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tenant", required=True)
        parser.add_argument("--judge", help="one of its models, by name; default: the first in use")
        parser.add_argument("--calls", type=int, choices=range(1, 51), default=10, metavar="N")
        parser.add_argument("--json", action="store_true", help="one JSON object a model")

    def handle(self, *args: str, **options: Any) -> None:
        tenant = tenant_called(options["tenant"])
        with tenant_scope(tenant):
            judge = ChatModel.objects.filter(model=options["judge"]).first()
            if options["judge"] and judge is None:
                raise CommandError(f"{tenant} has no chat model called {options['judge']!r}.")
            comparison = Comparison(tenant=tenant, calls=options["calls"], judge=judge)
            try:
                carry_out(comparison)
            except ScenarioError as error:
                raise CommandError(error) from error
        if not options["json"]:
            self.stdout.write(ROW.format(**{name: name for name in comparison.ranking[0]}))
        for standing in comparison.ranking:
            shown = ROW.format(**{name: str(value) for name, value in standing.items()})
            line = json.dumps(standing | {"judge": comparison.judged_by})
            self.stdout.write(line if options["json"] else shown)
