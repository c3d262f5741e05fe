"""Speaks a scripted caller's lines down a simulated phone line into the calls' recogniser."""

from calls.speech.codec import PHONE_RATE, through_phone_line
from calls.speech.recogniser import recogniser
from calls.speech.voices import speak
from ori.language.spoken import say_digits_as_words

# Nobody says a thing twice in just the same way, so a repeat is in another voice.
VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
STUDIO_RATE = 16_000
HALF_A_SECOND = bytes(STUDIO_RATE)


def hear_spoken(text: str, asking: str, repeats: int) -> str:
    words = say_digits_as_words(text)
    speech = speak(words, voice=VOICES[repeats % len(VOICES)], sample_rate=STUDIO_RATE, steady=True)
    on_the_line = through_phone_line(HALF_A_SECOND + speech + HALF_A_SECOND, STUDIO_RATE)
    return recogniser().transcribe(on_the_line, PHONE_RATE, asking=asking)
