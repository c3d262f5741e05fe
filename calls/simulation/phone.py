"""A caller's end of a Twilio media stream, in real time, and when things happened on it."""

import itertools
import json
import threading
import time
import uuid
from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Self

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from calls.simulation.impairments import CLEAN, ImpairedLine, Impairments
from calls.speech.codec import PHONE_RATE, mulaw_encode
from calls.speech.voices import speak

# A line is over once nothing has played for this long. The caller answers then.
REACTION_S = 0.4

CALLER_VOICE = "en_US-john-medium"
FRAME, FRAME_S = 160, 0.02
QUIET = b"\xff"
PATIENCE_S = 120

Send = Callable[[str, dict[str, Any]], dict[str, Any]]


def sid(prefix: str) -> str:
    return prefix + uuid.uuid4().hex


@cache
def spoken(text: str, voice: str = CALLER_VOICE) -> bytes:
    """As mu-law, and the same in every run."""
    return mulaw_encode(speak(text, voice=voice, sample_rate=PHONE_RATE, steady=True))


def quiet(seconds: float) -> bytes:
    return QUIET * round(seconds * PHONE_RATE)


class Phone(ABC):
    """Runs on a thread of its own from `ring` until either end hangs up."""

    expects_marks = True

    def __init__(self, call_sid: str = "", account_sid: str = "") -> None:
        self.sid, self._account_sid = call_sid or sid("CA"), account_sid
        self.audio = bytearray()  # All that was played to the caller, as mu-law.
        self.arrivals: list[float] = []  # When each piece of it arrived.
        self.spoke_until = 0.0  # When the last of the caller's speech was sent.
        self.lines_heard = 0  # Marks that came back because they were reached.
        self.late_frames = 0  # Frames with nothing to play, between a line's start and its mark.
        self.clears = 0
        self.start: dict[str, Any] | None = None  # The latest stream's first message.
        self.ended = False
        self._line = ImpairedLine(CLEAN)
        self._lines_awaited = 0
        self._mid_line = False
        self._mouth, self._keys = bytearray(), deque[str]()
        self._playback = deque[bytearray | str]()  # Audio and the names of marks, as sent.
        self._hung_up = threading.Event()
        self._dropped = False
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.hang_up()

    def ring(self, impairments: Impairments = CLEAN) -> Self:
        self._line = ImpairedLine(impairments)
        self._thread.start()
        return self

    @property
    def is_playing(self) -> bool:
        return bool(self._playback) or self._mid_line

    def wait(self, condition: Callable[[], object], seconds: float = PATIENCE_S) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if self._failure:
                raise self._failure
            if time.monotonic() > deadline:
                raise TimeoutError("The call never got there.")
            time.sleep(FRAME_S)

    def await_line(self) -> bool:
        """Wait for Ori to finish another line. False if the call ends instead."""
        self.wait(lambda: self.lines_heard > self._lines_awaited or self.ended)
        heard, self._lines_awaited = self.lines_heard > self._lines_awaited, self.lines_heard
        return heard

    def say(self, *parts: str | bytes, wait: bool = True) -> None:
        """Speak words, or play mu-law, and return once it has all been sent."""
        self._mouth += b"".join(spoken(each) if isinstance(each, str) else each for each in parts)
        self.wait(lambda: not (wait and self._mouth) or self.ended)

    def press(self, keys: str) -> None:
        self._keys.extend(keys)

    def hang_up(self) -> None:
        self._hung_up.set()
        self._thread.join(PATIENCE_S)
        if self._failure:
            raise self._failure

    def drop(self) -> None:
        """Lose the connection, with no `stop` and no closing handshake."""
        self._dropped = True
        self.hang_up()

    @abstractmethod
    def _follow_call(self) -> None: ...

    def _run(self) -> None:
        try:
            self._follow_call()
        except Exception as error:
            self._failure = error
        finally:
            self.ended = True

    def _stream(
        self, url: str, stream_sid: str, parameters: dict[str, str], headers: dict[str, str]
    ) -> None:
        """Returns when the socket closes, or never opens."""
        with (
            suppress(OSError, WebSocketException),
            connect(url, additional_headers=headers, proxy=None, compression=None) as socket,
        ):
            self._exchange(socket, stream_sid, parameters)
        self._playback.clear()
        self._mid_line = False

    def _exchange(
        self, socket: ClientConnection, stream_sid: str, parameters: dict[str, str]
    ) -> None:
        ids, numbers = {"accountSid": self._account_sid, "callSid": self.sid}, itertools.count(1)

        def send(event: str, body: dict[str, Any]) -> dict[str, Any]:
            head = {"event": event, "sequenceNumber": str(next(numbers)), "streamSid": stream_sid}
            socket.send(json.dumps({**head, event: body}))
            return {**head, event: body}

        socket.send(json.dumps({"event": "connected", "protocol": "Call", "version": "1.0.0"}))
        audio = {"encoding": "audio/x-mulaw", "sampleRate": PHONE_RATE, "channels": 1}
        details = {"tracks": ["inbound"], "customParameters": parameters, "mediaFormat": audio}
        self.start = send("start", {**ids, "streamSid": stream_sid, **details})
        began, chunk = time.monotonic(), 0
        while not self._hung_up.is_set():
            with suppress(TimeoutError):
                while True:
                    due_in = max(0, began + chunk * FRAME_S - time.monotonic())
                    self._obey(json.loads(socket.recv(due_in)), stream_sid, send)
            played_before = len(self.audio)
            self._play_a_frame(send)
            if self._keys:
                send("dtmf", {"track": "inbound_track", "digit": self._keys.popleft()})
            chunk += 1
            self._say_a_frame(send, chunk, bytes(self.audio[played_before:]))
        if self._dropped:
            socket.close_socket()
        else:
            send("stop", ids)

    def _obey(self, message: dict[str, Any], stream_sid: str, send: Send) -> None:
        assert message["streamSid"] == stream_sid
        match message["event"]:
            case "media":
                self.arrivals.append(time.monotonic())
                audio = b64decode(message["media"]["payload"], validate=True)
                assert not audio.startswith(b"RIFF")
                self._playback.append(bytearray(audio))
            case "mark":
                self._playback.append(message["mark"]["name"])
            case "clear":
                self.clears += 1
                pending = [each for each in self._playback if isinstance(each, str)]
                self._playback.clear()
                self._mid_line = False
                for name in pending:
                    send("mark", {"name": name})
            case other:
                raise AssertionError(f"Twilio does not accept {other} messages.")

    def _say_a_frame(self, send: Send, chunk: int, played: bytes) -> None:
        frame = self._mouth[:FRAME]
        carried = self._line.carry(bytes(frame.ljust(FRAME, QUIET)), played.ljust(FRAME, QUIET))
        counters = {"chunk": str(chunk), "timestamp": str(20 * (chunk - 1))}
        if frame:
            # A frame is sent once all of it has been spoken, padding included.
            self.spoke_until = time.monotonic() - (FRAME - len(frame)) / PHONE_RATE
        if carried:
            send("media", {"track": "inbound", "payload": b64encode(carried).decode(), **counters})
        del self._mouth[: len(frame)]

    def _play_a_frame(self, send: Send) -> None:
        self.late_frames += self._mid_line and not self._playback
        room = FRAME
        while self._playback and room:
            head = self._playback[0]
            self._mid_line = self.expects_marks and not isinstance(head, str)
            if isinstance(head, str):
                send("mark", {"name": self._playback.popleft()})
                self.lines_heard += 1
                continue
            played = head[:room]
            self.audio += played
            del head[:room]
            room -= len(played)
            if not head:
                self._playback.popleft()
