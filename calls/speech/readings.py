"""One reading of an utterance: Whisper's best that makes sense, and how sure it is of each word."""

import re
from collections.abc import Sequence
from functools import lru_cache

from calls.speech.decoding import Decoding, Tokens
from calls.speech.hallucinations import Reading, Sense, recounts
from ori.language.numbers import digitise
from ori.language.phones import spoken_digits

# When the best reading makes no sense, one of these may, if it is this close in log-probability.
RUNNERS_UP = 4
CLOSE, VERY_CLOSE, LEVEL = 3.0, 1.5, 0.5


def read(decoding: Decoding, limit: int, sense: Sense, draft: str = "") -> Reading:
    whisper = decoding.whisper
    decoding.log_probs([whisper.tokens_of(draft)[:limit]] if draft else [])
    [tokens] = decoding.best(limit)
    if sense(text := whisper.decode(tokens).strip()) is False:
        others = [(*whisper.tokens_of(each), whisper.end) for each in recounts(text)]
        tokens = (
            _close_second(decoding, tokens, sense, others, VERY_CLOSE)
            or _close_second(
                decoding, tokens, sense, others + decoding.best(limit, RUNNERS_UP), CLOSE
            )
            or tokens
        )
    return Reading(
        whisper.decode(tokens),
        decoding.log_probs([tokens])[0] / max(1, len(tokens) - 1),
        decoding.no_speech,
        ran_on=tokens[-1] != whisper.end,
        confidence=_confidence(decoding, tokens),
    )


def _close_second(
    decoding: Decoding, best: Tokens, sense: Sense, others: Sequence[Tokens], behind: float
) -> Tokens | None:
    """None if two are level but differ in their figures: asking again beats a guess."""
    write = decoding.whisper.decode
    sensible = [each for each in others if sense(write(each))]
    top, *scores = decoding.log_probs([best, *sensible])
    ranked = sorted(zip(scores, sensible, strict=True), reverse=True)
    if not ranked or ranked[0][0] < top - behind:
        return None
    level = {spoken_digits(write(each)) for score, each in ranked if score > ranked[0][0] - LEVEL}
    return ranked[0][1] if len(level) == 1 else None


def _confidence(decoding: Decoding, tokens: Tokens) -> tuple[float, ...]:
    """Of each word. Another way of writing it, as "2" is of "two", is no rival to it."""
    words: list[float] = []
    for at, token in enumerate(tokens):
        written = decoding.whisper.decode([token])
        if written.startswith(" ") or not words:
            words.append(1.0)
        if said := _as_said(written):
            options = decoding.likeliest_after(tokens[:at], 6).items()
            others = ((_as_said(decoding.whisper.decode([each])), odds) for each, odds in options)
            words[-1] *= sum(odds for other, odds in others if _agrees(other, said))
    return tuple(round(each, 2) for each in words)


@lru_cache(maxsize=4096)
def _as_said(token: str) -> str:
    return re.sub(r"\W", "", digitise(token.strip().lower()))


def _agrees(other: str, said: str) -> bool:
    """A number may be begun in words, or a digit at a time."""
    begun = other.rstrip("0") if said.isdigit() else ""
    return other == said or bool(begun and said.startswith(begun) and len(other) <= len(said))
