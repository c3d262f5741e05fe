"""Accuracy and CPU time of the recogniser over a simulated phone line."""

import argparse
import json
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import soundfile
from django.core.management import CommandError

from calls.speech.codec import PHONE_RATE, through_phone_line
from calls.speech.recogniser import Recogniser
from calls.speech.transcript import Hints
from calls.speech.voices import speak
from ori.language.phones import hear_phone
from ori.language.spoken import say_number

VOICES = ["en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"]
TOWNS = ["Toronto", "North York", "Scarborough", "Etobicoke"]
HINTS = Hints({"address": TOWNS}, towns=TOWNS)
LINES = {
    "confirm": ["Yes.", "No.", "Yes, that's right.", "No, that's wrong.", "Yes please."],
    "name": ["Alan Porter.", "It's Maria Santos.", "My name is Wei Chen."],
    "address": ["Seventy King Street, Scarborough.", "Three hundred Lake Road in North York."],
    "time": ["Wednesday at eleven.", "Friday morning.", "The second one."],
    "phone": [
        "Nine oh five, five five five, zero one six three.",
        "Six one three five five five zero one one nine.",
    ],
    "job": ["The toilet won't stop running.", "There's no hot water.", "I can smell gas."],
}
# Longest first, so that "twenty seven" is read before "twenty".
NUMBERS = {say_number(n).replace("-", " "): str(n) for n in range(99, -1, -1)} | {"oh": "0"}
NUMBER = re.compile(rf"\b({'|'.join(NUMBERS)})\b")


@dataclass(frozen=True)
class Clip:
    group: str
    text: str
    audio: bytes
    asking: str = ""


def comparable(text: str) -> str:
    """Ignores case, spacing, punctuation and whether a number is written in words."""
    words = " ".join(re.findall(r"[a-z0-9]+", text.lower()))
    digits = NUMBER.sub(lambda match: NUMBERS[match[0]], words).replace(" hundred", "00")
    return digits.replace(" ", "")


def synthetic_clips() -> Iterator[Clip]:
    pause = bytes(PHONE_RATE // 2)
    for asking, lines in LINES.items():
        for line in lines:
            for voice in VOICES:
                audio = pause + speak(line, voice=voice, sample_rate=PHONE_RATE) + pause
                yield Clip(f"piper {asking}", line, through_phone_line(audio, PHONE_RATE), asking)


def recorded_clips(folder: Path) -> Iterator[Clip]:
    for row in map(json.loads, (folder / "clips.jsonl").read_text().splitlines()):
        samples, rate = soundfile.read(folder / row["file"], dtype="int16")
        audio = through_phone_line(samples.tobytes(), rate)
        if "expect" in row:
            yield Clip("people phones", row["expect"], audio, "phone")
        elif comparable(row["text"]).isdigit():
            yield Clip("people digits", row["text"], audio)
            yield Clip("people digits, asked for a number", row["text"], audio, "phone")
        elif all(len(word) == 1 for word in row["text"].split()):
            yield Clip("people spelling", row["text"], audio, "name")


def measure(recogniser: Recogniser, clips: list[Clip]) -> dict[str, str | int]:
    right = defaultdict(list)
    began = time.process_time()
    for clip in clips:
        heard = recogniser.transcribe(clip.audio, PHONE_RATE, asking=clip.asking, hints=HINTS).text
        if clip.group == "people phones":
            number = hear_phone(heard)
            right[clip.group].append(number == clip.text)
            right["people phones, taken as another"].append(number not in (None, clip.text))
        else:
            right[clip.group].append(comparable(heard) == comparable(clip.text))
    cpu_ms = round((time.process_time() - began) * 1000 / len(clips))
    return {"cpu_ms": cpu_ms} | {group: f"{sum(hits)}/{len(hits)}" for group, hits in right.items()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help='recordings of people, listed in clips.jsonl as {"file", "text"}, or for a phone '
        'number as {"file", "expect": "+14165550123"}',
    )
    parser.add_argument(
        "--try",
        dest="trials",
        nargs="+",
        type=trial,
        default=[("base.en", 0)],
        metavar="MODEL[:WINDOW_S]",
    )


def trial(text: str) -> tuple[str, int]:
    size, _, window_s = text.partition(":")
    return size, int(window_s or 0)


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    if options.folder and not (options.folder / "clips.jsonl").exists():
        raise CommandError(f"{options.folder} has no clips.jsonl.")
    clips = [*synthetic_clips(), *(recorded_clips(options.folder) if options.folder else [])]
    for size, window_s in options.trials:
        scores = measure(Recogniser(size, shortest_window_s=window_s), clips)
        yield {"model": size, "window_s": window_s, **scores}
