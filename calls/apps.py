from django.apps import AppConfig
from django.utils.module_loading import import_string

from calls.signals import call_changed
from calls.voice import slots
from ori.ops import health


class CallsConfig(AppConfig):
    name = "calls"

    def ready(self) -> None:
        health.register("voice", slots.has_worker)
        call_changed.connect(import_string("calls.studio.broadcast.announce"))
        listen_with = import_string("outreach.inbound.attachments.listen_with")
        listen_with("calls.speech.voice_notes.transcribe")
        import_string("calls.conversation.costs.subscribe")()
        import_string("calls.conversation.disclosure.subscribe")()
        # After pricing, whose figure it charges to the widget.
        import_string("calls.widget.outcomes.subscribe")()
