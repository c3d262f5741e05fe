"""Twilio's REST API on loopback: texts, calls and numbers, with their logs and files.

The `twilio` fixture starts one and makes it the deployment's account. For another process, use
`with TwilioRest() as twilio` and pass it `twilio.environ`.
"""

import base64
import hashlib
import hmac
import re
import uuid
from collections import deque
from dataclasses import dataclass
from datetime import UTC, date, datetime
from email.utils import format_datetime, parsedate_to_datetime
from urllib.parse import urlencode

from werkzeug import Response
from werkzeug.utils import redirect

from tests.standins.loopback import Loopback, as_json
from tests.standins.twilio_products import Products, error, page_of

ROUTE = re.compile(
    r"/2010-04-01/Accounts/(AC\w+?)(?:/(\w+)(?:/(\w+)(?:/(\w+)(?:/(\w+))?)?)?)?(?:\.json|\.wav)?"
)
# Ori reads these by itself every few minutes, so they are kept apart from what a test provokes.
LOGS = {("GET", "Messages", None), ("GET", "Calls", None), ("GET", "Recordings", None)}
E164 = re.compile(r"\+[1-9]\d{6,14}")
ADDRESS = re.compile(rf"(?:whatsapp:)?{E164.pattern}|whatsapp:[A-Z]{{2}}\.\w+")


@dataclass
class Seen:
    method: str
    resource: str
    sid: str | None
    form: dict  # A repeated field is a list.
    part: str | None = None  # What is under the resource: "Media", or "Local".
    part_sid: str | None = None


def _stamp(moment):
    return format_datetime(moment.astimezone(UTC))


def _snake(name):
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def _sid(prefix):
    return prefix + uuid.uuid4().hex


class TwilioRest(Loopback):
    def __init__(self, account_sid="AC" + "1" * 32, auth_token="stand-in-token"):
        self.account_sid, self.auth_token = account_sid, auth_token
        self.requests = []  # Everything that arrived, as Seen.
        self.messages = []  # The form of each text accepted, with its "sid".
        self.calls = []  # The form of each call placed, with its "sid".
        self.call_updates = []  # The form of each update to a call, with the call's "sid".
        self.numbers = []  # See add_number.
        self.for_sale = []  # Numbers in E.164.
        self.products = Products()  # Messaging Services, senders, templates, prices and rules.
        self.message_log, self.call_log, self.recording_log = [], [], []  # See log_text, log_call.
        self.log_reads = []  # Each request for a page of a log, as Seen.
        self.failing_log_reads = set()  # Counted from 0.
        self.media = {}  # The message's SID, the content type and the bytes, by media SID.
        self.recordings = {}  # WAV bytes by recording SID.
        self.opted_out = set()  # Texts to these numbers fail with 21610.
        self.ended_calls = set()  # Updates to these calls fail with 21220.
        self.on_accept = lambda seen: None  # Runs after a request has acted, before its answer.
        self._script = deque()
        super().__init__()

    @property
    def environ(self):
        return {
            "TWILIO_ACCOUNT_SID": self.account_sid,
            "TWILIO_AUTH_TOKEN": self.auth_token,
            "TWILIO_API_URL": self.url,
        }

    def fail_next(self, status, code, *, times=1):
        """Refuse the next requests without acting on them."""
        self._script.extend([(status, code)] * times)

    def hang_next(self):
        """Act on the next request and never answer it."""
        self._script.append("hang")

    def add_number(self, phone_number, **fields):
        number = {
            "sid": _sid("PN"),
            "phone_number": phone_number,
            "capabilities": {"voice": True, "sms": True, "mms": True},
            "voice_method": "POST",
            **dict.fromkeys(["voice_url", "voice_fallback_url", "status_callback", "sms_url"], ""),
            **fields,
        }
        self.numbers.append(number)
        return number

    def log_text(self, sender, to, body="", *, media=(), at=None, direction="inbound"):
        """Returns the form of its webhook. `media` holds pairs of a content type and bytes."""
        sid, at = _sid("MM" if media else "SM"), _stamp(at or datetime.now(UTC))
        status = "received" if direction == "inbound" else "delivered"
        entry = {"sid": sid, "from": sender, "to": to, "body": body, "num_media": str(len(media))}
        self.message_log.append(entry | {"direction": direction, "status": status, "date_sent": at})
        form = {"MessageSid": sid, "From": sender, "To": to, "Body": body}
        for n, (content_type, data) in enumerate(media):
            self.media[named := _sid("ME")] = sid, content_type, data
            path = f"/2010-04-01/Accounts/{self.account_sid}/Messages/{sid}/Media/{named}"
            form |= {f"MediaUrl{n}": self.url + path, f"MediaContentType{n}": content_type}
        return form | {"NumMedia": str(len(media))}

    def log_call(self, caller, to, start, end, *, sid=None, **fields):
        entry = {"sid": sid or _sid("CA"), "from": caller, "to": to, "direction": "inbound"}
        times = {"start_time": _stamp(start), "end_time": _stamp(end)}
        self.call_log.append(entry | times | {"status": "completed", **fields})
        return entry["sid"]

    def log_recording(self, call_sid, wav, *, source="RecordVerb", status="completed"):
        self.recordings[sid := _sid("RE")] = wav
        entry = {"sid": sid, "call_sid": call_sid, "source": source, "status": status}
        [call] = (each for each in self.call_log if each["sid"] == call_sid)
        entry["date_created"] = call["start_time"]
        self.recording_log.append(entry)
        return entry

    def sign(self, url, params=None):
        """The X-Twilio-Signature of a webhook, worked out without the SDK."""
        text = url.partition("#")[0] + "".join(k + v for k, v in sorted((params or {}).items()))
        digest = hmac.digest(self.auth_token.encode(), text.encode(), hashlib.sha1)
        return base64.b64encode(digest).decode()

    def _serve(self, request):
        if request.path.startswith("/cdn/"):
            _, content_type, data = self.media[request.path.removeprefix("/cdn/")]
            return Response(iter([data]), content_type=content_type)  # With no length.
        login = request.authorization
        is_ours = login and (login.username, login.password) == (self.account_sid, self.auth_token)
        if not (route := ROUTE.fullmatch(request.path)):
            return self.products.serve(request) if is_ours else error(401, 20003, "Authenticate")
        account, resource, sid, *part = route.groups()
        form = {k: v[0] if len(v) == 1 else v for k, v in request.values.lists()}
        seen = Seen(request.method, resource or "Account", sid, form, *part)
        is_a_log = (seen.method, resource, sid) in LOGS
        (self.log_reads if is_a_log else self.requests).append(seen)
        if not is_ours or account != self.account_sid:
            return error(401, 20003, "Authenticate")
        if is_a_log:
            return self._read_log(seen)
        scripted = self._script.popleft() if self._script else None
        if isinstance(scripted, tuple):
            return error(*scripted, "A scripted failure")
        handler = {
            ("GET", "Account"): lambda seen: as_json({"sid": account, "status": "active"}),
            ("GET", "Recordings"): self._recording,
            ("GET", "Messages"): self._media,
            ("POST", "Messages"): self._create_message,
            ("POST", "Calls"): self._update_call if sid else self._create_call,
            ("GET", "AvailablePhoneNumbers"): self._available,
            ("GET", "IncomingPhoneNumbers"): self._number if sid else self._list_numbers,
            ("POST", "IncomingPhoneNumbers"): self._number if sid else self._buy,
        }.get((seen.method, seen.resource))
        response = handler(seen) if handler else error(404, 20404, "Not found")
        self.on_accept(seen)
        if scripted == "hang":
            self._closing.wait()
        return response

    def _page(self, seen, key, rows):
        shown, following = page_of(rows, seen.form)
        path = "/".join(filter(None, [self.account_sid, seen.resource, seen.sid, seen.part]))
        uri = f"/2010-04-01/Accounts/{path}.json"
        next_uri = following and f"{uri}?{urlencode(following)}"
        return as_json({key: shown, "uri": uri, "next_page_uri": next_uri})

    def _read_log(self, seen):
        """Newest first. A filter on time is documented only to the day."""
        if len(self.log_reads) - 1 in self.failing_log_reads:
            return error(503, 20503, "Service unavailable")
        key = seen.resource.lower()
        rows = {"messages": self.message_log, "calls": self.call_log}.get(key, self.recording_log)
        for name, wanted in seen.form.items():
            field = _snake(name.rstrip(">"))
            if name.endswith(">"):
                day = date.fromisoformat(wanted[:10])
                rows = [row for row in rows if parsedate_to_datetime(row[field]).date() >= day]
            elif not name.startswith("Page"):
                rows = [row for row in rows if row[field] == wanted]
        if order := {"messages": "date_sent", "calls": "start_time"}.get(key):
            rows = sorted(rows, key=lambda row: parsedate_to_datetime(row[order]))
        return self._page(seen, key, rows[::-1])

    def _media(self, seen):
        own = {sid: kind for sid, (parent, kind, _) in self.media.items() if parent == seen.sid}
        if not seen.part_sid:
            listed = [{"sid": sid, "content_type": kind} for sid, kind in own.items()]
            return self._page(seen, "media_list", listed)
        if seen.part_sid not in own:
            return error(404, 20404, "The requested resource was not found")
        return redirect(f"{self.url}/cdn/{seen.part_sid}", 307)

    def _available(self, seen):
        found = [
            each for each in self.for_sale if each[2:].startswith(seen.form.get("AreaCode", ""))
        ]
        listed = [{"phone_number": each, "locality": "Toronto", "region": "ON"} for each in found]
        return as_json({"available_phone_numbers": listed, "uri": "/"})

    def _buy(self, seen):
        if (wanted := seen.form.get("PhoneNumber")) not in self.for_sale:
            return error(400, 21422, "PhoneNumber is not available")
        self.for_sale.remove(wanted)
        fields = {_snake(name): value for name, value in seen.form.items()}
        return as_json(self.add_number(**fields), 201)

    def _create_message(self, seen):
        to, body = seen.form.get("To", ""), seen.form.get("Body", "")
        if not ADDRESS.fullmatch(to):
            return error(400, 21211, "Invalid 'To' Phone Number")
        if not seen.form.get("From"):
            return error(400, 21603, "A 'From' phone number is required")
        if to.startswith("whatsapp:") != seen.form["From"].startswith("whatsapp:"):
            return error(400, 21910, "From and To should be of the same channel")
        if bool(body) == ("ContentSid" in seen.form):
            return error(400, 21602, "Message body is required")
        if len(body) > 1600:
            return error(400, 21617, "The message body exceeds the 1600 character limit")
        if refusal := self.products.refuse_content(seen.form):
            return refusal
        if to in self.opted_out:
            return error(400, 21610, "Attempt to send to unsubscribed recipient")
        sid = _sid("SM")
        self.messages.append({"sid": sid, **seen.form})
        whole, part = (160, 153) if body.isascii() else (70, 67)
        segments = 1 if len(body) <= whole else -(-len(body) // part)
        answer = {"sid": sid, "status": "queued", "num_segments": str(segments), "error_code": None}
        return as_json({**answer, "to": to, "body": body}, 201)

    def _create_call(self, seen):
        if not E164.fullmatch(seen.form.get("To", "")):
            return error(400, 21211, "Invalid 'To' Phone Number")
        if not {"Url", "Twiml"} & seen.form.keys():
            return error(400, 21205, "Url parameter is required")
        sid = _sid("CA")
        self.calls.append({"sid": sid, **seen.form})
        return as_json({"sid": sid, "status": "queued", "to": seen.form["To"]}, 201)

    def _update_call(self, seen):
        if seen.sid in self.ended_calls:
            return error(400, 21220, "Call is not in-progress. Cannot redirect.")
        self.call_updates.append({"sid": seen.sid, **seen.form})
        if seen.form.get("Status") == "completed":
            self.ended_calls.add(seen.sid)
        return as_json({"sid": seen.sid, "status": seen.form.get("Status", "in-progress")})

    def _recording(self, seen):
        if seen.sid not in self.recordings:
            return error(404, 20404, "The requested resource was not found")
        return Response(self.recordings[seen.sid], content_type="audio/x-wav")

    def _list_numbers(self, seen):
        found = [n for n in self.numbers if seen.form.get("PhoneNumber", "") in n["phone_number"]]
        return self._page(seen, "incoming_phone_numbers", found)

    def _number(self, seen):
        for number in self.numbers:
            if number["sid"] == seen.sid:
                for name, value in seen.form.items():
                    number[_snake(name)] = value
                return as_json(number)
        return error(404, 20404, "The requested resource was not found")
