"""Speaks a scripted caller's lines down a simulated phone line into the calls' recogniser."""

import re
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from piper.phonemize_espeak import EspeakPhonemizer

from calls.speech.codec import PHONE_RATE, resample, through_phone_line, to_pcm16, to_samples
from calls.speech.recogniser import recogniser
from calls.speech.transcript import Hints, Transcript
from calls.speech.voices import speak
from ori.language.spoken import say_digits_as_words

STUDIO_RATE = 16_000
HALF_A_SECOND = bytes(STUDIO_RATE)
# Nobody says a thing twice in just the same way. Each take is a little slower or faster.
SPEEDS = (1.0, 0.94, 1.05, 0.9, 1.09)

_SPELLED = re.compile(r"\b[A-Z](?:-[A-Z])+\b")
_phonemizer = cache(EspeakPhonemizer)


@dataclass(frozen=True)
class PhoneLine:
    """One caller's voice over 8 kHz mu-law, with noise this many decibels below it."""

    voice: str
    noise_db: int | None = None
    take: int = 0

    def hear(self, text: str, asking: str, repeats: int, hints: Hints) -> Transcript:
        audio = self.carry(text, self.take + repeats)
        return recogniser().transcribe(audio, PHONE_RATE, asking=asking, hints=hints)

    def sounds_the_same(self, one: str, other: str) -> bool:
        return _phonemes(one) == _phonemes(other)

    def carry(self, text: str, take: int) -> bytes:
        words = _SPELLED.sub(lambda run: run[0].replace("-", ", "), say_digits_as_words(text))
        sentence = words if words.endswith((".", "?", "!")) else f"{words}."
        speech = speak(sentence, voice=self.voice, sample_rate=STUDIO_RATE, steady=True)
        speech = resample(speech, round(STUDIO_RATE * SPEEDS[take % len(SPEEDS)]), STUDIO_RATE)
        padded = HALF_A_SECOND + speech + HALF_A_SECOND
        if self.noise_db is not None and speech:
            level = float(np.std(to_samples(speech))) / 10 ** (self.noise_db / 20)
            noise = _pink_noise(len(padded) // 2, seed=zlib.crc32(f"{take} {text}".encode()))
            padded = to_pcm16(to_samples(padded) + level * noise)
        return through_phone_line(padded, STUDIO_RATE)


def _pink_noise(length: int, *, seed: int) -> np.ndarray:
    """Like a fan or a road, at unit power."""
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(length))
    hertz = np.fft.rfftfreq(length, 1 / STUDIO_RATE)
    noise = np.fft.irfft(spectrum / np.sqrt(np.maximum(hertz, 100)), length)
    return np.asarray(noise / noise.std())


def _phonemes(text: str) -> str:
    """As espeak pronounces it, less stress and the gaps between words."""
    sentences = _phonemizer().phonemize("en-us", say_digits_as_words(text))
    return re.sub(r"[ˈˌ\W]", "", "".join(map("".join, sentences)))
