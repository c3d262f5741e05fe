from importlib import import_module

from django.apps import AppConfig


class OutreachConfig(AppConfig):
    name = "outreach"

    def ready(self) -> None:
        import_module("outreach.booking_texts").subscribe()
        import_module("outreach.text_back").subscribe()
        import_module("outreach.leads").connect()
        import_module("outreach.campaigns.agent").connect()
