"""When a person may be texted, by the clock where their number is."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import phonenumbers
from phonenumbers.timezone import UNKNOWN_TIMEZONE, time_zones_for_number

MORNING, EVENING = time(8), time(21)

# Marketing hours on weekdays, Saturday and Sunday. An area code does not reliably give a state,
# so a country's row, and the row for anywhere else, is the strictest of those known.
_Hours = tuple[time, time] | None
_TEN_TO_SIX, _TEN_TO_EIGHT = (time(10), time(18)), (time(10), time(20))
MARKETING_HOURS: dict[str | None, tuple[_Hours, _Hours, _Hours]] = {
    "CA": ((time(9), time(21)), _TEN_TO_SIX, _TEN_TO_SIX),
    "US": (_TEN_TO_EIGHT, _TEN_TO_EIGHT, None),
    "IN": ((time(10), time(21)),) * 3,
}
ELSEWHERE = (_TEN_TO_EIGHT, _TEN_TO_SIX, None)
STEP = timedelta(minutes=15)


def is_night(moment: datetime, zone: ZoneInfo) -> bool:
    return not MORNING <= moment.astimezone(zone).time() < EVENING


def next_opening(number: str, now: datetime, fallback: ZoneInfo) -> datetime:
    """`now` if marketing may go to this number, else the first moment when it may."""
    return _next(number, now, fallback, is_open=True) or now + timedelta(days=7)


def next_closing(number: str, now: datetime, fallback: ZoneInfo) -> datetime:
    return _next(number, now, fallback, is_open=False) or now


def _next(number: str, now: datetime, fallback: ZoneInfo, *, is_open: bool) -> datetime | None:
    """A number that may be in several zones is open only when it is open in all of them."""
    parsed = phonenumbers.parse(number) if number.startswith("+") else phonenumbers.PhoneNumber()
    week = MARKETING_HOURS.get(phonenumbers.region_code_for_number(parsed), ELSEWHERE)
    names = time_zones_for_number(parsed) if parsed.national_number else ()
    zones = [ZoneInfo(name) for name in names if name != UNKNOWN_TIMEZONE] or [fallback]

    def is_open_at(local: datetime) -> bool:
        hours = week[max(local.weekday() - 4, 0)]
        return hours is not None and hours[0] <= local.time() < hours[1]

    hour = now.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    for steps in range(timedelta(days=7) // STEP):
        moment = max(now, hour + steps * STEP)
        if all(is_open_at(moment.astimezone(zone)) for zone in zones) == is_open:
            return moment
    return None
