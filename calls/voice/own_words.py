"""Whether a transcript is only Ori's own line, come back past the echo canceller."""

import re

from rapidfuzz.fuzz import ratio

from ori.language.spoken import say_digits_as_words

# Callers repeat a few of Ori's words to choose among them. Only an echo repeats this many.
MORE_THAN_A_CHOICE = 7
ALIKE = 80


def are_own_words(heard: str, line: str, *, line_echoes: bool) -> bool:
    """Every word must be the line's, in order: one that is not may be a "no" or a correction."""
    words, said = _words(heard), iter(_words(line))
    if len(words) < (1 if line_echoes else MORE_THAN_A_CHOICE):
        return False
    return all(any(_is_alike(word, each) for each in said) for word in words)


def _is_alike(one: str, other: str) -> bool:
    # "No" is one letter from "now", and "sixty" from "sixth".
    return one == other or (min(len(one), len(other)) > 5 and ratio(one, other) > ALIKE)


def _words(text: str) -> list[str]:
    return re.findall(r"[\w\u0900-\u0963]+", say_digits_as_words(text).lower())
