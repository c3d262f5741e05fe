import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from ori.files.spreadsheets import MAX_MB, Unreadable
from outreach.campaigns.importing import Report, import_list
from outreach.campaigns.pitches import enrol
from outreach.customer_lists import asking
from outreach.customer_lists.refusals import Answers, answer
from outreach.models import Campaign
from tenants.management.base import tenant_called
from tenants.models import Tenant
from tenants.scope import tenant_scope


class Command(BaseCommand):
    help = "Import prospects from a CSV or XLSX file. Exits 1 if a row was left out."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--tenant", required=True, help="the business's slug")
        parser.add_argument("--campaign", help="the name of a campaign to add them to")
        parser.add_argument("--json", action="store_true", help="print one JSON object a row")
        asking.add_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        tenant = tenant_called(options["tenant"])
        answers = asking.from_options(options)
        with tenant_scope(tenant):
            report = self.load(tenant, options["file"], options["campaign"], answers)
        if options["json"]:
            for entry, result in report.rows:
                consent = entry.consent and asdict(entry.consent)
                row = {
                    "number": entry.number,
                    "result": result,
                    **entry.details,
                    "consent": consent,
                }
                self.stdout.write(json.dumps(row, default=str, ensure_ascii=False))
        else:
            self.stdout.write(str(report))
        for remark in report.notes:
            self.stderr.write(remark)
        if report.problems:
            is_asking = any(answer(answers, each) is None for each in report.questions)
            advice = [f"Some columns are in question. {asking.ADVICE}"] if is_asking else []
            raise CommandError("\n".join(["Some rows were left out.", *report.problems, *advice]))

    def load(self, tenant: Tenant, path: Path, name: str | None, answers: Answers) -> Report:
        campaign = Campaign.objects.filter(name__iexact=name).first() if name else None
        if name and campaign is None:
            raise CommandError(f"{tenant.slug} has no campaign called {name!r}.")
        try:
            with path.open("rb") as file:
                data = file.read(MAX_MB * 2**20 + 1)
            report = import_list(tenant, path.name, data, now=timezone.now(), answers=answers)
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from error
        except Unreadable as problem:
            raise CommandError(f"{path}: {problem}") from problem
        if campaign:
            enrol(campaign, report.prospects)
        return report
