"""Text as the terms that BM25 counts. Changing this means rebuilding the postings."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

# "will" and "being" are left out of this list on purpose: they are subjects in philosophy.
STOPWORDS = frozenset(
    """
    a about after again all also am an and any are as at be because been before between both but by
    can could d did do does doing don during each for from had has have having he her here hers him
    his how i if in into is it its just ll m many me much my no nor not of on or our ours re s she
    should so some such t than that the their theirs them then there these they this those through
    to too until us ve very was we were what when where which while who whom whose why with would
    you your yours
    """.split()  # noqa: SIM905
)
LONGEST = 40
ACCENTS = re.compile("[\u0300-\u036f]")
# The vowel signs of Indic scripts are part of a word, though \w does not match them.
WORD = re.compile("(?:[^\\W_]|[\u0900-\u0963\u0966-\u0dff])+")
ASCII_WORD = re.compile("[a-z0-9]+")


def words(text: str) -> list[str]:
    """Lower-case words with no accents."""
    if text.isascii():
        return ASCII_WORD.findall(text.lower())
    return WORD.findall(ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The word's term, or "" if it is not indexed."""
    if word in STOPWORDS or len(word) > LONGEST:
        return ""
    # A stemmer must not be shared between threads, and making one costs next to nothing.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    return list(filter(None, map(stem, words(text))))
