"""A booking's link: its id and a signature, short enough for a text."""

from base64 import b32encode
from datetime import datetime
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36

from tenants.models import Appointment

# 80 bits, in characters that every phone keeps in a link and that cost a text nothing extra.
SIGNATURE = 16
LOCAL_HOSTS = {"localhost", "127.0.0.1", "::1"}


def path_to(appointment: Appointment) -> str:
    token = int_to_base36(appointment.pk) + _signature(appointment, settings.SECRET_KEY)
    return reverse("booking-page", args=[token])


def masked_link(appointment: Appointment) -> str:
    """What a stored text holds, since viewers read texts and may not change bookings.

    It is "" while Ori has no address that a customer could reach.
    """
    if urlsplit(settings.ORI_PUBLIC_URL).hostname in LOCAL_HOSTS:
        return ""
    return settings.ORI_PUBLIC_URL + path_to(appointment)[:-SIGNATURE] + "*" * SIGNATURE


def unmasked(body: str, appointment: Appointment) -> str:
    path = path_to(appointment)
    return body.replace(path[:-SIGNATURE] + "*" * SIGNATURE, path)


def booking_for(token: str, now: datetime) -> Appointment | None:
    """None for a wrong token, and for a visit that is over or cancelled."""
    number, signature = token[:-SIGNATURE], token[-SIGNATURE:].lower()
    try:
        pk = base36_to_int(number)
    except ValueError:
        return None
    to_come = Appointment.objects.filter(status=Appointment.Status.BOOKED, ends_at__gt=now)
    if found := to_come.select_related("tenant").filter(pk=pk).first():
        for secret in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]:
            if constant_time_compare(signature, _signature(found, secret)):
                return found
    return None


def _signature(appointment: Appointment, secret: str) -> str:
    signed = f"{appointment.pk}:{appointment.key}"
    signed += f":{appointment.link_version}" if appointment.link_version else ""
    digest = salted_hmac("ori.booking-page", signed, secret, algorithm="sha256").digest()
    return b32encode(digest).decode()[:SIGNATURE].lower()
