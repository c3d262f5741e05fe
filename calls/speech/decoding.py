"""Writing down what Whisper heard: its best guess, the runners-up, or the odds of any text."""

from collections.abc import Iterable, Sequence

import numpy as np

from calls.speech.codec import Samples
from calls.speech.whisper import Rows, Whisper

HIDDEN = np.float32(-1e9)
# A search drops whatever is this far behind a finished reading, in log-probability.
FAR_BEHIND = 6

Tokens = tuple[int, ...]


class Decoding:
    """The ways of writing one utterance that have been tried, as a tree that shares its work."""

    def __init__(self, whisper: Whisper, audio: Sequence[Rows], prompt: str) -> None:
        self.whisper = whisper
        self._audio = {
            f"audio_{part}_{layer}": array
            for layer, rows in enumerate(audio)
            for part, array in rows._asdict().items()
        }
        self._kept = [*whisper.nothing[:2]] * len(audio)
        start = [whisper.earlier, *whisper.tokens_of(prompt)] if prompt else []
        opens_at, start = len(start), [*start, *whisper.opening]
        paths = [list(range(row + 1)) for row in range(len(start))]
        silence, first = self._run(start, paths, wanted=[opens_at, len(start) - 1])
        self.no_speech = float(np.exp(_log_softmax(silence)[whisper.no_speech]))
        first[whisper.never_first] = HIDDEN
        # For each beginning: the rows that it attends to, and the score of each next token.
        self._paths: dict[Tokens, list[int]] = {(): paths[-1]}
        self._next: dict[Tokens, Samples] = {(): self._odds(first[np.newaxis])[0]}

    def best(self, limit: int, width: int = 1) -> list[Tokens]:
        """The likeliest readings, best first. One that does not end was stopped at `limit`."""
        end = self.whisper.end
        beam: dict[Tokens, float] = {(): 0.0}
        ended: dict[Tokens, float] = {}
        while beam and len(next(iter(beam))) < limit:
            self._extend(beam)
            options = {
                (*tokens, int(token)): score + float(self._next[tokens][token])
                for tokens, score in beam.items()
                for token in _highest(self._next[tokens], width)
            }
            kept = sorted(options, key=options.__getitem__, reverse=True)[:width]
            ended |= {each: options[each] for each in kept if each[-1] == end}
            floor = max(ended.values(), default=-np.inf) - FAR_BEHIND
            beam = {x: options[x] for x in kept if x[-1] != end and options[x] > floor}
        found = ended or beam
        return sorted(found, key=found.__getitem__, reverse=True)

    def log_probs(self, readings: Sequence[Tokens]) -> list[float]:
        """Any texts can be tried, and all of them take one pass."""
        self._extend(each[:-1] for each in readings)
        return [
            sum(float(self._next[x[:at]][token]) for at, token in enumerate(x)) for x in readings
        ]

    def likeliest_after(self, tokens: Tokens, count: int) -> dict[int, float]:
        """The tokens that could have come next, each with its probability."""
        odds = self._next[tokens]
        return {int(token): float(np.exp(odds[token])) for token in _highest(odds, count)}

    def _extend(self, beginnings: Iterable[Tokens]) -> None:
        every = (each[: at + 1] for each in beginnings for at in range(len(each)))
        new = [each for each in dict.fromkeys(every) if each not in self._paths]
        if not new:
            return
        for row, tokens in enumerate(new, self._kept[1].shape[1]):
            self._paths[tokens] = [*self._paths[tokens[:-1]], row]
        paths = [self._paths[each] for each in new]
        logits = self._run([each[-1] for each in new], paths, wanted=range(len(new)))
        self._next.update(zip(new, self._odds(logits), strict=True))

    def _run(self, tokens: list[int], paths: list[list[int]], wanted: Iterable[int]) -> Samples:
        mask = np.full((len(tokens), paths[-1][-1] + 1), HIDDEN)
        for row, path in zip(mask, paths, strict=True):
            row[path] = 0
        inputs = {
            "tokens": np.array(tokens),
            "places": np.array([len(path) - 1 for path in paths]),
            "mask": mask,
            "wanted": np.array(list(wanted)),
        }
        for at, array in enumerate(self._kept):
            inputs[f"{('keys', 'values')[at % 2]}_{at // 2}"] = array
        logits, *self._kept = self.whisper.decoder.run(None, inputs | self._audio)
        return np.asarray(logits)

    def _odds(self, logits: Samples) -> Samples:
        words = logits[:, : self.whisper.end + 1]
        words[:, self.whisper.never] = HIDDEN
        return _log_softmax(words)


def _log_softmax(logits: Samples) -> Samples:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def _highest(scores: Samples, count: int) -> Iterable[int]:
    return [int(scores.argmax())] if count == 1 else np.argpartition(scores, -count)[-count:]
