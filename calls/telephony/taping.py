"""The relay's copy of a caller's answer to a read-back, in case the worker dies with the other."""

import json
from base64 import b64decode
from contextlib import suppress

from calls.speech.codec import PHONE_RATE
from calls.voice.unanswered import TapedAnswer, turn_of_mark

# From before the mark, so that "that's not right" is never heard as "right".
LEAD_IN = PHONE_RATE
LONGEST = 25 * PHONE_RATE


class Tape:
    """Runs from the mark of a read-back until Ori next speaks or cuts itself off."""

    def __init__(self) -> None:
        self._mark = ""
        self._audio = bytearray()
        self._marked_at: int | None = None
        self._hung_up = False

    @property
    def is_rolling(self) -> bool:
        """A read-back has been heard to its end, and the caller is still there."""
        return self._marked_at is not None and not self._hung_up

    @property
    def answer(self) -> TapedAnswer | None:
        turn_id = turn_of_mark(self._mark)
        if turn_id is None or self._marked_at is None:
            return None
        return TapedAnswer(turn_id, bytes(self._audio), self._marked_at, self._hung_up)

    def from_worker(self, text: str) -> None:
        if self._mark:
            self._wipe()
        # Nearly every message is audio, which is not worth parsing.
        if '"mark"' in text:
            match json.loads(text):
                case {"event": "mark", "mark": {"name": str(mark)}} if turn_of_mark(mark):
                    self._mark = mark

    def from_caller(self, text: str) -> None:
        if not self._mark:
            return
        with suppress(RecursionError, ValueError):
            match json.loads(text):
                case {"event": "media", "media": {"payload": str(payload)}}:
                    self._record(b64decode(payload))
                case {"event": "mark", "mark": {"name": self._mark}}:
                    self._marked_at = len(self._audio)
                case {"event": "dtmf"}:
                    self._wipe()
                case {"event": "stop"}:
                    self._hung_up = True

    def _record(self, audio: bytes) -> None:
        self._audio += audio
        if self._marked_at is None:
            del self._audio[:-LEAD_IN]
        elif len(self._audio) > LONGEST:
            self._wipe()

    def _wipe(self) -> None:
        self._mark, self._audio, self._marked_at = "", bytearray(), None
