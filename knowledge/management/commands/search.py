import json
import textwrap
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from knowledge.api.schemas import Result
from knowledge.management.base import CollectionCommand, input_lines
from knowledge.models import Collection
from knowledge.retrieval.search import Hit, search


class Command(CollectionCommand):
    help = "Search a collection for each line of standard input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--limit", type=int, default=10, help="results for each query (10)")

    def run(self, collection: Collection, options: dict[str, Any]) -> None:
        if options["limit"] < 1:
            raise CommandError("--limit must be at least 1.")
        for query in input_lines():
            hits = search(collection, query, limit=options["limit"])
            if options["json"]:
                results = [Result.of(hit).model_dump() for hit in hits]
                self.stdout.write(json.dumps({"query": query, "results": results}))
            else:
                lines = [_describe(hit) for hit in hits] or ["Nothing found."]
                self.stdout.write("\n".join([query, *lines, "\n"]))
            self.stdout.flush()


def _describe(hit: Hit) -> str:
    passage = hit.passage
    place = [passage.document.key, passage.section, passage.page and f"page {passage.page}"]
    excerpt = textwrap.shorten(passage.text, 160, placeholder="…")
    return f"  {hit.score:.3f}  {' · '.join(str(part) for part in place if part)}\n{'':9}{excerpt}"
