"""What a stretch of a sentence can name: some days, a clock time or a part of the day."""

from dataclasses import dataclass
from datetime import date, time, timedelta

HORIZON_DAYS = 60
# Words that can follow a day or an hour. Anything else is a noun being counted: "two toilets".
FOLLOWERS = (
    r"(?= (?:[.,;!?_]|\d\S*|at|in|on|of|if|is|or|and|to|for|the|this|next|that|then|so|but|by|i|we"
    r"|it|would|will|should|could|can|does|works?|suits|sounds|seems|please|thanks?|instead|around"
    r"|about|after|before|until|through|from|with|as|no|not|sorry|actually|wait|maybe|ish|sharp"
    r"|today|tomorrow|tonight|\w+day|morning|afternoon|evening|onwards?|ok|okay|fine|good|work"
    r"|available|open|free|possible|preferably|ideally|rather|though|too|half|quarter|a|oh|um|uh"
    r"|spot|slot|appointment|might|may|when|because|since|make|yes|yeah|there|somewhere"
    r"|sometime|any|be|suit|looks)(?![^ ])|$)"
)


@dataclass(frozen=True)
class Days:
    """Days that were named. Empty when they can't exist, like February 30th."""

    dates: frozenset[date]
    weekday: int | None = None  # a bare weekday name: other words may choose which one
    is_span: bool = False  # "next week", which a weekday or a date narrows
    recurring: bool = False  # "Mondays"
    is_ahead: bool = False  # can't be a story about the past


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int
    half: str = ""  # "am", "pm", a part of the day, or "24" when the hour needs none
    is_bare: bool = False  # only a number, which might count anything

    def time(self, half: str = "") -> time | None:
        """None when it is no time of day. With no half given, the hour is a working one."""
        half, hour = self.half or half, self.hour
        if hour > 23 or self.minute > 59:
            return None
        if half == "24" or not 1 <= hour <= 12:
            contradicted = half in (("am", "morning") if hour else ("pm", "afternoon", "evening"))
            return None if contradicted else time(hour, self.minute)
        possible = _HOURS[half]
        hour = next((h for h in (hour % 12, hour % 12 + 12) if h in possible), -1)
        return time(hour, self.minute) if hour >= 0 else None


_HOURS = {
    "": range(7, 19),
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(1, 12),
    "afternoon": range(12, 20),
    "evening": range(13, 24),
    "night": (*range(18, 24), *range(5)),
}


@dataclass(frozen=True)
class Window:
    """Start times, both ends included."""

    earliest: time | None
    latest: time | None
    half: str = ""


@dataclass(frozen=True)
class Mention:
    value: Days | Clock | Window
    start: int
    end: int


def span(first: date, last: date) -> frozenset[date]:
    return frozenset(first + timedelta(n) for n in range(min((last - first).days + 1, 366)))


def horizon(today: date) -> frozenset[date]:
    return span(today, today + timedelta(HORIZON_DAYS))
