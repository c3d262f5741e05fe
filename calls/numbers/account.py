"""What is checked once for a Twilio account: its Webhook Rules, and WhatsApp's templates."""

import re
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from twilio.base.exceptions import TwilioRestException

from ori.net.twilio import FAULTS, Twilio
from ori.ops.doctor import Finding, fail, warn
from outreach.inbound.receiving import PERSON_BUTTON
from outreach.models.setup import setup_for
from outreach.sending.envelope import TEMPLATE_WORDS
from tenants.models import Tenant

LATE, BUTTON = "template after 24 hours", "template with a button"
EXAMPLE = (
    "This is {business}, with an update on the service that you asked us for: {{{{1}}}} "
    "Reply here if you have any questions."
)
# Meta publishes no figure for "too generic". This is only used to explain a refusal.
FEWEST_WORDS = 8

_PLACEHOLDER = re.compile(r"\{\{\w+\}\}")


def findings(tenant: Tenant, twilio: Twilio) -> Iterator[Finding]:
    setup = setup_for(tenant)
    checks = {"Webhook Rules": _rule_findings(twilio)}
    for label, sid in ((LATE, setup.late_template), (BUTTON, setup.button_template)):
        if sid:
            checks[label] = _template_findings(tenant, twilio, label, sid)
    for about, check in checks.items():
        try:
            yield from check
        except FAULTS:
            yield warn(f"Twilio would not tell of the {about}.", "Check again in a minute.")


def _rule_findings(twilio: Twilio) -> Iterator[Finding]:
    """Ori knows only the Auth Token, so it refuses a request signed with a Rule's own key."""
    webhooks, anyone = twilio.client.webhooks.v1, UUID(int=0)
    rules = webhooks.rules.list()
    paths = [
        *map(reverse, ["telephony:incoming", "telephony:status", "message-incoming"]),
        reverse("telephony:voicemail", args=[anyone]),
        reverse("message-status", args=[anyone]),
    ]
    applied = (_rule_for(settings.ORI_PUBLIC_URL + path, rules) for path in paths)
    for rule in {each.id: each for each in applied if each}.values():
        used = (webhooks.settings(x["settingId"]).fetch() for x in rule.settings if x["percentage"])
        if any((setting.signature or {}).get("sharedKeyId") for setting in used):
            yield fail(
                f"Webhook Rule {rule.friendly_name or rule.id} has Twilio sign requests to Ori "
                "with a shared key, so Ori refuses them.",
                f"In Twilio, give the prefix {settings.ORI_PUBLIC_URL}/twilio/ a Rule whose "
                "Setting has no signature, and remove any longer Rule that has one.",
            )


def _rule_for(url: str, rules: list[Any]) -> Any:
    """Twilio's order: an exact match, the longest prefix, the default."""
    exact = [x for x in rules if x.match_type == "EXACT_MATCH" and x.value == url.rstrip("/")]
    prefixes = [x for x in rules if x.match_type == "PREFIX_MATCH" and url.startswith(x.prefix)]
    prefixes.sort(key=lambda rule: -len(rule.prefix))
    return next(iter([*exact, *prefixes, *(x for x in rules if x.match_type == "DEFAULT")]), None)


def _template_findings(tenant: Tenant, twilio: Twilio, label: str, sid: str) -> Iterator[Finding]:
    template = twilio.client.content.v1.contents(sid)
    try:
        types = template.fetch().types
    except TwilioRestException as error:
        if error.status != 404:
            raise
        yield fail(f"The {label} is not in this account.", "Correct it under Texting set-up.")
        return
    content: dict[str, Any] = types.get("twilio/quick-reply") or next(iter(types.values()), {})
    body = content.get("body", "").strip()
    words = _PLACEHOLDER.sub("", body)
    fix = f"Make a new one, such as “{EXAMPLE.format(business=tenant.name)}”"
    if _PLACEHOLDER.findall(body) != ["{{1}}"]:
        yield fail(f"The {label} must have {{{{1}}}} once, and no other placeholder.", fix)
    elif len(words) > TEMPLATE_WORDS:
        yield warn(f"The {label} has over {TEMPLATE_WORDS} characters, so long texts fail.", fix)
    if label == BUTTON:  # It is sent only inside the 24 hours, where it needs no approval.
        if PERSON_BUTTON not in [each.get("id") for each in content.get("actions", [])]:
            fix = "Add one in Twilio's console."
            yield fail(f"The {label} has no button whose id is “{PERSON_BUTTON}”.", fix)
        return
    approval = template.approval_fetch().fetch().whatsapp or {}
    if (status := approval.get("status", "unsubmitted")) == "approved":
        return
    if body.startswith("{{") or body.endswith("}}"):
        yield fail(f"The {label} begins or ends with a placeholder, which WhatsApp rejects.", fix)
    elif len(words.split()) < FEWEST_WORDS:
        yield fail(f"The {label} is {status}, and WhatsApp rejects one that says so little.", fix)
    else:
        why = approval.get("rejection_reason") or ""
        detail = f"The {label} is {status}, so WhatsApp will not deliver it. {why}".strip()
        yield fail(detail, fix if status == "rejected" else "Have it approved in Twilio's console.")
