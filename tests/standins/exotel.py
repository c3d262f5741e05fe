"""Exotel on loopback: its Connect Voice AI request, and an AgentStream call in real time."""

import json
import threading
import time
import uuid
from base64 import b64decode, b64encode
from collections import deque
from contextlib import suppress

import requests
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from calls.simulation.phone import PATIENCE_S, spoken
from calls.speech.codec import mulaw_decode
from tests.standins.loopback import Loopback, as_json

FRAME, FRAME_S = 1600, 0.1


def _error(status, message):
    return as_json({"RestException": {"Status": status, "Message": message}}, status)


class Exotel(Loopback):
    account = {"account_sid": "acme1", "api_key": "key", "api_token": "token"}
    exophone = "+918047491899"

    def __init__(self):
        self.calls = []  # The form of each call placed, with its "sid".
        self.refuse_with = None
        super().__init__()

    def pick_up(self, placed):
        return ExotelCall(
            placed["StreamUrl"], placed["sid"], placed["From"], placed["StatusCallback"]
        )

    def ring(self, applet_url, caller):
        """Call the ExoPhone, whose flow is a Voicebot applet. Exotel writes callers as 0…"""
        return ExotelCall(applet_url, uuid.uuid4().hex, caller.replace("+91", "0"))

    def _serve(self, request):
        sid, key, token = self.account.values()
        login, form = request.authorization, request.form.to_dict()
        if not login or (login.username, login.password) != (key, token):
            return _error(401, "Authentication is required and has failed.")
        if (request.method, request.path) != ("POST", f"/v1/Accounts/{sid}/Calls/connect.json"):
            return _error(404, "No such resource.")
        if self.refuse_with:
            return _error(self.refuse_with, "A scripted failure.")
        url = form.get("StreamUrl", "")
        sound = url.startswith(("ws://", "wss://")) and len(url) <= 600 and form.get("From")
        if not sound or (form.get("CallerId"), form.get("StreamType")) != (
            self.exophone.replace("+91", "0"),
            "bidirectional",
        ):
            return _error(400, "Invalid call parameters.")
        self.calls.append({"sid": uuid.uuid4().hex, **form})
        return as_json({"Call": {"Sid": self.calls[-1]["sid"], "Status": "in-progress"}})


class ExotelCall:
    """It lasts until either side closes the socket: there is no hang-up message."""

    def __init__(self, url, sid, number, status_url=None):
        self.sid, self._stream_sid = sid, uuid.uuid4().hex
        self.audio = bytearray()  # All that was played, as PCM.
        self.lines_heard = 0
        self.ended = self.closed_by_ori = False
        self._lines_awaited = 0
        self._mouth, self._playback = bytearray(), deque()
        self._hung_up, self._failure = threading.Event(), None
        self._thread = threading.Thread(
            target=self._run, args=[url, number, status_url], daemon=True
        )
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._hung_up.set()
        self._thread.join(PATIENCE_S)
        assert self._failure is None, self._failure

    @property
    def is_playing(self):
        return bool(self._playback)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, "The call never got there."
            time.sleep(FRAME_S)

    def await_line(self):
        self.wait(lambda: self.lines_heard > self._lines_awaited or self.ended)
        heard, self._lines_awaited = self.lines_heard > self._lines_awaited, self.lines_heard
        return heard

    def say(self, words):
        self._mouth += mulaw_decode(spoken(words))
        self.wait(lambda: not self._mouth or self.ended)

    def _run(self, url, number, status_url):
        try:
            try:
                with connect(url, proxy=None, compression=None) as self._socket:
                    self._stream(number)
            except ConnectionClosed:
                self.closed_by_ori = True
            if status_url:
                report = {"CallSid": (None, self.sid), "Status": (None, "completed")}
                requests.post(status_url, files=report, timeout=15).raise_for_status()
        except Exception as error:
            self._failure = error
        finally:
            self.ended = True

    def _send(self, event, body):
        self._socket.send(json.dumps({"event": event, "stream_sid": self._stream_sid, event: body}))

    def _stream(self, number):
        self._socket.send(json.dumps({"event": "connected"}))
        ids = {"stream_sid": self._stream_sid, "call_sid": self.sid}
        audio = {"encoding": "audio/x-raw", "sample_rate": "8000", "bit_rate": "16"}
        self._send("start", {**ids, "from": number, "to": Exotel.exophone, "media_format": audio})
        began, chunk = time.monotonic(), 0
        while not self._hung_up.is_set():
            with suppress(TimeoutError):
                while True:
                    due_in = max(0, began + chunk * FRAME_S - time.monotonic())
                    self._obey(json.loads(self._socket.recv(due_in)))
            self._play_a_frame()
            chunk += 1
            payload = b64encode(self._mouth[:FRAME].ljust(FRAME, b"\0")).decode()
            self._send("media", {"chunk": str(chunk), "payload": payload})
            del self._mouth[:FRAME]
        self._send("stop", {"call_sid": self.sid, "reason": "callended"})

    def _obey(self, message):
        assert message["stream_sid"] == self._stream_sid
        match message["event"]:
            case "media":
                audio = b64decode(message["media"]["payload"], validate=True)
                assert 3200 <= len(audio) <= 100_000 and len(audio) % 320 == 0, len(audio)
                self._playback.extend(audio[at : at + FRAME] for at in range(0, len(audio), FRAME))
            case "mark":
                self._playback.append(message["mark"]["name"])
            case "clear":
                self._playback.clear()
            case other:
                raise AssertionError(f"Exotel does not accept {other} messages.")

    def _play_a_frame(self):
        if self._playback and isinstance(head := self._playback.popleft(), str):
            self._send("mark", {"name": head})
            self.lines_heard += 1
        elif self._playback:
            self.audio += head
