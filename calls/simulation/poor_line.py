"""Carries a scenario through a voice worker's whole pipeline, on one of the stand-in's lines.

The pipeline hears and speaks, and hands each turn back: the dialogue has to stay on the thread
whose transaction holds the scenario's business.
"""

import asyncio
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from queue import SimpleQueue

from django.utils import timezone
from loguru import logger as pipecat_logger

from calls.conversation.turns import Reply
from calls.models import Call
from calls.simulation.audio import PhoneLine
from calls.simulation.caller import Move
from calls.simulation.impairments import LINES
from calls.simulation.lockstep import Lockstep, WatchedRecords
from calls.speech.codec import mulaw_encode
from calls.speech.transcript import Hints, Transcript
from calls.voice.turn_taking import Line
from ori.dialogue.events import Connected, Event, Keyed, Said, Silence
from ori.dialogue.outcomes import Next


class _Desk(WatchedRecords):
    """Stores nothing, and waits to be given each reply."""

    def __init__(self, call: Call) -> None:
        super().__init__(str(call.pk), resuming=False)
        self.call.started_at, self.tenant.record_calls = timezone.now(), False
        self.replies = SimpleQueue[Line]()
        self.unanswered: Event | Connected | None = None

    def tell(self, event: Event | Connected) -> Line:
        self.is_busy, self.unanswered = True, event
        line = self.replies.get()
        self.is_busy = False
        return line

    def note(self, turn_id: int, **facts: object) -> None:
        pass

    def is_still_ours(self) -> bool:
        return True

    def finish(self, outcome: Next | None) -> None:
        pass


class _Phone(Lockstep):
    call_records: _Desk

    def _is_stopped(self) -> bool:
        return self.ended or self.call_records.unanswered is not None


class PoorLine:
    def __init__(self, caller: PhoneLine, line: str) -> None:
        self._caller, self._impairments = caller, LINES[line]
        self.sounds_the_same = caller.sounds_the_same

    @contextmanager
    def connected(self, call: Call) -> Iterator[None]:
        pipecat_logger.remove()
        seed = zlib.crc32(f"{call.caller_number} {self._caller.take}".encode())
        self._call_records, self._phone = _Desk(call), _Phone(replace(self._impairments, seed=seed))
        with asyncio.Runner() as self._runner:
            self._runner.run(self._phone.connect(self._call_records))
            try:
                yield
            finally:
                for _ in range(2):  # For the turn in hand, and for any last words.
                    self._call_records.replies.put(Line("", Next.HANG_UP))
                self._runner.run(self._phone.disconnect())

    def play(self, reply: Reply) -> Move:
        """Whatever Ori takes for a turn before the caller has answered."""
        self._runner.run(self._phone.until(lambda: False))
        call_records = self._call_records
        is_greeting = isinstance(call_records.unanswered, Connected)
        call_records.asking, call_records.unanswered = reply.asking or call_records.asking, None
        call_records.replies.put(Line(reply.text, firm=is_greeting))
        if reply.text:
            self._runner.run(self._phone.hear_out())
        return (
            call_records.unanswered
            if isinstance(call_records.unanswered, Said | Keyed | Silence)
            else None
        )

    def hear(self, text: str, asking: str, repeats: int, hints: Hints) -> Transcript:
        audio = self._caller.carry(text, self._caller.take + repeats)
        self._runner.run(self._phone.speak(mulaw_encode(audio)))
        self._runner.run(self._phone.until(lambda: False))
        said = self._call_records.unanswered
        return Transcript(said.text, said.confidence) if isinstance(said, Said) else Transcript()
