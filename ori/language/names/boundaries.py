"""Where a name ends: "janet price" is two words of one, and "sounds good" is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ori.language.lexicon import (
    is_given_name,
    is_name,
    is_ordinary,
    is_surname,
    is_usual_given_name,
)
from ori.language.numbers import digitise
from ori.language.ordinary_words import PARTICLES, capitalised, could_be_proper, is_everyday
from ori.language.words import MONTHS, WEEKDAYS, vocabulary

MAX_WORDS = 5

_PARTICLES = PARTICLES - vocabulary("and of on or the upon")
_AFTER_A_NAME = vocabulary(
    """again and at but calling from here i please sorry speaking thank thanks today tomorrow
    tonight"""
)
_NEVER_IN_A_NAME = _AFTER_A_NAME | vocabulary("dot gmail hotmail mr mrs ms")
_OF_A_BUSINESS = vocabulary(
    """associates automotive cleaning clinic company construction contracting corp corporation
    dental dentistry electric electrical enterprises group heating holdings hospital hvac inc
    industries insurance landscaping limited llc logistics ltd management marketing mechanical
    motors pharmacy plumbing properties realty roofing services solutions supplies supply systems
    trucking"""
)
_TOKEN = re.compile(
    r" *(?:(?:[^\W\d_]\.){1,4}|(?i:st)\.|[^\W\d_]++(?:['-][^\W\d_]++)*+(?![\w@]|[\w.]{1,40}@))"
)
_ENDS_CLAUSE = re.compile(
    r"\s*(?:$|[,.!;:()—-]|[^\w\s?]|\d|(?:and|at|with|from|over\s+at|that's|spelled|spelt|here|"
    r"please|thanks|thank\s+you|again|calling|speaking|but|like|as\s+in|is\s+(?:my|the)\s+name)\b)",
    re.I,
)
_ENDS_ANSWER = re.compile(
    r"\W*(?:$|\d|(?:and\s+)?(?:at|with|from|over\s+at|that's|it's|spel\w+|here|please|thanks|"
    r"thank\s+you|calling|speaking|like|as\s+in|my|the\s+\w+\s+is|i\s+(?:need|live|have|want)|"
    r"i'm\s+at|i'd|we|last|phone|number)\b)",
    re.I,
)
_OPENS_ANOTHER = re.compile(
    r"\s*(?:i|i'm|i've|i'd|my|we|we're|we've|our|it's|there's|she's|he's|how|what|what's|when|"
    r"(?:can|could|will|do|are|is)\s+(?:you|i|we|someone|somebody|there|it))\b",
    re.I,
)
_IS_A_SUBJECT = re.compile(
    r"\s*(?:said|says|told|gave|sent|referred|recommended|came|was|has|had|will\s+be|"
    r"is\s+(?:my|our|not)\b(?!\s+(?:\w+\s+)?name))\b",
    re.I,
)


@dataclass(frozen=True)
class Run:
    """Words in a row that could be a name, and the text after them."""

    words: tuple[str, ...]
    end: int
    after: str

    @property
    def name(self) -> str:
        return capitalised(list(self.words))

    @property
    def ends_clause(self) -> bool:
        return bool(_ENDS_CLAUSE.match(self.after))

    @property
    def ends_answer(self) -> bool:
        """Whether only a courtesy, a spelling or another of the caller's details follows."""
        return bool(_ENDS_ANSWER.match(self.after))

    @property
    def opens_another(self) -> bool:
        return bool(_OPENS_ANOTHER.match(self.after))

    @property
    def is_a_subject(self) -> bool:
        """Of "Mike Chen told me to call", which is about someone else."""
        return bool(_IS_A_SUBJECT.match(self.after))

    @property
    def is_a_business(self) -> bool:
        return self.words[-1].lower() in _OF_A_BUSINESS

    @property
    def is_written(self) -> bool:
        return all(_is_written(word) or word in _PARTICLES for word in self.words)

    @property
    def is_clearly_a_name(self) -> bool:
        """From its words alone, with no help from capitals or from what surrounds it."""
        first, last = self.words[0], self.words[-1]
        if self.is_a_business:
            return False
        if len(self.words) == 1:
            return is_given_name(first) and not is_ordinary(first)
        if is_given_name(first) or _is_initial(first):
            is_written_out = self.is_written and is_usual_given_name(first)
            return is_name(last) or is_written_out or not (is_ordinary(first) and is_ordinary(last))
        return not is_ordinary(first) and is_surname(last) and not is_ordinary(last)

    @property
    def could_be_a_name(self) -> bool:
        if self.is_a_business:
            return False
        if len(self.words) == 1:
            return is_name(self.words[0]) or not is_ordinary(self.words[0])
        unusual = [not is_ordinary(word) for word in self.words]
        listed_last = is_surname(self.words[-1]) and (self.is_written or unusual[0])
        return (
            self.is_clearly_a_name
            or listed_last
            or all(unusual)
            or (_is_a_two_part_given_name(self.words[:-1]) and is_name(self.words[0]))
            or (self.is_written and any(unusual))
        )


def run_at(text: str, start: int) -> Run | None:
    """The longest run that begins at `start`."""
    tokens: list[re.Match[str]] = []
    while len(tokens) <= MAX_WORDS and (
        token := _TOKEN.match(text, tokens[-1].end() if tokens else start)
    ):
        tokens.append(token)
    words = [token[0].strip() for token in tokens]
    count = 0
    for at, token in enumerate(tokens):
        after, following = text[token.end() : token.end() + 60], "".join(words[at + 1 : at + 2])
        if at and words[at].lower() in _PARTICLES and _may_follow_a_particle(following):
            continue
        if not (_continues(words[:at], words[at], after) if at else _opens(words[0], following)):
            break
        count = at + 1
    if not 0 < count <= MAX_WORDS or all(map(_is_initial, words[:count])):
        return None
    end = tokens[count - 1].end()
    return Run(tuple(_without_a_false_start(words[:count])), end, text[end : end + 60])


def _opens(word: str, following: str) -> bool:
    if _is_initial(word):
        is_written = word.isupper() and following.istitle() and is_surname(following)
        return word.lower() not in ("a", "i", "u") or _is_initial(following) or is_written
    if _is_possessive(word) or word.lower() in _NEVER_IN_A_NAME:
        return False
    # An Nguyen and Hang Li have everyday words for given names.
    before_a_surname = is_surname(following) and not is_ordinary(following)
    is_given = is_given_name(word) and before_a_surname and not is_given_name(following)
    return could_be_proper(word) or is_given or (word.isupper() and len(word) == 2 < len(following))


def _continues(before: list[str], word: str, after: str) -> bool:
    key, ends = word.lower(), bool(_ENDS_CLAUSE.match(after))
    if key in _NEVER_IN_A_NAME or _is_possessive(word):
        return False
    if _is_initial(word):
        return word.isupper() or word.endswith(".") or (key not in "aiu" and bool(before[0][1:]))
    if key in ("will", "may", "can", "do") and _OPENS_ANOTHER.match(f"{word}{after}"):
        return False
    named = [each for each in before if not _is_initial(each) and each.lower() not in _PARTICLES]
    wants_a_surname = len(named) < 2 or before[-1].lower() in _PARTICLES
    in_the_same_case = _is_written(word) == _is_written(before[0])
    if is_everyday(word) or key in WEEKDAYS or digitise(word) != word:
        # Grace Oh and Sam House; in lower case only if it is a listed surname and the last word.
        if _is_written(word):
            return wants_a_surname and in_the_same_case and ends and "'" not in word
        is_sure = not is_ordinary(before[0])
        return wants_a_surname and in_the_same_case and is_sure and is_surname(word) and not after
    if _is_a_two_part_given_name(before) and in_the_same_case and not after.strip("."):
        return True
    if not could_be_proper(word) or (key in MONTHS and re.match(r" \d", after)):
        return _is_written(word) and is_surname(word) and key not in MONTHS
    if _is_written(word) or not is_ordinary(word):
        return in_the_same_case or wants_a_surname
    if is_surname(word):
        return wants_a_surname or (is_given_name(before[-1]) and (ends or not is_ordinary(word)))
    is_inflected = key.endswith(("ing", "ed", "ly"))
    return wants_a_surname and in_the_same_case and ends and not is_inflected


def _is_a_two_part_given_name(words: Sequence[str]) -> bool:
    """Mei Ling is one, so her surname is still to come."""
    short_and_rare = (len(word) <= 5 and not is_ordinary(word) for word in words)
    return len(words) == 2 and all(short_and_rare) and not is_usual_given_name(words[0])


def _may_follow_a_particle(word: str) -> bool:
    is_next = word.lower() in _PARTICLES or is_surname(word) or _is_written(word)
    return could_be_proper(word) and (is_next or not is_ordinary(word))


def _without_a_false_start(words: list[str]) -> list[str]:
    """Drops the Barb of "Barb Barbara Kowalski", but neither Ling of "Ling Ling Chen"."""
    if len(words) > 2 and len(words[0]) > 2 and words[1].lower().startswith(words[0].lower()):
        return words[len(words[1]) > len(words[0]) or len(words[0]) > 4 :]
    return words


def _is_initial(word: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_](?:\.[^\W\d_])*\.?", word))


def _is_possessive(word: str) -> bool:
    return word.lower().endswith("'s")


def _is_written(word: str) -> bool:
    return word[:1].isupper() and (not word.isupper() or _is_initial(word))
