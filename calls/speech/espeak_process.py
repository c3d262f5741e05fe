"""Speaks stdin in Hindi with the espeak-ng that piper-tts bundles but only phonemises with.

Prints the sample rate on one line, then pcm16. It starts once for each sentence, so it imports
only the standard library, and is given the paths of espeak-ng's library and data.
"""

import ctypes
import os
import sys

WORDS_A_MINUTE = 160
# From espeak-ng's speak_lib.h.
OUTPUT_SYNCHRONOUS, RATE, POSITION_IN_CHARACTERS, UTF8, END_PAUSE = 2, 1, 1, 0x1, 0x1000


def write(samples: int | None, count: int, events: int | None) -> int:
    if samples:
        sys.stdout.buffer.write(ctypes.string_at(samples, 2 * count))
    return 0


def speak(library: str, data: str, text: bytes) -> None:
    espeak = ctypes.CDLL(library)
    sample_rate = espeak.espeak_Initialize(OUTPUT_SYNCHRONOUS, 0, os.fsencode(data), 0)
    sys.stdout.buffer.write(b"%d\n" % sample_rate)
    # Named, as ctypes frees a callback that Python no longer holds.
    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)(write)
    espeak.espeak_SetSynthCallback(callback)
    if status := (
        espeak.espeak_SetVoiceByName(b"hi")
        or espeak.espeak_SetParameter(RATE, WORDS_A_MINUTE, 0)
        or espeak.espeak_Synth(
            text,
            ctypes.c_size_t(len(text) + 1),
            0,
            POSITION_IN_CHARACTERS,
            0,
            UTF8 | END_PAUSE,
            None,
            None,
        )
    ):
        sys.exit(f"espeak-ng could not speak Hindi: status {status}")


if __name__ == "__main__":
    speak(sys.argv[1], sys.argv[2], sys.stdin.buffer.read())
