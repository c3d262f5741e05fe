"""Twilio's Messaging, Content, Pricing and Webhooks APIs, as `TwilioRest.products`."""

import json
import re
import uuid
from urllib.parse import urlencode

from tests.standins.loopback import as_json

LARGEST_PAGE = 1000
LONGEST_TEMPLATE = 1024


def error(status, code, message):
    more = f"https://www.twilio.com/docs/errors/{code}"
    return as_json({"code": code, "message": message, "more_info": more, "status": status}, status)


def page_of(rows, query):
    """The rows that were asked for, and the query for the next page if there is one."""
    page, size = int(query.get("Page", 0)), min(int(query.get("PageSize", 50)), LARGEST_PAGE)
    has_more = len(rows) > (page + 1) * size
    return rows[page * size : (page + 1) * size], {**query, "Page": page + 1} if has_more else None


def _add(rows, prefix, **fields):
    rows.append({"sid": prefix + uuid.uuid4().hex, **fields})
    return rows[-1]


class Products:
    def __init__(self):
        self.services, self.senders, self.verifications, self.templates = [], [], [], []
        self.rules, self.settings = [], []
        self.price = "1.15"
        self.down = set()  # Paths that begin with one of these answer 503.

    def add_service(self, *numbers, **fields):
        """A new service keeps its numbers' texts to itself."""
        usual = {"friendly_name": "10DLC", "use_inbound_webhook_on_number": False}
        usual |= {"inbound_request_url": None, "inbound_method": "POST"}
        return _add(self.services, "MG", numbers=numbers, **usual | fields)

    def add_sender(self, number, callback_url="", status="ONLINE"):
        webhook = {"callback_url": callback_url, "callback_method": "POST"}
        return _add(
            self.senders, "XE", sender_id=f"whatsapp:{number}", status=status, webhook=webhook
        )

    def add_verification(self, number, status):
        return _add(
            self.verifications, "HH", tollfree_phone_number_sid=number["sid"], status=status
        )

    def add_template(self, body, *, buttons=(), submitted=True):
        """WhatsApp rejects a body that begins or ends with a placeholder."""
        actions = [{"id": each, "title": each} for each in buttons]
        kind = {"twilio/quick-reply": {"body": body, "actions": actions}} if buttons else None
        status = "rejected" if re.search(r"^\{\{|\}\}$", body.strip()) else "approved"
        approval = {"status": status if submitted else "unsubmitted", "rejection_reason": ""}
        types = kind or {"twilio/text": {"body": body}}
        return _add(self.templates, "HX", types=types, whatsapp=approval)

    def add_rule(self, match_type, url=None, *, own_key):
        setting = {"id": f"webhooks_setting_{uuid.uuid4().hex[:26]}", "signature": None}
        if own_key:
            key = {"sharedKeyId": "webhooks_sharedkey_1", "algorithm": "HMAC_SHA256"}
            setting["signature"] = {"type": "SHARED_KEY", **key}
        self.settings.append(setting)
        rule = {"id": f"webhooks_rule_{uuid.uuid4().hex[:26]}", "matchType": match_type}
        rule |= {"value" if match_type == "EXACT_MATCH" else "prefix": url}
        self.rules.append(rule | {"settings": [{"settingId": setting["id"], "percentage": 100}]})

    def refuse_content(self, form):
        """Of a template that was added here. Live, the length is reported in a callback."""
        for template in self.templates:
            if template["sid"] == form.get("ContentSid"):
                [content] = template["types"].values()
                value = json.loads(form["ContentVariables"])["1"]
                if re.search(r"[\n\t]| {5}", value):
                    return error(400, 21656, "The Content Variables parameter is invalid")
                if len(content["body"].replace("{{1}}", value)) > LONGEST_TEMPLATE:
                    return error(400, 63021, "Channel invalid content error")
        return None

    def serve(self, request):
        if request.path.startswith(tuple(self.down)):
            return error(503, 20503, "Service unavailable")
        query = request.args.to_dict()

        def listing(key, rows):
            shown, following = page_of(rows, query)
            url = following and f"{request.base_url}?{urlencode(following)}"
            return as_json({key: shown, "meta": {"key": key, "next_page_url": url}})

        def one(rows, sid):
            return next(row for row in rows if sid in (row.get("sid"), row.get("id")))

        try:
            match request.method, *request.path.split("/")[2:]:
                case "GET", "Services":
                    return listing("services", self.services)
                case "GET", "Services", sid, "PhoneNumbers":
                    numbers = one(self.services, sid)["numbers"]
                    return listing("phone_numbers", [{"phone_number": each} for each in numbers])
                case "POST", "Services", sid:
                    defers = request.form["UseInboundWebhookOnNumber"] == "true"
                    one(self.services, sid)["use_inbound_webhook_on_number"] = defers
                    return as_json(one(self.services, sid))
                case "GET", "Channels", "Senders" if query.get("Channel") == "whatsapp":
                    return listing("senders", self.senders)
                case "POST", "Channels", "Senders", sid:
                    one(self.senders, sid)["webhook"] = request.json["webhook"]
                    return as_json(one(self.senders, sid), 202)
                case "GET", "Tollfree", "Verifications":
                    wanted, key = query["TollfreePhoneNumberSid"], "tollfree_phone_number_sid"
                    found = [each for each in self.verifications if each[key] == wanted]
                    return listing("verifications", found)
                case ("GET", "Content", sid) | ("GET", "Content", sid, "ApprovalRequests"):
                    return as_json(one(self.templates, sid))
                case "GET", "PhoneNumbers", "Countries", _:
                    prices = [
                        {"number_type": "toll free", "current_price": "2.15"},
                        {"number_type": "local", "current_price": self.price},
                    ]
                    return as_json({"phone_number_prices": prices, "price_unit": "USD"})
                case "GET", "Webhooks", "Rules":
                    return as_json({"rules": self.rules, "meta": {"key": "rules"}})
                case "GET", "Webhooks", "Settings", sid:
                    return as_json(one(self.settings, sid))
        except StopIteration:
            pass
        return error(404, 20404, "The requested resource was not found")
