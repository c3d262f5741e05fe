"""Whether two names are one person's."""

import re
from difflib import get_close_matches

from ori.language.ordinary_words import folded

# How near each word must be: "Katherine" respells "Catherine", and "Freya" mishears "Priya".
_RESPELT = 0.75
_MISHEARD = 0.6


def is_one_name(first: str, second: str) -> bool:
    """As "Rene" and "René Côté" are. No name at all agrees with any."""
    return _agree(first, second, 1)


def is_respelt(first: str, second: str) -> bool:
    return _agree(first, second, _RESPELT)


def may_be_misheard(first: str, second: str) -> bool:
    """A surname can be garbled beyond any likeness, so the same first name is enough."""
    return words_of(first)[:1] == words_of(second)[:1] or _agree(first, second, _MISHEARD)


def words_of(name: str) -> list[str]:
    # Not by \w, which leaves out the vowel signs of Indic scripts.
    return re.findall(r"[^\s,.-]+", folded(name))


def _agree(first: str, second: str, nearness: float) -> bool:
    shorter, longer = sorted([words_of(first), words_of(second)], key=len)
    return all(get_close_matches(word, longer, cutoff=nearness) for word in shorter)
