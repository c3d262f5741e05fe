"""espeak-ng, the Hindi voice of last resort. It sounds robotic, and needs no download."""

import subprocess
import sys
from pathlib import Path

from piper import espeakbridge
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from calls.speech.codec import resample

SYNTHESISER = Path(__file__).with_name("espeak_process.py")


def speak_hindi(text: str, sample_rate: int) -> bytes:
    # In a process of its own: the library has one global voice, which Piper's calls are using.
    command = [sys.executable, "-I", str(SYNTHESISER), espeakbridge.__file__, str(ESPEAK_DATA_DIR)]
    output = subprocess.run(
        command, input=text.encode(), stdout=subprocess.PIPE, check=True, timeout=15
    ).stdout
    rate, _, pcm16 = output.partition(b"\n")
    return resample(pcm16, int(rate), sample_rate) if pcm16 else b""
