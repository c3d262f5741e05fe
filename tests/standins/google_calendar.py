"""Google's token endpoint and Calendar v3 events, on loopback."""

import json
import re
import secrets
import threading
from collections import deque
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth import jwt
from werkzeug import Response

from tests.standins.loopback import Loopback, as_json

ROUTE = re.compile(r"/calendar/v3/calendars/([^/]+)/events(?:/(\w+))?")


@cache
def _key_pair():
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    return private.decode(), public.decode()


def _error(status, reason):
    errors = [{"domain": "global", "reason": reason, "message": reason}]
    return as_json({"error": {"code": status, "message": reason, "errors": errors}}, status)


class GoogleCalendar(Loopback):
    calendar_id = "van-1@group.calendar.google.com"
    page_size = 2
    scope = "auth/calendar"

    def __init__(self):
        self.events = {}  # By id, deleted ones included, as Google keeps them.
        self.zone = "America/Toronto"
        self.access_role = "writer"
        self.key_revoked = False
        self.tokens = set()
        self.on_accept = lambda request: None  # Runs after a request has acted, before its answer.
        self._script = deque()
        self._lock = threading.Lock()
        super().__init__()

    @property
    def key_file(self):
        return json.dumps(
            {
                "type": "service_account",
                "client_email": "ori@example.iam.gserviceaccount.com",
                "private_key": _key_pair()[0],
                "token_uri": f"{self.url}/named-by-the-key-file",
            }
        )

    @property
    def live(self):
        return [event for event in self.events.values() if event["status"] != "cancelled"]

    @property
    def has_faults_left(self):
        return bool(self._script)

    def add(self, start, end, *, weeks=1, **fields):
        """An event of the owner's. Dates make it all day; `weeks` makes it recur."""
        edge = "dateTime" if isinstance(start, datetime) else "date"
        event_id = secrets.token_hex(8)
        self.events[event_id] = {
            "id": event_id,
            "status": "confirmed",
            "start": {edge: start.isoformat()},
            "end": {edge: end.isoformat()},
            **({"recurrence": [f"RRULE:FREQ=WEEKLY;COUNT={weeks}"]} if weeks > 1 else {}),
            **fields,
        }

    def edit(self, event_id, start, end, **fields):
        """As its owner drags it. Dates make it all day."""
        edge = "dateTime" if isinstance(start, datetime) else "date"
        times = {"start": {edge: start.isoformat()}, "end": {edge: end.isoformat()}}
        self.events[event_id] |= times | fields

    def delete(self, event_id):
        """Of a deleted event, Google promises to keep only the id."""
        self.events[event_id] = {"id": event_id, "status": "cancelled"}

    def replace(self):
        """Another calendar, which never held any of these events."""
        self.events = {}

    def fail_next(self, method, status, reason, *, times=1):
        self._script.extend([(method, (status, reason))] * times)

    def hang_next(self, method):
        """Act on the next such request and never answer it."""
        self._script.append((method, "hang"))

    def repeat_next(self, method):
        """Act on the next such request twice, as if a proxy had resent it."""
        self._script.append((method, "repeat"))

    def _serve(self, request):
        if request.path == "/token":
            return self._token(request)
        route = ROUTE.fullmatch(request.path)
        if not request.authorization or request.authorization.token not in self.tokens:
            return _error(401, "authError")
        if not route or route[1] != self.calendar_id:
            return _error(404, "notFound")
        with self._lock:
            due = self._script and self._script[0][0] == request.method
            scripted = self._script.popleft()[1] if due else None
            if isinstance(scripted, tuple):
                return _error(*scripted)
            for _ in range(2 if scripted == "repeat" else 1):
                if route[2]:
                    response = self._one(request.method, route[2])
                else:
                    response = (self._insert if request.method == "POST" else self._list)(request)
        self.on_accept(request)
        if scripted == "hang":
            self._closing.wait()
        return response

    def _token(self, request):
        claims = jwt.decode(request.form["assertion"], certs=_key_pair()[1])
        if self.key_revoked or self.scope not in claims["scope"]:
            return as_json({"error": "invalid_grant", "error_description": "Invalid JWT"}, 400)
        token = secrets.token_hex()
        self.tokens.add(token)
        return as_json({"access_token": token, "expires_in": 3599, "token_type": "Bearer"})

    def _insert(self, request):
        event = {**request.json, "status": "confirmed"}
        if not re.fullmatch(r"[0-9a-v]{5,1024}", event["id"]):
            return _error(400, "invalid")
        if event["id"] in self.events:
            return _error(409, "duplicate")
        self.events[event["id"]] = event
        return as_json(event)

    def _one(self, method, event_id):
        event = self.events.get(event_id)
        if event is None:
            return _error(404, "notFound")
        if method == "GET":
            return as_json(event)
        if event["status"] == "cancelled":
            return _error(410, "deleted")
        self.delete(event_id)
        return Response(status=204)

    def _list(self, request):
        low, high = (datetime.fromisoformat(request.args[name]) for name in ("timeMin", "timeMax"))
        if not (low.tzinfo and high.tzinfo and low < high):
            return _error(400, "timeRangeEmpty")
        expand = request.args.get("singleEvents") == "true"
        items = [
            each
            for event in self.live
            for each in (self._occurrences(event) if expand else [event])
            if self._instant(each["end"]) > low and self._instant(each["start"]) < high
        ]
        items += [event for event in self.events.values() if event["status"] == "cancelled"]
        # The first page is empty yet not the last, which Google allows itself.
        pages = [[], *(items[i : i + self.page_size] for i in range(0, len(items), self.page_size))]
        number = int(request.args.get("pageToken", 0))
        more = {"nextPageToken": str(number + 1)} if number + 1 < len(pages) else {}
        about = {"kind": "calendar#events", "timeZone": self.zone, "accessRole": self.access_role}
        return as_json({**about, "items": pages[number], **more})

    def _instant(self, edge):
        moment = datetime.fromisoformat(edge.get("dateTime") or edge["date"])
        return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.zone))

    def _occurrences(self, event):
        if "recurrence" not in event:
            yield event
            return
        for week in range(int(event["recurrence"][0].rpartition("=")[2])):
            moved = {
                edge: {"dateTime": (self._instant(event[edge]) + timedelta(weeks=week)).isoformat()}
                for edge in ("start", "end")
            }
            yield {"id": f"{event['id']}_{week}", "status": "confirmed", **moved}
