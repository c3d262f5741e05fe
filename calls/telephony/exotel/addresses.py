from django.conf import settings
from django.urls import reverse

from calls.models import Call, ExotelAccount
from calls.telephony.twiml import socket_url

MEDIA_PATH = "exotel/media"


def stream_url(account: ExotelAccount, call: Call | None = None) -> str:
    """With no call, the address for the Voicebot applet that takes ring-backs."""
    base = socket_url(f"{MEDIA_PATH}/{account.secret}")
    return f"{base}/{call.pk}" if call else base


def status_url(account: ExotelAccount, call: Call) -> str:
    return settings.ORI_PUBLIC_URL + reverse("exotel:status", args=[account.secret, call.pk])
