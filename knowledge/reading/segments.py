from collections.abc import Iterator

import sentencex

# The segmenter compares each quotation mark with every other, so it is given this much at a time.
WINDOW = 5000


def segments(text: str) -> Iterator[str]:
    """A text's sentences, with their spacing. One longer than the window is cut at a space."""
    start = 0
    while len(text) - start > WINDOW:
        window = text[start : start + WINDOW]
        *whole, last = sentencex.segment("en", window) or [window]
        # The last may be unfinished, so the next window begins with it.
        end = window.rfind(last)
        if not whole or end <= 0:
            end = window.rfind(" ") + 1 or WINDOW
            whole = [window[:end]]
        yield from whole
        start += end
    yield from sentencex.segment("en", text[start:])
