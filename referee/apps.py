from importlib import import_module

from django.apps import AppConfig


class RefereeConfig(AppConfig):
    name = "referee"

    def ready(self) -> None:
        import_module("referee.papers.erasure")
