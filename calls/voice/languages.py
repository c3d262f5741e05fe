"""All that differs in the pipeline between a call in English and one in Hindi."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from django.conf import settings

from calls.speech import hindi_setup
from calls.speech.recogniser import recogniser
from calls.speech.transcript import Hints, Transcript
from calls.voice.endpointing import SOUNDS_UNFINISHED_S, patience_s
from ori.dialogue.readers.consent import is_backchannel
from ori.language import hinglish

# "Bayalis" is often followed, after a breath, by "hazaar paanch sau".
HINDI_BREATH_S = 0.8


class Transcribe(Protocol):
    def __call__(
        self, pcm16: bytes, sample_rate: int, *, asking: str, hints: Hints
    ) -> Transcript: ...


class Patience(Protocol):
    def __call__(self, text: str, *, asking: str, region: str, sounds_finished: bool) -> float: ...


@dataclass(frozen=True)
class Language:
    code: str
    transcribe: Transcribe
    patience_s: Patience
    is_backchannel: Callable[[str], bool]
    pronounce: Callable[[str], str]
    can_transcribe: Callable[[], bool] = lambda: True


def _english(pcm16: bytes, sample_rate: int, *, asking: str, hints: Hints) -> Transcript:
    return recogniser().transcribe(pcm16, sample_rate, asking=asking, hints=hints)


def _hindi(pcm16: bytes, sample_rate: int, *, asking: str, hints: Hints) -> Transcript:
    """Unprompted, so that nothing leans it towards a figure. A call never waits on a download."""
    if not hindi_setup.has_recogniser():
        return Transcript()
    return recogniser(settings.ORI_HINDI_WHISPER_MODEL, "hi").transcribe(pcm16, sample_rate)


def _hindi_patience_s(text: str, *, asking: str, region: str, sounds_finished: bool) -> float:
    return HINDI_BREATH_S if sounds_finished else SOUNDS_UNFINISHED_S


ENGLISH = Language("en", _english, patience_s, is_backchannel, pronounce=str)
HINDI = Language(
    "hi", _hindi, _hindi_patience_s, hinglish.is_nod, hinglish.pronounce, hindi_setup.has_recogniser
)
