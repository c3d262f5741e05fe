"""From a caller's audio to their words, held to what was really said."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np
from django.conf import settings
from faster_whisper.vad import VadOptions, get_speech_timestamps
from scipy.special import softmax

from calls.speech import rivals
from calls.speech.codec import Samples, resample, to_samples
from calls.speech.decoding import Decoding, Tokens
from calls.speech.doubts import (
    Reading,
    Sense,
    as_answer,
    believable_text,
    may_be_clipped_answer,
    needs_second_look,
    recounts,
    same_answer,
    sense_of,
    stopped_early,
)
from calls.speech.transcript import NO_HINTS, Hints, Transcript
from calls.speech.whisper import RATE, Rows, Whisper, whisper_dir
from ori.language.numbers import digitise
from ori.language.phones import hear_phone, spoken_digits

LONGEST_PASSAGE_S = 27
# Whisper spells Devanagari out almost byte by byte.
TOKENS_PER_SECOND = {"en": 10, "hi": 30}
VOCABULARY_TOKENS = 60
# When the best reading makes no sense, one of these may, if it is this close in log-probability.
RUNNERS_UP = 4
CLOSE, VERY_CLOSE, LEVEL = 3.0, 1.5, 0.5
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
        return replace(heard, text=as_answer(heard.text)) if asking in YES_OR_NO else heard

    def _hear(self, speech: Samples, asking: str, hints: Hints) -> Transcript:
        window = np.pad(speech, (0, max(0, self._shortest_window - len(speech))))
        audio, seconds = self._whisper.listen(window), len(speech) / RATE
        prompt = self._prompt(asking, hints.vocabulary.get(asking, ()))
        makes_sense = sense_of(asking, hints)
        reading = self._read(audio, seconds, prompt, makes_sense, hints.draft)
        if asking in YES_OR_NO and may_be_clipped_answer(reading):
            is_real = same_answer(reading, self._read_again(speech, makes_sense))
            return Transcript(reading.text.strip() if is_real else "")
        if asking == "phone" and seconds > WHOLE_NUMBER_S and not makes_sense(reading.text):
            again = self._read_again(speech, makes_sense, prompt)
            reading = again if hear_phone(again.text, hints.region) else reading
        if needs_second_look(reading, prompt):
            reading = self._read_again(speech, makes_sense)
        elif asking not in YES_OR_NO and stopped_early(reading, seconds):
            again = self._read_again(speech, makes_sense)
            reading = max(reading, again, key=lambda each: len(believable_text(each)))
        heard = Transcript.joined([Transcript(believable_text(reading), reading.confidence)])
        for contests in (rivals.over_the_town, rivals.over_the_street):
            for contest in contests(heard.text, asking, hints):
                heard = self._settle(contest, heard, audio)
        return heard

    def _prompt(self, asking: str, vocabulary: Sequence[str]) -> str:
        question = PROMPTS.get(asking, "")
        if not vocabulary:
            return question
        terms = self._tokens(", ".join(vocabulary))[:VOCABULARY_TOKENS]
        return f"{self._whisper.decode(terms).strip()}. {question}"

    def _tokens(self, text: str) -> Tokens:
        # The tokenizer would read <|...|> in a business's words as a control token.
        return tuple(self._whisper.encode(f" {text}".replace("|", " ")))

    def _read_again(self, speech: Samples, makes_sense: Sense, prompt: str = "") -> Reading:
        """A little later in the window, so that it does not err the same way."""
        audio = self._whisper.listen(np.pad(speech, RATE // 2))
        return self._read(audio, len(speech) / RATE, prompt, makes_sense)

    def _read(
        self,
        audio: Sequence[Rows],
        seconds: float,
        prompt: str,
        makes_sense: Sense,
        draft: str = "",
    ) -> Reading:
        whisper = self._whisper
        decoding = Decoding(whisper, audio, prompt)
        limit = min(200, 12 + round(self._tokens_per_second * seconds))
        decoding.log_probs([self._tokens(draft)[:limit]] if draft else [])
        [tokens] = decoding.best(limit)
        if not makes_sense(text := whisper.decode(tokens).strip()):
            others = [(*self._tokens(each), whisper.end) for each in recounts(text)]
            close = partial(self._close_second, decoding, tokens, makes_sense)
            tokens = (
                close(others, VERY_CLOSE)
                or close([*others, *decoding.best(limit, RUNNERS_UP)], CLOSE)
                or tokens
            )
        return Reading(
            whisper.decode(tokens),
            decoding.log_probs([tokens])[0] / max(1, len(tokens) - 1),
            decoding.no_speech,
            ran_on=tokens[-1] != whisper.end,
            confidence=self._confidence(decoding, tokens),
        )

    def _close_second(
        self,
        decoding: Decoding,
        best: Tokens,
        makes_sense: Sense,
        others: Sequence[Tokens],
        behind: float,
    ) -> Tokens | None:
        """None if two are level but differ in their figures: asking again beats a guess."""
        write = self._whisper.decode
        sensible = [each for each in others if makes_sense(write(each))]
        top, *scores = decoding.log_probs([best, *sensible])
        ranked = sorted(zip(scores, sensible, strict=True), reverse=True)
        if not ranked or ranked[0][0] < top - behind:
            return None
        level = {
            spoken_digits(write(each)) for score, each in ranked if score > ranked[0][0] - LEVEL
        }
        return ranked[0][1] if len(level) == 1 else None

    def _confidence(self, decoding: Decoding, tokens: Tokens) -> tuple[float, ...]:
        """Of each word. Another way of writing it, as "2" is of "two", is no rival to it."""
        words: list[float] = []
        for at, token in enumerate(tokens):
            written = self._whisper.decode([token])
            if written.startswith(" ") or not words:
                words.append(1.0)
            if said := _as_said(written):
                options = decoding.likeliest_after(tokens[:at], 6).items()
                others = ((_as_said(self._whisper.decode([each])), odds) for each, odds in options)
                words[-1] *= sum(odds for other, odds in others if _agrees(other, said))
        return tuple(round(each, 2) for each in words)

    def _settle(
        self, contest: rivals.Contest, heard: Transcript, audio: Sequence[Rows]
    ) -> Transcript:
        """Put each known name to the audio. The prompt gives them all, or rare ones would lose."""
        before, own, after = (
            heard.text[: contest.start],
            heard.text[contest.start : contest.end],
            heard.text[contest.end :],
        )
        if [each.casefold() for each in contest.names] == [own.casefold()]:
            name, share = contest.names[0], 1.0
        else:
            names = [*contest.names, own]
            following = re.match(r"\W*\w*", after)
            ending = following[0] if following else ""
            texts = [self._tokens(f"{before}{each}{ending}") for each in names]
            decoding = Decoding(self._whisper, audio, f"{', '.join(sorted(contest.names))}.")
            scores = np.array(decoding.log_probs(texts))
            scores[-1] -= contest.handicap
            name, share = names[scores.argmax()], float(softmax(scores).max())
            if scores.argmax() == len(contest.names):
                return heard
        first, last = len(f"{before}_".split()) - 1, len(f"{before}{own}".split())
        shares = [round(share, 2)] * len(name.split())
        confidence = (*heard.confidence[:first], *shares, *heard.confidence[last:])
        return Transcript.joined([Transcript(before + name + after, confidence)])


@lru_cache(maxsize=4096)
def _as_said(token: str) -> str:
    return re.sub(r"\W", "", digitise(token.strip().lower()))


def _agrees(other: str, said: str) -> bool:
    """A number may be begun in words, or a digit at a time."""
    begun = other.rstrip("0") if said.isdigit() else ""
    return other == said or bool(begun and said.startswith(begun) and len(other) <= len(said))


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
