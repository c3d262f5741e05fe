"""What a real line does to a caller's audio, a frame at a time and the same in every run."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.signal import butter, lfilter

from calls.speech.codec import PHONE_RATE, Samples, mulaw_decode, mulaw_encode, to_pcm16, to_samples

# The made-up callers' usual level, as a fraction of full scale.
CALLER_RMS = 0.11
PRESENTER = "en_US-john-medium"
PROGRAMME = """Good evening, and welcome to the news at six. The council has voted to close the
bridge on Queen Street until Friday morning. Yes, that's right. My name is Oliver Bennett, and I
have lived at ninety Harbour Road for thirty years. No, I don't think so. In sport, the home side
won by four goals to two. Tomorrow will be cloudy, with showers in the afternoon."""
STREET_S = 20


@dataclass(frozen=True)
class Impairments:
    """Echo is in decibels against what Ori played, and other sounds against the caller."""

    echo_db: float | None = None
    echo_delay_ms: int = 200
    television_db: float | None = None
    street_db: float | None = None
    loss: float = 0.0  # the share of the caller's frames that never arrive
    seed: int = 0


CLEAN = Impairments()
LINES = {
    "clean": CLEAN,
    "loud-echo": Impairments(echo_db=-15),
    "faint-echo": Impairments(echo_db=-40, echo_delay_ms=400),
    "television": Impairments(television_db=-15),
    "street": Impairments(street_db=-15),
    "loss": Impairments(loss=0.03),
}


class ImpairedLine:
    def __init__(self, impairments: Impairments) -> None:
        self._impairments = impairments
        self._random = np.random.default_rng(impairments.seed)
        sounds = [(_television, impairments.television_db), (_street, impairments.street_db)]
        self._sounds = [
            sound() * CALLER_RMS * 10 ** (db / 20) for sound, db in sounds if db is not None
        ]
        self._at = int(self._random.integers(STREET_S * PHONE_RATE))
        self._path = _room(self._random)
        delay = impairments.echo_delay_ms * PHONE_RATE // 1000
        self._played = np.zeros(delay + len(self._path) - 1)

    def carry(self, said: bytes, played: bytes) -> bytes | None:
        """What Ori gets of a frame, or None if it is lost. All three are mu-law, of one length."""
        if self._impairments == CLEAN:
            return said
        mixed = to_samples(mulaw_decode(said)) + self._echo(to_samples(mulaw_decode(played)))
        for sound in self._sounds:
            mixed += sound.take(range(self._at, self._at + len(said)), mode="wrap")
        self._at += len(said)
        lost = self._random.random() < self._impairments.loss
        return None if lost else mulaw_encode(to_pcm16(mixed))

    def _echo(self, played: Samples) -> Samples:
        if self._impairments.echo_db is None:
            return np.zeros_like(played)
        history = np.concatenate([self._played, played])
        self._played = history[len(played) :]
        echo = np.convolve(history[: len(played) + len(self._path) - 1], self._path, "valid")
        return np.asarray(echo * 10 ** (self._impairments.echo_db / 20), np.float32)


def _room(random: np.random.Generator) -> Samples:
    """A direct sound, then 60 ms of reflections that are 6 dB weaker in all. Its gain is one."""
    taps = 60 * PHONE_RATE // 1000
    path = random.standard_normal(taps) * np.exp(-5 * np.arange(taps) / taps)
    path[0] = 2 * np.linalg.norm(path)
    return np.asarray(path / np.linalg.norm(path), np.float32)


@cache
def _television() -> Samples:
    from calls.speech.voices import speak  # A typed simulation lists the lines, and loads no voice.

    programme = " ".join(PROGRAMME.split())
    speech = to_samples(speak(programme, voice=PRESENTER, sample_rate=PHONE_RATE, steady=True))
    return _unit(np.convolve(speech, _room(np.random.default_rng(0))))


@cache
def _street() -> Samples:
    """A rumble that swells as traffic passes, and now and then a horn."""
    times = np.arange(STREET_S * PHONE_RATE) / PHONE_RATE
    hiss = np.random.default_rng(0).standard_normal(len(times))
    rumble = _unit(lfilter(*butter(1, [150, 600], "bandpass", fs=PHONE_RATE), hiss))
    horn = sum(np.sin(2 * np.pi * pitch * n * times) / n for pitch in (410, 505) for n in (1, 2, 3))
    return _unit(rumble * (1 + 0.6 * np.sin(2 * np.pi * times / 5)) + horn * (times % 10 > 9.6))


def _unit(sound: np.ndarray) -> Samples:
    return np.asarray(sound / sound.std(), np.float32)
