"""How many calls this machine can hear and answer at once, found by trying one turn."""

import time
from dataclasses import dataclass

from joblib import cpu_count

from calls.speech.codec import PHONE_RATE
from calls.speech.recogniser import recogniser
from calls.speech.voices import DEFAULT_VOICE, synthesise

SAMPLE = "It's four hundred and twelve Maple Avenue, in Scarborough."
TRIES = 3
# A call costs about one such turn in this time, with its stream and its dialogue.
TURN_EVERY_S = 4.0
# Turns arrive at random, so they begin to wait for one another well before the cores are full.
BUSY_SHARE = 0.5


@dataclass(frozen=True)
class Capacity:
    turn_s: float
    cores: int

    @property
    def calls(self) -> int:
        return max(1, int(BUSY_SHARE * self.cores * TURN_EVERY_S / self.turn_s))


def measure() -> Capacity:
    """In processor time, which other programs that are starting up do not add to."""
    return Capacity(min(_turn_s() for _ in range(TRIES)), cpu_count())


def _turn_s() -> float:
    began = time.process_time()
    said = synthesise(SAMPLE, DEFAULT_VOICE, PHONE_RATE, steady=True)
    recogniser().transcribe(said, PHONE_RATE, asking="address")
    return time.process_time() - began
