"""Deepgram's streaming sockets on loopback: Nova's and Flux's hearing, and Aura's voice."""

import json
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from calls.benchmarks.harness.speech_service import Ear, Link, Query, StandIn, Talk

LONGEST_TEXT = 2000
# Estimates: the least audio for which Finalize is answered, and what 500 tokens of keyterms hold.
NOTICEABLE_S, KEYTERM_CHARACTERS = 0.3, 1000
FLUX_UPDATE_S = 0.24


@dataclass
class Deepgram(StandIn):
    KEY_HEADER = ("Authorization", "Token {}")
    ADDRESSES = {"deepgram_hearing": "", "deepgram_speaking": "", "flux_hearing": "/v2/listen"}

    # Deepgram promises only that it may.
    answers_finalize: bool = True
    # The silence after which Flux is sure that a turn is over.
    turn_gap_s: float = 0.4

    def route(self, path: str) -> Talk | None:
        routes = {"/v1/listen": self._listen, "/v2/listen": self._flux, "/v1/speak": self._speak}
        return routes.get(path)

    def objects_to(self, path: str, query: Query) -> bool:
        model = query.get("model", "")
        has_keyterms = model.startswith(("nova-3", "flux"))
        return (
            not int(query.get("sample_rate", 0))
            or model.startswith("flux") != (path == "/v2/listen")
            or ("keywords" if has_keyterms else "keyterm") in query
            or len("".join(query.getlist("keyterm"))) > KEYTERM_CHARACTERS
            or ("language_hint" in query and model != "flux-general-multi")
        )

    async def _listen(self, link: Link, query: Query) -> None:
        gap_s = int(query.get("endpointing", 10)) / 1000
        ear, start = Ear(self, int(str(query["sample_rate"])), gap_s), 0.0

        def finish(text: str, *, from_finalize: bool) -> None:
            nonlocal start
            draft = _results(text.partition(" ")[0], start, ear.now)
            final = {"is_final": True, "speech_final": True, "from_finalize": from_finalize}
            for message in draft, _results(text, start, ear.now) | final:
                link.send(message, self.hearing_delay_s)
            start = ear.now

        async for message in link.socket:
            if isinstance(message, bytes):
                for text in ear.hear(message):
                    finish(text, from_finalize=False)
            elif (kind := json.loads(message)["type"]) == "CloseStream":
                break
            elif kind == "Finalize" and self.answers_finalize and ear.now - start >= NOTICEABLE_S:
                finish(ear.flush(), from_finalize=True)

    async def _flux(self, link: Link, query: Query) -> None:
        gap_s = min(self.turn_gap_s, int(query.get("eot_timeout_ms", 5000)) / 1000)
        ear = Ear(self, int(str(query["sample_rate"])), gap_s)
        turn, in_turn, updated = 0, False, 0.0

        def tell(event: str, text: str) -> None:
            about = {"type": "TurnInfo", "event": event, "turn_index": turn, "words": []}
            link.send(about | {"transcript": text, "audio_window_end": ear.now})

        link.send({"type": "Connected", "request_id": str(uuid4()), "sequence_id": 0})
        async for message in link.socket:
            if not isinstance(message, bytes):
                break  # CloseStream. Flux has no Finalize.
            for text in ear.hear(message):
                if text:
                    tell("EndOfTurn", text)
                    turn += 1
                in_turn = False
            if ear.now - updated >= FLUX_UPDATE_S:
                began, in_turn, updated = not in_turn, ear.is_in_phrase, ear.now
                # A turn's first words are a draft that later ones may overturn.
                tell("StartOfTurn" if began and in_turn else "Update", "Yes" if in_turn else "")

    async def _speak(self, link: Link, query: Query) -> None:
        text = ""
        async for message in link.socket:
            match json.loads(message):
                case {"type": "Speak", "text": more} if len(more) <= LONGEST_TEXT:
                    text += more
                case {"type": "Flush"}:
                    self.say(link, text, int(str(query["sample_rate"])), bytes)
                    link.send({"type": "Flushed", "sequence_id": 0})
                    text = ""
                case {"type": "Clear"}:
                    link.send({"type": "Cleared", "sequence_id": 0})
                    text = ""
                case {"type": "Close"}:
                    break
                case _:
                    await link.socket.close(1008, "DATA-0000")


def _results(text: str, start: float, end: float) -> dict[str, Any]:
    return {
        "type": "Results",
        "channel_index": [0, 1],
        "start": start,
        "duration": end - start,
        "is_final": False,
        "channel": {"alternatives": [{"transcript": text, "confidence": 0.99, "words": []}]},
        "metadata": {
            "request_id": str(uuid4()),
            "model_uuid": str(uuid4()),
            "model_info": {"name": "general-nova-3", "version": "stand-in", "arch": "nova-3"},
        },
    }
