from enum import StrEnum


class Disposition(StrEnum):
    BOOKED = "booked"
    MOVED = "moved"
    CANCELLED = "cancelled"
    EMERGENCY = "emergency"
    TRANSFERRED = "transferred"
    MESSAGE = "message"
    DECLINED = "declined"
    ABANDONED = "abandoned"


CAME_TO_NOTHING = (Disposition.DECLINED, Disposition.ABANDONED)


class Next(StrEnum):
    """What the line does once Ori's words have played."""

    LISTEN = "listen"
    HANG_UP = "hang_up"
    TRANSFER = "transfer"
