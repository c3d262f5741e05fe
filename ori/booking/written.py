"""Times as they are written in a text, where figures are easier than words."""

from collections.abc import Sequence
from datetime import datetime

from ori.language.spoken import say_list


def write_time(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment:%M} {'AM' if moment.hour < 12 else 'PM'}"


def write_offer(slots: Sequence[datetime]) -> str:
    """With no "tomorrow": a text may be read the next day."""
    times = say_list(map(write_time, slots), "or")
    return f"{slots[0]:%A, %B} {slots[0].day} at {times}"


def write_slot(slot: datetime, until: datetime | None = None) -> str:
    if until is None:
        return write_offer([slot])
    return f"{slot:%A, %B} {slot.day} {write_window(slot, until)}"


def write_window(start: datetime, end: datetime) -> str:
    return f"between {write_time(start)} and {write_time(end)}"
