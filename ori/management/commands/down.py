from typing import Any

from ori.management.base import StandaloneCommand
from ori.ops.embedded.supervisor import stop_everything_else, supervisor


class Command(StandaloneCommand):
    help = "Stop everything that runs for this ORI_HOME, including `ori up`. The data stays."

    def handle(self, *args: Any, **options: Any) -> None:
        supervisor.stop(patience_s=60)
        stop_everything_else()
