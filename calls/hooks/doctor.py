"""`ori doctor`: does a call to each number reach Ori, and can Ori hear and speak?"""

import asyncio
from collections.abc import Iterator

from django.conf import settings
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from calls.numbers import account, wiring
from calls.speech import capacity
from calls.speech.voices import voice_files
from calls.speech.whisper import whisper_dir
from calls.telephony.twiml import MEDIA_PATH, socket_url
from ori.ml.embeddings import embedder
from ori.ml.weights import WeightsUnavailable
from ori.net.twilio import FAULTS
from ori.ops.doctor import PATIENCE_S, Finding, fail, ok, run, warn
from tenants.business.twilio_account import twilio_for
from tenants.hooks.doctor import chosen, examine_each
from tenants.models import Tenant


def examine(slug: str | None) -> Iterator[Finding]:
    yield from examine_each(slug, {"numbers": numbers, "twilio-settings": account_settings})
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
        yield warn(
            "It has no phone number, so it takes no calls.", "Add one under Settings → Phone line."
        )
    twilio = twilio_for(tenant)
    if twilio is None:
        return
    for e164 in ours:
        try:
            number = wiring.find(twilio, e164)
        except FAULTS:
            yield fail(f"Twilio would not list {e164}.", "Put the Twilio account right first.")
            continue
        if number is None:
            yield fail(
                f"{e164} is not a number of Twilio account {twilio.account_sid}.",
                "Correct the number, or enter the credentials of the account that owns it.",
            )
        else:
            found = [each.finding for each in wiring.faults(tenant, twilio, number)]
            yield from found or [ok(f"Twilio sends {e164}'s calls and texts to Ori.")]


def account_settings(tenant: Tenant) -> Iterator[Finding]:
    if tenant.line and (twilio := twilio_for(tenant)):
        yield from account.findings(tenant, twilio)
