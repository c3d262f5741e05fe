import re

from tenants.calendars.entries import Busy, CalendarUnavailable, Entry
from tenants.calendars.ical import read_busy
from tenants.calendars.remote import Remote
from tenants.slots import Span


class IcsLink(Remote):
    """A calendar published at a secret address."""

    def busy(self, window: Span) -> list[Busy]:
        url = re.sub(r"(?i)^webcal://", "https://", self.calendar.secret)
        return read_busy([self.request("GET", url).expect({200})], window, self.zone)

    def put(self, entry: Entry) -> None:
        raise CalendarUnavailable("This calendar is read only.")

    def remove(self, uid: str) -> None:
        """Nothing was ever written."""
