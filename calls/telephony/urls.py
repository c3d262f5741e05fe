"""Twilio's webhooks, and the carriers' media sockets."""

from django.urls import path

from calls.telephony import webhooks
from calls.telephony.exotel import addresses
from calls.telephony.exotel.stream import exotel_stream
from calls.telephony.relay import relay
from calls.telephony.twiml import MEDIA_PATH

app_name = "telephony"

urlpatterns = [
    path("", webhooks.incoming, name="incoming"),
    path("status", webhooks.status, name="status"),
    path("<uuid:call_id>/answered", webhooks.answered, name="answered"),
    path("<uuid:call_id>/finished", webhooks.finished, name="finished"),
    path("<uuid:call_id>/after-stream/<int:step>", webhooks.after_stream, name="after-stream"),
    path("<uuid:call_id>/after-ringing/<int:step>", webhooks.after_ringing, name="after-ringing"),
    path("<uuid:call_id>/brief", webhooks.brief, name="brief"),
    path("<uuid:call_id>/accept", webhooks.accept, name="accept"),
    path("<uuid:call_id>/acknowledge", webhooks.acknowledge, name="acknowledge"),
    path("<uuid:call_id>/voicemail", webhooks.voicemail, name="voicemail"),
]


ROUTES = {
    MEDIA_PATH: relay,
    f"{addresses.MEDIA_PATH}/<slug:secret>": exotel_stream,
    f"{addresses.MEDIA_PATH}/<slug:secret>/<uuid:call_id>": exotel_stream,
}

sockets = [path(route, socket) for route, socket in ROUTES.items()]  # type: ignore[arg-type]
