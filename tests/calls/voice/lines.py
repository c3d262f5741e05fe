"""A call's audio, fed a frame at a time with no clock, as far as the voice detector."""

import numpy as np
from pipecat.audio.vad.vad_analyzer import VADState

from calls.simulation.impairments import ImpairedLine, Impairments
from calls.simulation.phone import FRAME, FRAME_S, QUIET, quiet, spoken
from calls.speech.codec import PHONE_RATE, mulaw_decode, mulaw_encode, to_pcm16, to_samples
from calls.speech.voices import DEFAULT_VOICE
from calls.voice.detectors import voice_detector
from calls.voice.echo import Canceller
from calls.voice.levels import voice_level_db

GREETING = "Thanks for calling Maple Plumbing. I'm Ori, an automated assistant. How can I help?"
READ_BACK = "I have you down for Monday at nine, at forty two Maple Avenue, Toronto. Shall I book?"


def softer(mulaw, decibels):
    return mulaw_encode(to_pcm16(to_samples(mulaw_decode(mulaw)) * 10 ** (-decibels / 20)))


class Call:
    def __init__(self, **impairments):
        self.line = ImpairedLine(Impairments(**impairments))
        self.canceller, self.detector = Canceller(PHONE_RATE), voice_detector()
        self.detector.set_sample_rate(PHONE_RATE)
        self.heard = b""

    def passes(self, *, ori="", caller=b"", late_s=0.0):
        """Seconds of speech detected meanwhile. The carrier starts Ori's line `late_s` late."""
        line = spoken(ori, DEFAULT_VOICE) if ori else b""
        self.canceller.play(mulaw_decode(line))
        played, voiced, self.heard = quiet(late_s) + line, [], b""
        for at in range(0, max(len(played), len(caller)) + PHONE_RATE, FRAME):
            frames = (each[at : at + FRAME].ljust(FRAME, QUIET) for each in (caller, played))
            audio = self.canceller.cancel(mulaw_decode(self.line.carry(*frames) or quiet(FRAME_S)))
            self.heard += audio
            self.detector.room.ori_is_talking = at < len(line)
            voiced.append(self.detector._run_analyzer(audio) is VADState.SPEAKING)
        return float(np.sum(voiced)) * FRAME_S

    def answers(self, text):
        seconds = self.passes(caller=spoken(text))
        self.detector.room.caller_answered(voice_level_db(self.heard, PHONE_RATE))
        return seconds
