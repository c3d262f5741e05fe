import json
import pkgutil
from argparse import REMAINDER, ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandParser

from ori.management.base import StandaloneCommand, prepare_database


def benchmarks() -> dict[str, str]:
    """Each app's `benchmarks/<name>.py`, as dotted paths, so only the chosen one is imported."""
    return {
        module.name: f"{app.name}.benchmarks.{module.name}"
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "benchmarks")])
        if not module.name.startswith("_")
    }


class Command(StandaloneCommand):
    help = "Run a benchmark. `ori bench NAME --help` describes one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="one JSON object a line")
        parser.add_argument("name", choices=sorted(benchmarks()))
        parser.add_argument("arguments", nargs=REMAINDER, help="the benchmark's own")

    def handle(self, *args: Any, **options: Any) -> None:
        benchmark = import_module(benchmarks()[options["name"]])
        parser = CommandParser(prog=f"ori bench {options['name']}", description=benchmark.__doc__)
        parser.add_argument("--json", action="store_true", default=options["json"])
        benchmark.add_arguments(parser)
        chosen = parser.parse_args(options["arguments"])
        if getattr(benchmark, "NEEDS_DATABASE", False):
            prepare_database()
        for result in benchmark.run(chosen):
            self.stdout.write(json.dumps(result) if chosen.json else _aligned(result))
            self.stdout.flush()


def _aligned(result: dict[str, object]) -> str:
    width = max(map(len, result), default=0)
    return "".join(f"{name:<{width}}  {value}\n" for name, value in result.items()) + "\n"
