"""From a caller's audio to their words, held to what was really said."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from django.conf import settings
from faster_whisper.vad import VadOptions, get_speech_timestamps

from calls.speech import rescoring
from calls.speech.codec import Samples, resample, to_samples
from calls.speech.decoding import Decoding
from calls.speech.hallucinations import (
    Reading,
    Sense,
    as_answer,
    believable_text,
    is_a_doubtful_yes,
    is_a_yes,
    may_be_clipped_answer,
    needs_second_look,
    same_answer,
    sense_of,
    stopped_early,
)
from calls.speech.readings import read
from calls.speech.transcript import NO_HINTS, Hints, Transcript
from calls.speech.whisper import RATE, Rows, Whisper, whisper_dir
from ori.language.phones import hear_phone

LONGEST_PASSAGE_S = 27
# Whisper spells Devanagari out almost byte by byte.
TOKENS_PER_SECOND = {"en": 10, "hi": 30}
VOCABULARY_TOKENS = 60
WHOLE_NUMBER_S = 3

# Whisper carries on in the manner of the text before. Digits written apart are counted better
# than a run of them. A yes-or-no question has no prompt, so nothing can lean its answer.
PROMPTS = {
    "name": "Can I have your name? My name is",
    "phone": "Please say your number, one digit at a time. 3, 8, 1, 7, 7, 0, 2.",
    "address": "What's the street address?",
    "job": "Tell me what's wrong. A leak, a blocked drain, or a smell of gas?",
    "time": "Monday, Tuesday, Wednesday, Thursday or Friday at 9:00 or 1:30. Which suits you?",
    "spelling": "Could you spell that for me? It's K-R-U-Z-E.",
    "alphabet": "S for sugar. A for Adam. C for cat. R for river. K for king. E for egg.",
    "digits": "What's the house number, one digit at a time? 3, 8, 1.",
}
YES_OR_NO = {"confirm", "check"}

_SPEECH = VadOptions(speech_pad_ms=300, max_speech_duration_s=LONGEST_PASSAGE_S - 1)


class Recogniser:
    def __init__(self, size: str, language: str = "en", *, shortest_window_s: int = 0) -> None:
        self._whisper = Whisper(whisper_dir(size), language)
        self._shortest_window = shortest_window_s * RATE
        self._tokens_per_second = TOKENS_PER_SECOND[language]

    def transcribe(
        self, pcm16: bytes, sample_rate: int, *, asking: str = "", hints: Hints = NO_HINTS
    ) -> Transcript:
        """Its text is empty if nothing was said."""
        samples = to_samples(resample(pcm16, sample_rate, RATE))
        heard = Transcript.joined([self._hear(each, asking, hints) for each in _passages(samples)])
        may_say_no = asking in {*YES_OR_NO, "phone"}
        return replace(heard, text=as_answer(heard.text)) if may_say_no else heard

    def _hear(self, speech: Samples, asking: str, hints: Hints) -> Transcript:
        window = np.pad(speech, (0, max(0, self._shortest_window - len(speech))))
        audio, seconds = self._whisper.listen(window), len(speech) / RATE
        prompt = self._prompt(asking, hints.vocabulary.get(asking, ()))
        sense = sense_of(asking, hints)
        reading = self._read(audio, seconds, prompt, sense, hints.draft)
        if asking in YES_OR_NO and may_be_clipped_answer(reading):
            is_real = same_answer(reading, self._read_again(speech, sense))
            return Transcript(reading.text.strip() if is_real else "")
        is_doubtful = asking in YES_OR_NO and is_a_doubtful_yes(reading)
        if is_doubtful and not is_a_yes(again := self._read_again(speech, sense)):
            return Transcript(reading.text.strip() if same_answer(reading, again) else "")
        if asking == "phone" and seconds > WHOLE_NUMBER_S and sense(reading.text) is False:
            again = self._read_again(speech, sense, prompt)
            reading = again if hear_phone(again.text, hints.region) else reading
        if needs_second_look(reading, prompt):
            reading = self._read_again(speech, sense)
        elif asking not in YES_OR_NO and stopped_early(reading, seconds):
            again = self._read_again(speech, sense)
            reading = max(reading, again, key=lambda each: len(believable_text(each)))
        heard = Transcript.joined([Transcript(believable_text(reading), reading.confidence)])
        for contests in (rescoring.over_the_town, rescoring.over_the_street):
            for contest in contests(heard.text, asking, hints):
                heard = rescoring.settle(contest, heard, partial(Decoding, self._whisper, audio))
        return heard

    def _prompt(self, asking: str, vocabulary: Sequence[str]) -> str:
        question = PROMPTS.get(asking, "")
        if not vocabulary:
            return question
        terms = self._whisper.tokens_of(", ".join(vocabulary))[:VOCABULARY_TOKENS]
        return f"{self._whisper.decode(terms).strip()}. {question}"

    def _read_again(self, speech: Samples, sense: Sense, prompt: str = "") -> Reading:
        """A little later in the window, so that it does not err the same way."""
        audio = self._whisper.listen(np.pad(speech, RATE // 2))
        return self._read(audio, len(speech) / RATE, prompt, sense)

    def _read(
        self, audio: Sequence[Rows], seconds: float, prompt: str, sense: Sense, draft: str = ""
    ) -> Reading:
        limit = min(200, 12 + round(self._tokens_per_second * seconds))
        return read(Decoding(self._whisper, audio, prompt), limit, sense, draft)


def _passages(samples: Samples) -> Iterator[Samples]:
    """The speech alone, in pieces that fit a window. Whisper never meets bare noise."""
    passage = samples[:0]
    for span in get_speech_timestamps(samples, _SPEECH) if len(samples) else []:
        speech = samples[span["start"] : span["end"]]
        if len(passage) + len(speech) > LONGEST_PASSAGE_S * RATE:
            yield passage
            passage = samples[:0]
        passage = np.concatenate([passage, speech])
    if len(passage):
        yield passage


_loading = {language: threading.Lock() for language in TOKENS_PER_SECOND}
_load = cache(Recogniser)


def recogniser(size: str = "", language: str = "en") -> Recogniser:
    """This process's one warm copy."""
    with _loading[language]:
        return _load(size or settings.ORI_WHISPER_MODEL, language)
