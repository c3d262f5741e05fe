"""A whole spoken call in one process. The line waits while Ori thinks, so load changes nothing."""

import asyncio
import json
from collections import Counter, deque

from calls.models import Call
from calls.rig.booking import MOST_TURNS, REACTION_S
from calls.rig.impairments import ImpairedLine
from calls.rig.phone import FRAME_S, Phone, quiet
from calls.voice.carrier import CarrierWire
from calls.voice.desk import Desk
from calls.voice.floor import Progress
from calls.voice.session import Session
from calls.voice.threads import with_database

LONGEST_WAIT_S = 40


class WatchedDesk(Desk):
    is_busy = True

    def tell(self, event):
        self.is_busy = True
        try:
            return super().tell(event)
        finally:
            self.is_busy = False


class Lockstep(Phone):
    """The stand-in carrier's phone, which is also the worker's end of its socket."""

    def __init__(self, call_id, impairments):
        super().__init__()
        self._call_id, self._line = call_id, ImpairedLine(impairments)
        self._to_ori, self._marks, self._chunk = asyncio.Queue(), deque(maxlen=1), 0

    async def __aenter__(self):
        self.desk = await with_database(WatchedDesk, self._call_id, resuming=False)
        session = Session(self.desk, CarrierWire(self, {"streamSid": "MZ"}))
        self._floor, self._running = session._attendant.floor, asyncio.create_task(session.run())
        await self.hear_out()
        return self

    async def __aexit__(self, *error):
        self._send("stop", {})
        await self._running

    async def speak(self, mulaw):
        self._mouth += mulaw
        await self.until(lambda: not self._mouth)

    async def hear_out(self):
        await self.until(lambda: self.is_playing)
        await self.until(lambda: not self.is_playing)
        await self.speak(quiet(REACTION_S))

    async def answer(self, person, until):
        """Answer whatever is asked. `until` is given the call as each reply begins to play."""
        asked = Counter()
        for _ in range(MOST_TURNS):
            asking = self.desk.asking or "job"
            answer = person.answer(asking, asked[asking])
            asked[asking] += 1
            await self.speak(quiet(answer.pause_s).join(answer.clips))
            await self.until(lambda: self.is_playing)
            call = await with_database(Call.objects.get, pk=self._call_id)
            if until(call) or self.ended:
                break
            await self.hear_out()
        return call

    async def until(self, condition):
        for _ in range(round(LONGEST_WAIT_S / FRAME_S)):
            if condition() or self.ended:
                return
            played_before, self._chunk = len(self.audio), self._chunk + 1
            self._play_a_frame(self._send)
            self._say_a_frame(self._send, self._chunk, bytes(self.audio[played_before:]))
            await self._ori_has_caught_up()
        raise AssertionError("The call never got there.")

    async def recv(self):
        return await self._to_ori.get()

    async def send(self, text):
        message = json.loads(text)
        if message["event"] == "mark":
            self._marks.append(message["mark"]["name"])
        self._obey(message, "MZ", self._send)

    async def close(self):
        self.ended = True

    def _send(self, event, body):
        self._to_ori.put_nowait(json.dumps({"event": event, event: body}))

    async def _ori_has_caught_up(self):
        for _ in range(4):
            await asyncio.sleep(0)
        while self._is_thinking() and not self.ended:
            await asyncio.sleep(0.01)

    def _is_thinking(self):
        said, line = self._floor.utterance, self._floor.line
        recognising = said and not said.speaking and said.text is None
        rendering = line.progress is Progress.PLAYING and line.mark not in self._marks
        return self.desk.is_busy or recognising or rendering or not self._to_ori.empty()

    def _follow_call(self):
        raise NotImplementedError("It has no thread of its own.")
