import json
import os
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from knowledge.answering.customers.replies import fetch_models_for
from knowledge.ingestion.embedding import catch_up
from knowledge.ingestion.sources import add_source, is_address, open_collection, slug_for
from knowledge.ingestion.store import Outcome
from knowledge.ingestion.sync import Report, sync
from knowledge.management.base import CollectionCommand
from knowledge.models import Collection
from tenants.models import Tenant

PROGRESS_EVERY_S = 5
MESSAGES_SHOWN = 50


class Command(CollectionCommand):
    help = "Read files, folders and sites into a collection, and return once it is fully indexed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or a URL")
        parser.add_argument("--only", dest="pattern", help="read only the paths that match a glob")
        parser.add_argument("--resync-hours", type=int, help="read it again this often")
        parser.add_argument("--max-pages", type=int, help="where a site's crawl stops (2,000)")
        parser.add_argument("--mode", choices=Collection.Mode.values, help="how it is searched")
        parser.add_argument(
            "--for-customers", action="store_true", help="let callers be answered from it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for path in options["paths"]:
            if not is_address(path) and not (path and Path(path).expanduser().exists()):
                raise CommandError(f"There is no file or folder called {path!r}.")
        for name, most in [("resync_hours", 24 * 365), ("max_pages", 1_000_000)]:
            if options[name] is not None and not 0 < options[name] <= most:
                raise CommandError(f"--{name.replace('_', '-')} must be from 1 to {most:,}.")
        super().handle(*args, **options)

    def find_collection(self, tenant: Tenant, name: str) -> Collection:
        if not slug_for(name):
            raise CommandError("A collection's name needs a letter or a digit.")
        try:
            return super().find_collection(tenant, name)
        except CommandError:
            return open_collection(tenant, name)

    def run(self, collection: Collection, options: dict[str, Any]) -> None:
        if options["mode"]:
            Collection.objects.filter(pk=collection.pk).update(mode=options["mode"])
        if options["for_customers"]:
            Collection.objects.filter(pk=collection.pk).update(for_customers=True)
        names = ["pattern", "resync_hours", "max_pages"]
        settings = {name: options[name] for name in names if options[name] is not None}
        self.shown_at = time.monotonic()
        claimed: set[int] = set()
        read_something = False
        for path in options["paths"]:
            source = add_source(collection, path, **settings)
            self.stage = f"Reading {path}"
            report = sync(source, claimed=claimed, on_progress=self.show_progress)
            assert report is not None
            self.show_report(path, report, as_json=options["json"])
            read_something |= report.has_documents or report.counts[Outcome.REMOVED] > 0

        self.stage = "Embedding"
        problem = catch_up(collection, threads=os.cpu_count() or 1, on_progress=self.show_progress)
        if problem:
            raise CommandError(f"It can be searched by words, but embedding stopped: {problem}")
        if not read_something:
            raise CommandError("Nothing could be read.")
        fetch_models_for(collection)
        if not options["json"]:
            count = collection.passage_count
            self.stdout.write(f"{collection.slug} has {count:,} passage{pluralize(count)}.")

    def show_progress(self, done: int, total: int) -> None:
        if time.monotonic() - self.shown_at > PROGRESS_EVERY_S:
            self.shown_at = time.monotonic()
            self.stderr.write(f"{self.stage}: {done:,} of {total:,}", str)

    def show_report(self, path: str, report: Report, *, as_json: bool) -> None:
        messages = report.problems + report.notes
        for message in messages[:MESSAGES_SHOWN]:
            self.stderr.write(message, str)
        if len(messages) > MESSAGES_SHOWN:
            self.stderr.write(f"… and {len(messages) - MESSAGES_SHOWN:,} more.", str)
        if as_json:
            counts = {str(outcome): report.counts[outcome] for outcome in Outcome}
            line = {"path": path, **counts, "problems": report.problems, "notes": report.notes}
            self.stdout.write(json.dumps(line))
        else:
            self.stdout.write(f"{path}: {report}")
