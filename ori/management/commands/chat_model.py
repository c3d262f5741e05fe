import signal
import time
from argparse import ArgumentParser
from typing import Any

from ori.management.base import StandaloneCommand
from ori.ml.local_model.catalogue import DEFAULT, MODELS, weights_for
from ori.ml.local_model.server import local_endpoint, serving


class Command(StandaloneCommand):
    help = "Run a chat model on this machine. Ori uses it for as long as it runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "model",
            nargs="?",
            default=DEFAULT,
            help=f"{', '.join(MODELS)}, or the path of a GGUF file (default: {DEFAULT})",
        )
        parser.add_argument("--threads", type=int, help="CPU threads (default: one for each core)")

    def handle(self, *args: Any, model: str, threads: int | None, **options: Any) -> None:
        for ending in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, signal.default_int_handler)
        with serving(weights_for(model), threads=threads) as endpoint:
            self.stdout.write(f"{endpoint} is ready, and Ori is using it. Ctrl-C stops it.")
            self.stdout.flush()
            while local_endpoint() == endpoint:
                time.sleep(0.5)
        self.stdout.write("The chat model has stopped.")
