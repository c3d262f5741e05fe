from django.apps import AppConfig

from calls.voice import slots
from ori import health


class CallsConfig(AppConfig):
    name = "calls"

    def ready(self) -> None:
        health.register("voice", slots.has_worker)
