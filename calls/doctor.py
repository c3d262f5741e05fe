"""`ori doctor`: does a call to each number reach Ori, and can Ori hear and speak?"""

import asyncio
from collections.abc import Iterator
from typing import Any

import requests
from django.conf import settings
from django.urls import reverse
from twilio.base.exceptions import TwilioException
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from calls.speech import capacity
from calls.speech.voices import voice_files
from calls.speech.whisper import whisper_dir
from calls.telephony.twiml import MEDIA_PATH, socket_url
from ori.doctor import PATIENCE_S, Finding, fail, ok, run, warn
from ori.embeddings import embedder
from ori.twilio import RETRIES
from ori.weights import WeightsUnavailable
from tenants.doctor import chosen, examine_each
from tenants.models import Tenant
from tenants.twilio_account import twilio_for


def examine(slug: str | None) -> Iterator[Finding]:
    yield from examine_each(slug, {"numbers": numbers})
    yield from run("audio-socket", audio_socket())
    yield from run("models", models({tenant.voice for tenant in chosen(slug)}))


def models(voices: set[str]) -> Iterator[Finding]:
    try:
        whisper_dir(settings.ORI_WHISPER_MODEL)
        for voice in voices:
            voice_files(voice)
        embedder()
    except WeightsUnavailable as error:
        yield fail(str(error), "Let this machine reach huggingface.co, and run `ori fetch_models`.")
    else:
        yield ok("The recogniser, the voices and the embedder are on disk.")
        yield speed(capacity.measure(), settings.ORI_VOICE_CAPACITY)


def speed(machine: capacity.Capacity, setting: int) -> Finding:
    detail = (
        f"A turn takes {machine.turn_s:.1f} s of processor time, so with {machine.cores} cores "
        f"this machine can carry {machine.calls} calls at once."
    )
    if setting > machine.calls:
        fix = "Unset it, unless speech is hosted. A call too many then goes to the transfer number."
        return warn(f"{detail} ORI_VOICE_CAPACITY is {setting}.", fix)
    return ok(detail)


def audio_socket() -> Iterator[Finding]:
    """A proxy that passes pages but not WebSockets lets a call ring and never be heard."""
    if not settings.ORI_PUBLIC_URL.startswith("https://"):
        return
    url = socket_url(MEDIA_PATH)
    try:
        asyncio.run(_open_socket(url))
    except (OSError, WebSocketException) as error:
        yield fail(
            f"A call's audio cannot get through {url}: {error}",
            "Have the proxy pass WebSockets (the Upgrade and Connection headers, over HTTP/1.1).",
        )
    else:
        yield ok("WebSockets get through, so a call's audio can.")


async def _open_socket(url: str) -> None:
    """The threaded client can hang for good on a TLS handshake that times out."""
    async with connect(url, open_timeout=PATIENCE_S):
        pass


def numbers(tenant: Tenant) -> Iterator[Finding]:
    ours = list(tenant.number_set.values_list("e164", flat=True))
    if not ours:
        yield warn("It has no phone number, so it takes no calls.", "Add its Twilio number.")
    twilio = twilio_for(tenant)
    if twilio is None:
        return
    for e164 in ours:
        try:
            # Twilio's filter also matches a part of a number.
            listed = twilio.client.incoming_phone_numbers.list(phone_number=e164)
        except (TwilioException, requests.RequestException, ValueError):
            yield fail(f"Twilio would not list {e164}.", "Put the Twilio account right first.")
            continue
        number = next((each for each in listed if each.phone_number == e164), None)
        if number is None:
            yield fail(
                f"{e164} is not a number of Twilio account {twilio.account_sid}.",
                "Correct the number, or enter the credentials of the account that owns it.",
            )
        else:
            yield from list(number_faults(number)) or [ok(f"Twilio sends {e164}'s calls to Ori.")]


def number_faults(number: Any) -> Iterator[Finding]:
    e164 = number.phone_number
    if not number.capabilities.get("voice"):
        yield fail(f"{e164} cannot take calls.", "Buy a number that has Voice and SMS.")
    if not number.capabilities.get("sms"):
        yield warn(f"{e164} cannot send texts.", "Buy a number that has Voice and SMS.")
    if number.voice_application_sid or number.trunk_sid:
        yield fail(
            f"{e164} is given to a TwiML app or SIP trunk, so Twilio ignores its webhooks.",
            "In Twilio's console, configure the number with a webhook instead.",
        )
    yield from webhook_faults(
        e164, "A call comes in", "telephony:incoming", number.voice_url, number.voice_method
    )
    yield from webhook_faults(
        e164,
        "Call status changes",
        "telephony:status",
        number.status_callback,
        number.status_callback_method,
    )
    if number.capabilities.get("sms"):
        yield from webhook_faults(
            e164, "A message comes in", "message-incoming", number.sms_url, number.sms_method
        )
    fallback = number.voice_fallback_url
    if not fallback or fallback.startswith(f"{settings.ORI_PUBLIC_URL}/"):
        yield warn(
            f"{e164} has no fallback outside Ori, so callers are cut off while Ori is down.",
            "Set “Primary handler fails” to a TwiML Bin that dials your transfer number "
            "(see docs/phone-setup.md).",
        )


def webhook_faults(
    e164: str, label: str, view: str, url: str | None, method: str | None
) -> Iterator[Finding]:
    wanted = settings.ORI_PUBLIC_URL + reverse(view)
    fix = f"In Twilio's console, set “{label}” to {wanted}{RETRIES} with HTTP POST."
    address, _, retries = (url or "").partition("#")
    if address != wanted:
        yield fail(f"“{label}” for {e164} is {address or 'empty'}.", fix)
    elif (method or "POST").upper() != "POST":
        yield fail(f"“{label}” for {e164} uses {method}.", fix)
    elif not retries:
        yield warn(f"Twilio will not repeat a failed “{label}” request for {e164}.", fix)
