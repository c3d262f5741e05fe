import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from ori.files.spreadsheets import MAX_MB, Unreadable
from outreach.customer_lists import asking
from outreach.customer_lists.importing import Plan, Result, Verdict, import_customers
from outreach.customer_lists.reading import CustomerList, read_customers
from outreach.customer_lists.refusals import Answers, answer
from tenants.accounts import audit
from tenants.management.base import tenant_called
from tenants.scope import tenant_scope


class Command(BaseCommand):
    help = "Import customers from a CSV, XLSX or vCard file. Exits 1 if a row was skipped."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--tenant", required=True, help="the business's slug")
        parser.add_argument("--dry-run", action="store_true", help="show each row, and save none")
        parser.add_argument("--json", action="store_true", help="print one JSON object a row")
        asking.add_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        tenant, path = tenant_called(options["tenant"]), options["file"]
        listed = _read(path, tenant.region)
        answers = asking.from_options(options)
        _insist_on_answers(listed, answers)
        with tenant_scope(tenant):
            if options["dry_run"]:
                plan = Plan(tenant, listed, answers)
            else:
                now = timezone.now()
                plan = import_customers(tenant, listed, answers, source=path.name, now=now)
                if plan.changes_anything:
                    audit.record(tenant, f"Imported customers: {plan}", by="ori import_customers")
        for verdict in plan.verdicts:
            if options["json"]:
                self.stdout.write(json.dumps(_as_json(verdict), ensure_ascii=False))
            elif verdict.remarks or options["dry_run"]:
                entry = verdict.entry
                who = ", ".join(filter(None, [verdict.result, entry.name[:200], *entry.numbers]))
                self.stdout.write(" ".join([f"line {entry.line}: {who}.", *verdict.remarks]))
        if not options["json"]:
            self.stdout.write(f"{plan} Nothing was saved." if options["dry_run"] else str(plan))
        if listed.unused_columns:
            self.stderr.write(f"Columns not used: {', '.join(listed.unused_columns)}.")
        if plan.counts[Result.SKIPPED]:
            raise CommandError("Some rows were skipped.")


def _read(path: Path, region: str) -> CustomerList:
    try:
        with path.open("rb") as file:
            return read_customers(file.read(MAX_MB * 2**20 + 1), region=region)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}") from error
    except Unreadable as problem:
        raise CommandError(f"{path}: {problem}") from problem


def _insist_on_answers(listed: CustomerList, answers: Answers) -> None:
    if open_questions := [
        f'"{heading}" may mean "do not contact": line {first.line} says "{first.doubts[heading]}".'
        for heading, (first, *_) in listed.questions.items()
        if answer(answers, heading) is None
    ]:
        raise CommandError("\n".join([*open_questions, f"Nothing was imported. {asking.ADVICE}"]))


def _as_json(verdict: Verdict) -> dict[str, object]:
    details = ("line", "name", "company", "numbers", "email", "address")
    return {name: getattr(verdict.entry, name) for name in details} | {
        "result": verdict.result,
        "opted_out": verdict.opts_out,
        "remarks": verdict.remarks,
    }
