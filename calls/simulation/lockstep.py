"""A whole spoken call in one process. The line waits while Ori thinks, so load changes nothing."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from calls.simulation.impairments import ImpairedLine, Impairments
from calls.simulation.phone import FRAME_S, REACTION_S, Phone, quiet
from calls.voice.call_records import CallRecords
from calls.voice.carrier import CarrierWire
from calls.voice.session import Session
from calls.voice.turn_taking import Line, Progress
from ori.dialogue.events import Connected, Event

LONGEST_WAIT_S = 120


class WatchedRecords(CallRecords):
    is_busy = True

    def tell(self, event: Event | Connected) -> Line:
        self.is_busy = True
        try:
            return super().tell(event)
        finally:
            self.is_busy = False


class Lockstep(Phone):
    """The stand-in carrier's phone, which is also the worker's end of its socket."""

    def __init__(self, impairments: Impairments) -> None:
        super().__init__()
        self._line = ImpairedLine(impairments)
        self._to_ori = asyncio.Queue[str]()
        self._last_mark, self._chunk = "", 0

    async def connect(self, call_records: WatchedRecords) -> None:
        socket: Any = self
        self.call_records, session = (
            call_records,
            Session(call_records, CarrierWire(socket, {"streamSid": "MZ"}), in_real_time=False),
        )
        self._floor, self._running = session.floor, asyncio.create_task(session.run())

    async def disconnect(self) -> None:
        self._send("stop", {})
        await self._running

    async def speak(self, mulaw: bytes) -> None:
        self._mouth += mulaw
        await self.until(lambda: not self._mouth)

    async def hear_out(self) -> None:
        await self.until(lambda: self.is_playing)
        await self.until(lambda: not self.is_playing)
        await self.speak(quiet(REACTION_S))

    async def until(self, condition: Callable[[], object]) -> None:
        for _ in range(round(LONGEST_WAIT_S / FRAME_S)):
            await self._ori_has_caught_up()
            if condition() or self._is_stopped():
                return
            played_before, self._chunk = len(self.audio), self._chunk + 1
            self._play_a_frame(self._send)
            self._say_a_frame(self._send, self._chunk, bytes(self.audio[played_before:]))
        raise TimeoutError("The call never got there.")

    async def recv(self) -> str:
        return await self._to_ori.get()

    async def send(self, text: str) -> None:
        message = json.loads(text)
        if message["event"] == "mark":
            self._last_mark = message["mark"]["name"]
        self._obey(message, "MZ", self._send)

    async def close(self) -> None:
        self.ended = True

    def _send(self, event: str, body: dict[str, Any]) -> dict[str, Any]:
        self._to_ori.put_nowait(json.dumps({"event": event, event: body}))
        return body

    async def _ori_has_caught_up(self) -> None:
        for _ in range(4):
            await asyncio.sleep(0)
        while self._is_thinking() and not self._is_stopped():
            await asyncio.sleep(0.002)

    def _is_stopped(self) -> bool:
        return self.ended

    def _is_thinking(self) -> bool:
        said, line = self._floor.utterance, self._floor.line
        recognising = said and not said.speaking and said.text is None
        rendering = line.progress is Progress.PLAYING and line.mark != self._last_mark
        return bool(
            self.call_records.is_busy or recognising or rendering or not self._to_ori.empty()
        )

    def _follow_call(self) -> None:
        raise NotImplementedError("It has no thread of its own.")
