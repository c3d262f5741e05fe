"""How many spoken rates the local Hindi recogniser gets through a phone line to the parser.

FOLDER holds recordings of people, listed in clips.jsonl as {"file", "rupees"}. Without it, this
machine's Hindi voice speaks the rates.
"""

import json
import random
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import soundfile
from django.conf import settings

from calls.speech import hindi_setup
from calls.speech.codec import PHONE_RATE, through_phone_line
from calls.speech.recogniser import Recogniser
from calls.speech.voices import speak
from ori.language.hinglish import hear_rate, say_rupees

SENTENCES = ["{} लगेंगे।", "हमारा रेट {} है।", "{} से कम नहीं होगा।"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--models", nargs="+", default=[settings.ORI_HINDI_WHISPER_MODEL])
    parser.add_argument("--count", type=int, default=30, help="how many rates to synthesise")


def run(options: Namespace) -> Iterator[dict[str, object]]:
    clips = list(_recorded(options.folder) if options.folder else _synthesised(options.count))
    for size in options.models:
        recogniser = Recogniser(size, "hi")
        tally = Counter(right=0, asked_again=0, wrong=0)
        began = time.process_time()
        for rupees, audio in clips:
            heard = hear_rate(recogniser.transcribe(audio, PHONE_RATE).text).rupees
            tally["asked_again" if heard is None else "right" if heard == rupees else "wrong"] += 1
        yield {
            "model": size,
            "speaker": str(options.folder or hindi_setup.voice()),
            "clips": len(clips),
            **tally,
            "cpu_ms": round((time.process_time() - began) * 1000 / max(1, len(clips))),
        }


def _synthesised(count: int) -> Iterator[tuple[int, bytes]]:
    chance, pause = random.Random(0), bytes(PHONE_RATE // 2)
    for _ in range(count):
        rupees = chance.randrange(10_000, 100_000, 500)
        sentence = chance.choice(SENTENCES).format(say_rupees(rupees))
        audio = speak(sentence, voice=hindi_setup.voice(), sample_rate=PHONE_RATE)
        yield rupees, through_phone_line(pause + audio + pause, PHONE_RATE)


def _recorded(folder: Path) -> Iterator[tuple[int, bytes]]:
    for row in map(json.loads, (folder / "clips.jsonl").read_text().splitlines()):
        samples, rate = soundfile.read(folder / row["file"], dtype="int16", always_2d=True)
        yield row["rupees"], through_phone_line(samples[:, 0].tobytes(), rate)
