"""Exotel's stream messages as Twilio's, and back, so that workers speak only one protocol.

Exotel's audio is 16-bit PCM where Twilio's is mu-law, and it must be sent in whole blocks.
"""

import json
from base64 import b64decode, b64encode
from typing import Any

from calls.speech.codec import mulaw_decode, mulaw_encode

BLOCK, SMALLEST, LARGEST = 320, 3_200, 32_000


def read_start(message: dict[str, Any]) -> tuple[str, str, str]:
    """The stream, the call and the caller. Exotel spells names two ways, at either level."""
    inner = message.get("start")
    fields = [*message.items(), *(inner.items() if isinstance(inner, dict) else ())]
    match {name.replace("_", "").lower(): value for name, value in fields if value}:
        case {"streamsid": str(stream_sid), "callsid": str(sid)} as start:
            if sid.isalnum() and len(sid) <= 64:
                return stream_sid, sid, str(start.get("from", ""))
    raise ValueError("The stream did not say which call it is.")


class Dialect:
    def __init__(self, stream_sid: str) -> None:
        self._stream_sid = stream_sid
        self._unsent = b""

    def start(self, call_sid: str, token: str) -> str:
        start = {"callSid": call_sid, "customParameters": {"token": token}}
        return json.dumps({"event": "start", "streamSid": self._stream_sid, "start": start})

    def inward(self, text: str) -> str:
        """Marks, keys and the stop already look alike."""
        match json.loads(text):
            case {"event": "media", "media": {"payload": str(payload)}}:
                audio = b64encode(mulaw_encode(b64decode(payload))).decode()
                return json.dumps({"event": "media", "media": {"payload": audio}})
        return text

    def outward(self, text: str) -> list[str]:
        match json.loads(text):
            case {"event": "media", "media": {"payload": payload}}:
                self._unsent += mulaw_decode(b64decode(payload))
                return self._whole_chunks()
            case {"event": "mark", "mark": mark}:
                if self._unsent:
                    self._unsent = self._unsent.ljust(SMALLEST, b"\0")
                return [*self._whole_chunks(), self._message("mark", mark=mark)]
            case {"event": "clear"}:
                self._unsent = b""
                return [self._message("clear")]
        return []

    def _whole_chunks(self) -> list[str]:
        messages = []
        while len(self._unsent) >= SMALLEST:
            size = min(LARGEST, len(self._unsent) // BLOCK * BLOCK)
            chunk, self._unsent = self._unsent[:size], self._unsent[size:]
            messages.append(self._message("media", media={"payload": b64encode(chunk).decode()}))
        return messages

    def _message(self, event: str, **body: Any) -> str:
        return json.dumps({"event": event, "stream_sid": self._stream_sid, **body})
