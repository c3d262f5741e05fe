"""An utterance as words, whichever script it is in and however the recogniser spaced it."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ori.language import hindi_numbers
from ori.language.hinglish import numerals
from ori.language.hinglish.spellings import listed, look_up
from ori.language.words import uncontracted

LONGEST_JOINED = 40  # letters
_SHORTEST_SURE_SOUND = 5
_SHORTEST_PEELED = 4
_SCALES_AFTER_A_NUMBER = {"so": 100, "सो": 100, "k": 1000, "grand": 1000}
MARKS = frozenset(",.?-")

# Each of these is one word, whose digits are no amount.
_NOT_AMOUNTS = (
    r"(?<![a-z])[a-z]{2}[ -]?\d\d?[ -]?(?!se|to|ya|or|k )[a-z]{1,3}[ -]?\d{4}(?![\d,])",  # a plate
    r"\d\d? ?: ?\d\d|\d\d?[/-]\d\d?[/-]\d{2,4}|\d+(?:st|nd|rd|th)\b",  # a time or a date
    r"(?:\+ ?91[ -]?)?(?<!\d)[6-9]\d(?!000)\d{3}[ -]\d{5}(?!\d)",  # a mobile number
    r"\d{10,}|0\d+(?:[ -]\d{3,8}){0,2}",  # a landline, or any long number
)
_TOKEN = re.compile(
    rf"(?P<code>{'|'.join(_NOT_AMOUNTS)})"
    r"|(?P<digits>(?:\d{1,3}(?:,\d\d){0,3}(?:,\d{3}){1,3}(?!\d)|\d{1,3},? 000\b|\d+)"
    r"(?:\.\d{1,3})?)"
    r"|[a-z]+|[\u0900-\u0963]+|[₹$€£%+/,.?-]"
)
_RESPELLED = (
    (r"[।;!—\n]", " . "),
    (r"/-|(?<=[^\d ])-(?=[^\d ])", " "),
    (r"(?<![a-z])rs\.|रु\.", " rs "),
    (r"(?<![a-z])g\.? ?s\.? ?t\b|जी एस टी", " gst "),
    (r"(?<![^ ])\.(?=\d)", "0."),
    (r"(?<![a-z])pmt\b", " per ton "),
    (r"(?<=[^,.? ] )hi\b", "hee"),  # only a sentence's first word is the greeting
    (r"(?:(?<=[a-z]te )|(?<=[a-z]ye ))the\b", "tha"),  # "lete the" is Hindi
    (r"\b(?:adha|addha|adhha)\b|अद्धा", "aadha"),
    (r"\bmt (?=ka?r)", "mat "),  # and not a metric ton
    (r"\band a half\b", "point five"),
    (r"\bhalf(?: of)?(?: an?)?\b", "aadha"),
    (r"\b(?:a )?quarter(?: of)?(?: a)?(?= million| lakh| crore)", "0.25"),
    (r"(?<=\d)k(?![a-z])", " hazaar "),
    (r"(?<=\d) k(?![a-z]| (?:liye|baad|bad|upar|saath|sath|paas|pass|andar|beech))", " hazaar "),
    (r"(?<![\d.])(\d(?:\.\d\d?)?)l(?![a-z])", r"\1 lakh "),
)


class Word(NamedTuple):
    written: str
    meaning: str  # its name in the lexicon; "#" for a number and "_" for an unknown word
    value: Fraction | None = None
    scale: int = 0

    @property
    def may_be_a_number(self) -> bool:
        """Like "do" (two, or give), "saath" (sixty, or with) or a short unlisted spelling."""
        return self.value is not None and self.meaning != "#"


@lru_cache(maxsize=64)
def normalise(text: str) -> tuple[Word, ...]:
    text = hindi_numbers.normalised(uncontracted(text))
    for pattern, replacement in _RESPELLED:
        text = re.sub(pattern, replacement, text)
    words: list[Word] = []
    for token in _TOKEN.finditer(text):
        if token["code"]:
            words.append(Word(token[0], "code"))
        elif token["digits"]:
            words.append(Word(token[0], "#", Fraction(re.sub("[, ]", "", token[0]))))
        else:
            after_digits = text[token.start() - 1 : token.start()].isdigit()
            for word in _after_digits(token[0]) if after_digits else _split(token[0]):
                _append(words, word)
    return tuple(words)


def meanings(words: Sequence[Word]) -> str:
    return " ".join(word.meaning for word in words)


def _after_digits(written: str) -> tuple[Word, ...]:
    """In "48kfinal" the k is a thousand. In "48km" it is not."""
    if written.startswith("k") and not _known(written) and (rest := _known(written[1:])):
        return Word("k", "#", scale=1000), rest
    return _split(written)


def _append(words: list[Word], word: Word) -> None:
    last = words[-1] if words else Word("", ".")
    if last.meaning == "_" and last.written + word.written in hindi_numbers.NUMBERS:
        words[-1] = _split(last.written + word.written)[0]  # "इक तीस" is 31, not 30
    elif word.written in _SCALES_AFTER_A_NUMBER and _is_a_count(last, word):
        words.append(Word(word.written, "#", scale=_SCALES_AFTER_A_NUMBER[word.written]))
    else:
        words.append(word)


def _is_a_count(last: Word, scale: Word) -> bool:
    if scale.written == "k":  # after Hindi it is "ke"
        return last.written in numerals.ENGLISH
    return last.value is not None and last.value < 100


@lru_cache(maxsize=4096)
def _split(written: str) -> tuple[Word, ...]:
    if word := _known(written):
        return (word,)
    if len(written) > LONGEST_JOINED:
        return (Word(written, "_"),)
    # "Pesath" is 65 and not "pe sath", but "whatis" only sounds like "battis".
    parts, number = _wholly_known(written), _sounded_out(written)
    if number and not _are_plainly_words(parts):
        return (number,)
    return parts or _partly_known(written) or (Word(written, "_"),)


@lru_cache(maxsize=16384)
def _known(written: str) -> Word | None:
    if written in MARKS:
        return Word(written, written)
    if written in numerals.SCALES:
        return Word(written, "#", scale=numerals.SCALES[written])
    for table in (
        hindi_numbers.NUMBERS,
        numerals.ENGLISH,
        hindi_numbers.FRACTIONS,
        hindi_numbers.ADJUSTMENTS,
    ):
        if written in table:
            entry = listed(written)
            return Word(written, entry.meaning if entry else "#", Fraction(table[written]))
    entry = look_up(written)
    return entry and Word(written, entry.meaning)


def _are_plainly_words(parts: Sequence[Word]) -> bool:
    is_long = any(len(each.written) >= _SHORTEST_PEELED for each in parts)
    return is_long and all(listed(each.written) and not each.value for each in parts)


def _sounded_out(written: str) -> Word | None:
    value = numerals.by_sound(written)
    if value is None:
        return None
    return Word(written, "#" if len(written) >= _SHORTEST_SURE_SOUND else "_", Fraction(value))


def _wholly_known(written: str) -> tuple[Word, ...]:
    """The fewest known words that spell this, or none."""
    best: dict[int, tuple[Word, ...]] = {0: ()}
    for end in range(1, len(written) + 1):
        ways = [
            (*before, word)
            for start, before in best.items()
            if end - start < len(written) and (word := _piece(written[start:end]))
        ]
        if ways:
            best[end] = min(ways, key=lambda way: (len(way), sum(map(_is_respelled, way))))
    parts = best.get(len(written), ())
    # Any name can be spelled with enough two-letter words.
    return parts if len(parts) <= 2 or len(written) >= 3 * len(parts) else ()


def _piece(written: str) -> Word | None:
    if len(written) == 1 and written != "a":
        return None
    word = _known(written) or _sounded_out(written)
    return word if word and word.meaning != "_" else None


def _is_respelled(word: Word) -> bool:
    return not (word.scale or listed(word.written) or word.written in hindi_numbers.NUMBERS)


def _partly_known(written: str) -> tuple[Word, ...]:
    """A long word of the lexicon joined to an unknown one. Never a number: "Hazaribagh"."""
    for size in range(len(written) - 2, _SHORTEST_PEELED - 1, -1):
        if entry := listed(written[:size]):
            return Word(written[:size], entry.meaning), Word(written[size:], "_")
        if entry := listed(written[-size:]):
            return Word(written[:-size], "_"), Word(written[-size:], entry.meaning)
    return ()
