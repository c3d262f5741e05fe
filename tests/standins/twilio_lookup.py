"""Twilio Lookup v2 on loopback. Point `settings.TWILIO_LOOKUP_URL` at its `url`."""

from collections import deque

import phonenumbers

from tests.standins.loopback import Loopback, as_json


def _error(status, code):
    return as_json({"code": code, "message": "Refused", "more_info": "", "status": status}, status)


class TwilioLookup(Loopback):
    def __init__(self, *, npac_approved=False):
        self.types = {}  # By number. Any other valid number is a mobile.
        self.npac_approved = npac_approved  # Without it, Canadian numbers have no type.
        self.asked = []
        self._failures = deque()
        super().__init__()

    def fail_next(self, status, code):
        self._failures.append((status, code))

    def _serve(self, request):
        route, _, typed = request.path.rpartition("/")
        if route != "/v2/PhoneNumbers" or request.method != "GET":
            return _error(404, 20404)
        if not request.authorization:
            return _error(401, 20003)
        if self._failures:
            return _error(*self._failures.popleft())
        self.asked.append(typed)
        number = phonenumbers.parse(typed)
        valid = phonenumbers.is_valid_number(number)
        country = phonenumbers.region_code_for_number(number)
        line = None
        if valid and "line_type_intelligence" in request.args.get("Fields", ""):
            line = {"type": self.types.get(typed, "mobile"), "carrier_name": "Stand-in"}
            line["error_code"] = None
            if country == "CA" and not self.npac_approved:
                line = {"type": None, "carrier_name": None, "error_code": 60601}
        return as_json(
            {
                "phone_number": typed,
                "country_code": country,
                "valid": valid,
                "validation_errors": [] if valid else ["INVALID_BUT_POSSIBLE"],
                "line_type_intelligence": line,
            }
        )
