"""A sentence made ready for reading dates: numbers as digits, and other figures blanked out."""

import re

from ori.language.numbers import below_hundred, is_pronoun, ordinal, word_at
from ori.language.words import (
    MONTHS,
    STREET_TYPES,
    UNIT_WORDS,
    WEEKDAYS,
    phrases,
    uncontracted,
    vocabulary,
)

_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}(?:/\d{2,4})?|\d{1,2}:\d\d(?!\d)|\d+(?:st|nd|rd|th)\b|\d+"
    r"|[^\W\d_]+|[.,;!?$#]"
)
_BEFORE_AN_HOUR = r"(?:at|around|about|for|or|to|by|after|before|is|past|till|until|say|\S*,) "
_RESPELLINGS = (
    (re.compile(r"(?<![a-z])([ap])\. ?m\b\.?"), r" \1m "),
    (re.compile(r"(?<=\d )([ap]) m\b|(?<=\d)([ap])\b"), r" \1\2m "),
    (re.compile(r"(?<![a-z])o[ '\"]{0,2}clock"), " oclock "),
    (re.compile(r"(?<![\d.$-])(\d{1,2})[.h]([0-5]\d)(?!\d|\.\d)"), r"\1:\2"),
    (re.compile(r"(?<![\d-])(\d{1,2})-(00|15|30|45)(?![\d-])"), r"\1:\2"),
    (re.compile(r"(?<![\d-])(\d{1,2}(?::\d\d)?) ?- ?(?=\d{1,2}(?![\d-]))"), r"\1 through "),
    (re.compile(r"\b(dr|mr|mrs|ms|jan|feb|mar|apr|aug|sept?|oct|nov|dec|tues?|thurs?)\."), r"\1"),
    (re.compile(r"—|\.{2,}| - "), " , "),
    (re.compile(r"@"), " at "),
    (re.compile(r"\bsat\.?(?= (?:at \d|\d|morning|afternoon))"), "saturday"),
    (re.compile(r"\bsun\.?(?= (?:at \d|\d|morning|afternoon))"), "sunday"),
    # "The ten thirty one" is the slot at ten thirty.
    (
        re.compile(
            rf"\b(the (?:(?!{_BEFORE_AN_HOUR})\S{{1,12}} ){{1,4}})one\b"
            r"(?! +(?:[ap]m|oclock|thirty|fifteen|forty)\b)"
        ),
        r"\1slot",
    ),
)
_SYNONYMS = (
    {month[:3]: month for month in MONTHS}
    | {day[:3]: day for day in WEEKDAYS[:5]}
    | {"sept": "september", "tues": "tuesday", "weds": "wednesday", "thur": "thursday"}
    | {"thurs": "thursday", "wensday": "wednesday", "tonite": "tonight", "midday": "noon"}
    | dict.fromkeys(("tmrw", "tmr", "tomorow", "tommorow", "tommorrow", "tomoz"), "tomorrow")
    | dict.fromkeys(("till", "til"), "until")
    | {"thru": "through", "anytime": "any time", "noonish": "noon", "noontime": "noon"}
)
# These also pick from a list ("the second one"), so they stay words for the reader to weigh.
SMALL_ORDINALS = {"first": 1, "second": 2, "third": 3}
_NOT_IN_A_STREET_NAME = "|".join(
    vocabulary("at on in for to by the and or is am pm oclock of if i my a any that this either")
)
_STREET = f"(?:{'|'.join(STREET_TYPES - {'way', 'place', 'close'})})"
_UNIT = "|".join(UNIT_WORDS)
_DAY_OR_MONTH = "|".join(WEEKDAYS + MONTHS)
_NAME_WORD = rf"(?:(?!(?:{_NOT_IN_A_STREET_NAME}) )(?:[a-z]+|\d+th) )"
_NOT_A_TIME = phrases(
    rf"""(\d+ ){{1,3}}{_NAME_WORD}{{1,3}}{_STREET}; \d+ {_NAME_WORD}(way|place|close)
    \w+ ({_STREET}|floor); ({_UNIT}|number|highway|route|[$#])( is)?( \d+){{1,3}}
    good (morning|afternoon|evening|day|night)
    ^(morning|afternoon|evening)(?= [,.!] (i|my|this) ); have a (good|nice|great|lovely) \w+
    (how are|help) you (doing )?(today|this \w+)
    (name is|mr|mrs|ms|miss|dr) {_NAME_WORD}?({_DAY_OR_MONTH})(?! \d)
    (name is|this is) (april|may|june|august)
    (\d+th|first|second|third) (one|option|choice|opinion)
    \d+ of (them|us|those|these|my|our|the (?!clock)\w+)"""
)
_DIGIT_RUN = re.compile(r"(?<![^ ])(?:\d+|oh)(?: (?:, )?(?:\d+|oh|double|triple|hundred)(?![^ ]))+")


def prepared(text: str) -> str:
    """Words with one space between them; "_" stands where an address, name or phone number was."""
    text = uncontracted(text)
    for spelling, respelling in _RESPELLINGS:
        text = spelling.sub(respelling, text)
    words = [_SYNONYMS.get(word, word) for word in _TOKEN.findall(text)]
    text = _DIGIT_RUN.sub(_blank_phone_number, " ".join(_with_digits(words)))
    return _NOT_A_TIME.sub("_", text)


def _blank_phone_number(run: re.Match[str]) -> str:
    hour, _, rest = run[0].partition(" , ")
    if len(hour) <= 2 and len(rest.partition(" ")[0]) >= 3 and len(rest) >= 10:
        return f"{hour} , _"  # "at 9, 416 555 0142"
    groups = [group for group in run[0].split() if group != ","]
    has_year = len(groups) < 5 and any(re.fullmatch(r"20\d\d", group) for group in groups[:2])
    digits = sum(len(group) if group.isdecimal() else 1 for group in groups)
    return "_" if digits >= 7 and not has_year else run[0]


def _with_digits(words: list[str]) -> list[str]:
    out, index = [], 0
    while index < len(words):
        word, end = words[index], index + 1
        if word in SMALL_ORDINALS:
            pass
        elif number := ordinal(words, index):
            word, end = f"{number.value}th", number.end
        elif (number := below_hundred(words, index)) and not _is_not_a_count(words, index):
            word, end = str(number.value), number.end
        out.append(re.sub(r"(?<=\d)(st|nd|rd)$", "th", word))
        index = end
    return out


def _is_not_a_count(words: list[str], index: int) -> bool:
    clock_follows = below_hundred(words, index + 1) or _AFTER_AN_HOUR.match(
        " ".join(words[index + 1 : index + 4])
    )
    return not clock_follows and (
        is_pronoun(words, index)
        or (words[index] == "one" and word_at(words, index - 1) in _TAKE_AN_OBJECT)
    )


_AFTER_AN_HOUR = phrases("am; pm; oclock; oh \\w+; in the (morning|afternoon)")
_TAKE_AN_OBJECT = vocabulary(
    "am pm oclock book make get have need want schedule scheduling got find like set"
)
