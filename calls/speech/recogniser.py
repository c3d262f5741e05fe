"""Whisper on CTranslate2, sized to the utterance and held to what was really said."""

import math
import os
import threading
from collections.abc import Iterator, Sequence
from functools import cache

import ctranslate2
import numpy as np
import tokenizers
from django.conf import settings
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import VadOptions, get_speech_timestamps

from calls.speech.codec import Samples, resample, to_samples
from calls.speech.doubts import (
    Reading,
    as_answer,
    believable_text,
    may_be_clipped_answer,
    miscounts_digits,
    needs_second_look,
    same_answer,
    stopped_early,
)
from calls.speech.whisper_weights import whisper_dir
from ori.language.phones import hear_phone

RATE = 16000

# Whisper was trained on 30 s windows, and its cost grows faster than the window does.
# It repeats itself in one shorter than this, or with too little silence after the words.
SHORTEST_WINDOW_S = 8
SILENCE_AFTER_S = 3
FULL_WINDOW_S = 30
# It also starts over when it cannot see the window end, so it is shown this much of how one does.
ENDING_S = 2
FRAMES_A_SECOND = 50
LONGEST_PASSAGE_S = FULL_WINDOW_S - SILENCE_AFTER_S

# Whisper spells Devanagari out almost byte by byte.
TOKENS_PER_SECOND = {"en": 10, "hi": 30}
VOCABULARY_TOKENS = 120

# Whisper carries on in the manner of the text before. Digits written apart are counted better
# than a run of them. A yes-or-no question has no prompt, so nothing can lean its answer.
PROMPTS = {
    "name": "Can I have your name? My name is",
    "phone": "Please say your number, one digit at a time. 3, 8, 1, 7, 7, 0, 2.",
    "address": "What's the street address?",
    "job": "Tell me what's wrong. A leak, a blocked drain, or a smell of gas?",
    "time": "I have Monday at 9:00 or 1:30. Which suits you?",
    "spelling": "Could you spell that for me? It's K-R-U-Z-E.",
    "alphabet": "Spell it with a word for each letter. S for sugar. K for king. V for Victor.",
    "digits": "What's the house number, one digit at a time? 3, 8, 1.",
}
USES_VOCABULARY = {"name", "address", "job"}
YES_OR_NO = {"confirm", "check"}

_SPEECH = VadOptions(speech_pad_ms=300, max_speech_duration_s=LONGEST_PASSAGE_S - 1)


class Recogniser:
    def __init__(
        self, size: str, language: str = "en", *, shortest_window_s: int = SHORTEST_WINDOW_S
    ) -> None:
        folder = whisper_dir(size)
        # Two utterances at once, each on half the cores. Any more wait their turn.
        threads = min(4, max(1, (os.cpu_count() or 1) // 2))
        self._model = ctranslate2.models.Whisper(
            str(folder), compute_type="int8", inter_threads=2, intra_threads=threads
        )
        vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer = Tokenizer(vocabulary, self._model.is_multilingual, "transcribe", language)
        self._tokens_per_second = TOKENS_PER_SECOND[language]
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._shortest_window_s = shortest_window_s
        silence = self._encode(np.zeros(0, np.float32), FULL_WINDOW_S)
        self._ending = silence[:, -ENDING_S * FRAMES_A_SECOND :].copy()

    def transcribe(
        self, pcm16: bytes, sample_rate: int, *, asking: str = "", vocabulary: Sequence[str] = ()
    ) -> str:
        """What was said, or "" if nothing was. Put the likeliest vocabulary first."""
        prompt = self._prompt(asking, vocabulary)
        samples = to_samples(resample(pcm16, sample_rate, RATE))
        text = " ".join(
            filter(None, (self._hear(each, prompt, asking) for each in _passages(samples)))
        )
        return as_answer(text) if asking in YES_OR_NO else text

    def _prompt(self, asking: str, vocabulary: Sequence[str]) -> str:
        question = PROMPTS.get(asking, "")
        if not vocabulary or asking not in USES_VOCABULARY:
            return question
        # The tokenizer would read <|...|> in a business's words as a control token.
        terms = self._tokenizer.encode(", ".join(vocabulary).replace("|", " "))
        return f"{self._tokenizer.decode(terms[:VOCABULARY_TOKENS])}. {question}"

    def _hear(self, speech: Samples, prompt: str, asking: str) -> str:
        window_s = max(self._shortest_window_s, math.ceil(len(speech) / RATE) + SILENCE_AFTER_S)
        reading = self._read(speech, prompt, window_s)
        if needs_second_look(reading, prompt):
            reading = self._read(speech, "", 2 * window_s)
        elif asking == "phone" and miscounts_digits(reading.text):
            again = self._read(speech, "", 2 * window_s)
            reading = again if hear_phone(again.text) else reading
        elif asking == "alphabet" and stopped_early(reading, len(speech) / RATE):
            again = self._read(speech, "", 2 * window_s)
            reading = max(reading, again, key=lambda each: len(believable_text(each)))
        elif asking in YES_OR_NO and may_be_clipped_answer(reading):
            again = self._read(speech, "", 2 * window_s)
            return reading.text.strip() if same_answer(reading, again) else ""
        return believable_text(reading)

    def _encode(self, speech: Samples, window_s: int) -> Samples:
        window = np.pad(speech, (0, min(window_s, FULL_WINDOW_S) * RATE - len(speech)))
        features = np.ascontiguousarray(self._features(window, padding=0)[np.newaxis])
        return np.array(self._model.encode(ctranslate2.StorageView.from_array(features)))

    def _read(self, speech: Samples, prompt: str, window_s: int) -> Reading:
        encoded = self._encode(speech, window_s)
        if window_s + ENDING_S <= FULL_WINDOW_S:
            encoded = np.concatenate([encoded, self._ending], axis=1)
        tokenizer = self._tokenizer
        start = [tokenizer.sot_prev, *tokenizer.encode(f" {prompt}")] if prompt else []
        start += [*tokenizer.sot_sequence, tokenizer.no_timestamps]
        limit = min(200, 12 + round(self._tokens_per_second * len(speech) / RATE))
        [result] = self._model.generate(
            ctranslate2.StorageView.from_array(encoded),
            [start],
            beam_size=1,
            # CTranslate2 writes the lesser of half of this, and what the prompt leaves of it.
            max_length=limit + max(limit, len(start)),
            return_scores=True,
            return_no_speech_prob=True,
        )
        [tokens], [log_prob] = result.sequences_ids, result.scores
        return Reading(
            tokenizer.decode(tokens), log_prob, result.no_speech_prob, ran_on=len(tokens) >= limit
        )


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
