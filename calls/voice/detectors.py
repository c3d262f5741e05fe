"""Pipecat's Silero and Smart Turn, with one copy of each model for all calls."""

import copy
from functools import cache

import numpy as np
from pipecat.audio.turn.smart_turn.local_smart_turn_v3 import LocalSmartTurnAnalyzerV3
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams, VADState

from calls.speech.codec import resample, to_samples
from calls.voice.background_voices import Room
from calls.voice.turn_taking import PAUSE_S

SMART_TURN_RATE = 16000


class VoiceDetector(SileroVADAnalyzer):
    """Runs on the event loop: a window takes less time than handing it to a thread would."""

    # Seconds into the call's audio: how far it has got, and the last of the speech in it.
    heard_until = voiced_until = 0.0
    room: Room

    def voice_confidence(self, buffer: bytes) -> float:
        confidence = super().voice_confidence(buffer)
        self.heard_until += len(buffer) / 2 / self.sample_rate
        if not self.room.is_caller(buffer, voiced=confidence >= self.params.confidence):
            return 0.0
        self.voiced_until = self.heard_until
        return confidence

    async def analyze_audio(self, buffer: bytes) -> VADState:
        return self._run_analyzer(buffer)

    def _get_smoothed_volume(self, audio: bytes) -> float:
        # Pipecat's loudness gate takes too long to open for a lone "no".
        return 1.0


def voice_detector() -> VoiceDetector:
    """State of its own, around the shared ONNX session."""
    detector = copy.copy(_prototype())
    detector._model = copy.copy(detector._model)
    detector.room = Room()
    return detector


def sounds_finished(pcm16: bytes, sample_rate: int) -> bool:
    samples = to_samples(resample(pcm16, sample_rate, SMART_TURN_RATE))
    return bool(_smart_turn()._predict_endpoint(np.asarray(samples))["prediction"])


@cache
def _prototype() -> VoiceDetector:
    return VoiceDetector(params=VADParams(confidence=0.5, start_secs=0.1, stop_secs=PAUSE_S))


@cache
def _smart_turn() -> LocalSmartTurnAnalyzerV3:
    return LocalSmartTurnAnalyzerV3()
