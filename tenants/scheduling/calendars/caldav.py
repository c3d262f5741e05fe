"""CalDAV (RFC 4791), spoken through the guarded session since a tenant chooses the server."""

from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from defusedxml.ElementTree import fromstring

from tenants.models import CalendarEvent
from tenants.scheduling.calendars.entries import Busy, CalendarUnavailable, Entry, Fate
from tenants.scheduling.calendars.ical import (
    ZONE_MARGIN,
    find_copies,
    read_description,
    read_fate,
    write_calendar,
)
from tenants.scheduling.calendars.remote import Answer, Remote
from tenants.scheduling.calendars.texts import Wording
from tenants.scheduling.slots import Span

NAMESPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav"}

WHAT_IS_IT = '<propfind xmlns="DAV:"><prop><resourcetype/></prop></propfind>'
EVENTS_BETWEEN = """<calendar-query xmlns="urn:ietf:params:xml:ns:caldav" xmlns:d="DAV:">
  <d:prop><calendar-data/></d:prop>
  <filter><comp-filter name="VCALENDAR"><comp-filter name="VEVENT">
    <time-range start="{0:%Y%m%dT%H%M%SZ}" end="{1:%Y%m%dT%H%M%SZ}"/>
  </comp-filter></comp-filter></filter>
</calendar-query>"""
# RFC 6578, which a server need not offer.
SYNC_TOKEN = '<propfind xmlns="DAV:"><prop><sync-token/></prop></propfind>'
CHANGES_SINCE = """<sync-collection xmlns="DAV:">
  <sync-token>{}</sync-token><sync-level>1</sync-level><prop><getetag/></prop>
</sync-collection>"""
LONGEST_TOKEN = 1000


def _xml(depth: int) -> dict[str, str]:
    return {"Content-Type": "application/xml; charset=utf-8", "Depth": str(depth)}


class CalDav(Remote):
    def busy(self, window: Span) -> list[Busy]:
        return self.busy_in(self._documents(window), window, [self.calendar.username])

    def copies_of(self, original: Wording, window: Span) -> list[str]:
        return find_copies(self._documents(window), original)

    def description(self, uid: str) -> str:
        answer = self._send("GET", f"{uid}.ics", {}, b"")
        return "" if answer.status in {404, 410} else read_description(answer.expect({200}))

    def put(self, entry: Entry) -> None:
        headers = {"Content-Type": "text/calendar; charset=utf-8", "If-None-Match": "*"}
        answer = self._send("PUT", f"{entry.uid}.ics", headers, write_calendar([entry]))
        answer.expect({201, 204, 412})

    def remove(self, uid: str) -> None:
        self._send("DELETE", f"{uid}.ics", {}, b"").expect({200, 204, 404, 410})

    def bookmark(self) -> str:
        found = self._query("PROPFIND", SYNC_TOKEN, depth=0)
        return found.findtext(".//d:sync-token", "", NAMESPACES).strip()[:LONGEST_TOKEN]

    def look_up(self, uid: str, bookmark: str) -> Fate:
        answer = self._send("GET", f"{uid}.ics", {}, b"")
        if answer.status not in {404, 410}:
            return read_fate(answer.expect({200}), self.zone)
        if bookmark and self._has_deleted(f"{uid}.ics", since=bookmark):
            return Fate(CalendarEvent.Found.DELETED)
        return Fate(CalendarEvent.Found.MISSING)

    def _documents(self, window: Span) -> list[bytes]:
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
        return documents

    def _has_deleted(self, name: str, *, since: str) -> bool:
        """A calendar that was replaced or restored refuses the token, or lists no such deletion."""
        answer = self._send(
            "REPORT", "", _xml(depth=0), CHANGES_SINCE.format(escape(since)).encode()
        )
        if 400 <= answer.status < 500:
            return False
        return any(
            change.findtext("d:href", "", NAMESPACES).endswith(f"/{name}")
            and "404" in change.findtext("d:status", "", NAMESPACES).split()
            for change in fromstring(answer.expect({207})).findall("d:response", NAMESPACES)
        )

    @staticmethod
    def _is_the_folder_itself(response: Element) -> bool:
        """Some servers list it beside its events. With a status of its own, it is a failure."""
        is_folder = response.findtext("d:href", "", NAMESPACES).endswith("/")
        return is_folder and response.find("d:status", NAMESPACES) is None

    def _query(self, method: str, body: str, *, depth: int) -> Element:
        root: Element = fromstring(self._send(method, "", _xml(depth), body.encode()).expect({207}))
        if root.tag != "{DAV:}multistatus":
            raise CalendarUnavailable("The answer was not from a CalDAV server.")
        return root

    def _send(self, method: str, name: str, headers: dict[str, str], body: bytes) -> Answer:
        url = f"{self.calendar.address.rstrip('/')}/{name}"
        login = (self.calendar.username.encode(), self.calendar.secret.encode())
        return self.request(method, url, headers=headers, data=body, auth=login)
