import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import soundfile
from django.core.management import CommandError

from calls.speech.codec import PHONE_RATE, through_phone_line, to_pcm16
from calls.speech.recogniser import recogniser
from ori.management.base import StandaloneCommand

LONGEST_MINUTES = 30
# Half an hour at 48 kHz. A compressed file can hold far more samples than bytes.
MOST_FRAMES = LONGEST_MINUTES * 60 * 48_000


class Command(StandaloneCommand):
    help = "Send recordings through the phone codec and the recogniser that calls use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="one JSON object for each file")
        parser.add_argument(
            "--asking",
            default="",
            choices=["name", "phone", "address", "job", "time", "confirm", "check"],
            help="hear each file as the answer to this question",
        )

    def handle(self, *args: Any, files: list[Path], asking: str, **options: Any) -> None:
        failures = 0
        for path in files:
            try:
                text = recogniser().transcribe(as_phoned(path), PHONE_RATE, asking=asking).text
            except (OSError, ValueError) as error:
                failures += 1
                reason = getattr(error, "strerror", None) or str(error)
                self.stderr.write(f"{path}: {reason}")
                if options["json"]:
                    self.stdout.write(
                        json.dumps({"file": str(path), "text": None, "error": reason})
                    )
                continue
            if options["json"]:
                self.stdout.write(json.dumps({"file": str(path), "text": text}))
            else:
                self.stdout.write(f"{path}: {text}" if len(files) > 1 else text)
        if failures:
            raise CommandError(f"{failures} of {len(files)} files could not be read.")


def as_phoned(path: Path) -> bytes:
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.frames > LONGEST_MINUTES * 60 * sound.samplerate:
                raise ValueError(f"Longer than {LONGEST_MINUTES} minutes: split it first.")
            if sound.frames > MOST_FRAMES:
                raise ValueError("Too long for its sample rate: save it at 48 kHz or less.")
            blocks = sound.blocks(2**16, dtype="float32", always_2d=True)
            mono = b"".join(to_pcm16(block.mean(axis=1)) for block in blocks)
            return through_phone_line(mono, sound.samplerate)
    except soundfile.LibsndfileError as error:
        raise ValueError(f"Not a readable WAV file. {error.error_string}") from error
