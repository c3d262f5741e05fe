"""Twilio's side of a phone call: signed webhooks, TwiML, and a media stream in real time.

carrier = Carrier(stack.url, twilio)
with carrier.dial() as call:
    call.await_line()
    call.say("My sink is leaking")
"""

import json
import re
import threading
import time
import uuid
from base64 import b64decode, b64encode
from collections import deque
from contextlib import suppress
from functools import cache
from urllib.parse import parse_qs
from xml.etree import ElementTree

import requests
from piper import PiperVoice, SynthesisConfig
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from calls.speech.codec import PHONE_RATE, mulaw_encode, resample
from calls.speech.voices import voice_files

CALLER_VOICE = "en_US-john-medium"
FRAME, FRAME_S = 160, 0.02
QUIET = b"\xff"
PATIENCE_S = 120


def sid(prefix):
    return prefix + uuid.uuid4().hex


@cache
def _piper():
    return PiperVoice.load(*voice_files(CALLER_VOICE))


@cache
def spoken(text):
    """With Piper's randomness off, so that a caller sounds the same in every run."""
    steadily = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.15)
    pcm16 = b"".join(chunk.audio_int16_bytes for chunk in _piper().synthesize(text, steadily))
    return mulaw_encode(resample(pcm16, _piper().config.sample_rate, PHONE_RATE))


def quiet(seconds):
    return QUIET * round(seconds * PHONE_RATE)


class Carrier:
    def __init__(self, url, twilio):
        self.url, self.twilio = url, twilio
        # What each number does when rung: "accepts", "voicemail", "busy" or "no-answer".
        self.phones = {}

    def dial(self, caller="+14165550142", to="+14165550100", voicemail=None, **fields):
        return PhoneCall(self, {"From": caller, "To": to, **fields}, voicemail)

    def pick_up(self, placed, answered_by="human"):
        """Answer a call that Ori placed: one of `twilio.calls`."""
        return PlacedCall(self, placed, answered_by)

    def post(self, url, form):
        """A server error is retried only if the URL's fragment asks for that."""
        address, _, fragment = url.partition("#")
        overrides = {name: values[0] for name, values in parse_qs(fragment).items()}
        retries = int(overrides.get("rc", 1)) if "5xx" in overrides.get("rp", "") else 0
        headers = {"X-Twilio-Signature": self.twilio.sign(address, form)}
        for _ in range(1 + retries):
            response = requests.post(address, form, headers=headers, timeout=15)
            if response.status_code < 500:
                break
        response.raise_for_status()
        return list(ElementTree.fromstring(response.content))


class PhoneCall:
    def __init__(self, carrier, fields, voicemail):
        self.carrier, self.sid = carrier, fields.get("CallSid") or sid("CA")
        self.form = {
            "CallSid": self.sid,
            "AccountSid": carrier.twilio.account_sid,
            "ApiVersion": "2010-04-01",
            "Direction": "inbound",
            **fields,
        }
        self.announcements = []  # What Twilio's own voice told the caller.
        self.rung = []
        self.briefings = []
        self.talking_to = None
        self.audio = bytearray()  # All that was played to the caller, as mu-law.
        self.lines_heard = 0  # Marks that came back because they were reached.
        self.clears = 0
        self.start = None  # The latest stream's first message.
        self.voicemail = voicemail  # A WAV to leave after the tone.
        self.ended = False
        self._lines_awaited = 0
        self._mouth, self._keys = bytearray(), deque()
        self._playback = deque()  # Audio and the names of marks, in the order they were sent.
        self._hung_up = threading.Event()
        self._failure = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.hang_up()

    @property
    def is_playing(self):
        return bool(self._playback)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert self._failure is None, self._failure
            assert time.monotonic() < deadline, "The call never got there."
            time.sleep(FRAME_S)

    def await_line(self):
        """Wait for Ori to finish another line. False if the call ends instead."""
        self.wait(lambda: self.lines_heard > self._lines_awaited or self.ended)
        heard, self._lines_awaited = self.lines_heard > self._lines_awaited, self.lines_heard
        return heard

    def say(self, *parts):
        """Speak words, or play mu-law, and return once it has all been sent."""
        self._mouth += b"".join(spoken(each) if isinstance(each, str) else each for each in parts)
        self.wait(lambda: not self._mouth or self.ended)

    def press(self, keys):
        self._keys.extend(keys)

    def hang_up(self):
        self._hung_up.set()
        self._thread.join(PATIENCE_S)
        assert self._failure is None, self._failure

    def _run(self):
        try:
            verbs = self._begin()
            while verbs and not self._hung_up.is_set():
                verb = verbs.pop(0)
                following = getattr(self, f"_{verb.tag.lower()}")(verb)
                verbs = verbs if following is None else following
            # Twilio promises no order.
            for number, status in [(2, "completed"), (1, "in-progress"), (0, "ringing")]:
                self._fetch(self._status_url(), CallStatus=status, SequenceNumber=str(number))
        except Exception as error:
            self._failure = error
        finally:
            self.ended = True

    def _begin(self):
        return self._fetch(f"{self.carrier.url}/twilio/voice/", CallStatus="ringing")

    def _status_url(self):
        return f"{self.carrier.url}/twilio/voice/status"

    def _fetch(self, url, **fields):
        status = "completed" if self._hung_up.is_set() else "in-progress"
        return self.carrier.post(url, {**self.form, "CallStatus": status, **fields})

    def _say(self, verb):
        self.announcements.append(verb.text)

    def _hangup(self, verb):
        return []

    def _redirect(self, verb):
        return self._fetch(verb.text)

    def _record(self, verb):
        if self.voicemail is None:
            return None
        recording = {"RecordingSid": sid("RE"), "RecordingDuration": "3"}
        self._hung_up.set()
        following = self._fetch(verb.get("action"), Digits="hangup", **recording)
        self.carrier.twilio.recordings[recording["RecordingSid"]] = self.voicemail
        ready = {"CallSid": self.sid, "RecordingStatus": "completed", **recording}
        self.carrier.post(verb.get("recordingStatusCallback"), ready)
        return following

    def _dial(self, verb):
        (number,) = verb
        self.rung.append(number.text)
        outcome = self.carrier.phones.get(number.text, "no-answer")
        leg = {"CallSid": sid("CA"), "ParentCallSid": self.sid, "To": number.text}
        bridged = False
        if outcome in ("accepts", "voicemail"):
            bridged = self._screen(number.get("url"), leg, presses=outcome == "accepts")
            outcome = "completed"
        if bridged:
            self.talking_to = number.text
            self._hung_up.wait(PATIENCE_S)
        return self._fetch(
            verb.get("action"),
            DialCallStatus=outcome,
            DialCallSid=leg["CallSid"],
            DialBridged=str(bridged).lower(),
        )

    def _screen(self, url, leg, presses):
        """The two are connected when the person's own TwiML runs out without a hang-up."""
        verbs = self._fetch(url, **leg)
        while verbs:
            verb = verbs.pop(0)
            if verb.tag == "Hangup":
                return False
            self.briefings.append("".join(verb.itertext()))
            if verb.tag == "Gather" and presses:
                verbs = self._fetch(verb.get("action"), Digits="1", **leg)
        return True

    def _connect(self, verb):
        """When the socket closes, or never opens, the next verb runs."""
        (stream,) = verb
        url = stream.get("url")
        parameters = {each.get("name"): each.get("value") for each in stream}
        assert re.match("wss?://[^?]+$", url)
        assert all(len(name + value) < 500 for name, value in parameters.items())
        headers = {"X-Twilio-Signature": self.carrier.twilio.sign(url)}
        with (
            suppress(OSError, WebSocketException),
            connect(url, additional_headers=headers, proxy=None, compression=None) as socket,
        ):
            self._stream(socket, parameters)
        self._playback.clear()

    def _stream(self, socket, parameters):
        stream_sid, sent = sid("MZ"), 0
        ids = {"accountSid": self.form["AccountSid"], "callSid": self.sid}

        def send(event, body):
            nonlocal sent
            sent += 1
            message = {"event": event, "sequenceNumber": str(sent), "streamSid": stream_sid}
            socket.send(json.dumps({**message, event: body}))
            return {**message, event: body}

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
            self._play_a_frame(send)
            if self._keys:
                send("dtmf", {"track": "inbound_track", "digit": self._keys.popleft()})
            payload = b64encode(self._mouth[:FRAME].ljust(FRAME, QUIET)).decode()
            chunk += 1
            counters = {"chunk": str(chunk), "timestamp": str(20 * (chunk - 1))}
            send("media", {"track": "inbound", "payload": payload, **counters})
            del self._mouth[:FRAME]
        send("stop", ids)

    def _obey(self, message, stream_sid, send):
        assert message["streamSid"] == stream_sid
        match message["event"]:
            case "media":
                audio = b64decode(message["media"]["payload"], validate=True)
                assert not audio.startswith(b"RIFF")
                self._playback.append(bytearray(audio))
            case "mark":
                self._playback.append(message["mark"]["name"])
            case "clear":
                self.clears += 1
                pending = [each for each in self._playback if isinstance(each, str)]
                self._playback.clear()
                for name in pending:
                    send("mark", {"name": name})
            case other:
                raise AssertionError(f"Twilio does not accept {other} messages.")

    def _play_a_frame(self, send):
        room = FRAME
        while self._playback and room:
            head = self._playback[0]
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


class PlacedCall(PhoneCall):
    def __init__(self, carrier, placed, answered_by):
        self._placed, self._answered_by = placed, answered_by
        fields = {"CallSid": placed["sid"], "From": placed["From"], "To": placed["To"]}
        super().__init__(carrier, {**fields, "Direction": "outbound-api"}, None)

    def _begin(self):
        detected = {"AnsweredBy": self._answered_by} if "MachineDetection" in self._placed else {}
        return self._fetch(self._placed["Url"], **detected)

    def _status_url(self):
        return self._placed["StatusCallback"]
