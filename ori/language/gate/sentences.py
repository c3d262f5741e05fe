"""Whole sentences from a stream, so that "nine" is never let out ahead of "hundred dollars"."""

import re

_SENTENCE_END = re.compile(r"[.!?।][\"'”’)]*$")
_ABBREVIATION = re.compile(r"(?:^|[\s.(])(?:\w|mr|mrs|ms|dr|st|ave|rd|rs|apt|approx|vs)\.$", re.I)


class SentenceBuffer:
    """Gives the same sentences however the text was cut into pieces."""

    def __init__(self) -> None:
        self._held: list[str] = []
        self._may_have_ended = False

    def feed(self, piece: str) -> list[str]:
        """The sentences that `piece` completes. One is complete when the next has begun."""
        sentences = []
        for char in piece:
            if not char.isspace():
                if self._may_have_ended and not (char.islower() or char.isdigit()):
                    sentences += self.flush()
                self._may_have_ended = False
            elif self._held and not self._held[-1].isspace():
                tail = "".join(self._held[-12:])
                self._may_have_ended = bool(
                    _SENTENCE_END.search(tail) and not _ABBREVIATION.search(tail)
                )
            self._held.append(char)
        return sentences

    def flush(self) -> list[str]:
        """What is left. Call it when the stream ends, and not when it breaks off."""
        rest = "".join(self._held).strip()
        self._held, self._may_have_ended = [], False
        return [rest] if rest else []
