"""Demo data: a simulated week of texts, written as finished rows that nothing will send."""

from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from outreach.models import Message, Thread
from outreach.threads.handover import IN_TOUCH
from tenants.customers.contacts import find_contact
from tenants.models import Contact, Identity, Tenant

NEVER_SENT = "Simulated, and never sent."
WANTS_A_PERSON = "They asked for a person."

# Hours ago, who wrote, and what they and Ori said in turn.
THREADS = [
    (
        150,
        "Noor Hassan",
        [
            "How long does a website take?",
            "Most websites are built and live within four weeks of the first call.",
        ],
    ),
    (
        101,
        "Eli Brandt",
        [
            "What does a website cost?",
            "A five-page website costs $2,400, and an online store starts at $4,800.",
            "Is there a contract?",
            "There is no long contract, and you can end a monthly plan with thirty days of notice.",
        ],
    ),
    (
        54,
        "Carmen Silva",
        [
            "Do you do SEO?",
            "We do local SEO: we set up your Google Business Profile and write a page for each "
            "of your services.",
        ],
    ),
    (
        27,
        "Will Ashby",
        [
            "Can you host my site too?",
            "Hosting, backups and small edits come in one care plan, at $60 a month.",
        ],
    ),
    (
        1,
        "Dee Lambert",
        [
            "Is the first call free?",
            "The first call is free, lasts thirty minutes and commits you to nothing.",
            "I run three shops. Can I talk to a person?",
            IN_TOUCH,
        ],
    ),
]


def create(now: datetime) -> None:
    tenant = Tenant.objects.filter(slug="demo-agency", is_demo=True).first()
    if tenant is None or tenant.contact_set.filter(is_simulated=True).exists():
        return
    for order, (hours_ago, name, lines) in enumerate(THREADS):
        number, at = f"+128955501{60 + order}", now - timedelta(hours=hours_ago)
        if not tenant.thread_set.filter(address=number).exists():
            _converse(simulated_customer(tenant, number, at=at, name=name), number, at, lines)


def simulated_customer(tenant: Tenant, number: str, *, at: datetime, name: str) -> Contact:
    if known := find_contact(tenant, number):
        return known
    contact = Contact.objects.create(
        tenant=tenant, name=name, phone=number, created_at=at, is_simulated=True
    )
    Identity.objects.create(tenant=tenant, contact=contact, value=number)
    return contact


def simulated_text(tenant: Tenant, *, at: datetime, **fields: Any) -> Message:
    settled = {"status": Message.Status.UNSENT, "reason": NEVER_SENT}
    return Message.objects.create(
        tenant=tenant,
        key=f"simulated:{uuid4().hex}",
        trace={"rule": "simulated", "simulated": True},
        created_at=at,
        due_at=at,
        **settled | fields,
    )


def _converse(contact: Contact, number: str, at: datetime, lines: list[str]) -> None:
    tenant, ended = contact.tenant, at + timedelta(minutes=len(lines))
    thread = Thread.objects.create(
        tenant=tenant,
        address=number,
        contact=contact,
        in_studio=True,
        attention=WANTS_A_PERSON if IN_TOUCH in lines else "",
        active_at=ended,
        last_heard_at=ended,
    )
    theirs = {
        "kind": Message.Kind.INBOUND,
        "recipient": Message.Recipient.BUSINESS,
        "to": tenant.line,
        "status": Message.Status.RECEIVED,
        "reason": "",
    }
    ours = {"kind": Message.Kind.REPLY, "recipient": Message.Recipient.CUSTOMER, "to": number}
    for order, body in enumerate(lines):
        sent_at = at + timedelta(minutes=order)
        simulated_text(
            tenant, at=sent_at, thread=thread, body=body, **(ours if order % 2 else theirs)
        )
