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


def write_slot(slot: datetime) -> str:
    return write_offer([slot])
