"""What is added to a text, and taken out of it, on its way to a phone."""

from django.utils.text import Truncator

from ori.language.gsm7 import cleaned
from outreach.models import Message
from outreach.models.setup import setup_for
from tenants.models import Tenant

MAX_BODY = 1600
OPT_OUT = "Reply STOP to opt out."


def footer(tenant: Tenant, kind: Message.Kind) -> str:
    """Who is writing, where they can be reached, and how to stop them."""
    if kind != Message.Kind.CAMPAIGN:
        return ""
    identity = [tenant.name, setup_for(tenant).mailing_address.rstrip("."), tenant.line]
    return cleaned(f"\n{', '.join(filter(None, identity))}. {OPT_OUT}")


def as_sent(tenant: Tenant, kind: Message.Kind, body: str) -> str:
    return ended_with(footer(tenant, kind), body)


def ended_with(ending: str, body: str) -> str:
    """A long body is cut, and never the footer."""
    body = sendable(body).removesuffix(ending).strip()
    return Truncator(body).chars(MAX_BODY - len(ending), truncate="...") + ending


def sendable(body: str) -> str:
    return cleaned(body.replace("\0", ""))
