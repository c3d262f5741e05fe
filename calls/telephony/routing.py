from django.urls import path

from calls.telephony.exotel import addresses
from calls.telephony.exotel.stream import exotel_stream
from calls.telephony.relay import relay
from calls.telephony.twiml import MEDIA_PATH

ROUTES = {
    MEDIA_PATH: relay,
    f"{addresses.MEDIA_PATH}/<slug:secret>": exotel_stream,
    f"{addresses.MEDIA_PATH}/<slug:secret>/<uuid:call_id>": exotel_stream,
}

sockets = [path(route, socket) for route, socket in ROUTES.items()]  # type: ignore[arg-type]
