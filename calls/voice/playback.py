"""Hearing a taped answer to a read-back, by the floor's rules for a live one."""

from functools import partial

from calls.speech.codec import PHONE_RATE, mulaw_decode
from calls.speech.transcript import NO_HINTS
from calls.voice.detectors import voice_detector
from calls.voice.languages import ENGLISH
from calls.voice.queues import RECOGNITION
from calls.voice.turn_taking import LEAD_IN_S, PAUSE_S
from calls.voice.unanswered import TapedAnswer
from ori.dialogue.events import Said

# A caller who was still on the line must have left this long for a "but".
FINISHED_S = 0.6


async def hear(answer: TapedAnswer) -> Said | None:
    """None unless they said something, and had finished saying it."""
    pcm16 = mulaw_decode(answer.mulaw)
    voiced = await RECOGNITION.run(partial(_voiced_moments, pcm16))
    if not voiced:
        return None
    if not answer.hung_up and len(answer.mulaw) / PHONE_RATE - voiced[-1] < FINISHED_S:
        return None
    following = [*voiced[1:], float("inf")]
    first_pause = next(
        at for at, then in zip(voiced, following, strict=True) if then - at > PAUSE_S
    )
    start, end = (
        2 * max(0, round(at * PHONE_RATE)) for at in (voiced[0] - LEAD_IN_S, voiced[-1] + PAUSE_S)
    )
    heard = await RECOGNITION.run(
        partial(ENGLISH.transcribe, pcm16[start:end], PHONE_RATE, asking="confirm", hints=NO_HINTS)
    )
    if ENGLISH.is_backchannel(heard.text):
        return None
    return Said(heard.text, heard_to_end=first_pause >= answer.marked_at / PHONE_RATE)


def _voiced_moments(pcm16: bytes) -> list[float]:
    detector = voice_detector()
    detector.set_sample_rate(PHONE_RATE)
    size = 2 * detector.num_frames_required()
    windows = (pcm16[at : at + size] for at in range(0, len(pcm16) - size + 1, size))
    return [
        detector.heard_until
        for window in windows
        if detector.voice_confidence(window) >= detector.params.confidence
    ]
