"""The recogniser of calls, lent to texts, which may not import it."""

from calls.speech.recogniser import recogniser


def transcribe(pcm16: bytes, sample_rate: int) -> str:
    return recogniser().transcribe(pcm16, sample_rate).text
