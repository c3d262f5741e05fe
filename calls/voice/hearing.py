"""From the caller's audio to their words."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from calls.speech.listeners import WordsFrame, WordsLostFrame
from calls.speech.transcript import Hints, Transcript
from calls.voice.background_voices import Room
from calls.voice.detectors import VoiceDetector, sounds_finished
from calls.voice.endpointing import ENDS_BY_ITS_WORDS
from calls.voice.languages import ENGLISH, Language
from calls.voice.levels import quietest_moment, voice_level_db
from calls.voice.queues import RECOGNITION, TURN_DETECTION
from calls.voice.turn_taking import LEAD_IN_S

logger = logging.getLogger(__name__)

TAPE_S = 120
# A story is recognised in passages while it is told, each cut at a quiet moment in this range.
PASSAGE_S = (14, 20)
# Recognition begins after this much silence, in case it turns out to be a pause.
LULL_S = 0.03
# The slowest service takes about 1.2 s at its 99th percentile, by Pipecat's measurements.
HOSTED_DEADLINE_S = 3
MOST_LATE_IN_A_ROW = 2
DEADLINE_S = 30


@dataclass(frozen=True)
class Heard:
    text: str
    patience_s: float  # how long to wait for more
    recognising: tuple[float, float]  # from when until when, on the monotonic clock
    level_db: float
    confidence: tuple[float, ...] = ()


class HostedWords:
    """A service's transcript of the current utterance. Times are seconds of the call's audio."""

    def __init__(self, own_patience_s: float = 0.0) -> None:
        self.own_patience_s = own_patience_s
        self.spoke_until = 0.0
        self._began = self._covered_until = 0.0
        self._lost_until = 0.0
        self._text = ""
        self._changed = asyncio.Event()

    def begin_utterance(self, now: float) -> None:
        self._began, self._text = now, ""

    def add(self, frame: WordsFrame | WordsLostFrame) -> None:
        if isinstance(frame, WordsLostFrame):
            self._lost_until = frame.until
        elif frame.until > self._began:  # Anything earlier is a late answer to another question.
            self._text += frame.text
            if frame.is_all:
                self._covered_until = max(self._covered_until, frame.until)
        self._changed.set()

    async def whole(self) -> str:
        """All that was said, once the service has got that far. Empty if it missed any."""
        while self._lost_until <= max(0, self._began - LEAD_IN_S):
            if self._covered_until >= self.spoke_until:
                return " ".join(self._text.split())
            self._changed.clear()
            await self._changed.wait()
        return ""


class Hearing:
    """Whisper reads the whole utterance at each pause, as fragments read badly on their own."""

    def __init__(
        self,
        rate: int,
        detector: VoiceDetector,
        *,
        hints: Hints,
        hosted: HostedWords | None = None,
        language: Language = ENGLISH,
        room: Room | None = None,
        starts_early: bool = True,
    ) -> None:
        self.room = room or Room()
        self._language, self._starts_early = language, starts_early
        self.hosted = hosted
        self._late_in_a_row = 0
        self.asking = ""
        self._rate, self._hints = rate, hints
        self._detector = detector
        self._tape = bytearray()
        self._recorded_s = 0.0
        self._head_start: asyncio.Task[Heard] | None = None
        self._head_start_on = (0.0, "")
        self._passages: list[asyncio.Task[Transcript]] = []
        self._passages_until = 0.0
        self._draft = ""  # The words as they stood at the last lull.

    def begin_utterance(self) -> None:
        self.abandon_head_start()
        if self.hosted:
            self.hosted.begin_utterance(self._recorded_s)
        self._passages, self._passages_until, self._draft = [], 0.0, ""

    def record(self, pcm16: bytes) -> None:
        self._tape += pcm16
        self._recorded_s += len(pcm16) / 2 / self._rate
        del self._tape[: -2 * TAPE_S * self._rate]

    @property
    def is_stirring(self) -> bool:
        """The very last of the audio sounds like speech, though too little of it to be sure."""
        return 0 < self._detector.voiced_until == self._detector.heard_until

    def anticipate(self, seconds: float) -> None:
        """In a lull, and if no other call wants Whisper, start on the last `seconds` of audio."""
        if self._head_start_on != self._subject:
            self.abandon_head_start()
        if not self.hosted and self._unread_s(seconds) > PASSAGE_S[1]:
            self._read_passage(self._last(self._unread_s(seconds)))
        lull_s = min(self._recorded_s, self._detector.heard_until) - self._detector.voiced_until
        may_start = self._starts_early and not (self._head_start or self.hosted)
        if may_start and lull_s >= LULL_S and RECOGNITION.is_idle:
            self._head_start_on, self._head_start = self._subject, self._begin(seconds)

    def recognise(self, seconds: float) -> asyncio.Task[Heard]:
        """The last `seconds` of audio. A head start counts only if nothing was said after it."""
        if self._head_start_on != self._subject:
            self.abandon_head_start()
        begun, self._head_start = self._head_start, None
        return begun or self._begin(seconds)

    def abandon_head_start(self) -> None:
        if self._head_start:
            self._head_start.cancel()
            self._head_start = None

    @property
    def _subject(self) -> tuple[float, str]:
        return self._detector.voiced_until, self.asking

    def _begin(self, seconds: float) -> asyncio.Task[Heard]:
        pcm16 = self.room.without_chatter(self._last(self._unread_s(seconds)), self._rate)
        return asyncio.create_task(self._hear(pcm16, tuple(self._passages)))

    def _last(self, seconds: float) -> bytes:
        return bytes(self._tape[-2 * round(seconds * self._rate) :])

    def _unread_s(self, seconds: float) -> float:
        return min(seconds, self._recorded_s - self._passages_until)

    def _read_passage(self, unread: bytes) -> None:
        earliest, latest = (2 * self._rate * each for each in PASSAGE_S)
        cut = earliest + quietest_moment(unread[earliest:latest], self._rate)
        self._passages_until = self._recorded_s - (len(unread) - cut) / 2 / self._rate
        passage = self.room.without_chatter(unread[:cut], self._rate)
        self._passages.append(asyncio.create_task(self._words(passage)))

    async def _hear(self, pcm16: bytes, passages: Sequence[asyncio.Task[Transcript]]) -> Heard:
        began = time.monotonic()
        if not (pcm16 or passages):
            return Heard("", 0.0, (began, began), 0.0)
        tune = partial(TURN_DETECTION.run, partial(sounds_finished, pcm16, self._rate))
        async with asyncio.timeout(DEADLINE_S), asyncio.TaskGroup() as tasks:
            # Smart Turn costs as much as recognition, so where words may decide, it waits for them.
            ends_turns = bool(self.hosted and self.hosted.own_patience_s)
            may_wait = ends_turns or self.asking in ENDS_BY_ITS_WORDS
            listening = None if may_wait else tasks.create_task(tune())
            hosted_text = await self._hosted_text()
            last = Transcript(hosted_text) if hosted_text else await self._words(pcm16)
            # Shielded, as they are wanted again if the caller goes on.
            words = Transcript.joined([*[await asyncio.shield(each) for each in passages], last])
            patience = partial(
                self._language.patience_s, words.text, asking=self.asking, region=self._hints.region
            )
            patience_s, if_rising = patience(sounds_finished=True), patience(sounds_finished=False)
            turn_is_over = ends_turns and bool(hosted_text)
            if patience_s != if_rising and not (turn_is_over or await (listening or tune())):
                patience_s = if_rising
        level_db = voice_level_db(pcm16, self._rate)
        return Heard(words.text, patience_s, (began, time.monotonic()), level_db, words.confidence)

    async def _hosted_text(self) -> str:
        """Never a part: without the whole, Whisper hears the utterance from the tape."""
        if not (hosted := self.hosted):
            return ""
        try:
            text = await asyncio.wait_for(hosted.whole(), HOSTED_DEADLINE_S + hosted.own_patience_s)
        except TimeoutError:
            self._late_in_a_row += 1
            if self._late_in_a_row >= MOST_LATE_IN_A_ROW and self._language.can_transcribe():
                logger.warning("Hosted recognition keeps falling behind, so Whisper takes over.")
                self.hosted = None
            return ""
        self._late_in_a_row = 0
        return text

    async def _words(self, pcm16: bytes) -> Transcript:
        return await RECOGNITION.run(partial(self._transcribe, pcm16, self.asking))

    def _transcribe(self, pcm16: bytes, asking: str) -> Transcript:
        hints = replace(self._hints, draft=self._draft)
        words = self._language.transcribe(pcm16, self._rate, asking=asking, hints=hints)
        self._draft = words.text
        return words
