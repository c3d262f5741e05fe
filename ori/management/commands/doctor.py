import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from django.core.management import CommandError

from ori.config.home import SetupError
from ori.management.base import StandaloneCommand, prepare_database
from ori.ops.doctor import Finding, Status, examiners, fail


class Command(StandaloneCommand):
    help = "Check that Ori can take a real call, and say how to fix what cannot. Exits 1 if not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--tenant", help="one business's short name (default: all but the demo data)"
        )
        parser.add_argument("--json", action="store_true", help="one JSON object for each finding")

    def handle(self, *args: Any, tenant: str | None, **options: Any) -> None:
        counts: Counter[Status] = Counter()
        for finding in findings(tenant):
            counts[finding.status] += 1
            self.stdout.write(json.dumps(asdict(finding)) if options["json"] else self.say(finding))
        summary = ", ".join(f"{counts[status]} {status}" for status in Status)
        if counts[Status.FAIL]:
            raise CommandError(f"Ori is not ready for calls ({summary}).")
        self.stderr.write(f"Ori is ready for calls ({summary}).", style_func=str)

    def say(self, finding: Finding) -> str:
        paint = {
            Status.OK: self.style.SUCCESS,
            Status.WARN: self.style.WARNING,
            Status.FAIL: self.style.ERROR,
        }[finding.status]
        whose = f"{finding.tenant}: " if finding.tenant else ""
        line = f"{paint(finding.status.ljust(4))}  {whose}{finding.detail}"
        return f"{line}\n      Fix: {finding.fix}" if finding.fix else line


def findings(slug: str | None) -> Iterator[Finding]:
    try:
        prepare_database()
    except SetupError as error:
        unreachable = fail(str(error), "Nothing else can be checked until this is put right.")
        yield replace(unreachable, check="services")
        return
    for examine in examiners():
        yield from examine(slug)
