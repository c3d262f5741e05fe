from django.apps import AppConfig
from django.utils.module_loading import import_string

from calls.signals import call_changed
from calls.voice import slots
from ori import health


class CallsConfig(AppConfig):
    name = "calls"

    def ready(self) -> None:
        health.register("voice", slots.has_worker)
        call_changed.connect(import_string("calls.studio.broadcast.announce"))
        listen_with = import_string("outreach.attachments.fetching.listen_with")
        listen_with("calls.telephony.voice_notes.transcribe")
        import_string("calls.costs.pricing.subscribe")()
        import_string("calls.evaluation.checks.subscribe")()
        # After pricing, whose figure it charges to the widget.
        import_string("calls.embed.outcomes.subscribe")()
