"""Phone numbers, as said by a caller or given by a carrier."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import phonenumbers
from phonenumbers import PhoneNumberType

from ori.language.numbers import REPEATS, SCALES, ZEROS, below_hundred, is_pronoun, word_at
from ori.language.words import STREET_TYPES, UNIT_WORDS, plain, vocabulary

SHORTEST = 7
# What carriers send for a hidden caller: ANONYMOUS, RESTRICTED and the like, typed on a keypad.
_WITHHELD = vocabulary("266696687 7378742833 2562533 8656696 86282452253")
_NO_TEXTS = {
    PhoneNumberType.FIXED_LINE,
    PhoneNumberType.TOLL_FREE,
    PhoneNumberType.PREMIUM_RATE,
    PhoneNumberType.SHARED_COST,
    PhoneNumberType.UAN,
    PhoneNumberType.PAGER,
    PhoneNumberType.VOICEMAIL,
}
_FICTIONAL = re.compile(r"\+1[2-9]\d\d55501\d\d")
_TOKEN = re.compile(
    r"\d{1,2}:\d\d|\d+(?:st|nd|rd|th)\b|(?i:[a-z]\d[a-z] ?\d[a-z]\d)|\d+"
    r"|[^\W\d_]+(?:['’][^\W\d_]+)?|[+,.;!?]"
)
_PAUSES = vocabulary(", . ; ! ? and then")
_FILLERS = vocabulary("um umm uh uhh er erm ah hmm dash hyphen dot space")
_CORRECTIONS = vocabulary("no sorry wait actually mean meant correction scratch rather oops make")
_LINKS = vocabulary(
    """i it is it's it’s its that that's that’s the number rest should be say to last digits
    ends in with oh let me start again over my bad"""
)
_MEASURES = vocabulary("am pm a.m p.m o'clock oclock minutes hours days dollars")
_EXTENSION = vocabulary("extension ext extn x ex poste local")
_BEFORE_EXTENSION = vocabulary(", . and then my the at on it's that's with ask for dial")
_LONGEST_EXTENSION = 6


@dataclass(frozen=True)
class PhoneMention:
    number: str | None  # E.164, or None when the digits are not one valid number
    digits: str
    rest: str  # the text without it
    extension: str = ""


class _Group(NamedTuple):
    digits: str
    start: int
    end: int
    after_pause: bool


class _Run(NamedTuple):
    """Digits said one after another, and the tokens they span."""

    digits: str
    start: int
    end: int


def hear_phone(text: str, region: str = "CA") -> str | None:
    mention = find_phone(text, region)
    return mention.number if mention else None


def find_phone(text: str, region: str = "CA") -> PhoneMention | None:
    """The run of seven or more digits in `text`, after the speaker's own corrections."""
    tokens = list(_TOKEN.finditer(text))
    words = [plain(token[0]) for token in tokens]
    extension = _extension(words)
    if extension:
        words[extension.start : extension.end] = ["-"] * (extension.end - extension.start)
    runs = [run for run in _corrected(words, region) if len(run.digits) >= SHORTEST]
    if not runs:
        return None
    numbers = {_valid(run.digits, region) for run in runs}
    rest, kept_from = [], 0
    for run in sorted([*runs, extension] if extension else runs, key=lambda run: run.start):
        rest.append(text[kept_from : tokens[run.start].start()].removesuffix("("))
        kept_from = tokens[run.end - 1].end()
    return PhoneMention(
        number=numbers.pop() if len(numbers) == 1 else None,
        digits=runs[-1].digits.strip("+?"),
        rest=" ".join(" ".join([*rest, text[kept_from:]]).split()).replace(", ,", ","),
        extension=extension.digits if extension else "",
    )


def find_extension(text: str) -> str:
    """The digits of "it's extension 204", for one that is given apart from its number."""
    extension = _extension([plain(token) for token in _TOKEN.findall(text)])
    return extension.digits if extension else ""


def spoken_digits(text: str) -> str:
    """Just the digits said, for a number that is given in pieces."""
    words = [plain(token) for token in _TOKEN.findall(text)]
    return "".join(run.digits.lstrip("+") for run in _runs(words))


def caller_id(raw: str, region: str = "CA") -> str | None:
    """The number a call came from, or None when it is withheld or is no phone number."""
    digits = re.sub(r"[ ().-]", "", raw.strip())
    if not re.fullmatch(r"\+?[0-9]+", digits) or re.sub(r"^\+?1?", "", digits) in _WITHHELD:
        return None
    return _valid(digits, region)


def can_receive_texts(e164: str) -> bool:
    """False only where the numbering plan says so: in North America a landline looks mobile."""
    try:
        return phonenumbers.number_type(phonenumbers.parse(e164)) not in _NO_TEXTS
    except phonenumbers.NumberParseException:
        return False


def _valid(digits: str, region: str) -> str | None:
    if "?" in digits:
        return None
    try:
        number = phonenumbers.parse(digits, region.upper())
    except phonenumbers.NumberParseException:
        return None
    e164 = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    if _FICTIONAL.fullmatch(e164):
        return e164
    if number.country_code == 1 and len(e164) != len("+14165550100"):
        return None
    return e164 if phonenumbers.is_valid_number(number) else None


def _extension(words: Sequence[str]) -> _Run | None:
    """The last extension given, spanning the words that lead up to it."""
    for at in reversed([index for index, word in enumerate(words) if word in _EXTENSION]):
        # "X" and "local" mean an extension only straight after a phone number.
        is_clear = words[at].startswith("ext") or _ends_in_a_number(words[max(at - 12, 0) : at])
        if word_at(words, at - 1) == "not" or not is_clear:
            continue
        first = at + 1
        while word_at(words, first) in (".", ",", "is", "number", "uh", "um"):
            first += 1
        digits, end = _short_run(words, first)
        if 0 < len(digits) <= _LONGEST_EXTENSION:
            while word_at(words, at - 1) in _BEFORE_EXTENSION:
                at -= 1
            return _Run(digits, at, end)
    return None


def _ends_in_a_number(words: Sequence[str]) -> bool:
    return any(len(run.digits) >= SHORTEST and run.end >= len(words) - 1 for run in _runs(words))


def _short_run(words: Sequence[str], start: int) -> tuple[str, int]:
    """One written number, or digits said one by one, and the index after it."""
    digits, end = "", start
    while len(digits) <= _LONGEST_EXTENSION:
        at = end + (bool(digits) and word_at(words, end) == ",")
        group, after = _group_at(words, at, first=not digits, paused=at > end)
        written = word_at(words, at).isdecimal()
        apart = digits and len(group) > 1 and (written or at > end)
        if not group or apart or (digits and word_at(words, after) in _MEASURES):
            break
        digits, end = digits + group, after
        if written and len(group) > 1:
            break
    return digits, end


def _corrected(words: Sequence[str], region: str) -> list[_Run]:
    runs: list[_Run] = []
    for run in _runs(words):
        if word_at(words, run.start - 1) == "not":
            continue
        if region.upper() in ("CA", "US") and words[run.start] in ZEROS:
            # No number starts with zero here, so "oh four one six" began with a sigh.
            run = run._replace(digits=run.digits[1:]) if len(run.digits) == 11 else run
        between = set(words[runs[-1].end : run.start]) - _PAUSES - _FILLERS if runs else {""}
        if between & _CORRECTIONS and between <= _CORRECTIONS | _LINKS:
            earlier = runs.pop()
            run = _Run(_amended(earlier.digits, run.digits, region), earlier.start, run.end)
        elif between <= _LINKS and len(runs[-1].digits) == 3 and len(run.digits) == SHORTEST:
            area_code = runs.pop()
            run = _Run(area_code.digits + run.digits, area_code.start, run.end)
        runs.append(run)
    return runs


def _amended(said: str, correction: str, region: str) -> str:
    """A correction is a whole number, or the end of one from the start of a group."""
    if len(correction) > SHORTEST or len(said) > 16 or _valid(correction, region):
        return correction if len(correction) > SHORTEST else said
    if _valid(said, region):
        if len(correction) in (2, 4, 7):
            return said[: -len(correction)] + correction
    elif len(correction) in (4, 7) and len(said) >= 10 - len(correction):
        return said[: 10 - len(correction)] + correction
    return f"{said}?"


def _runs(words: Sequence[str]) -> Iterator[_Run]:
    groups: list[_Group] = []
    index, paused = 0, False
    while index <= len(words):
        word = word_at(words, index)
        digits, end = _group_at(words, index, first=not groups, paused=paused)
        if digits:
            groups.append(_Group(digits, index, end, paused))
            paused = False
        elif word in _PAUSES:
            paused = True
        elif word not in _FILLERS and groups:
            if groups := _without_neighbours(groups, words):
                yield _Run("".join(g.digits for g in groups), groups[0].start, groups[-1].end)
            groups = []
        index = end


def _group_at(words: Sequence[str], index: int, *, first: bool, paused: bool) -> tuple[str, int]:
    word, following = word_at(words, index), word_at(words, index + 1)
    if word.isdecimal():
        return word, index + 1
    if (
        word in ("+", "plus")
        and first
        and (following.isdecimal() or below_hundred(words, index + 1))
    ):
        return "+", index + 1
    if word in REPEATS and following not in REPEATS:
        digit, end = _group_at(words, index + 1, first=False, paused=False)
        return (digit * REPEATS[word], end) if len(digit) == 1 else ("", index + 1)
    if word in ZEROS or word in ("nought", "naught"):
        continues = following in ZEROS or following in REPEATS or below_hundred(words, index + 1)
        if first:
            is_zero = bool(continues)
        else:
            is_zero = bool(continues) or not paused or following in ("", ",", ".")
        return ("0" if is_zero else ""), index + 1
    number = below_hundred(words, index)
    if not number or (is_pronoun(words, index) and not below_hundred(words, index + 1)):
        return "", index + 1
    scale = SCALES.get(word_at(words, number.end), 0)
    if not scale:
        return str(number.value), number.end
    # "Four hundred sixteen" is 416, but "eight hundred five five five" starts with 800.
    joined = word_at(words, number.end + 1) == "and"
    rest = below_hundred(words, number.end + 1 + joined)
    if rest and (joined or (rest.value >= 10 and number.value != 8)):
        return str(number.value * scale + rest.value), rest.end
    return str(number.value * scale), number.end + 1


def _without_neighbours(groups: list[_Group], words: Sequence[str]) -> list[_Group]:
    """Drop a unit number said just before the run, and a street number or time just after."""
    pauses = [index for index, group in enumerate(groups) if index and group.after_pause]
    start, end = 0, len(groups)
    if word_at(words, groups[0].start - 1) in UNIT_WORDS:
        start = pauses[0] if pauses else end
    if _starts_something_else(words[groups[-1].end : groups[-1].end + 4]):
        is_written = words[groups[-1].start].isdecimal()
        tail = end - 1 if is_written else max(pauses, default=0)
        if sum(len(group.digits) for group in groups[tail:]) < SHORTEST:
            end = tail
    return groups[start:end]


def _starts_something_else(following: Sequence[str]) -> bool:
    if word_at(following, 0) in _MEASURES or "".join(following[:3]) in _MEASURES:
        return True
    for word in following:
        if word in STREET_TYPES:
            return True
        if (
            word in _PAUSES
            or word.isdecimal()
            or word in ("at", "on", "in", "is", "the", "my", "i")
        ):
            break
    return False
