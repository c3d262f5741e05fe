from django.urls import path

from calls.telephony.relay import relay
from calls.telephony.twiml import MEDIA_PATH

sockets = [path(MEDIA_PATH, relay)]  # type: ignore[arg-type]
