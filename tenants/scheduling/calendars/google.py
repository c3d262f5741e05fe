"""Google Calendar, as a service account that the calendar is shared with."""

import json
import re
import time
from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache, partial
from html import escape, unescape
from typing import Any
from urllib.parse import quote
from zoneinfo import ZoneInfo

import requests
from django.conf import settings
from google.auth.exceptions import RefreshError
from google.auth.transport.requests import Request
from google.oauth2.service_account import Credentials

from tenants.models import CalendarEvent
from tenants.scheduling.calendars.entries import Busy, CalendarUnavailable, Entry, Fate
from tenants.scheduling.calendars.occurrences import instant
from tenants.scheduling.calendars.remote import Answer, Remote
from tenants.scheduling.calendars.texts import Wording
from tenants.scheduling.slots import Span

SCOPE = "https://www.googleapis.com/auth/calendar.events"
BACKOFF_S = (0.2, 0.6)
MAY_WRITE = {"owner", "writer", "writerWithoutPrivateAccess"}
# Only the tags that Google's editor writes, since other apps put plain text in the same field.
_LINK = re.compile(r'<a\s[^<>]*?href="(https?://[^"]*)"[^<>]*>(.*?)</a>', re.I)
_BREAK = re.compile(r"<br\s*/?>|(?:</?(?:p|div|ul|ol|li)(?:\s[^<>]*)?>)+", re.I)
_STYLE = re.compile(r"</?(?:a|b|i|u|em|strong|span|font|wbr|html-blob)(?:\s[^<>]*)?/?>", re.I)


@lru_cache(maxsize=256)
def _credentials(key: str, token_url: str, scope: str) -> Any:
    """Cached for the access token inside, which lasts an hour."""
    try:
        given = json.loads(key)
        # A key file also names the servers to call, and those are not a tenant's to choose.
        info = {name: given[name] for name in ("client_email", "private_key")}
        return Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
            {**info, "token_uri": token_url}, scopes=[scope]
        )
    except (ValueError, KeyError, TypeError):
        raise CalendarUnavailable("Paste the service account's whole JSON key file.") from None


def access_token(key: str, scope: str, *, timeout_s: float, renew: bool = False) -> str:
    """For any of Google's services, from a service account's key file."""
    credentials = _credentials(key, settings.GOOGLE_TOKEN_URL, scope)
    if renew or not credentials.valid:
        with requests.Session() as session:
            credentials.refresh(partial(Request(session), timeout=timeout_s))
    return str(credentials.token)


def _is_throttled(answer: Answer) -> bool:
    return answer.status == 429 or (
        answer.status == 403 and b"ratelimitexceeded" in answer.body.lower()
    )


def _is_busy(event: dict[str, Any]) -> bool:
    declined = any(
        guest.get("self") and guest.get("responseStatus") == "declined"
        for guest in event.get("attendees", [])
    )
    free = event.get("transparency") == "transparent"
    return not (declined or free or event.get("status") == "cancelled")


def _when(edge: dict[str, str], zone: ZoneInfo) -> datetime:
    if "date" in edge:
        return instant(date.fromisoformat(edge["date"]), zone)
    return instant(datetime.fromisoformat(edge["dateTime"]), zone)


def as_text(description: str) -> str:
    """A description that was edited in Google's own pages comes back as HTML."""
    linked = _LINK.sub(lambda x: x[2] if x[1] in x[2] else f"{x[2]} ({x[1]})", description)
    return unescape(_STYLE.sub("", _BREAK.sub("\n", linked))).replace("\xa0", " ").strip()


class Google(Remote):
    def busy(self, window: Span) -> list[Busy]:
        # Events and not freeBusy, which cannot leave out the appointment being moved.
        return [
            Busy(event["id"], Span.utc(_when(event["start"], zone), _when(event["end"], zone)))
            for event, zone in self._events(window, singleEvents="true")
            if _is_busy(event)
        ]

    def copies_of(self, original: Wording, window: Span) -> list[str]:
        found = (
            Wording(event["id"], event.get("summary", ""), as_text(event.get("description", "")))
            for event, _ in self._events(window)
            if event.get("status") != "cancelled"
        )
        return [each.uid for each in found if each.is_copy_of(original)]

    def description(self, uid: str) -> str:
        answer = self._call("GET", f"/{uid}")
        if answer.status in {404, 410}:
            return ""
        return as_text(json.loads(answer.expect({200})).get("description", ""))

    def put(self, entry: Entry) -> None:
        event = {
            "id": entry.uid,
            "summary": entry.summary,
            "location": entry.location,
            "description": escape(entry.description, quote=False),  # Google reads it as HTML.
            "start": {"dateTime": entry.span.start.isoformat()},
            "end": {"dateTime": entry.span.end.isoformat()},
        }
        answer = self._call("POST", "", json=event)
        if answer.status == 409:  # The id is taken, perhaps by an event since deleted.
            answer = self._call("GET", f"/{entry.uid}")
        if json.loads(answer.expect({200}))["status"] == "cancelled":
            raise CalendarUnavailable("The event was deleted from the calendar.")

    def remove(self, uid: str) -> None:
        self._call("DELETE", f"/{uid}").expect({200, 204, 404, 410})

    def look_up(self, uid: str, bookmark: str) -> Fate:
        """Google keeps a deleted event as a cancelled one, and has none that it never held."""
        answer = self._call("GET", f"/{uid}")
        if answer.status == 404:
            return Fate(CalendarEvent.Found.MISSING)
        event = json.loads(answer.expect({200, 410}))
        if answer.status == 410 or event["status"] == "cancelled":
            return Fate(CalendarEvent.Found.DELETED)
        if "recurrence" in event or "date" in event["start"]:
            return Fate(CalendarEvent.Found.RESHAPED)
        span = Span.utc(_when(event["start"], self.zone), _when(event["end"], self.zone))
        return Fate(CalendarEvent.Found.MOVED, span)

    def session(self) -> requests.Session:
        """Unguarded, since the operator sets this address."""
        return requests.Session()

    def _events(self, window: Span, **query: str) -> Iterator[tuple[dict[str, Any], ZoneInfo]]:
        """Each with the calendar's zone."""
        query |= {
            "timeMin": window.start.isoformat(),
            "timeMax": window.end.isoformat(),
            "maxResults": "2500",
        }
        while True:
            page = json.loads(self._call("GET", "", params=query).expect({200}))
            if page["accessRole"] not in MAY_WRITE:
                raise CalendarUnavailable(
                    "Share the calendar with leave to make changes to events."
                )
            zone = ZoneInfo(page["timeZone"])
            yield from ((event, zone) for event in page.get("items", []))
            if "nextPageToken" not in page:
                return
            query["pageToken"] = page["nextPageToken"]

    def _call(self, method: str, path: str, **options: Any) -> Answer:
        """Retries are safe, because Ori chooses each event's id."""
        calendar_id = quote(self.calendar.address, safe="")
        url = f"{settings.GOOGLE_CALENDAR_URL}/calendars/{calendar_id}/events{path}"
        answer = self.request(method, url, headers=self._bearer(), **options)
        for pause in BACKOFF_S:
            if _is_throttled(answer) or answer.status >= 500:
                time.sleep(min(pause, self.time_left()))
            elif answer.status != 401:
                break
            headers = self._bearer(renew=answer.status == 401)
            answer = self.request(method, url, headers=headers, **options)
        if _is_throttled(answer):
            raise CalendarUnavailable("Google is limiting requests to this calendar.")
        return answer

    def _bearer(self, *, renew: bool = False) -> dict[str, str]:
        key = self.calendar.secret
        try:
            token = access_token(key, SCOPE, timeout_s=self.time_left(), renew=renew)
        except RefreshError:
            raise CalendarUnavailable("Google refused the service account's key.") from None
        return {"Authorization": f"Bearer {token}"}
