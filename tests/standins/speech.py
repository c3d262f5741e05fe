"""Cartesia's, ElevenLabs', Sarvam's and Murf's sockets on loopback."""

import json
import re
from base64 import b64decode, b64encode
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from calls.benchmarks.harness.deepgram import Deepgram
from calls.benchmarks.harness.speech_service import Ear, StandIn

PHRASE_GAP_S = 0.3


def encoded(audio):
    return b64encode(audio).decode()


async def messages(link):
    async for message in link.socket:
        yield json.loads(message)


@dataclass
class Cartesia(StandIn):
    KEY_HEADER = ("X-API-Key", "{}")
    ADDRESSES = {"cartesia_hearing": "", "cartesia_speaking": "/tts/websocket"}

    voice_settings: dict = field(default_factory=dict)

    def route(self, path):
        return {"/stt/websocket": self._listen, "/tts/websocket": self._speak}.get(path)

    def objects_to(self, path, query):
        return query.get("model") == "ink-2" and query["language"] != "en"

    async def _listen(self, link, query):
        """Words come in parts, none marked as the last: sentences, or for Ink 2 any few letters."""
        ear = Ear(self, int(query["sample_rate"]), PHRASE_GAP_S)

        def tell(text):
            letters, sentences = re.findall(".{1,4}", f" {text}"), re.split(r"(?<=\.) ", text)
            for part in letters if query["model"] == "ink-2" else sentences:
                result = {"type": "transcript", "is_final": True, "text": part}
                link.send(result, self.hearing_delay_s)

        async for message in link.socket:
            if isinstance(message, bytes):
                for text in ear.hear(message):
                    tell(text)
            elif message == "finalize":
                tell(ear.flush())
                link.send({"type": "flush_done"})
            else:
                break

    async def _speak(self, link, query):
        texts = defaultdict(str)
        async for message in messages(link):
            context = {"context_id": message["context_id"]}
            if message.get("cancel"):
                continue
            self.voice_settings = message
            texts[message["context_id"]] += message["transcript"]
            if not message["continue"]:
                text, rate = texts[message["context_id"]], message["output_format"]["sample_rate"]
                self.say(link, text, rate, partial(self._chunk, context))
                link.send({"type": "done", "done": True, **context})

    def _chunk(self, context, audio):
        return {"type": "chunk", "data": encoded(audio), "done": False, **context}


class ElevenLabs(StandIn):
    KEY_HEADER = ("xi-api-key", "{}")
    ADDRESSES = {"elevenlabs_hearing": "", "elevenlabs_speaking": ""}
    SHORTEST_COMMIT_S, LONGEST_COMMIT_S = 0.3, 36

    def route(self, path):
        if re.fullmatch(r"/v1/text-to-speech/[^/]+/multi-stream-input", path):
            return self._speak
        return self._listen if path == "/v1/speech-to-text/realtime" else None

    def objects_to(self, path, query):
        terms = query.getlist("keyterms")
        return len(terms) > 50 or any(len(term) > 20 for term in terms)

    async def _listen(self, link, query):
        ear = Ear(self, int(query["audio_format"].removeprefix("pcm_")), PHRASE_GAP_S)
        phrases, committed = [], 0
        link.send({"message_type": "session_started"})
        async for message in messages(link):
            for text in ear.hear(b64decode(message["audio_base_64"])):
                phrases.append(text)
                link.send({"message_type": "partial_transcript", "text": " ".join(phrases)})
            if message["commit"] and ear.now - committed < self.SHORTEST_COMMIT_S:
                link.send({"message_type": "commit_throttled", "error": "Too little audio."})
            elif message["commit"] or ear.now - committed >= self.LONGEST_COMMIT_S:
                text = " ".join([*phrases, ear.flush()]).strip()
                result = {"message_type": "committed_transcript", "text": text}
                link.send(result, self.hearing_delay_s)
                phrases, committed = [], ear.now

    async def _speak(self, link, query):
        rate, texts = int(query["output_format"].removeprefix("pcm_")), defaultdict(str)
        async for message in messages(link):
            if message.get("close_socket"):
                break
            context = message.get("context_id")
            texts[context] += message.get("text", "")
            if message.get("flush"):
                self.say(link, texts.pop(context), rate, partial(self._chunk, context))
            if message.get("close_context"):
                link.send({"isFinal": True, "contextId": context})

    def _chunk(self, context, audio):
        return {"audio": encoded(audio), "isFinal": None, "contextId": context}


@dataclass
class Sarvam(StandIn):
    KEY_HEADER = ("api-subscription-key", "{}")
    HEARING, SPEAKING = "/speech-to-text-realtime/ws", "/text-to-speech/ws"
    ADDRESSES = {"sarvam_hearing": HEARING, "sarvam_speaking": SPEAKING}

    voice_settings: dict = field(default_factory=dict)

    def route(self, path):
        return {self.HEARING: self._listen, self.SPEAKING: self._speak}.get(path)

    def objects_to(self, path, query):
        return path == self.HEARING and (
            query["sample_rate"] not in ("8000", "16000")
            or query["endpointing"] != "manual"  # Its own is not stood in for.
            or ("keyterms" in query and query["model"] != "saaras:v4")
        )

    async def _listen(self, link, query):
        """Audio outside a turn is not heard."""
        ear, phrases = Ear(self, int(query["sample_rate"]), PHRASE_GAP_S), None
        link.send({"event": "session.begin", "request_id": "stand-in"})
        async for message in messages(link):
            match message["event"]:
                case "speech_start":
                    phrases = []
                case "audio_input" if phrases is not None:
                    phrases += ear.hear(b64decode(message["audio"]))
                case "speech_end" if phrases is not None:
                    text, phrases = " ".join([*phrases, ear.flush()]).strip(), None
                    link.send({"event": "transcript.partial", "text": text.partition(" ")[0]})
                    link.send({"event": "transcript.final", "text": text}, self.hearing_delay_s)
                case "end":
                    break

    async def _speak(self, link, query):
        text = ""
        async for message in messages(link):
            match message["type"]:
                case "config":
                    self.voice_settings = message["data"]
                case "text":
                    text += message["data"]["text"]
                case "flush":
                    rate = int(self.voice_settings["speech_sample_rate"])
                    self.say(link, text, rate, self._chunk)
                    link.send({"type": "event", "data": {"event_type": "final"}})
                    text = ""

    def _chunk(self, audio):
        return {"type": "audio", "data": {"content_type": "audio/pcm", "audio": encoded(audio)}}


@dataclass
class Murf(StandIn):
    KEY_HEADER = ("api-key", "{}")
    ADDRESSES = {"murf_speaking": "/v1/speech/stream-input"}

    voice_settings: dict = field(default_factory=dict)

    def route(self, path):
        return self._speak if path == self.ADDRESSES["murf_speaking"] else None

    def objects_to(self, path, query):
        return (query["format"], query["channel_type"]) != ("PCM", "MONO")

    async def _speak(self, link, query):
        texts = defaultdict(str)
        async for message in messages(link):
            context = message.get("context_id")
            self.voice_settings = message.get("voice_config", self.voice_settings)
            texts[context] += message.get("text", "")
            if message.get("end"):
                rate = int(query["sample_rate"])
                self.say(link, texts.pop(context), rate, partial(self._chunk, context))
                link.send({"final": True, "context_id": context})

    def _chunk(self, context, audio):
        return {"audio": encoded(audio), "context_id": context}


STAND_INS = {
    "deepgram": Deepgram,
    "flux": Deepgram,
    "cartesia": Cartesia,
    "elevenlabs": ElevenLabs,
    "sarvam": Sarvam,
    "murf": Murf,
}
