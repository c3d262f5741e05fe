"""The ways of naming a time of day."""

import re
from datetime import time

from ori.language.when.mentions import FOLLOWERS, Clock, Window

_PART = "morning|afternoon|evening|night"
_HOUR = r"(?P<hour>\d{1,2}|noon|midnight|one)"
_HALF = (
    rf"(?P<oclock> oclock| hours(?<=\d{{3}} hours))?(?: (?P<meridiem>am|pm))?"
    rf"(?: (?:, )?(?:in the|in|at|of the) (?P<part>{_PART}))?"
)
_TO = ("to", "until", "before", "of")
_CLOCKS = [
    re.compile(rf"(?:{pattern}){_HALF}(?![^ ])")
    for pattern in (
        rf"(?:a )?(?P<offset>half|quarter) (?P<way>past|after|to|until|before|of) {_HOUR}",
        rf"(?P<offset>\d{{1,2}}) minutes? (?P<way>past|after|to|until|before) {_HOUR}",
        rf"(?P<offset>5|10|15|20|25) (?P<way>past|after) {_HOUR}",
        # "Ten to twelve" and "free ten to two" are stretches of the day.
        r"(?<!from )(?<!free )(?<!home )(?<!time )(?<!available )(?<!work )(?!10 to 1[12])"
        rf"(?P<offset>5|10|20|25) (?P<way>to) {_HOUR}",
        rf"(?P<offset>half) {_HOUR}",
        r"(?P<hour>\d{1,2})(?P<colon>:)(?P<minute>\d\d)",
        r"(?P<hour>\d{1,2}) (?:oh|o|0) (?P<minute>\d)",
        r"(?P<hour>\d{1,2}) ?(?P<minute>\d\d)",
        r"(?P<hour>\d{1,2})(?P<hundred> hundred)?",
        r"(?:12 (?:oclock )?|12:00 )?(?P<hour>noon|midnight)",
    )
]
_NAMED_HOURS = {"noon": 12, "midnight": 0, "one": 1}
_IS_FOLLOWED_WELL = re.compile(FOLLOWERS)

_DAY_ENDINGS = "the day row mon tue ues wed eds thu hur urs fri sat sun"
_AFTER_A_DAY = rf"(?<=(?:{_DAY_ENDINGS.replace(' ', '|')}) )"
_WINDOWS = {
    "early (?:in the )?mornings?|first thing(?: in the morning)?": Window(None, time(9, 59), "am"),
    "mid ?morning": Window(time(9), time(11), "am"),
    "later? (?:in the )?mornings?": Window(time(10), time(11, 59), "am"),
    "early (?:in the )?afternoons?": Window(time(12), time(14), "pm"),
    "mid ?afternoon": Window(time(14), time(16), "pm"),
    "later? (?:in the )?afternoons?|late in the day|end of (?:the )?day": Window(
        time(15), None, "pm"
    ),
    f"mornings?|{_AFTER_A_DAY}am(?! i )|before lunch|earl(?:y|ier) in the day": Window(
        None, time(11, 59), "morning"
    ),
    f"afternoons?|arvo|{_AFTER_A_DAY}pm": Window(time(12), time(16, 59), "afternoon"),
    "later in the day": Window(time(12), None, "pm"),
    "after lunch": Window(time(13), None, "pm"),
    "after school": Window(time(15, 30), None, "pm"),
    "lunch ?time|(?<=at )lunch|(?<=around )lunch|middle of the day": Window(
        time(11, 30), time(13, 30)
    ),
    "(?:early )?evenings?|after work|after dinner": Window(time(17), None, "evening"),
    "tonight|(?<=day )night|(?<=tomorrow )night|(?<=at )night": Window(time(17), None, "pm"),
}
_WINDOW_PATTERNS = [(re.compile(rf"(?:{words})(?![^ ])"), w) for words, w in _WINDOWS.items()]


def read_time(text: str, start: int) -> tuple[Clock | Window, int] | None:
    """The time or part of the day that begins at `start`, and where it ends."""
    for pattern in _CLOCKS:
        if match := pattern.match(text, start):
            clock = _clock(match)
            is_counting = clock.is_bare and not _IS_FOLLOWED_WELL.match(text, match.end())
            return None if is_counting else (clock, match.end())
    for pattern, window in _WINDOW_PATTERNS:
        if match := pattern.match(text, start):
            return window, match.end()
    return None


def _clock(match: re.Match[str]) -> Clock:
    parts = match.groupdict()
    written = parts["hour"]
    hour = _NAMED_HOURS[written] if written in _NAMED_HOURS else int(written)
    minute = int(parts.get("minute") or 0)
    half = parts["meridiem"] or parts["part"] or ""
    if parts["meridiem"] and parts["part"] in ("morning", "afternoon", "evening"):
        if (parts["meridiem"] == "am") != (parts["part"] == "morning"):
            return _IMPOSSIBLE
    elif not half and (written in ("noon", "midnight") or written.startswith("0")):
        half = "24"
    if offset := parts.get("offset"):
        minute = {"half": 30, "quarter": 15}.get(offset) or int(offset)
        if parts.get("way") in _TO:
            minute = 60 - minute
            hour = (hour - 1) % 24 if half == "24" or hour > 12 else (hour - 1) or 12
            # "A quarter to twelve in the afternoon" is still a quarter to noon.
            half = "" if hour == 11 and half in ("pm", "afternoon") else half
    marked = any(parts.get(mark) for mark in ("meridiem", "part", "oclock", "colon", "offset"))
    is_bare = not marked and written not in _NAMED_HOURS
    return Clock(hour, minute, half, is_bare) if minute >= 0 else _IMPOSSIBLE


_IMPOSSIBLE = Clock(24, 0)
