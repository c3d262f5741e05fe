from typing import Any

from ori.embedded.supervisor import stop_everything_else, supervisor
from ori.management.base import StandaloneCommand


class Command(StandaloneCommand):
    help = "Stop everything that runs for this ORI_HOME, including `ori up`. The data stays."

    def handle(self, *args: Any, **options: Any) -> None:
        supervisor.stop(patience_s=60)
        stop_everything_else()
