"""espeak-ng, the Hindi voice of last resort. It sounds robotic, and needs no download."""

import subprocess
from io import BytesIO

import soundfile

from calls.speech.codec import resample
from ori.weights import WeightsUnavailable

WORDS_A_MINUTE = 160


def speak_hindi(text: str, sample_rate: int) -> bytes:
    command = ["espeak-ng", "-v", "hi", "-b", "1", "-s", str(WORDS_A_MINUTE), "--stdout"]
    try:
        wav = subprocess.run(
            command, input=text.encode(), capture_output=True, check=True, timeout=15
        ).stdout
    except FileNotFoundError as error:
        raise WeightsUnavailable("There is no Piper Hindi voice, and no espeak-ng.") from error
    if not wav:
        return b""
    samples, rate = soundfile.read(BytesIO(wav), dtype="int16")
    return resample(samples.tobytes(), rate, sample_rate)
