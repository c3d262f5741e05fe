"""Twilio's REST API on loopback: Messages, Calls, Recordings and IncomingPhoneNumbers.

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
from urllib.parse import urlencode

from werkzeug import Response

from tests.standins.loopback import Loopback, as_json

ROUTE = re.compile(r"/2010-04-01/Accounts/(AC\w+?)(?:/(\w+)(?:/(\w+))?)?\.(?:json|wav)")
E164 = re.compile(r"\+[1-9]\d{6,14}")
ADDRESS = re.compile(rf"(?:whatsapp:)?{E164.pattern}|whatsapp:[A-Z]{{2}}\.\w+")


@dataclass
class Seen:
    method: str
    resource: str
    sid: str | None
    form: dict  # A repeated field is a list.


def _error(status, code, message):
    more = f"https://www.twilio.com/docs/errors/{code}"
    return as_json({"code": code, "message": message, "more_info": more, "status": status}, status)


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

    def sign(self, url, params=None):
        """The X-Twilio-Signature of a webhook, worked out without the SDK."""
        text = url.partition("#")[0] + "".join(k + v for k, v in sorted((params or {}).items()))
        digest = hmac.digest(self.auth_token.encode(), text.encode(), hashlib.sha1)
        return base64.b64encode(digest).decode()

    def _serve(self, request):
        route = ROUTE.fullmatch(request.path)
        if not route:
            return _error(404, 20404, "The requested resource was not found")
        account, resource, sid = route.groups()
        form = {k: v[0] if len(v) == 1 else v for k, v in request.values.lists()}
        seen = Seen(request.method, resource or "Account", sid, form)
        self.requests.append(seen)
        login = request.authorization
        given = (account, login.username, login.password) if login else None
        if given != (self.account_sid, self.account_sid, self.auth_token):
            return _error(401, 20003, "Authenticate")
        scripted = self._script.popleft() if self._script else None
        if isinstance(scripted, tuple):
            return _error(*scripted, "A scripted failure")
        handler = {
            ("GET", "Account"): lambda seen: as_json({"sid": account, "status": "active"}),
            ("GET", "Recordings"): self._recording,
            ("POST", "Messages"): self._create_message,
            ("POST", "Calls"): self._update_call if sid else self._create_call,
            ("GET", "IncomingPhoneNumbers"): self._number if sid else self._list_numbers,
            ("POST", "IncomingPhoneNumbers"): self._number,
        }.get((seen.method, seen.resource))
        response = handler(seen) if handler else _error(404, 20404, "Not found")
        self.on_accept(seen)
        if scripted == "hang":
            self._closing.wait()
        return response

    def _create_message(self, seen):
        to, body = seen.form.get("To", ""), seen.form.get("Body", "")
        if not ADDRESS.fullmatch(to):
            return _error(400, 21211, "Invalid 'To' Phone Number")
        if not seen.form.get("From"):
            return _error(400, 21603, "A 'From' phone number is required")
        if to.startswith("whatsapp:") != seen.form["From"].startswith("whatsapp:"):
            return _error(400, 21910, "From and To should be of the same channel")
        if bool(body) == ("ContentSid" in seen.form):
            return _error(400, 21602, "Message body is required")
        if len(body) > 1600:
            return _error(400, 21617, "The message body exceeds the 1600 character limit")
        if to in self.opted_out:
            return _error(400, 21610, "Attempt to send to unsubscribed recipient")
        sid = _sid("SM")
        self.messages.append({"sid": sid, **seen.form})
        whole, part = (160, 153) if body.isascii() else (70, 67)
        segments = 1 if len(body) <= whole else -(-len(body) // part)
        answer = {"sid": sid, "status": "queued", "num_segments": str(segments), "error_code": None}
        return as_json({**answer, "to": to, "body": body}, 201)

    def _create_call(self, seen):
        if not E164.fullmatch(seen.form.get("To", "")):
            return _error(400, 21211, "Invalid 'To' Phone Number")
        if not {"Url", "Twiml"} & seen.form.keys():
            return _error(400, 21205, "Url parameter is required")
        sid = _sid("CA")
        self.calls.append({"sid": sid, **seen.form})
        return as_json({"sid": sid, "status": "queued", "to": seen.form["To"]}, 201)

    def _update_call(self, seen):
        if seen.sid in self.ended_calls:
            return _error(400, 21220, "Call is not in-progress. Cannot redirect.")
        self.call_updates.append({"sid": seen.sid, **seen.form})
        if seen.form.get("Status") == "completed":
            self.ended_calls.add(seen.sid)
        return as_json({"sid": seen.sid, "status": seen.form.get("Status", "in-progress")})

    def _recording(self, seen):
        if seen.sid not in self.recordings:
            return _error(404, 20404, "The requested resource was not found")
        return Response(self.recordings[seen.sid], content_type="audio/x-wav")

    def _list_numbers(self, seen):
        found = [n for n in self.numbers if seen.form.get("PhoneNumber", "") in n["phone_number"]]
        page, size = int(seen.form.get("Page", 0)), int(seen.form.get("PageSize", 50))
        uri = f"/2010-04-01/Accounts/{self.account_sid}/IncomingPhoneNumbers.json"
        following = f"{uri}?{urlencode({**seen.form, 'Page': page + 1})}"
        return as_json(
            {
                "incoming_phone_numbers": found[page * size : (page + 1) * size],
                "page": page,
                "page_size": size,
                "uri": uri,
                "next_page_uri": following if len(found) > (page + 1) * size else None,
            }
        )

    def _number(self, seen):
        for number in self.numbers:
            if number["sid"] == seen.sid:
                for name, value in seen.form.items():
                    number[re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()] = value
                return as_json(number)
        return _error(404, 20404, "The requested resource was not found")
