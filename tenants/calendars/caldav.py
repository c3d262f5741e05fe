"""CalDAV (RFC 4791), spoken through the guarded session since a tenant chooses the server."""

from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from tenants.calendars.entries import Busy, CalendarUnavailable, Entry
from tenants.calendars.ical import ZONE_MARGIN, read_busy, write_calendar
from tenants.calendars.remote import Answer, Remote
from tenants.slots import Span

NAMESPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}

WHAT_IS_IT = '<propfind xmlns="DAV:"><prop><resourcetype/></prop></propfind>'
EVENTS_BETWEEN = """<calendar-query xmlns="urn:ietf:params:xml:ns:caldav" xmlns:d="DAV:">
  <d:prop><calendar-data/></d:prop>
  <filter><comp-filter name="VCALENDAR"><comp-filter name="VEVENT">
    <time-range start="{0:%Y%m%dT%H%M%SZ}" end="{1:%Y%m%dT%H%M%SZ}"/>
  </comp-filter></comp-filter></filter>
</calendar-query>"""


class CalDav(Remote):
    def busy(self, window: Span) -> list[Busy]:
        # Asked for its events, a folder that is no calendar answers that it has none.
        found = self._query("PROPFIND", WHAT_IS_IT, depth=0)
        if found.find(".//d:resourcetype/c:calendar", NAMESPACES) is None:
            raise CalendarUnavailable("That address is not a calendar. Use one calendar's own URL.")
        found = self._query("REPORT", EVENTS_BETWEEN.format(*window.padded(ZONE_MARGIN)), depth=1)
        documents = []
        for response in found.findall("d:response", NAMESPACES):
            if document := response.findtext(".//c:calendar-data", namespaces=NAMESPACES):
                documents.append(document.encode())
            elif not self._is_the_folder_itself(response):
                raise CalendarUnavailable("The calendar held back some of its events.")
        return read_busy(documents, window, self.zone)

    def put(self, entry: Entry) -> None:
        headers = {"Content-Type": "text/calendar; charset=utf-8", "If-None-Match": "*"}
        answer = self._send("PUT", f"{entry.uid}.ics", headers, write_calendar([entry]))
        answer.expect({201, 204, 412})

    def remove(self, uid: str) -> None:
        self._send("DELETE", f"{uid}.ics", {}, b"").expect({200, 204, 404, 410})

    @staticmethod
    def _is_the_folder_itself(response: Element) -> bool:
        """Some servers list it beside its events. With a status of its own, it is a failure."""
        is_folder = response.findtext("d:href", "", NAMESPACES).endswith("/")
        return is_folder and response.find("d:status", NAMESPACES) is None

    def _query(self, method: str, body: str, *, depth: int) -> Element:
        headers = {"Content-Type": "application/xml; charset=utf-8", "Depth": str(depth)}
        root: Element = fromstring(self._send(method, "", headers, body.encode()).expect({207}))
        if root.tag != "{DAV:}multistatus":
            raise CalendarUnavailable("The answer was not from a CalDAV server.")
        return root

    def _send(self, method: str, name: str, headers: dict[str, str], body: bytes) -> Answer:
        url = f"{self.calendar.address.rstrip('/')}/{name}"
        login = (self.calendar.username.encode(), self.calendar.secret.encode())
        return self.request(method, url, headers=headers, data=body, auth=login)
