"""Everything Ori tells Twilio to do. These words are in Twilio's voice and need no worker."""

from django.conf import settings
from django.urls import reverse
from twilio.twiml.voice_response import VoiceResponse

from calls.models import Call, Emergency
from ori.net.twilio import RETRIES
from tenants.models import Tenant

MEDIA_PATH = "twilio/voice/media"
RING_S = 25
VOICEMAIL_S = 120


def stream(call: Call, token: str) -> str:
    """However the stream ends, even by a crash, Twilio then asks what to do with the caller."""
    response = VoiceResponse()
    response.connect().stream(url=socket_url(MEDIA_PATH)).parameter(name="token", value=token)
    response.redirect(_next_step("after-stream", call))
    return str(response)


def ring(call: Call) -> str:
    response = VoiceResponse()
    if call.trouble:
        response.say(f"Please hold while I connect you to someone at {call.tenant.name}.")
    dial = response.dial(
        action=_next_step("after-ringing", call), timeout=RING_S, caller_id=call.dialled_number
    )
    dial.number(call.transfer_to, url=webhook_url("brief", call.pk))
    return str(response)


def brief(call: Call) -> str:
    """Heard only by the person rung. Their voicemail presses nothing, so it is hung up on."""
    words = f"A call for {call.tenant.name}. {call.briefing} Press any key to take it."
    return _ask_for_a_key(words, webhook_url("accept", call.pk))


def ask_to_acknowledge(emergency: Emergency) -> str:
    words = (
        f"This is the automated assistant at {emergency.tenant.name}. {emergency.summary[:1000]} "
        "Press any key if you will deal with it."
    )
    return _ask_for_a_key(words, webhook_url("acknowledge", emergency.call_id))


def voicemail(call: Call) -> str:
    response = VoiceResponse()
    response.say(_leave_a_message(call.tenant))
    # The action is lost if the recording is empty, and may be if the caller hangs up.
    left = webhook_url("voicemail", call.pk)
    response.record(action=left, recording_status_callback=left, max_length=VOICEMAIL_S)
    response.say("I didn't hear a message. Goodbye.")
    response.hangup()
    return str(response)


def voicemail_without_ori(tenant: Tenant, *, then: str) -> str:
    """Nothing tells Ori of this recording. It finds it in Twilio's log."""
    response = VoiceResponse()
    response.say(_leave_a_message(tenant))
    response.record(action=then, max_length=VOICEMAIL_S)
    return str(response)


def hang_up(words: str = "") -> str:
    response = VoiceResponse()
    if words:
        response.say(words)
    response.hangup()
    return str(response)


def busy() -> str:
    response = VoiceResponse()
    response.reject(reason="busy")
    return str(response)


def carry_on() -> str:
    return str(VoiceResponse())


def _leave_a_message(tenant: Tenant) -> str:
    return (
        f"Nobody at {tenant.name} can take your call just now. If anyone is in danger, "
        "hang up and call nine one one. Otherwise leave your name, number and message "
        "after the tone."
    )


def _ask_for_a_key(words: str, action: str) -> str:
    response = VoiceResponse()
    response.gather(action=action, num_digits=1, finish_on_key="", timeout=6).say(words)
    response.hangup()
    return str(response)


def _next_step(name: str, call: Call) -> str:
    return webhook_url(name, call.pk, len(call.instructions) + 1)


def webhook_url(name: str, *args: object) -> str:
    return f"{settings.ORI_PUBLIC_URL}{reverse(f'telephony:{name}', args=args)}{RETRIES}"


def socket_url(path: str) -> str:
    return f"{settings.ORI_PUBLIC_URL.replace('http', 'ws', 1)}/{path}"
