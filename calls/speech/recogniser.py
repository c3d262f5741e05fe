"""Whisper, held to what was really said."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import ctranslate2
import numpy as np
from django.conf import settings
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import VadOptions, get_speech_timestamps
from tokenizers import Tokenizer as Vocabulary

from calls.speech.codec import Samples, resample, to_samples
from calls.speech.whisper_weights import whisper_dir

RATE = 16000
FULL_WINDOW_S = 30


@dataclass(frozen=True)
class Reading:
    text: str
    log_prob: float
    no_speech: float
    ran_on: bool


class Recogniser:
    def __init__(self, size: str, threads: int = 1) -> None:
        folder = whisper_dir(size)
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        vocabulary = Vocabulary.from_file(str(folder / "tokenizer.json"))
        self._tokens = Tokenizer(vocabulary, self._model.is_multilingual, "transcribe", "en")
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._numerals = [
            token
            for text, token in vocabulary.get_vocab().items()
            if token < self._tokens.eot and any(each in "0123456789" for each in text)
        ]

    def transcribe(
        self, pcm16: bytes, sample_rate: int, *, asking: str = "", vocabulary: Sequence[str] = ()
    ) -> str:
        speech = _speech_in(to_samples(resample(pcm16, sample_rate, RATE)))
        if not len(speech):
            return ""
        speech = speech[: FULL_WINDOW_S * RATE]
        reading = self._read(speech, "", min(FULL_WINDOW_S, max(10, len(speech) // RATE + 4)))
        return "" if reading.ran_on else reading.text

    def _read(self, speech: Samples, prompt: str, window_s: int, words: bool = False, beam: int = 1) -> Reading:
        padded = np.pad(speech, (0, window_s * RATE - len(speech)))
        features = np.ascontiguousarray(self._features(padded, padding=0)[np.newaxis])
        context = [self._tokens.sot_prev, *self._tokens.encode(f" {prompt}")] if prompt else []
        limit = 12 + round(10 * len(speech) / RATE)
        (result,) = self._model.generate(
            ctranslate2.StorageView.from_array(features),
            [[*context, *self._tokens.sot_sequence, self._tokens.no_timestamps]],
            beam_size=beam,
            max_length=min(448, 2 * (limit + len(context))),
            suppress_tokens=[-1, *(self._numerals if words else [])],
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text = self._tokens.decode(tokens).strip()
        return Reading(text, result.scores[0], result.no_speech_prob, len(tokens) >= limit)


def _speech_in(samples: Samples) -> Samples:
    spans = get_speech_timestamps(samples, VadOptions(speech_pad_ms=300))
    return samples[spans[0]["start"] : spans[-1]["end"]] if spans else samples[:0]


_loading = threading.Lock()
_load = cache(Recogniser)


def recogniser() -> Recogniser:
    """This process's one warm copy."""
    with _loading:
        return _load(settings.ORI_WHISPER_MODEL)
