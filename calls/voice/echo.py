"""Takes Ori's own voice out of the caller's audio, with WebRTC's echo canceller."""

import numpy as np
from numpy.typing import NDArray
from pipecat.frames.frames import Frame, InputAudioRawFrame, InterruptionFrame, OutputAudioRawFrame
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pywebrtc_audio import AudioProcessor
from scipy.signal import correlate

Pcm = NDArray[np.int16]

LONGEST_DELAY_S = 1.0
# The canceller's own search stops at half a second, so it is given Ori's audio just this early.
HEADROOM_S = 0.1
RING_S = 0.25  # how long a room goes on echoing
COMPARED_S = 0.5
COMPARE_EVERY_S = 0.06
LIKENESS = 0.5
DRIFT_S = 0.005  # the canceller follows a smaller change by itself
# A line is taken to echo until this much has been played down it with no sign of that.
TRIAL_S = 1.5
BLOCKS_A_SECOND = 100


class Canceller:
    """It also muffles a caller who talks over Ori, so it acts only while there is echo to take out.

    Ori's audio is sent ahead of time. It is laid down against the caller's, which is the clock.
    """

    def __init__(self, rate: int) -> None:
        self.delay: int | None = None  # in samples, once an echo has been found
        self._rate = rate
        self._webrtc = AudioProcessor(sample_rate=rate, echo_cancellation=True)
        self._to_play = bytearray()
        self._played = np.zeros(self._samples(LONGEST_DELAY_S + COMPARED_S), np.int16)
        self._heard = np.zeros(self._samples(COMPARED_S), np.int16)
        self._part_block = b""
        self._played_in_all = self._since_compared = 0
        self._likely_delay: int | None = None

    def play(self, pcm16: bytes) -> None:
        self._to_play += pcm16

    def clear(self) -> None:
        self._to_play.clear()

    def cancel(self, pcm16: bytes) -> bytes:
        """Whatever does not fill a 10 ms block is kept for the next call."""
        audio, size = self._part_block + pcm16, 2 * self._rate // BLOCKS_A_SECOND
        whole = len(audio) - len(audio) % size
        self._part_block = audio[whole:]
        return b"".join(self._cancel_block(audio[at : at + size]) for at in range(0, whole, size))

    def _cancel_block(self, block: bytes) -> bytes:
        playing = bytes(self._to_play[: len(block)])
        del self._to_play[: len(block)]
        heard = np.frombuffer(block, np.int16)
        self._played_in_all += len(playing) // 2
        self._played = _slid(self._played, np.frombuffer(playing.ljust(len(block), b"\0"), "<i2"))
        self._heard = _slid(self._heard, heard)
        if not self._played.any():
            return block
        self._since_compared += len(heard)
        if self._since_compared >= self._samples(COMPARE_EVERY_S):
            self._follow_delay()
        if self.delay is None and self._played_in_all > self._samples(TRIAL_S):
            return block
        end = self._aligned_end
        cleaned = self._webrtc.process(heard, self._played[end - len(heard) : end])
        may_echo = self._played[end - self._samples(HEADROOM_S + RING_S) : end].any()
        return bytes(cleaned.tobytes()) if may_echo else block

    def _follow_delay(self) -> None:
        """It changes from line to line. Two comparisons running must agree, as one can be luck."""
        found = _delay_of(self._heard, self._played)
        agreed, self._likely_delay, self._since_compared = found == self._likely_delay, found, 0
        if found is None or not agreed:
            return
        if self.delay is None or abs(found - self.delay) > self._samples(DRIFT_S):
            self.delay = found
            self._start_afresh()

    def _start_afresh(self) -> None:
        """What the canceller learnt at another delay would now mislead it."""
        self._webrtc = AudioProcessor(sample_rate=self._rate, echo_cancellation=True)
        played = self._played[: self._aligned_end][-len(self._heard) :]
        latest = self._rate // BLOCKS_A_SECOND
        self._webrtc.process(self._heard[:-latest], played[:-latest])

    @property
    def _aligned_end(self) -> int:
        return len(self._played) - max(0, (self.delay or 0) - self._samples(HEADROOM_S))

    def _samples(self, seconds: float) -> int:
        return round(seconds * self._rate)


class EchoRemover(FrameProcessor):
    """Comes before anything that listens to the caller."""

    def __init__(self, canceller: Canceller) -> None:
        super().__init__(enable_direct_mode=True)
        self._canceller = canceller

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, InputAudioRawFrame):
            frame = InputAudioRawFrame(self._canceller.cancel(frame.audio), frame.sample_rate, 1)
        await self.push_frame(frame, direction)


class EchoReference(FrameProcessor):
    """Comes after anything that speaks."""

    def __init__(self, canceller: Canceller) -> None:
        super().__init__(enable_direct_mode=True)
        self._canceller = canceller

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        if isinstance(frame, OutputAudioRawFrame):
            self._canceller.play(frame.audio)
        elif isinstance(frame, InterruptionFrame):
            self._canceller.clear()
        await self.push_frame(frame, direction)


def _slid(tape: Pcm, latest: Pcm) -> Pcm:
    return np.concatenate([tape[len(latest) :], latest])


def _delay_of(heard: Pcm, played: Pcm) -> int | None:
    """How many samples ago Ori played what was just heard, if it did."""
    if not heard.any():
        return None
    # Differences play down the pitch, which any two voices may share.
    near, far = np.diff(heard.astype(np.float32)), np.diff(played.astype(np.float32))
    running = np.cumsum(np.square(np.r_[0, far], dtype=np.float64))
    energies = running[len(near) :] - running[: -len(near)]
    # A stretch that is all but silent would be like anything.
    scale = np.sqrt(np.maximum(energies, 1e4 * len(near)) * (near @ near + 1))
    likeness = np.abs(correlate(far, near, "valid", "fft")) / scale
    best = int(likeness.argmax())
    return len(likeness) - 1 - best if likeness[best] >= LIKENESS else None
