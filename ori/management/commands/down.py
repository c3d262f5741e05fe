from typing import Any

from ori.embedded import stores
from ori.management.base import StandaloneCommand


class Command(StandaloneCommand):
    def handle(self, *args: Any, **options: Any) -> None:
        stores.stop()
