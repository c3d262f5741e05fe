from datetime import datetime, time
from zoneinfo import ZoneInfo

MORNING, EVENING = time(8), time(21)


def is_night(moment: datetime, zone: ZoneInfo) -> bool:
    return not MORNING <= moment.astimezone(zone).time() < EVENING
