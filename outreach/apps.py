from importlib import import_module

from django.apps import AppConfig


class OutreachConfig(AppConfig):
    name = "outreach"

    def ready(self) -> None:
        import_module("outreach.notices.bookings").subscribe()
        import_module("outreach.inbound.text_back").subscribe()
        import_module("outreach.threads.leads").connect()
        import_module("outreach.campaigns.agent").connect()
